//! Summaries of all saved and imported games, for searching and exploring without opening files.
//!
//! The summaries are cached in the folder `index`, in one file for each folder of games. Any that
//! are missing, damaged or out of date are rebuilt from the games.

use std::collections::BTreeSet;
use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytes::Bytes;
use jiff::Timestamp;

use super::folders::{GAMES, IMPORTED, INDEX};
use super::history::{sort_newest_first, time_of};
use super::query::folded_name;
use super::summary::{self, Summary};
use super::{Entry, GameSpan, Query, SavedGame, Store, StoreError, files};
use crate::ai::Stop;
use crate::engine::{Rule, Side};
use crate::record::{Spans, identity, sgf_spans};

/// Returns the header of an index file. Change its number whenever the layout of a summary, or the
/// text passed to `identity`, changes. It counts the rules because an index has no summary of a
/// game whose rule was unsupported when the index was written.
fn index_header() -> String {
    format!("inarow {} index 5 rules {}", env!("CARGO_PKG_VERSION"), Rule::ALL.len())
}

/// A file's length and modification time, used to detect that the file has changed.
type Stamp = (u64, Option<SystemTime>);

/// The summaries of the games in one file.
pub(super) struct IndexedFile {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub summaries: Bytes,
    /// The number of the first line of each imported game that is damaged or cannot be read.
    pub damaged: Vec<usize>,
}

/// An [`IndexedFile`] as the index stores it: the stamp, the summaries and the damaged lines.
type IndexEntry<'a> = (Stamp, &'a [u8], Vec<usize>);

pub(super) fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}

/// The summaries of all saved and imported games.
#[derive(Default)]
pub struct Catalogue {
    pub(super) saved: Vec<IndexedFile>,
    pub(super) imported: Vec<IndexedFile>,
}

impl Catalogue {
    pub(super) fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        self.saved.iter().chain(&self.imported).flat_map(|file| summary::all(&file.summaries))
    }

    /// Returns an error for each file that contains damaged imported games.
    pub fn errors(&self) -> impl Iterator<Item = StoreError> {
        let damaged = self.imported.iter().filter(|file| !file.damaged.is_empty());
        damaged.map(|file| StoreError::DamagedGames(file.path.clone(), file.damaged.clone()))
    }

    /// Returns the games that match `query`, newest first. An empty query also lists the files that
    /// cannot be read.
    pub fn find(&self, query: &Query) -> Vec<Entry> {
        self.find_where(|game| query.matches(game), query.is_empty())
    }

    pub(super) fn find_where(
        &self,
        is_wanted: impl Fn(Summary) -> bool,
        with_unreadable: bool,
    ) -> Vec<Entry> {
        let unreadable = self.imported.iter().filter(|file| file.summaries.is_empty());
        let saved = self.saved.iter().chain(unreadable).filter_map(|file| {
            let game = summary::all(&file.summaries).next();
            game.map_or(with_unreadable, &is_wanted).then(|| {
                let name = file.path.file_name().unwrap_or_default().to_string_lossy();
                let stored = time_of(&name).or_else(|| file.stamp.1?.try_into().ok());
                let external = game.filter(|game| !game.was_played_here && !game.date().is_empty());
                let started = external.and_then(Summary::day).or(stored).unwrap_or_default();
                let date = external.map(|game| game.date().to_owned());
                Entry { started, date, path: file.path.clone(), part: None }
            })
        });
        let mut entries = Vec::from_iter(saved.chain(self.imported_where(&is_wanted)));
        sort_newest_first(&mut entries);
        entries
    }

    /// Returns the number of retries, which only a search for them finds.
    pub fn retries(&self) -> usize {
        let games = self.saved.iter().flat_map(|file| summary::all(&file.summaries));
        games.filter(|game| game.is_retry).count()
    }

    /// Returns the names of the players of the imported games.
    pub fn imported_names(&self) -> BTreeSet<&str> {
        let games = self.imported.iter().flat_map(|file| summary::all(&file.summaries));
        games.flat_map(|game| Side::BOTH.map(|side| game.name(side))).collect()
    }

    /// Returns the imported games in which a player has this name, ignoring case and spacing,
    /// newest first.
    pub fn imported_of(&self, name: &str) -> Vec<Entry> {
        let name = folded_name(name);
        let is_theirs =
            |game: Summary| Side::BOTH.iter().any(|&it| folded_name(game.name(it)) == name);
        let mut entries = Vec::from_iter(self.imported_where(is_theirs));
        sort_newest_first(&mut entries);
        entries
    }

    fn imported_where(&self, is_wanted: impl Fn(Summary) -> bool) -> impl Iterator<Item = Entry> {
        let games = self
            .imported
            .iter()
            .flat_map(|file| summary::all(&file.summaries).map(move |it| (file, it)));
        games.filter(move |(_, game)| is_wanted(*game)).map(|(file, game)| Entry {
            started: game.day().unwrap_or(Timestamp::MIN),
            date: Some(game.date().to_owned()),
            path: file.path.clone(),
            part: Some(game.part()),
        })
    }
}

