//! The evaluation network's trainable parameters, and how they are composed into its weights.
//!
//! Most patterns are too rare to learn on their own, so the weights are factorised. A pattern's row
//! is the sum of its own row and of rows (factors) that it shares with other patterns.
//!
//! A line pattern has one factor for its pair of shapes and one for each five-cell window. Each of
//! these exists once for all directions and once for the line's kind of direction, straight or
//! diagonal. A ring pattern (the squares a knight's move away) has one factor for its stone counts
//! and one for each side's stones alone. Likewise, each head is a head shared by all rules plus its
//! own difference.
//!
//! All these parameters are offsets from the starting weights, so weight decay pulls a pattern that
//! appears in no new game back to its starting value.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use rand::{RngExt, rngs::SmallRng};

use crate::ai::eval::Network;
use crate::ai::eval::head::{HEAD_FLOATS, HEADS, Head};
use crate::ai::eval::pattern::{self, BLANK, LENGTH, LINE_PATTERNS, REACH};
use crate::ai::eval::ring::{self, AROUND, RingCells};
use crate::ai::eval::rows::{CHANNELS, PATTERNS, ROW_SCALE, Row, Rows, ZONES};
use crate::ai::position::{Shape, WinCondition, stone};
use crate::ai::vector::add_scaled;
use crate::engine::{Rules, Side};

pub type FloatRow = [f32; CHANNELS];

/// A row aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub FloatRow);

const WINDOW: usize = 5;
const WINDOW_CONTENTS: usize = 1 << (2 * WINDOW);
const SHAPE_ROWS: usize = 3 * Shape::ALL.len() * Shape::ALL.len();
const LINE_ROWS: usize = SHAPE_ROWS + WINDOW.div_ceil(2) * WINDOW_CONTENTS;
/// The number of rows for one kind of ring factor and one content of the middle square.
const RING_CONTENTS: usize = 1 << AROUND;
const SHARED_ROWS: usize = 3 * LINE_ROWS + 3 * 3 * RING_CONTENTS;

/// The range of the patterns' own rows in the parameter vector. The next four constants are the
/// ranges of the shared rows, the biases, the shared heads and the heads' own differences.
pub const OWN_ROWS: Range<usize> = 0..PATTERNS * CHANNELS;
pub const SHARED: Range<usize> = OWN_ROWS.end..OWN_ROWS.end + SHARED_ROWS * CHANNELS;
pub const BIASES: Range<usize> = SHARED.end..SHARED.end + ZONES * CHANNELS;
pub const SHARED_HEADS: Range<usize> = BIASES.end..BIASES.end + 2 * HEAD_FLOATS;
pub const OWN_HEADS: Range<usize> = SHARED_HEADS.end..SHARED_HEADS.end + HEADS * HEAD_FLOATS;
pub const PARAMETERS: usize = OWN_HEADS.end;

/// The network's weights during training. The rows are already quantised as the search will use
/// them, so saving the network loses no accuracy.
pub struct Weights {
    pub rows: Box<Rows>,
    pub heads: Vec<Head>,
}

impl Weights {
    pub fn zeroed() -> Weights {
        Weights { rows: bytemuck::zeroed_box(), heads: vec![Head::zeroed(); HEADS] }
    }

    pub fn of(network: &Network) -> Weights {
        Weights { rows: network.rows.clone(), heads: network.heads().to_vec() }
    }
}

/// The gradient of the loss with respect to each weight.
pub struct Gradients {
    pub biases: [FloatRow; ZONES],
    pub rows: Vec<Aligned>,
    pub heads: Vec<Head>,
}

impl Gradients {
    pub fn zeroed() -> Gradients {
        Gradients {
            biases: [[0.0; CHANNELS]; ZONES],
            rows: vec![Aligned([0.0; CHANNELS]); PATTERNS],
            heads: vec![Head::zeroed(); HEADS],
        }
    }
}

#[inline(always)]
pub fn dequantise(row: &Row) -> FloatRow {
    let mut floats = [0.0; CHANNELS];
    for at in 0..CHANNELS {
        floats[at] = f32::from(row[at]) / ROW_SCALE as f32;
    }
    floats
}

/// Rounds a row to bytes. A saturating cast does not vectorise, so this adds 1.5 * 2^23, which
/// leaves the rounded integer in the float's low bits.
#[inline(always)]
fn quantise(floats: &FloatRow) -> Row {
    let mut row = [0; CHANNELS];
    for at in 0..CHANNELS {
        let scaled = (floats[at] * ROW_SCALE as f32).clamp(-127.0, 127.0);
        row[at] = (scaled + 12_582_912.0).to_bits() as i8;
    }
    row
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    add_scaled(sums, terms, 1.0);
}

fn add_heads(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Returns the initial parameters: zero offsets from the `start` network, or small random numbers
/// if there is no such network.
pub fn initial_parameters(start: Option<&Network>, rng: &mut SmallRng) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    if let Some(network) = start {
        parameters[BIASES]
            .copy_from_slice(network.rows.biases.each_ref().map(dequantise).as_flattened());
        return parameters;
    }
    for (range, spread) in [(SHARED, 0.03), (SHARED_HEADS, 0.15)] {
        parameters[range].fill_with(|| rng.random_range(-spread..spread));
    }
    parameters
}

