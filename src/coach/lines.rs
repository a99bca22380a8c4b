//! Helpers that run searches and get lines of play from them.

use std::time::Duration;

use super::facts::{threatened_win, with_turn};
use crate::ai::{Limits, Line, Proof, Score, Stop, Thinker};
use crate::engine::{Game, Point, Side};

/// The node limit of the threat search that looks for the opponent's threatened win.
const NODES_TO_SEE_A_THREAT: u64 = 8_000;
/// The node limit of the full search that runs if the threat search finds no threatened win.
const NODES_FOR_A_DEEP_THREAT: u64 = 100_000;

/// Returns `limits`, with `time` as the time limit if they limit neither time, nodes nor depth.
pub fn with_default_time(limits: &Limits, time: Duration) -> Limits {
    let is_unlimited = (limits.time, limits.nodes, limits.depth) == (None, None, None);
    Limits { time: limits.time.or(is_unlimited.then_some(time)), ..*limits }
}

/// Returns the limits of a repeatable search: `nodes` nodes on one thread.
pub fn node_limits(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), threads: Some(1), ..Limits::default() }
}

/// Searches for the best move and its line. Returns `None` if the game is over.
pub fn best(thinker: &mut Thinker, game: &Game, limits: &Limits, stop: &Stop) -> Option<Line> {
    thinker.analyse(game, 1, limits, stop, &mut |_| ()).into_iter().next()
}

/// A position's score for the side to move, and its principal variation.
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

/// A proven win or loss that is being played out to the winning stone.
pub struct Playout {
    /// The position after `moves`.
    pub game: Game,
    pub moves: Vec<Point>,
    /// The side that the proof says wins.
    pub winner: Option<Side>,
    /// The proof's upper bound on the length of the whole line, in plies.
    pub max_plies: u32,
}

impl Playout {
    /// Plays `point` and appends it to the line. Returns `false` if the move is illegal.
    pub fn play(&mut self, point: Point) -> bool {
        let is_legal = self.game.play(point).is_ok();
        self.moves.extend(is_legal.then_some(point));
        is_legal
    }
}

/// Returns the legal moves that `known` starts with. If `known` is a proven win or loss, `finish`
/// is called to add the remaining moves, up to the winning stone if it can find them.
///
/// The moves are missing because a search ends its line where the transposition table or the
/// threats on the board decide the result.
pub fn complete_with(
    game: &Game,
    known: &Outlook,
    mut finish: impl FnMut(&mut Playout),
) -> Vec<Point> {
    // An `Err` holds a line that stops short of the proven result.
    let mut from = |start: &[Point]| {
        let mover = game.to_move();
        let mut game = game.clone();
        let moves = Vec::from_iter(start.iter().copied().take_while(|&it| game.play(it).is_ok()));
        let (winner, max_plies) = match known.score {
            Score::Proven(Proof::Win { plies }) => (mover, plies),
            Score::Proven(Proof::Loss { plies }) => (mover.map(Side::opponent), plies),
            Score::Proven(Proof::Draw) | Score::Estimate(_) => return Ok(moves),
        };
        let mut playout = Playout { game, moves, winner, max_plies };
        finish(&mut playout);
        if playout.game.outcome().winner() == winner {
            Ok(playout.moves)
        } else {
            Err(playout.moves)
        }
    };
    // Only the first move of a search's line is sure to be part of the proof, so retry from there.
    let first = &known.moves[..known.moves.len().min(1)];
    from(&known.moves)
        .or_else(|short| if first == known.moves { Err(short) } else { from(first) })
        .unwrap_or_else(|short| short)
}

/// Returns the line by which the opponent would win if the side to move passed, or an empty line
/// if no win is found. `complete_line` is the family's `Family::complete_line`.
pub fn opponent_threat(
    game: &Game,
    complete_line: impl FnOnce(&mut Thinker, &Game, &Outlook, &Stop) -> Vec<Point>,
) -> Vec<Point> {
    let opponent = game.turn().opponent();
    let deep_threat = || {
        let (mut thinker, passed, stop) =
            (Thinker::new(0), with_turn(game, opponent), Stop::default());
        let win = best(&mut thinker, &passed, &node_limits(NODES_FOR_A_DEEP_THREAT), &stop)?;
        is_win(win.score).then(|| complete_line(&mut thinker, &passed, &win.into(), &stop))
    };
    threatened_win(game, opponent, NODES_TO_SEE_A_THREAT).or_else(deep_threat).unwrap_or_default()
}

/// Returns whether the score is a proven win.
pub fn is_win(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Win { .. }))
}

/// Returns whether the score is a proven loss.
pub fn is_loss(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Loss { .. }))
}

/// Returns whether `moves` are legal and end the game with a win for the side to move.
pub fn wins(game: &Game, moves: &[Point]) -> bool {
    let mut end = game.clone();
    moves.iter().all(|&point| end.play(point).is_ok())
        && end.outcome().winner().is_some_and(|winner| Some(winner) == game.to_move())
}
