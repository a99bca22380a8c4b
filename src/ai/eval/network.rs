//! The network's weights and its two outputs.
//!
//! Each square adds up a row of weights for the pattern on each of its four lines, once as each
//! side sees them; what is positive in those sums are its features. The features summed over the
//! board feed a small head, which gives the value, and the weights that turn one square's features
//! into that move's logit.

use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};

use super::pattern::PATTERNS;
use crate::engine::{Rule, Side};

/// Features a square, for one side's view.
pub const CHANNELS: usize = 32;
/// The mover's view, then the opponent's.
pub const FEATURES: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;
/// Rows are stored as whole multiples of one over this.
pub const ROW_SCALE: f32 = 128.0;
/// The board's sum of features is scaled by this before the head.
pub const POOL_SCALE: f32 = 1.0 / 8.0;
/// One for freestyle, one for exact, and one for each side under renju.
pub const HEADS: usize = 4;

pub fn head_index(rule: Rule, to_move: Side) -> usize {
    rule as usize + if rule == Rule::Renju { to_move.index() } else { 0 }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; CHANNELS]);

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layer<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

// SAFETY: a layer is `repr(C)` and holds only arrays of `f32`, so it has no padding and any bits,
// zeros included, are valid.
unsafe impl<const IN: usize, const OUT: usize> Zeroable for Layer<IN, OUT> {}
// SAFETY: as above.
unsafe impl<const IN: usize, const OUT: usize> Pod for Layer<IN, OUT> {}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.bias;
        for (input, weights) in inputs.iter().zip(&self.weights) {
            for (output, weight) in outputs.iter_mut().zip(weights) {
                *output += input * weight;
            }
        }
        outputs
    }

    #[inline(always)]
    pub fn activate(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.apply(inputs);
        for output in &mut outputs {
            *output = if *output > 0.0 { *output } else { 0.0 };
        }
        outputs
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub first: Layer<FEATURES, HIDDEN>,
    pub second: Layer<HIDDEN, HIDDEN>,
    pub policy: Layer<HIDDEN, FEATURES>,
    /// Gives the log of the odds that the mover wins.
    pub value: Layer<HIDDEN, 1>,
}

pub struct Network {
    /// Every square starts from this. It is never positive, so an empty square has no features.
    pub bias: Row,
    pub rows: Vec<Row>,
    pub heads: Vec<Head>,
}

impl Network {
    /// The weights that ship with the program.
    pub fn embedded() -> Option<Arc<Network>> {
        static NETWORK: OnceLock<Option<Arc<Network>>> = OnceLock::new();
        NETWORK
            .get_or_init(|| {
                Network::from_bytes(include_bytes!("../../../assets/weights/five.bin"))
                    .map(Arc::new)
            })
            .clone()
    }

    /// The bias and the rows as `i16`, then the heads as `f32`, all little-endian.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let (row_bytes, head_bytes) = bytes.split_at_checked((1 + PATTERNS) * size_of::<Row>())?;
        if head_bytes.len() != HEADS * size_of::<Head>() {
            return None;
        }
        let mut rows = row_bytes.chunks_exact(size_of::<Row>()).map(|row| {
            Row(std::array::from_fn(|at| i16::from_le_bytes([row[2 * at], row[2 * at + 1]])))
        });
        let floats: Vec<f32> =
            head_bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect();
        Some(Network {
            bias: rows.next()?,
            rows: rows.collect(),
            heads: bytemuck::cast_slice(&floats).to_vec(),
        })
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = [&self.bias]
            .into_iter()
            .chain(&self.rows)
            .flat_map(|row| row.0)
            .flat_map(i16::to_le_bytes);
        let floats: &[f32] = bytemuck::cast_slice(&self.heads);
        rows.chain(floats.iter().flat_map(|float| float.to_le_bytes())).collect()
    }
}
