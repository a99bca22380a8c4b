//! Getting lines of play out of the search.

use std::time::Duration;

use super::facts::after_line;
use crate::ai::{Limits, Line, Proof, Score, Stop, Thinker, nodes_in_a_second};
use crate::engine::{Game, Point, Side};

/// An estimate's line says less the longer it gets.
const LONGEST_GUESS: usize = 5;
const SHORTEST_GUESS: usize = 3;
const NODES_TO_GUESS: u64 = 2_000;
/// Growing searches for the next move of a proof. The hash table mostly holds it already.
const NODES_TO_RECALL: [u64; 4] = [4_000, 40_000, 400_000, 4_000_000];
/// The loser's moves need no proof, only to be stubborn.
const NODES_TO_RESIST: u64 = 10_000;
const SECONDS_TO_SOLVE: u64 = 4;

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
/// else a few moves.
pub fn played_out(thinker: &mut Thinker, game: &Game, known: &Outlook, stop: &Stop) -> Vec<Point> {
    let mut moves = completed(thinker, game, known, stop);
    if !is_win(known.score) && !is_loss(known.score) {
        let end = after_line(game, &moves);
        let more = end
            .filter(|_| moves.len() < SHORTEST_GUESS)
            .and_then(|end| best(thinker, &end, &counted(NODES_TO_GUESS), stop));
        moves.extend(more.into_iter().flat_map(|line| line.moves));
        moves.truncate(LONGEST_GUESS);
    }
    moves
}

/// The moves of `known`, and if it is a proven win or loss, the rest up to the winning stone. A
/// search ends its line where the hash table or the threats on the board settle the matter.
pub fn completed(thinker: &mut Thinker, game: &Game, known: &Outlook, stop: &Stop) -> Vec<Point> {
    let mut from = |start: &[Point]| {
        let mut game = game.clone();
        let mover = game.to_move();
        let mut moves =
            Vec::from_iter(start.iter().copied().take_while(|&it| game.play(it).is_ok()));
        let (winner, plies) = match known.score {
            Score::Proven(Proof::Win { plies }) => (mover, plies),
            Score::Proven(Proof::Loss { plies }) => (mover.map(Side::opponent), plies),
            Score::Proven(Proof::Draw) | Score::Estimate(_) => return Ok(moves),
        };
        while game.to_move().is_some() && game.rules().has_gravity() {
            // A proof is exact here, so each side's longest resistance and quickest win are known.
            let limits = counted(SECONDS_TO_SOLVE * nodes_in_a_second(&game));
            let line = best(thinker, &game, &limits, stop).filter(|it| it.score.is_proven());
            let Some(line) = line.filter(|_| !stop.is_requested()) else { return Err(moves) };
            moves.extend(line.moves.into_iter().take_while(|&it| game.play(it).is_ok()));
        }
        while game.to_move().is_some() {
            let next = match game.to_move() == winner {
                true => win_within(thinker, &game, plies.saturating_sub(moves.len() as u32), stop),
                false => best(thinker, &game, &counted(NODES_TO_RESIST), stop).map(|it| it.point),
            };
            let Some(point) = next.filter(|&it| !stop.is_requested() && game.play(it).is_ok())
            else {
                break;
            };
            moves.push(point);
        }
        if game.outcome().winner() == winner { Ok(moves) } else { Err(moves) }
    };
    // Only the first move of a search's line is sure to be part of its proof.
    let first = &known.moves[..known.moves.len().min(1)];
    from(&known.moves)
        .or_else(|short| if first == known.moves { Err(short) } else { from(first) })
        .unwrap_or_else(|short| short)
}

/// A move that wins within `plies`, or failing that one that wins more slowly.
fn win_within(thinker: &mut Thinker, game: &Game, plies: u32, stop: &Stop) -> Option<Point> {
    let mut slower = None;
    for nodes in NODES_TO_RECALL {
        let line = best(thinker, game, &counted(nodes), stop)?;
        match line.score {
            Score::Proven(Proof::Win { plies: needed }) if needed <= plies || slower.is_some() => {
                return Some(line.point);
            }
            Score::Proven(Proof::Win { .. }) => slower = Some(line.point),
            Score::Proven(_) => break,
            Score::Estimate(_) => {}
        }
    }
    slower
}

pub fn is_win(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Win { .. }))
}

pub fn is_loss(score: Score) -> bool {
    matches!(score, Score::Proven(Proof::Loss { .. }))
}

/// Whether these moves take the game to a win for the side to move.
pub fn wins(game: &Game, moves: &[Point]) -> bool {
    let mut end = game.clone();
    moves.iter().all(|&point| end.play(point).is_ok())
        && end.outcome().winner().is_some_and(|winner| Some(winner) == game.to_move())
}
