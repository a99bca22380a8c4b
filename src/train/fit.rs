//! Fits the evaluation network to self-play games, using Adam with weight decay.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::{SeedableRng, rngs::SmallRng, seq::SliceRandom};

use super::adam::Adam;
use super::backprop::{Losses, Pass};
use super::model::{
    self, BIAS, Factors, Gradients, OWN_HEADS, OWN_ROWS, PARAMETERS, SHARED, SHARED_HEADS, Weights,
};
use super::samples::Samples;
use crate::ai::eval::Network;
use crate::ai::vector::Vectors;
use crate::sys::atomic_file::{self, Readers};
use crate::sys::hashing::scatter;

const BATCH: usize = 1024;
/// The number of steps over which the learning rate rises from zero.
const WARM_UP_STEPS: f32 = 100.0;
const ADAM: Adam = Adam { epsilon: 0.02, floor: 1e-20 };

/// The state needed to resume an interrupted run.
struct Checkpoint {
    epochs_done: u64,
    /// The parameters, then Adam's running means of the gradient, then those of its square.
    values: Vec<f32>,
}

/// The settings of one training run.
pub struct FitOptions<'a> {
    /// The network to continue from, or `None` to start from random weights.
    pub start: Option<&'a Network>,
    pub epochs: u64,
    /// The peak learning rate.
    pub rate: f32,
    pub seed: u64,
}

/// Fits a network to the games in `files` and writes it to `output`. A checkpoint file next to
/// `output` lets the same command resume from the last completed epoch.
pub fn fit(
    files: &[PathBuf],
    output: &Path,
    FitOptions { start, epochs, rate, seed }: FitOptions,
    report: &mut dyn FnMut(String) -> Result<()>,
) -> Result<()> {
    let learnt = start.map_or(0, |network| network.positions);
    let samples = Samples::read(files, learnt)?;
    ensure!(
        samples.training.len() >= BATCH,
        "too few positions to train on: {}",
        samples.training.len()
    );
    report(format!(
        "{} positions to train on, {} to validate",
        samples.training.len(),
        samples.validation.len()
    ))?;
    let checkpoint = output.with_extension("checkpoint");
    // This hash identifies the run, so that a checkpoint of a different run is ignored.
    let run = [epochs, samples.training.len() as u64, learnt, rate.to_bits().into()]
        .into_iter()
        .fold(scatter(seed), |run, number| scatter(run ^ number));
    let mut state =
        Checkpoint::resume(&checkpoint, run).unwrap_or_else(|| Checkpoint::new(start, seed));
    let start = start.map_or_else(Weights::zeroed, Weights::of);
    let (factors, vectors) = (Factors::new()?, Vectors::detect());
    let (mut weights, mut grads, mut gradient) =
        (Weights::zeroed(), Gradients::zeroed(), vec![0.0; PARAMETERS]);
    let batches = (samples.training.len() / BATCH) as u64;
    let progress = ProgressBar::new(epochs * batches).with_position(state.epochs_done * batches);
    let mut pass = Pass::new();
    factors.compose_weights(&start, &state.values, &mut weights);
    for epoch in state.epochs_done..epochs {
        let mut order: Vec<_> = samples.training.iter().collect();
        order.shuffle(&mut SmallRng::seed_from_u64(scatter(seed) ^ epoch));
        for (step, batch) in (epoch * batches..).zip(order.chunks_exact(BATCH)) {
            let schedule = ((step + 1) as f32 / WARM_UP_STEPS)
                .min(1.0 - step as f32 / (epochs * batches) as f32);
            vectors.run(
                #[inline(always)]
                || {
                    for sample in batch {
                        pass.run(&weights, &samples, sample, Some(&mut grads));
                    }
                    factors.backpropagate(&mut grads, &mut gradient);
                    state.optimise(&gradient, rate * schedule);
                    factors.compose_weights(&start, &state.values, &mut weights);
                },
            );
            progress.inc(1);
        }
        let training = std::mem::take(&mut pass.losses);
        for sample in &samples.validation {
            pass.run(&weights, &samples, sample, None);
        }
        let validation = std::mem::take(&mut pass.losses);
        progress.suspend(|| {
            report(format!(
                "epoch {}: training {}; validation {}",
                epoch + 1,
                means(&training),
                means(&validation)
            ))
        })?;
        state.epochs_done = epoch + 1;
        replace_file(&checkpoint, &state.to_bytes(run))?;
    }
    progress.finish_and_clear();
    let positions = learnt + samples.new_positions.len() as u64;
    replace_file(output, &Network::new(positions, weights.rows, weights.heads).to_bytes())?;
    std::fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())
}

fn means(losses: &Losses) -> String {
    format!(
        "value {:.4}, policy {:.4}",
        losses.value / losses.values as f64,
        losses.policy / losses.policies as f64
    )
}

fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    atomic_file::replace(path, bytes, Readers::Usual).with_context(|| path.display().to_string())
}

