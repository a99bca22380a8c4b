//! Yixin-Board's analysis commands: forbidden points, the best moves and balancing moves.

use super::report::names;
use crate::engine::{Game, Side};
use crate::gomocup::brain::state::{Brain, CommandContext};
use crate::record::to_top_left;

impl Brain {
    /// Returns X's forbidden points as four digits each (row, column), or nothing if O is to move.
    pub(super) fn forbidden(&self) -> String {
        let game = self.board().and_then(|mut board| {
            // Yixin-Board also asks right after the engine's move, when the opponent is to move.
            let is_even = board.stones.len().is_multiple_of(2);
            let game = board.game(self.rules_in_force()?)?;
            board.change_sides();
            if is_even == (game.first() == Side::X) { Ok(game) } else { board.game(game.rules()) }
        });
        let digits = |game: Game| {
            let places =
                game.forbidden().map(|(point, _)| to_top_left(point, game.rules().height()));
            let mut places = Vec::from_iter(places);
            places.sort();
            places.iter().map(|(row, column)| format!("{row:02}{column:02}")).collect()
        };
        game.map(digits).unwrap_or_default()
    }

    /// Searches and reports the `count` best moves, and plays the first.
    pub(super) fn play_best(
        &mut self,
        count: usize,
        context: &mut CommandContext,
    ) -> Result<String, String> {
        let (board, limits) = (self.board()?, self.info.limits(context.started_at.elapsed())?);
        let game = board.game(self.rules_in_force()?)?;
        let line = self
            .search_and_report(&game, Some(count), &limits, context)
            .ok_or("the game is over")?;
        Ok(self.make_move(board, line.point, context))
    }

    /// Finds `count` moves that balance the position, reports them all in a message, and plays the
    /// first.
    pub(super) fn play_balanced(
        &mut self,
        count: usize,
        context: &mut CommandContext,
    ) -> Result<String, String> {
        let (board, limits) = (self.board()?, self.info.limits(context.started_at.elapsed())?);
        let game = board.game(self.rules_in_force()?)?;
        let moves = self.planner(&game, limits, context.stop).even_moves(&game, count);
        let first = *moves.first().ok_or("the game is over, or about to be")?;
        (context.print)(format!("MESSAGE BALANCE {}", names(&moves, game.rules())));
        Ok(self.make_move(board, first, context))
    }
}
