//! Fits the evaluation network to self-play games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::{SeedableRng, rngs::SmallRng, seq::SliceRandom};

use super::backprop::Backward;
use super::forward::Forward;
use super::loss::{Losses, OutputGradient};
use super::model::{Factors, Gradients, PARAMETERS, Weights};
use super::optimiser::Optimiser;
use super::rehearsal::add_rehearsals;
use super::samples::{Sample, Samples, Target};
use crate::ai::eval::Network;
use crate::ai::vector::Vectors;
use crate::sys::atomic_file::{self, Readers};
use crate::sys::hashing::scatter;

const BATCH: usize = 1024;
/// The number of steps over which the learning rate rises from zero.
const WARM_UP_STEPS: f32 = 100.0;

/// The settings of one training run.
pub struct FitOptions<'a> {
    /// The network to continue from, or `None` to start from random weights.
    pub start: Option<&'a Arc<Network>>,
    /// The number of positions to rehearse for each position of the games.
    pub rehearse: f32,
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
    FitOptions { start, rehearse, epochs, rate, seed }: FitOptions,
    report: &mut dyn FnMut(String) -> Result<()>,
) -> Result<()> {
    let learnt = start.map_or(0, |network| network.positions);
    let mut samples = Samples::read(files, learnt)?;
    ensure!(
        samples.training.len() >= BATCH,
        "too few positions to train on: {}",
        samples.training.len()
    );
    let searched = samples.training.len();
    if let Some(network) = start {
        let count = (searched as f32 * rehearse) as usize;
        add_rehearsals(&mut samples, network, count, &mut SmallRng::seed_from_u64(seed));
    }
    let (different, new_positions) = samples.count_positions();
    report(format!(
        "{searched} searched and {} rehearsed positions, {different} of them different; {} to validate",
        samples.training.len() - searched,
        samples.validation.len()
    ))?;
    let checkpoint = output.with_extension("checkpoint");
    // This hash identifies the run, so that a checkpoint of a different run is ignored.
    let run = [epochs, samples.training.len() as u64, learnt, rate.to_bits().into()]
        .into_iter()
        .fold(scatter(seed), |run, number| scatter(run ^ number));
    let start = start.map(Arc::as_ref);
    let mut optimiser =
        Optimiser::resume(&checkpoint, run).unwrap_or_else(|| Optimiser::new(start, seed));
    let start = start.map_or_else(Weights::zeroed, Weights::of);
    let (factors, vectors) = (Factors::new()?, Vectors::detect());
    let (mut weights, mut grads, mut gradient) =
        (Weights::zeroed(), Gradients::zeroed(), vec![0.0; PARAMETERS]);
    let batches = (samples.training.len() / BATCH) as u64;
    let progress =
        ProgressBar::new(epochs * batches).with_position(optimiser.epochs_done * batches);
    let mut pass = Pass::new(&start, &samples);
    factors.compose_weights(&start, optimiser.parameters(), &mut weights);
    for epoch in optimiser.epochs_done..epochs {
        let mut order: Vec<_> = samples.training.iter().collect();
        order.shuffle(&mut SmallRng::seed_from_u64(scatter(seed) ^ epoch));
        for (step, batch) in (epoch * batches..).zip(order.chunks_exact(BATCH)) {
            let schedule = ((step + 1) as f32 / WARM_UP_STEPS)
                .min(1.0 - step as f32 / (epochs * batches) as f32);
            vectors.run(
                #[inline(always)]
                || {
                    for sample in batch {
                        pass.learn(&weights, sample, &mut grads);
                    }
                    factors.backpropagate(&mut grads, &mut gradient);
                    optimiser.step(&gradient, rate * schedule);
                    factors.compose_weights(&start, optimiser.parameters(), &mut weights);
                },
            );
            progress.inc(1);
        }
        let training = std::mem::take(&mut pass.losses);
        vectors.run(
            #[inline(always)]
            || {
                for sample in &samples.validation {
                    pass.compare(&weights, sample);
                }
            },
        );
        let validation = std::mem::take(&mut pass.losses);
        progress.suspend(|| {
            report(format!(
                "epoch {}: training {}; validation {}",
                epoch + 1,
                means(&training),
                means(&validation)
            ))
        })?;
        optimiser.epochs_done = epoch + 1;
        replace_file(&checkpoint, &optimiser.to_bytes(run))?;
    }
    progress.finish_and_clear();
    let positions = learnt + new_positions;
    replace_file(output, &Network::new(positions, weights.rows, weights.heads).to_bytes())?;
    std::fs::remove_file(&checkpoint).with_context(|| checkpoint.display().to_string())
}

/// The buffers for passing samples through the network, and the losses so far.
struct Pass<'a> {
    /// The starting weights, which label the rehearsed positions.
    start: &'a Weights,
    samples: &'a Samples,
    forward: Forward,
    teacher: Forward,
    at_outputs: OutputGradient,
    backward: Box<Backward>,
    losses: Losses,
}

