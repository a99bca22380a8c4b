//! Reviews a game on another thread, and reports to the review screen.

use crate::app::{Job, cached_review, pupil_of, save_review};
use crate::coach::{Review, Teaching};
use crate::store::{SavedGame, StoreError};
use crate::ui::tui::Context;

/// A finished review, and what it tells the user.
#[derive(Clone)]
pub struct Reviewed {
    pub review: Review,
    pub teaching: Teaching,
}

pub enum Report {
    /// The number of moves judged so far.
    SoFar(usize),
    /// The finished review, which is reported before its puzzles are made.
    Ready(Reviewed),
    /// The finished review, and the number of the user's mistakes that were saved as puzzles.
    Saved(Reviewed, Result<usize, StoreError>),
}

pub fn start(saved: &SavedGame, context: &Context) -> Job<Report> {
    let (saved, store) = (saved.clone(), context.store.clone());
    let limits = context.session.options().coach_limits();
    Job::spawn(&context.waker, move |stop, report| {
        let (record, imposed) = (&saved.record, saved.known_imposed());
        let mut so_far = |count| report(Report::SoFar(count));
        let Some(mut review) = cached_review(&store, record, imposed, &limits, stop, &mut so_far)
        else {
            return;
        };
        let teaching = review.teach(record, pupil_of(&store, &saved));
        let reviewed = Reviewed { review, teaching };
        report(Report::Ready(reviewed.clone()));
        let stored = save_review(&store, record, &limits, &reviewed.review, &saved.human_sides());
        report(Report::Saved(reviewed, stored));
    })
}
