//! Facts about a position under gravity: winning cells, safe moves and forks.

use crate::coach::WinPattern;
use crate::coach::facts::{after, after_line, winning_points, with_turn};
use crate::engine::{Game, Point, Side};

/// Returns the point directly above `point`, which may be outside the board.
pub fn above(point: Point) -> Option<Point> {
    point.step((0, 1), 1)
}

/// Returns the free cells that would complete a line for `side`, whether playable or not.
pub fn winning_cells(game: &Game, side: Side) -> Vec<Point> {
    game.rules().points().filter(|&point| game.would_complete(point, side)).collect()
}

/// Returns the winning cell of `side` that a disc on `point` would make playable, if any.
pub fn opened(game: &Game, point: Point, side: Side) -> Option<Point> {
    above(point).filter(|&cell| game.would_complete(cell, side))
}

/// Returns the moves that allow the opponent no immediate win.
pub fn safe_moves(game: &Game) -> Vec<Point> {
    let opponent = game.mover(game.moves().len() + 1);
    let is_safe =
        |later: Game| later.to_move().is_none() || winning_points(&later, opponent).is_empty();
    game.legal_moves().filter(|&point| after(game, point).is_some_and(is_safe)).collect()
}

/// Returns the pattern that leaves the side to move without a safe move. Returns `None` if that
/// side has a safe move or the game is over.
pub fn losing_pattern(game: &Game) -> Option<WinPattern> {
    let opponent = game.to_move().filter(|_| safe_moves(game).is_empty())?.opponent();
    match winning_points(game, opponent)[..] {
        [first, second, ..] => Some(WinPattern::Fork(first, second)),
        [block] => Some(WinPattern::Stack(block)),
        [] => game
            .legal_moves()
            .find_map(|point| opened(game, point, opponent))
            .map(WinPattern::NoSafeMove),
    }
}

/// Returns the pattern that decides `line`, a line of play that runs to a winning disc. Returns
/// `None` if the line does not end in a win, or the loser's last move was not forced to lose.
pub fn win_pattern(game: &Game, line: &[Point]) -> Option<WinPattern> {
    let (earlier, &[last, win]) = line.split_last_chunk()?;
    let position = after_line(game, earlier)?;
    after(&after(&position, last)?, win)?.outcome().winner()?;
    losing_pattern(&position).map(|pattern| match pattern {
        WinPattern::NoSafeMove(_) => WinPattern::NoSafeMove(win),
        threats => threats,
    })
}

/// Returns the cells where a disc of `side` would make two threats, side by side or stacked, that
/// cannot both be blocked.
pub fn forks(game: &Game, side: Side) -> Vec<Point> {
    let game = with_turn(game, side);
    let is_fork = |later: Game| {
        matches!(losing_pattern(&later), Some(WinPattern::Fork(..) | WinPattern::Stack(_)))
    };
    game.legal_moves().filter(|&point| after(&game, point).is_some_and(is_fork)).collect()
}
