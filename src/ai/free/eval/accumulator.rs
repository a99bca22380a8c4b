//! The NNUE accumulator: the network's incrementally updated state for one search. Updates are
//! lazy. The accumulator catches up with the position's moves only when an evaluation is requested,
//! so moves that are made and unmade without one cost nothing.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::head::{HIDDEN, INPUTS, MAXIMUM_SCALE, POLICY_SCALE, POOLED, QuantisedHead, head_index};
use super::interaction::{Area, Interactions, SENDERS};
use super::layer::{UNIT, activated};
use super::network::Network;
use super::pattern::{self, PatternTable, REACH, STRETCHES};
use super::ring::{self, AROUND, CODES, MIDDLE_DIGIT, RingCodes};
use super::rows::{
    CHANNELS, FEATURES, NO_STONES, Patterns, RING, ROW_SCALE, Views, row_offset, zone,
};
use super::{Estimate, LOGIT_UNIT, RatedMove};
use crate::ai::free::position::{
    PlacedStone, Position, SPAN_REACH, SQUARES, STRIDE, Square, SquareList, SquareSet, WALL,
    each_direction, steps_to, stone,
};
use crate::ai::vector::{LANES, Vectors};

/// The maximum number of moves from the root that the accumulator can track.
pub const MAX_MOVES: usize = 128;
/// The number of squares whose patterns a move can change, besides its own.
const NEIGHBOURS: usize = 4 * 2 * REACH + AROUND;
/// The capacity of the stack of [`Version`]s, the snapshots of single squares.
const VERSIONS: usize = (SQUARES + MAX_MOVES * (1 + NEIGHBOURS)).next_power_of_two();

/// A snapshot of one square's network inputs. Each move that changes them adds a new version of the
/// square, and the older versions stay for when the move is unmade.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(16))]
struct Version {
    /// The row offsets of the square's patterns, from X's view.
    patterns: Patterns,
    square: Square,
    /// The stack index of the snapshot of the same square that this one supersedes.
    replaces: u16,
    zone: u8,
}

/// The accumulator's state after one move.
#[derive(Clone, Copy, Zeroable)]
struct Frame {
    /// The move.
    square: Square,
    stone: u8,
    /// The height of the stack of [`Version`]s after the move.
    versions: usize,
    /// The features summed over the board, after the move.
    pooled: [[i32; CHANNELS]; 2],
}

#[derive(Zeroable)]
struct Stacks {
    /// The stack of square snapshots. A move pushes new versions of the squares that it changes, so
    /// that unmaking the move needs no calculation.
    versions: [Version; VERSIONS],
    /// The features of each entry of `versions`.
    features: [Views; VERSIONS],
    /// One frame per move. Frame 0 is the root of the search.
    frames: [Frame; MAX_MOVES + 1],
    /// For each square, the index of its latest snapshot.
    current: [u16; SQUARES],
    ring_codes: RingCodes,
    /// The second layer, which holds the features of the latest snapshots.
    interactions: Interactions,
    list: SquareList,
}

/// The network's incremental state along the moves from the root to the current position.
pub struct Accumulator {
    network: Arc<Network>,
    patterns: &'static PatternTable,
    ring_patterns: &'static [u16; CODES],
    vectors: Vectors,
    stacks: Box<Stacks>,
    /// The number of moves from the root that have a valid frame.
    applied: usize,
    /// A position's key, and the cached output of the head's first layer for that position. The
    /// products in `stacks` are also those of that position.
    hidden: (u64, [i16; HIDDEN]),
}

impl Stacks {
    /// Copies the current [`Version`] of `square` to stack index `number`, with `patterns[at]` set
    /// to `pattern`. Returns whether the pattern changed.
    #[inline(always)]
    fn write_version(&mut self, square: Square, number: usize, at: usize, pattern: u16) -> bool {
        let replaces = self.current[square.index()];
        let (old, new) = (usize::from(replaces) % VERSIONS, number % VERSIONS);
        let differs = self.versions[old].patterns[at] != pattern;
        self.versions.copy_within(old..=old, new);
        (self.versions[new].patterns[at], self.versions[new].replaces) = (pattern, replaces);
        differs
    }

