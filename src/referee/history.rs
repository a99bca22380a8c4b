//! Going back and forward through a contest's steps: those of its opening, and then its moves.

use std::time::Duration;

use super::opening_line::OpeningLine;
use super::{Contest, Seat};
use crate::engine::Move;
use crate::engine::clock::Clock;
use crate::engine::opening::Start;
use crate::record::Ending;

impl Contest {
    /// How many of the moves belong to the start, and so are no steps of their own.
    pub(super) fn opening_stones(&self) -> usize {
        match self.start {
            Some(Start::Named(named)) => named.moves().len(),
            _ => self.opening().map_or(0, |opening| opening.stones()),
        }
    }

    /// Who took each step so far.
    pub(super) fn actors(&self) -> Vec<Seat> {
        let taken = self.opening().into_iter().flat_map(|opening| opening.taken());
        let taken = taken.map(|it| if it.is_openers { self.opener } else { self.opener.other() });
        let moves = self.opening_stones()..self.tree.depth();
        taken.chain(moves.map(|index| self.seat(self.game().mover(index)))).collect()
    }

    /// Who took the latest step, or before any the one who is not to.
    pub fn last_actor(&self) -> Seat {
        self.actors().pop().unwrap_or(self.seat(self.game().mover(self.tree.depth() + 1)))
    }

    pub(super) fn has_two_passes(&self) -> bool {
        self.game().moves().ends_with(&[Move::Pass; 2])
    }

    /// Before the participant's last step; but an ending that no move brought is taken back alone.
    pub(super) fn step_taken_back(&self, seat: Seat) -> Option<usize> {
        let actors = self.actors();
        let alone = self.ending.filter(|&it| it != Ending::Draw || !self.has_two_passes());
        alone.map(|_| actors.len()).or_else(|| actors.iter().rposition(|&actor| actor == seat))
    }

    /// Whether undo at the keyboard has anything to take back.
    pub fn can_take_back(&self) -> bool {
        self.step_taken_back(self.person().unwrap_or(self.last_actor())).is_some()
    }

    /// Leaves nothing to redo.
    pub fn forget_taken_back(&mut self) {
        self.tree.cut();
        self.opening.iter_mut().for_each(OpeningLine::cut);
    }

    pub(super) fn can_redo(&self) -> bool {
        let has_more = match &self.opening {
            Some(line) if line.now.due().is_some() => line.can_redo(),
            _ => self.tree.ahead().next().is_some(),
        };
        has_more && self.finish().is_none()
    }

    /// One step, and for a person who faces a computer all of that one's reply.
    pub(super) fn redo(&mut self, seat: Seat) {
        loop {
            self.go_to(self.actors().len() + 1);
            self.end_after_two_passes();
            if self.person() != Some(seat) || self.on_move() == Some(seat) || !self.can_redo() {
                break;
            }
        }
    }

    pub(super) fn go_to(&mut self, step: usize) {
        self.opening.iter_mut().for_each(|line| line.go_to(step));
        let moves = step - self.opening().map_or(0, |opening| opening.taken().len());
        self.tree.go_to(self.opening_stones() + moves);
        (self.ending, self.is_draw_offered, self.caveats.is_assisted) = (None, false, true);
        self.wind_clocks();
    }

    /// Sets the clocks to the times that have been noted up to this step.
    pub(super) fn wind_clocks(&mut self) {
        let clock =
            |control, seat| Clock { control, left: self.noted(seat).unwrap_or(control.main) };
        self.clocks =
            self.time_control().map(|control| Seat::BOTH.map(|seat| clock(control, seat)));
    }

    /// A move notes a colour's time. A step of the opening notes a player's, since colours change hands.
    fn noted(&self, seat: Seat) -> Option<Duration> {
        let in_opening = || self.opening.as_ref()?.time_of(seat == self.opener);
        self.tree.time_left(self.side(seat)).or_else(in_opening)
    }
}
