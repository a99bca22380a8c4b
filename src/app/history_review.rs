//! Reviewing the user's saved games, to calculate insights and to make puzzles from their mistakes.

use std::collections::HashMap;
use std::path::Path;

use super::batch_review::review_batch;
use super::player_name::{AmbiguousName, find_name};
use super::review::save_puzzles;
use crate::ai::rating::Rating;
use crate::ai::{Limits, Stop};
use crate::coach::{Insights, PastGame};
use crate::engine::Side;
use crate::referee::Caveats;
use crate::referee::player::Player;
use crate::store::{Entry, SavedGame, Store, StoreError, folded_name};

/// The number of most recent games whose mistakes become puzzles.
const RECENT_GAMES: usize = 20;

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
        let (saved, mut games): (Vec<SavedGame>, Vec<PastGame>) =
            self.games(imported, stop).into_iter().unzip();
        let mut puzzle_error = None;
        let (_, error) = review_batch(self.store, &saved, self.limits, stop, &mut |so_far| {
            if let Some((index, review)) = so_far.latest.filter(|it| it.0 < RECENT_GAMES) {
                let own = games[index].side.filter(|&side| self.is_users(&saved[index], side));
                let saved = save_puzzles(self.store, &saved[index].record, review, own.as_slice());
                puzzle_error = puzzle_error.take().or(saved.err());
            }
            games.iter_mut().zip(so_far.digests).for_each(|(game, it)| game.digest.clone_from(it));
            progress(&Insights::of(&games));
        });
        (Insights::of(&games), error.or(puzzle_error).or(catalogue_error))
    }

    /// Returns the player of the saved or imported games whose name contains `part`, if any.
    pub fn find(store: &Store, part: &str, stop: &Stop) -> Result<Option<String>, AmbiguousName> {
        let (catalogue, entries) = (store.catalogue(stop), store.history().unwrap_or_default());
        let saved = Vec::from_iter(entries.iter().filter_map(|it| store.peek_entry(it).ok()?));
        let played_here = saved.iter().flat_map(|it| &it.record.names).map(String::as_str);
        find_name(played_here.chain(catalogue.imported_names()), part)
    }

    /// Returns the ratings of the player called `name`, or else the user's, and any error in
    /// loading them. The user's may be under their own name or under none.
    pub fn ratings(
        store: &Store,
        name: Option<&str>,
        own_name: Option<&str>,
    ) -> (Vec<Rating>, Option<StoreError>) {
        match store.ratings(name.or(own_name).unwrap_or_default()) {
            (ratings, None) if ratings.is_empty() && name.is_none() => store.ratings(""),
            found => found,
        }
    }

    /// Returns whether the user played `side`. Only the user's own slips become their puzzles, so
    /// a teacher who looks up a pupil does not get the pupil's.
    fn is_users(&self, saved: &SavedGame, side: Side) -> bool {
        self.name.is_none_or(|name| {
            saved.only_person() == Some(side)
                || self.own_name.map(folded_name) == Some(folded_name(name))
        })
    }

    /// Returns the user's games: those played here, newest first, and then those in `imported`.
    /// The retries from reviews are practice, and are left out.
    fn games(&self, imported: Vec<Entry>, stop: &Stop) -> Vec<(SavedGame, PastGame)> {
        let entries = self.store.history().unwrap_or_default().into_iter();
        let entries = entries.filter(|entry| Some(&*entry.path) != self.except);
        let has_imported = !imported.is_empty();
        let saved = entries
            .chain(imported)
            .take_while(|_| !stop.is_requested())
            .filter_map(|it| self.store.peek_entry(&it).ok()?);
        let saved =
            Vec::from_iter(saved.filter(|it| !it.record.game.moves().is_empty() && !it.is_retry()));
        let name = self
            .name
            .or(self.own_name.filter(|_| has_imported))
            .map(str::to_owned)
            .or_else(|| most_common_name(&saved));
        let game = |saved: SavedGame| {
            let is_named = |side: &Side| {
                Some(folded_name(&saved.record.names[side.index()]))
                    == name.as_deref().map(folded_name)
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
            let past = PastGame::of(&saved.record, side);
            let result = past.result.filter(|_| !Caveats::of(&saved.record).is_partial);
            Some((saved, PastGame { level, result, ..past }))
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
