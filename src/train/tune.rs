//! Tunes the search's margins and reductions by simultaneous perturbation stochastic approximation
//! (SPSA). Each iteration perturbs all parameters at random, plays a pair of games against the
//! opposite perturbation, and moves the parameters towards the winner.

use anyhow::Result;
use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::duel::play_pair;
use super::games::GameLog;
use super::player::Variant;
use crate::ai::search::Tuning;
use crate::engine::Rules;

/// The initial learning rate: the fraction of its step size by which one won game moves each
/// parameter.
const RATE: f64 = 0.015;

/// Plays `pairs` pairs of games and returns the tuned parameters.
pub fn tune(
    start: &Variant,
    rules: Rules,
    pairs: u64,
    seed: u64,
    log: &mut GameLog,
) -> Result<Tuning> {
    let mut rng = SmallRng::seed_from_u64(seed);
    // Each parameter's offset from its starting value, in units of its step size.
    let mut offsets = vec![0.0; start.tuning.clone().knobs().len()];
    let progress = ProgressBar::new(pairs);
    for pair in 0..pairs {
        let signs: Vec<f64> =
            offsets.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let variants = [1.0, -1.0].map(|sign| {
            let perturbed =
                offsets.iter().zip(&signs).map(|(offset, direction)| offset + sign * direction);
            Variant { tuning: shifted(start.tuning, perturbed), ..start.clone() }
        });
        let lead: i8 =
            play_pair(&variants, rules, rng.random(), log)?.map(|result| result as i8).iter().sum();
        let rate = RATE * (1.0 - 0.7 * pair as f64 / pairs as f64);
        for (offset, direction) in offsets.iter_mut().zip(signs) {
            *offset += rate * f64::from(lead) * direction;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(shifted(start.tuning, offsets.into_iter()))
}

/// Returns `tuning` with each parameter shifted by the given multiple of its step size.
fn shifted(mut tuning: Tuning, steps: impl Iterator<Item = f64>) -> Tuning {
    for (knob, steps) in tuning.knobs().into_iter().zip(steps) {
        *knob.value = (*knob.value + (steps * f64::from(knob.step)).round() as i32).max(knob.least);
    }
    tuning
}
