//! The storage that all hash tables share: allocation, indexing, prefetching and lock-free slots.
//!
//! Each table adds its own entry format, replacement policy and growth policy.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::vector::prefetch;

const CACHE_LINE: usize = 64;

/// An array of buckets of `WAYS` slots each, indexed by hash key. All slots start zeroed.
///
/// The first bucket starts on a cache line, so a bucket whose size divides a line never spans two.
pub struct Buckets<T, const WAYS: usize> {
    /// The buckets, and one cache line of padding. An aligned allocation would need no padding,
    /// but would be zeroed in full at once. The system zeroes this memory page by page on first
    /// use, so the untouched part of a table costs nothing.
    slots: Box<[T]>,
    /// The index in `slots` at which the first bucket starts.
    start: usize,
    count: usize,
}

impl<T, const WAYS: usize> Default for Buckets<T, WAYS> {
    /// Returns an array with no buckets, in which no key may be looked up.
    fn default() -> Self {
        Buckets { slots: Box::default(), start: 0, count: 0 }
    }
}

impl<T: Zeroable, const WAYS: usize> Buckets<T, WAYS> {
    pub const BUCKET_BYTES: usize = WAYS * size_of::<T>();
    /// The number of extra slots that are allocated so that the buckets can be aligned.
    const PADDING: usize = CACHE_LINE / size_of::<T>();

    /// Allocates `count` buckets. Returns `None` if the system refuses the memory.
    pub fn try_new(count: usize) -> Option<Self> {
        let slots = bytemuck::try_zeroed_slice_box(count * WAYS + Self::PADDING).ok()?;
        Some(Self::aligned(slots, count))
    }

    /// Allocates `count` buckets. Use this only for a table too small for the system to refuse.
    pub fn new(count: usize) -> Self {
        Self::aligned(bytemuck::zeroed_slice_box(count * WAYS + Self::PADDING), count)
    }

    fn aligned(mut slots: Box<[T]>, count: usize) -> Self {
        prefer_huge_pages(&mut slots);
        let start = slots.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        Buckets { slots, start, count }
    }

    /// Returns the number of buckets.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns the number of slots in all buckets.
    pub fn capacity(&self) -> u64 {
        (self.count * WAYS) as u64
    }

    /// Returns the buckets in order. Higher keys belong to later buckets.
    pub fn as_slice(&self) -> &[[T; WAYS]] {
        &self.slots[self.start..].as_chunks().0[..self.count]
    }

    /// Returns the lowest key that belongs to bucket number `index`.
    pub fn lowest_key(&self, index: usize) -> u64 {
        ((index as u128) << 64).div_ceil(self.count as u128) as u64
    }

    /// Returns the index of the bucket for `key`. Multiplying and shifting lets the key's high bits
    /// choose among any number of buckets without a division.
    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.count as u128) >> 64) as usize
    }

    /// Returns the bucket for `key`.
    #[inline(always)]
    pub fn get(&self, key: u64) -> &[T; WAYS] {
        &self.slots[self.start..].as_chunks().0[self.index(key)]
    }

    /// Returns the bucket for `key`, for a table that one thread owns.
    #[inline(always)]
    pub fn get_mut(&mut self, key: u64) -> &mut [T; WAYS] {
        let index = self.index(key);
        &mut self.slots[self.start..].as_chunks_mut().0[index]
    }

    /// Starts loading the bucket for `key` into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.slots.as_ptr().wrapping_add(self.start + self.index(key) * WAYS));
    }
}

/// A whole 64-bit key and 64 bits of data, which threads read and write without a lock.
///
/// The slot stores the key XOR the data (lockless hashing). If two writers interleave, the torn
/// slot matches neither key, so a proof may rely on a matching entry.
#[derive(Zeroable)]
pub struct SharedSlot {
    check: AtomicU64,
    data: AtomicU64,
}

impl SharedSlot {
    /// Returns the key and the data. Both are zero in an unused slot.
    #[inline(always)]
    pub fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// Asks the system to back `items` with huge pages. With small pages, nearly every probe of a large
/// table also misses the TLB, the processor's cache of address translations.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(items: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: the range lies within `items`, and this advice changes neither the contents nor
        // the access rights. If the system refuses, the table is only slower.
        unsafe { rustix::mm::madvise(start.add(skipped).cast(), length, advice) }.ok();
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut [T]) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bucket_is_one_cache_line_and_starts_at_its_lowest_key() {
        for count in [1, 3, 1000] {
            let buckets = Buckets::<u64, 8>::new(count);
            assert_eq!(buckets.as_slice().len(), count);
            for (index, bucket) in buckets.as_slice().iter().enumerate() {
                let key = buckets.lowest_key(index);
                assert!(std::ptr::eq(buckets.get(key), bucket));
                assert_eq!(buckets.index(key.wrapping_sub(1)), (index + count - 1) % count);
                assert_eq!(bucket.as_ptr().addr() % CACHE_LINE, 0);
            }
        }
    }
}
