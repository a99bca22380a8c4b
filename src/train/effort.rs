//! Fits the network with which the solver estimates the work that a proof needs.
//!
//! Training runs in rounds. Each round searches with the previous round's weights, so what is
//! learnt from short proofs gradually extends to long proofs. The network predicts the base-2
//! logarithm of the work, which is the number of nodes that the solver visits.

use std::path::Path;

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::adam::Adam;
use super::backprop::backpropagate;
use crate::ai::solver::effort::{CHANNELS, EffortNetwork, POOL_SCALE, for_each_input};
use crate::ai::solver::samples::{self, WorkSample};
use crate::ai::vector::{Vectors, add_scaled};
use crate::engine::{Rule, Rules};
use crate::sys::atomic_file::{self, Readers};

/// The boards to train on: width, height, k and relative frequency.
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
/// Each round trains on the samples of this many latest rounds.
const ROUNDS_IN_TRAINING_SET: usize = 3;
/// The maximum number of optimiser steps in a round.
const STEPS: usize = 20_000;
const BATCH: usize = 64;
/// The learning rate at the start of each round.
const RATE: f32 = 0.005;
const ADAM: Adam = Adam { epsilon: 0.1, floor: 0.0 };
/// The magnitude to which an error in the base-2 logarithm of the work is clipped.
const MAX_ERROR: f32 = 4.0;
/// The gradient that raises the estimate for a losing move, until it nears `HOPELESS`.
const LOSING_MOVE_GRADIENT: f32 = 1.5;
/// The base-2 logarithm of the work that is a high enough estimate for a losing move.
const HOPELESS: f32 = 14.0;

/// Trains the network from random weights and writes it to `output`. Round `n` plays `n * games`
/// games.
pub fn fit_effort(
    output: &Path,
    rounds: usize,
    games: usize,
    seed: u64,
    report: &mut dyn FnMut(String) -> Result<()>,
) -> Result<()> {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let mut effort = EffortNetwork::zeroed();
    effort.weights_mut().fill_with(|| rng.random_range(-0.15..0.15));
    let (mut samples, mut round_starts) = (Vec::new(), Vec::new());
    for round in 1..=rounds {
        round_starts.push(samples.len());
        for _ in 0..round * games {
            let &(width, height, win, _) = BOARDS.choose_weighted(rng, |board| board.3)?;
            let rules = Rules::new(width, height, win, Rule::Freestyle)?;
            samples.extend(samples::from_one_game(rules, &effort, rng));
        }
        let unseen = &samples[round_starts[round - 1]..];
        let error = mean_error(&effort, unseen);
        report(format!(
            "round {round}: {} samples, misjudged by {error:.2} doublings",
            unseen.len()
        ))?;
        let training_set = &samples[round_starts[round.saturating_sub(ROUNDS_IN_TRAINING_SET)]..];
        optimise(&mut effort, training_set, rng);
    }
    let bytes: Vec<u8> = effort.weights_mut().iter().flat_map(|it| it.to_le_bytes()).collect();
    atomic_file::replace(output, bytes, Readers::Usual)
        .with_context(|| output.display().to_string())
}

fn mean_error(effort: &EffortNetwork, samples: &[WorkSample]) -> f32 {
    let errors =
        samples.iter().map(|sample| add_gradient(effort, sample, &mut EffortNetwork::zeroed()));
    errors.sum::<f32>() / samples.len() as f32
}

/// Runs Adam on random batches of `samples`, with a learning rate that falls linearly to zero.
fn optimise(effort: &mut EffortNetwork, samples: &[WorkSample], rng: &mut SmallRng) {
    let mut moments = vec![(0.0f32, 1.0f32); effort.weights_mut().len()];
    let steps = STEPS.min(samples.len());
    for step in 0..steps {
        let mut gradient = EffortNetwork::zeroed();
        Vectors::detect().run(
            #[inline(always)]
            || {
                for sample in samples.sample(rng, BATCH) {
                    add_gradient(effort, sample, &mut gradient);
                }
            },
        );
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        let grads = gradient.weights_mut().iter().zip(&mut moments);
        for (weight, (grad, (mean, square))) in effort.weights_mut().iter_mut().zip(grads) {
            // The tiny addition stops an unused weight's running means from becoming denormal
            // numbers, which are slow.
            *weight -= ADAM.step(grad + 1e-9, mean, square, rate);
        }
    }
}

/// Adds the gradient for one sample to `gradient`, and returns the sample's mean absolute error.
#[inline(always)]
fn add_gradient(effort: &EffortNetwork, sample: &WorkSample, gradient: &mut EffortNetwork) -> f32 {
    let mut features = [[0.0; CHANNELS]; 64 * samples::WORDS];
    let mut grads = features;
    let pooled = effort.pool_features(&sample.windows, &mut features);
    let (head, head_gradient) = (&effort.heads[sample.mover], &mut gradient.heads[sample.mover]);
    let (position_term, count) = (head.position_term(&pooled), sample.moves.len() as f32);
    let (mut shared_grad, mut errors) = (0.0, 0.0);
    for &(cell, work) in &sample.moves {
        let log_work = position_term + head.move_term(&features[cell]);
        let error = if work.is_finite() {
            ((1.0 + log_work.exp2()) / work).log2().clamp(-MAX_ERROR, MAX_ERROR)
        } else {
            -LOSING_MOVE_GRADIENT / (1.0 + (log_work - HOPELESS).exp2())
        };
        // No proof takes less than one visit, but the estimate should still rank easy moves.
        let grad = error * (0.2 + 0.8 / (1.0 + (-log_work).exp2())) / count.sqrt();
        add_scaled(&mut head_gradient.cell_weights, &features[cell], grad);
        add_scaled(&mut grads[cell], &head.cell_weights, grad);
        shared_grad += grad;
        errors += error.abs();
    }
    let hidden = head.hidden.activate(&pooled);
    add_scaled(&mut head_gradient.pooled_weights, &pooled, shared_grad);
    add_scaled(&mut head_gradient.hidden_weights, &hidden, shared_grad);
    let hidden_grad = std::array::from_fn(|at| {
        if hidden[at] > 0.0 { head.hidden_weights[at] * shared_grad } else { 0.0 }
    });
    let mut pooled_grad =
        backpropagate(&head.hidden, &mut head_gradient.hidden, &pooled, &hidden_grad);
    add_scaled(&mut pooled_grad, &head.pooled_weights, shared_grad);
    for cell in sample.windows.cells() {
        add_scaled(&mut grads[cell], &pooled_grad, POOL_SCALE);
        for (grad, &feature) in grads[cell].iter_mut().zip(&features[cell]) {
            *grad = if feature > 0.0 { *grad } else { 0.0 };
        }
        add_scaled(&mut gradient.bias, &grads[cell], 1.0);
    }
    for_each_input(&sample.windows, |cell, row| {
        add_scaled(&mut gradient.rows[row], &grads[cell], 1.0)
    });
    errors / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_on_new_samples_falls_and_the_file_has_the_embedded_size() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut errors) = (folder.path().join("effort.bin"), Vec::<f32>::new());
        fit_effort(&path, 2, 25, 1, &mut |line| {
            errors.push(line.rsplit(' ').nth(1).unwrap().parse()?);
            Ok(())
        })
        .unwrap();
        assert!(errors[1] < errors[0], "{errors:?}");
        assert_eq!(std::fs::read(&path).unwrap().len(), size_of::<EffortNetwork>());
    }
}
