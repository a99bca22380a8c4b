//! SIMD support: chooses the processor's vector instructions at run time. The few routines that
//! need intrinsics have a portable form here, and a form for each processor in `x86` and `neon`.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

/// The number of 32-bit values in an AVX2 vector.
pub const LANES: usize = 8;

/// The instruction set with which to run a hot loop. A value for AVX2, AVX-512 or NEON can be
/// created only on a processor that supports that set.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Width);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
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
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Vectors(Width::Neon);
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
            #[cfg(target_arch = "aarch64")]
            Width::Neon,
        ];
        widths.into_iter().filter(|&width| width <= Vectors::detect().0).map(Vectors).collect()
    }

    /// Returns whether a vector has 512 bits. The others have at most 256.
    #[inline(always)]
    pub fn has_512_bits(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.0 == Width::Avx512;
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// Runs `work` with this instruction set. If `work` is inlined, it is compiled once for each
    /// set. No build fuses or reorders arithmetic, so all builds give identical numbers.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.specialise(
            #[inline(always)]
            |_| work(),
        )
    }

    /// Runs `work` as `run` does, and passes it this instruction set as a constant. The compiler
    /// then leaves the other sets' routines out of it.
    #[inline(always)]
    pub fn specialise<T>(self, work: impl FnOnce(Vectors) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce(Vectors) -> T) -> T {
            work(Vectors(Width::Avx2))
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl")]
        fn with_avx512<T>(work: impl FnOnce(Vectors) -> T) -> T {
            work(Vectors(Width::Avx512))
        }
        #[cfg(target_arch = "aarch64")]
        #[target_feature(enable = "neon")]
        fn with_neon<T>(work: impl FnOnce(Vectors) -> T) -> T {
            work(Vectors(Width::Neon))
        }
        #[inline(never)]
        fn portably<T>(work: impl FnOnce(Vectors) -> T) -> T {
            work(Vectors::PORTABLE)
        }
        match self.0 {
            Width::Portable => portably(work),
            // SAFETY: this width is created only after `detect` found NEON.
            #[cfg(target_arch = "aarch64")]
            Width::Neon => unsafe { with_neon(work) },
            // SAFETY: this width is created only after `detect` found each of its features.
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: this width is created only after `detect` found each of its features.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// Adds to each sum the dot product of `inputs` and that sum's pair of `weights`, wrapping on
    /// overflow. `N` must be a multiple of [`LANES`].
    #[inline(always)]
    pub fn add_products<const N: usize>(
        self,
        sums: &mut [i32; N],
        weights: &[[i16; 2]; N],
        inputs: [i16; 2],
    ) {
        const { assert!(N.is_multiple_of(LANES)) };
        #[cfg(target_arch = "x86_64")]
        if self.0 == Width::Avx512 && N.is_multiple_of(2 * LANES) {
            for (sums, weights) in sums.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
                // SAFETY: this width is created only after `detect` found AVX-512BW.
                unsafe { x86::add_wide_products(sums, weights, inputs) };
            }
            return;
        }
        for (sums, weights) in sums.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
            self.add_products_in_lanes(sums, weights, inputs);
        }
    }

    #[inline(always)]
    fn add_products_in_lanes(
        self,
        sums: &mut [i32; LANES],
        weights: &[[i16; 2]; LANES],
        inputs: [i16; 2],
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Width::Avx2 {
            // SAFETY: both vector widths include AVX2.
            return unsafe { x86::add_products(sums, weights, inputs) };
        }
        #[cfg(target_arch = "aarch64")]
        if self.0 == Width::Neon {
            // SAFETY: this width is created only after `detect` found NEON.
            return unsafe { neon::add_products(sums, weights, inputs) };
        }
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let product = |at: usize| i32::from(weights[at]) * i32::from(inputs[at]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
        }
    }

    /// Returns the dot product of `weights` with each of `values`. Both come in `N` parts, and the
    /// values must not be negative.
    #[inline(always)]
    pub fn byte_dots<const N: usize>(
        self,
        values: [[&[i8; 32]; N]; LANES],
        weights: &[[i8; 32]; N],
    ) -> [i32; LANES] {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Width::Avx2 {
            // SAFETY: both vector widths include AVX2.
            return unsafe { x86::byte_dots(values, weights) };
        }
        #[cfg(target_arch = "aarch64")]
        if self.0 == Width::Neon {
            // SAFETY: this width is created only after `detect` found NEON.
            return unsafe { neon::byte_dots(values, weights) };
        }
        values.map(|values| {
            let dot = |(values, weights): (&[i8; 32], &[i8; 32])| -> i32 {
                let pairs = values.iter().zip(weights);
                pairs.map(|(&value, &weight)| i32::from(i16::from(value) * i16::from(weight))).sum()
            };
            values.into_iter().zip(weights).map(dot).sum()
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
    return x86::matches(values, wanted);
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    return neon::matches(values, wanted);
    #[cfg(not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_feature = "neon")
    )))]
    portable_matches(values, wanted)
}

#[cfg(any(
    test,
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))
))]
fn portable_matches(values: &[u16; 32], wanted: u16) -> u32 {
    values.iter().enumerate().fold(0, |all, (at, value)| all | u32::from(value & wanted != 0) << at)
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(value.cast());
    #[cfg(target_arch = "aarch64")]
    neon::prefetch(value.cast());
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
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

        #[test]
        fn every_instruction_set_adds_the_same_products(
            start: [i32; 2 * LANES],
            weights: [[i16; 2]; 2 * LANES],
            inputs: [i16; 2],
        ) {
            let sums = |vectors: Vectors| {
                let mut sums = start;
                vectors.run(|| vectors.add_products(&mut sums, &weights, inputs));
                sums
            };
            for vectors in Vectors::available() {
                assert_eq!(sums(vectors), sums(Vectors::PORTABLE));
            }
        }

        #[test]
        fn every_instruction_set_finds_the_same_dots(
            values: [[[i8; 32]; 2]; LANES],
            weights: [[i8; 32]; 2],
        ) {
            let values = values.map(|parts| parts.map(|part| part.map(|value| value & i8::MAX)));
            let values = values.each_ref().map(|parts| parts.each_ref());
            let dots = |vectors: Vectors| vectors.run(|| vectors.byte_dots(values, &weights));
            for vectors in Vectors::available() {
                assert_eq!(dots(vectors), dots(Vectors::PORTABLE));
            }
        }
    }
}
