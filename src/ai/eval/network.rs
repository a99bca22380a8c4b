//! The network's weights and its two outputs.
//!
//! Each square adds up a row of weights for the pattern on each of its four lines and on its ring,
//! once as each side sees them; what is positive in those sums are its features. The features
//! summed over the board feed a small head, which gives the value, and the weights that turn one
//! square's features into that move's logit.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::pattern::LINE_PATTERNS;
use super::ring::RING_PATTERNS;
use crate::ai::vector::{add_scaled, dot};
use crate::engine::{Rule, Side};

pub const PATTERNS: usize = LINE_PATTERNS + RING_PATTERNS;
/// Features a square, for one side's view.
pub const CHANNELS: usize = 32;
/// The mover's view, then the opponent's.
pub const FEATURES: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;
/// Rows are stored as whole multiples of one over this.
pub const ROW_SCALE: f32 = 64.0;
/// The board's sum of features is scaled by this before the head.
pub const POOL_SCALE: f32 = 1.0 / 8.0;
/// One for freestyle, one for exact, and one for each side under renju.
pub const HEADS: usize = 4;

pub fn head_index(rule: Rule, to_move: Side) -> usize {
    match rule {
        // Gravity has a search of its own, and never asks the network.
        Rule::Freestyle | Rule::Gravity => 0,
        Rule::Exact => 1,
        Rule::Renju => 2 + to_move.index(),
    }
}

/// A pattern's weights in X's view and in O's, or the other way round for the pattern with the
/// colours swapped.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct RowPair(pub [Row; 2]);

pub type Row = [i8; CHANNELS];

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
        // Two running sums, since each addition has to wait for the one before it.
        let (mut even, mut odd) = (self.bias, [0.0; OUT]);
        for (inputs, weights) in
            inputs.as_chunks::<2>().0.iter().zip(self.weights.as_chunks::<2>().0)
        {
            add_scaled(&mut even, &weights[0], inputs[0]);
            add_scaled(&mut odd, &weights[1], inputs[1]);
        }
        add_scaled(&mut even, &odd, 1.0);
        even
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
#[repr(C, align(64))]
pub struct Head {
    pub first: Layer<FEATURES, HIDDEN>,
    pub second: Layer<HIDDEN, HIDDEN>,
    pub policy: Layer<HIDDEN, FEATURES>,
    pub value: [f32; HIDDEN],
}

impl Head {
    /// The log of the odds that the mover wins, from the second layer.
    #[inline(always)]
    pub fn log_odds(&self, second: &[f32; HIDDEN]) -> f32 {
        dot(&self.value, second)
    }
}

pub struct Network {
    /// How many different positions the weights have learnt from, over all their fits.
    #[cfg_attr(not(any(test, feature = "train")), expect(dead_code))]
    pub positions: u64,
    /// Every square starts from this. It is never positive, so an empty square has no features.
    pub bias: Row,
    pub rows: Vec<RowPair>,
    pub heads: Vec<Head>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWeights {
    #[error("not a file of weights")]
    NoHeader,
    #[error("the weights are of another shape: {0}, and not {wanted}", wanted = shape())]
    OtherShape(String),
    #[error("the file is not as long as its shape needs")]
    WrongLength,
}

const HEADER_START: &str = "inarow weights: ";
const HEADER_POSITIONS: &str = "; positions ";

fn shape() -> String {
    format!("patterns {PATTERNS}, channels {CHANNELS}, hidden {HIDDEN}, heads {HEADS}")
}

impl Network {
    /// The weights that ship with the program.
    pub fn embedded() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../../assets/weights/five.bin"));
            Arc::new(network.expect("the tests load the weights that are built in"))
        });
        Arc::clone(&NETWORK)
    }

    /// A line that names the shape and the positions, the bias and the rows as `i8`, and then the
    /// heads as little-endian `f32`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, BadWeights> {
        let (named_shape, positions, rest) = header(bytes).ok_or(BadWeights::NoHeader)?;
        if named_shape != shape() {
            return Err(BadWeights::OtherShape(named_shape.to_owned()));
        }
        let (bias, rest) = rest.split_first_chunk::<CHANNELS>().ok_or(BadWeights::WrongLength)?;
        let (rows, head_bytes) = rest
            .split_at_checked(PATTERNS * CHANNELS)
            .filter(|(_, heads)| heads.len() == HEADS * size_of::<Head>())
            .ok_or(BadWeights::WrongLength)?;
        let floats: Vec<f32> =
            head_bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect();
        Ok(Network {
            positions,
            bias: bytemuck::cast(*bias),
            rows: bytemuck::pod_collect_to_vec(rows),
            heads: bytemuck::pod_collect_to_vec(&floats),
        })
    }

    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = format!("{HEADER_START}{}{HEADER_POSITIONS}{}\n", shape(), self.positions);
        let floats: &[f32] = bytemuck::cast_slice(&self.heads);
        let heads: Vec<u8> = floats.iter().flat_map(|float| float.to_le_bytes()).collect();
        let rows = bytemuck::cast_slice(&self.rows);
        [header.as_bytes(), bytemuck::bytes_of(&self.bias), rows, &heads].concat()
    }
}

/// The shape, the positions, and the bytes after the header.
fn header(bytes: &[u8]) -> Option<(&str, u64, &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let line = str::from_utf8(&bytes[..end]).ok()?.strip_prefix(HEADER_START)?;
    let (shape, positions) = line.split_once(HEADER_POSITIONS)?;
    Some((shape, positions.parse().ok()?, &bytes[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_read_back_and_a_mismatch_is_named() {
        let bytes = Network::embedded().to_bytes();
        assert!(Network::from_bytes(&bytes).unwrap().to_bytes() == bytes);
        let error = |bytes: &[u8]| Network::from_bytes(bytes).err();
        assert_eq!(error(&bytes[1..]), Some(BadWeights::NoHeader));
        assert_eq!(error(&bytes[..bytes.len() - 1]), Some(BadWeights::WrongLength));
        let other = error(b"inarow weights: channels 7; positions 1\n");
        assert_eq!(other, Some(BadWeights::OtherShape("channels 7".into())));
    }
}
