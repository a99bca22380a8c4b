//! The search behind the analysis. It deepens until the position is solved, then takes a moment to
//! prove the other moves, and rests.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::ai::{Limits, Line, MOST_SOLVABLE_POINTS, Proof, Score, Thinker};
use crate::app::{Job, shared};
use crate::coach::{self, Reason};
use crate::engine::Game;
use crate::ui::tui::Context;

/// How many moves are weighed and explained.
pub const BEST_FEW: usize = 4;
/// With few free points every move can be proven, given time. With many, some never will be.
const FEW_POINTS: usize = 36;
const TIME_FOR_FEW: Duration = Duration::from_secs(20);
const TIME_FOR_MANY: Duration = Duration::from_secs(2);

/// A move that the search has weighed. Only the best few have a reason.
pub struct Candidate {
    pub line: Line,
    pub reason: Option<Reason>,
}

impl Candidate {
    pub fn loses(&self) -> bool {
        matches!(self.line.score, Score::Proven(Proof::Loss { .. }))
    }
}

pub struct LiveSearch {
    game: Game,
    thinker: Arc<Mutex<Thinker>>,
    job: Option<Job<Vec<Candidate>>>,
    candidates: Vec<Candidate>,
    is_solved: bool,
    /// How long it may think about one position.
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

    /// Best first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The best few. A move that loses is among them only if every move does.
    pub fn best(&self) -> Vec<&Candidate> {
        let is_hopeless = self.candidates.iter().all(Candidate::loses) && self.others_lose();
        self.candidates.iter().filter(|it| is_hopeless || !it.loses()).take(BEST_FEW).collect()
    }

    /// Whether every move but the best few is proven to lose. On an open board each line is the best of
    /// the moves left, so one loss speaks for them all. On a small one the solver refutes moves singly.
    pub fn others_lose(&self) -> bool {
        let free = self.game.free_points();
        let losses = self.candidates.iter().filter(|it| it.loses()).count();
        let is_whole = self.candidates.len() == self.game.legal_moves().count();
        losses > 0
            && self.candidates.len() - losses <= BEST_FEW
            && (is_whole
                || (free > MOST_SOLVABLE_POINTS && !self.is_won())
                || (self.is_solved && losses == self.candidates.len()))
    }

    /// Then only the moves that have been proven are candidates.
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
        let count = if game.rules().has_gravity() { game.rules().width() } else { BEST_FEW };
        self.search(context, count, self.longest);
    }

    pub fn poll(&mut self, context: &Context) {
        let Some(found) = self.job.as_ref().and_then(Job::latest) else { return };
        if self.is_solved && !self.game.rules().has_gravity() {
            return self.add_proofs(found);
        }
        self.candidates = found;
        let mut scores = self.candidates.iter().map(|candidate| candidate.line.score);
        if self.game.rules().has_gravity() {
            // The one search goes on until every column has its exact value.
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
            // A proof's length is a bound, so of two the shorter says more.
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
            // The search's own thinker is busy, so another runs the proofs on to the winning stone.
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
            let lines = shared(&thinker).rank(&game, &moves, count, &limits, stop, &mut publish);
            // The book's values are there at once, and its lines take a search.
            if game.rules().has_gravity() {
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
