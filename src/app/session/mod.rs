//! The games that a person plays one after another, and the one that is on the board.

mod ladder;
mod put_away;
mod thinking;
mod timing;
mod visiting;

use std::path::Path;
use std::time::{Duration, Instant};

use put_away::PutAway;

use super::archive::Archive;
use super::{Job, NetworkSession, Notice, SearchOptions};
use crate::ai::Level;
use crate::ai::recent_results::GameResult;
use crate::app::computer::{ComputerReply, Computers};
use crate::engine::{Game, Rules};
use crate::net::shared_game::Action;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Refusal, Series};
use crate::store::{GameFile, Store, StoreError};
use crate::sys::stopwatch::Stopwatch;
use crate::sys::waker::Waker;

pub struct Session {
    pub options: SearchOptions,
    /// The least time before a computer replies to a person, so that the reply is seen to come.
    pub beat: Duration,
    contest: Contest,
    /// Without the game on the board, so that undo takes a result back.
    series: Series,
    /// Whether the game on the board belongs in the series: not if it was over before it began.
    counts: bool,
    /// A finished game from elsewhere is not saved unless someone plays on from it.
    is_borrowed: bool,
    /// Whether the last save of the game failed.
    is_unsaved: bool,
    /// Whether a computer's turn waits for [`Session::move_now`].
    is_paused: bool,
    /// Runs from the last act.
    stopwatch: Stopwatch,
    computers: Computers,
    thinking: Option<Job<ComputerReply>>,
    /// One that is ready, and waits until it is `due`.
    reply: Option<ComputerReply>,
    due: Instant,
    /// With one, the computer thinks in a job. Without, it thinks in [`Session::let_computer_act`].
    waker: Option<Waker>,
    archive: Archive,
    put_away: Option<PutAway>,
    /// With one, the contest and the series are only copies of its own.
    visit: Option<NetworkSession>,
    has_ended_once: bool,
    suggestion: Option<(GameResult, Level)>,
}

impl Session {
    /// Nothing happens in it until [`Session::start`]. Only the full screen has a `waker`.
    pub fn new(store: Store, options: SearchOptions, waker: Option<Waker>) -> Session {
        let (rules, people) = (Rules::default(), [Player::HUMAN; 2]);
        Session {
            options,
            contest: Contest::new(&Game::new(rules), people.clone(), None),
            series: Series::new(rules, people),
            counts: false,
            is_borrowed: false,
            is_unsaved: false,
            is_paused: false,
            stopwatch: Stopwatch::start(),
            computers: Computers::default(),
            thinking: None,
            reply: None,
            due: Instant::now(),
            beat: Duration::ZERO,
            put_away: None,
            visit: None,
            has_ended_once: false,
            suggestion: None,
            archive: Archive::new(store, waker.is_some()),
            waker,
        }
    }

