//! The person's puzzle rating, the puzzles that they have tried, and the choice of the next puzzle.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::own::OwnPuzzle;
use super::{Puzzle, Selection, Theme, collection, daily, puzzles};
use crate::engine::Rule;

/// The rating of a person who has tried no puzzle.
const FIRST_RATING: u32 = 700;
/// The range that a person's rating is limited to.
const RATINGS: std::ops::RangeInclusive<u32> = 100..=3500;
/// The Elo K-factor for the first puzzles. It is large, because the first rating is only a guess.
const EARLY_K_FACTOR: f64 = 120.0;
/// The Elo K-factor after the first puzzles.
const LATER_K_FACTOR: f64 = 40.0;
/// The number of puzzles that are rated with the early K-factor.
const EARLY_PUZZLES: usize = 15;
/// The number of puzzles, those nearest to the person's rating, from which the next is picked at
/// random.
const CHOICES: usize = 8;
/// The number of other attempts after which a failed puzzle is due again. It is also due on the
/// next day.
const TRIES_BEFORE_RETRY: u32 = 8;
/// Once in every `RETRY_INTERVAL` attempts, a failed puzzle that is due comes before the new
/// built-in puzzles.
const RETRY_INTERVAL: u32 = 3;
/// The maximum number of saved missed wins, and also of saved missed defences.
const MAX_OWN_PUZZLES: usize = 100;
/// The stages for a beginner, as (puzzles tried, maximum board width). A stage lasts until that
/// many puzzles have been tried, and offers only wins under `BEGINNER_RULE`.
const BEGINNER_STAGES: [(usize, usize); 2] = [(2, 3), (6, 9)];
/// The rule of the puzzles that a beginner is given first.
const BEGINNER_RULE: Rule = Rule::Freestyle;

