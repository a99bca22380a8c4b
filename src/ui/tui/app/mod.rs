//! The full-screen application: it takes terminal events and clock ticks, and draws frames.

mod commanding;
mod drawing;
mod typed_point;
mod typing;

use std::ops::ControlFlow::{self, Continue};
use std::time::Duration;

use crossterm::event::{Event, KeyEventKind, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::animation::Animation;
use super::board;
use super::column_letter::ColumnLetter;
use super::graphics::PixelBoard;
use super::input::{self, Input};
use super::loading::Loading;
use super::queue::Route;
use super::screens::Screens;
use super::{Context, Tone};
use crate::app::PuzzleRequest;
use crate::coach::Chapter;
use crate::ui::text;

/// The screen that the program opens on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstScreen {
    Game,
    Puzzles(PuzzleRequest),
    /// A chapter of the course, or with `None` the list of chapters.
    Course(Option<Chapter>),
}

/// How the user asks to leave the full screen.
pub enum Leave {
    Quit,
    Suspend,
}

/// What the passing of time has changed on the screen.
pub enum Redraw {
    Nothing,
    /// Only a clock's last digit. Ten whole frames a second would cost too much on a large
    /// terminal.
    Tenths(char),
    More,
}

pub struct App {
    pub(super) context: Context,
    pub(super) screens: Screens,
    /// The file or paste that is being read in the background.
    loading: Option<Loading>,
    /// The clickable areas of the last frame, each with the input that a click there gives.
    pub(super) targets: Vec<(Rect, Input)>,
    /// The board of the last frame, if it is drawn in pixels.
    pub(super) pixel_board: Option<PixelBoard>,
    /// Where the last frame drew the tenths digit of the running clock.
    tenths: Option<Position>,
    too_small: bool,
    pub(super) column_letter: Option<ColumnLetter>,
}

impl App {
    pub fn new(mut context: Context, first: FirstScreen) -> App {
        let screens = Screens::new(&mut context);
        let mut app = App {
            context,
            screens,
            loading: None,
            targets: Vec::new(),
            pixel_board: None,
            tenths: None,
            too_small: false,
            column_letter: None,
        };
        app.poll();
        match first {
            FirstScreen::Game => {}
            FirstScreen::Puzzles(request) => app.context.switch_to(Route::Puzzles(request)),
            FirstScreen::Course(chapter) => app.context.switch_to(Route::Course(chapter)),
        }
        app.poll();
        app
    }

