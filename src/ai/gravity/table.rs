//! The gravity solver's transposition table, which stores proven bounds and is shared by all
//! threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::ai::hash_table::Buckets;

/// The number of low key bits stored in an entry. The bucket's index determines the remaining bits.
const KEY_BITS: u32 = 48;
const KEY_MASK: u64 = (1 << KEY_BITS) - 1;
/// The minimum number of buckets for which the index determines the key bits that are not stored.
const MIN_BUCKETS: usize = 1 << (64 - KEY_BITS);
/// The amount added to a stored score to make it positive.
const SCORE_OFFSET: i32 = 512;

/// A proven lower or upper bound on a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub score: i32,
    pub is_lower: bool,
}

impl Bound {
    /// Returns the bound's score if it settles whether the position reaches `target`.
    #[inline(always)]
    pub fn score_if_decisive(self, target: i32) -> Option<i32> {
        (self.is_lower == (self.score >= target)).then_some(self.score)
    }
}

/// Buckets of four entries. From the top bit down, an entry has 5 bits for the logarithm of the
/// nodes searched, 10 for the score, 1 for `is_lower`, and the low bits of the key.
type BoundBuckets = Buckets<AtomicU64, 4>;

/// A transposition table of fixed size.
pub struct BoundTable {
    buckets: BoundBuckets,
}

impl BoundTable {
    pub const MIN_BYTES: usize = MIN_BUCKETS * BoundBuckets::BUCKET_BYTES;

    /// Creates the largest table that fits in `bytes`, but at least the minimum size. Returns
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<BoundTable> {
        let count = (bytes / BoundBuckets::BUCKET_BYTES).max(MIN_BUCKETS);
        Some(BoundTable { buckets: Buckets::try_new(count)? })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.count() * BoundBuckets::BUCKET_BYTES
    }

    /// Returns a new table of size `bytes` with this table's entries, or `None` if the system
    /// refuses the memory.
    pub fn grown_to(&self, bytes: usize) -> Option<BoundTable> {
        let larger = BoundTable::new(bytes)?;
        for (index, bucket) in self.buckets.as_slice().iter().enumerate() {
            let first_key = self.buckets.lowest_key(index);
            for entry in bucket.iter().map(|entry| entry.load(Relaxed)).filter(|&it| it != 0) {
                larger.put(first_key + (entry.wrapping_sub(first_key) & KEY_MASK), entry);
            }
        }
        Some(larger)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.buckets.prefetch(key);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Bound> {
        let mut found = 0;
        for entry in self.buckets.get(key) {
            let entry = entry.load(Relaxed);
            found = std::hint::select_unpredictable((entry ^ key) & KEY_MASK == 0, entry, found);
        }
        let data = (found >> KEY_BITS) as i32;
        let bound = Bound { score: (data >> 1 & 1023) - SCORE_OFFSET, is_lower: data & 1 == 1 };
        (found != 0).then_some(bound)
    }

    /// Stores a bound that took `nodes` nodes to prove. It replaces the entry with the same key, or
    /// else the entry in the bucket that took the least work.
    #[inline(always)]
    pub fn insert(&self, key: u64, bound: Bound, nodes: u64) {
        let work = u64::from((nodes | 1).ilog2().min(31));
        let data =
            work << 11 | ((bound.score + SCORE_OFFSET) as u64) << 1 | u64::from(bound.is_lower);
        self.put(key, data << KEY_BITS | key & KEY_MASK);
    }

    #[inline(always)]
    fn put(&self, key: u64, entry: u64) {
        let priority = |slot: &&AtomicU64| {
            let old = slot.load(Relaxed);
            if (old ^ key) & KEY_MASK == 0 { 0 } else { old }
        };
        if let Some(slot) = self.buckets.get(key).iter().min_by_key(priority) {
            slot.store(entry, Relaxed);
        }
    }
}

/// A table that starts small and grows with the work done, so that an easy position needs little
/// memory and stays in the processor's caches.
#[derive(Default)]
pub struct GrowingTable {
    table: Option<BoundTable>,
    max_bytes: usize,
    /// The number of nodes searched with this table so far.
    nodes: u64,
    allocation_failed: bool,
}

impl GrowingTable {
    /// The usual factor by which the table grows.
    const GROWTH: usize = 8;
    /// The table grows after this many nodes per slot. About half of the nodes are stored, and
    /// losing the cheapest entries costs little.
    const NODES_PER_ENTRY: u64 = 2;

    /// Sets the memory limit. The current table is dropped only if it exceeds the new limit.
    pub fn set_limit(&mut self, bytes: usize) {
        self.max_bytes = bytes.max(BoundTable::MIN_BYTES);
        if self.table.as_ref().is_some_and(|table| table.bytes() > self.max_bytes) {
            (self.table, self.nodes) = (None, 0);
        }
    }

    pub fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Returns whether the system refused even the smallest table.
    pub fn is_out_of_memory(&self) -> bool {
        self.allocation_failed && self.table.is_none()
    }

    /// Grows the table if that is due. Returns the table and the number of nodes that may be
    /// searched before the next growth, or `None` if no table could be allocated.
    pub fn grow_if_needed(&mut self) -> Option<(&BoundTable, u64)> {
        if self.nodes_until_growth() == 0 {
            let larger = match &self.table {
                Some(table) => table.grown_to(self.next_bytes(table)),
                None => BoundTable::new(BoundTable::MIN_BYTES),
            };
            self.allocation_failed = larger.is_none();
            self.table = larger.or(self.table.take());
        }
        Some((self.table.as_ref()?, self.nodes_until_growth().max(1)))
    }

    fn nodes_until_growth(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| {
            match !self.allocation_failed && self.next_bytes(table) >= 2 * table.bytes() {
                true => {
                    (table.buckets.capacity() * Self::NODES_PER_ENTRY).saturating_sub(self.nodes)
                }
                false => u64::MAX,
            }
        })
    }

    /// Returns the size after the next growth. The old and the new table must fit in the limit
    /// together. If a further step would gain little, the table grows to the maximum at once.
    fn next_bytes(&self, table: &BoundTable) -> usize {
        let (usual, max) = (table.bytes() * Self::GROWTH, self.max_bytes - table.bytes());
        if usual * 3 > max { max } else { usual }
    }
}
