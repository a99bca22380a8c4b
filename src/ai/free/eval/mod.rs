//! Static evaluation and move ratings (the policy) for the search.
//!
//! Five in a row uses an efficiently updatable neural network (NNUE). Each square's four line
//! patterns and its ring pattern (the squares a knight's move away) select rows of weights, whose
//! sum gives the square's features. Some of them are multiplied by those of nearby squares. A head
//! turns the sums and the maxima of the squares' features and products into a score, and into weights
//! that rate each move. Other games use a general evaluation based on shapes.

mod accumulator;
mod estimate;
mod general;
pub mod head;
pub mod interaction;
pub mod layer;
mod network;
pub mod pattern;
mod rated;
pub mod ring;
pub mod rows;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::position::{Position, SquareSet};
use crate::ai::assumptions::{Assumptions, Weights};
use crate::ai::vector::Vectors;
use crate::engine::Rules;
use accumulator::Accumulator;
pub use accumulator::MAX_MOVES;
pub use estimate::{Estimate, Swing};
use general::General;
pub use general::line_value;
pub use network::Network;
pub use rated::{LOGIT_UNIT, RatedMove};

/// The maximum absolute static score, far below the scores that represent proofs.
pub const MAX_ESTIMATE: i32 = 3_000;

/// Returns the built-in weights that evaluate games under `rules`, if there are any.
pub fn weights_for(rules: Rules) -> Option<Weights> {
    Some(Assumptions::of(rules.rule()).network?.weights).filter(|_| rules.win() == 5)
}

/// Returns whether the network can evaluate games under `rules`.
pub fn has_network(rules: Rules) -> bool {
    weights_for(rules).is_some()
}

/// The evaluation that one search thread uses.
pub enum Evaluator {
    General(General),
    /// The network's evaluation, for five in a row only.
    Network(Box<Accumulator>),
}

impl Evaluator {
    pub fn new(network: Option<Arc<Network>>) -> Evaluator {
        match network {
            Some(network) => {
                Evaluator::Network(Box::new(Accumulator::new(network, Vectors::detect())))
            }
            None => Evaluator::General(General::new()),
        }
    }

    /// Sets the root position. Call this before evaluating a newly built position or its
    /// descendants.
    pub fn reset(&mut self, position: &Position) {
        if let Evaluator::Network(accumulator) = self {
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
            Evaluator::Network(accumulator) => accumulator.evaluate(position),
        };
        Estimate { score: estimate.score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), ..estimate }
    }

    /// Appends each of the free `squares` to `rated`, with its logit as the next move.
    pub fn rate(&mut self, position: &Position, squares: &SquareSet, rated: &mut Vec<RatedMove>) {
        match self {
            Evaluator::General(general) => {
                rated.extend(
                    squares
                        .iter()
                        .map(|square| RatedMove::new(square, general.logit(position, square))),
                );
            }
            Evaluator::Network(accumulator) => accumulator.rate(position, squares, rated),
        }
    }
}