impl<'a> Pass<'a> {
    fn new(start: &'a Weights, samples: &'a Samples) -> Pass<'a> {
        Pass {
            start,
            samples,
            forward: Forward::new(),
            teacher: Forward::new(),
            at_outputs: OutputGradient::default(),
            backward: bytemuck::zeroed_box(),
            losses: Losses::default(),
        }
    }

    /// Evaluates `sample`, and compares the outputs with its target.
    #[inline(always)]
    fn compare(&mut self, weights: &Weights, sample: &Sample) {
        self.forward.run(weights, self.samples, sample);
        match sample.target {
            Target::Search { value, best } => {
                self.at_outputs.against_search(&self.forward, value, best, &mut self.losses)
            }
            Target::Rehearsal { has_value } => {
                self.teacher.run(self.start, self.samples, sample);
                self.at_outputs.against_teacher(&self.forward, &self.teacher, has_value);
            }
        }
    }

    /// Adds the gradient of the sample's loss to `gradient`.
    #[inline(always)]
    fn learn(&mut self, weights: &Weights, sample: &Sample, gradient: &mut Gradients) {
        self.compare(weights, sample);
        let head = usize::from(sample.head);
        self.backward.run(&self.forward, (head, &weights.heads[head]), &self.at_outputs, gradient);
    }
}

fn means(losses: &Losses) -> String {
    format!(
        "value {:.5}, policy {:.4}",
        losses.value / losses.values as f64,
        losses.policy / losses.policies as f64
    )
}

fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    atomic_file::replace(path, bytes, Readers::Usual).with_context(|| path.display().to_string())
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
        let refit = |start: &Arc<Network>, copies: usize| {
            let options =
                FitOptions { start: Some(start), rehearse: 0.5, epochs: 1, rate: 0.0, seed: 1 };
            fit(&vec![games.clone(); copies], &weights, options, &mut |_| Ok(())).unwrap();
            Arc::new(Network::from_bytes(&std::fs::read(&weights).unwrap()).unwrap())
        };
        let shipped = Network::embedded(weights_for(Rules::GOMOKU).unwrap());
        let once = refit(&shipped, 1);
        assert!(once.positions > shipped.positions + BATCH as u64 / 2);
        assert_eq!(refit(&shipped, 2).positions, once.positions);
        assert_eq!(refit(&once, 1).positions, once.positions);
        let mut once = Arc::into_inner(once).unwrap();
        once.positions = shipped.positions;
        assert!(once.to_bytes() == shipped.to_bytes());
    }

    #[test]
    fn rehearsal_keeps_what_the_starting_weights_knew() {
        let folder = tempfile::tempdir().unwrap();
        let [poor, good, weights] =
            ["poor.txt", "good.txt", "weights.bin"].map(|name| folder.path().join(name));
        for (variant, games) in [("weights=none,nodes=64", &poor), ("nodes=200", &good)] {
            crate::train::generate(&variant.parse().unwrap(), Rules::GOMOKU, games, 80, 1).unwrap();
        }
        let samples = Samples::read(&[good], 0).unwrap();
        let losses = |network: &Network| {
            let weights = Weights::of(network);
            let mut pass = Pass::new(&weights, &samples);
            samples.training.iter().for_each(|sample| pass.compare(&weights, sample));
            pass.losses.value + pass.losses.policy
        };
        let shipped = Network::embedded(weights_for(Rules::GOMOKU).unwrap());
        // Both fits take equally many steps.
        let forgotten = [(0.0, 4), (3.0, 1)].map(|(rehearse, epochs)| {
            let options =
                FitOptions { start: Some(&shipped), rehearse, epochs, rate: 0.02, seed: 1 };
            fit(std::slice::from_ref(&poor), &weights, options, &mut |_| Ok(())).unwrap();
            losses(&Network::from_bytes(&std::fs::read(&weights).unwrap()).unwrap())
                - losses(&shipped)
        });
        assert!(forgotten[0] > 0.0 && forgotten[1] < forgotten[0] / 2.0, "{forgotten:?}");
    }

    #[test]
    fn the_loss_falls_and_an_interrupted_run_resumes_to_the_same_weights() {
        let folder = tempfile::tempdir().unwrap();
        let [games, weights] = ["games.txt", "weights.bin"].map(|name| folder.path().join(name));
        crate::train::generate(&"nodes=100".parse().unwrap(), Rules::GOMOKU, &games, 150, 1)
            .unwrap();
        let run = |max_lines: usize| {
            let mut lines = Vec::new();
            let options =
                FitOptions { start: None, rehearse: 0.0, epochs: 4, rate: 0.004, seed: 1 };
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
