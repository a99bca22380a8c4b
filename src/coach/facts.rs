//! Facts about a position that are true under every rule. Each `Family` (free placement or gravity)
//! adds facts of its own.

use crate::ai::tactics::{Attack, forced_win};
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Move, Point, Side};

/// Returns the playable points where a stone of `side` would win at once.
pub fn winning_points(game: &Game, side: Side) -> Vec<Point> {
    game.rules().points().filter(|&point| game.would_win(point, side)).collect()
}

/// Counts the windows through `point`, in all four directions, that `side` could still fill to win.
pub fn count_live_windows(game: &Game, point: Point, side: Side) -> usize {
    DIRECTIONS.into_iter().flat_map(|to| live_windows(game, point, to, side)).count()
}

/// Returns the stones that `side` has in each live window through `point` in one direction.
///
/// A window is k points in a row. It is live if each point is free or has a stone of `side`, and
/// filling it would win.
pub fn live_windows(
    game: &Game,
    point: Point,
    direction: (isize, isize),
    side: Side,
) -> impl Iterator<Item = Vec<Point>> {
    let length = game.rules().win() as isize;
    let cell = move |steps| game.cell_along(point, direction, steps);
    (1 - length..=0).filter_map(move |start| {
        let stones = (start..start + length).filter(|&steps| cell(steps) != Cell::Free);
        let is_unblocked = stones.clone().all(|steps| cell(steps) == Cell::Stone(side));
        let would_win =
            game.rules().rule().window_wins(side, [start - 1, start + length].map(cell));
        (is_unblocked && would_win)
            .then(|| stones.filter_map(|steps| point.step(direction, steps)).collect())
    })
}

/// Returns the shortest win by threats that `side` would have if it could move now. Returns `None`
/// if searches of `nodes` nodes find no win.
pub fn threatened_win(game: &Game, side: Side, nodes: u64) -> Option<Vec<Point>> {
    let game = with_turn(game, side);
    [Attack::Threats, Attack::Fours].into_iter().find_map(|attack| forced_win(&game, attack, nodes))
}

/// Returns the game after a move on `point`, or `None` if the move is illegal.
pub fn after(game: &Game, point: Point) -> Option<Game> {
    let mut later = game.clone();
    later.play(point).ok().map(|_| later)
}

/// Returns the game after the moves of `line`, or `None` if any move is illegal.
pub fn after_line(game: &Game, line: &[Point]) -> Option<Game> {
    let mut later = game.clone();
    line.iter().all(|&point| later.play(point).is_ok()).then_some(later)
}

/// Returns the same position with `side` to move, by a pass if needed. A finished game is
/// unchanged.
pub fn with_turn(game: &Game, side: Side) -> Game {
    let mut game = game.clone();
    if game.to_move() == Some(side.opponent()) {
        let _ = game.apply(Move::Pass);
    }
    game
}
