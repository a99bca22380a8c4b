//! Undo and redo in a [`Contest`]. A step is one action of the opening rule or, after the opening,
//! one move.

use std::time::Duration;

use super::opening_line::OpeningLine;
use super::{Contest, Seat};
use crate::engine::Move;
use crate::engine::clock::Clock;
use crate::engine::opening::Start;
use crate::record::Ending;

impl Contest {
    /// Returns the number of moves that belong to the opening. These moves do not count as separate
    /// steps.
    pub(super) fn opening_stones(&self) -> usize {
        match self.start {
            Some(Start::Named(named)) => named.moves().len(),
            _ => self.opening().map_or(0, |opening| opening.stones()),
        }
    }

    /// Returns the seat that took each step (opening action or move) so far, in order.
    pub(super) fn actors(&self) -> Vec<Seat> {
        let taken = self.opening().into_iter().flat_map(|opening| opening.completed_steps());
        let taken = taken.map(|it| if it.by_opener { self.opener } else { self.opener.other() });
        let moves = self.opening_stones()..self.tree.depth();
        taken.chain(moves.map(|index| self.seat(self.game().mover(index)))).collect()
    }

    /// Returns the seat that took the latest step. Before any step, returns the seat that is not to
    /// move.
    pub fn last_actor(&self) -> Seat {
        self.actors().pop().unwrap_or(self.seat(self.game().mover(self.tree.depth() + 1)))
    }

    /// Returns whether the last two moves are both passes.
    pub(super) fn has_two_passes(&self) -> bool {
        self.game().moves().ends_with(&[Move::Pass; 2])
    }

    /// Returns the number of steps that remain if `seat` takes back, or `None` if it has nothing to
    /// take back. An ending that no move caused, such as a resignation, is taken back alone, and
    /// every step remains.
    pub(super) fn step_taken_back(&self, seat: Seat) -> Option<usize> {
        let actors = self.actors();
        let moveless_ending =
            self.ending.filter(|&it| it != Ending::Draw || !self.has_two_passes());
        moveless_ending
            .map(|_| actors.len())
            .or_else(|| actors.iter().rposition(|&actor| actor == seat))
    }

    /// Returns whether an undo at this keyboard has anything to take back.
    pub fn can_take_back(&self) -> bool {
        self.step_taken_back(self.person().unwrap_or(self.last_actor())).is_some()
    }

    /// Discards the steps that were taken back, so that they cannot be redone.
    pub fn forget_taken_back(&mut self) {
        self.tree.cut();
        self.opening.iter_mut().for_each(OpeningLine::cut);
    }

    /// Returns whether the game is unfinished and has a step that was taken back.
    pub fn can_redo(&self) -> bool {
        let has_more = match &self.opening {
            Some(line) if line.now.current_step().is_some() => line.can_redo(),
            _ => self.tree.moves_ahead().next().is_some(),
        };
        has_more && self.finish().is_none()
    }

    /// Redoes one step. If `seat` is the only person at the keyboard, also redoes the opponent's
    /// whole reply.
    pub(super) fn redo(&mut self, seat: Seat) {
        loop {
            self.go_to(self.actors().len() + 1);
            self.end_after_two_passes();
            if self.person() != Some(seat) || self.on_move() == Some(seat) || !self.can_redo() {
                break;
            }
        }
    }

    /// Moves to the state after `step` steps (opening actions and moves). This clears any ending or
    /// draw offer, restores the clocks, and marks the game as assisted.
    pub(super) fn go_to(&mut self, step: usize) {
        self.opening.iter_mut().for_each(|line| line.go_to(step));
        let moves = step - self.opening().map_or(0, |opening| opening.completed_steps().len());
        self.tree.go_to(self.opening_stones() + moves);
        (self.ending, self.is_draw_offered, self.caveats.is_assisted) = (None, false, true);
        self.wind_clocks();
    }

    /// Sets the clocks to the latest times recorded up to the current step.
    pub(super) fn wind_clocks(&mut self) {
        let clock = |control, seat| Clock {
            control,
            left: self.recorded_time(seat).unwrap_or(control.main),
        };
        self.clocks =
            self.time_control().map(|control| Seat::BOTH.map(|seat| clock(control, seat)));
    }

    /// Returns the latest time recorded for a seat. A move records the time by colour. An opening
    /// step records it by player, because the colours may still be swapped.
    fn recorded_time(&self, seat: Seat) -> Option<Duration> {
        let in_opening = || self.opening.as_ref()?.time_of(seat == self.opener);
        self.tree.time_left(self.side(seat)).or_else(in_opening)
    }
}
