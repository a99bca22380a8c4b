//! Rehearsal, which keeps a fit from forgetting what its starting network learnt from games that are
//! gone. The fit also trains on fresh positions that are labelled by the starting network itself.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, rngs::SmallRng};

use super::samples::{Origin, Samples, Target};
use crate::ai::eval::{Evaluator, LOGIT_UNIT, MAX_MOVES, Network, RatedMove};

/// The number of moves that are played from one searched position.
const ROLLOUT_MOVES: usize = 12;

/// Adds `count` positions to rehearse to the training samples. They are reached from the searched
/// positions by moves that are drawn from the policy of `network`.
pub fn add_rehearsals(
    samples: &mut Samples,
    network: &Arc<Network>,
    count: usize,
    rng: &mut SmallRng,
) {
    let searched = samples.training.len();
    let (mut evaluator, mut rated) = (Evaluator::new(Some(Arc::clone(network))), Vec::new());
    // Some rollouts add nothing. The bound ends the loop even if all of them do.
    for _ in 0..count {
        if samples.training.len() >= searched + count {
            break;
        }
        let (rules, _, moves) = samples.game(&samples.training[rng.random_range(0..searched)]);
        let mut moves = moves.to_vec();
        let mut position = samples.empty_board(rules);
        evaluator.reset(&position);
        moves.iter().for_each(|&square| position.make(square));
        let start = moves.len();
        while moves.len() < MAX_MOVES.min(start + ROLLOUT_MOVES) && position.static_win().is_none()
        {
            let sample = samples.sample(&mut position, |has_value| Target::Rehearsal { has_value });
            let blocks = position.must_block().map(|it| it.squares().iter().copied().collect());
            rated.clear();
            let choices = sample.as_ref().map(|sample| sample.choices).or(blocks);
            evaluator.rate(&position, &choices.unwrap_or_default(), &mut rated);
            if let Some(sample) = sample.filter(|_| moves.len() > start) {
                samples.training.push(sample);
                samples.positions.push((position.key(), Origin::Rehearsal));
            }
            rated.retain(|rated| position.is_legal(rated.square()));
            let odds =
                |rated: &RatedMove| (f64::from(rated.rating()) / f64::from(LOGIT_UNIT)).exp();
            let Ok(chosen) = rated.choose_weighted(rng, odds) else { break };
            position.make(chosen.square());
            moves.push(chosen.square());
        }
        samples.end_game(rules, moves);
    }
}
