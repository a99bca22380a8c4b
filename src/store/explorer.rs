//! The moves that were played from a position, in any rotation or mirror and by any order of moves.
//!
//! It looks at every game. Most differ from the position within a few stones, so that takes milliseconds.

use std::cmp::Reverse;

use fnv::FnvHashMap;

use super::Catalogue;
use super::summary::{Summary, board_code};
use crate::engine::{Game, Point, Rule, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exploration {
    /// The commonest first.
    pub moves: Vec<Continuation>,
    /// No game under the position's own rule went on from it, so these are under others.
    pub has_other_rules: bool,
}

/// A move, which stands for any that make the same position when it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Continuation {
    pub point: Point,
    pub games: u32,
    /// Wins, draws and losses of the side that played it.
    pub results: [u32; 3],
}

impl Continuation {
    /// Its share of the points, in percent, if any game was finished.
    pub fn score(self) -> Option<u32> {
        let (finished, [wins, draws, _]) = (self.results.iter().sum::<u32>(), self.results);
        (100 * wins + 50 * draws + finished / 2).checked_div(finished)
    }
}

impl Catalogue {
    pub fn explore(&self, game: &Game) -> Exploration {
        let Some(side) = game.to_move() else { return Exploration::default() };
        let (rules, position) = (game.rules(), Sought::of(game));
        let board = board_code(rules);
        let mut by_rule: [FnvHashMap<Point, Continuation>; 2] = Default::default();
        for played in self.summaries() {
            let is_alike = played.board[..3] == board[..3]
                && played.has_rule(Rule::Gravity) == rules.has_gravity();
            let next = played.stone(position.stones).filter(|next| is_alike && next.1 == side);
            let Some(point) = next.and_then(|(point, _)| position.image(&played, point)) else {
                continue;
            };
            let moves = &mut by_rule[usize::from(!played.has_rule(rules.rule()))];
            let entry =
                moves.entry(point).or_insert(Continuation { point, games: 0, results: [0; 3] });
            entry.games += 1;
            if let Some(winner) = played.result() {
                entry.results[side.result_column(winner)] += 1;
            }
        }
        let [own, others] = by_rule;
        let has_other_rules = own.is_empty() && !others.is_empty();
        let mut moves = Vec::from_iter(if has_other_rules { others } else { own }.into_values());
        moves.sort_by_key(|it| (Reverse(it.games), it.point));
        Exploration { moves, has_other_rules }
    }
}

struct Sought {
    rules: Rules,
    stones: usize,
    /// For each column, row and side, a bit for each symmetry that takes such a stone to one of ours.
    fits: [[[u8; 2]; Rules::MAX_SIDE]; Rules::MAX_SIDE],
}

impl Sought {
    fn of(game: &Game) -> Sought {
        let rules = game.rules();
        let stones = rules.points().filter_map(|point| game.stone(point)).count();
        let mut position = Sought { rules, stones, fits: Default::default() };
        for (point, symmetry) in
            rules.points().flat_map(|it| (0..rules.symmetries()).map(move |s| (it, s)))
        {
            if let Some(side) = game.stone(rules.reflect(point, symmetry)) {
                position.fits[point.column()][point.row()][side.index()] |= 1 << symmetry;
            }
        }
        position
    }

    /// Where a point of the game lies here, if the game passed through this position.
    fn image(&self, game: &Summary, point: Point) -> Option<Point> {
        let mut symmetries = u8::MAX;
        for index in 0..self.stones {
            let (stone, side) = game.stone(index)?;
            symmetries &= self.fits[stone.column()][stone.row()][side.index()];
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
