//! The evaluation network's forward and backward pass for one training sample.

use bytemuck::Zeroable;

use super::model::{FloatRow, Gradients, Weights, add, dequantise};
use super::samples::{Sample, Samples, ValueTarget};
use crate::ai::eval::head::{FALL, RISE, VALUE};
use crate::ai::eval::layer::{Layer, UNIT};
use crate::ai::eval::pattern::{self, REACH, STRETCHES};
use crate::ai::eval::ring::{self, AROUND, CODES, MIDDLE_DIGIT};
use crate::ai::eval::rows::{
    CHANNELS, FEATURES, NO_STONES, Patterns, RING, ROW_SCALE, Views, row_offset,
};
use crate::ai::logistic;
use crate::ai::position::{SQUARES, STRIDE, Square, stone};
use crate::ai::vector::{LANES, add_scaled, dot};
use crate::engine::Side;

/// The weight of the value loss, relative to the policy loss.
const VALUE_WEIGHT: f32 = 4.0;
/// The weight of each swing's loss, relative to the policy loss. A swing is the network's
/// prediction of how far a search will lower or raise the score.
const SWING_WEIGHT: f32 = 0.3;
/// The fraction of positions in which a search should move the score by more than the predicted
/// swing. The swing is fitted by quantile regression.
const SWING_EXCEEDED_RATE: f32 = 0.1;
/// The range of the swing's natural logarithm. The search treats all swings beyond either end
/// alike.
const SWING_LOG_RANGE: (f32, f32) = (-2.5, 1.8);
/// The factor from the sum of the features to the head's input. The head reads the integer sum
/// unchanged, but in its own fixed-point unit.
const POOL_SCALE: f32 = ROW_SCALE as f32 / UNIT as f32;

/// The value and policy losses summed over samples, in nats above the minimum possible loss.
#[derive(Default)]
pub struct Losses {
    pub value: f64,
    pub policy: f64,
    /// The number of samples summed in `value`.
    pub values: u64,
    /// The number of samples summed in `policy`.
    pub policies: u64,
}

/// A square that has a stone in one of its patterns, or that is a candidate move.
#[derive(Clone, Copy, Zeroable)]
struct ActiveSquare {
    square: Square,
    /// The square's patterns from the view of the side to move.
    patterns: Patterns,
}

/// The buffers for a forward and backward pass, and the losses accumulated so far.
pub struct Pass {
    squares: Vec<ActiveSquare>,
    features: Vec<Views>,
    /// Each candidate move's index in `squares`, paired first with its logit and later with the
    /// gradient of the loss with respect to that logit.
    choices: Vec<(usize, f32)>,
    pub losses: Losses,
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

impl Pass {
    pub fn new() -> Pass {
        Pass {
            squares: Vec::new(),
            features: Vec::new(),
            choices: Vec::new(),
            losses: Losses::default(),
        }
    }

