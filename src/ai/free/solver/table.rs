//! Proof numbers by position, shared between threads.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use crate::ai::budget::Budget;
use crate::ai::hash_table::{Buckets, SharedSlot};

/// Estimates of the work to show that the side to move gets its way, and that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub succeed: u32,
    pub fail: u32,
}

const NUMBER_BITS: u32 = 29;
pub const NEVER: u32 = (1 << NUMBER_BITS) - 1;

impl ProofNumbers {
    pub fn decided(succeeds: bool) -> ProofNumbers {
        if succeeds {
            ProofNumbers { succeed: 0, fail: NEVER }
        } else {
            ProofNumbers { succeed: NEVER, fail: 0 }
        }
    }

    pub fn is_decided(self) -> bool {
        self.succeed == 0 || self.fail == 0
    }

    fn unpack(data: u64) -> ProofNumbers {
        ProofNumbers { succeed: data as u32 & NEVER, fail: (data >> NUMBER_BITS) as u32 & NEVER }
    }
}

type ProofBuckets = Buckets<SharedSlot, 4>;

const FIRST_BYTES: usize = 1 << 18;
const GROWTH: usize = 8;
/// A full table that has been overwritten this many times forgets proofs as fast as they are found.
const MOST_TURNOVERS: u64 = 16;
const VISITOR_SLOTS: usize = 1 << 12;

pub struct ProofTable {
    buckets: ProofBuckets,
    most_buckets: usize,
    added: AtomicU64,
    /// How many threads are below each position, roughly.
    visitors: Box<[AtomicU8]>,
}

impl ProofTable {
    /// Starts small; with its predecessor during growth, it never takes more than `most_bytes`.
    pub fn new(most_bytes: usize) -> ProofTable {
        let most_buckets = (most_bytes / ProofBuckets::BUCKET_BYTES / (GROWTH + 1) * GROWTH).max(1);
        let mut buckets = most_buckets;
        while buckets * ProofBuckets::BUCKET_BYTES > FIRST_BYTES {
            buckets /= GROWTH;
        }
        ProofTable {
            buckets: Buckets::new(buckets),
            most_buckets,
            added: AtomicU64::new(0),
            visitors: bytemuck::zeroed_slice_box(VISITOR_SLOTS),
        }
    }

    fn can_grow(&self) -> bool {
        self.buckets.count() * GROWTH <= self.most_buckets
    }

    /// Whether it has used up much of its life.
    pub fn is_worn(&self) -> bool {
        self.added.load(Relaxed) > self.buckets.capacity() * MOST_TURNOVERS / 4
    }

    /// Whether searching should pause for [`ProofTable::make_room`].
    pub fn is_crowded(&self) -> bool {
        self.added.load(Relaxed)
            > if self.can_grow() {
                self.buckets.capacity() / 2
            } else {
                self.buckets.capacity() * MOST_TURNOVERS
            }
    }

    /// Grows if crowded; `false` if memory has become the obstacle.
    pub fn make_room(&mut self, budget: &Budget) -> bool {
        if !self.is_crowded() || !self.can_grow() {
            return !self.is_crowded();
        }
        let Some(larger) = Buckets::try_new(self.buckets.count() * GROWTH) else {
            self.most_buckets = self.buckets.count();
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

    /// Entries that took more `work` are kept longer.
    pub fn store(&self, key: u64, numbers: ProofNumbers, work: u64) {
        let worth = u64::from((work + 1).ilog2()).min(60) + 2 * u64::from(numbers.is_decided());
        self.put(
            key,
            u64::from(numbers.succeed)
                | u64::from(numbers.fail) << NUMBER_BITS
                | worth << (2 * NUMBER_BITS),
        );
    }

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