    /// Makes the snapshot at stack index `number` the latest one of `square`.
    #[inline(always)]
    fn activate(&mut self, square: Square, number: usize) {
        self.current[square.index()] = number as u16;
        self.interactions.set(square, &self.features[number % VERSIONS]);
    }

    /// Returns the maximum of each feature in `area`.
    #[inline(always)]
    fn maxima(&self, area: &Area) -> Views {
        // Separate maxima for four columns need not wait for each other. The extra squares that
        // this reads have no features.
        let mut maxima = [Views::zeroed(); 4];
        for row in area.rows.clone() {
            let (groups, _) = self.current[row * STRIDE..][..STRIDE].as_chunks::<4>();
            for versions in &groups[area.columns.start / 4..area.columns.end.div_ceil(4)] {
                for (maxima, &version) in maxima.iter_mut().zip(versions) {
                    maxima.raise_to(&self.features[usize::from(version) % VERSIONS]);
                }
            }
        }
        let [mut all, others @ ..] = maxima;
        others.iter().for_each(|maxima| all.raise_to(maxima));
        all
    }

    /// Takes back the move of the last frame, which has this number.
    #[inline(always)]
    fn take_back(&mut self, frame: usize) {
        let Frame { square, stone, versions, .. } = self.frames[frame];
        ring::count_stone(&mut self.ring_codes, square, u16::from(stone).wrapping_neg());
        for number in self.frames[frame - 1].versions..versions {
            let Version { square, replaces, .. } = self.versions[number % VERSIONS];
            self.activate(square, replaces.into());
        }
    }
}

impl Accumulator {
    pub fn new(network: Arc<Network>, vectors: Vectors) -> Accumulator {
        Accumulator {
            network,
            patterns: pattern::table(),
            ring_patterns: ring::table(),
            vectors,
            stacks: bytemuck::zeroed_box(),
            applied: 0,
            hidden: (0, [0; HIDDEN]),
        }
    }

    /// Recalculates the accumulator from scratch for a root position, which must have no history.
    pub fn reset(&mut self, position: &Position) {
        self.vectors.run(
            #[inline(always)]
            || self.refresh(position),
        );
    }

    #[inline(always)]
    fn refresh(&mut self, position: &Position) {
        let (stacks, lines) = (&mut *self.stacks, position.lines());
        // All wall squares share the snapshot at index 0.
        stacks.versions[0].patterns = NO_STONES.map(row_offset);
        stacks.ring_codes.fill(u16::from(WALL) * MIDDLE_DIGIT);
        stacks.current.fill(0);
        bytemuck::write_zeroes(&mut stacks.interactions);
        let mut root = Frame { versions: 1, ..Frame::zeroed() };
        for square in position.rules().points().map(Square::from) {
            let ring_code = ring::code(lines, square);
            let mut patterns = NO_STONES;
            for (direction, pattern) in patterns[..RING].iter_mut().enumerate() {
                *pattern = row_offset(
                    *pattern + self.patterns[lines.stretch(square, direction, REACH) as usize],
                );
            }
            patterns[RING] = row_offset(self.ring_patterns[usize::from(ring_code)]);
            let zone = zone(square.point(), position.rules());
            let features = self.network.rows.features(&patterns, zone);
            for (total, feature) in root.pooled.iter_mut().zip(features.0) {
                (0..CHANNELS).for_each(|at| total[at] += i32::from(feature[at]));
            }
            stacks.versions[root.versions] = Version { patterns, square, replaces: 0, zone };
            stacks.ring_codes[square.index()] = ring_code;
            stacks.features[root.versions] = features;
            stacks.activate(square, root.versions);
            root.versions += 1;
        }
        (stacks.frames[0], self.applied, self.hidden.0) = (root, 0, 0);
    }

    pub fn evaluate(&mut self, position: &Position) -> Estimate {
        self.vectors.specialise(
            #[inline(always)]
            |vectors| {
                self.update(position, vectors);
                self.head(position).estimate(&self.hidden.1, vectors)
            },
        )
    }

