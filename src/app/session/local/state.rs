//! The state of a local session, and how its games are started, closed and saved.

use super::computers::ComputerRunner;
use crate::ai::Level;
use crate::ai::rating::Rating;
use crate::ai::recent_results::GameResult;
use crate::app::session::GameSession;
use crate::app::session::autosave::Autosave;
use crate::app::{Notice, SearchOptions};
use crate::engine::{Game, Rules};
use crate::referee::player::Player;
use crate::referee::{Contest, Series};
use crate::store::{GameFile, Store, StoreError};
use crate::sys::stopwatch::Stopwatch;
use crate::sys::waker::Waker;

/// A series of games at this computer.
pub struct LocalSession {
    pub computer: ComputerRunner,
    pub(super) contest: Contest,
    /// The series before the game on the board, so that undoing a result also undoes its score.
    pub(super) series: Series,
    /// Whether the game on the board counts in the series. A game loaded as finished does not.
    pub(super) counts_in_series: bool,
    /// Whether the game was loaded already finished, and is not among the saved games. It is then
    /// saved only if someone plays on.
    pub(super) is_only_viewed: bool,
    pub(super) last_save_failed: bool,
    /// The time since the last act.
    pub(super) stopwatch: Stopwatch,
    pub(super) autosave: Autosave,
    pub(super) replaced: Option<ReplacedGame>,
    /// Whether the game has had a result, even one that was undone since.
    pub(super) has_ended_once: bool,
    /// The level to suggest, with the result of the run of games that led to the suggestion.
    pub(super) suggestion: Option<(GameResult, Level)>,
    /// The user's rating after the game on the board, if that game was rated.
    pub(super) rating: Option<Rating>,
}

/// An unfinished game that a new game replaced. Undo restores it until the user acts in the new
/// one.
pub(super) struct ReplacedGame {
    pub contest: Contest,
    pub file: Option<GameFile>,
    pub series: Series,
}

impl LocalSession {
    /// Creates a session with an empty board. The full screen passes a `waker`: its computers then
    /// think in the background, and its game is resumed at the next start. Plain mode passes
    /// `None`.
    pub fn new(store: Store, options: SearchOptions, waker: Option<Waker>) -> LocalSession {
        let (rules, people) = (Rules::default(), [Player::HUMAN; 2]);
        LocalSession {
            contest: Contest::new(&Game::new(rules), people.clone(), None),
            series: Series::new(rules, people),
            counts_in_series: false,
            is_only_viewed: false,
            last_save_failed: false,
            stopwatch: Stopwatch::start(),
            replaced: None,
            has_ended_once: false,
            suggestion: None,
            rating: None,
            autosave: Autosave::new(store, waker.is_some()),
            computer: ComputerRunner::new(options, waker),
        }
    }

    /// Continues the series that an earlier run of the program saved.
    pub fn load_series(&mut self) -> Option<StoreError> {
        let (series, error) = self.autosave.load_series();
        self.series = series.unwrap_or(self.series.clone());
        error
    }

    pub fn store(&self) -> &Store {
        &self.autosave.store
    }

    pub fn reset_score(&mut self) -> Vec<Notice> {
        self.series.score = [0; 3];
        self.counts_in_series &= self.contest.finish().is_none();
        self.save()
    }

    /// Takes back the record that the user consulted the coach, for a screen that opened only on
    /// the way to a move.
    pub fn withdraw_assistance(&mut self) -> Vec<Notice> {
        if std::mem::take(&mut self.contest.caveats.is_assisted) { self.save() } else { Vec::new() }
    }

    /// Saves the game on the board and replaces it with `contest`, which is already saved in
    /// `file`.
    pub(in crate::app::session) fn start(
        &mut self,
        contest: Contest,
        file: Option<GameFile>,
    ) -> Vec<Notice> {
        self.close_game();
        self.begin(contest, file)
    }

    /// Saves the game and clears the board, for as long as a network game is played.
    pub(in crate::app::session) fn suspend(&mut self) {
        self.close_game();
        let (rules, people) = (self.series.rules, [Player::HUMAN; 2]);
        self.series = self.autosave.series().unwrap_or(Series::new(rules, people.clone()));
        self.clear_board(people);
        (self.replaced, self.suggestion, self.counts_in_series) = (None, None, false);
        self.rating = None;
    }

    /// Clears the board without saving, because the game's file was deleted.
    pub(in crate::app::session) fn abandon(&mut self) -> Vec<Notice> {
        self.series = self.series();
        self.clear_board(self.players());
        Vec::from_iter(self.make_current())
    }

    fn clear_board(&mut self, players: [Player; 2]) {
        self.contest = Contest::new(&Game::new(self.series.rules), players, None);
        (self.autosave.file, self.last_save_failed) = (None, false);
        self.computer.pause();
    }

    /// Saves the game for the last time and adds its result to the series.
    pub(super) fn close_game(&mut self) {
        // An error here would only repeat the warning given at the last move.
        self.stop_and_save();
        (self.series, self.last_save_failed) = (self.series(), false);
    }

    /// Puts `contest` on the board and starts its first turn. It is saved unless it has a `file`.
    pub(super) fn begin(&mut self, mut contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        self.series.start_game(&mut contest);
        let (is_finished, is_saved) = (contest.finish().is_some(), file.is_some());
        (self.counts_in_series, self.is_only_viewed) = (!is_finished, is_finished && !is_saved);
        (self.contest, self.autosave.file, self.computer.is_paused) = (contest, file, false);
        (self.replaced, self.suggestion, self.has_ended_once) = (None, None, is_finished);
        self.rating = None;
        let error = self.choose_auto_level().map(Notice::Store);
        self.begin_turn();
        error.into_iter().chain(if is_saved { Vec::new() } else { self.save() }).collect()
    }

    /// Saves the game after a change, and starts the next turn.
    pub(super) fn save_and_continue(&mut self) -> Vec<Notice> {
        let error = self.choose_auto_level().map(Notice::Store);
        let notices = error.into_iter().chain(self.save()).collect();
        self.begin_turn();
        notices
    }

    /// Saves the game, the series and the user's recent results.
    pub(super) fn save(&mut self) -> Vec<Notice> {
        let game = if self.is_only_viewed { Ok(()) } else { self.autosave.save(&mut self.contest) };
        self.last_save_failed = game.as_ref().is_err_and(StoreError::is_failed_save);
        let series = self.autosave.save_series(self.series(), &mut self.series);
        // Only the first write error is reported. A conflict with another running copy always is.
        let is_conflict =
            |it: &StoreError| matches!(it, StoreError::SeriesShared | StoreError::SeriesReplaced);
        let errors = [game, series, self.record_result()].into_iter().filter_map(Result::err);
        let reported = errors.enumerate().filter(|(index, it)| *index == 0 || is_conflict(it));
        reported.map(|(_, error)| Notice::Store(error)).collect()
    }
}
