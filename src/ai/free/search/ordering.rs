//! Move ordering: the evaluator's policy, plus the history, killer move and countermove heuristics.

use super::scale::MAX_PLY;
use super::tuning::Tuning;
use crate::ai::free::eval::{Evaluator, LOGIT_UNIT, RatedMove};
use crate::ai::free::position::{Position, SQUARES, Square, SquareSet};

/// The maximum magnitude of a history score.
const HISTORY_LIMIT: i32 = 1 << 12;

/// The statistics from earlier beta cutoffs that improve the order of moves.
pub struct MoveOrdering {
    /// For each side and square, the history score: how often that move caused a cutoff.
    history: [[i16; SQUARES]; 2],
    /// For each side and square, the logit that the history score adds to the move's rating.
    bonuses: [[i16; SQUARES]; 2],
    /// For each side and each previous move of the opponent, the reply that last caused a cutoff.
    counters: [[Option<Square>; SQUARES]; 2],
    /// For each ply, the move that last caused a cutoff.
    killers: [Option<Square>; MAX_PLY],
}

impl MoveOrdering {
    pub fn new() -> MoveOrdering {
        MoveOrdering {
            history: [[0; SQUARES]; 2],
            bonuses: [[0; SQUARES]; 2],
            counters: [[None; SQUARES]; 2],
            killers: [None; MAX_PLY],
        }
    }

    /// Records that `best` caused a beta cutoff at a depth of `plies`, after the moves in `failed`
    /// did not.
    pub fn record_cutoff(
        &mut self,
        position: &Position,
        tuning: &Tuning,
        best: Square,
        failed: &SquareSet,
        plies: i32,
    ) {
        let side = position.to_move().index();
        self.killers[position.history().len()] = Some(best);
        if let Some(last) = position.history().last() {
            self.counters[side][last.square.index()] = Some(best);
        }
        let bonus =
            (plies * plies * tuning.history_growth + tuning.history_step).min(HISTORY_LIMIT / 4);
        for (square, change) in failed.iter().map(|square| (square, -bonus)).chain([(best, bonus)])
        {
            let record = &mut self.history[side][square.index()];
            *record += (change - i32::from(*record) * bonus / HISTORY_LIMIT) as i16;
            self.bonuses[side][square.index()] =
                ((i32::from(*record) * tuning.history_weight) >> HISTORY_LIMIT.ilog2()) as i16;
        }
    }

    /// Fills `list` with `squares`, each rated by the evaluator's policy plus the heuristics'
    /// bonuses.
    pub fn rate(
        &mut self,
        position: &Position,
        evaluator: &mut Evaluator,
        tuning: &Tuning,
        squares: &SquareSet,
        list: &mut Vec<RatedMove>,
    ) {
        list.clear();
        evaluator.rate(position, squares, list);
        let side = position.to_move().index();
        let wall = Square::from_index(SQUARES - 1);
        let killer = self.killers[position.history().len()].unwrap_or(wall);
        let counter = position
            .history()
            .last()
            .and_then(|last| self.counters[side][last.square.index()])
            .unwrap_or(wall);
        let bonuses = &mut self.bonuses[side];
        let add_bonuses = |bonuses: &mut [i16; SQUARES], sign: i32| {
            bonuses[killer.index()] += (sign * tuning.killer_bonus) as i16;
            bonuses[counter.index()] += (sign * tuning.counter_bonus) as i16;
        };
        add_bonuses(bonuses, 1);
        for rated in list {
            *rated = rated.raised(bonuses[rated.square().index()].into());
        }
        add_bonuses(bonuses, -1);
    }
}

/// Returns the policy's uncertainty about the best move: the log-sum-exp of the ratings in `list`,
/// minus the best rating. It is zero if one move has all the probability.
#[inline(always)]
pub fn doubt(list: &[RatedMove]) -> i32 {
    // A float's bits are nearly its logarithm. That gives both exp and log in integer arithmetic,
    // which vectorises and gives the same result on every machine.
    const FRACTION: u32 = f32::MANTISSA_DIGITS - 1;
    const BITS_PER_STEP: i32 =
        ((1 << FRACTION) as f32 / std::f32::consts::LN_2) as i32 / LOGIT_UNIT;
    const CERTAIN: i32 = 4096f32.to_bits() as i32;
    const UNSHIFTED: i32 = ((1 << FRACTION) as f32).to_bits() as i32 >> FRACTION;
    let Some(best) = RatedMove::ABOVE_ALL.next_in(list) else { return 0 };
    let odds = |rated: &RatedMove| {
        let bits = CERTAIN - (best.rating() - rated.rating()).min(9 * LOGIT_UNIT) * BITS_PER_STEP;
        (bits & ((1 << FRACTION) - 1) | 1 << FRACTION) >> (UNSHIFTED - (bits >> FRACTION)).min(31)
    };
    ((list.iter().map(odds).sum::<i32>() as f32).to_bits() as i32 - CERTAIN) / BITS_PER_STEP
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::engine::testing::seeded(200))]

        #[test]
        fn doubt_is_near_the_log_of_the_summed_odds(
            ratings in proptest::collection::vec(-600..600, 1..100),
        ) {
            let rated = |(at, &rating)| RatedMove::new(Square::from_index(at), rating);
            let list = Vec::from_iter((0..).zip(&ratings).map(rated));
            let (best, unit) = (ratings.iter().max().unwrap(), f64::from(LOGIT_UNIT));
            let odds: f64 =
                ratings.iter().map(|rating| (f64::from(rating - best) / unit).exp()).sum();
            assert!((f64::from(doubt(&list)) - odds.ln() * unit).abs() < 6.0);
        }
    }
}
