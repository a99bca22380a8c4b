//! The evaluation network's backward pass for one training sample.

use bytemuck::cast;

use super::forward::{Forward, MAX_POLICY_WEIGHT};
use super::loss::OutputGradient;
use super::model::{FloatRow, Gradients, add};
use crate::ai::eval::head::{Head, INPUTS, MAXIMUM_SCALE};
use crate::ai::eval::interaction::{MAX_PRODUCT, PRODUCT_SHIFT, PRODUCTS, Plane, SENDERS};
use crate::ai::eval::layer::{Layer, UNIT};
use crate::ai::eval::pattern;
use crate::ai::eval::rows::{CHANNELS, FEATURES, NO_STONES, ROW_SCALE};
use crate::ai::position::SQUARES;
use crate::ai::vector::{add_scaled, dot, prefetch};

/// The factor from the sum of the features to the head's input. The head reads the integer sum
/// unchanged, but in its own fixed-point unit.
const POOL_SCALE: f32 = ROW_SCALE as f32 / UNIT as f32;

/// A move whose logit has a smaller gradient than this is left out of the policy weights' gradient.
const NEGLIGIBLE: f32 = 1e-4;

/// The slope of a penalty on each inactive unit of the head's first layer. Without it, half of those
/// units soon become inactive for every position, and then never learn again.
const REVIVAL: f32 = 0.0005;
/// The number of squares by which the prefetching of the rows' gradients runs ahead.
const PREFETCH_DISTANCE: usize = 3;

/// The gradient at the pooled values, in the unit of a square's inputs.
#[derive(Clone, Copy)]
struct PooledGradient {
    sums: [f32; INPUTS],
    maxima: [f32; INPUTS],
}

impl PooledGradient {
    /// Returns the gradient that pooling passes to input number `at` of a square. If several squares
    /// have the maximum, each gets its whole gradient.
    #[inline(always)]
    fn at_square(&self, at: usize, is_maximum: bool) -> f32 {
        self.sums[at] + masked(self.maxima[at], is_maximum)
    }
}

/// The buffers for a backward pass.
#[derive(bytemuck::Zeroable)]
pub struct Backward {
    /// The gradient at the logit of each active square.
    logits: [f32; SQUARES],
    contexts: Plane<u8>,
    /// The gradient at each square's context. It is zero between passes.
    context_grads: Plane<f32>,
    sender_grads: Plane<f32>,
    receiver_grads: Plane<f32>,
}

/// Adds a layer's gradient to `gradient`, given the gradient `grad` at its outputs. Returns the
/// gradient at its inputs, which is zero where the preceding ReLU is inactive.
#[inline(always)]
pub fn backpropagate<const IN: usize, const OUT: usize>(
    layer: &Layer<IN, OUT>,
    gradient: &mut Layer<IN, OUT>,
    inputs: &[f32; IN],
    grad: &[f32; OUT],
) -> [f32; IN] {
    add(&mut gradient.bias, grad);
    let mut input_grad = [0.0; IN];
    for at in (0..IN).filter(|&at| inputs[at] > 0.0) {
        add_scaled(&mut gradient.weights[at], grad, inputs[at]);
        input_grad[at] = dot(&layer.weights[at], grad);
    }
    input_grad
}

impl Backward {
    /// Adds the gradient of one sample to `gradient`. `forward` is the sample's forward pass through
    /// `head`, which is number `head_index`, and `at_outputs` is the gradient of its loss.
    #[inline(always)]
    pub fn run(
        &mut self,
        forward: &Forward,
        (head_index, head): (usize, &Head),
        at_outputs: &OutputGradient,
        gradient: &mut Gradients,
    ) {
        let policy_grad = self.through_logits(forward, &at_outputs.logits);
        let grads = &mut gradient.heads[head_index];
        let Forward { pooled, first, second, .. } = forward;
        let second_grad =
            backpropagate(&head.outputs, &mut grads.outputs, second, &at_outputs.outputs);
        let mut first_grad = backpropagate(&head.second, &mut grads.second, first, &second_grad);
        add(&mut first_grad, &backpropagate(&head.policy, &mut grads.policy, first, &policy_grad));
        for (grad, &output) in first_grad.iter_mut().zip(first) {
            *grad -= masked(REVIVAL, output <= 0.0);
        }
        let [mut sums, mut maxima]: [[f32; INPUTS]; 2] =
            cast(backpropagate(&head.first, &mut grads.first, pooled, &first_grad));
        sums.iter_mut().for_each(|grad| *grad *= POOL_SCALE);
        maxima.iter_mut().for_each(|grad| *grad *= POOL_SCALE * f32::from(MAXIMUM_SCALE));
        let pooled_grad = PooledGradient { sums, maxima };
        self.through_products(forward, &pooled_grad);
        self.through_features(forward, &pooled_grad, gradient);
    }

