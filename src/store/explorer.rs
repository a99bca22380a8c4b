//! The opening explorer: finds the moves that stored games played from a position, in any rotation
//! or reflection and by any move order.
//!
//! It scans every game. Most differ from the position within a few stones, so a scan takes
//! milliseconds.

use std::cmp::Reverse;

use fnv::FnvHashMap;

use super::Catalogue;
use super::summary::{Summary, board_code};
use crate::engine::{Game, Point, Rule, Rules};

/// The moves that stored games played from one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exploration {
    /// The moves, most frequent first.
    pub moves: Vec<Continuation>,
    /// True if no game under the position's own rule continued from it, so that the moves come from
    /// games under other rules.
    pub has_other_rules: bool,
}

/// A move from a position, with its statistics. Moves that are equivalent by symmetry count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Continuation {
    pub point: Point,
    pub games: u32,
    /// The wins, draws and losses of the side that played the move.
    pub results: [u32; 3],
}

impl Continuation {
    /// Returns the mover's share of the points in percent, or `None` if no game was finished.
    pub fn score(self) -> Option<u32> {
        let (finished, [wins, draws, _]) = (self.results.iter().sum::<u32>(), self.results);
        (100 * wins + 50 * draws + finished / 2).checked_div(finished)
    }
}

impl Catalogue {
    /// Returns the moves that were played from the current position of `game`.
    pub fn explore(&self, game: &Game) -> Exploration {
        let Some(side) = game.to_move() else { return Exploration::default() };
        let (rules, position) = (game.rules(), TargetPosition::of(game));
        let board = board_code(rules);
        // The first map is for games under the same rule, and the second for all others.
        let mut by_rule: [FnvHashMap<Point, Continuation>; 2] = Default::default();
        for played in self.summaries() {
            let is_comparable = played.board[..3] == board[..3]
                && played.rule().map(Rule::placement) == Some(rules.placement());
            let next = played.stone(position.stones).filter(|next| is_comparable && next.1 == side);
            let Some(point) = next.and_then(|(point, _)| position.map_point(&played, point)) else {
                continue;
            };
            let moves = &mut by_rule[usize::from(!played.has_rule(rules.rule()))];
            let entry =
                moves.entry(point).or_insert(Continuation { point, games: 0, results: [0; 3] });
            entry.games += 1;
            if let Some(winner) = played.result() {
                entry.results[side.result_index(winner)] += 1;
            }
        }
        let [own, others] = by_rule;
        let has_other_rules = own.is_empty() && !others.is_empty();
        let mut moves = Vec::from_iter(if has_other_rules { others } else { own }.into_values());
        moves.sort_by_key(|it| (Reverse(it.games), it.point));
        Exploration { moves, has_other_rules }
    }
}

/// The position to look for, prepared for fast comparison under every symmetry.
struct TargetPosition {
    rules: Rules,
    stones: usize,
    /// Indexed by column, row and side: a bit for each symmetry that maps such a stone onto a stone
    /// of this position.
    matching_symmetries: [[[u8; 2]; Rules::MAX_SIDE]; Rules::MAX_SIDE],
}

impl TargetPosition {
    fn of(game: &Game) -> TargetPosition {
        let rules = game.rules();
        let stones = rules.points().filter_map(|point| game.stone(point)).count();
        let mut position =
            TargetPosition { rules, stones, matching_symmetries: Default::default() };
        for (point, symmetry) in
            rules.points().flat_map(|it| (0..rules.symmetries()).map(move |s| (it, s)))
        {
            if let Some(side) = game.stone(rules.reflect(point, symmetry)) {
                position.matching_symmetries[point.column()][point.row()][side.index()] |=
                    1 << symmetry;
            }
        }
        position
    }

    /// Maps a point of `game` into this position's orientation. Returns `None` if the game did not
    /// pass through this position.
    fn map_point(&self, game: &Summary, point: Point) -> Option<Point> {
        let mut symmetries = u8::MAX;
        for index in 0..self.stones {
            let (stone, side) = game.stone(index)?;
            symmetries &= self.matching_symmetries[stone.column()][stone.row()][side.index()];
            if symmetries == 0 {
                return None;
            }
        }
        let fitting =
            (0..self.rules.symmetries()).filter(|symmetry| symmetries >> symmetry & 1 == 1);
        let images = fitting.map(|symmetry| self.rules.reflect(point, symmetry));
        images
            .max_by_key(|it| (it.row(), it.column()))
            .filter(|_| usize::from(game.set_up) <= self.stones)
    }
}
