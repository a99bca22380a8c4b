//! One thread of the search: its state, and the iterative deepening at the root.

use std::time::Instant;

use fnv::FnvHashMap;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::node::{MoveCandidates, SearchNode};
use super::ordering::MoveOrdering;
use super::request::Request;
use super::scale::{INFINITY, MAX_PLY, PLY, PROOF, is_proof, to_score, win_in};
use super::table::SearchTable;
use super::time_manager::TimeManager;
use super::tuning::Tuning;
use crate::ai::budget::NodeCounter;
use crate::ai::free::eval::{Evaluator, LOGIT_UNIT, RatedMove};
use crate::ai::free::position::{Position, Square, SquareSet, Threats};
use crate::ai::vector::Vectors;
use crate::ai::{Line, Score};

/// The depth of the last possible iteration, in plies.
const MAX_DEPTH: u32 = 99;
/// The depth from which aspiration windows are used. Earlier scores vary too much for them to pay.
const ASPIRATION_DEPTH: i32 = 4 * PLY;

/// The state of one search thread.
pub struct Worker<'a> {
    pub position: Position,
    pub evaluator: &'a mut Evaluator,
    pub table: &'a SearchTable,
    pub meter: NodeCounter<'a>,
    pub tuning: Tuning,
    pub vectors: Vectors,
    pub ordering: MoveOrdering,
    /// For each ply, a reusable buffer for the rated moves.
    pub move_lists: Vec<Vec<RatedMove>>,
    /// For each ply, the principal variation from that ply on.
    pub pv: Vec<Vec<Square>>,
    /// For each ply, the position's estimate before its moves are searched; `None` if the node was
    /// not evaluated.
    pub static_scores: [Option<i32>; MAX_PLY],
    /// The depth of the current iteration, in sixteenths of a ply.
    pub root_depth: i32,
    /// The scores of positions that are already proven, by their keys.
    pub known: FnvHashMap<u64, i32>,
    /// The moves from the root to the node that was being searched when the budget ended.
    #[cfg(feature = "train")]
    pub interrupted_line: Vec<Square>,
    rng: SmallRng,
}

