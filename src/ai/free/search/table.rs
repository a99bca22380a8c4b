//! The transposition table that all threads of the alpha-beta search share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::scale::{PLY, is_proof};
use crate::ai::free::eval::{Estimate, Swing};
use crate::ai::free::position::Square;
use crate::ai::hash_table::{Buckets, SharedSlot};

/// How a stored score relates to the true score: an upper bound, a lower bound or exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

/// The stored result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchEntry {
    /// The best move found, if any.
    pub best: Option<Square>,
    pub score: i32,
    /// The position's static evaluation.
    pub estimate: Estimate,
    /// The depth searched, in units of which [`PLY`] make one ply.
    pub depth: i32,
    pub bound: Bound,
}

impl SearchEntry {
    /// Returns whether the entry settles on which side of `limit` the true score lies.
    pub fn decides(&self, limit: i32) -> bool {
        self.bound != if self.score >= limit { Bound::Upper } else { Bound::Lower }
    }

    /// Returns the entry's score if it is not a proof and its bound shows that it is closer to the
    /// true score than `guess` is.
    pub fn corrects(&self, guess: i32) -> Option<i32> {
        (!is_proof(self.score) && self.decides(guess)).then_some(self.score)
    }

    /// Packs the entry into 64 bits. From the lowest bit up: the move (10 bits), the score (16),
    /// the static score (13), its predicted fall and rise (4 each), the depth (11), the bound (2)
    /// and the age (4).
    fn pack(self, age: u8) -> u64 {
        self.best.map_or(0, |square| square.index() as u64 + 1)
            | u64::from(self.score as u16) << 10
            | (self.estimate.score as u64 & 0x1fff) << 26
            | self.estimate.fall.bits() << 39
            | self.estimate.rise.bits() << 43
            | (self.depth.clamp(0, 0x7ff) as u64) << 47
            | (self.bound as u64) << 58
            | u64::from(age) << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(data: u64) -> SearchEntry {
        SearchEntry {
            best: (data as usize & 0x3ff).checked_sub(1).map(Square::from_index),
            score: i32::from((data >> 10) as i16),
            estimate: Estimate {
                score: i32::from((data >> 23) as i16 >> 3),
                fall: Swing::from_bits(data >> 39),
                rise: Swing::from_bits(data >> 43),
            },
            depth: (data >> 47) as i32 & 0x7ff,
            bound: [Bound::Upper, Bound::Lower, Bound::Exact, Bound::Exact]
                [(data >> 58) as usize & 3],
        }
    }
}

const AGE_SHIFT: u32 = 60;
const AGES: u8 = 1 << (u64::BITS - AGE_SHIFT);
/// The size of the array that marks positions as being searched.
const BUSY_SLOTS: usize = 1 << 12;
/// For replacement, an entry counts as this many sixteenths of a ply shallower for each search
/// started since it was stored.
const DEPTH_LOST_PER_AGE: i32 = 64;

type SearchBuckets = Buckets<SharedSlot, 4>;

/// The transposition table. A full bucket replaces its shallowest entry, adjusted for age.
#[derive(Default)]
pub struct SearchTable {
    buckets: SearchBuckets,
    /// The number of the current search, modulo `AGES`.
    age: u8,
    /// The keys of the positions that threads are searching now, as in ABDADA. Empty if there is
    /// only one thread.
    busy: Box<[AtomicU64]>,
}

/// Marks a position as being searched, until it is dropped.
pub struct Busy<'a>(&'a AtomicU64);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl SearchTable {
    /// Prepares the table for a new search that needs about `wanted` bytes and may use up to `max`
    /// bytes.
    pub fn prepare(&mut self, wanted: usize, max: usize, threads: usize) {
        self.busy = bytemuck::zeroed_slice_box(if threads > 1 { BUSY_SLOTS } else { 0 });
        self.age = (self.age + 1) % AGES;
        let [wanted, max] =
            [wanted.min(max), max].map(|bytes| (bytes / SearchBuckets::BUCKET_BYTES).max(1));
        // Resizing discards all entries, so the table grows only if its size at least doubles.
        if self.buckets.count() * 2 > wanted && self.buckets.count() <= max {
            return;
        }
        // Free the old table first, so that the two never exceed the limit together.
        self.buckets = Buckets::default();
        let mut count = wanted;
        self.buckets = loop {
            match Buckets::try_new(count) {
                Some(buckets) => break buckets,
                None => count = count.div_ceil(2),
            }
        };
    }

    /// Returns whether more than one thread uses the table.
    pub fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    /// Returns whether a thread is searching the position `key`. The table must be shared.
    pub fn is_busy(&self, key: u64) -> bool {
        self.busy[key as usize % BUSY_SLOTS].load(Relaxed) == key
    }

    /// Marks the position `key` as being searched until the result is dropped. The table must be
    /// shared.
    pub fn mark_busy(&self, key: u64) -> Busy<'_> {
        let slot = &self.busy[key as usize % BUSY_SLOTS];
        slot.store(key, Relaxed);
        Busy(slot)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.buckets.prefetch(key);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<SearchEntry> {
        self.buckets.get(key).iter().find_map(|slot| {
            let (slot_key, data) = slot.load();
            (slot_key == key).then(|| SearchEntry::unpack(data))
        })
    }

    /// Stores `entry`. An entry for the same position is left in place only if it is more than
    /// three plies deeper and the new score is neither exact nor a proof.
    pub fn store(&self, key: u64, mut entry: SearchEntry) {
        let bucket = self.buckets.get(key);
        let (mut victim, mut min_priority) = (0, i32::MAX);
        for (at, slot) in bucket.iter().enumerate() {
            let (slot_key, data) = slot.load();
            let old = SearchEntry::unpack(data);
            if slot_key == key {
                let shallower = entry.depth + PLY * 3 < old.depth;
                if shallower && entry.bound != Bound::Exact && !is_proof(entry.score) {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = at;
                break;
            }
            let searches_ago = i32::from(self.age.wrapping_sub((data >> AGE_SHIFT) as u8) % AGES);
            let priority =
                if data == 0 { i32::MIN } else { old.depth - DEPTH_LOST_PER_AGE * searches_ago };
            if priority < min_priority {
                (victim, min_priority) = (at, priority);
            }
        }
        bucket[victim].store(key, entry.pack(self.age));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::free::eval::MAX_ESTIMATE;
    use crate::ai::free::search::scale::INFINITY;
    use crate::engine::{Point, Rules};

    proptest::proptest! {
        #![proptest_config(crate::engine::testing::seeded(500))]

        #[test]
        fn an_entry_survives_packing(
            best in proptest::option::of(0..Rules::MAX_SIDE),
            (score, guess) in (-INFINITY..=INFINITY, -MAX_ESTIMATE..=MAX_ESTIMATE),
            (fall, rise, depth, bound, age) in (0..16u64, 0..16u64, 0..0x800, 0..3usize, 0..AGES),
        ) {
            let entry = SearchEntry {
                best: best.map(|side| Point::clamped(side, side).into()),
                score,
                estimate: Estimate {
                    score: guess,
                    fall: Swing::from_bits(fall),
                    rise: Swing::from_bits(rise),
                },
                depth,
                bound: [Bound::Upper, Bound::Lower, Bound::Exact][bound],
            };
            assert_eq!(SearchEntry::unpack(entry.pack(age)), entry);
        }
    }
}
