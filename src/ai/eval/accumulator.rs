//! The network's state for one search. It follows the position's history only when asked for a
//! number, so moves that are made and taken back unevaluated cost nothing.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::network::{
    CHANNELS, FEATURES, HIDDEN, Head, Network, POOL_SCALE, ROW_SCALE, RowPair, head_index,
};
use super::pattern::{self, PatternTable, REACH, STRETCHES};
use super::ring::{self, AROUND, CODES, MIDDLE_DIGIT};
use super::{LOGIT_UNIT, Rated};
use crate::ai::Score;
use crate::ai::position::{Placed, Position, SPAN_REACH, SQUARES, Square, SquareSet, WALL, stone};
use crate::ai::vector::{Vectors, prefetch};
use crate::engine::Side;

/// A square's sums of rows, in X's view and in O's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Sums([[i16; CHANNELS]; 2]);

/// The squares whose patterns a move changes.
const TOUCHED: usize = IN_LINE + AROUND;
const IN_LINE: usize = 1 + 4 * 2 * REACH;
/// Policy weights are rounded to multiples of one over this, for integer dot products.
const POLICY_SCALE: f32 = 512.0;

#[derive(Clone, Copy)]
struct Frame {
    square: Square,
    stone: u16,
    /// The versions that the touched squares had before the move.
    replaced: [u16; TOUCHED],
    /// The features summed over the board, after the move.
    pooled: [[i32; CHANNELS]; 2],
}

pub struct Accumulator {
    network: Arc<Network>,
    patterns: &'static PatternTable,
    ring_patterns: &'static [u16; CODES],
    /// The code of each square's ring.
    rings: [u16; SQUARES],
    vectors: Vectors,
    /// A move writes new versions of its squares' sums, so that taking it back only restores `current`.
    versions: Vec<Sums>,
    current: [u16; SQUARES],
    /// Frame 0 is the position that the search began from; the first `applied` after it are moves.
    frames: Vec<Frame>,
    applied: usize,
    /// The head's first layer for the position with this key.
    hidden: (u64, [f32; HIDDEN]),
}

/// The direction and steps from a move to each neighbour that it touches.
#[inline(always)]
fn neighbours(mut visit: impl FnMut(usize, usize, isize)) {
    for direction in 0..4 {
        for along in 0..2 * REACH {
            let steps = along as isize - REACH as isize + isize::from(along >= REACH);
            visit(1 + direction * 2 * REACH + along, direction, steps);
        }
    }
}

#[inline(always)]
fn shift(sums: &mut Sums, rows: &[RowPair], old: u16, new: u16) {
    let rows: &[[i8; CHANNELS]] = bytemuck::cast_slice(rows);
    for view in 0..2 {
        let (old, new) = (rows[pattern::viewed(old, view)], rows[pattern::viewed(new, view)]);
        for channel in 0..CHANNELS {
            sums.0[view][channel] += i16::from(new[channel]) - i16::from(old[channel]);
        }
    }
}

/// A sum is at most six bytes' worth, so the change over one move's squares fits an `i16`.
#[inline(always)]
fn add_change(change: &mut Sums, before: &Sums, after: &Sums) {
    for view in 0..2 {
        for channel in 0..CHANNELS {
            change.0[view][channel] +=
                after.0[view][channel].max(0) - before.0[view][channel].max(0);
        }
    }
}

impl Accumulator {
    pub fn new(network: Arc<Network>, vectors: Vectors) -> Accumulator {
        let root = Frame {
            square: Square::default(),
            stone: 0,
            replaced: [0; TOUCHED],
            pooled: [[0; CHANNELS]; 2],
        };
        Accumulator {
            network,
            patterns: pattern::table(),
            ring_patterns: ring::table(),
            rings: [0; SQUARES],
            vectors,
            versions: vec![Sums::zeroed(); SQUARES],
            current: [0; SQUARES],
            frames: vec![root],
            applied: 0,
            hidden: (0, [0.0; HIDDEN]),
        }
    }

    /// Starts from a position that has no history.
    pub fn reset(&mut self, position: &Position) {
        self.vectors.run(
            #[inline(always)]
            || self.add_up(position),
        );
    }