impl<'a> Worker<'a> {
    pub fn new(
        position: Position,
        evaluator: &'a mut Evaluator,
        table: &'a SearchTable,
        meter: NodeCounter<'a>,
        tuning: Tuning,
        seed: u64,
    ) -> Worker<'a> {
        evaluator.reset(&position);
        Worker {
            position,
            evaluator,
            table,
            meter,
            tuning,
            vectors: Vectors::detect(),
            ordering: MoveOrdering::new(),
            move_lists: vec![Vec::new(); MAX_PLY],
            pv: vec![Vec::new(); MAX_PLY + 1],
            static_scores: [None; MAX_PLY],
            root_depth: 0,
            known: FnvHashMap::default(),
            #[cfg(feature = "train")]
            interrupted_line: Vec::new(),
            rng: SmallRng::seed_from_u64(seed),
        }
    }

    /// Records that the budget ended during the search of `square`, unless a deeper node has
    /// already recorded its own move.
    #[cfg(feature = "train")]
    #[cold]
    pub(super) fn note_interruption(&mut self, square: Square) {
        if self.interrupted_line.is_empty() {
            let earlier = self.position.history().iter().map(|placed| placed.square);
            self.interrupted_line = earlier.chain([square]).collect();
        }
    }

    /// Runs iterative deepening until the budget is spent or nothing is left to learn. Returns the
    /// lines, best first; there is at least one if any move is allowed.
    pub fn deepen(&mut self, request: &Request, progress: &mut dyn FnMut(&[Line])) -> Vec<Line> {
        self.known.clone_from(&request.known);
        let mut lines = self.fallback_lines(request);
        // Reductions make an iteration shallower than its number, so searching to the end of the
        // game needs more iterations than there are free points.
        let exhaustive = 2 * self.position.free_count() as u32 + 2;
        let (mut proven_iterations, mut time_manager, start) =
            (0, TimeManager::default(), Instant::now());
        for depth in 1..=request.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH).min(exhaustive) {
            self.root_depth = depth as i32 * PLY;
            let mut allowed = request.allowed;
            // Multi-PV: each line is the best among the moves that earlier lines have not taken.
            for at in 0..lines.len() {
                if let Some(line) = self.best_line(allowed, request.is_wide, &lines[at]) {
                    let old = lines[at..]
                        .iter()
                        .position(|old| old.point == line.point)
                        .unwrap_or(lines.len() - 1 - at);
                    lines[at..=at + old].rotate_right(1);
                    lines[at] = Line { depth, ..line };
                }
                allowed.remove(lines[at].point.into());
                if self.meter.is_spent() {
                    break;
                }
            }
            lines.sort_by_key(|line| (line.depth == 0, -line.score.number()));
            lines.iter_mut().for_each(|line| line.nodes = self.meter.nodes());
            if self.meter.is_spent() {
                break;
            }
            progress(&lines);
            let proven = lines.iter().all(|line| line.score.is_proven());
            proven_iterations = if proven { proven_iterations + 1 } else { 0 };
            let immediate = lines.iter().all(|line| line.score.number().abs() >= win_in(3));
            let due = lines
                .first()
                .zip(request.usual_time)
                .map(|(best, usual)| time_manager.soft_limit(best, usual));
            if immediate
                || due.is_some_and(|due| start.elapsed() >= due)
                || proven_iterations > request.iterations_after_proof
            {
                break;
            }
        }
        lines
    }

    /// Returns unsearched lines for the best-rated moves, in case the budget ends within the first
    /// iteration.
    fn fallback_lines(&mut self, request: &Request) -> Vec<Line> {
        let candidates = self.root_candidates(request.allowed, request.is_wide);
        let score = Score::Estimate(self.evaluator.evaluate(&self.position).score);
        let mut squares = Vec::from_iter(candidates.first.map(|(square, _)| square));
        for set in [candidates.likely, candidates.unlikely] {
            if squares.len() < request.lines {
                let mut list = Vec::new();
                self.rate(&(set - squares.iter().copied().collect()), &mut list);
                list.sort_unstable_by(|a, b| b.cmp(a));
                squares.extend(list.into_iter().map(RatedMove::square));
            }
        }
        let line = |square: Square| Line {
            point: square.point(),
            score,
            moves: vec![square.point()],
            depth: 0,
            nodes: 0,
        };
        squares.into_iter().take(request.lines).map(line).collect()
    }

    /// Returns the candidate moves at the root. Every allowed move is among them, so that even a
    /// lost position gets its longest defence.
    fn root_candidates(&self, allowed: SquareSet, is_wide: bool) -> MoveCandidates {
        let (position, side) = (&self.position, self.position.to_move());
        let wins = |side| position.squares_with(side, Threats::WIN);
        let blocks = position.must_block().map(|blocks| blocks.attempts()).unwrap_or_default();
        let urgent = [wins(side), blocks, wins(side.opponent())]
            .into_iter()
            .find_map(|squares| (squares & allowed).iter().next());
        let forced = match urgent {
            Some(square) => Some(blocks | [square].into_iter().collect()),
            None => position.defences().map(|defences| defences.squares),
        };
        let likely = forced.unwrap_or_else(|| position.candidates()) & allowed;
        MoveCandidates {
            first: urgent.map(|square| (square, 0)),
            likely,
            more_moves: 0,
            unlikely: allowed - likely,
            is_wide: is_wide && forced.is_none(),
            floor: -INFINITY,
            under_threat: false,
        }
    }

    /// Searches one line for one iteration, in an aspiration window around the score of the `last`
    /// iteration's line. The window widens until the score fits. Returns `None` if the budget ends
    /// before any move is found.
    fn best_line(&mut self, allowed: SquareSet, is_wide: bool, last: &Line) -> Option<Line> {
        let line = |score, squares: &[Square]| Line {
            point: squares[0].point(),
            score: to_score(score),
            moves: squares.iter().map(|square| square.point()).collect(),
            depth: 0,
            nodes: 0,
        };
        if let Some(win) = (self.position.squares_with(self.position.to_move(), Threats::WIN)
            & allowed)
            .iter()
            .next()
        {
            return Some(line(win_in(1), &[win]));
        }
        let centre = last.score.number();
        let mut margin = self.tuning.window;
        let narrow = self.root_depth >= ASPIRATION_DEPTH && !is_proof(centre);
        let (mut alpha, mut beta) =
            if narrow { (centre - margin, centre + margin) } else { (-INFINITY, INFINITY) };
        if centre >= PROOF {
            // A proven win is replaced only by a quicker one.
            alpha = centre;
        }
        let mut found = None;
        let mut first = Square::from(last.point);
        loop {
            let candidates = MoveCandidates {
                first: Some((first, 0)),
                ..self.root_candidates(allowed, is_wide)
            };
            let (score, best) = self.try_moves(
                SearchNode { alpha, beta, depth: self.root_depth, is_cut_node: false },
                candidates,
            );
            // An unfinished iteration can show a better move, but cannot show that all moves lose.
            let incomplete_loss = self.meter.is_spent() && score <= -PROOF;
            if let Some(best) = best.filter(|_| !incomplete_loss) {
                first = best;
                found = Some(continued(line(score, &self.pv[0]), last));
            }
            if self.meter.is_spent() || (alpha < score && score < beta) {
                return found;
            }
            if centre >= PROOF {
                return Some(last.clone());
            }
            margin *= 2;
            if score <= alpha {
                alpha = if is_proof(score) { -INFINITY } else { (score - margin).max(-INFINITY) };
            } else {
                beta = if is_proof(score) { INFINITY } else { (score + margin).min(INFINITY) };
            }
        }
    }

    /// Fills `list` with `squares` and their ratings for move ordering.
    pub(super) fn rate(&mut self, squares: &SquareSet, list: &mut Vec<RatedMove>) {
        self.ordering.rate(&self.position, self.evaluator, &self.tuning, squares, list);
        if self.position.history().is_empty() {
            // The first of equal moves stays best, so a little noise at the root chooses among them
            // at random.
            for rated in list {
                *rated = rated.raised(self.rng.random_range(0..LOGIT_UNIT / 4));
            }
        }
    }
}

/// Returns `line`, extended by the rest of the `last` line if it is an estimate and the two agree
/// so far. A search that fails high stops short of a whole principal variation.
fn continued(line: Line, last: &Line) -> Line {
    if !line.score.is_proven() && last.moves.starts_with(&line.moves) {
        Line { moves: last.moves.clone(), ..line }
    } else {
        line
    }
}
