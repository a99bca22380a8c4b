//! Getting lines of play out of the search.

use std::time::Duration;

use crate::ai::{Limits, Line, Score, Stop, Thinker};
use crate::engine::{Game, Point};

/// An estimate's line says less the longer it gets.
const LONGEST_GUESS: usize = 5;
/// Enough to find a proof again, most of which the hash table still holds.
const NODES_TO_RECALL: u64 = 200_000;

/// The limits, with `time` if they set no bound.
pub fn bounded(limits: &Limits, time: Duration) -> Limits {
    let is_open = (limits.time, limits.nodes, limits.depth) == (None, None, None);
    Limits { time: limits.time.or(is_open.then_some(time)), ..*limits }
}

/// Limits under which a search repeats.
pub fn counted(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), threads: Some(1), ..Limits::default() }
}

/// `None` when the game is over.
pub fn best(thinker: &mut Thinker, game: &Game, limits: &Limits, stop: &Stop) -> Option<Line> {
    thinker.analyse(game, 1, limits, stop, &mut |_| ()).into_iter().next()
}

/// The play to show for a line: a proven win or loss up to the winning stone, else a few moves.
pub fn played_out(thinker: &mut Thinker, game: &Game, line: &Line, stop: &Stop) -> Vec<Point> {
    let is_decisive = |score: Score| matches!(score, Score::Proven(_)) && score.number() != 0;
    if !is_decisive(line.score) {
        return line.moves.iter().copied().take(LONGEST_GUESS).collect();
    }
    let (mut game, mut moves) = (game.clone(), Vec::new());
    let mut more = line.moves.clone();
    loop {
        let known = moves.len();
        moves.extend(more.into_iter().take_while(|&point| game.play(point).is_ok()));
        match best(thinker, &game, &counted(NODES_TO_RECALL), stop) {
            Some(next) if is_decisive(next.score) && moves.len() > known => more = next.moves,
            _ => return moves,
        }
    }
}

/// Whether these moves take the game to a win for the side to move.
pub fn wins(game: &Game, moves: &[Point]) -> bool {
    let mut end = game.clone();
    moves.iter().all(|&point| end.play(point).is_ok())
        && end.outcome().winner().is_some_and(|winner| Some(winner) == game.to_move())
}
