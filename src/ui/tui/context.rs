//! What all screens share: the game in progress, the settings, and the messages to show.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::animation::{Animation, BEAT};
use super::palette::{Depth, Palette};
use super::prompt::{Prompt, Purpose};
use super::retry::Retry;
use super::skins;
use crate::app::study::Study;
use crate::app::{News, Notice, SearchOptions, Session, resumed};
use crate::engine::clock::TimeControl;
use crate::engine::opening::Start;
use crate::engine::{Game, Rules};
use crate::record::{Contents, Overrides, Reading, Record, Remark};
use crate::referee::player::Player;
use crate::referee::{Act, Contest};
use crate::store::{GameFile, Look, Saved, Settings, Store, StoreError};
use crate::sys::waker::Waker;
use crate::ui::export::Export;
use crate::ui::text::{self, Lang};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Problem,
}

/// The games of a file that has several, for the person to choose from.
pub struct Offer {
    pub contents: Contents,
    /// With what is known about it, unless the games were pasted.
    pub file: Option<(PathBuf, Overrides)>,
    pub is_for_study: bool,
}

pub struct Context {
    pub session: Session,
    pub store: Store,
    pub settings: Settings,
    pub waker: Waker,
    /// What the environment asks for, where the settings leave it open.
    pub locale: Lang,
    pub utf8: bool,
    pub depth: Depth,
    /// Where to listen as a host, if not everywhere.
    pub listen: Option<SocketAddr>,
    pub(super) animation: Option<Animation>,
    /// If the game on the board is one.
    pub(super) retry: Option<Retry>,
    /// Shown until the next key.
    pub(super) messages: Vec<(String, Tone)>,
    pub(super) prompt: Option<Prompt>,
    /// Goes up whenever a game comes onto the board, so that screens can tell.
    pub(super) games_started: u64,
    /// Not while only a record has been opened, or once the game has been deleted.
    pub(super) has_game: bool,
    /// The program has set the board up by itself, and no key has been pressed yet.
    pub(super) is_unattended: bool,
    /// Whether neither the menu nor another screen covers the game in progress.
    pub(super) is_on_the_game: bool,
    /// A record that is about to be shown.
    pub(super) to_replay: Option<Record>,
    pub(super) to_study: Option<Study>,
    pub to_choose: Option<Offer>,
    /// A host's line, whose game is about to be joined.
    pub(super) to_join: Option<String>,
    /// Text for the terminal's clipboard.
    pub(super) to_copy: Option<String>,
}

impl Context {
    /// In English, Unicode and colour, until the caller says otherwise.
    pub fn new(
        store: Store,
        settings: Settings,
        mut options: SearchOptions,
        waker: Waker,
    ) -> Context {
        options.time = Some(Duration::from_millis(settings.time));
        let mut context = Context {
            session: Session::new(store.clone(), options, Some(waker.clone())),
            store,
            settings,
            waker,
            locale: Lang::En,
            utf8: true,
            depth: Depth::Indexed,
            listen: None,
            animation: None,
            retry: None,
            messages: Vec::new(),
            prompt: None,
            games_started: 0,
            has_game: false,
            is_unattended: false,
            is_on_the_game: true,
            to_replay: None,
            to_study: None,
            to_choose: None,
            to_join: None,
            to_copy: None,
        };
        context.set_beat();
        let trouble = context.session.load_series();
        context.report(trouble);
        context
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
        let Settings { colour, theme, pieces, .. } = self.settings;
        let depth = if colour { self.depth } else { Depth::None };
        Palette {
            ascii,
            depth,
            inks: skins::inks(theme),
            pieces,
            has_stones: false,
            has_rack: false,
        }
    }

    pub fn contest(&self) -> &Contest {
        self.session.contest()
    }

    pub fn game(&self) -> &Game {
        self.contest().game()
    }

    pub fn tell(&mut self, tone: Tone, message: impl Into<String>) {
        let message = (message.into(), tone);
        if !self.messages.contains(&message) {
            self.messages.push(message);
        }
    }

    pub fn notify(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for notice in notices {
            let tone = match &notice {
                // The friend's panel shows these for as long as they hold.
                Notice::Friend(_, News::Cut | News::Away | News::Gone | News::Said(_))
                    if self.is_on_the_game =>
                {
                    continue;
                }
                Notice::Friend(
                    _,
                    News::Met
                    | News::Back
                    | News::Restored
                    | News::Said(_)
                    | News::Answered(_, true),
                ) => Tone::Info,
                _ => Tone::Problem,
            };
            // A friend can cause any number of them while no key is pressed.
            if let Notice::Friend(..) = notice {
                self.messages.drain(..self.messages.len().saturating_sub(1));
            }
            self.tell(tone, text::notice::notice(self.lang(), &notice));
        }
    }

    pub fn report(&mut self, troubles: impl IntoIterator<Item = StoreError>) {
        self.notify(troubles.into_iter().map(Notice::Store));
    }

    /// Does something to the session, and shows what it has to say.
    pub(super) fn drive(&mut self, change: impl FnOnce(&mut Session) -> Vec<Notice>) {
        let notices = change(&mut self.session);
        self.notify(notices);
    }

    pub(super) fn act(&mut self, act: Act) {
        self.drive(|session| session.act(act));
    }

    /// The coach is about to speak of this position, which may be that of the game in progress.
    pub(super) fn note_coaching(&mut self, game: &Game) {
        if self.has_game && game == self.game() {
            self.drive(Session::note_assistance);
        }
    }

