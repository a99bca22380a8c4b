//! Estimates for the search: how good a position is, and how promising each move.

mod accumulator;
mod estimate;
mod general;
pub mod head;
pub mod layer;
mod network;
pub mod pattern;
pub mod ring;
pub mod rows;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::position::{Position, SQUARES, Square, SquareSet};
use crate::ai::assumptions::Assumptions;
use crate::ai::vector::Vectors;
use crate::engine::Rules;
use accumulator::Accumulator;
pub use accumulator::MOST_MOVES;
pub use estimate::{Estimate, Swing};
use general::General;
pub use general::line_value;
pub use network::Network;

/// A move that is e times as likely to be best has a logit this much higher.
pub const LOGIT_UNIT: i32 = 64;
/// Estimates stay well clear of the scores that stand for proofs.
pub const MAX_ESTIMATE: i32 = 3_000;

pub fn has_network(rules: Rules) -> bool {
    rules.win() == 5 && Assumptions::of(rules.rule()).network_heads.is_some()
}

/// A square with a number, packed so that comparing two compares their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(i32);

impl Rated {
    pub const BEYOND_BEST: Rated = Rated(i32::MAX / 2);

    #[inline(always)]
    pub fn new(square: Square, rating: i32) -> Rated {
        Rated(rating * SQUARES as i32 + square.index() as i32)
    }

    #[inline(always)]
    pub fn raised(self, bonus: i32) -> Rated {
        Rated(self.0 + bonus * SQUARES as i32)
    }

    /// The best in `list` that is worse than this one.
    #[inline(always)]
    pub fn next_in(self, list: &[Rated]) -> Option<Rated> {
        // Those that are not worse wrap round to the largest gaps.
        let most = self.0 - 1;
        let gap =
            list.iter().fold(u32::MAX, |gap, rated| gap.min(most.wrapping_sub(rated.0) as u32));
        (gap as i32 >= 0).then(|| Rated(most - gap as i32))
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub fn rating(self) -> i32 {
        self.0 >> SQUARES.ilog2()
    }
}

pub enum Evaluator {
    General(General),
    /// For five in a row only.
    Learnt(Box<Accumulator>),
}

impl Evaluator {
    pub fn new(network: Option<Arc<Network>>) -> Evaluator {
        match network {
            Some(network) => {
                Evaluator::Learnt(Box::new(Accumulator::new(network, Vectors::detect())))
            }
            None => Evaluator::General(General::new()),
        }
    }

    /// Must come before any question about a newly built position.
    pub fn reset(&mut self, position: &Position) {
        if let Evaluator::Learnt(accumulator) = self {
            accumulator.reset(position);
        }
    }

    pub fn evaluate(&mut self, position: &Position) -> Estimate {
        let estimate = match self {
            Evaluator::General(general) => Estimate {
                score: general.evaluate(position),
                fall: Swing::USUAL,
                rise: Swing::USUAL,
            },
            Evaluator::Learnt(accumulator) => accumulator.evaluate(position),
        };
        Estimate { score: estimate.score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), ..estimate }
    }

    /// Appends each of these free squares with its logit as the next move.
    pub fn rate(&mut self, position: &Position, squares: &SquareSet, rated: &mut Vec<Rated>) {
        match self {
            Evaluator::General(general) => {
                rated.extend(
                    squares
                        .iter()
                        .map(|square| Rated::new(square, general.logit(position, square))),
                );
            }
            Evaluator::Learnt(accumulator) => accumulator.rate(position, squares, rated),
        }
    }
}
