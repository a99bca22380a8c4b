//! The forms of the parent module's routines for 64-bit ARM processors.

use std::arch::aarch64::*;

use bytemuck::cast;

/// # Safety
///
/// The processor must have NEON.
#[inline(always)]
pub unsafe fn add_products(sums: &mut [i32; 8], weights: &[[i16; 2]; 8], inputs: [i16; 2]) {
    let ([mut low, mut high], [a, b]): ([int32x4_t; 2], [int16x8_t; 2]) =
        (cast(*sums), cast(*weights));
    // SAFETY: the caller has found NEON, and these intrinsics touch no memory.
    unsafe {
        for (weights, input) in [vuzp1q_s16(a, b), vuzp2q_s16(a, b)].into_iter().zip(inputs) {
            low = vmlal_n_s16(low, vget_low_s16(weights), input);
            high = vmlal_high_n_s16(high, weights, input);
        }
    }
    *sums = cast([low, high]);
}

/// # Safety
///
/// The processor must have NEON.
#[inline(always)]
pub unsafe fn byte_dots<const N: usize>(
    values: [[&[i8; 32]; N]; 8],
    weights: &[[i8; 32]; N],
) -> [i32; 8] {
    // SAFETY: the caller has found NEON, and these intrinsics touch no memory.
    cast(unsafe {
        let mut sums = [vdupq_n_s32(0); 8];
        for (sum, values) in sums.iter_mut().zip(values) {
            for (values, weights) in values.into_iter().zip(weights) {
                let [values, weights]: [[int8x16_t; 2]; 2] = [cast(*values), cast(*weights)];
                for (values, weights) in values.into_iter().zip(weights) {
                    // A value has seven bits, so two products fit in 16.
                    let low = vmull_s8(vget_low_s8(values), vget_low_s8(weights));
                    *sum = vpadalq_s16(*sum, vmlal_high_s8(low, values, weights));
                }
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        [
            vpaddq_s32(vpaddq_s32(a, b), vpaddq_s32(c, d)),
            vpaddq_s32(vpaddq_s32(e, f), vpaddq_s32(g, h)),
        ]
    })
}

#[cfg(target_feature = "neon")]
#[inline(always)]
pub fn matches(values: &[u16; 32], wanted: u16) -> u32 {
    const BITS: [[u16; 8]; 2] =
        [[1, 2, 4, 8, 16, 32, 64, 128], [256, 512, 1024, 2048, 4096, 8192, 16384, 32768]];
    let [a, b, c, d]: [uint16x8_t; 4] = cast(*values);
    // SAFETY: this function is compiled only for processors with NEON, and these intrinsics touch no
    // memory.
    unsafe {
        let hits =
            |part, bits: [u16; 8]| vandq_u16(vtstq_u16(part, vdupq_n_u16(wanted)), cast(bits));
        let half =
            |low, high| u32::from(vaddvq_u16(vorrq_u16(hits(low, BITS[0]), hits(high, BITS[1]))));
        half(a, b) | half(c, d) << 16
    }
}

#[inline(always)]
pub fn prefetch(address: *const i8) {
    // SAFETY: a prefetch neither faults nor changes memory. Its intrinsic is not stable yet.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags),
        );
    }
}
