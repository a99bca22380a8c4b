//! Judging every move of a game.

mod assess;
mod judge;
mod summary;

use std::time::{Duration, Instant};

pub use judge::{Judgement, Verdict};

use super::lines::bounded;
use crate::ai::{Limits, Stop};
use crate::engine::Game;
use assess::MoveScorer;
use judge::judge;

/// With no limit given, the moves share this time, within the bounds below.
const WHOLE_GAME: Duration = Duration::from_secs(8);
const SHORTEST: Duration = Duration::from_millis(40);
const LONGEST: Duration = Duration::from_millis(500);
/// On a board of up to so many points a search ends in a proof, which is worth a longer wait.
const SMALL_BOARD: usize = 36;
const LONGEST_TO_SOLVE: Duration = Duration::from_secs(2);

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
    let mut scorer = MoveScorer::new(paced(count + 1), stop);
    let mut review = Review { moves: vec![None; count] };
    let mut position = game.clone();
    let mut outlook = scorer.outlook(&position);
    let mut reply = None;
    while let Some(turn) = position.undo() {
        let index = position.moves().len();
        scorer.limits = paced(index + 1);
        let assessment = scorer.assess(&position, turn, &outlook);
        let later = game.after(index + 1);
        let revised = reply
            .and_then(|(reply, next)| scorer.revise(&later, &assessment, reply, &next))
            .map(|reply| judge(&later, &reply, &mut scorer));
        let judgement = judge(&position, &assessment, &mut scorer);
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
}
