//! The engine's turns under an opening rule, such as Swap2.

use std::time::Duration;

use super::state::{Brain, CommandContext};
use super::stones::Stones;
use crate::ai::opening::Planner;
use crate::ai::{Limits, Stop};
use crate::engine::opening::{Choice, Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point, Side};
use crate::gomocup::wire::coordinates;

/// The maximum time for one opening step. Yixin-Board sends a limit of half an hour to mean no
/// limit.
const MAX_STEP_TIME: Duration = Duration::from_secs(10);

impl Brain {
    /// Answers `SWAP2BOARD`. The reply is the three first stones, `SWAP` to take X, two more
    /// stones, or one move to take O.
    pub(super) fn swap2_board(
        &mut self,
        stones: &[Point],
        context: &mut CommandContext,
    ) -> Result<String, String> {
        let before = self.swap2_after(stones)?;
        let (opening, colour) = self.take_turn(&before, context)?;
        let (size, all) = (self.board()?.size, opening.placed());
        let mut board = Stones::after_our_move(size, &all);
        if opening.current_step().is_none() && colour == Side::O {
            board.change_sides();
            return self.play(board, context);
        }
        self.info.spend(context.started_at.elapsed());
        self.board = Some(board);
        let placed = Vec::from_iter(all[stones.len()..].iter().map(|&it| coordinates(it, size.1)));
        Ok(if placed.is_empty() { "SWAP".to_owned() } else { placed.join(" ") })
    }

    /// Returns the state of Swap2 at the start of the turn that follows these stones.
    pub(super) fn swap2_after(&self, stones: &[Point]) -> Result<Opening, String> {
        let mut actions = Vec::from_iter(stones.iter().copied().map(OpeningAction::Point));
        match stones.len() {
            0 | 3 => {}
            5 => actions.insert(3, OpeningAction::Choose(Choice::Add)),
            count => return Err(format!("Swap2 has 0, 3 or 5 stones, not {count}")),
        }
        self.opening_after(OpeningRule::Swap2, &actions)
    }

    /// Returns the state of an opening after these actions.
    pub(super) fn opening_after(
        &self,
        rule: OpeningRule,
        actions: &[OpeningAction],
    ) -> Result<Opening, String> {
        let opening = Opening::new(rule, self.rules_in_force()?);
        let opening = opening.ok_or(format!("{} does not suit this board", rule.name()))?;
        opening.with(actions).map_err(|_| format!("that is no opening of {}", rule.name()))
    }

    /// Plays the engine's steps until the opening is over or it is the opponent's turn. Returns the
    /// opening and the engine's colour at that point.
    pub(super) fn take_turn(
        &mut self,
        before: &Opening,
        context: &CommandContext,
    ) -> Result<(Opening, Side), String> {
        let is_opener = before.current_step().is_some_and(|(side, _)| side == before.opener());
        let own = |it: &Opening| if is_opener { it.opener() } else { it.opener().opponent() };
        let mut opening = before.clone();
        while opening.current_step().is_some_and(|(side, _)| side == own(&opening)) {
            opening = self.take_steps(&opening, context)?;
        }
        let colour = own(&opening);
        Ok((opening, colour))
    }

    /// Plays the next step, or several steps that are planned together, and returns the opening.
    pub(super) fn take_steps(
        &mut self,
        opening: &Opening,
        context: &CommandContext,
    ) -> Result<Opening, String> {
        let limits = self.info.limits(context.started_at.elapsed())?;
        // A choice between the opening's options gets half the time, because stones may have to
        // follow it in the same turn.
        let is_choice = matches!(opening.task(), Some(Task::Choose(_)));
        let time = limits.time.map(|time| if is_choice { time / 2 } else { time });
        let actions =
            self.planner(opening.game(), Limits { time, ..limits }, context.stop).plan(opening);
        let later = opening.with(&actions).ok().filter(|_| !actions.is_empty());
        Ok(later.ok_or("the opening is over")?)
    }

    /// Returns an opening planner. Any time limit in `limits` is capped at [`MAX_STEP_TIME`].
    pub(super) fn planner<'a>(
        &'a mut self,
        game: &Game,
        limits: Limits,
        stop: &'a Stop,
    ) -> Planner<'a> {
        let time = limits.time.map(|time| time.min(MAX_STEP_TIME));
        Planner::new(&mut self.thinker, self.level, game, &Limits { time, ..limits }, stop)
    }
}
