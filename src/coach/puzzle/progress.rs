//! The person's rating, what they have tried, and which puzzle comes next.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::own::Own;
use super::{Puzzle, Selection, Theme, daily, puzzles};
use crate::engine::Rule;

const FIRST_RATING: u32 = 700;
const RATINGS: std::ops::RangeInclusive<u32> = 100..=3500;
/// The most that one puzzle moves the rating: more at first, while it is far from the truth.
const EARLY_STEP: f64 = 120.0;
const LATER_STEP: f64 = 40.0;
const EARLY_PUZZLES: usize = 15;
/// The next puzzle is one of so many that are nearest to the rating.
const CHOICES: usize = 8;
/// A failed puzzle comes back the next day or after so many others, and then as one in three.
const TRIES_TO_FORGET: u32 = 8;
const ONE_IN: u32 = 3;
/// Of missed wins, and of missed defences.
const MOST_OWN: usize = 100;
/// Until so many puzzles have been tried, they are freestyle wins on boards up to this wide.
const FIRST_STEPS: [(usize, usize); 2] = [(2, 3), (6, 9)];
/// The rule of the puzzles that a beginner is given first.
const BEGINNER_RULE: Rule = Rule::Freestyle;

/// Days are written as `2026-12-25`, which sorts as they do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    rating: u32,
    /// Ids. A puzzle is in at most one of the two sets.
    solved: BTreeSet<String>,
    failed: BTreeSet<String>,
    /// How many results there have been.
    tries: u32,
    /// How many days in a row have had a solved puzzle, up to `last_solved`.
    streak: u32,
    last_solved: String,
    last_daily: String,
    /// The steps of the course that are done.
    pub course: BTreeSet<String>,
    /// For a failed puzzle, the day of its last try and the count of tries then.
    failed_at: BTreeMap<String, (String, u32)>,
    /// Wins, and defences, that the person missed and has yet to find, oldest first.
    missed: Vec<Own>,
    slips: Vec<Own>,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            rating: FIRST_RATING,
            solved: BTreeSet::new(),
            failed: BTreeSet::new(),
            tries: 0,
            streak: 0,
            last_solved: String::new(),
            last_daily: String::new(),
            course: BTreeSet::new(),
            failed_at: BTreeMap::new(),
            missed: Vec::new(),
            slips: Vec::new(),
        }
    }
}

impl Progress {
    pub fn rating(&self) -> u32 {
        self.rating.clamp(*RATINGS.start(), *RATINGS.end())
    }

    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    /// Days in a row with a solved puzzle. Today does not break it until it is over.
    pub fn streak(&self, today: Date) -> u32 {
        let is_alive = self.last_solved >= today.yesterday().unwrap_or(today).to_string();
        if is_alive { self.streak } else { 0 }
    }

    pub fn has_solved_daily(&self, today: Date) -> bool {
        self.last_daily == today.to_string()
    }

    pub fn has_failed(&self, puzzle: &Puzzle) -> bool {
        self.failed.contains(&puzzle.id)
    }

    /// Of the puzzles selected and not `skipped`: a new one of their own, a failed one that is due,
    /// or else one near their rating.
    pub fn next(
        &self,
        selection: &Selection,
        skipped: &[String],
        today: Date,
        rng: &mut impl Rng,
    ) -> Option<Puzzle> {
        let missed = self.missed.iter().filter_map(|it| it.puzzle(Theme::Missed));
        let own =
            Vec::from_iter(missed.chain(self.slips.iter().filter_map(|it| it.puzzle(Theme::Slip))));
        let is_chosen = *selection != Selection::default();
        let built_in = puzzles().iter().filter(|it| is_chosen || self.is_ready_for(it));
        let mut choices =
            Vec::from_iter(own.iter().chain(built_in).filter(|it| selection.admits(it)));
        let is_own = |puzzle: &Puzzle| puzzle.theme != puzzle.theme.built_in();
        let urgency =
            |puzzle: &Puzzle| match (self.has_failed(puzzle), self.solved.contains(&puzzle.id)) {
                _ if skipped.contains(&puzzle.id) => 6,
                (false, false) if is_own(puzzle) => 0,
                (true, _) if self.is_due(puzzle, today) => {
                    if self.tries.is_multiple_of(ONE_IN) {
                        1
                    } else {
                        3
                    }
                }
                (false, false) => 2,
                (true, _) => 4,
                (false, true) => 5,
            };
        let most_urgent = choices.iter().map(|it| urgency(it)).min()?;
        choices.retain(|it| urgency(it) == most_urgent);
        choices.sort_by_key(|puzzle| puzzle.rating.abs_diff(self.rating()));
        choices.truncate(CHOICES);
        choices.choose(rng).map(|&puzzle| puzzle.clone())
    }

