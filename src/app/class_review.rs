//! Reviewing a class: the games of several pupils, read from files and summed up by player.
//!
//! The games are not imported, and their slips never become the user's own puzzles.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use super::batch_review::review_batch;
use super::import::open;
use super::player_name::{AmbiguousName, find_name};
use crate::ai::{Limits, Stop};
use crate::coach::{Insights, PastGame};
use crate::engine::Side;
use crate::record::{self, Overrides, ReadError, ReadErrorKind};
use crate::store::{SavedGame, Store, StoreError, folded_name};

/// The most games that a class may have. Reviewing more would take hours.
pub const MAX_CLASS_GAMES: usize = 5_000;

/// The games of a class.
#[derive(Default)]
pub struct Class {
    /// The games in the order of the files, which is taken to be oldest first.
    games: Vec<SavedGame>,
    /// The files and the games that could not be read, each with the reason.
    pub errors: Vec<(PathBuf, ReadError)>,
}

impl Class {
    /// Reads the games of these files and folders, with their subfolders. It stops once there are
    /// more than [`MAX_CLASS_GAMES`].
    pub fn read(paths: &[PathBuf], overrides: Overrides) -> Class {
        let mut class = Class::default();
        paths.iter().for_each(|path| class.add(path, overrides));
        class
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    fn add(&mut self, path: &Path, overrides: Overrides) {
        let added = match self.games.len() {
            count if count > MAX_CLASS_GAMES => return,
            _ if path.is_dir() => self.add_folder(path, overrides),
            _ => self.add_file(path, overrides),
        };
        self.errors.extend(added.err().map(|error| (path.to_owned(), error)));
    }

    /// Adds what a folder holds, except hidden files and links to folders.
    fn add_folder(&mut self, folder: &Path, overrides: Overrides) -> Result<(), ReadError> {
        let entries = folder.read_dir().map_err(record::io_read_error)?.flatten();
        let visible = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths = Vec::from_iter(visible.map(|entry| entry.path()));
        paths.retain(|path| path.is_file() || (path.is_dir() && !path.is_symlink()));
        paths.sort();
        paths.iter().for_each(|path| self.add(path, overrides));
        Ok(())
    }

    fn add_file(&mut self, path: &Path, overrides: Overrides) -> Result<(), ReadError> {
        let file = open(path).map_err(record::io_read_error)?;
        let before = self.games.len() + self.errors.len();
        record::each_game_in(&file, overrides, &AtomicU64::new(0), &mut |read| {
            match read() {
                Ok(reading) if reading.record.game.moves().is_empty() => {}
                Ok(reading) => self.games.push(SavedGame::with_its_seats(reading.record)),
                Err(error) => self.errors.push((path.to_owned(), error)),
            }
            if self.games.len() > MAX_CLASS_GAMES { Break(()) } else { Continue(()) }
        })?;
        let has_nothing = self.games.len() + self.errors.len() == before;
        if has_nothing { Err(ReadErrorKind::NoGame.without_location()) } else { Ok(()) }
    }

    /// Returns the player whose name contains `part`, if there is one.
    pub fn find(&self, part: &str) -> Result<Option<String>, AmbiguousName> {
        find_name(self.games.iter().flat_map(pupils).map(|(_, name)| name), part)
    }

    /// Reviews the games of the player `only`, or of everyone, until `stop` is set. `progress` gets
    /// the number of games reviewed and the number in all.
    ///
    /// Returns each player's name and insights, sorted by name, and any error from the store. The
    /// players without a name share the empty name.
    pub fn review(
        mut self,
        store: &Store,
        only: Option<&str>,
        limits: Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(usize, usize),
    ) -> (Vec<(String, Insights)>, Option<StoreError>) {
        let is_wanted = |name: &str| only.is_none_or(|only| folded_name(only) == folded_name(name));
        self.games.retain(|game| pupils(game).any(|(_, name)| is_wanted(name)));
        self.games.reverse();
        let (digests, error) = review_batch(store, &self.games, limits, stop, &mut |so_far| {
            progress(so_far.digests.iter().flatten().count(), so_far.digests.len());
        });
        let mut players = BTreeMap::<String, (&str, Vec<PastGame>)>::new();
        for (game, digest) in self.games.iter().zip(digests) {
            for (side, name) in pupils(game).filter(|(_, name)| is_wanted(name)) {
                let level = game.level_against(side);
                let past = PastGame::of(&game.record, Some(side));
                let (spelling, games) = players.entry(folded_name(name)).or_default();
                *spelling = name.trim();
                games.push(PastGame { level, digest: digest.clone(), ..past });
            }
        }
        let summary = |(name, games): (&str, Vec<_>)| (name.to_owned(), Insights::of(&games));
        (players.into_values().map(summary).collect(), error)
    }
}

/// Returns the side and the name of each player of a game who is not known to be a computer.
fn pupils(game: &SavedGame) -> impl Iterator<Item = (Side, &str)> {
    let is_person = |side: &Side| {
        let seat = game.seats.as_ref().map(|seats| &seats[side.index()]);
        seat.is_none_or(|seat| seat.is_human() || seat.is_friend())
    };
    Side::BOTH.into_iter().filter(is_person).map(|side| (side, &*game.record.names[side.index()]))
}
