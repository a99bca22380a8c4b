//! An analysis that runs in the background for as long as the position stays on the board.

use std::sync::{Arc, Mutex};

use super::ranking::Ranking;
use super::search::Analyst;
use crate::ai::{Limits, LineRequest};
use crate::app::job::Job;
use crate::engine::Game;
use crate::store::StoreError;
use crate::sys::mutex::lock;
use crate::sys::waker::Waker;

pub struct LiveAnalysis {
    game: Game,
    request: LineRequest,
    job: Job<(Ranking, Option<StoreError>)>,
    pub ranking: Ranking,
}

impl LiveAnalysis {
    pub fn start(
        analyst: &Arc<Mutex<Analyst>>,
        game: &Game,
        request: &LineRequest,
        limits: Limits,
        waker: &Waker,
    ) -> LiveAnalysis {
        let (analyst, position, wanted) = (Arc::clone(analyst), game.clone(), request.clone());
        let job = Job::spawn(waker, move |stop, report| {
            let mut analyst = lock(&analyst);
            // The user may have stepped on while the search before this one was ending.
            if !stop.is_requested() && position.to_move().is_some() {
                let mut report = |ranking, error| report((ranking, error));
                analyst.rank(&position, &wanted, &limits, stop, &mut report);
            }
        });
        LiveAnalysis {
            game: game.clone(),
            request: request.clone(),
            job,
            ranking: Ranking::default(),
        }
    }

    pub fn is_for(&self, game: &Game, request: &LineRequest) -> bool {
        (&self.game, &self.request) == (game, request)
    }

    /// Takes the search's reports, and adds any errors to `errors`. Returns whether there were any
    /// reports.
    pub fn poll(&mut self, errors: &mut Vec<StoreError>) -> bool {
        let mut has_news = false;
        for (ranking, error) in self.job.reports() {
            (self.ranking, has_news) = (ranking, true);
            errors.extend(error);
        }
        has_news
    }
}
