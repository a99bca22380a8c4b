//! A square's features: the rows of weights for the patterns on its four lines and on its ring,
//! added up once as each side sees them, and kept between zero and the most that a byte holds.

use bytemuck::{Pod, Zeroable};

use super::pattern::{self, LINE_PATTERNS};
use super::ring::RING_PATTERNS;

/// Those of straight lines, of diagonals, and of rings.
pub const PATTERNS: usize = 2 * LINE_PATTERNS + RING_PATTERNS;
/// Features a square, for one side's view.
pub const CHANNELS: usize = 32;
pub const FEATURES: usize = 2 * CHANNELS;
/// Rows and features are whole multiples of one over this.
pub const ROW_SCALE: i32 = 64;

pub type Row = [i8; CHANNELS];

/// Both views of a square, or of a pattern.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Views(pub [Row; 2]);

/// The patterns of a square's four lines, and then of its ring.
pub type Patterns = [u16; 5];
pub const RING: usize = 4;
pub const NO_STONES: Patterns =
    [pattern::first(0), pattern::first(1), pattern::first(2), pattern::first(3), pattern::BLANK];

const WORDS_A_ROW: usize = CHANNELS / size_of::<u64>();
/// Room for a row at any place spares the search a check of bounds.
const ROOM: usize = (1 << u16::BITS) / WORDS_A_ROW + 2;

/// Where a pattern's row starts, in words, which a processor can address with no arithmetic.
#[inline(always)]
pub const fn place(pattern: u16) -> u16 {
    const { assert!(PATTERNS * WORDS_A_ROW <= 1 << u16::BITS) };
    pattern * WORDS_A_ROW as u16
}

#[derive(Clone, Copy, Zeroable)]
pub struct Rows {
    /// Every square starts from this. It is never positive, so an empty square has no features.
    pub bias: Row,
    pairs: [Views; ROOM / 2],
}

impl Rows {
    #[cfg(any(test, feature = "train"))]
    pub fn all(&self) -> &[Row] {
        &bytemuck::cast_slice(&self.pairs)[..PATTERNS]
    }

    pub fn all_mut(&mut self) -> &mut [Row] {
        &mut bytemuck::cast_slice_mut(&mut self.pairs)[..PATTERNS]
    }

    /// From the places of a square's patterns: as the side whose those are sees it, and as the other.
    #[inline(always)]
    pub fn features(&self, places: &Patterns) -> Views {
        let words: &[u64] = bytemuck::cast_slice(&self.pairs);
        let mut features = Views::zeroed();
        for (view, features) in (0..).zip(&mut features.0) {
            let row = |at: usize| -> &[i8] {
                bytemuck::cast_slice(&words[usize::from(places[at] ^ place(view))..][..WORDS_A_ROW])
            };
            let (a, b, c, d, ring) = (row(0), row(1), row(2), row(3), row(RING));
            for at in 0..CHANNELS {
                // The sums saturate, so only this pairing gives a turned board the same ones.
                let lines = a[at].saturating_add(b[at]).saturating_add(c[at].saturating_add(d[at]));
                features[at] = lines.saturating_add(ring[at].saturating_add(self.bias[at])).max(0);
            }
        }
        features
    }
}
