//! Keeps the results of the analysis by position, and recalls them for the moves that lead there.

use std::collections::VecDeque;

use crate::ai::{KnownResult, Line, Proof, Score, Stop};
use crate::engine::key::PositionHash;
use crate::engine::{Game, Move, Point, Rules};
use crate::store::{AnalysisStore, Evaluation, Store, StoreError};

/// Nothing is stored for a board with at most this many points, since it is solved at once.
const MAX_TRIVIAL_POINTS: usize = 12;
/// An estimate is stored once its search has visited this many positions.
const MIN_NODES_TO_KEEP: u64 = 1_000_000;
/// The most positions whose moves are looked up, to find the proofs that a search can build on.
const MAX_POSITIONS_TO_EXPAND: usize = 128;

pub struct Memory(AnalysisStore);

/// Returns the score of the move that leads to a position with this score.
pub fn one_ply_earlier(score: Score) -> Score {
    match score {
        Score::Estimate(value) => Score::Estimate(-value),
        Score::Proven(Proof::Draw) => score,
        Score::Proven(Proof::Win { plies }) => Score::Proven(Proof::Loss { plies: plies + 1 }),
        Score::Proven(Proof::Loss { plies }) => Score::Proven(Proof::Win { plies: plies + 1 }),
    }
}

/// Returns the evaluation of the position after a line's first move, or `None` if that move wins.
fn after_first_move(line: &Line) -> Option<Evaluation> {
    let score = match line.score {
        Score::Proven(Proof::Win { plies: ..=1 } | Proof::Loss { plies: ..=1 }) => return None,
        Score::Proven(Proof::Win { plies }) => Score::Proven(Proof::Loss { plies: plies - 1 }),
        Score::Proven(Proof::Loss { plies }) => Score::Proven(Proof::Win { plies: plies - 1 }),
        Score::Proven(Proof::Draw) | Score::Estimate(_) => one_ply_earlier(line.score),
    };
    let rest = line.moves.get(1..).unwrap_or_default();
    Some(Evaluation { score, depth: line.depth.saturating_sub(1), line: rest.to_vec() })
}

fn is_trivial(rules: Rules) -> bool {
    rules.width() * rules.height() <= MAX_TRIVIAL_POINTS
}

/// Returns each legal move with the position after it.
fn successors(game: &Game) -> (Vec<Point>, Vec<PositionHash>) {
    let hash = PositionHash::of(game);
    game.legal_moves().map(|point| (point, hash.after(Move::Place(point)))).unzip()
}

impl Memory {
    pub fn new(store: &Store) -> Memory {
        Memory(store.analysis())
    }

    pub fn take_error(&mut self) -> Option<StoreError> {
        self.0.take_error()
    }

    /// Returns whether nothing is stored for the board of `game`.
    pub fn ignores(&self, game: &Game) -> bool {
        is_trivial(game.rules())
    }

    /// Returns a line for each move of `game` that has a stored result.
    pub fn recall(&mut self, game: &Game) -> Vec<Line> {
        if is_trivial(game.rules()) {
            return Vec::new();
        }
        let (points, positions) = successors(game);
        let line = |(point, found): (Point, Option<Evaluation>)| {
            let Evaluation { score, depth, line } = found?;
            let (score, moves) = (one_ply_earlier(score), [&[point], &line[..]].concat());
            Some(Line { point, score, moves, depth: depth + 1, nodes: 0 })
        };
        let stored = self.0.get(&positions).into_iter().map(|it| it.evaluation);
        points.into_iter().zip(stored).filter_map(line).collect()
    }

    /// Returns what is proven about each of `positions`, for the side that has just moved.
    pub fn verdicts(&mut self, positions: &[PositionHash]) -> Vec<Option<Proof>> {
        if positions.first().is_none_or(|it| is_trivial(it.rules())) {
            return vec![None; positions.len()];
        }
        let verdict = |evaluation: Evaluation| match one_ply_earlier(evaluation.score) {
            Score::Proven(proof) => Some(proof),
            Score::Estimate(_) => None,
        };
        self.0.get(positions).into_iter().map(|it| it.evaluation.and_then(verdict)).collect()
    }

    /// Returns the stored wins and losses that follow from `game`, the nearest first.
    pub fn known_results(&mut self, game: &Game, stop: &Stop) -> Vec<KnownResult> {
        let (mut known, mut waiting) = (Vec::new(), VecDeque::new());
        waiting.extend((!is_trivial(game.rules())).then(|| (game.clone(), Vec::new())));
        for _ in (0..MAX_POSITIONS_TO_EXPAND).take_while(|_| !stop.is_requested()) {
            let Some((game, path)) = waiting.pop_front() else { break };
            let (points, positions) = successors(&game);
            for (point, stored) in points.into_iter().zip(self.0.get(&positions)) {
                let moves = || [&path[..], &[point]].concat();
                match stored.evaluation.map(|it| it.score) {
                    Some(Score::Proven(Proof::Draw)) => {}
                    Some(Score::Proven(proof)) => known.push(KnownResult { moves: moves(), proof }),
                    _ if stored.leads_to_proof => {
                        let mut later = game.clone();
                        waiting.extend(later.play(point).is_ok().then(|| (later, moves())));
                    }
                    _ => {}
                }
            }
        }
        known
    }

    /// Stores the lines that are proven or deep. `best` is the line that gives the position its own
    /// value, if that is known.
    pub fn keep(&mut self, game: &Game, lines: &[Line], best: Option<&Line>) {
        let is_worth_keeping = |line: &&Line| {
            line.score.is_proven() || (line.nodes >= MIN_NODES_TO_KEEP && line.depth > 1)
        };
        let hash = PositionHash::of(game);
        let later =
            |line: &Line| Some((hash.after(Move::Place(line.point)), after_first_move(line)?));
        let own = |it: &Line| {
            (hash, Evaluation { score: it.score, depth: it.depth, line: it.moves.clone() })
        };
        let results = lines.iter().filter(is_worth_keeping).filter_map(later);
        let results = Vec::from_iter(results.chain(best.filter(is_worth_keeping).map(own)));
        if results.is_empty() || is_trivial(game.rules()) {
            return;
        }
        let mut path = Vec::new();
        if results.iter().any(|(_, it)| it.score.is_proven()) {
            let start = PositionHash::of(&game.after(0));
            let after = |hash: &mut PositionHash, &turn| {
                *hash = hash.after(turn);
                Some(hash.key())
            };
            path.extend(game.moves().iter().scan(start, after));
        }
        self.0.put(&results, &path);
    }
}
