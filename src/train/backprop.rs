//! One sample's loss, and its gradient.

use bytemuck::Zeroable;

use super::model::{FloatRow, Slopes, Weights, add, widened};
use super::samples::{Sample, Samples, Worth};
use crate::ai::eval::head::{FALL, RISE, VALUE};
use crate::ai::eval::layer::{Layer, UNIT};
use crate::ai::eval::pattern::{self, REACH, STRETCHES};
use crate::ai::eval::ring::{self, AROUND, CODES, MIDDLE_DIGIT};
use crate::ai::eval::rows::{
    CHANNELS, FEATURES, NO_STONES, Patterns, RING, ROW_SCALE, Views, place,
};
use crate::ai::logistic;
use crate::ai::position::{SQUARES, STRIDE, Square, stone};
use crate::ai::vector::{LANES, add_scaled, dot};
use crate::engine::Side;

/// The value's loss counts this many times the policy's, and each swing's this many.
const VALUE_WEIGHT: f32 = 4.0;
const SWING_WEIGHT: f32 = 0.3;
/// How often a search is to move the score by more than the swing.
const SWING_SHARE: f32 = 0.1;
/// The logs of the swings beyond which the search tells none apart.
const SWING_LOGS: (f32, f32) = (-2.5, 1.8);
/// The head takes the board's sum of features as it stands, in its own unit.
const POOL_SCALE: f32 = ROW_SCALE as f32 / UNIT as f32;

/// Sums over samples. Both losses are in nats above the least possible.
#[derive(Default)]
pub struct Losses {
    pub value: f64,
    pub policy: f64,
    pub values: u64,
    pub policies: u64,
}

/// A square that has a stone in sight.
#[derive(Clone, Copy, Zeroable)]
struct ActiveSquare {
    square: Square,
    /// In the mover's view.
    patterns: Patterns,
}