    #[inline(always)]
    fn add_up(&mut self, position: &Position) {
        // Version 0 serves every wall.
        let bias = Sums([self.network.bias.map(i16::from); 2]);
        self.versions[0] = bias;
        self.current.fill(0);
        self.rings.fill(u16::from(WALL) * MIDDLE_DIGIT);
        self.applied = 0;
        let mut pooled = [[0; CHANNELS]; 2];
        for (version, square) in (1..).zip(position.rules().points().map(Square::from)) {
            let mut sums = bias;
            for direction in 0..4 {
                let patterns =
                    self.patterns[position.lines().stretch(square, direction, REACH) as usize];
                shift(&mut sums, &self.network.rows, pattern::BLANK, patterns);
            }
            let code = ring::code(position.lines(), square);
            self.rings[square.index()] = code;
            shift(
                &mut sums,
                &self.network.rows,
                pattern::BLANK,
                self.ring_patterns[usize::from(code)],
            );
            for (total, sum) in pooled.as_flattened_mut().iter_mut().zip(sums.0.as_flattened()) {
                *total += i32::from(*sum.max(&0));
            }
            self.versions[usize::from(version)] = sums;
            self.current[square.index()] = version;
        }
        self.frames[0].pooled = pooled;
    }

    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.vectors.run(
            #[inline(always)]
            || {
                self.follow(position);
                let head = self.head(position);
                (head.log_odds(&head.second.activate(&self.hidden.1)) * Score::ODDS_SCALE) as i32
            },
        )
    }

    pub fn rate(&mut self, position: &Position, squares: &SquareSet, rated: &mut Vec<Rated>) {
        self.vectors.run(
            #[inline(always)]
            || {
                self.follow(position);
                let policy = self.head(position).policy.apply(&self.hidden.1);
                let mut weights = [[0i16; CHANNELS]; 2];
                for (view, policy) in policy.as_chunks::<CHANNELS>().0.iter().enumerate() {
                    for (weight, float) in
                        weights[view ^ position.to_move().index()].iter_mut().zip(policy)
                    {
                        *weight = round_small(float * POLICY_SCALE);
                    }
                }
                for square in squares.iter() {
                    let sums: &[i16; FEATURES] = bytemuck::cast_ref(
                        &self.versions[usize::from(self.current[square.index()])],
                    );
                    let dot = self.vectors.positive_dot(sums, bytemuck::cast_ref(&weights));
                    rated.push(Rated::new(
                        square,
                        dot / ((ROW_SCALE * POLICY_SCALE) as i32 / LOGIT_UNIT),
                    ));
                }
            },
        );
    }

    #[inline(always)]
    fn head(&self, position: &Position) -> &Head {
        &self.network.heads[head_index(position.rules().rule(), position.to_move())]
    }

    #[inline(always)]
    fn follow(&mut self, position: &Position) {
        let history = position.history();
        let applied = &self.frames[1..=self.applied];
        let shared = applied
            .iter()
            .zip(history)
            .take_while(|(frame, placed)| frame.square == placed.square)
            .count();
        while self.applied > shared {
            self.take_back();
        }
        for placed in &history[shared..] {
            self.apply(placed);
        }
        if self.hidden.0 != position.key() {
            self.hidden = (
                position.key(),
                self.head(position).first.activate(&self.inputs(position.to_move())),
            );
        }
    }

    #[inline(always)]
    fn inputs(&self, to_move: Side) -> [f32; FEATURES] {
        let mut inputs = [0.0; FEATURES];
        for (view, inputs) in inputs.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
            for (input, &total) in
                inputs.iter_mut().zip(&self.frames[self.applied].pooled[view ^ to_move.index()])
            {
                *input = total as f32 * (POOL_SCALE / ROW_SCALE);
            }
        }
        inputs
    }

    #[inline(always)]
    fn take_back(&mut self) {
        let frame = &self.frames[self.applied];
        self.current[frame.square.index()] = frame.replaced[0];
        neighbours(|slot, direction, steps| {
            self.current[frame.square.step(direction, steps).index()] = frame.replaced[slot]
        });
        self.rings[frame.square.index()] -= frame.stone * MIDDLE_DIGIT;
        for at in 0..AROUND {
            let neighbour = ring::neighbour(frame.square, at).index();
            self.current[neighbour] = frame.replaced[IN_LINE + at];
            self.rings[neighbour] -= frame.stone * ring::digit_seen_from(at);
        }
        self.applied -= 1;
    }

    #[inline(always)]
    fn apply(&mut self, placed: &Placed) {
        let first = SQUARES + self.applied * TOUCHED;
        self.applied += 1;
        if self.frames.len() == self.applied {
            self.frames.push(self.frames[0]);
            self.versions.resize(first + TOUCHED, Sums::zeroed());
        }
        let mut pooled = self.frames[self.applied - 1].pooled;
        let frame = &mut self.frames[self.applied];
        let (older, newer) = self.versions.split_at_mut(first);
        let (newer, rows, patterns) =
            (&mut newer[..TOUCHED], &self.network.rows[..], self.patterns);
        let added = u64::from(stone(placed.side)) << (2 * SPAN_REACH);
        // All patterns are looked up first, so that the waits for them and for their rows overlap.
        let mut changes = [[(0, 0); 2 * REACH + 1]; 4];
        for (changes, span) in changes.iter_mut().zip(placed.spans) {
            for (along, change) in changes.iter_mut().enumerate() {
                let look_up = |span: u64| {
                    patterns[(span >> (2 * (SPAN_REACH - 2 * REACH + along))) as usize % STRETCHES]
                };
                *change = (look_up(span), look_up(span | added));
                prefetch(rows.as_ptr().wrapping_add(usize::from(change.1 / 2)));
            }
        }
        frame.stone = stone(placed.side).into();
        let mut add_to_ring = |square: Square, digit: u16| {
            let code = &mut self.rings[square.index()];
            let old = std::mem::replace(code, *code + frame.stone * digit);
            [old, *code].map(|code| self.ring_patterns[usize::from(code) % CODES]).into()
        };
        let own_ring = add_to_ring(placed.square, MIDDLE_DIGIT);
        let mut ring_changes = [(0, 0); AROUND];
        for (at, change) in ring_changes.iter_mut().enumerate() {
            *change = add_to_ring(ring::neighbour(placed.square, at), ring::digit_seen_from(at));
            prefetch(rows.as_ptr().wrapping_add(usize::from(change.1 / 2)));
        }
        let change_at =
            |direction: usize, steps: isize| changes[direction][REACH.wrapping_add_signed(steps)];
        let mut change = Sums::zeroed();
        let mut touch = std::convert::identity(
            #[inline(always)]
            |slot: usize, square: Square, changes: &[(u16, u16)]| {
                frame.replaced[slot] =
                    std::mem::replace(&mut self.current[square.index()], (first + slot) as u16);
                let before = &older[usize::from(frame.replaced[slot])];
                let mut after = *before;
                for &(old, new) in changes {
                    shift(&mut after, rows, old, new);
                }
                add_change(&mut change, before, &after);
                newer[slot] = after;
            },
        );
        touch(
            0,
            placed.square,
            &[change_at(0, 0), change_at(1, 0), change_at(2, 0), change_at(3, 0), own_ring],
        );
        neighbours(
            #[inline(always)]
            |slot, direction, steps| {
                touch(slot, placed.square.step(direction, steps), &[change_at(direction, steps)])
            },
        );
        for (at, change) in ring_changes.into_iter().enumerate() {
            touch(IN_LINE + at, ring::neighbour(placed.square, at), &[change]);
        }
        for (totals, change) in pooled.iter_mut().zip(&change.0) {
            for (total, &change) in totals.iter_mut().zip(change) {
                *total += i32::from(change);
            }
        }
        (frame.square, frame.pooled) = (placed.square, pooled);
    }
}

/// Rounds to the nearest `i16` without the saturating cast, which does not vectorise: adding
/// 1.5 * 2^23 leaves the integer in a float's low bits.
#[inline(always)]
fn round_small(float: f32) -> i16 {
    (float.clamp(-32_000.0, 32_000.0) + 12_582_912.0).to_bits() as i16
}
