//! What all screens share: the game on the table, the settings, and the messages to show.

use std::time::Duration;

use super::palette::Palette;
use super::prompt::Prompt;
use crate::engine::{Game, Rules};
use crate::play::{Budget, Command, Notice, Session, Table, Waker};
use crate::player::Player;
use crate::record::Record;
use crate::store::{GameFile, Look, Saved, Settings, Store, Trouble};
use crate::text::{self, Lang};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Problem,
}

pub struct Context {
    pub table: Table,
    pub store: Store,
    pub settings: Settings,
    pub waker: Waker,
    /// What the environment asks for, where the settings leave it open.
    pub locale: Lang,
    pub utf8: bool,
    pub no_color: bool,
    /// Shown until the next key.
    pub(super) messages: Vec<(String, Tone)>,
    pub(super) prompt: Option<Prompt>,
    /// How many games have been put on the table, by which a screen can tell that one is new.
    pub(super) games_started: u64,
}

impl Context {
    /// In English, Unicode and colour, until the caller says otherwise.
    pub fn new(store: Store, settings: Settings, mut budget: Budget, waker: Waker) -> Context {
        budget.time = Some(Duration::from_millis(settings.time));
        Context {
            table: Table::new(store.clone(), budget, Some(waker.clone())),
            store,
            settings,
            waker,
            locale: Lang::En,
            utf8: true,
            no_color: false,
            messages: Vec::new(),
            prompt: None,
            games_started: 0,
        }
    }

    pub fn lang(&self) -> Lang {
        self.settings.language.as_deref().and_then(Lang::from_code).unwrap_or(self.locale)
    }

    pub(super) fn palette(&self) -> Palette {
        let ascii = match self.settings.look {
            Look::Auto => !self.utf8,
            Look::Unicode => false,
            Look::Ascii => true,
        };
        Palette { ascii, colour: self.settings.colour && !self.no_color }
    }

    pub fn session(&self) -> &Session {
        self.table.session()
    }

    pub fn game(&self) -> &Game {
        self.session().game()
    }

    pub fn tell(&mut self, tone: Tone, message: impl Into<String>) {
        let message = (message.into(), tone);
        if !self.messages.contains(&message) {
            self.messages.push(message);
        }
    }

    pub fn notify(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for notice in notices {
            self.tell(Tone::Problem, text::notice::notice(self.lang(), &notice));
        }
    }

    pub fn report(&mut self, troubles: impl IntoIterator<Item = Trouble>) {
        self.notify(troubles.into_iter().map(Notice::Store));
    }

    pub fn command(&mut self, command: Command) {
        let notices = self.table.command(command);
        self.notify(notices);
    }

    /// Changes the settings, here and on disk.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            // That the file is from a newer version was said when it was loaded.
            let trouble = self.store.update(change).err();
            self.report(trouble.filter(|trouble| !matches!(trouble, Trouble::Newer(_))));
        }
    }

    /// Remembers the board and players for the next start.
    pub fn remember_game(&mut self, rules: Rules, seats: &[Player; 2]) {
        self.remember(|settings| (settings.board, settings.players) = (rules, seats.clone()));
    }

    pub fn start(&mut self, session: Session, file: Option<GameFile>) {
        if session.viewed().is_some() && self.games_started > 0 {
            self.table.set_aside();
        }
        self.games_started += 1;
        let notices = self.table.start(session, file);
        self.notify(notices);
    }

    /// Plays from this position, as the game that the next start resumes.
    pub fn play(&mut self, game: Game, seats: [Player; 2]) {
        self.remember_game(game.rules(), &seats);
        self.start(Session::new(game, seats), None);
        self.notify(self.table.make_current());
    }

    /// Puts a record on the table, to step through or play on from.
    pub fn view(&mut self, record: Record) {
        self.start(Session::viewing(record, self.settings.players.clone()), None);
    }

    /// Leaves a viewed record for the game that was on the table before it, if there was one.
    pub(super) fn go_back(&mut self) {
        if let Some(notices) = self.table.go_back() {
            self.games_started += 1;
            self.notify(notices);
        }
    }

    /// A saved game as a session, saying so if one of its players may not sit.
    pub(super) fn session_of(&mut self, saved: Saved) -> Session {
        let settings = &self.settings;
        let (session, notices) =
            Session::resumed(saved, &settings.players, |player| settings.allows(player));
        self.notify(notices);
        session
    }

    /// Goes on with the unfinished game, or else sets up the last board.
    pub fn resume_or_start(&mut self) {
        let mut troubles = Vec::new();
        match self.store.resume(&mut troubles) {
            Some((saved, file)) => self.resume(saved, file),
            None => {
                let game = Game::new(self.settings.board);
                self.start(Session::new(game, self.settings.players.clone()), None);
            }
        }
        self.report(troubles);
    }

    pub(super) fn resume(&mut self, saved: Saved, file: GameFile) {
        let session = self.session_of(saved);
        self.start(session, Some(file));
    }
}
