//! Tuning the search's margins and reductions by simultaneous perturbation (SPSA): all are nudged at
//! random, the nudge plays a pair of games against its opposite, and they move towards the winner.

use anyhow::Result;
use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::duel::play_pair;
use super::games::GameLog;
use super::player::Variant;
use crate::ai::search::Tuning;
use crate::engine::Rules;

/// The share of a step that one won game moves each number, at first.
const RATE: f64 = 0.015;

pub fn tune(
    start: &Variant,
    rules: Rules,
    pairs: u64,
    seed: u64,
    log: &mut GameLog,
) -> Result<Tuning> {
    let mut rng = SmallRng::seed_from_u64(seed);
    // Each number's distance from the start, in steps.
    let mut offsets = vec![0.0; start.tuning.clone().knobs().len()];
    let progress = ProgressBar::new(pairs);
    for pair in 0..pairs {
        let nudges: Vec<f64> =
            offsets.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let variants = [1.0, -1.0].map(|sign| {
            let nudged = offsets.iter().zip(&nudges).map(|(offset, nudge)| offset + sign * nudge);
            Variant { tuning: moved(start.tuning, nudged), ..start.clone() }
        });
        let lead: i8 =
            play_pair(&variants, rules, rng.random(), log)?.map(|result| result as i8).iter().sum();
        let rate = RATE * (1.0 - 0.7 * pair as f64 / pairs as f64);
        for (offset, nudge) in offsets.iter_mut().zip(nudges) {
            *offset += rate * f64::from(lead) * nudge;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(moved(start.tuning, offsets.into_iter()))
}

fn moved(mut tuning: Tuning, steps: impl Iterator<Item = f64>) -> Tuning {
    for (knob, steps) in tuning.knobs().into_iter().zip(steps) {
        *knob.value = (*knob.value + (steps * f64::from(knob.step)).round() as i32).max(knob.least);
    }
    tuning
}
