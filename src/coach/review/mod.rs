//! Judging every move of a game.

mod assess;
mod judge;

use std::time::{Duration, Instant};

pub use judge::{Judgement, Verdict};

use super::lines::{bounded, wins};
use super::{Puzzle, Theme};
use crate::ai::{Limits, Stop};
use crate::engine::{Game, Side};
use crate::record::Record;
use assess::Assessor;
use judge::judge;

/// With no limit given, the moves share this time, within the bounds below.
const WHOLE_GAME: Duration = Duration::from_secs(8);
const SHORTEST: Duration = Duration::from_millis(40);
const LONGEST: Duration = Duration::from_millis(500);
/// On a board of up to so many points a search ends in a proof, which is worth a longer wait.
const SMALL_BOARD: usize = 36;
const LONGEST_TO_SOLVE: Duration = Duration::from_secs(2);
/// A missed win that takes more moves than this makes no fair puzzle.
const LONGEST_MISSED_WIN: usize = 8;
/// Giving up this share of the winning chances divides a move's accuracy by e.
const ACCURACY_SCALE: f32 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// One for each move; `None` until it has been judged.
    pub moves: Vec<Option<Judgement>>,
}

/// Judges from the last move back, so that each search knows how the game went on. `limits` are
/// for one move, and `progress` gets the review so far after each.
pub fn review(
    game: &Game,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(&Review),
) -> Review {
    let count = game.moves().len();
    let (started, is_small) = (Instant::now(), game.rules().points().count() <= SMALL_BOARD);
    // What proofs have saved, or a slow machine has lost, is shared among the searches still to do.
    let paced = |searches: usize| {
        let share = WHOLE_GAME.saturating_sub(started.elapsed()).div_f64(searches as f64);
        bounded(limits, share.clamp(SHORTEST, if is_small { LONGEST_TO_SOLVE } else { LONGEST }))
    };
    let mut assessor = Assessor::new(paced(count + 1), stop);
    let mut review = Review { moves: vec![None; count] };
    let mut position = game.clone();
    let mut outlook = assessor.outlook(&position);
    let mut reply = None;
    while let Some(turn) = position.undo() {
        let index = position.moves().len();
        assessor.limits = paced(index + 1);
        let assessment = assessor.assess(&position, turn, &outlook);
        let later = game.after(index + 1);
        let revised = reply
            .and_then(|(reply, next)| assessor.revise(&later, &assessment, reply, &next))
            .map(|reply| judge(&later, &reply, &mut assessor));
        let judgement = judge(&position, &assessment, &mut assessor);
        if stop.is_requested() {
            break;
        }
        if revised.is_some() {
            review.moves[index + 1] = revised;
        }
        if let Some(Some(next)) = review.moves.get_mut(index + 2) {
            next.follow(&judgement);
        }
        review.moves[index] = Some(judgement);
        let next = std::mem::replace(&mut outlook, assessment.outlook());
        reply = Some((assessment, next));
        progress(&review);
    }
    review
}

impl Review {
    /// The judged moves, each with its index.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = (usize, &Judgement)> + Clone {
        self.moves.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }

    /// From 0 to 100, over the moves made while the side still had something to lose.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let own = self.judged().filter(|(_, judgement)| judgement.side == side);
        let marks: Vec<f32> =
            own.filter_map(|(_, it)| Some(100.0 * (-it.loss? / ACCURACY_SCALE).exp())).collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f32>() / marks.len() as f32)
    }

    /// The first mistake or blunder after this move, or else the first of all.
    pub fn next_mistake(&self, after: Option<usize>) -> Option<usize> {
        let mut mistakes = self.judged().filter(|(_, it)| it.verdict.is_mistake()).map(|it| it.0);
        mistakes.clone().find(|&index| Some(index) > after).or_else(|| mistakes.next())
    }

    /// The loser's mistake after which the game was lost by force, and stayed so.
    pub fn losing_move(&self, record: &Record) -> Option<usize> {
        let loser = record.winner()?.opponent();
        let hopeless = self.judged().rev().take_while(|(_, it)| it.chance(loser) == 0.0);
        let mistakes = hopeless.filter(|(_, it)| it.side == loser && it.verdict.is_mistake());
        mistakes.last().map(|(index, _)| index)
    }

    /// The loser's slip that cost most for good; with no loser, the slip that cost most.
    pub fn turning_point(&self, game: &Game) -> Option<usize> {
        let winner = game.outcome().winner();
        let cost = |&(index, slip): &(usize, &Judgement)| {
            let loss = slip.loss.unwrap_or(0.0);
            if winner.is_none() {
                return loss;
            }
            let later = self.judged().filter(|&(other, _)| other >= index);
            let best_later = later.map(|(_, it)| it.chance(slip.side)).fold(0.0, f32::max);
            slip.chance(slip.side) + loss - best_later
        };
        let slips = self.judged().filter(|(_, it)| Some(it.side) != winner && it.verdict.is_slip());
        slips.max_by(|a, b| cost(a).total_cmp(&cost(b))).map(|(index, _)| index)
    }

    /// The positions in which `side` had a forced win and let it go.
    pub fn missed_wins(&self, game: &Game, side: Side) -> Vec<Puzzle> {
        let slips = self.judged().filter(|(_, it)| it.side == side && it.verdict.is_slip());
        let puzzles = slips.filter(|(_, it)| it.had_win).filter_map(|(index, judgement)| {
            let (position, line) = (game.after(index), &judgement.better_line);
            let is_fair = line.len() < 2 * LONGEST_MISSED_WIN && wins(&position, line);
            is_fair.then(|| Puzzle::new(position, line.clone(), Theme::Missed))
        });
        puzzles.collect()
    }
}
