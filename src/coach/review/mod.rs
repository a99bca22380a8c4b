//! Judging every move of a game.

mod assess;
mod judge;
mod summary;

pub(super) use assess::for_a_person;
pub use judge::{Judgement, Standing, Verdict};
pub use summary::TurningPoint;

use super::lines::{Outlook, counted};
use super::{JudgedChoice, judge_choices};
use crate::ai::{Limits, Stop, nodes_in_a_second};
use crate::engine::{Game, Rules};
use crate::record::Record;
use assess::{Assessment, MoveScorer};
use judge::judge;

/// With no limit given, the moves share the positions that a fast core visits in so many seconds,
/// and one move gets at most the second figure. Counting positions makes a review repeat.
const WHOLE_GAME: f64 = 5.0;
const LONGEST: f64 = 0.25;
/// On a board of up to so many points a search ends in a proof, which is worth a longer wait.
const SMALL_BOARD: usize = 36;
const LONGEST_TO_SOLVE: f64 = 2.0;
/// Every position on the usual board with gravity is solved, mostly in a small part of this.
const LONGEST_WITH_A_BOOK: f64 = 20.0;
const USUAL_BOARD: f64 = 225.0;
/// However much later moves took, an earlier one gets this part of an even share.
const LEAST_SHARE: f64 = 0.3;
/// Only passes make a game longer than this. Earlier moves are not looked at.
const MOST_MOVES: usize = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// One for each move; `None` until the review has reached it.
    pub moves: Vec<Option<Judgement>>,
    /// Those of an opening, which [`judge_choices`] gives.
    pub choices: Vec<JudgedChoice>,
}

/// As [`review`], of every move and choice of an opening that the players made.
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

/// Works from the last move back, so that each search knows how the game went on. The first
/// `imposed` moves are not judged. `limits` are for one move, and `progress` gets the review so far.
pub fn review(
    game: &Game,
    imposed: usize,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(&Review),
) -> Review {
    let count = game.moves().len();
    let first = count.saturating_sub(MOST_MOVES);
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
                scorer.limits =
                    counted(pace.limits(pace.searches, 0).nodes.unwrap_or(u64::MAX).min(20_000));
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

/// Carries what has been proven about the move at `index` on through the moves after it, which were
/// judged without that. `assessed` has those, the last first, each with the outlook after it.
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

/// Makes a judgement and those after it tell one story.
fn link(judgement: &mut Judgement, later: &mut [Option<Judgement>]) {
    later.first().into_iter().flatten().for_each(|next| judgement.lead_to(next));
    later.get_mut(1).into_iter().flatten().for_each(|own_next| own_next.follow(judgement));
    let Some((Some(next), rest)) = later.split_first_mut() else { return };
    next.punish(judgement);
    rest.get_mut(1).into_iter().flatten().for_each(|its_next| its_next.follow(next));
}

/// Shares the search out among the moves.
struct Pace {
    given: Limits,
    searches: usize,
    /// In positions.
    whole: f64,
    longest: f64,
}

impl Pace {
    fn new(game: &Game, searches: usize, given: &Limits) -> Pace {
        let second = nodes_in_a_second(&game.after(0)) as f64;
        if game.rules() == Rules::FOUR_IN_A_ROW {
            return Pace {
                given: *given,
                searches,
                whole: f64::INFINITY,
                longest: second * LONGEST_WITH_A_BOOK,
            };
        }
        let points = game.rules().points().count();
        let is_small = points <= SMALL_BOARD;
        // A position costs more on a larger board.
        let second = second * (USUAL_BOARD / points as f64).min(1.0).sqrt();
        let longest = second * if is_small { LONGEST_TO_SOLVE } else { LONGEST };
        Pace { given: *given, searches, whole: second * WHOLE_GAME, longest }
    }

    /// What proofs have saved goes to the searches that are left. Threads would race each other, so
    /// there are several only where time is the limit and nothing can repeat anyway.
    fn limits(&self, left: usize, spent: u64) -> Limits {
        let least = LEAST_SHARE * self.whole / self.searches as f64;
        let share = ((self.whole - spent as f64) / left as f64).max(least).min(self.longest);
        match self.given.time {
            Some(_) => self.given,
            None => counted(self.given.nodes.unwrap_or(share as u64)),
        }
    }
}

impl Review {
    /// With nothing judged yet.
    pub fn pending(game: &Game) -> Review {
        Review { moves: vec![None; game.moves().len()], choices: Vec::new() }
    }

    /// The choice that came after the move with this index, or that kept it.
    pub fn choice_at(&self, index: usize) -> Option<&JudgedChoice> {
        self.choices.iter().find(|choice| choice.stones == index + 1)
    }

    /// The moves that the review has reached, each with its index.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = (usize, &Judgement)> + Clone {
        self.moves.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }
}