    pub fn input(&mut self, event: Event) -> ControlFlow<Leave> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return Continue(()),
            Event::Mouse(_) if !self.context.settings.mouse => return Continue(()),
            Event::Key(_) | Event::Paste(_) => self.skip_ahead(),
            _ if input::is_click(&event) => self.skip_ahead(),
            _ => {}
        }
        self.screens.is_waiting_for_user &= !matches!(event, Event::Key(_) | Event::Mouse(_));
        let flow = match event {
            Event::Key(key) => self.key(key),
            _ if self.too_small => Continue(()),
            Event::Paste(text) => {
                self.paste(text);
                Continue(())
            }
            Event::Mouse(mouse) => {
                let input = match mouse.kind {
                    MouseEventKind::ScrollUp => Some(Input::Scroll(-1)),
                    MouseEventKind::ScrollDown => Some(Input::Scroll(1)),
                    _ if input::is_click(&event) => {
                        self.clicked(Position::new(mouse.column, mouse.row))
                    }
                    _ => None,
                };
                input.map_or(Continue(()), |input| self.point_at(input))
            }
            _ => Continue(()),
        };
        self.poll();
        flow
    }

    /// Returns the input for a click at the position that the mouse reported.
    fn clicked(&self, mouse: Position) -> Option<Input> {
        let target = |at| Some(self.targets.iter().rfind(|target| target.0.contains(at))?.1);
        let Some(image) = &self.pixel_board else { return target(mouse) };
        let (cell, pixel) = image.locate(mouse);
        match target(cell)? {
            Input::PixelBoard => board::click(image, pixel),
            input => Some(input),
        }
    }

    /// Collects the reports of background jobs, and handles the events that screens have queued.
    pub fn poll(&mut self) {
        let context = &mut self.context;
        context.poll_session();
        self.loading.take_if(|loading| loading.poll(context));
        self.screens.poll(context);
    }

    /// Plays a computer's reply that was only being delayed, and ends any animation.
    fn skip_ahead(&mut self) {
        self.context.session.local.skip_reply_delay();
        if self.context.session.local.computer.reply_due().is_some() {
            self.poll();
        }
        self.screens.set_animation(None);
    }

    /// Returns how soon [`App::tick`] is due, or `None` if time alone cannot change the screen.
    pub fn next_tick(&self) -> Option<Duration> {
        let session = &self.context.session;
        let frame = self.screens.animation().map(Animation::until_next_frame);
        let letter = self.column_letter.as_ref().filter(|it| it.is_waiting());
        let letter = letter.map(ColumnLetter::time_left);
        let ticks = [session.next_tick(), session.local.computer.reply_due(), frame, letter];
        ticks.into_iter().flatten().min()
    }

    /// Advances the animation or the clocks, and returns how much of the screen must be redrawn.
    pub fn tick(&mut self) -> Redraw {
        if let Some(shown) = self.screens.animation().filter(|it| it.until_next_frame().is_zero()) {
            self.screens.set_animation(shown.next());
            return Redraw::More;
        }
        if self.column_letter.as_ref().is_some_and(|it| it.is_waiting() && it.time_left().is_zero())
        {
            self.release_letter();
            return Redraw::More;
        }
        let (before, allowances) = (self.running_clock(), self.context.session.allowances());
        let old_messages = self.context.messages.clone();
        if self.context.poll_session() {
            if self.context.contest().finish().is_some() {
                self.context.messages.remove_all(&old_messages);
            }
            // Other screens do not show the game's result, so they get it as a message.
            let ending = self.context.contest().finish().and_then(|finish| finish.ending);
            let words =
                ending.and_then(|ending| text::game::ending(self.context.wording(), ending));
            if let Some(words) = words.filter(|_| !self.screens.is_home()) {
                self.context.tell(Tone::Problem, words);
            }
            self.poll();
            return Redraw::More;
        }
        let now = self.running_clock();
        match before.split_once('.').zip(now.split_once('.')) {
            _ if self.context.session.allowances() != allowances => Redraw::More,
            _ if now == before => Redraw::Nothing,
            Some((old, (seconds, digit))) if old.0 == seconds => {
                digit.parse().map_or(Redraw::More, Redraw::Tenths)
            }
            _ => Redraw::More,
        }
    }

    fn running_clock(&self) -> String {
        let side = self.context.contest().acting_side();
        let clock = side.and_then(|side| self.context.session.clock(side));
        clock.map(|clock| clock.to_string()).unwrap_or_default()
    }

    pub fn tenths(&self) -> Option<Position> {
        self.tenths
    }

    /// Stops the clock until the next poll, unless the game is with a friend.
    #[cfg(unix)]
    pub fn suspend(&mut self) {
        self.context.session.hold_clock(true);
        self.context.update_session(|session| session.local.stop_and_save());
    }

    /// Saves everything as the program ends. Returns an error message if the game could not be
    /// saved.
    pub fn leave(&mut self) -> Option<String> {
        self.screens.leave(&mut self.context);
        let (lang, session) = (self.context.lang(), &mut self.context.session);
        let mut notices = session.leave_friend();
        notices.extend(session.local.stop_and_save());
        // Another copy may since have made its own game the current one.
        if session.file().is_some() && session.contest().finish().is_none() {
            session.make_current();
        }
        notices.iter().find_map(|notice| text::notice::unsaved(lang, notice))
    }

    fn handle(&mut self, input: Input) -> ControlFlow<Leave> {
        // Esc cancels the reading of a large file.
        self.loading.take_if(|_| input == Input::Esc);
        self.screens.handle(input, &mut self.context).map_break(|()| Leave::Quit)
    }
}
