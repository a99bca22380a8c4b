//! The order in which a node tries its moves.

use super::{MAX_PLY, Tuning};
use crate::ai::eval::{Evaluator, Rated};
use crate::ai::position::{Position, SQUARES, Square, SquareSet};

const HISTORY_LIMIT: i32 = 1 << 12;

/// What earlier cut-offs say about moves.
pub struct Experience {
    history: [[i16; SQUARES]; 2],
    counters: [[Option<Square>; SQUARES]; 2],
    killers: [Option<Square>; MAX_PLY],
}

impl Experience {
    pub fn new() -> Experience {
        Experience {
            history: [[0; SQUARES]; 2],
            counters: [[None; SQUARES]; 2],
            killers: [None; MAX_PLY],
        }
    }

    /// `best` caused a cut-off, `plies` deep, after `failed` did not.
    pub fn learn(&mut self, position: &Position, best: Square, failed: &SquareSet, plies: i32) {
        let side = position.to_move().index();
        self.killers[position.history().len()] = Some(best);
        if let Some(last) = position.history().last() {
            self.counters[side][last.square.index()] = Some(best);
        }
        let bonus = (plies * plies * 16 + 32).min(HISTORY_LIMIT / 4);
        for (square, change) in failed.iter().map(|square| (square, -bonus)).chain([(best, bonus)])
        {
            let record = &mut self.history[side][square.index()];
            *record += (change - i32::from(*record) * bonus / HISTORY_LIMIT) as i16;
        }
    }

    /// Fills `list` with `squares`, rated by the evaluator and by experience.
    pub fn rate(
        &self,
        position: &Position,
        evaluator: &mut Evaluator,
        tuning: &Tuning,
        squares: &SquareSet,
        list: &mut Vec<Rated>,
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
        for rated in list {
            let square = rated.square();
            let bonus = ((i32::from(self.history[side][square.index()]) * tuning.history_weight)
                >> HISTORY_LIMIT.ilog2())
                + i32::from(square == killer) * tuning.killer_bonus
                + i32::from(square == counter) * tuning.counter_bonus;
            *rated = rated.raised(bonus);
        }
    }
}

/// Removes the best-rated move. Most nodes take only a few, so the list is never sorted.
#[inline(always)]
pub fn take_best(list: &mut Vec<Rated>) -> Option<Rated> {
    let best = Rated::best(list)?;
    let at = list.iter().position(|&rated| rated == best)?;
    Some(list.swap_remove(at))
}