    pub(super) fn ask(&mut self, purpose: Purpose, suggestion: &str) {
        self.prompt = Some(Prompt::new(purpose, suggestion));
    }

    pub(super) fn edit(&mut self, purpose: Purpose, text: &str) {
        self.prompt = Some(Prompt::amending(purpose, text));
    }

    pub(super) fn export(&mut self, record: Record, name: &str) {
        self.ask(Purpose::Export(Export::of(record).into()), name);
    }

    /// Changes the settings, here and on disk.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        self.set_beat();
        if self.settings != before {
            // That the file is from a newer version was said when it was loaded.
            let trouble = self.store.update(change).err();
            self.report(trouble.filter(|trouble| !matches!(trouble, StoreError::Newer(_))));
        }
    }

    fn set_beat(&mut self) {
        self.session.beat = if self.settings.animations { BEAT } else { Duration::ZERO };
    }

    /// Remembers the board, opening, players and clock for the next start.
    pub fn remember_game(
        &mut self,
        rules: Rules,
        start: Option<Start>,
        players: &[Player; 2],
        clock: Option<TimeControl>,
    ) {
        self.remember(|settings| {
            (settings.board, settings.opening, settings.clock) = (rules, start, clock);
            settings.set_players(players);
        });
    }

    pub fn start(&mut self, contest: Contest, file: Option<GameFile>) {
        if self.session.live_visit().is_some() {
            self.tell(Tone::Info, self.lang().get("friend.left_them"));
        }
        self.drive(|session| session.start(contest, file));
        self.show_game();
    }

    /// Starts the game, as the one that the next start resumes.
    pub(super) fn play(&mut self, contest: Contest) {
        self.start(contest, None);
        self.notify(self.session.make_current());
    }

    /// As [`Context::play`], but undo brings back a game that was under way.
    pub(super) fn start_over(&mut self, contest: Contest) {
        if !self.has_game {
            return self.play(contest);
        }
        self.drive(|session| session.start_over(contest));
        self.show_game();
        self.notify(self.session.make_current());
    }

    pub(super) fn bring_back(&mut self) {
        self.drive(Session::bring_back);
        let (series, clock) = (self.session.series(), self.contest().time_control());
        self.remember_game(series.rules, self.contest().start(), &series.players, clock);
        self.show_game();
    }

    pub(super) fn rematch(&mut self) {
        let alternate = self.settings.alternate;
        self.drive(|session| session.rematch(alternate));
        // A friend has yet to agree.
        if self.session.visit().is_none() {
            self.show_game();
        }
    }

    /// Brings the game in progress to the front.
    pub(super) fn show_game(&mut self) {
        (self.games_started, self.has_game) = (self.games_started + 1, true);
        self.retry = None;
    }

    /// Shows a record, to step through or play on from.
    pub fn replay(&mut self, record: Record) {
        if !self.store.studies_of(&record).is_empty() {
            self.tell(Tone::Info, self.lang().get("study.earlier.in_replay"));
        }
        self.to_replay = Some(record);
    }

    pub fn study(&mut self, study: Study) {
        self.to_study = Some(study);
    }

    /// Shows a game that was read from this file or pasted, in a study or a replay.
    pub(super) fn show(
        &mut self,
        reading: Reading,
        file: Option<(&Path, Overrides)>,
        is_for_study: bool,
    ) {
        let Reading { mut record, remarks, .. } = reading;
        self.tell_remarks(&remarks);
        file.into_iter().for_each(|(file, given)| record.note_origin(file, given, None));
        if is_for_study {
            self.study(Study::new(self.store.clone(), record, None));
        } else {
            self.replay(record);
        }
    }

    /// A list of the file's games says for itself how many there are.
    pub fn tell_remarks(&mut self, remarks: &[Remark]) {
        let is_listed = self.to_choose.is_some();
        for remark in remarks.iter().filter(|it| !is_listed || !matches!(it, Remark::FirstOf(_))) {
            self.tell(Tone::Info, text::record::remark(self.lang(), remark));
        }
    }

    /// `done` is the locale key of what to say.
    pub(super) fn copy(&mut self, text: String, done: &'static str) {
        self.to_copy = Some(text);
        self.tell(Tone::Info, self.lang().get(done));
    }

    /// Goes on with the unfinished game, or else sets up the last board.
    pub fn resume_or_start(&mut self) {
        let mut troubles = Vec::new();
        match self.store.resume(&mut troubles) {
            Some((saved, file)) => self.resume(saved, file),
            None => self.set_up_last_board(),
        }
        self.report(troubles);
    }

    /// A series keeps the colours that it has come to.
    pub(super) fn set_up_last_board(&mut self) {
        let Settings { board, opening, clock, mut players, .. } = self.settings.clone();
        let series = self.session.series();
        if (series.rules, &series.players) == (board, &players) {
            players = self.session.players();
        }
        self.start(Contest::starting(board, opening, players, clock), None);
        self.is_unattended = true;
    }

    /// A game that came from elsewhere is only replayed.
    pub(super) fn resume(&mut self, saved: Saved, file: GameFile) {
        if saved.has_friend() {
            return self.resume_visit(saved, &file);
        }
        if saved.seats.is_none() {
            return self.replay(saved.record);
        }
        let (contest, notices) = resumed(&saved, &self.settings);
        self.notify(notices);
        self.start(contest, Some(file));
    }
}
