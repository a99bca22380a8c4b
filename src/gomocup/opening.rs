//! Our engine's turns in an opening.

use std::time::Duration;

use super::brain::{Brain, Call};
use super::coordinates;
use super::stones::Stones;
use crate::ai::opening::Planner;
use crate::ai::{Limits, Stop};
use crate::engine::opening::{Choice, Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point, Side};

/// Yixin-Board allows half an hour where it means no limit, and no opening is worth that wait.
const LONGEST_STEP: Duration = Duration::from_secs(10);

impl Brain {
    /// Three points, `SWAP` for taking X, two points, or O's move.
    pub(super) fn swap2_board(
        &mut self,
        stones: &[Point],
        call: &mut Call,
    ) -> Result<String, String> {
        let before = self.swap2_after(stones)?;
        let (opening, colour) = self.take_turn(&before, call)?;
        let (size, all) = (self.board()?.size, opening.placed());
        let mut board = Stones::after_our_move(size, &all);
        if opening.due().is_none() && colour == Side::O {
            board.change_sides();
            return self.play(board, call);
        }
        self.info.spend(call.asked.elapsed());
        self.board = Some(board);
        let placed = Vec::from_iter(all[stones.len()..].iter().map(|&it| coordinates(it, size.1)));
        Ok(if placed.is_empty() { "SWAP".to_owned() } else { placed.join(" ") })
    }

    /// Swap2 at the start of a turn.
    pub(super) fn swap2_after(&self, stones: &[Point]) -> Result<Opening, String> {
        let mut deeds = Vec::from_iter(stones.iter().copied().map(OpeningAction::Point));
        match stones.len() {
            0 | 3 => {}
            5 => deeds.insert(3, OpeningAction::Choose(Choice::Add)),
            count => return Err(format!("Swap2 has 0, 3 or 5 stones, not {count}")),
        }
        self.opening_after(OpeningRule::Swap2, &deeds)
    }

    pub(super) fn opening_after(
        &self,
        rule: OpeningRule,
        deeds: &[OpeningAction],
    ) -> Result<Opening, String> {
        let opening = Opening::new(rule, self.rules_in_force()?);
        let opening = opening.ok_or(format!("{} does not suit this board", rule.name()))?;
        opening.with(deeds).map_err(|_| format!("that is no opening of {}", rule.name()))
    }

    /// The opening once it is the other's turn or over, and the colour that we then hold.
    pub(super) fn take_turn(
        &mut self,
        before: &Opening,
        call: &Call,
    ) -> Result<(Opening, Side), String> {
        let is_opener = before.due().is_some_and(|(side, _)| side == before.opener());
        let own = |it: &Opening| if is_opener { it.opener() } else { it.opener().opponent() };
        let mut opening = before.clone();
        while opening.due().is_some_and(|(side, _)| side == own(&opening)) {
            opening = self.take_steps(&opening, call)?;
        }
        let colour = own(&opening);
        Ok((opening, colour))
    }

    /// The opening after the next step, or after several that are planned together.
    pub(super) fn take_steps(&mut self, opening: &Opening, call: &Call) -> Result<Opening, String> {
        let limits = self.info.limits(call.asked.elapsed())?;
        // Stones may have to follow a choice within the same time.
        let is_choice = matches!(opening.task(), Some(Task::Choose(_)));
        let time = limits.time.map(|time| if is_choice { time / 2 } else { time });
        let deeds =
            self.planner(opening.game(), Limits { time, ..limits }, call.stop).plan(opening);
        let later = opening.with(&deeds).ok().filter(|_| !deeds.is_empty());
        Ok(later.ok_or("the opening is over")?)
    }

    pub(super) fn planner<'a>(
        &'a mut self,
        game: &Game,
        limits: Limits,
        stop: &'a Stop,
    ) -> Planner<'a> {
        let time = limits.time.map(|time| time.min(LONGEST_STEP));
        Planner::new(&mut self.thinker, self.level, game, &Limits { time, ..limits }, stop)
    }
}
