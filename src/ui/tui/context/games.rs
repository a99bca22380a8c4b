//! Starting, resuming and showing games, which any screen can do.

use std::path::Path;

use super::state::Context;
use crate::app::study::Study;
use crate::app::{MessageSession, Notice, Session, resumed};
use crate::engine::clock::TimeControl;
use crate::engine::opening::Start;
use crate::engine::{Game, Rules, Side};
use crate::record::{Overrides, Reading, Record, Remark};
use crate::referee::player::Player;
use crate::referee::{Act, Contest};
use crate::store::{GameFile, SavedGame, Settings};
use crate::ui::text;
use crate::ui::tui::messages::Tone;
use crate::ui::tui::queue::{FileGames, Route, UiEvent};

impl Context {
    /// Applies `change` to the session, and shows the notices that it returns.
    pub(in crate::ui::tui) fn update_session(
        &mut self,
        change: impl FnOnce(&mut Session) -> Vec<Notice>,
    ) {
        let notices = change(&mut self.session);
        self.notify(notices);
    }

    pub(in crate::ui::tui) fn act(&mut self, act: Act) {
        self.update_session(|session| session.act(act));
    }

    /// Marks the game in progress as assisted, if `game` is its position. Call it before the coach
    /// says anything about `game`.
    pub(in crate::ui::tui) fn note_coaching(&mut self, game: &Game) {
        if self.has_game && game == self.game() {
            self.update_session(|session| session.note_assistance());
        }
    }

    /// Saves the board, opening, players and clock as the choices for the program's next start.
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

    /// Starts a local game and shows it. `file` is where the game is already saved.
    pub fn start(&mut self, contest: Contest, file: Option<GameFile>) {
        if self.session.open_network().is_some() {
            self.tell(Tone::Info, self.lang().get("friend.left_them"));
        }
        self.update_session(|session| session.start(contest, file));
        self.show_game();
    }

    /// Starts a local game, and makes it the one that the program's next start resumes.
    pub(in crate::ui::tui) fn play(&mut self, contest: Contest) {
        self.start(contest, None);
        self.notify(self.session.make_current());
    }

    /// Like [`Context::play`], but undo can bring back the unfinished game that it replaces.
    pub(in crate::ui::tui) fn start_over(&mut self, contest: Contest) {
        if !self.has_game {
            return self.play(contest);
        }
        self.update_session(|session| session.start_over(contest));
        self.show_game();
        self.notify(self.session.make_current());
    }

    /// Returns to the game that [`Context::start_over`] replaced.
    pub(in crate::ui::tui) fn restore_replaced(&mut self) {
        self.update_session(|session| session.local.restore_replaced());
        let (series, clock) = (self.session.series(), self.contest().time_control());
        self.remember_game(series.rules, self.contest().start(), &series.players, clock);
        self.show_game();
    }

    pub(in crate::ui::tui) fn rematch(&mut self) {
        let alternate = self.settings.alternate;
        self.update_session(|session| session.rematch(alternate));
        // A network rematch is only proposed here. It starts once the friend agrees.
        if self.session.network().is_none() {
            self.show_game();
        }
    }

    /// Brings the game in progress to the front.
    pub(in crate::ui::tui) fn show_game(&mut self) {
        self.has_game = true;
        self.send(UiEvent::ShowGame);
    }

    /// Shows a record, to step through or to play on from.
    pub fn replay(&mut self, record: Record) {
        self.replay_as(record, None);
    }

    /// Shows a record like [`Context::replay`], and calls the side `you` the user's.
    fn replay_as(&mut self, record: Record, you: Option<Side>) {
        self.send(UiEvent::ShowReplay(record.into(), you));
    }

    /// Shows a saved game like [`Context::replay`], with its players as the user knows them.
    pub(in crate::ui::tui) fn replay_saved(&mut self, mut saved: SavedGame) {
        saved.record.names = text::game::names(self.wording(), &saved);
        let you = saved.unnamed_person();
        self.replay_as(saved.record, you);
    }

    /// Opens a study in place of all screens above the board.
    pub fn study(&mut self, study: Study) {
        self.switch_to(Route::Study(study.into()));
    }

    /// Opens a new study of `record` over the current screen. The study starts at the position
    /// `shown`, which is one of the record's or was tried from one.
    pub(in crate::ui::tui) fn open_study(&mut self, record: Record, shown: &Game) {
        self.open(Route::Study(Study::at(self.store.clone(), record, shown).into()));
    }

    /// Shows a game that was read from `file`, or pasted, as a study or a replay.
    pub(in crate::ui::tui) fn show_reading(
        &mut self,
        reading: Reading,
        file: Option<(&Path, Overrides)>,
        is_for_study: bool,
        all_games: Option<FileGames>,
    ) {
        let Reading { mut record, remarks, .. } = reading;
        self.tell_remarks(&remarks, all_games.is_some());
        file.into_iter().for_each(|(file, given)| record.note_origin(file, given, None));
        if is_for_study || remarks.iter().any(|it| matches!(it, Remark::Proof(_))) {
            self.study(Study::new(self.store.clone(), record, None));
        } else {
            self.replay(record);
        }
        self.list_games(all_games);
    }

    /// Opens the list of a file's games, if the file has several.
    pub fn list_games(&mut self, games: Option<FileGames>) {
        games.into_iter().for_each(|games| self.open(Route::FileGames(games)));
    }

    /// Shows the reader's remarks about a file. If the file's games are listed, the remark that
    /// counts them is left out.
    pub fn tell_remarks(&mut self, remarks: &[Remark], is_listed: bool) {
        for remark in remarks.iter().filter(|it| !is_listed || !matches!(it, Remark::FirstOf(_))) {
            self.tell(Tone::Info, text::record::remark(self.general_wording(), remark));
        }
    }

    /// Resumes the unfinished game, or else sets up an empty board with the last settings.
    pub fn resume_or_start(&mut self) {
        let mut errors = Vec::new();
        match self.store.resume(&mut errors) {
            Some((saved, file)) => self.resume(saved, file),
            None => self.set_up_last_board(),
        }
        self.report(errors);
    }

    /// Sets up an empty board with the last settings. Its clock waits for the user's first key.
    pub(in crate::ui::tui) fn set_up_last_board(&mut self) {
        let Settings { board, opening, clock, mut players, .. } = self.settings.clone();
        let series = self.session.series();
        // A series that goes on keeps its alternation of colours.
        if (series.rules, &series.players) == (board, &players) {
            players = self.session.players();
        }
        self.start(Contest::starting(board, opening, players, clock), None);
        self.send(UiEvent::WaitForUser);
    }

    /// Continues a saved game. A game that was not played in this program is only replayed.
    pub(in crate::ui::tui) fn resume(&mut self, saved: SavedGame, file: GameFile) {
        if saved.is_with_a_friend() {
            return match self.store.message_game_in(file.path()) {
                Some(stored) => self.show_message_game(MessageSession::resume(&self.store, stored)),
                None => self.resume_network(saved, &file),
            };
        }
        if saved.seats.is_none() {
            return self.replay(saved.record);
        }
        let (contest, notices) = resumed(&saved, &self.settings);
        self.notify(notices);
        self.start(contest, Some(file));
    }
}
