//! The screens, driven by keys and clicks and read back as text.

mod caro_and_omok;
mod choosing;
mod coaching;
mod combinations;
mod contests;
mod friends;
mod gravity;
mod image_screen;
mod keys;
mod labels;
mod ladder;
mod looks;
mod messages;
mod my_games;
mod naming;
mod openings;
mod palette;
mod pixels;
mod playing;
mod random;
mod reminders;
mod saving;
mod snapshots;
mod stepping;
mod studying;
mod words;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;

use super::app::App;
use super::columns::width;
use super::{Context, FirstScreen};
use crate::ai::{Level, Limits};
use crate::app::SearchOptions;
use crate::engine::testing::{played, rules};
use crate::engine::{Game, Rule, Rules};
use crate::record::{Record, list};
use crate::referee::Contest;
use crate::referee::player::Player;
use crate::store::{SavedGame, Store};

const PATIENCE: Duration = Duration::from_secs(60);
const PEOPLE: [Player; 2] = [Player::HUMAN, Player::HUMAN];
const AGAINST_EASY: [Player; 2] = [Player::HUMAN, Player::of(Level::Easy)];
/// X ignores an open three at move 7, and loses.
const LOST_GOMOKU: &str = "h8 g7 i8 g6 h10 g5 m13 g4 g8 g3";

fn gomoku(rule: Rule) -> Rules {
    rules(15, 15, 5, rule)
}

/// The program on a screen of its own, with a home folder of its own.
struct Driver {
    app: App,
    screen: Terminal<TestBackend>,
    woken: Receiver<()>,
    home: Arc<TempDir>,
}

impl Driver {
    /// Starts the program without arguments in an empty home folder.
    fn new() -> Driver {
        Driver::in_home(Arc::new(TempDir::new().unwrap()), Context::resume_or_start)
    }

    fn playing(rules: Rules, moves: &str, seats: [Player; 2]) -> Driver {
        let home = Arc::new(TempDir::new().unwrap());
        Driver::in_home(home, |context| {
            // The game is saved first, as if these players had made the moves in this program.
            let record = Record::new(played(rules, moves));
            let (saved, mut file) = (SavedGame { record, seats: Some(seats.clone()) }, None);
            context.store.save(&mut file, &saved).unwrap();
            context.remember_game(rules, None, &seats, None);
            context.start(Contest::resumed(&saved.record, seats), file);
            context.session.make_current();
        })
    }

    fn in_home(home: Arc<TempDir>, start: impl FnOnce(&mut Context)) -> Driver {
        let (store, (wake, woken)) = (Store::at(home.path()), channel());
        let limits = Limits { threads: Some(1), ..Limits::default() };
        let (options, settings) = (SearchOptions { limits, time: None, seed: 1 }, store.load().0);
        let waker = Arc::new(move || wake.send(()).unwrap_or_default());
        let mut context = Context::new(store, settings, options, waker);
        context.environment.listen = Some((std::net::Ipv4Addr::LOCALHOST, 0).into());
        start(&mut context);
        let screen = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut driver = Driver { app: App::new(context, FirstScreen::Game), screen, woken, home };
        driver.draw();
        driver
    }

    /// Quits, and starts the program again without arguments.
    fn restart(mut self) -> Driver {
        self.app.leave();
        Driver::in_home(self.home.clone(), Context::resume_or_start)
    }

    fn game(&self) -> &Game {
        self.app.screens.home().game(&self.app.context)
    }

    fn moves(&self) -> String {
        list::join(self.game().moves())
    }

    fn store(&self) -> &Store {
        &self.app.context.store
    }

    /// Draws the screen, and returns its rows as text.
    fn draw(&mut self) -> Vec<String> {
        let frame = self.screen.draw(|frame| self.app.draw(frame)).unwrap();
        let row = |y| {
            let mut row = String::new();
            while width(&row) < frame.area.width {
                row += frame.buffer[(width(&row), y)].symbol();
            }
            row.trim_end().to_owned()
        };
        (0..frame.area.height).map(row).collect()
    }

    fn text(&mut self) -> String {
        self.draw().join("\n")
    }

    /// Whether the words are on a row, or wrapped over rows of the side panel.
    fn shows(&mut self, words: &str) -> bool {
        let rows = self.draw();
        let side = rows.iter().filter_map(|row| row.rsplit('│').nth(1)).map(str::trim);
        rows.iter().any(|row| row.contains(words)) || list::join(side).contains(words)
    }

    fn input(&mut self, input: Event) -> &mut Driver {
        let _ = self.app.input(input);
        self.screen.draw(|frame| self.app.draw(frame)).unwrap();
        self
    }

    /// Types the characters. Arrows stand for their keys, `⎋` for Esc, and `⇤` and `⇥` for Home and
    /// End.
    fn keys(&mut self, keys: &str) -> &mut Driver {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⇤' => KeyCode::Home,
                '⇥' => KeyCode::End,
                '⎋' => KeyCode::Esc,
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(key),
            };
            self.input(Event::Key(code.into()));
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Driver {
        self.input(Event::Paste(text.into()))
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Driver {
        self.input(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Driver {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
    }

    /// Returns the column and row at which the words first appear.
    fn find(&mut self, words: &str) -> (u16, u16) {
        let rows = self.draw();
        let place = |(y, row): (u16, &String)| Some((width(&row[..row.find(words)?]), y));
        (0..).zip(&rows).find_map(place).unwrap_or_else(|| panic!("no {words} in {rows:#?}"))
    }

    fn click_on(&mut self, words: &str) -> &mut Driver {
        let (column, row) = self.find(words);
        self.click(column, row)
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Driver {
        self.screen.backend_mut().resize(width, height);
        self.input(Event::Resize(width, height))
    }

    /// Handles job reports and clock ticks until the condition holds.
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&mut Driver) -> bool) -> &mut Driver {
        let started = Instant::now();
        while !is_so(self) {
            let tick = self.app.next_tick();
            if self.woken.recv_timeout(tick.unwrap_or(PATIENCE)).is_ok() {
                self.app.poll();
            } else {
                assert!(
                    tick.is_some() && started.elapsed() < PATIENCE,
                    "waited in vain at\n{}",
                    self.text()
                );
                self.app.tick();
            }
        }
        self
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) -> &mut Driver {
        self.until(|driver| driver.shows(words))
    }

    #[track_caller]
    fn expect(&mut self, words: &str) -> &mut Driver {
        assert!(self.shows(words), "no \"{words}\" in\n{}", self.text());
        self
    }

    #[track_caller]
    fn expect_no(&mut self, words: &str) -> &mut Driver {
        assert!(!self.shows(words), "\"{words}\" in\n{}", self.text());
        self
    }
}
