//! Dense layers: in floating point for training, and quantised to integers for the search.

use bytemuck::{Pod, Zeroable};

use crate::ai::vector::{Vectors, add_scaled};

/// The fixed-point value of 1 in a quantised layer's inputs and outputs.
pub const UNIT: i32 = 512;
/// The number of fractional bits in a quantised weight.
const WEIGHT_BITS: u32 = 11;
/// The fixed-point value of 1 in a quantised weight.
pub const WEIGHT_SCALE: f32 = (1 << WEIGHT_BITS) as f32;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layer<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

// SAFETY: a layer is `repr(C)` and holds only arrays of `f32`, so it has no padding and any bits,
// zeros included, are valid.
unsafe impl<const IN: usize, const OUT: usize> Zeroable for Layer<IN, OUT> {}
// SAFETY: as above.
unsafe impl<const IN: usize, const OUT: usize> Pod for Layer<IN, OUT> {}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        // Two running sums hide the latency of each addition, which must wait for the previous one.
        let (mut even, mut odd) = (self.bias, [0.0; OUT]);
        for (inputs, weights) in
            inputs.as_chunks::<2>().0.iter().zip(self.weights.as_chunks::<2>().0)
        {
            add_scaled(&mut even, &weights[0], inputs[0]);
            add_scaled(&mut odd, &weights[1], inputs[1]);
        }
        add_scaled(&mut even, &odd, 1.0);
        even
    }

    /// Applies the layer and then a ReLU.
    #[inline(always)]
    pub fn activate(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.apply(inputs);
        for output in &mut outputs {
            *output = if *output > 0.0 { *output } else { 0.0 };
        }
        outputs
    }
}

/// A layer with 16-bit weights. Being half the size of a [`Layer`] matters more than the faster
/// arithmetic, because every search node reads the whole head from the L2 cache.
#[repr(C, align(64))]
pub struct QuantisedLayer<const IN: usize, const OUT: usize> {
    /// The weights, interleaved: for each pair of inputs, the pair's two weights for each output in
    /// turn.
    weights: [[i16; OUT]; IN],
    bias: [i32; OUT],
}

impl<const IN: usize, const OUT: usize> QuantisedLayer<IN, OUT> {
    pub fn of(layer: &Layer<IN, OUT>) -> QuantisedLayer<IN, OUT> {
        const { assert!(IN.is_multiple_of(2)) };
        let scaled = |weight: f32| weight * WEIGHT_SCALE;
        let mut weights = [[0; OUT]; IN];
        for (at, weight) in weights.as_flattened_mut().iter_mut().enumerate() {
            let (input, output) = (at / (2 * OUT) * 2 + at % 2, at / 2 % OUT);
            *weight = scaled(layer.weights[input][output]).round() as i16;
        }
        let bias = layer.bias.map(|bias| scaled(bias * UNIT as f32 + 0.5) as i32);
        QuantisedLayer { weights, bias }
    }

    #[inline(always)]
    pub fn apply(&self, inputs: &[i16; IN], vectors: Vectors) -> [i32; OUT] {
        let mut sums = self.bias;
        let (pairs, _) = self.weights.as_flattened().as_chunks();
        for (&inputs, weights) in inputs.as_chunks().0.iter().zip(pairs.as_chunks().0) {
            vectors.add_products(&mut sums, weights, inputs);
        }
        for sum in &mut sums {
            *sum >>= WEIGHT_BITS;
        }
        sums
    }

    #[inline(always)]
    pub fn activate(&self, inputs: &[i16; IN], vectors: Vectors) -> [i16; OUT] {
        activated(&self.apply(inputs, vectors))
    }
}

/// Applies a ReLU that saturates at the maximum of an `i16`.
#[inline(always)]
pub fn activated<const N: usize>(sums: &[i32; N]) -> [i16; N] {
    let mut outputs = [0; N];
    for at in 0..N {
        outputs[at] = (sums[at].clamp(i16::MIN.into(), i16::MAX.into()) as i16).max(0);
    }
    outputs
}
