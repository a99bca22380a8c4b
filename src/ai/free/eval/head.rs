//! What the network makes of the features summed over the board.

use bytemuck::{Pod, Zeroable};

use super::layer::{Layer, UNIT, WholeLayer};
use super::rows::FEATURES;
use super::{Estimate, Swing};
use crate::ai::Score;
use crate::ai::free::position::Position;
use crate::ai::vector::{LANES, Vectors};

pub const HIDDEN: usize = 32;
/// For freestyle, for exact and for each side under renju: one in peace, and one under threat.
pub const HEADS: usize = 8;

/// The outputs: the log of the odds that the mover wins, and the logs of how far a search may lower
/// and raise that. The rest of the vector is spare.
pub const VALUE: usize = 0;
pub const FALL: usize = 1;
pub const RISE: usize = 2;

#[inline(always)]
pub fn head_index(position: &Position) -> usize {
    // A rule without a head never uses the network.
    2 * position.network_head().unwrap_or(0) + usize::from(position.is_threatened())
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub first: Layer<FEATURES, HIDDEN>,
    pub second: Layer<HIDDEN, HIDDEN>,
    /// From the first layer, the weights that turn one square's features into that move's logit.
    pub policy: Layer<HIDDEN, FEATURES>,
    pub outputs: Layer<HIDDEN, LANES>,
}

pub struct WholeHead {
    pub first: WholeLayer<FEATURES, HIDDEN>,
    second: WholeLayer<HIDDEN, HIDDEN>,
    pub policy: WholeLayer<HIDDEN, FEATURES>,
    outputs: WholeLayer<HIDDEN, LANES>,
}

impl WholeHead {
    pub fn of(head: &Head) -> WholeHead {
        WholeHead {
            first: WholeLayer::of(&head.first),
            second: WholeLayer::of(&head.second),
            policy: WholeLayer::of(&head.policy),
            outputs: WholeLayer::of(&head.outputs),
        }
    }

    #[inline(always)]
    pub fn estimate(&self, first: &[i16; HIDDEN], vectors: Vectors) -> Estimate {
        let outputs = self.outputs.apply(&self.second.activate(first, vectors), vectors);
        Estimate {
            score: outputs[VALUE] * Score::ODDS_SCALE as i32 / UNIT,
            fall: Swing::of_log(outputs[FALL]),
            rise: Swing::of_log(outputs[RISE]),
        }
    }
}