/// The person's saved progress in puzzles and in the course. Days are written as `2026-12-25`, so
/// they compare correctly as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    rating: u32,
    /// The ids of the solved puzzles.
    solved: BTreeSet<String>,
    /// The ids of the puzzles that were failed and never solved.
    failed: BTreeSet<String>,
    /// The number of attempts recorded, solved or failed.
    tries: u32,
    /// The number of consecutive days with a solved puzzle, ending on `last_solved`.
    streak: u32,
    /// The last day on which a puzzle was solved.
    last_solved: String,
    /// The last day on which the daily puzzle was solved.
    last_daily: String,
    /// The names of the completed drills of the course.
    pub course: BTreeSet<String>,
    /// For each failed puzzle's id, the day of the last attempt and the value of `tries` then.
    failed_at: BTreeMap<String, (String, u32)>,
    /// The wins that the person missed in their games and has not yet solved, oldest first.
    missed: Vec<OwnPuzzle>,
    /// The defences that the person missed in their games and has not yet solved, oldest first.
    slips: Vec<OwnPuzzle>,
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

    /// Returns the number of different puzzles solved.
    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    /// Returns the number of consecutive days with a solved puzzle. A streak that reached yesterday
    /// still counts today.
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

    /// Returns the ids of the failed puzzles that are due again. A puzzle that no longer exists,
    /// such as a missed win that newer ones have replaced, is left out.
    pub fn due(&self, today: Date) -> BTreeSet<&str> {
        let own = self.missed.iter().chain(&self.slips).map(|own| &*own.id);
        let ids = own.chain(collection::ids().map(|id| -> &str { id }));
        ids.filter(|&id| self.failed.contains(id) && self.is_due(id, today)).collect()
    }

    /// Returns the puzzles that [`Progress::due`] names, easiest first.
    pub fn due_puzzles(&self, today: Date) -> Vec<Puzzle> {
        let (ids, own) = (self.due(today), self.own_puzzles());
        let all = own.iter().chain(puzzles());
        let mut due = Vec::from_iter(all.filter(|puzzle| ids.contains(&*puzzle.id)).cloned());
        due.sort_by_key(|puzzle| puzzle.rating);
        due
    }

    /// Picks the next puzzle that matches `selection`: an untried puzzle from the person's own
    /// games, a failed puzzle that is due, or else a puzzle near their rating. The ids in `skipped`
    /// come last. Returns `None` if no puzzle matches.
    pub fn next(
        &self,
        selection: &Selection,
        skipped: &[String],
        today: Date,
        rng: &mut impl Rng,
    ) -> Option<Puzzle> {
        let own = self.own_puzzles();
        let is_chosen = *selection != Selection::default();
        let built_in = puzzles().iter().filter(|it| is_chosen || self.is_ready_for(it));
        let mut choices =
            Vec::from_iter(own.iter().chain(built_in).filter(|it| selection.accepts(it)));
        let priority =
            |puzzle: &Puzzle| match (self.has_failed(puzzle), self.solved.contains(&puzzle.id)) {
                _ if skipped.contains(&puzzle.id) => 6,
                (false, false) if puzzle.theme.is_own() => 0,
                (true, _) if self.is_due(&puzzle.id, today) => {
                    if self.tries.is_multiple_of(RETRY_INTERVAL) { 1 } else { 3 }
                }
                (false, false) => 2,
                (true, _) => 4,
                (false, true) => 5,
            };
        let first_priority = choices.iter().map(|it| priority(it)).min()?;
        choices.retain(|it| priority(it) == first_priority);
        choices.sort_by_key(|puzzle| puzzle.rating.abs_diff(self.rating()));
        choices.truncate(CHOICES);
        choices.choose(rng).map(|&puzzle| puzzle.clone())
    }

    /// Records an attempt and returns the change in rating. `score` is 1 for a puzzle solved
    /// without help and 0 for a failed one. Only the first attempt at a puzzle is rated.
    pub fn record(&mut self, puzzle: &Puzzle, score: f64, today: Date) -> i32 {
        let before = self.rating();
        if !self.has_failed(puzzle) && !self.solved.contains(&puzzle.id) {
            let k_factor =
                if self.tried() < EARLY_PUZZLES { EARLY_K_FACTOR } else { LATER_K_FACTOR };
            let lead = f64::from(before) - f64::from(puzzle.rating);
            let expected = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
            let change = k_factor * (score - expected);
            self.rating = before.saturating_add_signed(change.round() as i32);
        }
        self.tries = self.tries.saturating_add(1);
        if score > 0.0 {
            self.note_solved(puzzle, today);
        } else if !self.solved.contains(&puzzle.id) {
            self.failed.insert(puzzle.id.clone());
            self.failed_at.insert(puzzle.id.clone(), (today.to_string(), self.tries));
        }
        self.rating() as i32 - before as i32
    }

    /// Saves the puzzles from a review of the person's game. Puzzles that are already saved or
    /// solved are skipped, so reviewing a game again adds nothing.
    pub fn add_own(&mut self, puzzles: Vec<Puzzle>) {
        for puzzle in puzzles.iter().filter(|it| !self.solved.contains(&it.id)) {
            let saved = if puzzle.theme.is_defence() { &mut self.slips } else { &mut self.missed };
            if saved.iter().all(|own| own.id != puzzle.id) {
                saved.push(OwnPuzzle::of(puzzle));
                saved.drain(..saved.len().saturating_sub(MAX_OWN_PUZZLES));
            }
        }
    }

    /// Replaces the saved defence puzzle `id` with `checked`, or removes it if `checked` is `None`.
    pub fn correct_own(&mut self, id: &str, checked: Option<&Puzzle>) {
        let Some(at) = self.slips.iter().position(|own| own.id == id) else { return };
        self.slips.splice(at..=at, checked.map(OwnPuzzle::of));
    }

    /// Returns the unsolved puzzles from the person's own games.
    pub fn own_puzzles(&self) -> Vec<Puzzle> {
        let missed = self.missed.iter().filter_map(|it| it.puzzle(Theme::Missed));
        missed.chain(self.slips.iter().filter_map(|it| it.puzzle(Theme::Slip))).collect()
    }

    /// Marks a puzzle as solved, and updates the streak and the daily puzzle's date.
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

    /// Returns the number of different puzzles attempted.
    fn tried(&self) -> usize {
        self.solved.len() + self.failed.len()
    }

    /// Returns whether the person has tried enough puzzles to be offered this one. The first few
    /// are freestyle wins on small boards; see [`BEGINNER_STAGES`].
    fn is_ready_for(&self, puzzle: &Puzzle) -> bool {
        let rules = puzzle.game.rules();
        let stage = BEGINNER_STAGES.into_iter().find(|&(until, _)| self.tried() < until);
        stage.is_none_or(|(_, widest)| {
            rules.width() <= widest && rules.rule() == BEGINNER_RULE && !puzzle.theme.is_defence()
        })
    }

    /// Returns whether enough time or enough attempts have passed to repeat a failed puzzle.
    fn is_due(&self, id: &str, today: Date) -> bool {
        self.failed_at.get(id).is_none_or(|(day, tries)| {
            *day < today.to_string() || self.tries >= tries.saturating_add(TRIES_BEFORE_RETRY)
        })
    }
}
