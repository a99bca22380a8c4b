//! Proof numbers by position, shared between threads.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use crate::ai::budget::Budget;
use crate::ai::hashing::bucket_of;
use crate::ai::memory;
use crate::ai::vector::prefetch;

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

/// The whole key mixed with the data, then the data: a slot torn by two writers matches no key.
type Slot = [AtomicU64; 2];
const SLOTS_A_BUCKET: usize = 4;
const BUCKET_BYTES: usize = SLOTS_A_BUCKET * size_of::<Slot>();
const FIRST_BYTES: usize = 1 << 18;
const GROWTH: usize = 8;
/// A full table that has been overwritten this many times forgets proofs as fast as they are found.
const MOST_TURNOVERS: u64 = 16;
const VISITOR_SLOTS: usize = 1 << 12;

pub struct ProofTable {
    buckets: Box<[[Slot; SLOTS_A_BUCKET]]>,
    most_buckets: usize,
    added: AtomicU64,
    /// How many threads are below each position, roughly.
    visitors: Box<[AtomicU8]>,
}

impl ProofTable {
    /// Starts small; with its predecessor during growth, it never takes more than `most_bytes`.
    pub fn new(most_bytes: usize) -> ProofTable {
        let most_buckets = (most_bytes / BUCKET_BYTES / (GROWTH + 1) * GROWTH).max(1);
        let mut buckets = most_buckets;
        while buckets * BUCKET_BYTES > FIRST_BYTES {
            buckets /= GROWTH;
        }
        ProofTable {
            buckets: bytemuck::zeroed_slice_box(buckets),
            most_buckets,
            added: AtomicU64::new(0),
            visitors: bytemuck::zeroed_slice_box(VISITOR_SLOTS),
        }
    }

    fn capacity(&self) -> u64 {
        (self.buckets.len() * SLOTS_A_BUCKET) as u64
    }

    fn can_grow(&self) -> bool {
        self.buckets.len() * GROWTH <= self.most_buckets
    }

    /// Whether it has used up much of its life.
    pub fn is_worn(&self) -> bool {
        self.added.load(Relaxed) > self.capacity() * MOST_TURNOVERS / 4
    }

    /// Whether searching should pause for [`ProofTable::make_room`].
    pub fn is_crowded(&self) -> bool {
        self.added.load(Relaxed)
            > if self.can_grow() { self.capacity() / 2 } else { self.capacity() * MOST_TURNOVERS }
    }

    /// Grows if crowded; `false` if memory has become the obstacle.
    pub fn make_room(&mut self, budget: &Budget) -> bool {
        if !self.is_crowded() || !self.can_grow() {
            return !self.is_crowded();
        }
        let Some(larger) = memory::table(self.buckets.len() * GROWTH) else {
            self.most_buckets = self.buckets.len();
            return true;
        };
        let old = std::mem::replace(&mut self.buckets, larger);
        self.added = AtomicU64::new(0);
        for chunk in old.chunks(256).take_while(|_| !budget.is_spent()) {
            for [check, data] in
                chunk.as_flattened().iter().filter(|[_, data]| data.load(Relaxed) != 0)
            {
                self.put(check.load(Relaxed) ^ data.load(Relaxed), data.load(Relaxed));
            }
        }
        true
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; SLOTS_A_BUCKET] {
        &self.buckets[bucket_of(key, self.buckets.len())]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let [first, .., last] = self.bucket(key);
        prefetch(first);
        prefetch(last);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<ProofNumbers> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key && data != 0).then(|| ProofNumbers::unpack(data))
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
        let bucket = self.bucket(key);
        let slot = match bucket
            .iter()
            .find(|[check, data]| check.load(Relaxed) ^ data.load(Relaxed) == key)
        {
            Some(slot) => {
                let old = slot[1].load(Relaxed);
                if old != 0 && ProofNumbers::unpack(old).is_decided() {
                    return;
                }
                let numbers = (1 << (2 * NUMBER_BITS)) - 1;
                data = data & numbers | data.max(old) & !numbers;
                slot
            }
            None => {
                self.added.fetch_add(1, Relaxed);
                bucket.iter().min_by_key(|[_, data]| data.load(Relaxed)).unwrap_or(&bucket[0])
            }
        };
        slot[0].store(key ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    pub fn visitors(&self, key: u64) -> &AtomicU8 {
        &self.visitors[key as usize % VISITOR_SLOTS]
    }
}