    /// Evaluates `sample` and adds to the losses. If `gradient` is given, also adds the sample's
    /// gradient to it.
    #[inline(always)]
    pub fn run(
        &mut self,
        weights: &Weights,
        samples: &Samples,
        sample: &Sample,
        gradient: Option<&mut Gradients>,
    ) {
        self.find_squares(samples, sample);
        self.features.resize(self.squares.len(), Views::zeroed());
        let mut totals = [0; FEATURES];
        for (active, features) in self.squares.iter().zip(&mut self.features) {
            *features = weights.rows.features(&active.patterns.map(row_offset));
            let features: [i8; FEATURES] = bytemuck::cast(*features);
            (0..FEATURES).for_each(|at| totals[at] += i32::from(features[at]));
        }
        let pooled = totals.map(|total| total as f32 / UNIT as f32);
        let head = &weights.heads[usize::from(sample.head)];
        let first = head.first.activate(&pooled);
        let second = head.second.activate(&first);
        let outputs = head.outputs.apply(&second);
        let output_grad = sample
            .value_target
            .map_or([0.0; LANES], |value_target| self.output_grad(&outputs, value_target));
        let policy = head.policy.apply(&first);
        self.policy_grads(&policy, sample);
        let Some(gradient) = gradient else { return };
        let policy_weight = policy_weight(outputs[VALUE], sample.value_target);
        let (mut policy_grad, mut logit_grads) = ([0.0; FEATURES], [0.0; SQUARES]);
        for &(at, grad) in &self.choices {
            let grad = grad * policy_weight;
            add_scaled(&mut policy_grad, &floats(&self.features[at]), grad);
            logit_grads[at] = grad;
        }
        let grads = &mut gradient.heads[usize::from(sample.head)];
        let second_grad = backpropagate(&head.outputs, &mut grads.outputs, &second, &output_grad);
        let mut first_grad = backpropagate(&head.second, &mut grads.second, &first, &second_grad);
        add(&mut first_grad, &backpropagate(&head.policy, &mut grads.policy, &first, &policy_grad));
        let pooled_grad = backpropagate(&head.first, &mut grads.first, &pooled, &first_grad)
            .map(|grad| grad * POOL_SCALE);
        let mut bias_grad = [0.0; CHANNELS];
        for ((active, features), &logit_grad) in
            self.squares.iter().zip(&self.features).zip(&logit_grads)
        {
            let (features, mut grad): (&[i8; FEATURES], _) =
                (bytemuck::cast_ref(features), [0.0; FEATURES]);
            for at in 0..FEATURES {
                let is_unclipped = features[at].wrapping_add(1) > 1;
                let through = (pooled_grad[at] + policy[at] * logit_grad).to_bits();
                grad[at] = f32::from_bits(through & u32::from(is_unclipped).wrapping_neg());
            }
            let views: [FloatRow; 2] = bytemuck::cast(grad);
            for (pattern, blank) in active.patterns.into_iter().zip(NO_STONES) {
                if pattern & !1 != blank {
                    add(&mut gradient.rows[pattern::viewed(pattern, 0)].0, &views[0]);
                    add(&mut gradient.rows[pattern::viewed(pattern, 1)].0, &views[1]);
                }
            }
            add(&mut bias_grad, &views[0]);
            add(&mut bias_grad, &views[1]);
        }
        add(&mut gradient.bias, &bias_grad);
    }

    /// Fills `squares` with the active squares of the sample's position.
    #[inline(always)]
    fn find_squares(&mut self, samples: &Samples, sample: &Sample) {
        let (rules, empty, moves) = samples.game(sample);
        let (mut lines, mut codes) = (empty.clone(), [0; SQUARES]);
        for (at, &square) in moves.iter().enumerate() {
            let stone = stone(Side::BOTH[at % 2]);
            lines.flip(square, stone);
            codes[square.index()] += u16::from(stone) * MIDDLE_DIGIT;
            for at in 0..AROUND {
                codes[ring::neighbour(square, at).index()] +=
                    u16::from(stone) * ring::digit_seen_from(at);
            }
        }
        let (table, rings, mover) = (pattern::table(), ring::table(), moves.len() as u16 % 2);
        self.squares.resize(rules.width() * rules.height(), ActiveSquare::zeroed());
        let mut count = 0;
        for row in 0..rules.height() {
            for column in 0..rules.width() {
                let square = Square::from_index(row * STRIDE + column);
                let active = &mut self.squares[count];
                let mut seen = rings[usize::from(codes[square.index()]) % CODES];
                (active.square, active.patterns[RING]) = (square, seen ^ mover);
                for (direction, first) in NO_STONES[..RING].iter().enumerate() {
                    let pattern =
                        table[lines.stretch(square, direction, REACH) as usize % STRETCHES];
                    active.patterns[direction] = (first + pattern) ^ mover;
                    seen |= pattern;
                }
                count += usize::from(seen != pattern::BLANK || sample.choices.contains(square));
            }
        }
        self.squares.truncate(count);
    }

