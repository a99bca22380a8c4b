//! What the threats on the board decide without a search. Everything here is sound, since proofs
//! rest on it.

use super::{FREE, Position, Shape, Square, SquareSet, Threats, WALL, stone};
use crate::ai::assumptions::{FourDefence, Stalemate};
use crate::engine::Side;

/// The only moves that can hold against a threat.
pub struct Defences {
    pub squares: SquareSet,
    /// Any other move loses within this many plies.
    pub plies: u32,
}

impl Position {
    /// The plies in which the side to move wins, where the threats alone show it.
    #[inline(always)]
    pub fn plain_win(&self) -> Option<u32> {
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

    /// Where the opponent would win at once: one such square, and whether there are more.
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

    /// Whether the opponent has an open three, or a point for a four-three.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        self.threats_of(self.to_move.opponent()).has(Threats::UNSTOPPABLE | Threats::FOUR_THREE)
    }

    /// The answers to an open three or a four-three, if the opponent has one. Neither side may
    /// have a win on the board.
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

    /// The four-threes of `side` whose forced reply makes no four, each with that reply.
    fn sure_four_threes(&self, side: Side) -> impl Iterator<Item = (Square, Square)> {
        self.squares_with(side, Threats::FOUR_THREE).iter().filter_map(move |square| {
            let reply = self.reply_to_four(square, side)?;
            (!self.threats_at(reply, side.opponent()).has(Threats::FOUR)).then_some((square, reply))
        })
    }

    fn reply_to_four(&self, square: Square, side: Side) -> Option<Square> {
        let direction =
            self.star(square, side).shapes().iter().position(|&shape| shape == Shape::Four)?;
        self.free_along(square, direction)
            .find(|&steps| {
                self.shape_with(square, direction, side, steps, stone(side)) == Shape::Five
            })
            .map(|steps| square.step(direction, steps))
    }

    /// The squares where the mover's stone takes `threat` away from the opponent's `square`.
    fn spoilers(&self, square: Square, threat: Threats) -> SquareSet {
        let attacker = self.to_move.opponent();
        let (star, table) = (self.star(square, attacker), self.threat_tables[attacker.index()]);
        let least = if threat == Threats::UNSTOPPABLE { Shape::Four } else { Shape::OpenThree };
        let mut spoilers = SquareSet::default();
        spoilers.insert(square);
        for direction in (0..4).filter(|&direction| star.shape(direction) >= least) {
            for steps in self.free_along(square, direction) {
                let left = self.shape_with(square, direction, attacker, steps, stone(self.to_move));
                if !table[usize::from(star.with(direction, left).0)].has(threat) {
                    spoilers.insert(square.step(direction, steps));
                }
            }
        }
        spoilers
    }

    /// The squares after which the mover's stone on `square` would make a four.
    fn ways_to_a_four_at(&self, square: Square) -> SquareSet {
        let side = self.to_move;
        let mut ways = SquareSet::default();
        for direction in
            (0..4).filter(|&direction| self.star(square, side).shape(direction) >= Shape::Three)
        {
            for steps in self.free_along(square, direction) {
                // A foul can stop being one, so the shape need not rise to count.
                let fouls = self.threats_at(square, side).has(Threats::SUSPECT);
                if fouls
                    || self.shape_with(square, direction, side, steps, stone(side)) >= Shape::Four
                {
                    ways.insert(square.step(direction, steps));
                }
            }
        }
        ways
    }

    /// The steps to the free squares that can bear on this one's shape along a line.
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

    /// Whether the game will last long enough for `attacker` to finish a short forced win.
    fn cannot_run_out(&self, attacker: Side) -> bool {
        let defender = attacker.opponent();
        match self.assumptions.stalemate[defender.index()] {
            Stalemate::Never => true,
            Stalemate::NotWithSafePoints(safe_points) => {
                self.free_count >= safe_points + self.squares_with(defender, Threats::SUSPECT).len()
            }
        }
    }
}
