//! The network's heads: the dense layers that turn the features pooled over the board into a score,
//! its uncertainty in each direction, and policy weights.

use bytemuck::{Pod, Zeroable};

use super::interaction::PRODUCTS;
use super::layer::{Layer, QuantisedLayer, UNIT};
use super::rows::FEATURES;
use super::{Estimate, Swing};
use crate::ai::Score;
use crate::ai::free::position::Position;
use crate::ai::vector::{LANES, Vectors};

/// The number of values that describe a square: the features and then the products. Each of the two
/// has the view of the side to move first.
pub const INPUTS: usize = FEATURES + PRODUCTS;
/// The number of values that a head reads: the sum over the board of each of a square's inputs, and
/// then the maximum of each.
pub const POOLED: usize = 2 * INPUTS;
/// The factor on a maximum, which brings it near to the size of the sums.
pub const MAXIMUM_SCALE: i16 = 4;
/// The number of units in a head's first layer.
pub const HIDDEN: usize = 64;
/// The number of units in a head's second layer.
pub const SECOND_HIDDEN: usize = 32;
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

/// Policy weights are rounded to multiples of `1 / POLICY_SCALE`, and clamped to a byte.
pub const POLICY_SCALE: i32 = 32;

#[inline(always)]
pub fn head_index(position: &Position) -> usize {
    // A rule without a head never uses the network.
    2 * position.network_head().unwrap_or(0) + usize::from(position.is_threatened())
}

/// A head in floating point, as it is trained.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub first: Layer<POOLED, HIDDEN>,
    pub second: Layer<HIDDEN, SECOND_HIDDEN>,
    /// The layer that maps the first layer's output to the weights that turn a square's inputs
    /// into its move's logit.
    pub policy: Layer<HIDDEN, INPUTS>,
    pub outputs: Layer<SECOND_HIDDEN, LANES>,
}

/// The number of weights and biases in a head.
pub const HEAD_FLOATS: usize = size_of::<Head>() / size_of::<f32>();

/// A head in fixed point, as the search runs it.
pub struct QuantisedHead {
    pub first: QuantisedLayer<POOLED, HIDDEN>,
    second: QuantisedLayer<HIDDEN, SECOND_HIDDEN>,
    pub policy: QuantisedLayer<HIDDEN, INPUTS>,
    outputs: QuantisedLayer<SECOND_HIDDEN, LANES>,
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
