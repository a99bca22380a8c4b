//! The forms of the parent module's routines for x86-64 processors.

use std::arch::x86_64::*;

use bytemuck::cast;

/// # Safety
///
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn add_products(sums: &mut [i32; 8], weights: &[[i16; 2]; 8], inputs: [i16; 2]) {
    // SAFETY: the caller has found AVX2, and these intrinsics touch no memory.
    *sums = cast(unsafe {
        let products = _mm256_madd_epi16(cast(*weights), _mm256_set1_epi32(cast(inputs)));
        _mm256_add_epi32(cast(*sums), products)
    });
}

/// # Safety
///
/// The processor must have AVX-512BW.
#[inline(always)]
pub unsafe fn add_wide_products(sums: &mut [i32; 16], weights: &[[i16; 2]; 16], inputs: [i16; 2]) {
    // SAFETY: the caller has found AVX-512BW, and these intrinsics touch no memory.
    *sums = cast(unsafe {
        let products = _mm512_madd_epi16(cast(*weights), _mm512_set1_epi32(cast(inputs)));
        _mm512_add_epi32(cast(*sums), products)
    });
}

/// # Safety
///
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn byte_dots<const N: usize>(
    values: [[&[i8; 32]; N]; 8],
    weights: &[[i8; 32]; N],
) -> [i32; 8] {
    // SAFETY: the caller has found AVX2, and these intrinsics touch no memory.
    cast(unsafe {
        let mut sums = [_mm256_setzero_si256(); 8];
        for (sum, values) in sums.iter_mut().zip(values) {
            for (values, weights) in values.into_iter().zip(weights) {
                let pairs = _mm256_maddubs_epi16(cast(*values), cast(*weights));
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
        _mm256_add_epi32(crossed, _mm256_blend_epi32::<0xf0>(low, high))
    })
}

#[inline(always)]
pub fn matches(values: &[u16; 32], wanted: u16) -> u32 {
    let [a, b, c, d]: [__m128i; 4] = cast(*values);
    // SAFETY: every x86-64 processor has SSE2, and these intrinsics touch no memory.
    unsafe {
        let misses = |part| {
            _mm_cmpeq_epi16(_mm_and_si128(part, _mm_set1_epi16(wanted as i16)), _mm_setzero_si128())
        };
        let half = |low, high| _mm_movemask_epi8(_mm_packs_epi16(misses(low), misses(high))) as u32;
        !(half(a, b) | half(c, d) << 16)
    }
}

#[inline(always)]
pub fn prefetch(address: *const i8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes memory.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}
