//! The moves of a position with their values, as the analysis shows them.

use std::cmp::Reverse;

use crate::ai::{Line, LineRequest, MAX_SOLVABLE_POINTS, Proof, Score};
use crate::coach::Reason;
use crate::engine::{Game, Placement};

/// A move that has a value. Only the listed moves come with the coach's reason.
#[derive(Clone)]
pub struct Candidate {
    pub line: Line,
    pub reason: Option<Reason>,
}

#[derive(Clone, Default)]
pub struct Ranking {
    /// Every move that has a value, in the order that was asked for.
    pub candidates: Vec<Candidate>,
    /// How many of the candidates are listed. A losing move is listed only if no other is left.
    pub listed: usize,
    /// Whether every move that is not listed is proven to lose.
    pub others_lose: bool,
}

impl Candidate {
    pub fn loses(&self) -> bool {
        loses(&self.line)
    }
}

/// Returns whether the search ranks the moves in order, each line being the best of the remaining
/// moves. One proven loss then covers all the rest. Elsewhere a solver refutes them one at a time.
pub fn is_open(game: &Game) -> bool {
    match game.rules().placement() {
        Placement::Free => game.free_points() > MAX_SOLVABLE_POINTS,
        Placement::Gravity => false,
    }
}

pub fn loses(line: &Line) -> bool {
    matches!(line.score, Score::Proven(Proof::Loss { .. }))
}

impl Ranking {
    /// Combines the lines of the running search with the stored ones. Of two lines for one move, a
    /// proof beats an estimate, a shorter proof a longer one, and a deeper estimate a shallower
    /// one.
    pub fn of(game: &Game, request: &LineRequest, searched: &[Line], stored: &[Line]) -> Ranking {
        let weight = |line: &Line| match line.score {
            Score::Proven(_) => (line.score.number().abs() + 1, line.moves.len() as u32),
            Score::Estimate(_) => (0, line.depth),
        };
        let mut lines = Vec::<&Line>::new();
        // A stored estimate is out of date once the running search has compared the moves as
        // deeply.
        let reached = searched.iter().filter(|it| !it.score.is_proven()).map(|it| it.depth).min();
        let stored = stored.iter().filter(|it| it.score.is_proven() || Some(it.depth) > reached);
        for line in searched.iter().chain(stored).filter(|it| !request.excluded.contains(&it.point))
        {
            match lines.iter_mut().find(|known| known.point == line.point) {
                Some(known) if weight(line) > weight(known) => *known = line,
                Some(_) => {}
                None => lines.push(line),
            }
        }
        let covers_the_rest = is_open(game) && !request.keep_even && searched.iter().any(loses);
        if covers_the_rest {
            lines.retain(|it| {
                it.score.is_proven() || searched.iter().any(|new| new.point == it.point)
            });
        }
        match request.keep_even {
            true => lines.sort_by_key(|line| (loses(line), line.score.number().abs())),
            false => lines.sort_by_key(|line| Reverse(line.score.number())),
        }
        let is_whole = covers_the_rest || lines.len() == request.moves(game).len();
        let holding = lines.iter().filter(|line| !loses(line)).count();
        let listed = if holding == 0 && is_whole { lines.len() } else { holding };
        let excludes_nothing = request.moves(game).len() == game.legal_moves().count();
        Ranking {
            listed: listed.min(request.count),
            others_lose: is_whole
                && excludes_nothing
                && holding < lines.len()
                && holding <= request.count,
            candidates: lines
                .into_iter()
                .map(|it| Candidate { line: it.clone(), reason: None })
                .collect(),
        }
    }

    pub fn best(&self) -> &[Candidate] {
        &self.candidates[..self.listed]
    }

    /// Returns the moves whose values belong on the board, the best first. On an open board a
    /// losing move stands for a great many, so it is marked only if it is among `remembered`.
    pub fn marked(&self, game: &Game, remembered: &[Line]) -> Vec<&Line> {
        let is_marked = |&(rank, line): &(usize, &Line)| match game.rules().placement() {
            Placement::Gravity => true,
            _ if loses(line) && is_open(game) => remembered.iter().any(|it| it.point == line.point),
            Placement::Free => rank < self.listed || line.score.is_proven(),
        };
        self.candidates
            .iter()
            .map(|it| &it.line)
            .enumerate()
            .filter(is_marked)
            .map(|it| it.1)
            .collect()
    }

    /// Returns whether every listed move has a proven value.
    pub fn is_solved(&self) -> bool {
        self.listed > 0 && self.best().iter().all(|it| it.line.score.is_proven())
    }

    /// Returns the line that gives the position its own value, if the moves that were compared
    /// settle that.
    pub fn deciding_line(&self, game: &Game, request: &LineRequest) -> Option<&Line> {
        let lines = self.candidates.iter().map(|it| &it.line);
        let best = lines.clone().min_by_key(|line| Reverse(line.score.number()))?;
        let legal = game.legal_moves().count();
        let is_settled = match best.score {
            Score::Proven(Proof::Win { .. }) => true,
            Score::Proven(Proof::Loss { .. }) => self.others_lose,
            Score::Proven(Proof::Draw) => lines.filter(|it| it.score.is_proven()).count() == legal,
            Score::Estimate(_) => !request.keep_even && request.moves(game).len() == legal,
        };
        is_settled.then_some(best)
    }
}
