//! Plain facts about a position under gravity.

use crate::coach::Finale;
use crate::coach::facts::{after, after_line, winning_points, with_turn};
use crate::engine::{Game, Point, Side};

pub fn above(point: Point) -> Option<Point> {
    point.step((0, 1), 1)
}

/// The winning cells of `side`, playable or not.
pub fn winning_cells(game: &Game, side: Side) -> Vec<Point> {
    game.rules().points().filter(|&point| game.would_complete(point, side)).collect()
}

/// The winning cell of `side` that a disc on `point` would open to it.
pub fn opened(game: &Game, point: Point, side: Side) -> Option<Point> {
    above(point).filter(|&cell| game.would_complete(cell, side))
}

/// The moves after which the opponent cannot win at once.
pub fn safe_moves(game: &Game) -> Vec<Point> {
    let foe = game.mover(game.moves().len() + 1);
    let is_safe = |later: Game| later.to_move().is_none() || winning_points(&later, foe).is_empty();
    game.legal_moves().filter(|&point| after(game, point).is_some_and(is_safe)).collect()
}

/// Why the side to move has no safe move, if it has none.
pub fn helplessness(game: &Game) -> Option<Finale> {
    let foe = game.to_move().filter(|_| safe_moves(game).is_empty())?.opponent();
    match winning_points(game, foe)[..] {
        [first, second, ..] => Some(Finale::Fork(first, second)),
        [block] => Some(Finale::Stack(block)),
        [] => game.legal_moves().find_map(|point| opened(game, point, foe)).map(Finale::NoSafeMove),
    }
}

/// How a line of play that runs to a winning disc is decided.
pub fn finale(game: &Game, line: &[Point]) -> Option<Finale> {
    let (earlier, &[last, win]) = line.split_last_chunk()?;
    let position = after_line(game, earlier)?;
    after(&after(&position, last)?, win)?.outcome().winner()?;
    helplessness(&position).map(|finale| match finale {
        Finale::NoSafeMove(_) => Finale::NoSafeMove(win),
        threats => threats,
    })
}

/// Where a disc of `side` would make two threats, side by side or stacked, that cannot both be met.
pub fn forks(game: &Game, side: Side) -> Vec<Point> {
    let game = with_turn(game, side);
    let is_fork =
        |later: Game| matches!(helplessness(&later), Some(Finale::Fork(..) | Finale::Stack(_)));
    game.legal_moves().filter(|&point| after(&game, point).is_some_and(is_fork)).collect()
}
