//! The evaluation network's forward pass for one training sample. It uses the search's own integer
//! code for the features and the products, and floating point for the head.

use bytemuck::{Zeroable, cast_ref};

use super::model::Weights;
use super::samples::{Sample, Samples};
use crate::ai::eval::head::{HIDDEN, INPUTS, MAXIMUM_SCALE, POLICY_SCALE, POOLED, SECOND_HIDDEN};
use crate::ai::eval::interaction::{Area, Interactions};
use crate::ai::eval::layer::UNIT;
use crate::ai::eval::pattern::{self, REACH, STRETCHES};
use crate::ai::eval::ring::{self, CODES};
use crate::ai::eval::rows::{
    FEATURES, NO_STONES, Patterns, RING, ROW_SCALE, Views, row_offset, zone,
};
use crate::ai::position::{SQUARES, STRIDE, Square, SquareSet, stone};
use crate::ai::vector::{LANES, Vectors};
use crate::engine::Side;

/// The largest magnitude of a policy weight that the search can represent.
pub const MAX_POLICY_WEIGHT: f32 = i8::MAX as f32 / POLICY_SCALE as f32;

/// A square that has a stone in one of its patterns, or that is a candidate move.
#[derive(Clone, Copy, Zeroable)]
pub struct ActiveSquare {
    pub square: Square,
    /// The square's patterns from the view of the side to move.
    pub patterns: Patterns,
    pub zone: u8,
}

/// A candidate move, and the probability that the policy gives it.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The move's index among the active squares.
    pub at: usize,
    pub probability: f32,
}

/// The values of every layer for the last sample.
pub struct Forward {
    pub squares: Vec<ActiveSquare>,
    /// The features of each entry of `squares`.
    pub features: Vec<Views>,
    /// A rectangle that holds all of `squares`.
    pub area: Area,
    pub interactions: Box<Interactions>,
    /// The maximum of each of a square's inputs over the board.
    pub maxima: [u8; INPUTS],
    pub pooled: [f32; POOLED],
    pub first: [f32; HIDDEN],
    pub second: [f32; SECOND_HIDDEN],
    pub outputs: [f32; LANES],
    pub policy: [f32; INPUTS],
    pub choices: Vec<Choice>,
}

impl Forward {
    pub fn new() -> Forward {
        Forward {
            squares: Vec::new(),
            features: Vec::new(),
            area: Area { rows: 0..0, columns: 0..0 },
            interactions: bytemuck::zeroed_box(),
            maxima: [0; INPUTS],
            pooled: [0.0; POOLED],
            first: [0.0; HIDDEN],
            second: [0.0; SECOND_HIDDEN],
            outputs: [0.0; LANES],
            policy: [0.0; INPUTS],
            choices: Vec::new(),
        }
    }

    /// Evaluates `sample` with `weights`.
    #[inline(always)]
    pub fn run(&mut self, weights: &Weights, samples: &Samples, sample: &Sample) {
        for active in &self.squares {
            self.interactions.set(active.square, &Views::zeroed());
        }
        self.find_squares(samples, sample);
        self.features.resize(self.squares.len(), Views::zeroed());
        let (mut totals, mut maxima) = ([0; INPUTS], Views::zeroed());
        for (active, features) in self.squares.iter().zip(&mut self.features) {
            *features = weights.rows.features(&active.patterns.map(row_offset), active.zone);
            maxima.raise_to(features);
            self.interactions.set(active.square, features);
            let features: [i8; FEATURES] = bytemuck::cast(*features);
            (0..FEATURES).for_each(|at| totals[at] += i32::from(features[at]));
        }
        let products = self.interactions.multiply(&self.area, Vectors::detect());
        totals[FEATURES..].copy_from_slice(&products.sums);
        self.maxima[..FEATURES].copy_from_slice(bytemuck::bytes_of(&maxima));
        self.maxima[FEATURES..].copy_from_slice(&products.maxima);
        for (at, (total, maximum)) in totals.into_iter().zip(self.maxima).enumerate() {
            self.pooled[at] = total as f32 / UNIT as f32;
            self.pooled[INPUTS + at] = f32::from(i16::from(maximum) * MAXIMUM_SCALE) / UNIT as f32;
        }
        let head = &weights.heads[usize::from(sample.head)];
        self.first = head.first.activate(&self.pooled);
        self.second = head.second.activate(&self.first);
        self.outputs = head.outputs.apply(&self.second);
        self.policy = head.policy.apply(&self.first);
        for weight in &mut self.policy {
            *weight = weight.clamp(-MAX_POLICY_WEIGHT, MAX_POLICY_WEIGHT);
        }
        self.rate_choices(&sample.choices);
    }

