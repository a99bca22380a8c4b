//! Past games, newest first, and the person's record against each level.
//!
//! Only the rows that show are read from disk. The record needs every game, so a job counts it.

use std::collections::HashMap;
use std::path::PathBuf;

use jiff::tz::TimeZone;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::review::ReviewScreen;
use super::{Screen, Step, names};
use crate::ai::Level;
use crate::engine::Game;
use crate::play::Job;
use crate::store::{Entry, GameFile, Saved, Standings, Trouble};
use crate::text::{self, Lang, say};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, paragraphs, scrolled, take_rows};
use crate::tui::columns::{pad, width};
use crate::tui::keys::{self, Key};
use crate::tui::prompt::Prompt;
use crate::tui::{Context, Tone};

pub struct Games {
    entries: Vec<Entry>,
    /// The games that have been on show, or the locale key of why one cannot be.
    read: HashMap<PathBuf, Result<Saved, &'static str>>,
    chosen: usize,
    first_row: usize,
    page: usize,
    /// Delete has been pressed once.
    deleting: bool,
    standings: Option<Standings>,
    counting: Job<(Standings, Vec<Trouble>)>,
}

impl Games {
    pub fn new(context: &mut Context) -> Games {
        let entries = context.store.history().unwrap_or_else(|trouble| {
            context.report([trouble]);
            Vec::new()
        });
        let counting = count(context);
        let read = HashMap::new();
        Games {
            entries,
            read,
            chosen: 0,
            first_row: 0,
            page: 10,
            deleting: false,
            standings: None,
            counting,
        }
    }

    /// The chosen game as it is on disk now.
    fn open(&self, context: &mut Context) -> Option<(Saved, GameFile)> {
        let opened = context.store.open(&self.entries.get(self.chosen)?.path);
        opened.map_err(|trouble| context.report([trouble])).ok()?
    }

    fn delete(&mut self, context: &mut Context) {
        let Some(entry) = self.entries.get(self.chosen) else { return };
        if let Err(trouble @ Trouble::Newer(_)) = context.store.open(&entry.path) {
            return context.report([trouble]);
        }
        if let Err(trouble) = context.store.delete(&entry.path) {
            return context.report([trouble]);
        }
        context.table.forget(&entry.path);
        if context.table.file() == Some(&entry.path) {
            let (rules, seats) = (context.game().rules(), context.session().seats().clone());
            context.play(Game::new(rules), seats);
        }
        self.entries.remove(self.chosen);
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
        self.counting = count(context);
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let mut inside = canvas.panel(area, lang.get("screen.menu.games"), false);
        if self.entries.is_empty() {
            let note = (say!(lang, "screen.games.none"), palette.muted());
            return canvas.lines(inside, paragraphs(&[note], inside.width));
        }
        canvas.caption(area, vec![format!("{}/{}", self.chosen + 1, self.entries.len()).into()]);
        let headings = [
            "screen.games.date",
            "screen.menu.board",
            "screen.games.players",
            "screen.panel.result",
        ];
        let heading = columns(inside.width, headings.map(|key| lang.get(key).to_owned()));
        canvas.line(take_rows(&mut inside, 1), 0, Line::styled(heading, palette.muted()));

        self.page = inside.height.max(1).into();
        self.first_row = scrolled(self.first_row, self.chosen, self.page, self.entries.len());
        let zone = TimeZone::system();
        for (index, entry) in
            self.entries.iter().enumerate().skip(self.first_row).take(inside.height.into())
        {
            let read = self.read.entry(entry.path.clone()).or_insert_with(|| {
                match context.store.peek(&entry.path) {
                    Ok(Some(saved)) => Ok(saved),
                    Err(Trouble::Newer(_)) => Err("screen.games.newer"),
                    Ok(None) | Err(_) => Err("screen.games.unreadable"),
                }
            });
            let date = entry
                .started
                .to_zoned_datetime(zone.clone())
                .strftime("%Y-%m-%d %H:%M")
                .to_string();
            let (cells, style) = match read {
                Ok(saved) => (describe(lang, date, saved), Style::new()),
                Err(why) => {
                    ([date, String::new(), lang.get(why).into(), String::new()], palette.muted())
                }
            };
            let place = take_rows(&mut inside, 1);
            let style = if index == self.chosen { palette.selected() } else { style };
            canvas.line(place, 0, Line::styled(columns(place.width, cells), style));
            canvas.targets.push((place, Action::Pick(index)));
            if index == self.chosen {
                canvas.pointer(place);
            }
        }
    }

