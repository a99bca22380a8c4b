//! Plain facts about a position, read off the `Game` so that they hold under every rule.

use crate::ai::tactics::{Threat, threat_made};
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Move, Point, Side};

/// Where a stone of `side` would complete a line.
pub fn winning_points(game: &Game, side: Side) -> Vec<Point> {
    game.rules().points().filter(|&point| game.would_win(point, side)).collect()
}

/// Where a legal stone of `side` would make two winning points at once.
pub fn forks(game: &Game, side: Side) -> Vec<Point> {
    let mut game = with_turn(game, side);
    let before = winning_points(&game, side);
    let rules = game.rules();
    let is_fork = |&point: &Point| {
        let is_near = windows(&game, point, side).any(|stones| stones + 2 >= rules.win());
        if !is_near || game.play(point).is_err() {
            return false;
        }
        let made =
            winning_points(&game, side).into_iter().filter(|it| !before.contains(it)).count();
        game.undo();
        made >= 2
    };
    rules.points().filter(is_fork).collect()
}

/// What a stone of `side` on the free `point` makes, leaving out what renju would not let it finish.
pub fn made(game: &Game, point: Point, side: Side) -> Threat {
    let threat = threat_made(game, point, side);
    if !game.rules().rule().restricts(side) {
        return threat;
    }
    let Some(later) = after(&with_turn(game, side), point) else { return Threat::None };
    let is_real = || {
        let earlier = forks(game, side);
        forks(&later, side).iter().any(|fork| !earlier.contains(fork))
    };
    match threat {
        // One of two threes must be false, or the move would be forbidden.
        Threat::OpenThree | Threat::DoubleThree if is_real() => Threat::OpenThree,
        Threat::OpenThree | Threat::DoubleThree => Threat::Three,
        Threat::FourThree if !is_real() => Threat::Four,
        _ => threat,
    }
}

/// For each stretch of k points through `point` that `side` could still fill, its stones there.
pub fn windows(game: &Game, point: Point, side: Side) -> impl Iterator<Item = usize> {
    let length = game.rules().win() as isize;
    let stones = move |direction, start: isize| {
        (start..start + length).try_fold(0, |stones, steps| {
            match game.cell_along(point, direction, steps) {
                Cell::Free => Some(stones),
                cell => (cell == Cell::Stone(side)).then_some(stones + 1),
            }
        })
    };
    DIRECTIONS.into_iter().flat_map(move |to| (1 - length..=0).filter_map(move |at| stones(to, at)))
}

/// The game after a legal move.
pub fn after(game: &Game, point: Point) -> Option<Game> {
    let mut later = game.clone();
    later.play(point).ok().map(|_| later)
}

/// The same stones with `side` to move, unless the game is over.
pub fn with_turn(game: &Game, side: Side) -> Game {
    let mut game = game.clone();
    if game.to_move() == Some(side.opponent()) {
        let _ = game.apply(Move::Pass);
    }
    game
}
