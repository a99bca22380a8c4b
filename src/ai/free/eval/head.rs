//! The network's heads: the dense layers that turn the features summed over the board into a score,
//! its uncertainty in each direction, and policy weights.

use bytemuck::{Pod, Zeroable};

use super::layer::{Layer, QuantisedLayer, UNIT};
use super::rows::FEATURES;
use super::{Estimate, Swing};
use crate::ai::Score;
use crate::ai::free::position::Position;
use crate::ai::vector::{LANES, Vectors};

pub const HIDDEN: usize = 32;
/// The number of heads in a set of weights. They come in pairs: one for quiet positions, and one
/// for positions in which the side to move is threatened. `assumptions` gives each rule its pairs.
pub const HEADS: usize = 8;

/// The index of the output that gives the log odds of a win for the side to move. The outputs after
/// `RISE` are padding.
pub const VALUE: usize = 0;
/// The index of the output that gives the logarithm of how far a search may lower the value.
pub const FALL: usize = 1;
/// The index of the output that gives the logarithm of how far a search may raise the value.
pub const RISE: usize = 2;

#[inline(always)]
pub fn head_index(position: &Position) -> usize {
    // A rule without a head never uses the network.
    2 * position.network_head().unwrap_or(0) + usize::from(position.is_threatened())
}

/// A head in floating point, as it is trained and stored.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub first: Layer<FEATURES, HIDDEN>,
    pub second: Layer<HIDDEN, HIDDEN>,
    /// The layer that maps the first layer's output to the weights that turn a square's features
    /// into its move's logit.
    pub policy: Layer<HIDDEN, FEATURES>,
    pub outputs: Layer<HIDDEN, LANES>,
}

/// A head in fixed point, as the search runs it.
pub struct QuantisedHead {
    pub first: QuantisedLayer<FEATURES, HIDDEN>,
    second: QuantisedLayer<HIDDEN, HIDDEN>,
    pub policy: QuantisedLayer<HIDDEN, FEATURES>,
    outputs: QuantisedLayer<HIDDEN, LANES>,
}

impl QuantisedHead {
    pub fn of(head: &Head) -> QuantisedHead {
        QuantisedHead {
            first: QuantisedLayer::of(&head.first),
            second: QuantisedLayer::of(&head.second),
            policy: QuantisedLayer::of(&head.policy),
            outputs: QuantisedLayer::of(&head.outputs),
        }
    }

    /// Returns the evaluation, given the output of the `first` layer.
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
