//! The NNUE accumulator: the network's incrementally updated state for one search. Updates are
//! lazy. The accumulator catches up with the position's moves only when an evaluation is requested,
//! so moves that are made and unmade without one cost nothing.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::head::{HIDDEN, QuantisedHead, head_index};
use super::layer::{UNIT, activated};
use super::network::Network;
use super::pattern::{self, PatternTable, REACH, STRETCHES};
use super::ring::{self, AROUND, CODES, MIDDLE_DIGIT};
use super::rows::{CHANNELS, NO_STONES, Patterns, RING, ROW_SCALE, Views, row_offset};
use super::{Estimate, LOGIT_UNIT, RatedMove};
use crate::ai::free::position::{
    PlacedStone, Position, SPAN_REACH, SQUARES, Square, SquareList, SquareSet, WALL,
    each_direction, stone,
};
use crate::ai::vector::{LANES, Vectors};

/// The maximum number of moves from the root that the accumulator can track.
pub const MAX_MOVES: usize = 128;
/// The maximum number of squares whose patterns one move changes.
const MAX_CHANGED_SQUARES: usize = 1 + 4 * 2 * REACH + AROUND;
/// The capacity of the stack of [`Version`]s, the snapshots of single squares.
const VERSIONS: usize = (SQUARES + MAX_MOVES * MAX_CHANGED_SQUARES).next_power_of_two();
/// Policy weights are rounded to multiples of `1 / POLICY_SCALE`, so that each fits in a byte.
const POLICY_SCALE: i32 = 32;

/// A snapshot of one square's network inputs. Each move that changes them adds a new version of the
/// square, and the older versions stay for when the move is unmade.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(16))]
struct Version {
    /// The row offsets of the square's patterns, from X's view.
    patterns: Patterns,
    ring_code: u16,
    square: Square,
    /// The stack index of the snapshot of the same square that this one supersedes.
    replaces: u16,
}

/// The accumulator's state after one move.
#[derive(Clone, Copy, Zeroable)]
struct Frame {
    /// The move.
    square: Square,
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
    /// For each square, the index of its latest snapshot in `versions[..active]`. It is updated
    /// lazily, because most moves are unmade before anything reads their versions.
    current: [u16; SQUARES],
    active: usize,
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
    /// A position's key, and the cached output of the head's first layer for that position.
    hidden: (u64, [i16; HIDDEN]),
}

impl Stacks {
    #[inline(always)]
    fn current(&self, square: Square) -> (u16, Version) {
        let number = self.current[square.index()];
        (number, self.versions[usize::from(number) % VERSIONS])
    }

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

