//! Getting lines of play out of the search.

use std::time::Duration;

use crate::ai::{Limits, Line, Proof, Score, Stop, Thinker};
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

/// What a position is worth to the side whose turn it is, and the best play from it.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub score: Score,
    pub moves: Vec<Point>,
}

impl From<Line> for Outlook {
    fn from(line: Line) -> Outlook {
        Outlook { score: line.score, moves: line.moves }
    }
}

/// The play to show, of which `known` is the start: a proven win or loss up to the winning stone,
/// else a few moves. Each search for more gets at most `time`.
pub fn played_out(
    thinker: &mut Thinker,
    game: &Game,
    known: &Outlook,
    time: Option<Duration>,
    stop: &Stop,
) -> Vec<Point> {
    let limits = Limits { time, ..counted(NODES_TO_RECALL) };
    let mut game = game.clone();
    let mut moves =
        Vec::from_iter(known.moves.iter().copied().take_while(|&it| game.play(it).is_ok()));
    if !is_decisive(known.score) {
        if moves.is_empty() {
            moves = best(thinker, &game, &limits, stop).map_or(moves, |line| line.moves);
        }
        moves.truncate(LONGEST_GUESS);
        return moves;
    }
    while let Some(next) = best(thinker, &game, &limits, stop)
        && (is_decisive(next.score) || moves.is_empty())
    {
        moves.extend(next.moves.into_iter().take_while(|&point| game.play(point).is_ok()));
    }
    moves
}

pub fn is_win(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Win { .. }))
}

pub fn is_loss(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Loss { .. }))
}

fn is_decisive(score: Score) -> bool {
    is_win(score) || is_loss(score)
}

/// Whether these moves take the game to a win for the side to move.
pub fn wins(game: &Game, moves: &[Point]) -> bool {
    let mut end = game.clone();
    moves.iter().all(|&point| end.play(point).is_ok())
        && end.outcome().winner().is_some_and(|winner| Some(winner) == game.to_move())
}
