//! Checks a participant's act, and carries the act out.

use std::time::Duration;

use super::{Act, Contest, Decision, Refusal, Seat};
use crate::engine::opening::{OpeningAction, OpeningError};
use crate::engine::{IllegalMove, Move};
use crate::record::Ending;

impl Contest {
    /// Carries out an act of `seat`. `elapsed` is the time since the last accepted act. If the
    /// running clock has run out by then, the game ends on time and the act is ignored.
    pub fn apply(&mut self, seat: Seat, act: Act, elapsed: Duration) -> Result<(), Refusal> {
        let running = self.on_move().and_then(|mover| Some((mover, self.clock(mover)?.left)));
        if let Some((mover, left)) = running
            && elapsed >= left
        {
            self.set_time(mover, Duration::ZERO);
            self.end(Ending::Time(self.side(mover.other())));
            return Ok(());
        }
        self.check(seat, act)?;
        if let Some((mover, left)) = running {
            self.set_time(mover, left - elapsed);
        }
        let opponent = self.side(seat.other());
        match act {
            _ if let Some(action) =
                act.opening_action().filter(|_| self.opening_under_way().is_some()) =>
            {
                self.take_opening_step(seat, action)?
            }
            Act::Place(point) => self.play(seat, Move::Place(point))?,
            Act::Pass => self.play(seat, Move::Pass)?,
            Act::Resign => self.end(Ending::Resignation(opponent)),
            Act::OfferDraw if self.is_dead() => self.end(Ending::Draw),
            Act::OfferDraw => self.is_draw_offered = true,
            Act::Answer(true) => self.end(Ending::Draw),
            Act::Answer(false) => self.is_draw_offered = false,
            Act::TakeBack => self.go_to(self.step_taken_back(seat).unwrap_or_default()),
            Act::Redo => self.redo(seat),
            Act::Flag => self.end(Ending::Time(opponent)),
            Act::Forfeit => self.end(Ending::Forfeit(opponent)),
            Act::Wait | Act::Choose(_) | Act::Declare(_) => {}
        }
        Ok(())
    }

    /// Carries out an act from a saved log, with no time passing. Unlike [`Contest::apply`], this
    /// accepts a pass before the sixth stone, because saved logs may contain such a pass.
    pub fn replay(&mut self, seat: Seat, act: Act) -> Result<(), Refusal> {
        match self.apply(seat, act, Duration::ZERO) {
            Err(Refusal::EarlyPass) => Ok(self.play(seat, Move::Pass)?),
            result => result,
        }
    }

    /// Returns the reason to refuse an act, if there is a reason. Changes nothing.
    fn check(&self, seat: Seat, act: Act) -> Result<(), Refusal> {
        let refuse_if = |is_refused: bool, refusal| if is_refused { Err(refusal) } else { Ok(()) };
        match (act, self.awaiting()) {
            (Act::TakeBack, _) => {
                refuse_if(self.step_taken_back(seat).is_none(), Refusal::NothingToUndo)
            }
            (Act::Redo, _) => refuse_if(!self.can_redo(), Refusal::NothingToRedo),
            (_, None) => Err(IllegalMove::GameOver.into()),
            (Act::Resign | Act::Flag | Act::Forfeit | Act::Wait, _) => Ok(()),
            (Act::Answer(_), Some((_, Decision::Move))) => Err(Refusal::NoOffer),
            (Act::Choose(_) | Act::Declare(_), Some((_, Decision::Move | Decision::Answer))) => {
                Err(OpeningError::Over.into())
            }
            (Act::Place(_) | Act::Pass | Act::OfferDraw, Some((answerer, Decision::Answer))) => {
                Err(Refusal::AnswerFirst(self.side(answerer)))
            }
            (_, Some((awaited, _))) if awaited != seat => {
                Err(Refusal::NotYourTurn(self.side(awaited)))
            }
            (_, Some((_, Decision::Opening(task)))) => {
                let (opening, action) = self
                    .opening()
                    .zip(act.opening_action())
                    .ok_or(OpeningError::WrongAction(task))?;
                Ok(opening.check(action)?)
            }
            (Act::Pass, _) if !self.game().rules().rule().description().allows_passing => {
                Err(Refusal::NoPassing)
            }
            (Act::Pass, _) => refuse_if(self.is_too_early_to_pass(), Refusal::EarlyPass),
            (Act::Place(point), _) => match self.game().check(point) {
                // A person's foul is refused. A program's foul is played and loses, as in
                // tournaments.
                Err(IllegalMove::Forbidden(..)) if self.player(seat).is_computer() => Ok(()),
                checked => Ok(checked?),
            },
            (Act::OfferDraw | Act::Answer(_), _) => Ok(()),
        }
    }

    /// Carries out one step of the opening, and adds any stone that the step places to the game.
    fn take_opening_step(&mut self, seat: Seat, action: OpeningAction) -> Result<(), Refusal> {
        self.prepare_new_step();
        let line = self.opening.as_mut().ok_or(OpeningError::Over)?;
        line.apply(action)?;
        if let Some(&stone) = line.now.game().moves().get(self.tree.depth()) {
            self.tree.play(stone)?;
        }
        if let Some((left, line)) = self.end_step(seat).zip(self.opening.as_mut()) {
            line.note_time(left);
        }
        Ok(())
    }

    /// Plays a move, and records the mover's remaining time with the move.
    fn play(&mut self, seat: Seat, turn: Move) -> Result<(), IllegalMove> {
        self.prepare_new_step();
        self.tree.play(turn)?;
        if let Some(left) = self.end_step(seat) {
            let side = self.side(seat);
            self.tree.notes_mut().time_left[side.index()] = Some(left);
        }
        self.end_after_two_passes();
        Ok(())
    }

    /// Discards what was taken back, before a new step (a move or an opening action) is taken.
    fn prepare_new_step(&mut self) {
        // If everything was taken back, the current players play the whole game, so the caveat that
        // they played only part of it is cleared.
        self.caveats.is_partial &= self.has_begun();
        self.caveats.is_retry &= self.caveats.is_partial;
        self.tree.cut();
    }

    /// Adds the increment if the seat's turn is over, and returns the seat's remaining time.
    /// Several steps in a row are one turn and earn one increment. Returns `None` in an untimed
    /// game.
    fn end_step(&mut self, seat: Seat) -> Option<Duration> {
        let (clock, keeps_turn) = (self.clock(seat)?, self.on_move() == Some(seat));
        let left = if keeps_turn { clock.left } else { clock.left + clock.control.increment };
        self.set_time(seat, left);
        Some(left)
    }

    /// Ends the game as a draw if the last two moves are passes.
    pub(super) fn end_after_two_passes(&mut self) {
        if self.has_two_passes() && self.finish().is_none() {
            self.end(Ending::Draw);
        }
    }

    fn end(&mut self, ending: Ending) {
        (self.ending, self.is_draw_offered) = (Some(ending), false);
    }

    fn set_time(&mut self, seat: Seat, left: Duration) {
        self.clocks.iter_mut().for_each(|clocks| clocks[seat.index()].left = left);
    }
}
