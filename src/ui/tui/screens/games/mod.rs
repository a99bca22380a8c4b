//! The screen that lists the saved and imported games, newest first, or else the studies.

mod importing;
mod row;
mod standings;
mod studies;
mod table;

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use importing::Importing;
use jiff::tz::TimeZone;
use row::or_reason;
use studies::StudyRows;

use super::{Flow, Screen, with_shared};
use crate::app::study::{Command, Motion, Study};
use crate::app::{Job, MessageSession, Session};
use crate::engine::Game;
use crate::record::Overrides;
use crate::store::{
    Entry, GameFile, GameSpan, Query, SavedGame, Standings, StoreError, StoredMessageGame,
};
use crate::sys::paths::expand_home;
use crate::ui::actions::{Action, Scope};
use crate::ui::export::Export;
use crate::ui::text::say;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::queue::Route;
use crate::ui::tui::{Context, Tone};

/// The number of rows assumed for a page before the list is first drawn.
const FIRST_PAGE: usize = 60;

/// What a search of the stored games reports.
struct Found {
    entries: Vec<Entry>,
    /// The number of retries in the store.
    retries: usize,
    errors: Vec<StoreError>,
}

pub struct Games {
    has_studies: bool,
    /// The text that the user searched for. It is empty when all games are listed.
    query: String,
    /// The position that the games must have reached, if the explorer opened the list.
    through: Option<Game>,
    entries: Vec<Entry>,
    /// The job that finds every matching game, imported ones included. The user's own games are
    /// listed before it finishes.
    finding: Option<Job<Found>>,
    /// The number of retries, which are listed only by a search for them.
    retries: usize,
    importing: Option<Importing>,
    /// Whether the open prompt is for a file to import, and not for a search.
    asks_for_file: bool,
    /// A cache of the games near the selected row. An `Err` is the locale key of the reason why a
    /// game cannot be read.
    read: HashMap<(PathBuf, Option<GameSpan>), Result<SavedGame, &'static str>>,
    /// The unfinished games by message, by the paths of their saved games.
    by_message: HashMap<PathBuf, StoredMessageGame>,
    study_rows: StudyRows,
    zone: TimeZone,
    chosen: usize,
    first_row: usize,
    page: usize,
    /// Whether delete has been pressed once. A second press confirms it.
    deleting: bool,
    standings: Option<Standings>,
    counting: Job<(Standings, Vec<StoreError>)>,
}

impl Games {
    pub fn found(query: &str, context: &mut Context) -> Games {
        Games::of(false, query, None, context)
    }

    pub fn through(query: &str, game: Game, context: &mut Context) -> Games {
        Games::of(false, query, Some(game), context)
    }

    pub fn studies(context: &mut Context) -> Games {
        Games::of(true, "", None, context)
    }

    pub fn importing(path: PathBuf, given: Overrides, context: &mut Context) -> Games {
        Games {
            importing: Some(Importing::start(path, given, context)),
            ..Games::found("", context)
        }
    }

    fn of(has_studies: bool, query: &str, through: Option<Game>, context: &mut Context) -> Games {
        let open_games = if has_studies { Vec::new() } else { context.store.open_message_games() };
        let mut games = Games {
            has_studies,
            query: query.to_owned(),
            through,
            entries: Vec::new(),
            finding: None,
            retries: 0,
            importing: None,
            asks_for_file: false,
            read: HashMap::new(),
            by_message: HashMap::from_iter(
                open_games.into_iter().filter_map(|it| Some((it.path.clone()?, it))),
            ),
            study_rows: StudyRows::default(),
            zone: TimeZone::system(),
            chosen: 0,
            first_row: 0,
            page: FIRST_PAGE,
            deleting: false,
            standings: None,
            counting: standings::count(context),
        };
        games.list(context);
        games
    }

    fn list(&mut self, context: &mut Context) {
        let entries = match self.has_studies {
            true => context.store.studies(),
            false if self.query.is_empty() && self.through.is_none() => context.store.history(),
            false => Ok(Vec::new()),
        };
        (self.entries, self.chosen) =
            (entries.map_err(|it| context.report([it])).unwrap_or_default(), 0);
        self.read.clear();
        self.study_rows = StudyRows::default();
        self.find(context);
    }

    fn find(&mut self, context: &Context) {
        let (store, query) = (context.store.clone(), Query::parse(&self.query));
        let through = self.through.clone();
        let find = move |stop: &_, report: &dyn Fn(_)| {
            let catalogue = store.catalogue(stop);
            let entries = through
                .map_or_else(|| catalogue.find(&query), |it| catalogue.games_through(&it, &query));
            let retries = catalogue.retries();
            report(Found { entries, retries, errors: catalogue.errors().collect() })
        };
        self.finding = if self.has_studies { None } else { Some(Job::spawn(&context.waker, find)) };
    }

