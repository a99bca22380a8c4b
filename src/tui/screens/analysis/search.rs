//! The search behind the analysis. It deepens until the position is solved, then takes a moment to
//! prove the other moves, and rests.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::ai::{Limits, Line, Proof, Score, Thinker};
use crate::coach::{self, Reason};
use crate::engine::Game;
use crate::play::{Job, shared};
use crate::tui::Context;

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

pub struct LiveSearch {
    game: Game,
    thinker: Arc<Mutex<Thinker>>,
    job: Option<Job<Vec<Candidate>>>,
    candidates: Vec<Candidate>,
    is_solved: bool,
}

impl LiveSearch {
    pub fn new(game: &Game, context: &Context) -> LiveSearch {
        let thinker = Mutex::new(Thinker::new(context.session.options.seed)).into();
        let mut search = LiveSearch {
            game: game.clone(),
            thinker,
            job: None,
            candidates: Vec::new(),
            is_solved: false,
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

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    pub fn restart(&mut self, game: &Game, context: &Context) {
        self.game.clone_from(game);
        (self.candidates, self.is_solved) = (Vec::new(), false);
        self.search(context, BEST_FEW, None);
    }

    pub fn poll(&mut self, context: &Context) {
        let Some(found) = self.job.as_ref().and_then(Job::latest) else { return };
        if self.is_solved {
            return self.add_proofs(found);
        }
        self.candidates = found;
        let mut scores = self.candidates.iter().map(|candidate| candidate.line.score);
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
                Some(known) if nearness(&new) > nearness(known) => *known = new,
                Some(_) => {}
                None => self.candidates.push(new),
            }
        }
        self.candidates.sort_by_key(|candidate| Reverse(candidate.line.score.number()));
    }

    fn search(&mut self, context: &Context, count: usize, time: Option<Duration>) {
        let (game, thinker) = (self.game.clone(), Arc::clone(&self.thinker));
        let limits = Limits { time, ..context.session.options.coach_limits() };
        self.job = Some(Job::spawn(&context.waker, move |stop, report| {
            let mut publish = |lines: &[Line]| {
                let candidate = |(rank, line): (usize, &Line)| Candidate {
                    reason: (rank < BEST_FEW).then(|| coach::explain(&game, line)),
                    line: line.clone(),
                };
                report(lines.iter().enumerate().map(candidate).collect());
            };
            let lines = shared(&thinker).analyse(&game, count, &limits, stop, &mut publish);
            publish(&lines);
        }));
    }
}
