//! Reviewing the saved games, for the insights and for puzzles of the person's own.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::channel;

use super::shared;
use crate::ai::{Limits, Stop};
use crate::coach::{self, Digest, Insights, PastGame, Progress, Review};
use crate::engine::Side;
use crate::engine::opening::NamedOpening;
use crate::record::Record;
use crate::referee::Caveats;
use crate::referee::player::Player;
use crate::store::{Entry, ReviewKey, Saved, Store, StoreError};

/// The slips of only so many of the latest games become puzzles.
const FRESH_GAMES: usize = 20;

/// Stores what a finished review gives: its digest, and puzzles from the slips of `people`, which
/// it counts.
pub fn keep_review(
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
        count => store.update(|kept: &mut Progress| kept.add_own(puzzles)).map(|()| count),
    }
}

pub struct Survey<'a> {
    pub store: &'a Store,
    /// The person, in games that do not say who they were; by default the name that most have.
    pub name: Option<&'a str>,
    /// The name under which they play here, which tells their imported games.
    pub own_name: Option<&'a str>,
    /// A game in progress, which the coach keeps out of.
    pub except: Option<&'a Path>,
    /// Nodes for a move, and how many games to review at once.
    pub limits: Limits,
}

impl Survey<'_> {
    /// Reviews the games that have no stored review, newest first, until `stop`. `progress` gets the
    /// insights so far, at the start and after each.
    pub fn run(
        &self,
        stop: &Stop,
        progress: &mut dyn FnMut(&Insights),
    ) -> (Insights, Option<StoreError>) {
        // Imported games are other people's, unless the person has said what they are called.
        let name = self.name.or(self.own_name);
        let catalogue = name.map(|_| self.store.catalogue(stop)).unwrap_or_default();
        let imported = name.map(|name| catalogue.imported_of(name)).unwrap_or_default();
        let damage = catalogue.troubles().next();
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
        let (waiting, mut trouble) = (Mutex::new(Vec::from_iter(waiting).into_iter()), None);
        let next = || shared(&waiting).next().filter(|_| !stop.is_requested());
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
                        let _ = (!stop.is_requested()).then(|| sender.send((index, side, review)));
                    }
                });
            }
            for (index, side, review) in reviews {
                let people = side.filter(|_| index < FRESH_GAMES);
                let kept = keep_review(
                    self.store,
                    &records[index],
                    &self.limits,
                    &review,
                    people.as_slice(),
                );
                trouble = trouble.take().or(kept.err());
                let copies = games.iter_mut().zip(&keys).filter(|(_, key)| **key == keys[index]);
                copies.for_each(|(game, _)| game.digest = Some(Digest::of(&review)));
                progress(&Insights::of(&games));
            }
        });
        (Insights::of(&games), trouble.or(damage))
    }

    /// The person's games, newest first.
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
            .or_else(|| usual_name(&saved));
        let game = |saved: Saved| {
            let is_named = |side: &Side| {
                Some(saved.record.names[side.index()].to_lowercase())
                    == name.as_deref().map(str::to_lowercase)
            };
            let named = Side::BOTH.into_iter().find(is_named);
            let (side, level) = match saved.acting().unwrap_or([Player::HUMAN, Player::HUMAN]) {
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

/// The one name that stands in more of the games between people than any other, and in most.
fn usual_name(games: &[Saved]) -> Option<String> {
    let is_between_people = |saved: &&Saved| saved.seats.iter().flatten().all(Player::is_human);
    let games = Vec::from_iter(games.iter().filter(is_between_people));
    let mut counts = HashMap::<&str, usize>::new();
    for [x, o] in games.iter().map(|saved| &saved.record.names).filter(|[x, o]| x != o) {
        [x, o]
            .into_iter()
            .filter(|name| !name.is_empty())
            .for_each(|name| *counts.entry(name).or_default() += 1);
    }
    let most = *counts.values().max().filter(|&&most| 2 * most > games.len())?;
    let mut usual = counts.into_iter().filter(|&(_, count)| count == most);
    usual.next().filter(|_| usual.next().is_none()).map(|(name, _)| name.to_owned())
}