pub struct Pass {
    squares: Vec<ActiveSquare>,
    features: Vec<Views>,
    /// The places in `squares` of the moves to choose among, each with its logit and later with the
    /// loss's slope with respect to that.
    choices: Vec<(usize, f32)>,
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
        Pass {
            squares: Vec::new(),
            features: Vec::new(),
            choices: Vec::new(),
            losses: Losses::default(),
        }
    }

    #[inline(always)]
    pub fn run(
        &mut self,
        weights: &Weights,
        samples: &Samples,
        sample: &Sample,
        gradient: Option<&mut Slopes>,
    ) {
        self.find_squares(samples, sample);
        self.features.resize(self.squares.len(), Views::zeroed());
        let mut totals = [0; FEATURES];
        for (active, features) in self.squares.iter().zip(&mut self.features) {
            *features = weights.rows.features(&active.patterns.map(place));
            let features: [i8; FEATURES] = bytemuck::cast(*features);
            (0..FEATURES).for_each(|at| totals[at] += i32::from(features[at]));
        }
        let pooled = totals.map(|total| total as f32 / UNIT as f32);
        let head = &weights.heads[usize::from(sample.head)];
        let first = head.first.activate(&pooled);
        let second = head.second.activate(&first);
        let outputs = head.outputs.apply(&second);
        let output_slope =
            sample.worth.map_or([0.0; LANES], |worth| self.output_slope(&outputs, worth));
        let policy = head.policy.apply(&first);
        self.policy_slopes(&policy, sample);
        let Some(gradient) = gradient else { return };
        let emphasis = emphasis(outputs[VALUE], sample.worth);
        let (mut policy_slope, mut logit_slopes) = ([0.0; FEATURES], [0.0; SQUARES]);
        for &(at, slope) in &self.choices {
            let slope = slope * emphasis;
            add_scaled(&mut policy_slope, &floats(&self.features[at]), slope);
            logit_slopes[at] = slope;
        }
        let slopes = &mut gradient.heads[usize::from(sample.head)];
        let second_slope = back(&head.outputs, &mut slopes.outputs, &second, &output_slope);
        let mut first_slope = back(&head.second, &mut slopes.second, &first, &second_slope);
        add(&mut first_slope, &back(&head.policy, &mut slopes.policy, &first, &policy_slope));
        let pooled_slope = back(&head.first, &mut slopes.first, &pooled, &first_slope)
            .map(|slope| slope * POOL_SCALE);
        let mut bias_slope = [0.0; CHANNELS];
        for ((active, features), &logit_slope) in
            self.squares.iter().zip(&self.features).zip(&logit_slopes)
        {
            let (features, mut slope): (&[i8; FEATURES], _) =
                (bytemuck::cast_ref(features), [0.0; FEATURES]);
            for at in 0..FEATURES {
                let is_unclipped = features[at].wrapping_add(1) > 1;
                let through = (pooled_slope[at] + policy[at] * logit_slope).to_bits();
                slope[at] = f32::from_bits(through & u32::from(is_unclipped).wrapping_neg());
            }
            let views: [FloatRow; 2] = bytemuck::cast(slope);
            for (pattern, blank) in active.patterns.into_iter().zip(NO_STONES) {
                if pattern & !1 != blank {
                    add(&mut gradient.rows[pattern::viewed(pattern, 0)].0, &views[0]);
                    add(&mut gradient.rows[pattern::viewed(pattern, 1)].0, &views[1]);
                }
            }
            add(&mut bias_slope, &views[0]);
            add(&mut bias_slope, &views[1]);
        }
        add(&mut gradient.bias, &bias_slope);
    }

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

    fn output_slope(&mut self, outputs: &[f32; LANES], worth: Worth) -> [f32; LANES] {
        let (chance, target) = (logistic(outputs[VALUE]), worth.chance);
        let divergence =
            |target: f32, chance: f32| target * (target.max(1e-6) / chance.max(1e-6)).ln();
        self.losses.value +=
            f64::from(divergence(target, chance) + divergence(1.0 - target, 1.0 - chance));
        self.losses.values += 1;
        let mut slope = [0.0; LANES];
        slope[VALUE] = VALUE_WEIGHT * (chance - target);
        let change = worth.searched - outputs[VALUE];
        for (output, change) in [(FALL, -change), (RISE, change)] {
            let (least, most) = SWING_LOGS;
            let is_exceeded = change.max(1e-6).ln().clamp(least, most) > outputs[output];
            slope[output] = SWING_WEIGHT * (SWING_SHARE - f32::from(is_exceeded));
        }
        slope
    }

    #[inline(always)]
    fn policy_slopes(&mut self, policy: &[f32; FEATURES], sample: &Sample) {
        self.choices.clear();
        let Some(best) = sample.best else { return };
        self.choices.resize(self.squares.len(), (0, 0.0));
        let mut count = 0;
        for (at, active) in self.squares.iter().enumerate() {
            self.choices[count].0 = at;
            count += usize::from(sample.choices.contains(active.square));
        }
        self.choices.truncate(count);
        let mut top = f32::MIN;
        let mut whole = [0; FEATURES];
        (0..FEATURES).for_each(|at| whole[at] = (policy[at] * UNIT as f32) as i16);
        for (at, logit) in &mut self.choices {
            let features: &[i8; FEATURES] = bytemuck::cast_ref(&self.features[*at]);
            let products = features
                .iter()
                .zip(&whole)
                .map(|(&feature, &weight)| i32::from(feature) * i32::from(weight));
            *logit = products.sum::<i32>() as f32 / (UNIT * ROW_SCALE) as f32;
            top = if *logit > top { *logit } else { top };
        }
        let mut total = 0.0;
        for (_, logit) in &mut self.choices {
            // The floor keeps denormal numbers, which are slow, out of the gradient.
            *logit = (*logit - top).max(-25.0).exp();
            total += *logit;
        }
        for (at, slope) in &mut self.choices {
            *slope /= total;
            if self.squares[*at].square == best {
                self.losses.policy -= f64::from(slope.ln());
                *slope -= 1.0;
            }
        }
        self.losses.policies += 1;
    }
}

/// How much a position counts for the policy. A search has most need of the move that does far
/// better than the estimate, so the policy leans to those.
fn emphasis(estimate: f32, worth: Option<Worth>) -> f32 {
    const FULL_SURPRISE: f32 = 0.2;
    const UNSURPRISING: f32 = 0.3;
    const SURPRISING: f32 = 3.8;
    // The search finds a win by fours without the policy, though later.
    let surprise =
        worth.map_or(0.5, |worth| (logistic(worth.searched) - logistic(estimate)) / FULL_SURPRISE);
    UNSURPRISING + (SURPRISING - UNSURPRISING) * surprise.clamp(0.0, 1.0)
}

#[inline(always)]
fn floats(features: &Views) -> [f32; FEATURES] {
    bytemuck::cast([widened(&features.0[0]), widened(&features.0[1])])
}