    /// Replaces the list with the search's results. A game that the user has selected stays
    /// selected.
    fn take_found(&mut self, found: Vec<Entry>) {
        let chosen = self.entries.get(self.chosen).filter(|_| self.chosen > 0 || self.deleting);
        let place = chosen.and_then(|old| found.iter().position(|it| it.is_same_game(old)));
        self.deleting &= place.is_some();
        (self.chosen, self.entries, self.finding) = (place.unwrap_or(0), found, None);
    }

    /// Returns the indices of the rows within a page of the selected one.
    fn near_rows(&self) -> Range<usize> {
        let end = (self.chosen + self.page).min(self.entries.len());
        self.chosen.saturating_sub(self.page).min(end)..end
    }

    /// Reads the games near the selected row. The list that is shown until the search reports was
    /// made without opening any file, so its retries are dropped here, before they are drawn.
    fn read_near_games(&mut self, context: &Context) {
        let mut index = self.near_rows().start;
        while index < self.near_rows().end {
            let entry = &self.entries[index];
            let read = || or_reason(context.store.peek_entry(entry));
            let saved = self.read.entry((entry.path.clone(), entry.part)).or_insert_with(read);
            if self.query.is_empty() && saved.as_ref().is_ok_and(SavedGame::is_retry) {
                self.entries.remove(index);
                let last = self.entries.len().saturating_sub(1);
                self.chosen = (self.chosen - usize::from(index < self.chosen)).min(last);
            } else {
                index += 1;
            }
        }
    }

    /// Reads the selected game from disk. Its file is returned too, unless it shares that file with
    /// other games.
    fn open(&self, context: &mut Context) -> Option<(SavedGame, Option<GameFile>)> {
        let opened = context.store.open_entry(self.entries.get(self.chosen)?);
        opened.map_err(|error| context.report([error])).ok()?
    }

    fn delete(&mut self, context: &mut Context) {
        let Some(entry) = self.entries.get(self.chosen) else { return };
        if let Err(error @ StoreError::Newer(_)) = context.store.open_entry(entry) {
            return context.report([error]);
        }
        if let Err(error) = context.store.delete_entry(entry) {
            return context.report([error]);
        }
        context.session.local.forget_replaced();
        if context.session.file() == Some(&entry.path) {
            context.update_session(Session::abandon);
            context.has_game = false;
        }
        let deleted = self.entries.remove(self.chosen);
        self.entries.iter_mut().for_each(|entry| entry.follow_deletion(&deleted));
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
        self.counting = standings::count(context);
        if self.finding.is_some() {
            self.find(context);
        }
    }

    fn chosen_message_game(&self) -> Option<&StoredMessageGame> {
        self.by_message.get(&self.entries.get(self.chosen)?.path)
    }

    /// Opens the chosen game or study in the way that the input asks. Returns `None` if it cannot
    /// be read.
    fn open_chosen(&self, input: Input, context: &mut Context) -> Option<()> {
        // A replay, a review or a study would bring the coach into a game that a friend is playing.
        if let Some(stored) = self.chosen_message_game() {
            match input {
                Input::Do(Action::Export) => {}
                Input::Do(Action::Review | Action::Study) => {
                    context.tell(Tone::Info, say!(context.lang(), "friend.not_now"));
                    return Some(());
                }
                _ => {
                    context
                        .show_message_game(MessageSession::resume(&context.store, stored.clone()));
                    return Some(());
                }
            }
        }
        if input == Input::Do(Action::Study)
            || ((self.has_studies || self.through.is_some())
                && !matches!(input, Input::Do(Action::Export | Action::Review)))
        {
            let study =
                Study::open(&context.store, self.entries.get(self.chosen)?, self.has_studies);
            let mut study = study.map_err(|error| context.report([error])).ok()??;
            if !self.has_studies {
                let stones = self.through.iter().map(|game| game.occupied().count());
                stones.for_each(|count| _ = study.apply(Command::Go(Motion::ToMove(count))));
                context.open(Route::Study(study.into()));
            } else {
                // The study replaces any study below this screen, which may be the same file.
                context.study(study);
            }
            return Some(());
        }
        let (saved, file) = self.open(context)?;
        match (input, file) {
            (Input::Do(Action::Export), _) => context.export(Export::of(saved.record), "game.sgf"),
            (Input::Do(Action::Review), _) => context.open(Route::Review(saved.into())),
            (Input::Do(Action::ResumeSaved), Some(file))
                if context.session.file() == Some(file.path()) =>
            {
                context.show_game()
            }
            (Input::Do(Action::ResumeSaved), Some(file)) => {
                context.resume(saved, file);
                context.notify(context.session.make_current());
            }
            _ => context.replay_saved(saved),
        }
        Some(())
    }
}

