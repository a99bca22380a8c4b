//! Finds why a move that made k or more in a row did not win.

use crate::engine::grid::{DIRECTIONS, Grid};
use crate::engine::{Game, Point};

/// A line that is long enough to win, but that the rule does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoidLine {
    /// The opponent's stones touch both of its ends.
    Blocked,
    /// It has this many stones, which is more than k.
    TooLong(usize),
}

impl VoidLine {
    /// Returns the point of the move with this index and the void line through it, if there is one.
    /// The move must be one of the last two, so that its side has added no stone since.
    pub fn made_by(game: &Game, index: usize) -> Option<(Point, VoidLine)> {
        let is_last = index + 1 == game.moves().len();
        let has_decided = is_last && game.outcome().winner().is_some();
        let point = game.moves().get(index)?.point().filter(|_| !has_decided)?;
        let lengths = DIRECTIONS.map(|it| game.run(point, it, game.mover(index)).len());
        // The move did not win, so only the opponent's stones can have spoilt a line of k.
        let line = match lengths.into_iter().filter(|&it| it >= game.rules().win()).min()? {
            length if length == game.rules().win() => VoidLine::Blocked,
            length => VoidLine::TooLong(length),
        };
        Some((point, line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rule;
    use crate::engine::testing::{played, rules};

    #[test]
    fn only_a_line_that_is_long_enough_and_did_not_win_is_void() {
        let (blocked, six) = ("d8 c8 e8 i8 f8 a1 g8 a3 h8", "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8");
        for (rule, moves, expected) in [
            (Rule::Caro, blocked, Some(VoidLine::Blocked)),
            (Rule::CaroLong, blocked, Some(VoidLine::Blocked)),
            (Rule::Omok, blocked, None),
            (Rule::Caro, six, Some(VoidLine::TooLong(6))),
            (Rule::Omok, six, Some(VoidLine::TooLong(6))),
            (Rule::CaroLong, six, None),
            (Rule::Renju, six, None),
            (Rule::Caro, "d8 c8 e8 h8 f8 a1 g8", None),
        ] {
            let game = played(rules(15, 15, 5, rule), moves);
            let found = VoidLine::made_by(&game, game.moves().len() - 1);
            assert_eq!(found.map(|it| it.1), expected, "{moves} under {rule}");
        }
    }
}
