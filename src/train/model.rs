//! The network's trainable parameters, and how they add up to its weights.
//!
//! Most patterns are too rare to learn alone, so a pattern's row is the sum of a row of its own and
//! of rows that it shares with others: for a line, one for its two shapes and one for each five-cell
//! window, both for every direction and for its own; for a ring, one for its counts of stones and one for each side's stones alone.
//! Likewise each head is a head that all rules share plus a difference of its own. All of these are changes to the
//! starting weights, so weight decay pulls a pattern that no new game shows back to what it was.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use rand::{RngExt, rngs::SmallRng};

use crate::ai::eval::Network;
use crate::ai::eval::head::{HEADS, Head};
use crate::ai::eval::pattern::{self, BLANK, LENGTH, LINE_PATTERNS, REACH};
use crate::ai::eval::ring::{self, AROUND, Around};
use crate::ai::eval::rows::{CHANNELS, PATTERNS, ROW_SCALE, Row, Rows};
use crate::ai::position::{Goal, Shape, stone};
use crate::ai::vector::add_scaled;
use crate::engine::{Rule, Rules, Side};

pub type FloatRow = [f32; CHANNELS];

/// A row that starts on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub FloatRow);

const WINDOW: usize = 5;
const WINDOW_CONTENTS: usize = 1 << (2 * WINDOW);
const SHAPE_ROWS: usize = 3 * Shape::ALL.len() * Shape::ALL.len();
const LINE_ROWS: usize = SHAPE_ROWS + WINDOW.div_ceil(2) * WINDOW_CONTENTS;
/// Each of a ring's factors is one of this many, for each middle.
const RING_CONTENTS: usize = 1 << AROUND;
const SHARED_ROWS: usize = 3 * LINE_ROWS + 3 * 3 * RING_CONTENTS;
const HEAD: usize = size_of::<Head>() / size_of::<f32>();

/// Where each part lies among the parameters.
pub const OWN_ROWS: Range<usize> = 0..PATTERNS * CHANNELS;
pub const SHARED: Range<usize> = OWN_ROWS.end..OWN_ROWS.end + SHARED_ROWS * CHANNELS;
pub const BIAS: Range<usize> = SHARED.end..SHARED.end + CHANNELS;
pub const SHARED_HEADS: Range<usize> = BIAS.end..BIAS.end + 2 * HEAD;
pub const OWN_HEADS: Range<usize> = SHARED_HEADS.end..SHARED_HEADS.end + HEADS * HEAD;
pub const PARAMETERS: usize = OWN_HEADS.end;

/// The network as training sees it. The rows are those that will be played, so rounding loses nothing.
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

/// The loss's slope with respect to each of the weights.
pub struct Slopes {
    pub bias: FloatRow,
    pub rows: Vec<Aligned>,
    pub heads: Vec<Head>,
}

impl Slopes {
    pub fn zeroed() -> Slopes {
        Slopes {
            bias: [0.0; CHANNELS],
            rows: vec![Aligned([0.0; CHANNELS]); PATTERNS],
            heads: vec![Head::zeroed(); HEADS],
        }
    }
}

#[inline(always)]
pub fn widened(row: &Row) -> FloatRow {
    let mut floats = [0.0; CHANNELS];
    for at in 0..CHANNELS {
        floats[at] = f32::from(row[at]) / ROW_SCALE as f32;
    }
    floats
}

/// The saturating cast does not vectorise; adding 1.5 * 2^23 leaves the integer in a float's low bits.
#[inline(always)]
fn rounded(floats: &FloatRow) -> Row {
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

/// No change to the starting weights, or small random numbers where there are none.
pub fn first_parameters(start: Option<&Network>, rng: &mut SmallRng) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    if let Some(network) = start {
        parameters[BIAS].copy_from_slice(&widened(&network.rows.bias));
        return parameters;
    }
    for (range, spread) in [(SHARED, 0.03), (SHARED_HEADS, 0.15)] {
        parameters[range].fill_with(|| rng.random_range(-spread..spread));
    }
    parameters
}

fn ring_factors(middle: u8, around: Around) -> Vec<usize> {
    let [own, theirs] = Side::BOTH.map(|side| {
        let bits = |cells: Around| {
            cells.iter().fold(0u8, |all, &cell| all << 1 | u8::from(cell == stone(side)))
        };
        ring::images(around).map(bits).min().unwrap_or_default()
    });
    // How many stones, and how many of them next to each other.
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

/// The shared rows of every pattern that can occur.
pub struct Factors(Vec<(usize, Vec<usize>)>);

impl Factors {
    pub fn new() -> anyhow::Result<Factors> {
        let rules = Rules::new(15, 15, 5, Rule::Freestyle)?;
        // The last stretch with a pattern is the one with only walls beyond its ends.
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
                Goal::new(rules, side).shape(|steps| cells[REACH.wrapping_add_signed(steps)])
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

    #[inline(always)]
    pub fn add_up(&self, start: &Weights, parameters: &[f32], weights: &mut Weights) {
        let [own, shared]: [&[FloatRow]; 2] =
            [OWN_ROWS, SHARED].map(|range| parameters[range].as_chunks().0);
        for (pattern, factors) in &self.0 {
            let mut row = own[*pattern];
            add(&mut row, &widened(&start.rows.all()[*pattern]));
            for &factor in factors {
                add(&mut row, &shared[factor]);
            }
            weights.rows.all_mut()[*pattern] = rounded(&row);
        }
        weights.rows.bias = rounded(&parameters[BIAS].as_chunks().0[0]);
        let heads: &mut [f32] = cast_slice_mut(&mut weights.heads);
        heads.copy_from_slice(&parameters[OWN_HEADS]);
        add_heads(heads, cast_slice(&start.heads));
        heads.chunks_mut(2 * HEAD).for_each(|pair| add_heads(pair, &parameters[SHARED_HEADS]));
    }

    /// Moves the weights' gradient onto the parameters' and leaves it zero.
    #[inline(always)]
    pub fn spread(&self, from: &mut Slopes, gradient: &mut [f32]) {
        gradient[SHARED.start..].fill(0.0);
        let (own, shared) = gradient.as_chunks_mut::<CHANNELS>().0.split_at_mut(PATTERNS);
        for (pattern, factors) in &self.0 {
            let row = std::mem::replace(&mut from.rows[*pattern].0, [0.0; CHANNELS]);
            own[*pattern] = row;
            for &factor in factors {
                add(&mut shared[factor], &row);
            }
        }
        gradient[BIAS].copy_from_slice(&std::mem::replace(&mut from.bias, [0.0; CHANNELS]));
        let heads: &[f32] = cast_slice(&from.heads);
        gradient[OWN_HEADS].copy_from_slice(heads);
        heads.chunks(2 * HEAD).for_each(|pair| add_heads(&mut gradient[SHARED_HEADS], pair));
        from.heads.fill(Head::zeroed());
    }
}
