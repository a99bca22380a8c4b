//! What the threats on the board decide without a search.
//!
//! Proofs rest on this file, so everything in it must be sound. Each shortcut applies only to the
//! rules that opt into it in `assumptions`.

use super::{FREE, Position, Shape, Square, SquareSet, Threats, WALL, stone};
use crate::ai::assumptions::{FourDefence, Stalemate};
use crate::engine::Side;

/// The only moves that can hold against a threat.
pub struct Defences {
    pub squares: SquareSet,
    /// The number of plies within which any move outside `squares` loses.
    pub plies: u32,
}

/// The moves that stop the opponent from winning at once. They may be fouls.
#[derive(Clone, Copy)]
pub enum Blocks {
    /// No one stone stops every win. The square is one of the opponent's winning squares.
    TooLate(Square),
    One(Square),
    /// Under caro, a four that is closed at one end can also be stopped at its far end.
    Two([Square; 2]),
}

impl Blocks {
    #[inline(always)]
    pub fn squares(&self) -> &[Square] {
        match self {
            Blocks::TooLate(_) => &[],
            Blocks::One(square) => std::slice::from_ref(square),
            Blocks::Two(squares) => squares,
        }
    }

    /// Returns the squares of the blocks, or else of a move that at least tries to block.
    pub fn attempts(&self) -> SquareSet {
        match self {
            Blocks::TooLate(square) => [*square].into_iter().collect(),
            _ => self.squares().iter().copied().collect(),
        }
    }
}

impl Position {
    /// Returns the number of plies within which the side to move wins, if the threats alone prove a
    /// win.
    #[inline(always)]
    pub fn static_win(&self) -> Option<u32> {
        let side = self.to_move;
        let (own, theirs) = (self.threats_of(side), self.threats_of(side.opponent()));
        if own.has(Threats::WIN) {
            return Some(1);
        }
        if theirs.has(Threats::WIN)
            || !own.has(Threats::UNSTOPPABLE | Threats::FOUR_THREE | Threats::DOUBLE_THREE)
            || !self.assumptions.shortcuts.open_four_wins
        {
            return None;
        }
        let plies = if own.has(Threats::UNSTOPPABLE) {
            3
        } else if !self.assumptions.shortcuts.open_three_forces[side.index()] {
            return None;
        } else if !theirs.has(Threats::FOUR) || self.sure_four_threes(side).next().is_some() {
            5
        } else {
            return None;
        };
        self.cannot_run_out(side).then_some(plies)
    }

    /// If the opponent threatens to win at once, returns the moves that stop that.
    #[inline(always)]
    pub fn must_block(&self) -> Option<Blocks> {
        let attacker = self.to_move.opponent();
        if !self.threats_of(attacker).has(Threats::WIN) {
            return None;
        }
        let mut squares = self.squares_with(attacker, Threats::WIN).iter();
        let first = squares.next()?;
        Some(match self.assumptions.four_defence {
            FourDefence::OnWinningPoint if squares.next().is_some() => Blocks::TooLate(first),
            FourDefence::OnWinningPoint => Blocks::One(first),
            FourDefence::AlsoAtFarEnd => squares.fold(self.blocks_of(first), |blocks, win| {
                let others = self.blocks_of(win);
                let mut common = blocks.squares().iter().filter(|it| others.squares().contains(it));
                match (common.next(), common.next()) {
                    (None, _) => Blocks::TooLate(first),
                    (Some(&block), None) => Blocks::One(block),
                    (Some(_), Some(_)) => blocks,
                }
            }),
        })
    }

    /// Returns the moves that stop the opponent from winning on `square`, where a four can also be
    /// stopped at its far end.
    fn blocks_of(&self, square: Square) -> Blocks {
        let attacker = self.to_move.opponent();
        let star = self.star(square, attacker);
        let mut fives = (0..4).filter(|&direction| star.shape(direction) == Shape::Five);
        let (Some(direction), None) = (fives.next(), fives.next()) else {
            return Blocks::One(square);
        };
        let stops = |&steps: &isize| {
            self.shape_with(square, direction, attacker, steps, stone(self.to_move)) != Shape::Five
        };
        match self.free_ends(square, direction, attacker, 0).find(stops) {
            Some(steps) => Blocks::Two([square, square.step(direction, steps)]),
            None => Blocks::One(square),
        }
    }

    /// Returns the offsets of the free squares just beyond the run that `side` would have with
    /// stones on `square` and on the square `filled` steps along the line. Squares that are too far
    /// away to affect the shape at `square` are left out.
    #[inline(always)]
    fn free_ends(
        &self,
        square: Square,
        direction: usize,
        side: Side,
        filled: isize,
    ) -> impl Iterator<Item = isize> {
        let content = move |steps| self.content(square.step(direction, steps));
        let end = move |sign: isize| {
            (1..self.reach as isize + 1)
                .map(|distance| sign * distance)
                .find(|&steps| steps != filled && content(steps) != stone(side))
        };
        [-1, 1].into_iter().filter_map(end).filter(move |&steps| content(steps) == FREE)
    }

