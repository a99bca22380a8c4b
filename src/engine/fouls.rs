//! Forbidden moves: X's under renju, and both sides' double threes under omok.

use serde::{Deserialize, Serialize};

use std::fmt;

use super::grid::{Cell, DIRECTIONS, Grid, Run};
use super::{Point, Rule, Side};

/// The reason why a move is forbidden. Renju forbids X all three kinds, and omok forbids both sides
/// the double three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Foul {
    /// The move makes two threes that can each become a straight four.
    DoubleThree,
    /// The move makes two fours, on one line or on two.
    DoubleFour,
    /// The move makes six or more in a row.
    Overline,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Foul::DoubleThree => "double three",
            Foul::DoubleFour => "double four",
            Foul::Overline => "overline",
        })
    }
}

const FIVE: usize = 5;

/// Returns the foul that `side` would commit by playing the free `point`, if any.
pub(crate) fn foul(grid: &impl Grid, rule: Rule, side: Side, point: Point) -> Option<Foul> {
    TrialBoard::new(grid, rule, side, point)?.find_foul().map(|(foul, _)| foul)
}

/// Returns whether `side` has fouls, and its stone on the free `point` would make two lines that
/// look like threes. Only then can a stone of the opponent turn a legal move into a foul, by making
/// a false three real.
pub(crate) fn may_become_a_foul(grid: &impl Grid, rule: Rule, side: Side, point: Point) -> bool {
    TrialBoard::new(grid, rule, side, point).is_some_and(|it| it.has_two_apparent_threes(it.runs()))
}

/// Returns the foul that `side` would commit by playing the free `point`, and the stones that form
/// the foul, including `point`.
pub(crate) fn foul_with_stones(
    grid: &impl Grid,
    rule: Rule,
    side: Side,
    point: Point,
) -> Option<(Foul, Vec<Point>)> {
    let trial = TrialBoard::new(grid, rule, side, point)?;
    let (foul, runs) = trial.find_foul()?;
    let mut stones: Vec<Point> = runs.into_iter().flat_map(Run::points).collect();
    stones.retain(|&stone| trial.cell(stone) == Cell::Stone(side));
    stones.sort();
    stones.dedup();
    Some((foul, stones))
}

/// A grid with trial stones of one side laid over it, as a linked list in which `point` is the
/// latest.
struct TrialBoard<'a, G> {
    grid: &'a G,
    side: Side,
    /// Whether an overline and a double four are fouls, besides a double three.
    forbids_all: bool,
    point: Point,
    earlier: Option<&'a TrialBoard<'a, G>>,
}

impl<G: Grid> Grid for TrialBoard<'_, G> {
    fn cell(&self, point: Point) -> Cell {
        match self.earlier {
            _ if point == self.point => Cell::Stone(self.side),
            Some(earlier) => earlier.cell(point),
            None => self.grid.cell(point),
        }
    }
}

impl<'a, G: Grid> TrialBoard<'a, G> {
    /// Lays a first trial stone on `point`. Returns `None` if `side` has no fouls under `rule`.
    fn new(grid: &'a G, rule: Rule, side: Side, point: Point) -> Option<Self> {
        let forbids_all = rule.fouls(side).forbids_fours_and_overlines();
        rule.restricts(side).then_some(TrialBoard { grid, side, forbids_all, point, earlier: None })
    }

    /// Returns this board with one more trial stone on `point`.
    fn with_stone(&self, point: Point) -> TrialBoard<'_, G> {
        TrialBoard { point, earlier: Some(self), ..*self }
    }

    /// Returns the unbroken run of stones through the latest trial stone in each direction.
    fn runs(&self) -> [Run; 4] {
        DIRECTIONS.map(|direction| self.run(self.point, direction, self.side))
    }

    fn makes_five(&self) -> bool {
        self.runs().iter().any(|run| run.len() == FIVE)
    }

    /// Returns the foul that the latest trial stone commits and the runs that form it, if any.
    fn find_foul(&self) -> Option<(Foul, Vec<Run>)> {
        let runs = self.runs();
        if runs.iter().any(|run| run.len() == FIVE) {
            return None;
        }
        if let Some(&overline) = runs.iter().find(|run| self.forbids_all && run.len() > FIVE) {
            return Some((Foul::Overline, vec![overline]));
        }
        // A straight four has two ways to five, and counts once.
        let fours = || {
            runs.iter().flat_map(|&run| {
                let ways = if run.len() == FIVE - 1 { 1 } else { 2 };
                self.extensions(run)
                    .map(|(_, longer)| longer)
                    .filter(|longer| longer.len() == FIVE)
                    .take(ways)
            })
        };
        if self.forbids_all && fours().count() >= 2 {
            return Some((Foul::DoubleFour, fours().collect()));
        }
        // The recursion is costly, so it runs only where two lines look like threes.
        if !self.has_two_apparent_threes(runs) {
            return None;
        }
        let threes: Vec<Run> = runs.iter().filter_map(|&run| self.real_three(run)).collect();
        (threes.len() >= 2).then_some((Foul::DoubleThree, threes))
    }

    fn has_two_apparent_threes(&self, runs: [Run; 4]) -> bool {
        runs.iter().filter(|&&run| self.straight_fours(run).next().is_some()).count() >= 2
    }

    /// Returns the free points at the ends of `run`, each with the run that a stone there would
    /// make.
    fn extensions(&self, run: Run) -> impl Iterator<Item = (Point, Run)> {
        run.ends()
            .into_iter()
            .flatten()
            .filter(|&end| self.cell(end) == Cell::Free)
            .map(move |end| (end, self.run(end, run.direction, self.side)))
    }

    /// Returns the extensions of `run` that make a straight four: four in a row that can become
    /// exactly five at either end.
    fn straight_fours(&self, run: Run) -> impl Iterator<Item = (Point, Run)> {
        self.extensions(run).filter(|&(end, four)| {
            four.len() == FIVE - 1
                && self
                    .with_stone(end)
                    .extensions(four)
                    .filter(|(_, five)| five.len() == FIVE)
                    .count()
                    == 2
        })
    }

    /// Returns a straight four that `run` can become by a move that is not forbidden and does not
    /// make five. A three counts towards a double three only if there is such a move.
    fn real_three(&self, run: Run) -> Option<Run> {
        self.straight_fours(run)
            .find(|&(end, _)| {
                let next = self.with_stone(end);
                !next.makes_five() && next.find_foul().is_none()
            })
            .map(|(_, four)| four)
    }
}
