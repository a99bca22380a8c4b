//! Chooses and plays the engine's move.

use super::info::Dialect;
use super::state::{Brain, CommandContext};
use super::stones::{Field, Stones};
use crate::ai::Level;
use crate::engine::Point;
use crate::gomocup::wire::coordinates;

impl Brain {
    /// Chooses a move on `board`, plays it, and returns the reply.
    pub(super) fn play(
        &mut self,
        board: Stones,
        context: &mut CommandContext,
    ) -> Result<String, String> {
        let rules = self.rules_in_force()?;
        // The numbered levels take the last moves into account, so replay those if possible.
        let with_last_moves =
            matches!(self.level, Level::Numbered(_)).then(|| board.game_with_last_moves(rules));
        let game = with_last_moves.flatten().map_or_else(|| board.game(rules), Ok)?;
        let limits = self.info.limits(context.started_at.elapsed())?;
        let line = match self.info.dialect() {
            Dialect::Gomocup => self.thinker.choose(&game, self.level, &limits, context.stop),
            Dialect::Yixin | Dialect::YixinFork => {
                self.search_and_report(&game, None, &limits, context)
            }
        };
        Ok(self.make_move(board, line.ok_or("the game is over")?.point, context))
    }

    /// Stores `board` with the engine's stone on `point`, charges the clock, and returns the reply.
    pub(super) fn make_move(
        &mut self,
        mut board: Stones,
        point: Point,
        context: &CommandContext,
    ) -> String {
        self.info.spend(context.started_at.elapsed());
        let reply = coordinates(point, board.size.1);
        board.stones.push((point, Field::Own));
        self.board = Some(board);
        reply
    }
}
