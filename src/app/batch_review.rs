//! Reviewing many games at once, one on each core.

use std::collections::HashSet;

use crate::ai::{Limits, Stop};
use crate::coach::{self, Digest, Review};
use crate::store::{ReviewKey, SavedGame, Store, StoreError};
use crate::sys::parallel;

/// A step in the reviewing of a batch of games.
pub(super) struct BatchProgress<'a> {
    /// The digest of each game, or `None` for a game that has not been reviewed.
    pub digests: &'a [Option<Digest>],
    /// The index and the review of the game that has just been reviewed. `None` at the start.
    pub latest: Option<(usize, &'a Review)>,
}

/// Reviews the games that have no complete stored digest, in order, until `stop` is set. Calls
/// `progress` at the start and after each game. Returns each game's digest, and the first error in
/// storing one.
///
/// `limits.threads` is the number of games that are reviewed at once.
pub(super) fn review_batch(
    store: &Store,
    games: &[SavedGame],
    limits: Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(BatchProgress),
) -> (Vec<Option<Digest>>, Option<StoreError>) {
    let keys = Vec::from_iter(games.iter().map(|it| ReviewKey::of(&it.record, limits.nodes)));
    let stored = store.digests();
    let mut digests = Vec::from_iter(keys.iter().map(|key| stored.get(key).cloned()));
    progress(BatchProgress { digests: &digests, latest: None });

    let (mut seen, mut error) = (HashSet::new(), None);
    let is_incomplete = |index: usize| digests[index].as_ref().is_none_or(|it| it.sides.is_none());
    let waiting = (0..games.len()).filter(|&it| is_incomplete(it) && seen.insert(keys[it]));
    let review = |index: usize| {
        let (game, limits) = (&games[index], Limits { threads: Some(1), ..limits });
        let game = Some(game).filter(|_| !stop.is_requested())?;
        let review = coach::review(&game.record, game.known_imposed(), &limits, stop, &mut |_| ())?;
        Some((index, Digest::of(&review, &game.record), review))
    };
    parallel::for_each(waiting.collect(), limits.thread_count(), review, |_, reviewed| {
        let Some((index, digest, review)) = reviewed else { return };
        error = error.take().or(store.add_digest(keys[index], &digest).err());
        let copies = digests.iter_mut().zip(&keys).filter(|(_, key)| **key == keys[index]);
        copies.for_each(|(copy, _)| *copy = Some(digest.clone()));
        progress(BatchProgress { digests: &digests, latest: Some((index, &review)) });
    });
    (digests, error)
}