    /// Updates `current` to reflect exactly the lowest `versions` entries of the stack.
    #[inline(always)]
    fn activate_versions(&mut self, versions: usize) {
        for number in (versions..self.active).rev() {
            let version = &self.versions[number % VERSIONS];
            self.current[version.square.index()] = version.replaces;
        }
        for number in self.active..versions {
            self.current[self.versions[number % VERSIONS].square.index()] = number as u16;
        }
        self.active = versions;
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
        stacks.versions[0].ring_code = u16::from(WALL) * MIDDLE_DIGIT;
        stacks.current.fill(0);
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
            let features = self.network.rows.features(&patterns);
            for (total, feature) in root.pooled.iter_mut().zip(features.0) {
                (0..CHANNELS).for_each(|at| total[at] += i32::from(feature[at]));
            }
            stacks.versions[root.versions] = Version { patterns, ring_code, square, replaces: 0 };
            stacks.features[root.versions] = features;
            root.versions += 1;
        }
        (stacks.frames[0], stacks.active, self.applied) = (root, 1, 0);
    }

    pub fn evaluate(&mut self, position: &Position) -> Estimate {
        self.vectors.run(
            #[inline(always)]
            || {
                self.update(position);
                self.head(position).estimate(&self.hidden.1, self.vectors)
            },
        )
    }

    pub fn rate(&mut self, position: &Position, squares: &SquareSet, rated: &mut Vec<RatedMove>) {
        self.vectors.run(
            #[inline(always)]
            || {
                self.update(position);
                let weights = self.policy_weights(position);
                let stacks = &mut *self.stacks;
                stacks.activate_versions(stacks.frames[self.applied].versions);
                let (batches, count) = stacks.list.fill(squares);
                let length = rated.len() + count;
                for squares in batches {
                    let mut features = [&stacks.features[0]; LANES];
                    for (features, square) in features.iter_mut().zip(squares) {
                        let version = usize::from(stacks.current[square.index()]);
                        *features = &stacks.features[version % VERSIONS];
                    }
                    let dots =
                        self.vectors.byte_dots(features.map(|features| &features.0), &weights);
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

    /// Returns the weights that turn a square's features into its logit, for X's view and for O's
    /// view.
    #[inline(always)]
    fn policy_weights(&self, position: &Position) -> [[i8; CHANNELS]; 2] {
        const STEP: i32 = UNIT / POLICY_SCALE;
        let policy = self.head(position).policy.apply(&self.hidden.1, self.vectors);
        let mut weights = [[0; CHANNELS]; 2];
        for (view, policy) in policy.as_chunks::<CHANNELS>().0.iter().enumerate() {
            let weights = &mut weights[view ^ position.to_move().index()];
            for at in 0..CHANNELS {
                weights[at] = ((policy[at] + STEP / 2) >> STEP.ilog2()).clamp(-128, 127) as i8;
            }
        }
        weights
    }

    #[inline(always)]
    fn head(&self, position: &Position) -> &QuantisedHead {
        self.network.quantised_head(head_index(position))
    }

    /// Brings the frames and the cached hidden layer up to date with the position's history.
    #[inline(always)]
    fn update(&mut self, position: &Position) {
        let history = position.history();
        self.applied = self.stacks.frames[1..=self.applied]
            .iter()
            .zip(history)
            .take_while(|(frame, placed)| frame.square == placed.square)
            .count();
        for placed in &history[self.applied..] {
            self.apply(placed);
        }
        if self.hidden.0 != position.key() {
            let (pooled, mover) = (&self.stacks.frames[self.applied].pooled, position.to_move());
            let inputs = [activated(&pooled[mover.index()]), activated(&pooled[1 - mover.index()])];
            let first = &self.head(position).first;
            self.hidden =
                (position.key(), first.activate(bytemuck::cast_ref(&inputs), self.vectors));
        }
    }

    /// Pushes the frame for one move.
    #[inline(always)]
    fn apply(&mut self, placed: &PlacedStone) {
        let first = self.stacks.frames[self.applied].versions;
        self.stacks.activate_versions(first);
        let end = self.add_versions(placed, first);
        let (stacks, rows) = (&mut *self.stacks, &*self.network.rows);
        // A feature fits in seven bits, so the total change over one move's squares fits in an
        // `i16`.
        let mut change = [[0i16; CHANNELS]; 2];
        for number in first..end {
            let version = &stacks.versions[number % VERSIONS];
            let before = stacks.features[usize::from(version.replaces) % VERSIONS];
            let after = rows.features(&version.patterns);
            for (view, change) in change.iter_mut().enumerate() {
                for (at, change) in change.iter_mut().enumerate() {
                    *change += i16::from(after.0[view][at].wrapping_sub(before.0[view][at]));
                }
            }
            stacks.features[number % VERSIONS] = after;
        }
        let mut pooled = stacks.frames[self.applied].pooled;
        for (total, change) in pooled.iter_mut().zip(change) {
            (0..CHANNELS).for_each(|at| total[at] += i32::from(change[at]));
        }
        self.applied += 1;
        stacks.frames[self.applied] = Frame { square: placed.square, versions: end, pooled };
    }

    /// Pushes a [`Version`] for each square whose patterns the move changes, from stack index
    /// `first` on, and returns the stack's new height. An unchanged square also gets a version,
    /// which the next write overwrites, because that is cheaper than a branch.
    #[inline(never)]
    fn add_versions(&mut self, placed: &PlacedStone, first: usize) -> usize {
        let (stacks, stone) = (&mut *self.stacks, stone(placed.side));
        let (patterns, rings) = (self.patterns, self.ring_patterns);
        let (replaces, mut own) = stacks.current(placed.square);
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
                for sign in [-1, 1] {
                    for distance in 1..REACH as isize + 1 {
                        let square = placed.square.step(direction, sign * distance);
                        end += usize::from(stacks.write_version(
                            square,
                            end,
                            direction,
                            pattern(sign * distance),
                        ));
                    }
                }
            },
        );
        for at in 0..AROUND {
            let square = ring::neighbour(placed.square, at);
            let code =
                stacks.current(square).1.ring_code + u16::from(stone) * ring::digit_seen_from(at);
            let differs = stacks.write_version(
                square,
                end,
                RING,
                row_offset(rings[usize::from(code) % CODES]),
            );
            stacks.versions[end % VERSIONS].ring_code = code;
            end += usize::from(differs);
        }
        own.ring_code += u16::from(stone) * MIDDLE_DIGIT;
        own.patterns[RING] = row_offset(rings[usize::from(own.ring_code) % CODES]);
        stacks.versions[first % VERSIONS] = Version { replaces, ..own };
        end
    }
}
