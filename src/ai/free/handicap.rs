//! The search of the levels below master, with the mistakes that a person would make.

use rand::rngs::SmallRng;
use rand::{RngExt, seq::IndexedRandom};

use super::eval::MAX_ESTIMATE;
use super::full_search::MAX_SOLVABLE_POINTS;
use super::position::{Position, Square, SquareSet};
use super::search::{Request, Searcher};
use crate::ai::family::Task;
use crate::ai::skill::Lookahead;
use crate::ai::{Line, Score};
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point};

/// Searches the moves near the stones, sometimes on a board with one stone overlooked, and returns
/// the line that seems best to the level.
pub fn choose(task: Task, lookahead: Lookahead, searcher: &mut Searcher) -> Option<Line> {
    let Task { game, limits, stop, rng } = task;
    let misread =
        if rng.random_bool(lookahead.oversight) { overlook_a_stone(game, rng) } else { None };
    let allowed = plausible_moves(game);
    let (lines, depth) = (lookahead.lines, limits.depth);
    let request = Request { lines, depth, seed: rng.random(), ..Request::best_of(allowed) };
    let position = Position::new(misread.as_ref().unwrap_or(game));
    let mut lines = searcher.search(&position, &request, &limits, stop, &mut |_| ());
    // The search pads its list with far-off moves on an empty board, and with unsearched moves when
    // it is cut short. Drop both kinds, but always keep the best line.
    let (near, mut rank) = (position.candidates(), 0..);
    lines.retain(|line| {
        rank.next() == Some(0) || (line.depth > 0 && near.contains(line.point.into()))
    });
    let mut line = lookahead.misjudged_best(lines, rng)?;
    // A proof on a misread board says nothing about the real board, and a loss after only some of
    // the moves is not a proven loss.
    let is_unsure_loss = line.score.chance() == 0.0 && allowed.len() < game.legal_moves().count();
    if misread.is_some() || is_unsure_loss {
        line.score = Score::Estimate(line.score.number().clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
        line.moves.truncate(1);
    }
    Some(line)
}

/// Returns the game with one of the opponent's last three stones replaced by a wall, so that the
/// stone threatens nothing. Returns `None` if there is no such stone, or if that game is over.
fn overlook_a_stone(game: &Game, rng: &mut SmallRng) -> Option<Game> {
    let (side, rules) = (game.to_move()?, game.rules());
    let recent: Vec<Point> =
        game.moves().iter().rev().step_by(2).take(3).filter_map(|turn| turn.point()).collect();
    let missed = *recent.choose(rng)?;
    let stones: Vec<_> = rules
        .points()
        .filter(|&point| point != missed)
        .filter_map(|point| Some((point, game.stone(point)?)))
        .collect();
    let walls: Vec<_> =
        rules.points().filter(|&point| point == missed || game.cell(point) == Cell::Wall).collect();
    Game::with_walls(rules, &stones, &walls, side).ok().filter(|seen| seen.to_move().is_some())
}

/// Returns the moves that a person would consider. On an open board they lie within two points of
/// a stone, or next to a stone while there are fewer than three. Otherwise every move counts.
fn plausible_moves(game: &Game) -> SquareSet {
    let stones = Vec::from_iter(game.occupied());
    let reach = if stones.len() < 3 { 1 } else { 2 };
    let is_near = |&point: &Point| stones.iter().any(|&stone| point.distance(stone) <= reach);
    let all: SquareSet = game.legal_moves().map(Square::from).collect();
    let near: SquareSet = game.legal_moves().filter(is_near).map(Square::from).collect();
    if near.is_empty() || all.len() <= MAX_SOLVABLE_POINTS { all } else { near }
}
