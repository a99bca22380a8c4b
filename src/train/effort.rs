//! Fitting the solver's estimate of effort, in rounds: each searches with the last round's weights,
//! so what is learnt of short proofs works its way up to long ones.

use std::path::Path;

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::backprop::back;
use crate::ai::solver::effort::{CHANNELS, Effort, POOL_SCALE, for_each_input};
use crate::ai::solver::lessons::{self, Lesson};
use crate::ai::vector::{Vectors, add_scaled};
use crate::engine::{Rule, Rules};
use crate::sys::draft::{self, Readers};

/// Width, height, k, and share of the games.
const BOARDS: [(usize, usize, usize, u32); 12] = [
    (8, 8, 5, 10),
    (9, 7, 5, 2),
    (8, 7, 5, 2),
    (9, 6, 5, 2),
    (12, 5, 5, 2),
    (9, 9, 5, 1),
    (5, 5, 4, 1),
    (6, 5, 4, 1),
    (8, 4, 4, 4),
    (9, 9, 6, 1),
    (10, 10, 6, 2),
    (11, 11, 7, 1),
];
const ROUNDS_KEPT: usize = 3;
const STEPS: usize = 20_000;
const BATCH: usize = 64;
const RATE: f32 = 0.005;
/// An error counts for at most this many doublings.
const MOST_ERROR: f32 = 4.0;
/// A move that loses is pushed up by this much, until it is rated at about `HOPELESS` doublings.
const LOSS_PUSH: f32 = 1.5;
const HOPELESS: f32 = 14.0;

/// Starts from random weights. Round `n` plays `n` times `games` games.
pub fn fit_effort(
    output: &Path,
    rounds: usize,
    games: usize,
    seed: u64,
    report: &mut dyn FnMut(String) -> Result<()>,
) -> Result<()> {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let mut effort = Effort::zeroed();
    effort.weights_mut().fill_with(|| rng.random_range(-0.15..0.15));
    let (mut lessons, mut round_starts) = (Vec::new(), Vec::new());
    for round in 1..=rounds {
        round_starts.push(lessons.len());
        for _ in 0..round * games {
            let &(width, height, win, _) = BOARDS.choose_weighted(rng, |board| board.3)?;
            let rules = Rules::new(width, height, win, Rule::Freestyle)?;
            lessons.extend(lessons::from_one_game(rules, &effort, rng));
        }
        let unseen = &lessons[round_starts[round - 1]..];
        let error = mean_error(&effort, unseen);
        report(format!(
            "round {round}: {} lessons, misjudged by {error:.2} doublings",
            unseen.len()
        ))?;
        let kept = &lessons[round_starts[round.saturating_sub(ROUNDS_KEPT)]..];
        descend(&mut effort, kept, rng);
    }
    let bytes: Vec<u8> = effort.weights_mut().iter().flat_map(|it| it.to_le_bytes()).collect();
    draft::replace(output, bytes, Readers::Usual).with_context(|| output.display().to_string())
}

fn mean_error(effort: &Effort, lessons: &[Lesson]) -> f32 {
    let errors = lessons.iter().map(|lesson| learn(effort, lesson, &mut Effort::zeroed()));
    errors.sum::<f32>() / lessons.len() as f32
}

/// Adam, at a rate that falls to nothing.
fn descend(effort: &mut Effort, lessons: &[Lesson], rng: &mut SmallRng) {
    let mut moments = vec![(0.0f32, 1.0f32); effort.weights_mut().len()];
    let steps = STEPS.min(lessons.len());
    for step in 0..steps {
        let mut gradient = Effort::zeroed();
        Vectors::detect().run(
            #[inline(always)]
            || {
                for lesson in lessons.sample(rng, BATCH) {
                    learn(effort, lesson, &mut gradient);
                }
            },
        );
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        let slopes = gradient.weights_mut().iter().zip(&mut moments);
        for (weight, (slope, (mean, square))) in effort.weights_mut().iter_mut().zip(slopes) {
            // The addition keeps denormal numbers, which are slow, out of an unused weight's means.
            let slope = slope + 1e-9;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 0.1);
        }
    }
}

/// Adds one lesson's gradient, and returns its mean error.
#[inline(always)]
fn learn(effort: &Effort, lesson: &Lesson, gradient: &mut Effort) -> f32 {
    let mut features = [[0.0; CHANNELS]; 64 * lessons::WORDS];
    let mut slopes = features;
    let pooled = effort.read(&lesson.windows, &mut features);
    let (head, head_gradient) = (&effort.heads[lesson.mover], &mut gradient.heads[lesson.mover]);
    let (of_position, count) = (head.of_position(&pooled), lesson.moves.len() as f32);
    let (mut shared_slope, mut errors) = (0.0, 0.0);
    for &(cell, work) in &lesson.moves {
        let doublings = of_position + head.of_move(&features[cell]);
        let error = if work.is_finite() {
            ((1.0 + doublings.exp2()) / work).log2().clamp(-MOST_ERROR, MOST_ERROR)
        } else {
            -LOSS_PUSH / (1.0 + (doublings - HOPELESS).exp2())
        };
        // No proof takes less than one visit, but easy moves are still to be told apart.
        let slope = error * (0.2 + 0.8 / (1.0 + (-doublings).exp2())) / count.sqrt();
        add_scaled(&mut head_gradient.of_cell, &features[cell], slope);
        add_scaled(&mut slopes[cell], &head.of_cell, slope);
        shared_slope += slope;
        errors += error.abs();
    }
    let hidden = head.hidden.activate(&pooled);
    add_scaled(&mut head_gradient.of_pooled, &pooled, shared_slope);
    add_scaled(&mut head_gradient.of_hidden, &hidden, shared_slope);
    let hidden_slope =
        std::array::from_fn(
            |at| if hidden[at] > 0.0 { head.of_hidden[at] * shared_slope } else { 0.0 },
        );
    let mut pooled_slope = back(&head.hidden, &mut head_gradient.hidden, &pooled, &hidden_slope);
    add_scaled(&mut pooled_slope, &head.of_pooled, shared_slope);
    for cell in lesson.windows.cells() {
        add_scaled(&mut slopes[cell], &pooled_slope, POOL_SCALE);
        for (slope, &feature) in slopes[cell].iter_mut().zip(&features[cell]) {
            *slope = if feature > 0.0 { *slope } else { 0.0 };
        }
        add_scaled(&mut gradient.bias, &slopes[cell], 1.0);
    }
    for_each_input(&lesson.windows, |cell, row| {
        add_scaled(&mut gradient.rows[row], &slopes[cell], 1.0)
    });
    errors / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_on_new_lessons_falls_and_the_file_has_the_size_that_is_built_in() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut errors) = (folder.path().join("effort.bin"), Vec::<f32>::new());
        fit_effort(&path, 2, 25, 1, &mut |line| {
            errors.push(line.rsplit(' ').nth(1).unwrap().parse()?);
            Ok(())
        })
        .unwrap();
        assert!(errors[1] < errors[0], "{errors:?}");
        assert_eq!(std::fs::read(&path).unwrap().len(), size_of::<Effort>());
    }
}
