//! Helpers for tests: a minimax oracle that uses only `Game`, small positions for it, and games
//! between levels.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::Value;
use crate::engine::grid::DIRECTIONS;
use crate::engine::testing::{random_game, rules};
use crate::engine::{Game, Outcome, Point, Rule, Rules, Side};

/// Plain minimax with a cache. Use one `Minimax` only for positions that follow from one start.
#[derive(Default)]
pub struct Minimax(HashMap<Vec<Option<Side>>, Value>);

impl Minimax {
    /// Returns the value of `game` under perfect play.
    pub fn value(&mut self, game: &Game) -> Value {
        let side = match (game.outcome(), game.to_move()) {
            (Outcome::Win { side, .. }, _) => return Value::Win(*side),
            (_, None) => return Value::Draw,
            (_, Some(side)) => side,
        };
        if game.legal_moves().any(|point| game.would_win(point, side)) {
            return Value::Win(side);
        }
        let key: Vec<_> = game.rules().points().map(|point| game.stone(point)).collect();
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let mut best = Value::Win(side.opponent());
        for point in game.legal_moves() {
            match self.after(game, point) {
                Value::Win(winner) if winner != side => {}
                Value::Draw => best = Value::Draw,
                win => {
                    best = win;
                    break;
                }
            }
        }
        self.0.insert(key, best);
        best
    }

    /// Returns the value of `game` after the move on `point`.
    pub fn after(&mut self, game: &Game, point: crate::engine::Point) -> Value {
        let mut next = game.clone();
        next.play(point).unwrap();
        self.value(&next)
    }
}

/// Returns `count` unfinished positions with about `free` free points, on small boards with free
/// placement.
pub fn small_positions(count: usize, free: usize) -> impl Iterator<Item = Game> {
    use Rule::*;
    let boards = [
        (4, 3, 3, Freestyle),
        (4, 4, 3, Exact),
        (4, 4, 4, Freestyle),
        (5, 4, 4, Freestyle),
        (5, 5, 4, Freestyle),
        (6, 4, 4, Exact),
        (13, 1, 3, Exact),
        (7, 2, 3, Freestyle),
        (6, 6, 5, Freestyle),
        (7, 6, 5, Exact),
        (6, 6, 5, Renju),
        (8, 7, 5, Renju),
        (8, 3, 6, Freestyle),
        (6, 3, 3, Caro),
        (7, 4, 4, CaroLong),
        (7, 7, 5, Omok),
    ];
    let mut rng = SmallRng::seed_from_u64(1);
    let games = boards.into_iter().cycle().filter_map(move |(width, height, win, rule)| {
        // Positions with an immediate win are too easy to test anything.
        let wanted = |game: &Game| {
            let won = Side::BOTH
                .iter()
                .any(|&side| game.rules().points().any(|point| game.would_win(point, side)));
            !won && width * height - game.moves().len() <= free + 1
        };
        (0..30)
            .map(|_| random_game(rules(width, height, win, rule), width * height - free, &mut rng))
            .find(wanted)
    });
    games.take(count)
}

/// Returns endless late positions on a large board, with a number of free points in `free`. The
/// side to move has no immediate win. The free points lie on a few crossing lines that are rich in
/// one side's stones, so that fours, threes, fouls and the board's edge all come up.
pub fn late_positions(rules: Rules, free: RangeInclusive<usize>) -> impl Iterator<Item = Game> {
    let mut rng = SmallRng::seed_from_u64(1);
    let all = Vec::from_iter(rules.points());
    let attempt = move || {
        // This background has no three in a row.
        let background = |it: &Point| (*it, Some(Side::BOTH[(it.column() / 2 + it.row()) % 2]));
        let mut cells = BTreeMap::from_iter(all.iter().map(background));
        let (mut crossing, mut owner) = (*all.choose(&mut rng)?, *Side::BOTH.choose(&mut rng)?);
        while cells.values().filter(|it| it.is_none()).count() < *free.start() {
            let direction = *DIRECTIONS.choose(&mut rng)?;
            let steps = -rng.random_range(2..=6i8)..=rng.random_range(2..=6);
            let line = steps.filter_map(|steps| crossing.step(direction, steps.into()));
            let line = Vec::from_iter(line.filter(|&it| rules.contains(it)));
            for &point in &line {
                cells.insert(point, Some(owner).filter(|_| rng.random_bool(0.5)));
            }
            cells.insert(crossing, None);
            if rng.random_bool(0.5) {
                (crossing, owner) = (*line.choose(&mut rng)?, *Side::BOTH.choose(&mut rng)?);
            }
        }
        let stones = Vec::from_iter(cells.into_iter().filter_map(|(it, side)| Some((it, side?))));
        let game = Game::with_setup(rules, &stones, *Side::BOTH.choose(&mut rng)?).ok()?;
        let side = game.to_move()?;
        let is_easy = game.legal_moves().any(|point| game.would_win(point, side));
        (free.contains(&game.free_points()) && !is_easy).then_some(game)
    };
    std::iter::repeat_with(attempt).flatten()
}

/// Plays a game from the empty board between `levels`, as X and O, and returns the winner.
pub fn winner(
    rules: crate::engine::Rules,
    levels: [super::Level; 2],
    seed: u64,
) -> Option<crate::engine::Side> {
    played_between(rules, levels, seed).outcome().winner()
}

/// Plays a game from the empty board between `levels`, as X and O.
pub fn played_between(rules: crate::engine::Rules, levels: [super::Level; 2], seed: u64) -> Game {
    let limits = super::Limits { threads: Some(1), ..Default::default() };
    let (mut game, mut thinkers) =
        (Game::new(rules), [0, 1].map(|at| super::Thinker::new(2 * seed + at)));
    while let Some(side) = game.to_move() {
        let (thinker, level) = (&mut thinkers[side.index()], levels[side.index()]);
        let line = thinker.choose(&game, level, &limits, &super::Stop::default()).unwrap();
        game.play(line.point).unwrap();
    }
    game
}
