//! What the solver has proven of positions, shared between threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::ai::hash_table::Buckets;

/// An entry keeps this much of its key, and its bucket's number gives the rest.
const KEY_BITS: u32 = 48;
const KEY_MASK: u64 = (1 << KEY_BITS) - 1;
const LEAST_BUCKETS: usize = 1 << (64 - KEY_BITS);
const SCORE_OFFSET: i32 = 512;

/// The least or the most that a position's score can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub score: i32,
    pub is_least: bool,
}

impl Fact {
    /// The score, if it tells whether the position reaches `target`.
    #[inline(always)]
    pub fn bound_for(self, target: i32) -> Option<i32> {
        (self.is_least == (self.score >= target)).then_some(self.score)
    }
}

/// From the top bit down, an entry is 5 bits of effort, 10 of score, 1 for `is_least`, and the key.
type BoundBuckets = Buckets<AtomicU64, 4>;

pub struct Proofs {
    buckets: BoundBuckets,
}

impl Proofs {
    pub const LEAST_BYTES: usize = LEAST_BUCKETS * BoundBuckets::BUCKET_BYTES;

    /// The largest table that fits in `bytes`, or the smallest there is. `None` if the system refuses.
    pub fn new(bytes: usize) -> Option<Proofs> {
        let count = (bytes / BoundBuckets::BUCKET_BYTES).max(LEAST_BUCKETS);
        Some(Proofs { buckets: Buckets::try_new(count)? })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.count() * BoundBuckets::BUCKET_BYTES
    }

    /// A table of `bytes` with the same facts.
    pub fn enlarged(&self, bytes: usize) -> Option<Proofs> {
        let larger = Proofs::new(bytes)?;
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
    pub fn get(&self, key: u64) -> Option<Fact> {
        let mut found = 0;
        for entry in self.buckets.get(key) {
            let entry = entry.load(Relaxed);
            found = std::hint::select_unpredictable((entry ^ key) & KEY_MASK == 0, entry, found);
        }
        let data = (found >> KEY_BITS) as i32;
        let fact = Fact { score: (data >> 1 & 1023) - SCORE_OFFSET, is_least: data & 1 == 1 };
        (found != 0).then_some(fact)
    }

    /// Keeps a fact that took `nodes` to prove, in place of the cheapest in its bucket.
    #[inline(always)]
    pub fn insert(&self, key: u64, fact: Fact, nodes: u64) {
        let effort = u64::from((nodes | 1).ilog2().min(31));
        let data =
            effort << 11 | ((fact.score + SCORE_OFFSET) as u64) << 1 | u64::from(fact.is_least);
        self.put(key, data << KEY_BITS | key & KEY_MASK);
    }

    #[inline(always)]
    fn put(&self, key: u64, entry: u64) {
        let worth = |slot: &&AtomicU64| {
            let old = slot.load(Relaxed);
            if (old ^ key) & KEY_MASK == 0 { 0 } else { old }
        };
        if let Some(slot) = self.buckets.get(key).iter().min_by_key(worth) {
            slot.store(entry, Relaxed);
        }
    }
}

/// A table that starts small and grows with the work, so that an easy position costs little memory
/// and stays in the processor's caches.
#[derive(Default)]
pub struct Growing {
    proofs: Option<Proofs>,
    most_bytes: usize,
    /// Those searched with it so far.
    nodes: u64,
    is_refused: bool,
}

impl Growing {
    const GROWTH: usize = 8;
    /// About half of the positions searched are kept, and the cheapest of those are no loss.
    const NODES_AN_ENTRY: u64 = 2;

    /// What it holds is dropped only if that is past the new limit.
    pub fn limit(&mut self, bytes: usize) {
        self.most_bytes = bytes.max(Proofs::LEAST_BYTES);
        if self.proofs.as_ref().is_some_and(|proofs| proofs.bytes() > self.most_bytes) {
            (self.proofs, self.nodes) = (None, 0);
        }
    }

    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Whether the system gave no memory at all.
    pub fn is_out_of_memory(&self) -> bool {
        self.is_refused && self.proofs.is_none()
    }

    /// The table, and how many positions may be searched before it should grow.
    pub fn with_room(&mut self) -> Option<(&Proofs, u64)> {
        if self.room() == 0 {
            let larger = match &self.proofs {
                Some(proofs) => proofs.enlarged(self.next_bytes(proofs)),
                None => Proofs::new(Proofs::LEAST_BYTES),
            };
            self.is_refused = larger.is_none();
            self.proofs = larger.or(self.proofs.take());
        }
        Some((self.proofs.as_ref()?, self.room().max(1)))
    }

    fn room(&self) -> u64 {
        self.proofs.as_ref().map_or(0, |proofs| {
            match !self.is_refused && self.next_bytes(proofs) >= 2 * proofs.bytes() {
                true => {
                    (proofs.buckets.capacity() * Self::NODES_AN_ENTRY).saturating_sub(self.nodes)
                }
                false => u64::MAX,
            }
        })
    }

    /// Both tables are in memory while it grows. A last step that would gain little is taken early.
    fn next_bytes(&self, proofs: &Proofs) -> usize {
        let (usual, most) = (proofs.bytes() * Self::GROWTH, self.most_bytes - proofs.bytes());
        if usual * 3 > most { most } else { usual }
    }
}
