//! The opening explorer: finds the moves that stored games played from a position, in any rotation
//! or reflection and by any move order.
//!
//! It scans every game. Most differ from the position within a few stones, so a scan takes
//! milliseconds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fnv::FnvHashMap;

use super::query::folded_name;
use super::summary::{Summary, board_code};
use super::{Catalogue, Entry, Query};
use crate::engine::{Game, Point, Rule, Rules, Side};

/// The moves that stored games played from one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exploration {
    /// The moves, most frequent first.
    pub moves: Vec<Continuation>,
    /// True if no game under the position's own rule continued from it, so that the moves come from
    /// games under other rules.
    pub has_other_rules: bool,
    /// The names that the search words matched, if they name a player.
    pub players: Vec<String>,
}

/// A move from a position, with its statistics. Moves that are equivalent by symmetry count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Continuation {
    pub point: Point,
    /// The results of the side that played the move.
    pub results: Results,
}

/// One side's results in some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// The number of games, unfinished ones included.
    pub games: u32,
    /// The wins, draws and losses.
    pub outcomes: [u32; 3],
}

/// One game of the player that a search names.
pub struct PlayerGame {
    pub side: Side,
    /// The moves from the empty board, up to the first pass.
    pub moves: Vec<Point>,
    /// `None` for an unfinished game, `Some(None)` for a draw, or else the winner.
    pub result: Option<Option<Side>>,
}

impl Results {
    /// Counts a game of `side`, whose result is as in [`PlayerGame::result`].
    pub fn add(&mut self, side: Side, result: Option<Option<Side>>) {
        self.games += 1;
        result.into_iter().for_each(|winner| self.outcomes[side.result_index(winner)] += 1);
    }

    /// Returns the share of the points in percent, or `None` if no game was finished.
    pub fn score(self) -> Option<u32> {
        let (finished, [wins, draws, _]) = (self.outcomes.iter().sum::<u32>(), self.outcomes);
        (100 * wins + 50 * draws + finished / 2).checked_div(finished)
    }
}

/// Returns whether a game has the size, the k and the placement of `rules`.
fn is_comparable(game: Summary, rules: Rules) -> bool {
    game.board[..3] == board_code(rules)[..3]
        && game.rule().map(Rule::placement) == Some(rules.placement())
}

impl Catalogue {
    /// Returns the moves that the games which match `query` played from the position of `game`.
    pub fn explore(&self, game: &Game, query: &Query) -> Exploration {
        let Some(side) = game.to_move() else { return Exploration::default() };
        let (query, position) = (self.narrowed(query), TargetPosition::of(game));
        // The first map is for games under the same rule, and the second for all others.
        let mut by_rule: [FnvHashMap<Point, Results>; 2] = Default::default();
        for played in self.summaries().filter(|&it| is_comparable(it, game.rules())) {
            let next = played.stone(position.stones).filter(|next| next.1 == side);
            let point = next.and_then(|(point, _)| position.map_point(&played, point));
            if let Some(point) = point.filter(|_| query.matches(played)) {
                let moves = &mut by_rule[usize::from(!played.has_rule(game.rules().rule()))];
                moves.entry(point).or_default().add(side, played.result());
            }
        }
        let [own, others] = by_rule;
        let has_other_rules = own.is_empty() && !others.is_empty();
        let moves = if has_other_rules { others } else { own }.into_iter();
        let mut moves =
            Vec::from_iter(moves.map(|(point, results)| Continuation { point, results }));
        moves.sort_by_key(|it| (Reverse(it.results.games), it.point));
        Exploration { moves, has_other_rules, players: self.players(&query) }
    }

    /// Returns the games that [`Catalogue::explore`] counts for the move that led to `game`.
    pub fn games_through(&self, game: &Game, query: &Query) -> Vec<Entry> {
        let (query, rules) = (self.narrowed(query), game.rules());
        let before = game.after(game.moves().len().saturating_sub(1));
        let [before, here] = [&before, game].map(TargetPosition::of);
        let reaches = |it: Summary| {
            is_comparable(it, rules)
                && before.symmetries(&it) & here.symmetries(&it) != 0
                && query.matches(it)
        };
        let own = self.find_where(|it| it.has_rule(rules.rule()) && reaches(it), false);
        if own.is_empty() { self.find_where(reaches, false) } else { own }
    }

    /// Returns the names that `query` matches, and those players' games on a board like `rules`.
    pub fn games_of_player(&self, rules: Rules, query: &Query) -> (Vec<String>, Vec<PlayerGame>) {
        let query = self.narrowed(query);
        let is_wanted =
            |&it: &Summary| is_comparable(it, rules) && it.set_up == 0 && query.matches(it);
        let games = self.summaries().filter(is_wanted).filter_map(|game| {
            let side = Side::BOTH.into_iter().find(|&side| query.is_subject(game, side))?;
            let stones =
                (0..).map_while(|index| game.stone(index).filter(|it| it.1.index() == index % 2));
            Some(PlayerGame { side, moves: stones.map(|it| it.0).collect(), result: game.result() })
        });
        (self.players(&query), games.collect())
    }

    /// Returns the search for one player alone if its words are that player's whole name.
    fn narrowed(&self, query: &Query) -> Query {
        let whole = query.with_whole_name();
        let exists = |whole: &Query| {
            self.summaries().any(|it| query.has_players(it) && whole.has_players(it))
        };
        whole.filter(exists).unwrap_or_else(|| query.clone())
    }

    /// Returns the names of the players that a search is about, in alphabetical order.
    fn players(&self, query: &Query) -> Vec<String> {
        let games =
            self.summaries().take_while(|_| query.has_subject()).filter(|&it| query.matches(it));
        let sides = games.flat_map(|game| Side::BOTH.map(|side| (game, side)));
        let names =
            sides.filter(|&(game, side)| query.is_subject(game, side)).map(|it| it.0.name(it.1));
        let names =
            BTreeMap::from_iter(names.filter(|it| !it.is_empty()).map(|it| (folded_name(it), it)));
        names.into_values().map(str::to_owned).collect()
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

    /// Returns a bit for each symmetry under which `game` passed through this position.
    fn symmetries(&self, game: &Summary) -> u8 {
        let mut symmetries = if usize::from(game.set_up) <= self.stones { u8::MAX } else { 0 };
        for index in 0..self.stones {
            let Some((stone, side)) = game.stone(index).filter(|_| symmetries != 0) else {
                return 0;
            };
            symmetries &= self.matching_symmetries[stone.column()][stone.row()][side.index()];
        }
        symmetries
    }

    /// Maps a point of `game` into this position's orientation. Returns `None` if the game did not
    /// pass through this position.
    fn map_point(&self, game: &Summary, point: Point) -> Option<Point> {
        let symmetries = self.symmetries(game);
        let fitting =
            (0..self.rules.symmetries()).filter(|symmetry| symmetries >> symmetry & 1 == 1);
        fitting
            .map(|symmetry| self.rules.reflect(point, symmetry))
            .max_by_key(|it| (it.row(), it.column()))
    }
}