    pub fn rate(&mut self, position: &Position, squares: &SquareSet, rated: &mut Vec<RatedMove>) {
        self.vectors.specialise(
            #[inline(always)]
            |vectors| {
                self.update(position, vectors);
                let weights = self.policy_weights(position, vectors);
                let stacks = &mut *self.stacks;
                if !Area::around(position.stones(), position.rules()).covers(squares) {
                    stacks.interactions.multiply(&Area::whole(position.rules()), vectors);
                }
                let (batches, count) = stacks.list.fill(squares);
                let length = rated.len() + count;
                for squares in batches {
                    let mut inputs = [[&weights[0]; 3]; LANES];
                    for (inputs, &square) in inputs.iter_mut().zip(squares) {
                        let version = usize::from(stacks.current[square.index()]);
                        let [x, o] = &stacks.features[version % VERSIONS].0;
                        let products = stacks.interactions.products.run::<CHANNELS>(square, 0);
                        *inputs = [x, o, bytemuck::cast_ref(products)];
                    }
                    let dots = vectors.byte_dots(inputs, &weights);
                    let mut batch = [RatedMove::ABOVE_ALL; LANES];
                    for at in 0..LANES {
                        let logit = dots[at] >> (ROW_SCALE * POLICY_SCALE / LOGIT_UNIT).ilog2();
                        batch[at] = RatedMove::new(squares[at], logit);
                    }
                    rated.extend_from_slice(&batch);
                }
                rated.truncate(length);
            },
        );
    }

    /// Returns the weights that turn a square's inputs into its logit: those of the features in X's
    /// view, those in O's view, and those of the products, padded with zeros.
    #[inline(always)]
    fn policy_weights(&self, position: &Position, vectors: Vectors) -> [[i8; CHANNELS]; 3] {
        const STEP: i32 = UNIT / POLICY_SCALE;
        let policy = self.head(position).policy.apply(&self.hidden.1, vectors);
        let mut bytes = [0; INPUTS];
        for at in 0..INPUTS {
            bytes[at] = ((policy[at] + STEP / 2) >> STEP.ilog2()).clamp(-128, 127) as i8;
        }
        let mut weights = [[0; CHANNELS]; 3];
        weights.as_flattened_mut()[..INPUTS].copy_from_slice(&viewed(&bytes, position));
        weights
    }

    #[inline(always)]
    fn head(&self, position: &Position) -> &QuantisedHead {
        self.network.quantised_head(head_index(position))
    }

    /// Brings the frames and the cached hidden layer up to date with the position's history.
    #[inline(always)]
    fn update(&mut self, position: &Position, vectors: Vectors) {
        let (history, frames) = (position.history(), &self.stacks.frames);
        let kept = frames[1..=self.applied]
            .iter()
            .zip(history)
            .take_while(|(frame, placed)| frame.square == placed.square)
            .count();
        for frame in (kept + 1..self.applied + 1).rev() {
            self.stacks.take_back(frame);
        }
        self.applied = kept;
        for placed in &history[kept..] {
            self.apply(placed);
        }
        if self.hidden.0 != position.key() {
            let pooled = self.pool(position, vectors);
            self.hidden = (position.key(), self.head(position).first.activate(&pooled, vectors));
        }
    }

    /// Calculates the products, and returns the inputs of the head.
    #[inline(always)]
    fn pool(&mut self, position: &Position, vectors: Vectors) -> [i16; POOLED] {
        let area = Area::around(position.stones(), position.rules());
        let products = self.stacks.interactions.multiply(&area, vectors);
        let (mut sums, mut maxima) = ([0; INPUTS], [0; INPUTS]);
        sums[..FEATURES].copy_from_slice(self.stacks.frames[self.applied].pooled.as_flattened());
        sums[FEATURES..].copy_from_slice(&products.sums);
        maxima[..FEATURES].copy_from_slice(bytemuck::bytes_of(&self.stacks.maxima(&area)));
        maxima[FEATURES..].copy_from_slice(&products.maxima);
        let mut scaled = [0; INPUTS];
        (0..INPUTS).for_each(|at| scaled[at] = i16::from(maxima[at]) * MAXIMUM_SCALE);
        bytemuck::cast([viewed(&activated(&sums), position), viewed(&scaled, position)])
    }

