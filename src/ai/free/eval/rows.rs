//! The network's first layer. A square's features are the sum of the weight rows for its four line
//! patterns and its ring pattern (the squares a knight's move away), calculated once for each
//! side's view and clipped to 0..=127. The sum starts from a bias that depends on the square's zone.

use bytemuck::{Pod, Zeroable, cast};

use super::pattern::{self, LINE_PATTERNS, REACH};
use super::ring::RING_PATTERNS;
use crate::engine::{Point, Rules};

/// The total number of patterns: straight lines, diagonals and knight's-move rings.
pub const PATTERNS: usize = 2 * LINE_PATTERNS + RING_PATTERNS;
/// The number of features per square in one side's view.
pub const CHANNELS: usize = 32;
pub const FEATURES: usize = 2 * CHANNELS;
/// The fixed-point value of 1 in rows and features.
pub const ROW_SCALE: i32 = 64;

pub type Row = [i8; CHANNELS];

/// The two sides' views of a square's features, or of a pattern's weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Views(pub [Row; 2]);

impl Views {
    /// Raises each value to the one in `other`, if that is larger.
    #[inline(always)]
    pub fn raise_to(&mut self, other: &Views) {
        let (mut own, other): ([i8; FEATURES], [i8; FEATURES]) = (cast(*self), cast(*other));
        (0..FEATURES).for_each(|at| own[at] = own[at].max(other[at]));
        *self = cast(own);
    }
}

/// The patterns of a square's four lines, followed by the pattern of its knight's-move ring.
pub type Patterns = [u16; 5];
pub const RING: usize = 4;
pub const NO_STONES: Patterns =
    [pattern::first(0), pattern::first(1), pattern::first(2), pattern::first(3), pattern::BLANK];

/// The number of zones. See [`zone`].
pub const ZONES: usize = (REACH + 1) * (REACH + 2) / 2;

/// Returns the zone of `point`, which says by how many cells the nearest edges cut its row and its
/// column short. A line without a stone has a blank pattern, so only the zone tells the network of
/// those edges. The middle of the board is zone 0.
#[inline(always)]
pub fn zone(point: Point, rules: Rules) -> u8 {
    let lacking = |at: usize, side: usize| REACH.saturating_sub(at.min(side - 1 - at));
    let (across, down) =
        (lacking(point.column(), rules.width()), lacking(point.row(), rules.height()));
    let (more, fewer) = (across.max(down), across.min(down));
    (more * (more + 1) / 2 + fewer) as u8
}

const WORDS_PER_ROW: usize = CHANNELS / size_of::<u64>();
/// The number of rows allocated. Every `u16` offset is then in range, so the search needs no bounds
/// check.
const ALLOCATED_ROWS: usize = (1 << u16::BITS) / WORDS_PER_ROW + 2;

/// Returns the offset of a pattern's row in 8-byte words, which the processor can address without
/// extra arithmetic.
#[inline(always)]
pub const fn row_offset(pattern: u16) -> u16 {
    const { assert!(PATTERNS * WORDS_PER_ROW <= 1 << u16::BITS) };
    pattern * WORDS_PER_ROW as u16
}

#[derive(Clone, Copy, Zeroable)]
pub struct Rows {
    /// For each zone, the starting value of a square's sum. It is never positive, so a square with
    /// no stone nearby has all-zero features.
    pub biases: [Row; ZONES],
    pairs: [Views; ALLOCATED_ROWS / 2],
}

impl Rows {
    #[cfg(any(test, feature = "train"))]
    pub fn all(&self) -> &[Row] {
        &bytemuck::cast_slice(&self.pairs)[..PATTERNS]
    }

    pub fn all_mut(&mut self) -> &mut [Row] {
        &mut bytemuck::cast_slice_mut(&mut self.pairs)[..PATTERNS]
    }

    /// Returns a square's features for both sides, from the row offsets of its patterns. If the
    /// patterns are numbered from X's view, X's features come first; if from O's view, O's do.
    #[inline(always)]
    pub fn features(&self, row_offsets: &Patterns, zone: u8) -> Views {
        let bias = &self.biases[usize::from(zone)];
        let words: &[u64] = bytemuck::cast_slice(&self.pairs);
        let mut features = Views::zeroed();
        for (view, features) in (0..).zip(&mut features.0) {
            let row = |at: usize| -> &[i8] {
                bytemuck::cast_slice(
                    &words[usize::from(row_offsets[at] ^ row_offset(view))..][..WORDS_PER_ROW],
                )
            };
            let (a, b, c, d, ring) = (row(0), row(1), row(2), row(3), row(RING));
            for at in 0..CHANNELS {
                // The additions saturate, so only this grouping gives a rotated board the same
                // sums.
                let lines = a[at].saturating_add(b[at]).saturating_add(c[at].saturating_add(d[at]));
                features[at] = lines.saturating_add(ring[at].saturating_add(bias[at])).max(0);
            }
        }
        features
    }
}
