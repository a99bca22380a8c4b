//! The optimiser of the evaluation network: Muon for the large matrices that all heads share, and
//! Adam for the rest, both with weight decay. Its state is also the checkpoint of a fit.

use std::ops::Range;
use std::path::Path;

use bytemuck::{cast_slice, cast_slice_mut};
use rand::{SeedableRng, rngs::SmallRng};

use super::adam::Adam;
use super::model::{self, BIASES, OWN_HEADS, OWN_ROWS, PARAMETERS, SHARED, SHARED_HEADS};
use super::muon;
use crate::ai::eval::Network;
use crate::ai::eval::head::{HEAD_FLOATS, HIDDEN, INPUTS, POOLED, SECOND_HIDDEN};

const ADAM: Adam = Adam { epsilon: 0.02, floor: 1e-20 };
/// The groups of parameters that Adam fits, each with its share of the learning rate and its weight
/// decay.
const GROUPS: [(Range<usize>, f32, f32); 4] =
    [(OWN_ROWS, 0.12, 0.5), (SHARED, 0.5, 0.12), (BIASES, 1.0, 0.0), (OWN_HEADS, 0.1, 0.5)];
/// Muon's share of the learning rate.
const MUON_SHARE: f32 = 1.5;
/// Adam's share of the learning rate in the shared heads, where it fits the biases and the outputs.
const SHARED_HEADS_SHARE: f32 = 0.2;
const SHARED_HEADS_DECAY: f32 = 0.02;

pub struct Optimiser {
    pub epochs_done: u64,
    /// The parameters, then the running means of the gradient, then those of its square.
    values: Vec<f32>,
}

impl Optimiser {
    pub fn new(start: Option<&Network>, seed: u64) -> Optimiser {
        let mut values = model::initial_parameters(start, &mut SmallRng::seed_from_u64(seed));
        values.resize(3 * PARAMETERS, 0.0);
        Optimiser { epochs_done: 0, values }
    }

    pub fn parameters(&self) -> &[f32] {
        &self.values[..PARAMETERS]
    }

    /// Returns the checkpoint of the run that `run` identifies.
    pub fn to_bytes(&self, run: u64) -> Vec<u8> {
        [cast_slice(&[run, self.epochs_done]), cast_slice(&self.values)].concat()
    }

    /// Loads the checkpoint file. Returns `None` if it is missing, damaged or from a different run.
    pub fn resume(checkpoint: &Path, run: u64) -> Option<Optimiser> {
        let bytes = std::fs::read(checkpoint).ok()?;
        let (header, values) = bytes.split_at_checked(size_of::<[u64; 2]>())?;
        let [saved_run, epochs_done]: [u64; 2] = bytemuck::pod_read_unaligned(header);
        let matches = saved_run == run && values.len() == 3 * PARAMETERS * size_of::<f32>();
        matches.then(|| Optimiser { epochs_done, values: bytemuck::pod_collect_to_vec(values) })
    }

    /// Moves every parameter against its `gradient`.
    #[inline(always)]
    pub fn step(&mut self, gradient: &[f32], rate: f32) {
        for (part, share, decay) in GROUPS {
            self.adam(part, gradient, rate * share, decay);
        }
        self.values[BIASES].iter_mut().for_each(|bias| *bias = bias.min(0.0));
        for head in SHARED_HEADS.step_by(HEAD_FLOATS) {
            // The layers follow each other in the order of the fields of `Head`.
            let second = self.layer::<POOLED, HIDDEN>(head, gradient, rate);
            let policy = self.layer::<HIDDEN, SECOND_HIDDEN>(second, gradient, rate);
            let outputs = self.layer::<HIDDEN, INPUTS>(policy, gradient, rate);
            let end = head + HEAD_FLOATS;
            self.adam(outputs..end, gradient, rate * SHARED_HEADS_SHARE, SHARED_HEADS_DECAY);
        }
    }

    /// Takes a step in the layer whose parameters begin at index `start`. Returns the index after
    /// them.
    #[inline(always)]
    fn layer<const IN: usize, const OUT: usize>(
        &mut self,
        start: usize,
        gradient: &[f32],
        rate: f32,
    ) -> usize {
        let (weights, bias) = (start..start + IN * OUT, start + IN * OUT..start + (IN + 1) * OUT);
        let (parameters, means) = self.values.split_at_mut(PARAMETERS);
        let step = muon::step::<IN, OUT>(
            &cast_slice(&gradient[weights.clone()])[0],
            &mut cast_slice_mut(&mut means[weights.clone()])[0],
        );
        for (weight, step) in parameters[weights].iter_mut().zip(step.as_flattened()) {
            *weight -= rate * MUON_SHARE * (step + SHARED_HEADS_DECAY * *weight);
        }
        self.adam(bias.clone(), gradient, rate * SHARED_HEADS_SHARE, SHARED_HEADS_DECAY);
        bias.end
    }

    #[inline(always)]
    fn adam(&mut self, part: Range<usize>, gradient: &[f32], rate: f32, decay: f32) {
        let (parameters, moments) = self.values.split_at_mut(PARAMETERS);
        let (means, squares) = moments.split_at_mut(PARAMETERS);
        let moments = means[part.clone()].iter_mut().zip(&mut squares[part.clone()]);
        for ((parameter, grad), (mean, square)) in
            parameters[part.clone()].iter_mut().zip(&gradient[part]).zip(moments)
        {
            // The learning rate scales the weight decay too, as in AdamW.
            *parameter -= rate * (ADAM.step(*grad, mean, square, 1.0) + decay * *parameter);
        }
    }
}