    /// Takes up the series of an earlier run.
    pub fn load_series(&mut self) -> Option<StoreError> {
        let (series, trouble) = self.archive.load_series();
        self.series = series.unwrap_or(self.series.clone());
        trouble
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    pub fn store(&self) -> &Store {
        &self.archive.store
    }

    pub fn series(&self) -> Series {
        if self.counts { self.series.clone().with(&self.contest) } else { self.series.clone() }
    }

    /// Who opens and who does not, from now on. A finished game stays with those who played it.
    pub fn players(&self) -> [Player; 2] {
        self.series.lineup(self.series.opener)
    }

    pub fn file(&self) -> Option<&Path> {
        self.visit().map_or(self.archive.path(), NetworkSession::file)
    }

    /// Puts another game on the board. The old one stays in its file.
    pub fn start(&mut self, contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        self.close_game();
        self.begin(contest, file)
    }

    /// The same players with the same board, start and clock, with the other colours if they `alternate`.
    pub fn rematch(&mut self, alternate: bool) -> Vec<Notice> {
        if self.visit.is_some() {
            return self.with_visit(|visit| visit.act(Action::Rematch));
        }
        self.close_game();
        if alternate {
            self.series.opener = self.series.opener.other();
        }
        let (start, clock) = (self.contest.start(), self.contest.time_control());
        self.begin(Contest::starting(self.series.rules, start, self.players(), clock), None)
    }

    /// A person's act: against a computer that person's, and otherwise that of whoever is to act.
    pub fn act(&mut self, act: Act) -> Vec<Notice> {
        if self.visit.is_some() {
            return self.with_visit(|visit| visit.act(Action::Act(act)));
        }
        let is_step = matches!(act, Act::TakeBack | Act::Redo);
        let awaited = self.contest.awaiting().map(|(seat, _)| seat).filter(|_| !is_step);
        let seat = self.contest.person().or(awaited).unwrap_or(self.contest.last_actor());
        let (side, is_watched) = (self.contest.side(seat), !self.contest.player(seat).is_human());
        if is_watched && awaited.is_some() {
            return vec![Notice::Refused(Refusal::NotYourTurn(side))];
        }
        let elapsed = self.persons_time();
        if let Err(refusal) = self.contest.apply(seat, act, elapsed) {
            return vec![Notice::Refused(refusal)];
        }
        self.put_away = None;
        if is_step && self.contest.finish().is_none() {
            // Players who were chosen after the end take over once it is taken back.
            self.contest.set_players(self.players());
            self.series.admit(&mut self.contest);
        }
        if !is_step && std::mem::take(&mut self.is_borrowed) {
            self.counts = true;
        }
        // Two computers would at once play over a step.
        self.is_paused = is_step && !self.players().iter().any(Player::is_human);
        let declined = (act == Act::Answer(false) && self.contest.finish().is_none())
            .then_some(Notice::Declined(side, None));
        declined.into_iter().chain(self.go_on()).collect()
    }

    /// Hands the game to this lineup. That starts a new series, unless people only take names.
    pub fn set_players(&mut self, players: [Player; 2]) -> Vec<Notice> {
        if self.visit.is_some() {
            return Vec::new();
        }
        self.book_time();
        let is_over = self.contest.finish().is_some();
        let is_naming = |(old, new): (&Player, &Player)| {
            old == new || (*old == Player::HUMAN && new.is_human())
        };
        let is_same_series = self.players().iter().zip(&players).all(is_naming);
        if !is_over || (is_same_series && self.contest.lineup() == self.players()) {
            self.contest.set_players(players.clone());
        }
        if is_same_series {
            self.series.set_lineup(players);
        } else {
            (self.series, self.counts) = (Series::new(self.series.rules, players), !is_over);
            self.suggestion = None;
            if !is_over {
                self.series.admit(&mut self.contest);
            }
        }
        self.is_paused = false;
        self.go_on()
    }

    pub fn reset_score(&mut self) -> Vec<Notice> {
        self.series.score = [0; 3];
        self.counts &= self.contest.finish().is_none();
        self.save()
    }

    /// Notes that someone has asked the coach about the game, unless it is over.
    pub fn note_assistance(&mut self) -> Vec<Notice> {
        if self.contest.finish().is_some() || self.contest.caveats.is_assisted {
            return Vec::new();
        }
        self.contest.caveats.is_assisted = true;
        self.save()
    }

    /// Takes the computer's reply if it is ready, and lets a flag fall. `None` if nothing happened.
    pub fn poll(&mut self) -> Option<Vec<Notice>> {
        if let Some(visit) = &mut self.visit {
            return visit.poll().inspect(|_| self.show_meeting());
        }
        self.reply = self.reply.take().or_else(|| self.thinking.as_ref()?.latest());
        if let Some(reply) = self.reply.take_if(|_| Instant::now() >= self.due) {
            return Some(self.receive(reply));
        }
        let (elapsed, seat) = (self.persons_time(), self.running_clock()?);
        (elapsed >= self.contest.clock(seat)?.left).then(|| self.stop_and_save())
    }

    /// Makes this the game that the next start resumes, unless that would take the network.
    pub fn make_current(&self) -> Option<Notice> {
        self.visit.is_none().then(|| self.archive.make_current().err().map(Notice::Store))?
    }

    /// For a game whose file has been deleted: it must not come back.
    pub fn abandon(&mut self) -> Vec<Notice> {
        self.end_visit();
        self.series = self.series();
        self.contest = Contest::new(&Game::new(self.series.rules), self.players(), None);
        (self.archive.file, self.thinking, self.is_paused) = (None, None, true);
        (self.reply, self.is_unsaved) = (None, false);
        Vec::from_iter(self.make_current())
    }

    fn close_game(&mut self) {
        // Their failures would only repeat the warning of the last move.
        self.end_visit();
        self.stop_and_save();
        (self.series, self.is_unsaved) = (self.series(), false);
    }

    fn begin(&mut self, mut contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        self.series.admit(&mut contest);
        self.counts = contest.finish().is_none();
        self.is_borrowed = !self.counts && file.is_none();
        let is_saved = file.is_some();
        (self.contest, self.archive.file, self.is_paused) = (contest, file, false);
        (self.put_away, self.suggestion, self.has_ended_once) = (None, None, !self.counts);
        let trouble = self.choose_auto_level().map(Notice::Store);
        self.begin_turn();
        trouble.into_iter().chain(if is_saved { Vec::new() } else { self.save() }).collect()
    }

    fn go_on(&mut self) -> Vec<Notice> {
        let trouble = self.choose_auto_level().map(Notice::Store);
        let notices = trouble.into_iter().chain(self.save()).collect();
        self.begin_turn();
        notices
    }

    fn save(&mut self) -> Vec<Notice> {
        if self.visit.is_some() {
            return Vec::new();
        }
        let game = if self.is_borrowed { Ok(()) } else { self.archive.save(&mut self.contest) };
        self.is_unsaved = game.as_ref().is_err_and(StoreError::is_failed_save);
        let series = self.archive.save_series(self.series(), &mut self.series);
        // One failure to write stands for all, but a clash with another copy is told as well.
        let is_clash =
            |it: &StoreError| matches!(it, StoreError::SeriesShared | StoreError::SeriesReplaced);
        let troubles = [game, series, self.keep_result()].into_iter().filter_map(Result::err);
        let told = troubles.enumerate().filter(|(index, it)| *index == 0 || is_clash(it));
        told.map(|(_, trouble)| Notice::Store(trouble)).collect()
    }
}