    /// Notes the result and returns the change of rating. Only a first try is rated.
    pub fn record(&mut self, puzzle: &Puzzle, solved: bool, today: Date) -> i32 {
        let before = self.rating();
        if !self.has_failed(puzzle) && !self.solved.contains(&puzzle.id) {
            let step = if self.tried() < EARLY_PUZZLES { EARLY_STEP } else { LATER_STEP };
            let lead = f64::from(before) - f64::from(puzzle.rating);
            let expected = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
            let change = step * (f64::from(u8::from(solved)) - expected);
            self.rating = before.saturating_add_signed(change.round() as i32);
        }
        self.tries = self.tries.saturating_add(1);
        if solved {
            self.note_solved(puzzle, today);
        } else if !self.solved.contains(&puzzle.id) {
            self.failed.insert(puzzle.id.clone());
            self.failed_at.insert(puzzle.id.clone(), (today.to_string(), self.tries));
        }
        self.rating() as i32 - before as i32
    }

    /// Keeps those that are new; reviewing a game again adds nothing.
    pub fn add_own(&mut self, puzzles: Vec<Puzzle>) {
        for puzzle in puzzles.iter().filter(|it| !self.solved.contains(&it.id)) {
            let kept = if puzzle.theme.is_defence() { &mut self.slips } else { &mut self.missed };
            if kept.iter().all(|own| own.id != puzzle.id) {
                kept.push(Own::of(puzzle));
                kept.drain(..kept.len().saturating_sub(MOST_OWN));
            }
        }
    }

    /// Puts the `checked` defence in place of the one with this id, or else drops that.
    pub fn correct_own(&mut self, id: &str, checked: Option<&Puzzle>) {
        let Some(at) = self.slips.iter().position(|own| own.id == id) else { return };
        self.slips.splice(at..=at, checked.map(Own::of));
    }

    fn note_solved(&mut self, puzzle: &Puzzle, today: Date) {
        self.failed.remove(&puzzle.id);
        self.failed_at.remove(&puzzle.id);
        self.missed.retain(|own| own.id != puzzle.id);
        self.slips.retain(|own| own.id != puzzle.id);
        self.solved.insert(puzzle.id.clone());
        if self.last_solved < today.to_string() {
            (self.streak, self.last_solved) =
                (self.streak(today).saturating_add(1), today.to_string());
        }
        if puzzle.id == daily(today).id {
            self.last_daily = today.to_string();
        }
    }

    fn tried(&self) -> usize {
        self.solved.len() + self.failed.len()
    }

    fn is_ready_for(&self, puzzle: &Puzzle) -> bool {
        let rules = puzzle.game.rules();
        let step = FIRST_STEPS.into_iter().find(|&(until, _)| self.tried() < until);
        step.is_none_or(|(_, widest)| {
            rules.width() <= widest && rules.rule() == BEGINNER_RULE && !puzzle.theme.is_defence()
        })
    }

    fn is_due(&self, puzzle: &Puzzle, today: Date) -> bool {
        self.failed_at.get(&puzzle.id).is_none_or(|(day, tries)| {
            *day < today.to_string() || self.tries >= tries.saturating_add(TRIES_TO_FORGET)
        })
    }
}