    /// Returns whether the opponent can make an open four, a double four or a four-three.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        self.threats_of(self.to_move.opponent()).has(Threats::UNSTOPPABLE | Threats::FOUR_THREE)
    }

    /// Returns the possible defences against the opponent's open three or four-three. Returns
    /// `None` if there is no such threat, or if it is not certain to win. Neither side may have an
    /// immediate win.
    pub fn defences(&self) -> Option<Defences> {
        let (defender, attacker) = (self.to_move, self.to_move.opponent());
        let threats = self.threats_of(attacker);
        if !self.is_threatened()
            || !self.assumptions.shortcuts.open_four_wins
            || !self.cannot_run_out(attacker)
        {
            return None;
        }
        let (blocks, plies) = if threats.has(Threats::UNSTOPPABLE) {
            let each = self.squares_with(attacker, Threats::UNSTOPPABLE).iter();
            (
                each.map(|square| self.spoilers(square, Threats::UNSTOPPABLE))
                    .reduce(|a, b| a & b)?,
                4,
            )
        } else if !self.assumptions.shortcuts.open_three_forces[attacker.index()] {
            return None;
        } else {
            let each = self.sure_four_threes(attacker).map(|square| {
                let mut blocks = self.spoilers(square, Threats::FOUR_THREE);
                self.each_reply_to_four(square, attacker, |reply| {
                    blocks = blocks | self.ways_to_a_four_at(reply);
                });
                blocks
            });
            (each.reduce(|a, b| a & b)?, 6)
        };
        Some(Defences { squares: blocks | self.squares_with(defender, Threats::FOUR), plies })
    }

    /// Returns the four-three squares of `side` whose four cannot be blocked with a four.
    fn sure_four_threes(&self, side: Side) -> impl Iterator<Item = Square> {
        self.squares_with(side, Threats::FOUR_THREE).iter().filter(move |&square| {
            let mut is_sure = true;
            self.each_reply_to_four(square, side, |reply| {
                is_sure &= !self.threats_at(reply, side.opponent()).has(Threats::FOUR);
            });
            is_sure
        })
    }

    /// Calls `visit` for each square on which the opponent may block after `side` makes a four on
    /// `square`. Under caro it visits both free ends of each line, because one more stone of the
    /// opponent could make either a far end.
    #[inline(always)]
    fn each_reply_to_four(&self, square: Square, side: Side, mut visit: impl FnMut(Square)) {
        let shapes = self.star(square, side).shapes();
        let Some(direction) = shapes.iter().position(|&shape| shape == Shape::Four) else { return };
        let mut wins = self.free_along(square, direction).filter(|&steps| {
            self.shape_with(square, direction, side, steps, stone(side)) == Shape::Five
        });
        let mut visit = |steps| visit(square.step(direction, steps));
        match self.assumptions.four_defence {
            FourDefence::OnWinningPoint => wins.next().into_iter().for_each(visit),
            FourDefence::AlsoAtFarEnd => wins.for_each(|win| {
                visit(win);
                self.free_ends(square, direction, side, win).for_each(&mut visit);
            }),
        }
    }

    /// Returns the squares where a stone of the side to move stops the opponent from making
    /// `threat` on `square`.
    fn spoilers(&self, square: Square, threat: Threats) -> SquareSet {
        let attacker = self.to_move.opponent();
        let (star, table) = (self.star(square, attacker), self.threat_tables[attacker.index()]);
        let weakest = if threat == Threats::UNSTOPPABLE { Shape::Four } else { Shape::OpenThree };
        let mut spoilers = SquareSet::default();
        spoilers.insert(square);
        for direction in (0..4).filter(|&direction| star.shape(direction) >= weakest) {
            for steps in self.free_along(square, direction) {
                let left = self.shape_with(square, direction, attacker, steps, stone(self.to_move));
                if !table[usize::from(star.with(direction, left).0)].has(threat) {
                    spoilers.insert(square.step(direction, steps));
                }
            }
        }
        spoilers
    }

    /// Returns the moves after which the side to move could make a four on `square`.
    fn ways_to_a_four_at(&self, square: Square) -> SquareSet {
        let side = self.to_move;
        let mut ways = SquareSet::default();
        for direction in
            (0..4).filter(|&direction| self.star(square, side).shape(direction) >= Shape::Three)
        {
            for steps in self.free_along(square, direction) {
                // Another stone can make a forbidden point legal, so then any move counts, even one
                // that does not improve the shape.
                let fouls = self.threats_at(square, side).has(Threats::MAYBE_FOUL);
                if fouls
                    || self.shape_with(square, direction, side, steps, stone(side)) >= Shape::Four
                {
                    ways.insert(square.step(direction, steps));
                }
            }
        }
        ways
    }

    /// Returns the offsets, along `direction`, of the free squares that can affect the shape at
    /// `square`.
    #[inline(always)]
    fn free_along(&self, square: Square, direction: usize) -> impl Iterator<Item = isize> {
        let content = move |steps| self.content(square.step(direction, steps));
        let half = move |sign: isize| {
            (1..self.reach as isize + 1)
                .map(move |distance| sign * distance)
                .take_while(move |&steps| content(steps) != WALL)
        };
        half(-1).chain(half(1)).filter(move |&steps| content(steps) == FREE)
    }

    /// Returns whether the defender is sure to have legal moves until `attacker` finishes a short
    /// forced win. The game would otherwise end in a draw first.
    fn cannot_run_out(&self, attacker: Side) -> bool {
        let defender = attacker.opponent();
        match self.assumptions.stalemate[defender.index()] {
            Stalemate::Never => true,
            Stalemate::NotWithSafePoints(safe_points) => {
                self.free_count
                    >= safe_points + self.squares_with(defender, Threats::MAYBE_FOUL).len()
            }
        }
    }
}