impl Checkpoint {
    fn new(start: Option<&Network>, seed: u64) -> Checkpoint {
        let mut values = model::initial_parameters(start, &mut SmallRng::seed_from_u64(seed));
        values.resize(3 * PARAMETERS, 0.0);
        Checkpoint { epochs_done: 0, values }
    }

    fn to_bytes(&self, run: u64) -> Vec<u8> {
        [bytemuck::cast_slice(&[run, self.epochs_done]), bytemuck::cast_slice(&self.values)]
            .concat()
    }

    /// Loads the checkpoint file. Returns `None` if it is missing, damaged or from a different run.
    fn resume(checkpoint: &Path, run: u64) -> Option<Checkpoint> {
        let bytes = std::fs::read(checkpoint).ok()?;
        let (header, values) = bytes.split_at_checked(size_of::<[u64; 2]>())?;
        let [saved_run, epochs_done]: [u64; 2] = bytemuck::pod_read_unaligned(header);
        let matches = saved_run == run && values.len() == 3 * PARAMETERS * size_of::<f32>();
        matches.then(|| Checkpoint { epochs_done, values: bytemuck::pod_collect_to_vec(values) })
    }

    /// Takes one optimiser step. Each group of parameters has its own share of the learning rate
    /// and its own weight decay.
    #[inline(always)]
    fn optimise(&mut self, gradient: &[f32], base_rate: f32) {
        let (parameters, moments) = self.values.split_at_mut(PARAMETERS);
        let (means, squares) = moments.split_at_mut(PARAMETERS);
        for (part, share, decay) in [
            (OWN_ROWS, 0.5, 0.5),
            (SHARED, 1.0, 0.05),
            (BIAS, 1.0, 0.0),
            (SHARED_HEADS, 0.5, 0.02),
            (OWN_HEADS, 0.1, 0.5),
        ] {
            let rate = base_rate * share;
            let moments = means[part.clone()].iter_mut().zip(&mut squares[part.clone()]);
            for ((parameter, grad), (mean, square)) in
                parameters[part.clone()].iter_mut().zip(&gradient[part]).zip(moments)
            {
                // The learning rate scales the weight decay too, as in AdamW.
                *parameter -= rate * (ADAM.step(*grad, mean, square, 1.0) + decay * *parameter);
            }
        }
        parameters[BIAS].iter_mut().for_each(|bias| *bias = bias.min(0.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::eval::weights_for;
    use crate::engine::Rules;

    #[test]
    fn a_fit_continues_from_its_starting_weights_and_counts_each_position_once() {
        let folder = tempfile::tempdir().unwrap();
        let [games, weights] = ["games.txt", "weights.bin"].map(|name| folder.path().join(name));
        crate::train::generate(&"nodes=100".parse().unwrap(), Rules::GOMOKU, &games, 60, 1)
            .unwrap();
        let refit = |start: &Network, copies: usize| {
            let options = FitOptions { start: Some(start), epochs: 1, rate: 0.0, seed: 1 };
            fit(&vec![games.clone(); copies], &weights, options, &mut |_| Ok(())).unwrap();
            Network::from_bytes(&std::fs::read(&weights).unwrap()).unwrap()
        };
        let shipped = Network::embedded(weights_for(Rules::GOMOKU).unwrap());
        let once = refit(&shipped, 1);
        assert!(once.positions > shipped.positions + BATCH as u64 / 2);
        assert_eq!(refit(&shipped, 2).positions, once.positions);
        assert_eq!(refit(&once, 1).positions, once.positions);
        let mut once = once;
        once.positions = shipped.positions;
        assert!(once.to_bytes() == shipped.to_bytes());
    }

    #[test]
    fn the_loss_falls_and_an_interrupted_run_resumes_to_the_same_weights() {
        let folder = tempfile::tempdir().unwrap();
        let [games, weights] = ["games.txt", "weights.bin"].map(|name| folder.path().join(name));
        crate::train::generate(&"nodes=100".parse().unwrap(), Rules::GOMOKU, &games, 150, 1)
            .unwrap();
        let run = |max_lines: usize| {
            let mut lines = Vec::new();
            let options = FitOptions { start: None, epochs: 4, rate: 0.004, seed: 1 };
            let result = fit(std::slice::from_ref(&games), &weights, options, &mut |line| {
                lines.push(line);
                anyhow::ensure!(lines.len() <= max_lines);
                Ok(())
            });
            result.map(|()| (lines, std::fs::read(&weights).unwrap()))
        };
        let (lines, whole) = run(usize::MAX).unwrap();
        let last_number = |line: &str| line.rsplit(' ').next().unwrap().parse::<f32>().unwrap();
        assert!(last_number(&lines[4]) < last_number(&lines[1]), "{lines:?}");
        assert!(Network::from_bytes(&whole).is_ok());

        assert!(run(3).is_err());
        let (resumed_lines, resumed) = run(usize::MAX).unwrap();
        assert_eq!(resumed_lines[1..], lines[3..]);
        assert!(resumed == whole);
    }
}
