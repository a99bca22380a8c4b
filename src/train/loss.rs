//! The evaluation network's losses, and their gradients at the network's outputs.

use super::forward::Forward;
use super::samples::ValueTarget;
use crate::ai::eval::head::{FALL, RISE, VALUE};
use crate::ai::logistic;
use crate::ai::position::Square;
use crate::ai::vector::LANES;

/// The weight of the value loss, relative to the policy loss.
const VALUE_WEIGHT: f32 = 6.0;
/// The weight of each swing's loss, relative to the policy loss. A swing is the network's
/// prediction of how far a search will lower or raise the score.
const SWING_WEIGHT: f32 = 0.3;
/// The fraction of positions in which a search should move the score by more than the predicted
/// swing. The swing is fitted by quantile regression.
const SWING_EXCEEDED_RATE: f32 = 0.1;
/// The range of the swing's natural logarithm. The search treats all swings beyond either end
/// alike.
const SWING_LOG_RANGE: (f32, f32) = (-2.5, 1.8);
/// The curvature of a swing's loss near its minimum. A rehearsed swing has a squared error of this
/// weight, so that it counts about as much as a searched one.
const SWING_CURVATURE: f32 = 0.2;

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

/// The gradient of one sample's loss at the network's outputs.
#[derive(Default)]
pub struct OutputGradient {
    pub outputs: [f32; LANES],
    /// The gradient at the logit of each of the forward pass's choices. It is empty if the sample
    /// has no policy target.
    pub logits: Vec<f32>,
}

impl OutputGradient {
    /// Compares `forward` with a search's `value` and `best` move, and adds to `losses`.
    #[inline(always)]
    pub fn against_search(
        &mut self,
        forward: &Forward,
        value: Option<ValueTarget>,
        best: Option<Square>,
        losses: &mut Losses,
    ) {
        self.outputs = [0.0; LANES];
        self.logits.clear();
        let estimate = forward.outputs[VALUE];
        if let Some(ValueTarget { chance: target, searched }) = value {
            let chance = logistic(estimate);
            let divergence =
                |target: f32, chance: f32| target * (target.max(1e-6) / chance.max(1e-6)).ln();
            losses.value +=
                f64::from(divergence(target, chance) + divergence(1.0 - target, 1.0 - chance));
            losses.values += 1;
            self.outputs[VALUE] = VALUE_WEIGHT * (chance - target);
            for (output, change) in [(FALL, estimate - searched), (RISE, searched - estimate)] {
                let (min, max) = SWING_LOG_RANGE;
                let is_exceeded = change.max(1e-6).ln().clamp(min, max) > forward.outputs[output];
                self.outputs[output] =
                    SWING_WEIGHT * (SWING_EXCEEDED_RATE - f32::from(is_exceeded));
            }
        }
        let Some(best) = best else { return };
        let weight = policy_weight(estimate, value);
        for choice in &forward.choices {
            let is_best = forward.squares[choice.at].square == best;
            if is_best {
                losses.policy -= f64::from(choice.probability.ln());
            }
            self.logits.push(weight * (choice.probability - f32::from(is_best)));
        }
        losses.policies += 1;
    }

    /// Compares `forward` with the `teacher`'s pass over the same position. The value and the swings
    /// count only if the position `has_value`.
    #[inline(always)]
    pub fn against_teacher(&mut self, forward: &Forward, teacher: &Forward, has_value: bool) {
        self.outputs = [0.0; LANES];
        if has_value {
            let [own, target] = [forward, teacher].map(|pass| pass.outputs);
            self.outputs[VALUE] = VALUE_WEIGHT * (logistic(own[VALUE]) - logistic(target[VALUE]));
            for output in [FALL, RISE] {
                self.outputs[output] =
                    SWING_WEIGHT * SWING_CURVATURE * (own[output] - target[output]);
            }
        }
        self.logits.clear();
        let pairs = forward.choices.iter().zip(&teacher.choices);
        self.logits.extend(pairs.map(|(own, target)| own.probability - target.probability));
    }
}

/// Returns a position's weight in the policy loss. The search most needs the policy where a move
/// does far better than the static estimate, so such positions weigh more.
fn policy_weight(estimate: f32, value_target: Option<ValueTarget>) -> f32 {
    const FULL_SURPRISE: f32 = 0.2;
    const UNSURPRISING: f32 = 0.6;
    const SURPRISING: f32 = 2.1;
    // A win by continuous fours (VCF) has no value target. It gets a medium weight, because the
    // search finds it without the policy, only later.
    let surprise = value_target.map_or(0.5, |value_target| {
        (logistic(value_target.searched) - logistic(estimate)) / FULL_SURPRISE
    });
    UNSURPRISING + (SURPRISING - UNSURPRISING) * surprise.clamp(0.0, 1.0)
}