    /// Returns the features and the products of the active square number `at`.
    #[inline(always)]
    pub fn inputs(&self, at: usize) -> [i8; INPUTS] {
        let mut inputs = [0; INPUTS];
        let products =
            self.interactions.products.run::<{ INPUTS - FEATURES }>(self.squares[at].square, 0);
        inputs[..FEATURES].copy_from_slice(cast_ref::<_, [i8; FEATURES]>(&self.features[at]));
        inputs[FEATURES..].copy_from_slice(bytemuck::cast_slice(products));
        inputs
    }

    /// Fills `squares` with the active squares of the sample's position, and sets `area`.
    #[inline(always)]
    fn find_squares(&mut self, samples: &Samples, sample: &Sample) {
        let (rules, empty, moves) = samples.game(sample);
        let (mut lines, mut codes) = (empty.clone(), [0; SQUARES]);
        for (at, &square) in moves.iter().enumerate() {
            let stone = stone(Side::BOTH[at % 2]);
            lines.flip(square, stone);
            ring::count_stone(&mut codes, square, stone.into());
        }
        self.area = Area::around(&moves.iter().copied().collect(), rules);
        if !self.area.covers(&sample.choices) {
            self.area = Area::whole(rules);
        }
        let (table, rings, mover) = (pattern::table(), ring::table(), moves.len() as u16 % 2);
        self.squares.resize(rules.width() * rules.height(), ActiveSquare::zeroed());
        let mut count = 0;
        for row in self.area.rows.clone() {
            for column in self.area.columns.clone() {
                let square = Square::from_index(row * STRIDE + column);
                let active = &mut self.squares[count];
                let mut seen = rings[usize::from(codes[square.index()]) % CODES];
                active.zone = zone(square.point(), rules);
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

    /// Fills `choices` with the softmax of the logits of `candidates`.
    #[inline(always)]
    fn rate_choices(&mut self, candidates: &SquareSet) {
        let mut choices = std::mem::take(&mut self.choices);
        choices.resize(self.squares.len(), Choice { at: 0, probability: 0.0 });
        let mut count = 0;
        for (at, active) in self.squares.iter().enumerate() {
            choices[count].at = at;
            count += usize::from(candidates.contains(active.square));
        }
        choices.truncate(count);
        let mut quantised = [0; INPUTS];
        (0..INPUTS).for_each(|at| quantised[at] = (self.policy[at] * UNIT as f32) as i16);
        let mut max_logit = f32::MIN;
        for Choice { at, probability: logit } in &mut choices {
            let terms = self.inputs(*at).into_iter().zip(quantised);
            let dot: i32 = terms.map(|(input, weight)| i32::from(input) * i32::from(weight)).sum();
            *logit = dot as f32 / (UNIT * ROW_SCALE) as f32;
            max_logit = if *logit > max_logit { *logit } else { max_logit };
        }
        let mut total = 0.0;
        for Choice { probability, .. } in &mut choices {
            // The floor keeps denormal numbers, which are slow, out of the gradient.
            *probability = (*probability - max_logit).max(-25.0).exp();
            total += *probability;
        }
        choices.iter_mut().for_each(|choice| choice.probability /= total);
        self.choices = choices;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Score;
    use crate::ai::eval::head::VALUE;
    use crate::ai::eval::{Evaluator, LOGIT_UNIT, Network, RatedMove, weights_for};
    use crate::engine::Rules;

    #[test]
    fn training_sees_the_same_value_and_policy_as_the_search() {
        let games = tempfile::NamedTempFile::new().unwrap();
        crate::train::generate(&"nodes=100".parse().unwrap(), Rules::GOMOKU, games.path(), 60, 1)
            .unwrap();
        let mut samples = Samples::read(&[games.path().to_owned()], 0).unwrap();
        let network = Network::embedded(weights_for(Rules::GOMOKU).unwrap());
        let (weights, mut forward) = (Weights::of(&network), Forward::new());
        let mut evaluator = Evaluator::new(Some(network));
        let training = std::mem::take(&mut samples.training);
        assert!(training.len() > 200);
        for sample in &training {
            forward.run(&weights, &samples, sample);
            let (rules, _, moves) = samples.game(sample);
            let moves = moves.to_vec();
            let mut position = samples.empty_board(rules);
            evaluator.reset(&position);
            moves.iter().for_each(|&square| position.make(square));
            let chance = Score::Estimate(evaluator.evaluate(&position).score).chance();
            assert!((chance - crate::ai::logistic(forward.outputs[VALUE])).abs() < 0.02);

            let mut rated = Vec::new();
            evaluator.rate(&position, &sample.choices, &mut rated);
            let odds = |rated: &RatedMove| (rated.rating() as f32 / LOGIT_UNIT as f32).exp();
            let total: f32 = rated.iter().map(odds).sum();
            assert_eq!(rated.len(), forward.choices.len());
            for (rated, choice) in rated.iter().zip(&forward.choices) {
                assert_eq!(rated.square(), forward.squares[choice.at].square);
                assert!((odds(rated) / total - choice.probability).abs() < 0.05);
            }
        }
    }
}
