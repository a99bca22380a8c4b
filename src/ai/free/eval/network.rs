//! The network's weights and their file format.

use std::sync::{Arc, OnceLock};

use strum::EnumCount;

use super::head::{HEAD_FLOATS, HEADS, HIDDEN, Head, QuantisedHead};
use super::interaction::SENDERS;
use super::layer::WEIGHT_SCALE;
use super::rows::{CHANNELS, PATTERNS, Rows, ZONES};
use crate::ai::assumptions::Weights;

pub struct Network {
    /// The number of distinct positions that the weights were trained on, over all training runs.
    #[cfg_attr(not(any(test, feature = "train")), expect(dead_code))]
    pub positions: u64,
    pub rows: Box<Rows>,
    #[cfg_attr(not(any(test, feature = "train")), expect(dead_code))]
    heads: Vec<Head>,
    quantised_heads: Vec<QuantisedHead>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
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
    format!(
        "patterns {PATTERNS}, channels {CHANNELS}, senders {SENDERS}, hidden {HIDDEN}, heads {HEADS}"
    )
}

impl Network {
    pub fn new(positions: u64, rows: Box<Rows>, heads: Vec<Head>) -> Network {
        Network {
            positions,
            rows,
            quantised_heads: heads.iter().map(QuantisedHead::of).collect(),
            heads,
        }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    #[inline(always)]
    pub fn quantised_head(&self, index: usize) -> &QuantisedHead {
        &self.quantised_heads[index]
    }

    /// Returns a set of weights that is built into the program. Each is loaded on first use.
    pub fn embedded(weights: Weights) -> Arc<Network> {
        static NETWORKS: [OnceLock<Arc<Network>>; Weights::COUNT] =
            [const { OnceLock::new() }; Weights::COUNT];
        let bytes: &[u8] = match weights {
            Weights::Five => include_bytes!("../../../../assets/weights/five.bin"),
            Weights::Caro => include_bytes!("../../../../assets/weights/caro.bin"),
            Weights::Omok => include_bytes!("../../../../assets/weights/omok.bin"),
        };
        Arc::clone(NETWORKS[weights as usize].get_or_init(|| {
            Arc::new(
                Network::from_bytes(bytes).expect("the tests load the weights that are built in"),
            )
        }))
    }

    /// Parses a weights file. It has a header line with the network's shape and position count,
    /// then the biases and the rows as `i8`, and then the heads as little-endian `i16`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, WeightsError> {
        let (named_shape, positions, rest) = header(bytes).ok_or(WeightsError::NoHeader)?;
        if named_shape != shape() {
            return Err(WeightsError::OtherShape(named_shape.to_owned()));
        }
        let (biases, rest) =
            rest.split_first_chunk::<{ ZONES * CHANNELS }>().ok_or(WeightsError::WrongLength)?;
        let (row_bytes, head_bytes) = rest
            .split_at_checked(PATTERNS * CHANNELS)
            .filter(|(_, heads)| heads.len() == HEADS * HEAD_FLOATS * size_of::<i16>())
            .ok_or(WeightsError::WrongLength)?;
        let float = |&bytes| f32::from(i16::from_le_bytes(bytes)) / WEIGHT_SCALE;
        let floats: Vec<f32> = head_bytes.as_chunks().0.iter().map(float).collect();
        let mut rows: Box<Rows> = bytemuck::zeroed_box();
        rows.biases = bytemuck::cast(*biases);
        rows.all_mut().copy_from_slice(bytemuck::cast_slice(row_bytes));
        Ok(Network::new(positions, rows, bytemuck::pod_collect_to_vec(&floats)))
    }

    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = format!("{HEADER_START}{}{HEADER_POSITIONS}{}\n", shape(), self.positions);
        let floats: &[f32] = bytemuck::cast_slice(&self.heads);
        let bytes = |float: &f32| ((float * WEIGHT_SCALE).round() as i16).to_le_bytes();
        let heads: Vec<u8> = floats.iter().flat_map(bytes).collect();
        let rows = bytemuck::cast_slice(self.rows.all());
        [header.as_bytes(), bytemuck::bytes_of(&self.rows.biases), rows, &heads].concat()
    }
}

/// Parses the header line into the shape, the position count and the remaining bytes.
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
        let bytes = Network::embedded(Weights::Five).to_bytes();
        assert!(Network::from_bytes(&bytes).unwrap().to_bytes() == bytes);
        let error = |bytes: &[u8]| Network::from_bytes(bytes).err();
        assert_eq!(error(&bytes[1..]), Some(WeightsError::NoHeader));
        assert_eq!(error(&bytes[..bytes.len() - 1]), Some(WeightsError::WrongLength));
        let other = error(b"inarow weights: channels 7; positions 1\n");
        assert_eq!(other, Some(WeightsError::OtherShape("channels 7".into())));
    }
}
