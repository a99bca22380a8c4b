//! Reviews a game: judges every move, from the last to the first.
//!
//! `assess` searches for a move's score and its best alternative, `judge` turns these into a
//! `Judgement`, and `summary` draws conclusions from all the judgements.

mod assess;
mod judge;
mod judgement;
mod pace;
mod summary;
mod verdict;

pub use judgement::{Judgement, Standing};
pub use summary::TurningPoint;
pub use verdict::Verdict;
pub(super) use verdict::for_a_person;

use super::lines::{Outlook, node_limits};
use super::{JudgedChoice, judge_choices};
use crate::ai::{Limits, Stop};
use crate::engine::Game;
use crate::record::Record;
use assess::{Assessment, MoveScorer};
use judge::judge;
use pace::Pace;

/// The maximum number of moves reviewed, counted from the end. Only passes make a game longer.
const MAX_MOVES: usize = 1_000;

/// The judgements of a game's moves and of its opening choices.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The judgement of each move, or `None` while the review has not reached the move.
    pub moves: Vec<Option<Judgement>>,
    /// The verdicts on the choices made under an opening rule, from [`judge_choices`].
    pub choices: Vec<JudgedChoice>,
}

/// Reviews a record: the moves that the players chose, as [`review`] does, and the choices that
/// they made under an opening rule.
pub fn review_record(
    record: &Record,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(&Review),
) -> Review {
    let mut review = review(&record.game, record.imposed(), limits, stop, progress);
    review.choices.extend(record.opening().iter().flat_map(|it| judge_choices(it, limits, stop)));
    review
}

/// Reviews a game from the last move back, so that each search knows how the game continued.
///
/// The first `imposed` moves get no verdict. `limits` apply to each move. `progress` is called with
/// the review so far after each move.
pub fn review(
    game: &Game,
    imposed: usize,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(&Review),
) -> Review {
    let count = game.moves().len();
    let first = count.saturating_sub(MAX_MOVES);
    let pace = Pace::new(game, count - imposed.clamp(first, count) + 1, limits);
    let mut scorer = MoveScorer::new(pace.limits(pace.searches, 0), stop);
    let mut review = Review::pending(game);
    let mut position = game.clone();
    let mut outlook = scorer.outlook(&position);
    let mut assessed = Vec::new();
    while let Some(turn) = position.undo() {
        let index = position.moves().len();
        let mut judgement;
        if index < imposed.max(first) {
            judgement = Judgement::of_opening(&position, turn, outlook.score, index >= first);
            if index > first {
                scorer.limits = node_limits(
                    pace.limits(pace.searches, 0).nodes.unwrap_or(u64::MAX).min(20_000),
                );
                outlook = scorer.outlook(&position);
            }
        } else {
            scorer.limits = pace.limits(index + 1 - imposed.max(first), scorer.nodes());
            let assessment = scorer.assess(&position, turn, &outlook);
            revise(game, index, &assessment, &mut assessed, &mut review, &mut scorer);
            judgement = judge(&position, &assessment, &mut scorer);
            let next = std::mem::replace(&mut outlook, assessment.outlook());
            assessed.push((assessment, next));
        }
        if stop.is_requested() {
            break;
        }
        link(&mut judgement, &mut review.moves[index + 1..]);
        review.moves[index] = Some(judgement);
        if index >= first {
            progress(&review);
        }
    }
    review
}

/// Judges the moves after `index` again, using what `assessment` proved about the move at `index`.
/// `assessed` holds those later moves, the last first, each with the score and best play after the
/// move.
fn revise(
    game: &Game,
    index: usize,
    assessment: &Assessment,
    assessed: &mut [(Assessment, Outlook)],
    review: &mut Review,
    scorer: &mut MoveScorer,
) {
    let (mut previous, mut last) = (assessment.clone(), index);
    for (at, (reply, next)) in (index + 1..).zip(assessed.iter_mut().rev()) {
        let position = game.after(at);
        let Some(revised) = scorer.revise(&position, &previous, reply.clone(), next) else { break };
        let judgement = judge(&position, &revised, scorer);
        if scorer.is_stopped() {
            break;
        }
        (review.moves[at], *reply, previous, last) =
            (Some(judgement), revised.clone(), revised, at);
    }
    for at in (index + 1..=last).rev() {
        let Some((Some(judgement), later)) = review.moves[at..].split_first_mut() else { continue };
        link(judgement, later);
    }
}

/// Makes the winning chances and the win lengths of `judgement` and the `later` judgements agree.
fn link(judgement: &mut Judgement, later: &mut [Option<Judgement>]) {
    later.first().into_iter().flatten().for_each(|next| judgement.lead_to(next));
    later.get_mut(1).into_iter().flatten().for_each(|own_next| own_next.follow(judgement));
    let Some((Some(next), rest)) = later.split_first_mut() else { return };
    next.punish(judgement);
    rest.get_mut(1).into_iter().flatten().for_each(|its_next| its_next.follow(next));
}

impl Review {
    /// Returns a review of `game` in which no move is judged yet.
    pub fn pending(game: &Game) -> Review {
        Review { moves: vec![None; game.moves().len()], choices: Vec::new() }
    }

    /// Returns the opening choice that directly followed the move with this index, or that selected
    /// the move from those offered.
    pub fn choice_at(&self, index: usize) -> Option<&JudgedChoice> {
        self.choices.iter().find(|choice| choice.stones == index + 1)
    }

    /// Returns the judgements made so far, each with its move's index.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = (usize, &Judgement)> + Clone {
        self.moves.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }
}
