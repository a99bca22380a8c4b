//! SIMD support: chooses the processor's vector instructions at run time, and holds the few
//! routines that use intrinsics.

/// The number of 32-bit values in an AVX2 vector.
pub const LANES: usize = 8;

/// The instruction set with which to run a hot loop. A value for AVX2 or AVX-512 can be created
/// only on a processor that supports that set.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Width);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// The instruction set that every processor supports.
    pub const PORTABLE: Vectors = Vectors(Width::Portable);

    /// Returns the widest instruction set that this processor runs well.
    pub fn detect() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
                // Requiring VBMI excludes the first processors with AVX-512, which slow down when
                // AVX-512 is used.
                let wide = has!("avx512bw") && has!("avx512vl") && has!("avx512vbmi");
                return Vectors(if wide { Width::Avx512 } else { Width::Avx2 });
            }
        }
        Vectors::PORTABLE
    }

    /// Returns every instruction set that this processor can run.
    #[cfg(test)]
    pub fn available() -> Vec<Vectors> {
        let widths = [
            Width::Portable,
            #[cfg(target_arch = "x86_64")]
            Width::Avx2,
            #[cfg(target_arch = "x86_64")]
            Width::Avx512,
        ];
        widths.into_iter().filter(|&width| width <= Vectors::detect().0).map(Vectors).collect()
    }

    /// Runs `work` with this instruction set. If `work` is inlined, it is compiled once for each
    /// set. No build fuses or reorders arithmetic, so all builds give identical numbers.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[inline(never)]
        fn portably<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        match self.0 {
            Width::Portable => portably(work),
            // SAFETY: this width is created only after `detect` found each of its features.
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: this width is created only after `detect` found each of its features.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// Adds to each sum the dot product of `inputs` and that sum's pair of `weights`, wrapping on
    /// overflow.
    #[inline(always)]
    pub fn add_products(
        self,
        sums: &mut [i32; LANES],
        weights: &[i16; 2 * LANES],
        inputs: [i16; 2],
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Width::Avx2 {
            use bytemuck::cast;
            use std::arch::x86_64::*;
            // SAFETY: both vector widths include AVX2, and these intrinsics touch no memory.
            *sums = cast(unsafe {
                let products = _mm256_madd_epi16(cast(*weights), _mm256_set1_epi32(cast(inputs)));
                _mm256_add_epi32(cast(*sums), products)
            });
            return;
        }
        for (sum, weights) in sums.iter_mut().zip(weights.as_chunks::<2>().0) {
            let product = |at: usize| i32::from(weights[at]) * i32::from(inputs[at]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
        }
    }

    /// Returns the dot product of `weights` with each of `values`. The values must not be negative.
    #[inline(always)]
    pub fn byte_dots<const N: usize>(
        self,
        values: [&[[i8; N]; 2]; LANES],
        weights: &[[i8; N]; 2],
    ) -> [i32; LANES] {
        let weights = weights.as_flattened();
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Width::Avx2 {
            use bytemuck::cast;
            use std::arch::x86_64::*;
            const { assert!(N.is_multiple_of(16)) };
            // SAFETY: both vector widths include AVX2, and these intrinsics touch no memory.
            return cast(unsafe {
                let mut sums = [_mm256_setzero_si256(); LANES];
                for (sum, values) in sums.iter_mut().zip(values) {
                    let values = values.as_flattened().as_chunks::<32>().0;
                    for (values, weights) in values.iter().zip(weights.as_chunks::<32>().0) {
                        let pairs = _mm256_maddubs_epi16(cast(*values), cast(*weights));
                        *sum =
                            _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                    }
                }
                let [a, b, c, d, e, f, g, h] = sums;
                let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
                let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
                let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
                _mm256_add_epi32(crossed, _mm256_blend_epi32::<0xf0>(low, high))
            });
        }
        values.map(|values| {
            let pairs = values.as_flattened().iter().zip(weights);
            pairs.map(|(&value, &weight)| i32::from(i16::from(value) * i16::from(weight))).sum()
        })
    }
}

/// Adds `terms` times `scale` to `sums`. It works on copies, which shows the compiler that the two
/// arrays do not overlap.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    let (mut total, terms) = (*sums, *terms);
    for at in 0..N {
        total[at] += terms[at] * scale;
    }
    *sums = total;
}

/// Returns the dot product. It sums in eight separate lanes, because the compiler may not reorder a
/// floating-point sum to vectorise it.
#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(8)) };
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Returns a mask in which bit `i` is set if `values[i]` shares a bit with `wanted`.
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
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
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