    /// Adds the value loss, and returns the gradient at the value and swing outputs.
    fn output_grad(&mut self, outputs: &[f32; LANES], value_target: ValueTarget) -> [f32; LANES] {
        let (chance, target) = (logistic(outputs[VALUE]), value_target.chance);
        let divergence =
            |target: f32, chance: f32| target * (target.max(1e-6) / chance.max(1e-6)).ln();
        self.losses.value +=
            f64::from(divergence(target, chance) + divergence(1.0 - target, 1.0 - chance));
        self.losses.values += 1;
        let mut grad = [0.0; LANES];
        grad[VALUE] = VALUE_WEIGHT * (chance - target);
        let change = value_target.searched - outputs[VALUE];
        for (output, change) in [(FALL, -change), (RISE, change)] {
            let (min, max) = SWING_LOG_RANGE;
            let is_exceeded = change.max(1e-6).ln().clamp(min, max) > outputs[output];
            grad[output] = SWING_WEIGHT * (SWING_EXCEEDED_RATE - f32::from(is_exceeded));
        }
        grad
    }

    /// Adds the policy loss (softmax cross-entropy), and fills `choices` with the gradient at each
    /// candidate move's logit.
    #[inline(always)]
    fn policy_grads(&mut self, policy: &[f32; FEATURES], sample: &Sample) {
        self.choices.clear();
        let Some(best) = sample.best else { return };
        self.choices.resize(self.squares.len(), (0, 0.0));
        let mut count = 0;
        for (at, active) in self.squares.iter().enumerate() {
            self.choices[count].0 = at;
            count += usize::from(sample.choices.contains(active.square));
        }
        self.choices.truncate(count);
        let mut max_logit = f32::MIN;
        let mut quantised = [0; FEATURES];
        (0..FEATURES).for_each(|at| quantised[at] = (policy[at] * UNIT as f32) as i16);
        for (at, logit) in &mut self.choices {
            let features: &[i8; FEATURES] = bytemuck::cast_ref(&self.features[*at]);
            let products = features
                .iter()
                .zip(&quantised)
                .map(|(&feature, &weight)| i32::from(feature) * i32::from(weight));
            *logit = products.sum::<i32>() as f32 / (UNIT * ROW_SCALE) as f32;
            max_logit = if *logit > max_logit { *logit } else { max_logit };
        }
        let mut total = 0.0;
        for (_, logit) in &mut self.choices {
            // The floor keeps denormal numbers, which are slow, out of the gradient.
            *logit = (*logit - max_logit).max(-25.0).exp();
            total += *logit;
        }
        for (at, grad) in &mut self.choices {
            *grad /= total;
            if self.squares[*at].square == best {
                self.losses.policy -= f64::from(grad.ln());
                *grad -= 1.0;
            }
        }
        self.losses.policies += 1;
    }
}

/// Returns a position's weight in the policy loss. The search most needs the policy where a move
/// does far better than the static estimate, so such positions weigh more.
fn policy_weight(estimate: f32, value_target: Option<ValueTarget>) -> f32 {
    const FULL_SURPRISE: f32 = 0.2;
    const UNSURPRISING: f32 = 0.3;
    const SURPRISING: f32 = 3.8;
    // A win by continuous fours (VCF) has no value target. It gets a medium weight, because the
    // search finds it without the policy, only later.
    let surprise = value_target.map_or(0.5, |value_target| {
        (logistic(value_target.searched) - logistic(estimate)) / FULL_SURPRISE
    });
    UNSURPRISING + (SURPRISING - UNSURPRISING) * surprise.clamp(0.0, 1.0)
}

#[inline(always)]
fn floats(features: &Views) -> [f32; FEATURES] {
    bytemuck::cast([dequantise(&features.0[0]), dequantise(&features.0[1])])
}