impl Screen for Games {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let was_deleting = std::mem::take(&mut self.deleting);
        let last = self.entries.len().saturating_sub(1);
        match input {
            Input::Esc if was_deleting => {}
            Input::Do(Action::DeleteSaved) if was_deleting => self.delete(context),
            Input::Do(Action::DeleteSaved) if !self.entries.is_empty() => {
                self.deleting = true;
                let key =
                    if self.has_studies { "study.list.confirm" } else { "screen.games.confirm" };
                context.tell(Tone::Problem, say!(context.lang(), key));
            }
            Input::Esc if !self.query.is_empty() && self.through.is_none() => {
                self.query.clear();
                self.list(context);
            }
            Input::Do(Action::OtherList) => {
                (self.has_studies, self.query) = (!self.has_studies, String::new());
                self.list(context);
            }
            Input::Do(Action::Search | Action::Import) => {
                self.asks_for_file = input == Input::Do(Action::Import);
                match input {
                    Input::Do(Action::Import) => {
                        context.ask(Purpose::File("study.prompt.import"), "")
                    }
                    _ => context.ask(Purpose::Value("study.prompt.search"), &self.query),
                }
            }
            Input::Do(Action::Games) if !self.has_studies && self.query.is_empty() => {
                return Flow::Pass(Input::Esc);
            }
            Input::Row(index) if index != self.chosen => self.chosen = index.min(last),
            Input::Do(Action::Replay)
            | Input::Row(_)
            | Input::Do(Action::ResumeSaved | Action::Review | Action::Export | Action::Study) => {
                if self.entries.is_empty() {
                    context.tell(Tone::Info, context.lang().get("input.unused.empty_list"));
                }
                self.open_chosen(input, context);
            }
            _ => {
                let Some(rows) = input.rows(self.page) else { return Flow::Pass(input) };
                self.chosen = self.chosen.saturating_add_signed(rows).min(last);
            }
        }
        Flow::Done
    }

    fn take_value(&mut self, text: &str, context: &mut Context) -> Flow {
        if !self.asks_for_file {
            (self.has_studies, self.query) = (false, text.to_owned());
            self.list(context);
        } else if !text.is_empty() {
            let given = Overrides { country: context.lang().country(), ..Overrides::default() };
            // Here `-` is a file's name, since standard input is the keyboard.
            let path = expand_home(if text == "-" { "./-" } else { text });
            self.importing = Some(Importing::start(path, given, context));
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        if let Some((standings, errors)) = self.counting.latest() {
            self.standings = Some(standings);
            context.report(errors);
        }
        if self.importing.take_if(|import| import.poll(context)).is_some() {
            (self.has_studies, self.query) = (false, String::new());
            self.list(context);
        }
        if let Some(found) = self.finding.as_ref().and_then(Job::latest) {
            self.take_found(found.entries);
            self.retries = found.retries;
            context.report(found.errors);
        }
        // The game in progress may have changed, so its row is read again.
        if let Some(path) = context.session.file() {
            self.read.remove(&(path.to_owned(), None));
        }
        if self.has_studies {
            let near = &self.entries[self.near_rows()];
            return self.study_rows.poll(near.iter(), context);
        }
        self.read_near_games(context);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let list = match self.has_studies || self.through.is_some() {
            true => canvas.area,
            false => standings::draw(canvas, canvas.area, self.standings.as_ref()),
        };
        self.draw_list(canvas, list);
        if !self.has_studies {
            let keys = vec![
                footer::key(Action::Search),
                footer::key(Action::Import),
                footer::key(Action::OtherList),
            ];
            footer::in_border(canvas, list, keys);
        }
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::SavedList])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let (delete, games) = (footer::key(Action::DeleteSaved), footer::TO_GAMES);
        let mut hints = match (self.has_studies, self.entries.is_empty()) {
            (true, true) => vec![games],
            (true, false) => vec![footer::OPEN_ROW, games, delete, footer::key(Action::Export)],
            (false, true) => Vec::new(),
            (false, false) if self.chosen_message_game().is_some() => {
                vec![footer::OPEN_ROW, delete, footer::key(Action::Export)]
            }
            (false, false) => {
                let entry = self.entries.get(self.chosen).filter(|entry| entry.date.is_none());
                let saved = entry.and_then(|it| self.read.get(&(it.path.clone(), it.part)));
                let is_open = matches!(saved, Some(Ok(it)) if it.record.finish().is_none());
                let go_on = if is_open {
                    footer::key(Action::ResumeSaved)
                } else {
                    footer::key(Action::Study)
                };
                vec![
                    footer::key(Action::Replay),
                    go_on,
                    footer::key(Action::Review),
                    delete,
                    footer::key(Action::Export),
                ]
            }
        };
        hints.extend([footer::BACK, footer::key(Action::Quit)]);
        hints
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