    /// Spreads the gradients of the choices' `logits` over the active squares. Returns the gradient
    /// at the policy weights.
    #[inline(always)]
    fn through_logits(&mut self, forward: &Forward, logits: &[f32]) -> [f32; INPUTS] {
        self.logits[..forward.squares.len()].fill(0.0);
        let mut policy_grad = [0.0; INPUTS];
        for (choice, &grad) in forward.choices.iter().zip(logits) {
            self.logits[choice.at] = grad;
            if grad.abs() > NEGLIGIBLE {
                let (inputs, grad) = (forward.inputs(choice.at), grad / ROW_SCALE as f32);
                (0..INPUTS).for_each(|at| policy_grad[at] += f32::from(inputs[at]) * grad);
            }
        }
        // A clamped weight may only move back into its range.
        for (grad, &weight) in policy_grad.iter_mut().zip(&forward.policy) {
            let is_blocked = (weight.abs() >= MAX_POLICY_WEIGHT) & (*grad * weight < 0.0);
            *grad = if is_blocked { 0.0 } else { *grad };
        }
        policy_grad
    }

    /// Finds the gradients at the senders and the receivers.
    #[inline(always)]
    fn through_products(&mut self, forward: &Forward, pooled_grad: &PooledGradient) {
        const SCALE: f32 = 1.0 / (1 << PRODUCT_SHIFT) as f32;
        let layer = &forward.interactions;
        layer.senders.sum_lines(
            &forward.area,
            u8::saturating_add,
            #[inline(always)]
            |square, contexts: &[u8; 4 * PRODUCTS]| self.contexts.set_run(square, contexts),
        );
        for (active, &logit_grad) in forward.squares.iter().zip(&self.logits) {
            let contexts = *self.contexts.at(active.square);
            let receivers = layer.receivers.run::<PRODUCTS>(active.square, 0);
            let products = layer.products.run::<PRODUCTS>(active.square, 0);
            let (mut receiver_grad, mut context_grad) = ([0.0; PRODUCTS], [0.0; PRODUCTS]);
            for at in 0..PRODUCTS {
                let input = FEATURES + at;
                let grad = pooled_grad.at_square(input, products[at] == forward.maxima[input])
                    + forward.policy[input] * logit_grad;
                let grad = masked(grad * SCALE, products[at] < MAX_PRODUCT);
                receiver_grad[at] = grad * f32::from(contexts[at]);
                context_grad[at] = masked(grad * f32::from(receivers[at]), contexts[at] < u8::MAX);
            }
            *self.receiver_grads.at(active.square) = receiver_grad;
            *self.context_grads.at(active.square) = context_grad;
        }
        // A square is in the context of each square that is in its own context.
        self.context_grads.sum_lines(
            &forward.area,
            |left, right| left + right,
            #[inline(always)]
            |square, sums| *self.sender_grads.at(square) = *sums,
        );
        for active in &forward.squares {
            *self.context_grads.at(active.square) = [0.0; PRODUCTS];
        }
    }

    /// Adds the gradient at each square's features to the rows of its patterns, and to its bias.
    #[inline(always)]
    fn through_features(
        &mut self,
        forward: &Forward,
        pooled_grad: &PooledGradient,
        gradient: &mut Gradients,
    ) {
        let (pooled_grad, policy, maxima) = (*pooled_grad, forward.policy, forward.maxima);
        for (at, (active, features)) in forward.squares.iter().zip(&forward.features).enumerate() {
            if let Some(later) = forward.squares.get(at + PREFETCH_DISTANCE) {
                for pattern in later.patterns {
                    let both_views = &gradient.rows[usize::from(pattern & !1)..][..2];
                    let halves =
                        both_views.iter().flat_map(|row| [&row.0[0], &row.0[CHANNELS / 2]]);
                    halves.for_each(|cache_line| prefetch(cache_line));
                }
            }
            let logit_grad = self.logits[at];
            let [senders, receivers]: [[[f32; SENDERS]; 2]; 2] = cast([
                *self.sender_grads.at(active.square),
                *self.receiver_grads.at(active.square),
            ]);
            let none = [0.0; SENDERS];
            let mut grad: [f32; FEATURES] = cast([
                [senders[0], receivers[0], none, none],
                [senders[1], receivers[1], none, none],
            ]);
            let features: [u8; FEATURES] = cast(*features);
            for at in 0..FEATURES {
                let through = grad[at]
                    + pooled_grad.at_square(at, features[at] == maxima[at])
                    + policy[at] * logit_grad;
                // The gradient does not pass a feature that is clipped at either end.
                grad[at] = masked(through, features[at].wrapping_sub(1) < i8::MAX as u8 - 1);
            }
            let views: [FloatRow; 2] = cast(grad);
            // One loop over the patterns that have a stone is mispredicted less often than a test of
            // each pattern.
            let mut left = 0u32;
            for (at, blank) in NO_STONES.into_iter().enumerate() {
                left |= u32::from(active.patterns[at] & !1 != blank) << at;
            }
            while left != 0 {
                let pattern = active.patterns[left.trailing_zeros() as usize];
                add(&mut gradient.rows[pattern::viewed(pattern, 0)].0, &views[0]);
                add(&mut gradient.rows[pattern::viewed(pattern, 1)].0, &views[1]);
                left &= left - 1;
            }
            let mut both = views[0];
            add(&mut both, &views[1]);
            add(&mut gradient.biases[usize::from(active.zone)], &both);
        }
    }
}

/// Returns `grad` if it `passes`, and else zero, in a way that the compiler vectorises.
#[inline(always)]
fn masked(grad: f32, passes: bool) -> f32 {
    f32::from_bits(grad.to_bits() & u32::from(passes).wrapping_neg())
}
