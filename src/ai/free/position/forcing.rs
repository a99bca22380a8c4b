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

    /// If the opponent threatens to win at once, returns one winning square, and whether there are
    /// more.
    #[inline(always)]
    pub fn must_block(&self) -> Option<(Square, bool)> {
        // Every caller takes the square for the only defence, and two squares for a loss.
        let FourDefence::OnWinningPoint = self.assumptions.four_defence;
        let attacker = self.to_move.opponent();
        if !self.threats_of(attacker).has(Threats::WIN) {
            return None;
        }
        let mut squares = self.squares_with(attacker, Threats::WIN).iter();
        squares.next().map(|square| (square, squares.next().is_some()))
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
            let each = self.sure_four_threes(attacker).map(|(square, reply)| {
                self.spoilers(square, Threats::FOUR_THREE) | self.ways_to_a_four_at(reply)
            });
            (each.reduce(|a, b| a & b)?, 6)
        };
        Some(Defences { squares: blocks | self.squares_with(defender, Threats::FOUR), plies })
    }

    /// Returns the four-three squares of `side` whose forced reply does not make a four, each with
    /// that reply.
    fn sure_four_threes(&self, side: Side) -> impl Iterator<Item = (Square, Square)> {
        self.squares_with(side, Threats::FOUR_THREE).iter().filter_map(move |square| {
            let reply = self.reply_to_four(square, side)?;
            (!self.threats_at(reply, side.opponent()).has(Threats::FOUR)).then_some((square, reply))
        })
    }

    /// Returns the square on which the opponent must block after `side` makes a four on `square`.
    fn reply_to_four(&self, square: Square, side: Side) -> Option<Square> {
        let direction =
            self.star(square, side).shapes().iter().position(|&shape| shape == Shape::Four)?;
        self.free_along(square, direction)
            .find(|&steps| {
                self.shape_with(square, direction, side, steps, stone(side)) == Shape::Five
            })
            .map(|steps| square.step(direction, steps))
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