/// Returns the indices of the shared rows of a ring pattern.
fn ring_factors(middle: u8, around: RingCells) -> Vec<usize> {
    let [own, theirs] = Side::BOTH.map(|side| {
        let bits = |cells: RingCells| {
            cells.iter().fold(0u8, |all, &cell| all << 1 | u8::from(cell == stone(side)))
        };
        ring::images(around).map(bits).min().unwrap_or_default()
    });
    // Encodes the number of stones and the number of adjacent pairs, each capped at 3.
    let counts = |bits: u8| {
        (4 * bits.count_ones().min(3) + (bits & bits.rotate_left(1)).count_ones().min(3)) as u8
    };
    let contents = [16 * counts(own) + counts(theirs), own, theirs].into_iter().enumerate();
    contents
        .map(|(kind, contents)| {
            3 * LINE_ROWS + (3 * kind + usize::from(middle)) * RING_CONTENTS + usize::from(contents)
        })
        .collect()
}

/// Each pattern that can occur, with the indices of its shared rows.
pub struct Factors(Vec<(usize, Vec<usize>)>);

impl Factors {
    pub fn new() -> anyhow::Result<Factors> {
        let rules = Rules::GOMOKU;
        // Among the stretches that map to one pattern, the last has only walls beyond the pattern's
        // ends, so it represents the pattern.
        let mut stretches = vec![None; LINE_PATTERNS];
        for (stretch, &pattern) in
            pattern::table().iter().enumerate().filter(|&(_, &pattern)| pattern != BLANK)
        {
            for viewer in 0..2 {
                stretches[pattern::viewed(pattern, viewer)] = Some((stretch, viewer));
            }
        }
        let of = |(stretch, viewer): (usize, usize)| {
            let cells: [u8; LENGTH] = std::array::from_fn(|at| {
                pattern::as_seen_by(viewer, (stretch >> (2 * at)) as u8 & 3)
            });
            let shapes = Side::BOTH.map(|side| {
                WinCondition::new(rules, side)
                    .shape(|steps| cells[REACH.wrapping_add_signed(steps)])
            });
            let mut factors = vec![0; 1 + WINDOW];
            factors[WINDOW] = shapes.iter().fold(usize::from(cells[REACH]), |row, &shape| {
                row * Shape::ALL.len() + shape as usize
            });
            for (start, window) in cells.windows(WINDOW).enumerate() {
                let number = |all: usize, &cell: &u8| all * 4 + usize::from(cell);
                let forwards = start * WINDOW_CONTENTS + window.iter().fold(0, number);
                let mirrored =
                    (WINDOW - 1 - start) * WINDOW_CONTENTS + window.iter().rev().fold(0, number);
                factors[start] = SHAPE_ROWS + forwards.min(mirrored);
            }
            factors
        };
        let mut factors = Vec::new();
        for own in [LINE_ROWS, 2 * LINE_ROWS] {
            let both = |rows: Vec<usize>| rows.iter().flat_map(|&row| [row, own + row]).collect();
            factors.extend(stretches.iter().map(|stretch| stretch.map(of).map(both)));
        }
        factors.resize(PATTERNS, None);
        for (code, middle, around) in ring::all().skip(1) {
            for viewer in 0..2 {
                let seen = |cell| pattern::as_seen_by(viewer, cell);
                factors[pattern::viewed(ring::table()[usize::from(code)], viewer)]
                    .get_or_insert_with(|| ring_factors(seen(middle), around.map(seen)));
            }
        }
        let numbered = factors.into_iter().enumerate();
        Ok(Factors(numbered.filter_map(|(pattern, factors)| Some((pattern, factors?))).collect()))
    }

    /// Sets `weights` to the `start` weights plus the offsets in `parameters`.
    #[inline(always)]
    pub fn compose_weights(&self, start: &Weights, parameters: &[f32], weights: &mut Weights) {
        let [own, shared]: [&[FloatRow]; 2] =
            [OWN_ROWS, SHARED].map(|range| parameters[range].as_chunks().0);
        for (pattern, factors) in &self.0 {
            let mut row = own[*pattern];
            add(&mut row, &dequantise(&start.rows.all()[*pattern]));
            for &factor in factors {
                add(&mut row, &shared[factor]);
            }
            weights.rows.all_mut()[*pattern] = quantise(&row);
        }
        for (bias, floats) in weights.rows.biases.iter_mut().zip(parameters[BIASES].as_chunks().0) {
            *bias = quantise(floats);
        }
        let heads: &mut [f32] = cast_slice_mut(&mut weights.heads);
        heads.copy_from_slice(&parameters[OWN_HEADS]);
        add_heads(heads, cast_slice(&start.heads));
        heads
            .chunks_mut(2 * HEAD_FLOATS)
            .for_each(|pair| add_heads(pair, &parameters[SHARED_HEADS]));
    }

    /// Converts the weights' gradient `from` into the parameters' `gradient`, and resets `from` to
    /// zero.
    #[inline(always)]
    pub fn backpropagate(&self, from: &mut Gradients, gradient: &mut [f32]) {
        gradient[SHARED.start..].fill(0.0);
        let (own, shared) = gradient.as_chunks_mut::<CHANNELS>().0.split_at_mut(PATTERNS);
        for (pattern, factors) in &self.0 {
            let row = std::mem::replace(&mut from.rows[*pattern].0, [0.0; CHANNELS]);
            own[*pattern] = row;
            for &factor in factors {
                add(&mut shared[factor], &row);
            }
        }
        gradient[BIASES].copy_from_slice(std::mem::take(&mut from.biases).as_flattened());
        let heads: &[f32] = cast_slice(&from.heads);
        gradient[OWN_HEADS].copy_from_slice(heads);
        heads.chunks(2 * HEAD_FLOATS).for_each(|pair| add_heads(&mut gradient[SHARED_HEADS], pair));
        from.heads.fill(Head::zeroed());
    }
}
