//! The background search behind the analysis and the study. It deepens until the position is
//! solved, then spends a limited time proving the other moves, and stops.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::ai::{Limits, Line, MAX_SOLVABLE_POINTS, Proof, Score, Thinker};
use crate::app::{Job, lock};
use crate::coach::{self, Reason};
use crate::engine::{Game, Placement};
use crate::ui::tui::Context;

/// The number of best moves that are listed and explained.
pub const BEST_FEW: usize = 4;
/// The most legal moves for which every move can be proven in reasonable time.
const FEW_POINTS: usize = 36;
/// The time spent proving the other moves of a solved position that has few legal moves.
const TIME_FOR_FEW: Duration = Duration::from_secs(20);
/// The time spent proving the other moves when there are so many that some will never be proven.
const TIME_FOR_MANY: Duration = Duration::from_secs(2);

/// A move that the search has evaluated. Only the best few moves come with the coach's reason.
pub struct Candidate {
    pub line: Line,
    pub reason: Option<Reason>,
}

impl Candidate {
    pub fn loses(&self) -> bool {
        matches!(self.line.score, Score::Proven(Proof::Loss { .. }))
    }
}

/// Which moves the search evaluates.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    /// One search ranks the best few moves, and a second then proves as many others as it can.
    BestFew,
    /// One search runs until every move has its exact value, since there are so few.
    EveryMove,
}

impl Coverage {
    fn of(game: &Game) -> Coverage {
        match game.rules().placement() {
            Placement::Free => Coverage::BestFew,
            Placement::Gravity => Coverage::EveryMove,
        }
    }
}

/// A search of one position that keeps running, and reports its best moves as they change.
pub struct LiveSearch {
    game: Game,
    thinker: Arc<Mutex<Thinker>>,
    job: Option<Job<Vec<Candidate>>>,
    candidates: Vec<Candidate>,
    is_solved: bool,
    /// The time limit for one position. With `None` the search runs until the position is solved.
    longest: Option<Duration>,
}

impl LiveSearch {
    pub fn new(game: &Game, longest: Option<Duration>, context: &Context) -> LiveSearch {
        let thinker = Mutex::new(Thinker::new(context.session.options().seed)).into();
        let mut search = LiveSearch {
            game: game.clone(),
            thinker,
            job: None,
            candidates: Vec::new(),
            is_solved: false,
            longest,
        };
        search.restart(game, context);
        search
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns every evaluated move, the best first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Returns the best few moves. A losing move is included only if every move loses.
    pub fn best(&self) -> Vec<&Candidate> {
        let is_hopeless = self.candidates.iter().all(Candidate::loses) && self.others_lose();
        self.candidates.iter().filter(|it| is_hopeless || !it.loses()).take(BEST_FEW).collect()
    }

    /// Whether every move outside the best few is proven to lose. On a large board each line is the
    /// best of the remaining moves, so one proven loss covers all the rest. On a small board the
    /// solver refutes the moves one at a time.
    pub fn others_lose(&self) -> bool {
        let free = self.game.free_points();
        let losses = self.candidates.iter().filter(|it| it.loses()).count();
        let is_whole = self.candidates.len() == self.game.legal_moves().count();
        losses > 0
            && self.candidates.len() - losses <= BEST_FEW
            && (is_whole
                || (free > MAX_SOLVABLE_POINTS && !self.is_won())
                || (self.is_solved && losses == self.candidates.len()))
    }

    /// Whether the best move is a proven win. In that case only proven moves are kept as
    /// candidates.
    fn is_won(&self) -> bool {
        self.candidates
            .first()
            .is_some_and(|it| matches!(it.line.score, Score::Proven(Proof::Win { .. })))
    }

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    pub fn restart(&mut self, game: &Game, context: &Context) {
        self.game.clone_from(game);
        (self.candidates, self.is_solved) = (Vec::new(), false);
        let count = match Coverage::of(game) {
            Coverage::BestFew => BEST_FEW,
            Coverage::EveryMove => game.rules().width(),
        };
        self.search(context, count, self.longest);
    }

    pub fn poll(&mut self, context: &Context) {
        let Some(found) = self.job.as_ref().and_then(Job::latest) else { return };
        let coverage = Coverage::of(&self.game);
        if self.is_solved && coverage == Coverage::BestFew {
            return self.add_proofs(found);
        }
        self.candidates = found;
        let mut scores = self.candidates.iter().map(|candidate| candidate.line.score);
        if coverage == Coverage::EveryMove {
            self.is_solved = scores.all(Score::is_proven);
            return;
        }
        self.is_solved = match scores.next() {
            Some(Score::Proven(Proof::Win { .. })) => true,
            Some(Score::Proven(_)) => scores.all(Score::is_proven),
            Some(Score::Estimate(_)) | None => false,
        };
        if self.is_solved {
            self.candidates.retain(|candidate| candidate.line.score.is_proven());
            let count = self.game.legal_moves().count();
            let time = if count <= FEW_POINTS { TIME_FOR_FEW } else { TIME_FOR_MANY };
            self.search(context, count, Some(time));
        }
    }

    fn add_proofs(&mut self, found: Vec<Candidate>) {
        for new in found.into_iter().filter(|new| new.line.score.is_proven()) {
            // A proof's length is an upper bound, so the shorter of two proofs is kept.
            let nearness = |candidate: &Candidate| candidate.line.score.number().abs();
            match self.candidates.iter_mut().find(|known| known.line.point == new.line.point) {
                Some(known)
                    if (nearness(&new), new.reason.is_some())
                        > (nearness(known), known.reason.is_some()) =>
                {
                    *known = new
                }
                Some(_) => {}
                None => self.candidates.push(new),
            }
        }
        self.candidates.sort_by_key(|candidate| Reverse(candidate.line.score.number()));
    }

    fn search(&mut self, context: &Context, count: usize, time: Option<Duration>) {
        let (game, thinker) = (self.game.clone(), Arc::clone(&self.thinker));
        let limits = Limits { time, ..context.session.options().coach_limits() };
        self.job = Some(Job::spawn(&context.waker, move |stop, report| {
            // The main search is busy, so a second `Thinker` extends each proof to the winning
            // move.
            let (mut prover, mut proofs) = (Thinker::new(0), Vec::<Line>::new());
            let mut publish = |lines: &[Line]| {
                let is_lost = lines.iter().all(|it| it.score.chance() == 0.0);
                let candidate = |(rank, line): (usize, &Line)| {
                    let (mut line, is_shown) =
                        (line.clone(), rank < BEST_FEW && (is_lost || line.score.chance() > 0.0));
                    if is_shown && line.score.is_proven() {
                        let known = proofs
                            .iter()
                            .find(|it| (it.point, it.score) == (line.point, line.score));
                        line = known
                            .cloned()
                            .unwrap_or_else(|| coach::complete(&mut prover, &game, line, stop));
                        proofs.retain(|it| it.point != line.point);
                        proofs.push(line.clone());
                    }
                    Candidate { reason: is_shown.then(|| coach::explain(&game, &line)), line }
                };
                report(lines.iter().enumerate().map(candidate).collect());
            };
            let moves = Vec::from_iter(game.legal_moves());
            let lines = lock(&thinker).rank(&game, &moves, count, &limits, stop, &mut publish);
            // An opening book gives the values at once, so they are shown before their lines.
            if Coverage::of(&game) == Coverage::EveryMove {
                report(
                    lines
                        .iter()
                        .map(|line| Candidate { line: line.clone(), reason: None })
                        .collect(),
                );
            }
            publish(&lines);
        }));
    }
}
