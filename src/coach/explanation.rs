//! Explains a move under any rule: gives the move's reason, and the line of play to show for it.

use super::facts::after_line;
use super::lines::{Outlook, best, is_loss, is_win, node_limits};
use super::{Reason, Why, family};
use crate::ai::{Line, Score, Stop, Thinker};
use crate::engine::{Game, Point, Rules};

/// The maximum number of plies shown of an unproven line, whose later moves are unreliable.
const MAX_UNPROVEN_PLIES: usize = 5;
/// An unproven line with fewer plies than this is extended by one more search.
const MIN_UNPROVEN_PLIES: usize = 3;
/// The node limit of the search that extends an unproven line.
const NODES_TO_EXTEND: u64 = 2_000;

/// Returns what the first move of `line` achieves, given the line's score.
pub fn explain(game: &Game, line: &Line) -> Reason {
    reason_for(game, family::of(game.rules()).merit(game, &line.moves, line.score))
}

/// Returns what a legal move does on the board, without judging whether the move is good.
pub fn describe(game: &Game, point: Point) -> Reason {
    merit(game, point, Score::Estimate(0))
}

/// Returns the first move of `line` that a blocked line or a forbidden point bears on, and what
/// that move does.
pub fn first_obstacle(game: &Game, line: &[Point]) -> Option<(Point, Reason)> {
    let mut position = game.clone();
    let mut described = line.iter().map_while(|&point| {
        let reason = describe(&position, point);
        position.play(point).ok().map(|_| (point, reason))
    });
    described.find(|(_, reason)| reason.why.names_an_obstacle())
}

/// Returns what a legal move achieves, given the move's score.
pub fn merit(game: &Game, point: Point, score: Score) -> Reason {
    reason_for(game, family::of(game.rules()).merit(game, &[point], score))
}

/// Builds the `Reason` that says `why` about a move of the side to move in `game`.
pub fn reason_for(game: &Game, why: Why) -> Reason {
    let rules = game.rules();
    Reason { side: game.turn(), uses_gomoku_names: uses_gomoku_names(rules), why }
}

/// Extends a line that is a proven win or loss up to the winning stone. Other lines are unchanged.
pub fn complete(thinker: &mut Thinker, game: &Game, line: Line, stop: &Stop) -> Line {
    let moves = family::of(game.rules()).complete_line(thinker, game, &line.clone().into(), stop);
    Line { moves, ..line }
}

/// Returns the moves to show a person, starting with the moves of `known`. A proven win or loss
/// is shown up to the winning stone, and any other line for a few moves.
pub fn played_out(thinker: &mut Thinker, game: &Game, known: &Outlook, stop: &Stop) -> Vec<Point> {
    let mut moves = family::of(game.rules()).complete_line(thinker, game, known, stop);
    if !is_win(known.score) && !is_loss(known.score) {
        let end = after_line(game, &moves);
        let more = end
            .filter(|_| moves.len() < MIN_UNPROVEN_PLIES)
            .and_then(|end| best(thinker, &end, &node_limits(NODES_TO_EXTEND), stop));
        moves.extend(more.into_iter().flat_map(|line| line.moves));
        moves.truncate(MAX_UNPROVEN_PLIES);
    }
    moves
}

/// Returns whether threats under `rules` are called by gomoku's names, such as "open three".
pub fn uses_gomoku_names(rules: Rules) -> bool {
    family::of(rules).uses_gomoku_names(rules)
}
