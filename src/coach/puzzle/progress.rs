//! The person's rating, what they have tried, and which puzzle comes next.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{Puzzle, Theme, puzzles};
use crate::coach::lines::wins;
use crate::engine::{Move, Rule};
use crate::record::{self, Format, Overrides, Record, list};

const FIRST_RATING: u32 = 700;
const RATINGS: std::ops::RangeInclusive<u32> = 100..=3500;
/// The most that one puzzle moves the rating: more at first, while it is far from the truth.
const EARLY_STEP: f64 = 120.0;
const LATER_STEP: f64 = 40.0;
const EARLY_PUZZLES: usize = 15;
/// The next puzzle is one of so many that are nearest to the rating.
const CHOICES: usize = 8;
/// Added to the distance of a puzzle that has been failed, or solved, so that new ones come first.
const FAILED_DISTANCE: u32 = 150;
const SOLVED_DISTANCE: u32 = 10_000;
const MOST_MISSED: usize = 100;
/// Until so many puzzles have been tried, they are freestyle on boards up to this wide.
const FIRST_STEPS: [(usize, usize); 2] = [(2, 3), (6, 9)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    rating: u32,
    /// Ids. A puzzle is in at most one of the two sets.
    solved: BTreeSet<String>,
    failed: BTreeSet<String>,
    /// Wins that the person missed and has yet to find, oldest first.
    missed: Vec<Missed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Missed {
    id: String,
    /// As SGF.
    position: String,
    solution: String,
    rating: u32,
}

impl Default for Progress {
    fn default() -> Progress {
        let (solved, failed) = Default::default();
        Progress { rating: FIRST_RATING, solved, failed, missed: Vec::new() }
    }
}

impl Progress {
    pub fn rating(&self) -> u32 {
        self.rating.clamp(*RATINGS.start(), *RATINGS.end())
    }

    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    /// A win of their own that they have not tried again, or else a puzzle near their rating.
    pub fn next(&self, rng: &mut impl Rng) -> Puzzle {
        let own: Vec<Puzzle> = self.missed.iter().filter_map(Missed::puzzle).collect();
        let mut choices: Vec<&Puzzle> = own.iter().filter(|it| !self.has_tried(it)).collect();
        if choices.is_empty() {
            choices.extend(own.iter().chain(puzzles().iter().filter(|it| self.is_ready_for(it))));
            choices.sort_by_cached_key(|puzzle| self.distance(puzzle));
            let is_done = |puzzle: &Puzzle| self.solved.contains(&puzzle.id);
            if choices.first().is_some_and(|nearest| !is_done(nearest)) {
                choices.retain(|puzzle| !is_done(puzzle));
            }
            choices.truncate(CHOICES);
        }
        choices.choose(rng).copied().unwrap_or(&puzzles()[0]).clone()
    }

    /// Notes the result and returns the change of rating. Only a first try is rated.
    pub fn record(&mut self, puzzle: &Puzzle, solved: bool) -> i32 {
        let before = self.rating();
        if !self.has_tried(puzzle) {
            let is_early = self.tried() < EARLY_PUZZLES;
            let step = if is_early { EARLY_STEP } else { LATER_STEP };
            let lead = f64::from(before) - f64::from(puzzle.rating);
            let expected = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
            let change = step * (f64::from(u8::from(solved)) - expected);
            self.rating = before.saturating_add_signed(change.round() as i32);
        }
        if solved {
            self.failed.remove(&puzzle.id);
            self.missed.retain(|missed| missed.id != puzzle.id);
            self.solved.insert(puzzle.id.clone());
        } else if !self.solved.contains(&puzzle.id) {
            self.failed.insert(puzzle.id.clone());
        }
        self.rating() as i32 - before as i32
    }

    /// Keeps those that are new; reviewing a game again adds nothing.
    pub fn add_missed(&mut self, puzzles: Vec<Puzzle>) {
        for Puzzle { id, game, solution, rating, .. } in puzzles {
            if !self.solved.contains(&id) && self.missed.iter().all(|missed| missed.id != id) {
                let position =
                    record::write(&Record::new(game), Format::Sgf).text.replace('\n', "");
                self.missed.push(Missed { id, position, solution: list::join(solution), rating });
            }
        }
        self.missed.drain(..self.missed.len().saturating_sub(MOST_MISSED));
    }

    fn tried(&self) -> usize {
        self.solved.len() + self.failed.len()
    }

    fn is_ready_for(&self, puzzle: &Puzzle) -> bool {
        let rules = puzzle.game.rules();
        let step = FIRST_STEPS.into_iter().find(|&(until, _)| self.tried() < until);
        step.is_none_or(|(_, widest)| rules.width() <= widest && rules.rule() == Rule::Freestyle)
    }

    fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id) || self.failed.contains(&puzzle.id)
    }

    fn distance(&self, puzzle: &Puzzle) -> u32 {
        let extra =
            |set: &BTreeSet<String>, distance| distance * u32::from(set.contains(&puzzle.id));
        let seen = extra(&self.failed, FAILED_DISTANCE) + extra(&self.solved, SOLVED_DISTANCE);
        puzzle.rating.abs_diff(self.rating()).saturating_add(seen)
    }
}

impl Missed {
    /// `None` if it has been edited into something that is no puzzle.
    fn puzzle(&self) -> Option<Puzzle> {
        let game = record::read(self.position.as_bytes(), Overrides::default()).ok()?.record.game;
        let solution: Vec<_> =
            list::parse(&self.solution).ok()?.into_iter().filter_map(Move::point).collect();
        let (id, rating) = (self.id.clone(), self.rating);
        wins(&game, &solution).then_some(Puzzle {
            id,
            game,
            solution,
            theme: Theme::Missed,
            rating,
        })
    }
}
