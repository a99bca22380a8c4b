//! Checking an act, and carrying it out.

use std::time::Duration;

use super::{Act, Contest, Decision, Refusal, Seat};
use crate::engine::opening::{OpeningAction, OpeningError};
use crate::engine::{IllegalMove, Move};
use crate::record::Ending;

impl Contest {
    /// Carries out an act, `elapsed` after the last one that was not refused. If a flag has fallen
    /// by then, that ends the game instead.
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
            _ if let Some(deed) = act.deed().filter(|_| self.opening_under_way().is_some()) => {
                self.open(seat, deed)?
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

    /// As [`Contest::apply`], for an act from a log. A stored log may hold a pass before the sixth
    /// stone, which stands.
    pub fn replay(&mut self, seat: Seat, act: Act) -> Result<(), Refusal> {
        match self.apply(seat, act, Duration::ZERO) {
            Err(Refusal::EarlyPass) => Ok(self.play(seat, Move::Pass)?),
            ruled => ruled,
        }
    }

    fn check(&self, seat: Seat, act: Act) -> Result<(), Refusal> {
        let refuse_if = |is_refused: bool, why| if is_refused { Err(why) } else { Ok(()) };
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
                let (opening, deed) =
                    self.opening().zip(act.deed()).ok_or(OpeningError::NotDue(task))?;
                Ok(opening.check(deed)?)
            }
            (Act::Pass, _) if !self.game().rules().rule().description().allows_passing => {
                Err(Refusal::NoPassing)
            }
            (Act::Pass, _) => refuse_if(self.is_too_early_to_pass(), Refusal::EarlyPass),
            (Act::Place(point), _) => match self.game().check(point) {
                // A person is stopped from a foul. A program loses by it, as in tournaments.
                Err(IllegalMove::Forbidden(..)) if self.player(seat).is_computer() => Ok(()),
                checked => Ok(checked?),
            },
            (Act::OfferDraw | Act::Answer(_), _) => Ok(()),
        }
    }

    fn open(&mut self, seat: Seat, deed: OpeningAction) -> Result<(), Refusal> {
        self.clear_the_way();
        let line = self.opening.as_mut().ok_or(OpeningError::Over)?;
        line.apply(deed)?;
        if let Some(&stone) = line.now.game().moves().get(self.tree.depth()) {
            self.tree.play(stone)?;
        }
        if let Some((left, line)) = self.end_step(seat).zip(self.opening.as_mut()) {
            line.note_time(left);
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, turn: Move) -> Result<(), IllegalMove> {
        self.clear_the_way();
        self.tree.play(turn)?;
        if let Some(left) = self.end_step(seat) {
            let side = self.side(seat);
            self.tree.notes_mut().time_left[side.index()] = Some(left);
        }
        self.end_after_two_passes();
        Ok(())
    }

    /// Drops what was taken back, before a new step.
    fn clear_the_way(&mut self) {
        // After taking everything back, these players do play the whole game.
        self.caveats.is_partial &= self.has_begun();
        self.tree.cut();
    }

    /// Gives the player's time. Several steps in a row are one turn, and earn one increment.
    fn end_step(&mut self, seat: Seat) -> Option<Duration> {
        let (clock, goes_on) = (self.clock(seat)?, self.on_move() == Some(seat));
        let left = if goes_on { clock.left } else { clock.left + clock.control.increment };
        self.set_time(seat, left);
        Some(left)
    }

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
