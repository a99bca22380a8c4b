//! A local game behind the [`GameSession`] interface.

use std::path::Path;
use std::time::Duration;

use super::state::LocalSession;
use crate::app::Notice;
use crate::app::session::GameSession;
use crate::engine::Side;
use crate::engine::clock::Clock;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Decision, Refusal, Series};
use crate::sys::stopwatch::{TICK, until_tick};

impl GameSession for LocalSession {
    fn contest(&self) -> &Contest {
        &self.contest
    }

    fn series(&self) -> Series {
        let series = self.series.clone();
        if self.counts_in_series { series.with_result(&self.contest) } else { series }
    }

    fn file(&self) -> Option<&Path> {
        self.autosave.path()
    }

    fn clock(&self, side: Side) -> Option<Clock> {
        let seat = self.contest.seat(side);
        let mut clock = self.contest.clock(seat)?;
        if self.running_clock() == Some(seat) {
            clock.left = clock.left.saturating_sub(self.stopwatch.elapsed());
        }
        Some(clock)
    }

    fn next_tick(&self) -> Option<Duration> {
        let seat = self.running_clock().filter(|_| self.stopwatch.is_running())?;
        Some(until_tick(self.clock(self.contest.side(seat))?.left, TICK))
    }

    fn allows_coaching(&self) -> bool {
        true
    }

    fn has_fixed_terms(&self) -> bool {
        false
    }

    fn awaits_answer(&self) -> bool {
        let awaited = self.contest.awaiting();
        matches!(awaited, Some((seat, Decision::Answer)) if self.contest.player(seat).is_human())
    }

    fn can_rematch(&self) -> bool {
        true
    }

    fn allowances(&self) -> Option<[u64; 2]> {
        None
    }

    fn hold_clock(&mut self, is_held: bool) {
        self.stopwatch.set_running(!is_held);
    }

    fn answer(&mut self, agrees: bool) -> Vec<Notice> {
        self.act(Act::Answer(agrees))
    }

    /// Against a computer the act belongs to the person, whoever's turn it is. Between two people
    /// it belongs to whoever is to act.
    fn act(&mut self, act: Act) -> Vec<Notice> {
        let is_undo_or_redo = matches!(act, Act::TakeBack | Act::Redo);
        let awaited = self.contest.awaiting().map(|(seat, _)| seat).filter(|_| !is_undo_or_redo);
        let seat = self.contest.person().or(awaited).unwrap_or(self.contest.last_actor());
        let (side, is_watched) = (self.contest.side(seat), !self.contest.player(seat).is_human());
        if is_watched && awaited.is_some() {
            return vec![Notice::Refused(Refusal::NotYourTurn(side))];
        }
        let elapsed = self.persons_time();
        if let Err(refusal) = self.contest.apply(seat, act, elapsed) {
            return vec![Notice::Refused(refusal)];
        }
        self.replaced = None;
        if is_undo_or_redo && self.contest.finish().is_none() {
            // Players who were chosen after the game ended take over once the ending is undone.
            self.contest.set_players(self.players());
            self.series.start_game(&mut self.contest);
        }
        if !is_undo_or_redo && std::mem::take(&mut self.is_only_viewed) {
            self.counts_in_series = true;
        }
        // Two computers would replay an undone move at once, so they pause.
        self.computer.is_paused = is_undo_or_redo && !self.players().iter().any(Player::is_human);
        let declined = (act == Act::Answer(false) && self.contest.finish().is_none())
            .then_some(Notice::Declined(side, None));
        declined.into_iter().chain(self.save_and_continue()).collect()
    }

    fn rematch(&mut self, alternate: bool) -> Vec<Notice> {
        self.close_game();
        if alternate {
            self.series.opener = self.series.opener.other();
        }
        let (start, clock) = (self.contest.start(), self.contest.time_control());
        self.begin(Contest::starting(self.series.rules, start, self.players(), clock), None)
    }

    fn poll(&mut self) -> Option<Vec<Notice>> {
        if let Some(reply) = self.computer.take_reply() {
            return Some(self.play_reply(reply));
        }
        let (elapsed, seat) = (self.persons_time(), self.running_clock()?);
        if elapsed < self.contest.clock(seat)?.left {
            return None;
        }
        Some(self.stop_and_save())
    }

    /// A change of players starts a new series, unless the only change is that unnamed people get
    /// names.
    fn set_players(&mut self, players: [Player; 2]) -> Vec<Notice> {
        self.charge_time();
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
            self.series = Series::new(self.series.rules, players);
            (self.counts_in_series, self.suggestion) = (!is_over, None);
            if !is_over {
                self.series.start_game(&mut self.contest);
            }
        }
        self.computer.is_paused = false;
        self.save_and_continue()
    }

    fn note_assistance(&mut self) -> Vec<Notice> {
        if self.contest.finish().is_some() || self.contest.caveats.is_assisted {
            return Vec::new();
        }
        self.contest.caveats.is_assisted = true;
        self.save()
    }

    fn make_current(&self) -> Option<Notice> {
        self.autosave.make_current().err().map(Notice::Store)
    }

    fn players(&self) -> [Player; 2] {
        self.series.lineup(self.series.opener)
    }
}
