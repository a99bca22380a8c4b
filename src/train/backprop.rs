//! One sample's loss, and its gradient.

use super::model::{FloatRow, Weights, add};
use super::samples::{Sample, Samples};
use crate::ai::eval::network::{CHANNELS, FEATURES, Layer, POOL_SCALE, head_index};
use crate::ai::eval::pattern::{self, BLANK, REACH, STRETCHES};
use crate::ai::eval::ring;
use crate::ai::position::{SQUARES, STRIDE, Square};
use crate::ai::vector::{add_scaled, dot};

/// The value's loss counts this many times the policy's.
const VALUE_WEIGHT: f32 = 4.0;

/// A square's four lines, and its ring.
const INPUTS: usize = 5;

/// Sums over samples. Both losses are in nats above the least possible.
#[derive(Default)]
pub struct Losses {
    pub value: f64,
    pub policy: f64,
    pub values: u64,
    pub policies: u64,
}

#[repr(C, align(64))]
struct ActiveSquare {
    features: [f32; FEATURES],
    square: Square,
    /// In the mover's view.
    patterns: [u16; INPUTS],
}

pub struct Pass {
    squares: Vec<ActiveSquare>,
    /// Each square's logit, and later the loss's slope with respect to it.
    logits: [f32; SQUARES],
    pub losses: Losses,
}

/// Adds a layer's gradient, and returns the slope at its inputs where they are active.
#[inline(always)]
pub fn back<const IN: usize, const OUT: usize>(
    layer: &Layer<IN, OUT>,
    gradient: &mut Layer<IN, OUT>,
    inputs: &[f32; IN],
    slope: &[f32; OUT],
) -> [f32; IN] {
    add(&mut gradient.bias, slope);
    let mut earlier = [0.0; IN];
    for at in (0..IN).filter(|&at| inputs[at] > 0.0) {
        add_scaled(&mut gradient.weights[at], slope, inputs[at]);
        earlier[at] = dot(&layer.weights[at], slope);
    }
    earlier
}

impl Pass {
    pub fn new() -> Pass {
        Pass { squares: Vec::new(), logits: [0.0; SQUARES], losses: Losses::default() }
    }

    #[inline(always)]
    pub fn run(
        &mut self,
        weights: &Weights,
        samples: &Samples,
        sample: &Sample,
        gradient: Option<&mut Weights>,
    ) {
        let (rules, lines, side) = samples.board(sample);
        let (table, rings) = (pattern::table(), ring::table());
        let mut pooled = [0.0; FEATURES];
        self.squares.clear();
        for row in 0..rules.height() {
            for column in 0..rules.width() {
                let square = Square::from_index(row * STRIDE + column);
                let mut patterns = [rings[usize::from(ring::code(&lines, square))]; INPUTS];
                for (direction, pattern) in patterns[..4].iter_mut().enumerate() {
                    *pattern = table[lines.stretch(square, direction, REACH) as usize % STRETCHES];
                }
                self.logits[square.index()] = 0.0;
                if patterns != [BLANK; INPUTS] {
                    for pattern in &mut patterns {
                        *pattern = pattern::viewed(*pattern, side.index()) as u16;
                    }
                    let features = features(weights, &patterns);
                    add_scaled(&mut pooled, &features, POOL_SCALE);
                    self.squares.push(ActiveSquare { square, patterns, features });
                }
            }
        }
        let head_index = head_index(rules.rule(), side);
        let head = &weights.heads[head_index];
        let first = head.first.activate(&pooled);
        let second = head.second.activate(&first);
        let value_slope = self.value_slope(head.log_odds(&second), sample.chance);
        let policy = head.policy.apply(&first);
        self.policy_slopes(&policy, sample);
        let Some(gradient) = gradient else { return };

        let mut policy_slope = [0.0; FEATURES];
        for active in &self.squares {
            add_scaled(&mut policy_slope, &active.features, self.logits[active.square.index()]);
        }
        let head_gradient = &mut gradient.heads[head_index];
        add_scaled(&mut head_gradient.value, &second, value_slope);
        let second_slope =
            std::array::from_fn(
                |at| if second[at] > 0.0 { head.value[at] * value_slope } else { 0.0 },
            );
        let mut first_slope = back(&head.second, &mut head_gradient.second, &first, &second_slope);
        add(
            &mut first_slope,
            &back(&head.policy, &mut head_gradient.policy, &first, &policy_slope),
        );
        let pooled_slope = back(&head.first, &mut head_gradient.first, &pooled, &first_slope)
            .map(|slope| slope * POOL_SCALE);
        let mut bias_slope = [0.0; CHANNELS];
        for active in &self.squares {
            let logit_slope = self.logits[active.square.index()];
            for view in 0..2 {
                let mut slope = [0.0; CHANNELS];
                for (slope, at) in slope.iter_mut().zip(view * CHANNELS..) {
                    let through = pooled_slope[at] + policy[at] * logit_slope;
                    *slope = if active.features[at] > 0.0 { through } else { 0.0 };
                }
                add(&mut bias_slope, &slope);
                for pattern in active.patterns {
                    add(&mut gradient.rows[pattern::viewed(pattern, view)].0, &slope);
                }
            }
        }
        add(&mut gradient.bias, &bias_slope);
    }

    fn value_slope(&mut self, log_odds: f32, target: f32) -> f32 {
        let chance = 1.0 / (1.0 + (-log_odds).exp());
        let divergence =
            |target: f32, chance: f32| target * (target.max(1e-6) / chance.max(1e-6)).ln();
        self.losses.value +=
            f64::from(divergence(target, chance) + divergence(1.0 - target, 1.0 - chance));
        self.losses.values += 1;
        VALUE_WEIGHT * (chance - target)
    }

    #[inline(always)]
    fn policy_slopes(&mut self, policy: &[f32; FEATURES], sample: &Sample) {
        let Some(best) = sample.best else { return };
        let mut top = 0.0f32;
        for active in self.squares.iter().filter(|active| sample.choices.contains(active.square)) {
            let logit = dot(&active.features, policy);
            self.logits[active.square.index()] = logit;
            top = top.max(logit);
        }
        let mut total = 0.0;
        for square in sample.choices.iter() {
            let logit = &mut self.logits[square.index()];
            // The floor keeps denormal numbers, which are slow, out of the gradient.
            *logit = (*logit - top).max(-25.0).exp();
            total += *logit;
        }
        sample.choices.iter().for_each(|square| self.logits[square.index()] /= total);
        self.losses.policy -= f64::from(self.logits[best.index()].ln());
        self.losses.policies += 1;
        self.logits[best.index()] -= 1.0;
    }
}

#[inline(always)]
fn features(weights: &Weights, patterns: &[u16; INPUTS]) -> [f32; FEATURES] {
    let mut features = [0.0; FEATURES];
    for (view, features) in features.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
        let mut sums: FloatRow = weights.bias;
        for &pattern in patterns {
            add(&mut sums, &weights.rows[pattern::viewed(pattern, view)].0);
        }
        for (feature, sum) in features.iter_mut().zip(sums) {
            *feature = if sum > 0.0 { sum } else { 0.0 };
        }
    }
    features
}
