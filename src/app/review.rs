//! Reviewing one game: from the cache if possible, and for the player who played it.

use crate::ai::{Limits, Stop};
use crate::coach::{self, Digest, Progress, Pupil, Review};
use crate::engine::Side;
use crate::record::Record;
use crate::store::{ReviewKey, SavedGame, Store, StoreError};

/// Works like [`coach::review`], but reuses an earlier review with the same arguments. A review
/// with a time limit does not repeat, so it is never reused.
pub fn cached_review(
    store: &Store,
    record: &Record,
    imposed: Option<usize>,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(usize),
) -> Option<Review> {
    let cache =
        store.cached_review(record, imposed, limits.nodes).filter(|_| limits.time.is_none());
    cache.as_ref().and_then(|cache| cache.load()).or_else(|| {
        let review = coach::review(record, imposed, limits, stop, progress)?;
        cache.inspect(|cache| cache.save(&review));
        Some(review)
    })
}

/// Returns the pupil of a game's review: its only human player if it has one, at the level that
/// their results show.
pub fn pupil_of(store: &Store, saved: &SavedGame) -> Pupil {
    let (side, rules) = (saved.only_person(), saved.record.game.rules());
    let level = side.zip(saved.seats.as_ref()).and_then(|(side, seats)| {
        let name = seats[side.index()].own_name().unwrap_or_default();
        store.recent_results(name, rules).0.known_level(rules)
    });
    let loser = side.filter(|side| saved.record.winner() == Some(side.opponent()));
    let winner = loser.and_then(|side| saved.level_against(side));
    Pupil { side, level, beaten_by: winner.map(|level| level.number(rules)) }
}

/// Saves a finished review's digest for the insights, and puzzles made from the mistakes of the
/// sides in `people`. Returns the number of puzzles made.
pub fn save_review(
    store: &Store,
    record: &Record,
    limits: &Limits,
    review: &Review,
    people: &[Side],
) -> Result<usize, StoreError> {
    let (key, digest) = (ReviewKey::of(record, limits.nodes), Digest::of(review, record));
    if store.digests().get(&key) != Some(&digest) {
        store.add_digest(key, &digest)?;
    }
    save_puzzles(store, record, review, people)
}

/// Saves puzzles made from the mistakes of the sides in `people`, and returns their number.
pub(super) fn save_puzzles(
    store: &Store,
    record: &Record,
    review: &Review,
    people: &[Side],
) -> Result<usize, StoreError> {
    let puzzles =
        Vec::from_iter(people.iter().flat_map(|&side| review.puzzles(&record.game, side)));
    match puzzles.len() {
        0 => Ok(0),
        count => store.update(|progress: &mut Progress| progress.add_own(puzzles)).map(|()| count),
    }
}
