//! The few places where the processor's vector instructions are chosen or named.

/// Whether to run the AVX2 build of a hot loop. It is true only where the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

impl Vectors {
    #[cfg(test)]
    pub const PORTABLE: Vectors = Vectors {
        #[cfg(target_arch = "x86_64")]
        avx2: false,
    };

    pub fn detect() -> Vectors {
        Vectors {
            #[cfg(target_arch = "x86_64")]
            avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    /// Runs `work`, compiled a second time for AVX2 if it is inlined. Both builds come from one
    /// source and neither fuses nor reorders arithmetic, so they give identical numbers.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `avx2` is set only by `detect`, which found each of these features.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

/// A bit for each value that shares a bit with `wanted`.
#[inline(always)]
pub fn matches(values: &[u16; 32], wanted: u16) -> u32 {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::*;
        let [a, b, c, d]: [__m128i; 4] = bytemuck::cast(*values);
        // SAFETY: every x86-64 processor has SSE2, and these intrinsics touch no memory.
        unsafe {
            let misses = |part| {
                _mm_cmpeq_epi16(
                    _mm_and_si128(part, _mm_set1_epi16(wanted as i16)),
                    _mm_setzero_si128(),
                )
            };
            let half =
                |low, high| _mm_movemask_epi8(_mm_packs_epi16(misses(low), misses(high))) as u32;
            !(half(a, b) | half(c, d) << 16)
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    portable_matches(values, wanted)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
fn portable_matches(values: &[u16; 32], wanted: u16) -> u32 {
    values.iter().enumerate().fold(0, |all, (at, value)| all | u32::from(value & wanted != 0) << at)
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of a live reference has no effect on memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::engine::testing::seeded(200))]

        #[test]
        fn matching_agrees_with_the_portable_code(values: [u16; 32], bit in 0..16u32) {
            assert_eq!(matches(&values, 1u16 << bit), portable_matches(&values, 1u16 << bit));
        }
    }
}
