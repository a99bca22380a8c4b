//! What a rule puts in a move's way: a line that is blocked at both ends, or a forbidden point.
//! Each comes with the stones that show it, so that a sentence can name them.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::facts::{after, winning_points};
use crate::engine::fouls::foul_with_stones;
use crate::engine::grid::{DIRECTIONS, Grid};
use crate::engine::{Foul, Game, IllegalMove, Point, Side};

/// A line of k stones that does not win, because the opponent's stones touch both of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockedLine {
    /// The point that completes the line.
    pub point: Point,
    /// The opponent's two stones.
    pub ends: [Point; 2],
}

impl BlockedLine {
    /// Returns a blocked line that a stone of `side` on `point` would complete.
    pub(super) fn at(game: &Game, point: Point, side: Side) -> Option<BlockedLine> {
        DIRECTIONS.into_iter().find_map(|to| BlockedLine::along(game, point, to, side))
    }

    /// Returns a blocked line that the stone of `side` on `stone` leaves one stone short.
    pub(super) fn one_short(game: &Game, stone: Point, side: Side) -> Option<BlockedLine> {
        let length = game.rules().win();
        let has_stone = |it: &BlockedLine| it.ends.iter().all(|end| end.distance(stone) <= length);
        DIRECTIONS.into_iter().find_map(|to| {
            let gaps = game.run(stone, to, side).ends().into_iter().flatten();
            let mut gaps = gaps.filter(|&gap| game.stone(gap).is_none());
            gaps.find_map(|gap| BlockedLine::along(game, gap, to, side).filter(has_stone))
        })
    }

    /// If a move on `point` stops every win of the opponent, and stops one at its far end, returns
    /// the blocked line that the opponent is left with.
    pub fn after_far_end(game: &Game, point: Point) -> Option<BlockedLine> {
        let opponent = game.turn().opponent();
        if game.rules().rule().blocked_line_wins(opponent) || !game.blocks().contains(&point) {
            return None;
        }
        let later = after(game, point)?;
        let others = winning_points(game, opponent).into_iter().filter(|&win| win != point);
        let mut lines = others
            .flat_map(|win| DIRECTIONS.map(|to| BlockedLine::along(&later, win, to, opponent)))
            .flatten();
        lines.find(|line| line.ends.contains(&point))
    }

    fn along(game: &Game, point: Point, to: (isize, isize), side: Side) -> Option<BlockedLine> {
        let run = game.run(point, to, side);
        let [Some(first), Some(second)] = run.ends() else { return None };
        let is_blocked = !game.rules().rule().blocked_line_wins(side)
            && run.len() == game.rules().win()
            && [first, second].iter().all(|&end| game.stone(end) == Some(side.opponent()));
        is_blocked.then_some(BlockedLine { point, ends: [first, second] })
    }
}

/// A point that is forbidden to a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forbidden {
    pub point: Point,
    pub foul: Foul,
    /// For a double three, the other two stones of each three.
    pub threes: Option<[[Point; 2]; 2]>,
}

impl Forbidden {
    /// Returns why `point` is forbidden to the side to move, or `None` if it is not.
    pub fn at(game: &Game, point: Point) -> Option<Forbidden> {
        let Err(IllegalMove::Forbidden(_, foul)) = game.check(point) else { return None };
        let threes = (foul == Foul::DoubleThree).then(|| threes(game, point)).flatten();
        Some(Forbidden { point, foul, threes })
    }

    /// Returns why the side to move may not block the opponent's four. Returns `None` if there is
    /// no four that one stone would stop, or if that stone is allowed.
    pub fn block(game: &Game) -> Option<Forbidden> {
        let [block] = game.blocks()[..] else { return None };
        Forbidden::at(game, block)
    }
}

/// Returns the other stones of two of the threes that make `point` a double three.
fn threes(game: &Game, point: Point) -> Option<[[Point; 2]; 2]> {
    let (_, stones) = foul_with_stones(game, game.rules().rule(), game.turn(), point)?;
    let reach = game.rules().win() as isize;
    let mut threes = DIRECTIONS.into_iter().filter_map(|to| {
        let line = (-reach..=reach).filter_map(|steps| point.step(to, steps));
        Vec::from_iter(line.filter(|it| *it != point && stones.contains(it))).try_into().ok()
    });
    Some([threes.next()?, threes.next()?])
}
