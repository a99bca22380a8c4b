//! The df-pn transposition table, which stores proof and disproof numbers and is shared by all
//! threads.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use crate::ai::budget::Budget;
use crate::ai::hash_table::{Buckets, SharedSlot};

/// A node's proof and disproof number, both from the view of the side to move (phi and delta in the
/// df-pn literature). That side succeeds if it wins as the attacker, or avoids losing as the
/// defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    /// The estimated work to prove that the side to move succeeds. Zero means proven.
    pub proof: u32,
    /// The estimated work to prove that the side to move fails. Zero means disproven.
    pub disproof: u32,
}

const NUMBER_BITS: u32 = 29;
/// The proof number of a disproven node, and the disproof number of a proven node.
pub const INFINITE: u32 = (1 << NUMBER_BITS) - 1;

impl ProofNumbers {
    pub fn decided(succeeds: bool) -> ProofNumbers {
        if succeeds {
            ProofNumbers { proof: 0, disproof: INFINITE }
        } else {
            ProofNumbers { proof: INFINITE, disproof: 0 }
        }
    }

    pub fn is_decided(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    fn unpack(data: u64) -> ProofNumbers {
        ProofNumbers {
            proof: data as u32 & INFINITE,
            disproof: (data >> NUMBER_BITS) as u32 & INFINITE,
        }
    }
}

/// Buckets of four entries. From the lowest bit up, an entry's data has the proof number, the
/// disproof number and the replacement priority.
type ProofBuckets = Buckets<SharedSlot, 4>;

const MAX_INITIAL_BYTES: usize = 1 << 18;
/// The factor by which the table grows.
const GROWTH: usize = 8;
/// The solver is out of memory once the largest table has been filled this many times. At that
/// point the table forgets proofs as fast as they are found.
const MAX_TURNOVERS: u64 = 16;
const VISITOR_SLOTS: usize = 1 << 12;

pub struct ProofTable {
    buckets: ProofBuckets,
    max_buckets: usize,
    /// The number of new entries written since the table last grew.
    added: AtomicU64,
    /// The number of threads searching below each position, indexed by key. Keys may collide, so
    /// the counts are approximate.
    visitors: Box<[AtomicU8]>,
}

impl ProofTable {
    /// Creates a small table that can grow. Even while it grows, the old and the new table together
    /// use at most `max_bytes`.
    pub fn new(max_bytes: usize) -> ProofTable {
        let max_buckets = (max_bytes / ProofBuckets::BUCKET_BYTES / (GROWTH + 1) * GROWTH).max(1);
        let mut buckets = max_buckets;
        while buckets * ProofBuckets::BUCKET_BYTES > MAX_INITIAL_BYTES {
            buckets /= GROWTH;
        }
        ProofTable {
            buckets: Buckets::new(buckets),
            max_buckets,
            added: AtomicU64::new(0),
            visitors: bytemuck::zeroed_slice_box(VISITOR_SLOTS),
        }
    }

    fn can_grow(&self) -> bool {
        self.buckets.count() * GROWTH <= self.max_buckets
    }

    /// Returns whether the table has been filled more than a quarter of [`MAX_TURNOVERS`] times, so
    /// that a new search should start with a fresh table.
    pub fn is_worn(&self) -> bool {
        self.added.load(Relaxed) > self.buckets.capacity() * MAX_TURNOVERS / 4
    }

    /// Returns whether the search should pause so that [`ProofTable::make_room`] can run.
    pub fn is_crowded(&self) -> bool {
        self.added.load(Relaxed)
            > if self.can_grow() {
                self.buckets.capacity() / 2
            } else {
                self.buckets.capacity() * MAX_TURNOVERS
            }
    }

    /// Grows the table if it is crowded. Returns `false` if the solver is out of memory.
    pub fn make_room(&mut self, budget: &Budget) -> bool {
        if !self.is_crowded() || !self.can_grow() {
            return !self.is_crowded();
        }
        let Some(larger) = Buckets::try_new(self.buckets.count() * GROWTH) else {
            self.max_buckets = self.buckets.count();
            return true;
        };
        let old = std::mem::replace(&mut self.buckets, larger);
        self.added = AtomicU64::new(0);
        for chunk in old.as_slice().chunks(256).take_while(|_| !budget.is_spent()) {
            let entries = chunk.as_flattened().iter().map(SharedSlot::load);
            entries.filter(|&(_, data)| data != 0).for_each(|(key, data)| self.put(key, data));
        }
        true
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.buckets.prefetch(key);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<ProofNumbers> {
        self.buckets.get(key).iter().find_map(|slot| {
            let (slot_key, data) = slot.load();
            (slot_key == key && data != 0).then(|| ProofNumbers::unpack(data))
        })
    }

    /// Stores the numbers of a node that took `work` nodes to search. Entries with more work, and
    /// decided entries, are replaced last.
    pub fn store(&self, key: u64, numbers: ProofNumbers, work: u64) {
        let priority = u64::from((work + 1).ilog2()).min(60) + 2 * u64::from(numbers.is_decided());
        self.put(
            key,
            u64::from(numbers.proof)
                | u64::from(numbers.disproof) << NUMBER_BITS
                | priority << (2 * NUMBER_BITS),
        );
    }

    /// Writes packed data. An entry with the same key keeps the higher of the two priorities, and
    /// is never overwritten once it is decided.
    fn put(&self, key: u64, mut data: u64) {
        let bucket = self.buckets.get(key);
        let slot = match bucket.iter().find(|slot| slot.load().0 == key) {
            Some(slot) => {
                let (_, old) = slot.load();
                if old != 0 && ProofNumbers::unpack(old).is_decided() {
                    return;
                }
                let numbers = (1 << (2 * NUMBER_BITS)) - 1;
                data = data & numbers | data.max(old) & !numbers;
                slot
            }
            None => {
                self.added.fetch_add(1, Relaxed);
                bucket.iter().min_by_key(|slot| slot.load().1).unwrap_or(&bucket[0])
            }
        };
        slot.store(key, data);
    }

    pub fn visitors(&self, key: u64) -> &AtomicU8 {
        &self.visitors[key as usize % VISITOR_SLOTS]
    }
}