impl Store {
    /// Loads the catalogue, and summarises any files that have changed. If `stop` is requested, the
    /// files not yet read are left out.
    pub fn catalogue(&self, stop: &Stop) -> Catalogue {
        Catalogue {
            saved: self.indexed_files(GAMES, stop),
            imported: self.indexed_files(IMPORTED, stop),
        }
    }

    /// Returns the summaries of every file in `folder`, and brings the folder's index up to date.
    fn indexed_files(&self, folder: &str, stop: &Stop) -> Vec<IndexedFile> {
        let bytes =
            self.index_file(folder).and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        let bytes = Bytes::from(bytes);
        let mut known = parse(&bytes).unwrap_or_default();
        let (mut indexed, mut has_changed) = (Vec::new(), false);
        for file in self.sgf_files(folder).into_iter().flatten() {
            let path = file.path();
            let Ok(stamp) = path.metadata().map(|it| stamp(&it)) else { continue };
            let (summaries, damaged) = match known.remove(&*file.file_name().to_string_lossy()) {
                Some((old, summaries, damaged)) if old == stamp => {
                    (bytes.slice_ref(summaries), damaged)
                }
                _ if stop.is_requested() => continue,
                _ => {
                    has_changed = true;
                    summarise(&path, folder == IMPORTED)
                }
            };
            indexed.push(IndexedFile { path, stamp, summaries, damaged });
        }
        if has_changed || !known.is_empty() {
            self.write_index(folder, &indexed);
        }
        indexed
    }

    /// Writes the index of `folder`. Errors are ignored, since a missing cache only slows the next
    /// load.
    pub(super) fn write_index(&self, folder: &str, indexed: &[IndexedFile]) {
        let name = |file: &IndexedFile| {
            file.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        let files = Vec::from_iter(
            indexed.iter().map(|it| (name(it), (it.stamp, &it.summaries[..], &it.damaged))),
        );
        if let Some(path) = self.index_file(folder) {
            let _ = files::replace_sealed(&path, &(index_header(), files));
        }
    }

    fn index_file(&self, folder: &str) -> Option<PathBuf> {
        Some(self.data(INDEX).ok()?.join(Path::new(folder).file_name()?))
    }
}

/// Parses an index into its entries by file name. Returns `None` if the checksum or the header is
/// wrong.
fn parse(bytes: &[u8]) -> Option<HashMap<&str, IndexEntry<'_>>> {
    let (header, files): (&str, _) = files::unsealed(bytes)?;
    (header == index_header()).then_some(files)
}

/// Reads a file of games, and returns the values of [`IndexedFile::summaries`] and
/// [`IndexedFile::damaged`].
fn summarise(path: &Path, is_collection: bool) -> (Bytes, Vec<usize>) {
    let (bytes, mut summaries) = (files::read(path).ok().flatten().unwrap_or_default(), Vec::new());
    let Spans { games, mut damaged } = match is_collection {
        true => sgf_spans(&bytes),
        false => Spans { games: std::iter::once(0..bytes.len()).collect(), damaged: Vec::new() },
    };
    for span in games {
        match SavedGame::from_sgf(&bytes[span.clone()], path) {
            Ok(saved) => {
                let identity = identity(&SavedGame::external(saved.record.clone()).to_sgf());
                let part =
                    GameSpan { start: span.start as u32, length: span.len() as u32, identity };
                summary::append(&mut summaries, &saved, part);
            }
            // A saved game has a file of its own, which the list of games reports as unreadable.
            Err(_) if !is_collection => {}
            Err(_) => damaged.push(span.start),
        }
    }
    damaged.sort_unstable();
    damaged.dedup();
    let lines = damaged.into_iter().scan((0, 1), |(passed, line), offset| {
        let between = &bytes[std::mem::replace(passed, offset)..offset];
        *line += between.iter().filter(|&&byte| byte == b'\n').count();
        Some(*line)
    });
    (summaries.into(), lines.collect())
}