    fn draw_standings(&self, canvas: &mut Canvas, area: Rect) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let inside = canvas.panel(area, lang.get("screen.games.standings"), false);
        let names = Level::ALL.map(|level| text::game::level(lang, level));
        let longest = names.iter().map(|name| width(name)).max().unwrap_or(0);
        let is_narrow = inside.width / (names.len() as u16) <= longest + 1;
        let columns = names.len() as u16 / if is_narrow { 2 } else { 1 };
        let room = inside.width / columns;
        for ((index, level), name) in (0..).zip(Level::ALL).zip(names) {
            let place = Rect { x: inside.x + index % columns * room, width: room, ..inside };
            let results = match self.standings.as_ref().map(|standings| standings.against(level)) {
                None => Span::styled("...", palette.muted()),
                Some([0, 0, 0]) => Span::styled("0-0-0", palette.muted()),
                Some([won, drawn, lost]) => {
                    Span::styled(format!("{won}-{drawn}-{lost}"), Style::new().bold())
                }
            };
            if is_narrow {
                let name = pad(name, longest.min(room.saturating_sub(width(&results.content) + 2)));
                canvas.line(place, index / columns, vec![name.into(), " ".into(), results]);
            } else {
                canvas.centred(place, 0, name);
                canvas.centred(place, 1, results);
            }
        }
    }
}

fn count(context: &Context) -> Job<(Standings, Vec<Trouble>)> {
    let store = context.store.clone();
    Job::spawn(&context.waker, move |stop, report| {
        let (mut standings, mut troubles) = (Standings::default(), Vec::new());
        for entry in store.history().unwrap_or_default().iter().take_while(|_| !stop.is_requested())
        {
            match store.open(&entry.path) {
                Ok(Some((saved, _))) => standings.add(&saved),
                Err(trouble @ Trouble::SetAside(_)) if troubles.len() < 3 => troubles.push(trouble),
                Ok(None) | Err(_) => {}
            }
        }
        report((standings, troubles));
    })
}

fn describe(lang: Lang, date: String, saved: &Saved) -> [String; 4] {
    let (game, rules) = (&saved.record.game, saved.record.game.rules());
    let mut board = format!("{}x{}/{}", rules.width(), rules.height(), rules.win());
    if rules.rule() != Default::default() {
        board = format!("{board} {}", text::game::rule(lang, rules.rule()));
    }
    let [x, o] = names(lang, saved).map(|name| if name.is_empty() { "?".into() } else { name });
    let result = match saved.record.winner() {
        Some(side) => say!(lang, "game.status.wins", side = side),
        None if saved.is_finished() => say!(lang, "game.status.draw"),
        None => say!(lang, "screen.games.unfinished", count = game.moves().len()),
    };
    [date, board, say!(lang, "screen.games.versus", x = x, o = o), result]
}

/// A row of the table. In a narrow terminal the time of day goes, and then the board's rule.
fn columns(width: u16, [date, board, players, result]: [String; 4]) -> String {
    let (date, date_width, board_width, result_width) = match width {
        72.. => (date.as_str(), 18, 18, 16),
        _ => (date.get(..10).unwrap_or(&date), 11, 9, 10),
    };
    let players_width = width.saturating_sub(date_width + board_width + result_width);
    [
        (date, date_width),
        (&board, board_width),
        (&players, players_width),
        (&result, result_width + 1),
    ]
    .map(|(text, width)| pad(text, width.saturating_sub(1)))
    .join(" ")
}

impl Screen for Games {
    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        let was_deleting = std::mem::take(&mut self.deleting);
        let last = self.entries.len().saturating_sub(1);
        match action {
            Action::Back if was_deleting => {}
            Action::Delete if was_deleting => self.delete(context),
            Action::Delete if !self.entries.is_empty() => {
                self.deleting = true;
                context.tell(Tone::Problem, say!(context.lang(), "screen.games.confirm"));
            }
            Action::Pick(index) if index != self.chosen => self.chosen = index.min(last),
            Action::Confirm | Action::Pick(_) | Action::Review | Action::Redo | Action::Export => {
                let Some((mut saved, file)) = self.open(context) else { return Step::Stay };
                match action {
                    Action::Export => {
                        context.prompt = Some(Prompt::export(saved.record, "game.sgf"))
                    }
                    Action::Redo => {
                        context.resume(saved, file);
                        context.notify(context.table.make_current());
                        return Step::Home;
                    }
                    Action::Review => {
                        return ReviewScreen::open(saved, context).map_or(Step::Stay, Step::Open);
                    }
                    _ => {
                        saved.record.names = names(context.lang(), &saved);
                        context.view(saved.record);
                        return Step::Home;
                    }
                }
            }
            _ => {
                let Some(rows) = action.rows(self.page) else { return Step::Pass(action) };
                self.chosen = self.chosen.saturating_add_signed(rows).min(last);
            }
        }
        Step::Stay
    }

    fn poll(&mut self, context: &mut Context) {
        if let Some((standings, troubles)) = self.counting.latest() {
            self.standings = Some(standings);
            context.report(troubles);
        }
        // The game on the table may be going on.
        if let Some(path) = context.table.file() {
            self.read.remove(path);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let mut area = canvas.area;
        self.draw_standings(canvas, take_rows(&mut area, 4));
        self.draw_list(canvas, area, context);
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        if self.entries.is_empty() {
            return vec![keys::BACK, keys::QUIT];
        }
        vec![
            (Action::Confirm, "screen.key.replay"),
            (Action::Redo, "screen.key.resume"),
            (Action::Review, "screen.key.review"),
            (Action::Delete, "screen.key.delete"),
            keys::EXPORT,
            keys::BACK,
            keys::QUIT,
        ]
    }
}
