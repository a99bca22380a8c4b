//! Reviewing the user's saved games, to calculate insights and to make puzzles from their mistakes.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::channel;

use super::lock;
use crate::ai::{Limits, Stop};
use crate::coach::{self, Digest, Insights, PastGame, Progress, Review};
use crate::engine::Side;
use crate::engine::opening::NamedOpening;
use crate::record::Record;
use crate::referee::Caveats;
use crate::referee::player::Player;
use crate::store::{Entry, ReviewKey, SavedGame, Store, StoreError};

/// The number of most recent games whose mistakes become puzzles.
const RECENT_GAMES: usize = 20;

/// Saves a finished review's summary for the insights, and puzzles made from the mistakes of the
/// sides in `people`. Returns the number of puzzles made.
pub fn save_review(
    store: &Store,
    record: &Record,
    limits: &Limits,
    review: &Review,
    people: &[Side],
) -> Result<usize, StoreError> {
    store.add_digest(ReviewKey::of(record, limits.nodes), &Digest::of(review))?;
    let puzzles =
        Vec::from_iter(people.iter().flat_map(|&side| review.puzzles(&record.game, side)));
    match puzzles.len() {
        0 => Ok(0),
        count => store.update(|progress: &mut Progress| progress.add_own(puzzles)).map(|()| count),
    }
}

/// The settings for reviewing all of the user's saved games.
pub struct HistoryReview<'a> {
    pub store: &'a Store,
    /// The player whose games to review; games without this name are left out. With `None`, the
    /// user is the human in a game against the computer, and is recognised in other games by their
    /// own name or by the most common name.
    pub name: Option<&'a str>,
    /// The user's name in this program, which identifies their games among the imported ones.
    pub own_name: Option<&'a str>,
    /// The file of a game in progress, which must not be reviewed.
    pub except: Option<&'a Path>,
    /// `nodes` limits the search for each move, and `threads` is the number of games reviewed at
    /// once.
    pub limits: Limits,
}

impl HistoryReview<'_> {
    /// Reviews the games that have no stored review, newest first, until `stop` is set. Calls
    /// `progress` with the insights so far, at the start and after each game. Returns the final
    /// insights, and an error from the store if there was one.
    pub fn run(
        &self,
        stop: &Stop,
        progress: &mut dyn FnMut(&Insights),
    ) -> (Insights, Option<StoreError>) {
        // Imported games count as other people's unless the user's name is known.
        let name = self.name.or(self.own_name);
        let catalogue = name.map(|_| self.store.catalogue(stop)).unwrap_or_default();
        let imported = name.map(|name| catalogue.imported_of(name)).unwrap_or_default();
        let catalogue_error = catalogue.errors().next();
        drop(catalogue);
        let (records, mut games): (Vec<Record>, Vec<PastGame>) =
            self.games(imported, stop).into_iter().unzip();
        let keys =
            Vec::from_iter(records.iter().map(|record| ReviewKey::of(record, self.limits.nodes)));
        let digests = self.store.digests();
        games.iter_mut().zip(&keys).for_each(|(game, key)| game.digest = digests.get(key).cloned());
        progress(&Insights::of(&games));

        let mut seen = HashSet::new();
        let is_new = |&index: &usize| games[index].digest.is_none() && seen.insert(keys[index]);
        let waiting = (0..games.len()).filter(is_new).map(|index| (index, games[index].side));
        let (waiting, mut save_error) = (Mutex::new(Vec::from_iter(waiting).into_iter()), None);
        let next = || lock(&waiting).next().filter(|_| !stop.is_requested());
        std::thread::scope(|scope| {
            let (sender, reviews) = channel();
            for sender in vec![sender; self.limits.thread_count()] {
                let records = &records;
                scope.spawn(move || {
                    while let Some((index, side)) = next() {
                        let record = &records[index];
                        let review = coach::review(
                            &record.game,
                            record.imposed(),
                            &self.limits,
                            stop,
                            &mut |_| (),
                        );
                        if !stop.is_requested() {
                            let _ = sender.send((index, side, review));
                        }
                    }
                });
            }
            for (index, side, review) in reviews {
                let people = side.filter(|_| index < RECENT_GAMES);
                let saved = save_review(
                    self.store,
                    &records[index],
                    &self.limits,
                    &review,
                    people.as_slice(),
                );
                save_error = save_error.take().or(saved.err());
                let copies = games.iter_mut().zip(&keys).filter(|(_, key)| **key == keys[index]);
                copies.for_each(|(game, _)| game.digest = Some(Digest::of(&review)));
                progress(&Insights::of(&games));
            }
        });
        (Insights::of(&games), save_error.or(catalogue_error))
    }

    /// Returns the user's games: those played here, newest first, and then those in `imported`.
    fn games(&self, imported: Vec<Entry>, stop: &Stop) -> Vec<(Record, PastGame)> {
        let entries = self.store.history().unwrap_or_default().into_iter();
        let entries = entries.filter(|entry| Some(&*entry.path) != self.except);
        let has_imported = !imported.is_empty();
        let saved = entries
            .chain(imported)
            .take_while(|_| !stop.is_requested())
            .filter_map(|it| self.store.peek_entry(&it).ok()?);
        let saved = Vec::from_iter(saved.filter(|saved| !saved.record.game.moves().is_empty()));
        let name = self
            .name
            .or(self.own_name.filter(|_| has_imported))
            .map(str::to_owned)
            .or_else(|| most_common_name(&saved));
        let game = |saved: SavedGame| {
            let is_named = |side: &Side| {
                Some(saved.record.names[side.index()].to_lowercase())
                    == name.as_deref().map(str::to_lowercase)
            };
            let named = Side::BOTH.into_iter().find(is_named);
            let (side, level) =
                match saved.effective_players().unwrap_or([Player::HUMAN, Player::HUMAN]) {
                    _ if self.name.is_some() && named.is_none() => return None,
                    [Player::Human(_), Player::Human(_)] => (named, None),
                    [Player::Human(_), other] => (Some(Side::X), other.level()),
                    [other, Player::Human(_)] => (Some(Side::O), other.level()),
                    _ => return None,
                };
            let finish = saved.record.finish().filter(|_| !Caveats::of(&saved.record).is_partial);
            let result = finish.map(|finish| finish.winner);
            let opening = NamedOpening::of(&saved.record.game);
            Some((saved.record, PastGame { side, level, opening, result, digest: None }))
        };
        saved.into_iter().filter_map(game).collect()
    }
}

/// Guesses the user's name from the games between two humans. Returns the name that occurs in more
/// than half of them and more often than any other name, if there is one.
fn most_common_name(games: &[SavedGame]) -> Option<String> {
    let is_between_people = |saved: &&SavedGame| saved.seats.iter().flatten().all(Player::is_human);
    let games = Vec::from_iter(games.iter().filter(is_between_people));
    let mut counts = HashMap::<&str, usize>::new();
    for [x, o] in games.iter().map(|saved| &saved.record.names).filter(|[x, o]| x != o) {
        [x, o]
            .into_iter()
            .filter(|name| !name.is_empty())
            .for_each(|name| *counts.entry(name).or_default() += 1);
    }
    let highest = *counts.values().max().filter(|&&highest| 2 * highest > games.len())?;
    let mut most_common = counts.into_iter().filter(|&(_, count)| count == highest);
    most_common.next().filter(|_| most_common.next().is_none()).map(|(name, _)| name.to_owned())
}