    /// Pushes the frame for one move.
    #[inline(always)]
    fn apply(&mut self, placed: &PlacedStone) {
        let first = self.stacks.frames[self.applied].versions;
        let end = self.add_versions(placed, first);
        let (stacks, rows) = (&mut *self.stacks, &*self.network.rows);
        // A feature fits in seven bits, so the total change over one move's squares fits in an
        // `i16`. A check for overflow would stop a test build from using vectors.
        let mut change = [[0i16; CHANNELS]; 2];
        for number in first..end {
            let version = &stacks.versions[number % VERSIONS];
            let before = stacks.features[usize::from(version.replaces) % VERSIONS];
            let after = rows.features(&version.patterns, version.zone);
            for (view, change) in change.iter_mut().enumerate() {
                for (at, change) in change.iter_mut().enumerate() {
                    let step = after.0[view][at].wrapping_sub(before.0[view][at]);
                    *change = change.wrapping_add(step.into());
                }
            }
            stacks.features[number % VERSIONS] = after;
        }
        for number in first..end {
            stacks.activate(stacks.versions[number % VERSIONS].square, number);
        }
        let mut pooled = stacks.frames[self.applied].pooled;
        for (total, change) in pooled.iter_mut().zip(change) {
            (0..CHANNELS).for_each(|at| total[at] += i32::from(change[at]));
        }
        self.applied += 1;
        stacks.frames[self.applied] =
            Frame { square: placed.square, stone: stone(placed.side), versions: end, pooled };
    }

    /// Pushes a [`Version`] for each square whose patterns the move changes, from stack index
    /// `first` on, and returns the stack's new height. An unchanged square also gets a version,
    /// which the next write overwrites, because that is cheaper than a branch.
    #[inline(never)]
    fn add_versions(&mut self, placed: &PlacedStone, first: usize) -> usize {
        let (stacks, stone) = (&mut *self.stacks, stone(placed.side));
        let (patterns, rings) = (self.patterns, self.ring_patterns);
        let replaces = stacks.current[placed.square.index()];
        let mut own = stacks.versions[usize::from(replaces) % VERSIONS];
        ring::count_stone(&mut stacks.ring_codes, placed.square, stone.into());
        let mut end = first + 1;
        each_direction(
            #[inline(always)]
            |direction| {
                let span = placed.spans[direction] | u64::from(stone) << (2 * SPAN_REACH);
                let pattern = |steps: isize| {
                    let stretch = span >> (2 * (SPAN_REACH - REACH).wrapping_add_signed(steps));
                    row_offset(pattern::first(direction) + patterns[stretch as usize % STRETCHES])
                };
                own.patterns[direction] = pattern(0);
                for at in 0..2 * REACH {
                    let steps = steps_to(at, REACH);
                    let square = placed.square.step(direction, steps);
                    end +=
                        usize::from(stacks.write_version(square, end, direction, pattern(steps)));
                }
            },
        );
        let ring_pattern = |stacks: &Stacks, square: Square| {
            row_offset(rings[usize::from(stacks.ring_codes[square.index()]) % CODES])
        };
        for at in 0..AROUND {
            let square = ring::neighbour(placed.square, at);
            end +=
                usize::from(stacks.write_version(square, end, RING, ring_pattern(stacks, square)));
        }
        own.patterns[RING] = ring_pattern(stacks, placed.square);
        stacks.versions[first % VERSIONS] = Version { replaces, ..own };
        end
    }
}

/// Converts a head's inputs, or its policy weights, between two orders: X's view first, and the
/// view of the side to move first.
#[inline(always)]
fn viewed<T: Copy>(values: &[T; INPUTS], position: &Position) -> [T; INPUTS] {
    let mut swapped = *values;
    for (start, length) in [(0, CHANNELS), (FEATURES, SENDERS)] {
        for view in 0..2 {
            let from = start + (view ^ position.to_move().index()) * length;
            swapped[start + view * length..][..length].copy_from_slice(&values[from..][..length]);
        }
    }
    swapped
}
