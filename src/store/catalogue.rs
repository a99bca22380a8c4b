//! A summary of every saved and imported game, to search and explore without opening their files.
//!
//! It is cached in the folder `index`, a file for each folder of games. Whatever is missing from it,
//! damaged or out of date is made again from the games.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytes::Bytes;
use jiff::Timestamp;

use super::history::{sort_newest_first, time_of};
use super::summary::{self, Summary};
use super::{Entry, GAMES, IMPORTED, INDEX, Part, Query, Saved, Store, StoreError, files};
use crate::ai::Stop;
use crate::engine::Side;
use crate::record::{Spans, identity, sgf_spans};

/// Changes with the form of a summary, and with what `identity` is given.
const FORM: &str = concat!("inarow ", env!("CARGO_PKG_VERSION"), " index 3");

/// A file's length and time, which tell whether it has changed.
type Stamp = (u64, Option<SystemTime>);

/// The summaries of the games in one file.
pub(super) struct Listed {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub summaries: Bytes,
    /// The first line of each imported game that is damaged or cannot be read.
    pub damaged: Vec<usize>,
}

/// A [`Listed`] as the index has it, under the name of its file.
type Indexed<'a> = (Stamp, &'a [u8], Vec<usize>);

pub(super) fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}

#[derive(Default)]
pub struct Catalogue {
    pub(super) saved: Vec<Listed>,
    pub(super) imported: Vec<Listed>,
}

impl Catalogue {
    pub(super) fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        self.saved.iter().chain(&self.imported).flat_map(|file| summary::all(&file.summaries))
    }

    /// A warning for each file in which imported games are damaged.
    pub fn troubles(&self) -> impl Iterator<Item = StoreError> {
        let damaged = self.imported.iter().filter(|file| !file.damaged.is_empty());
        damaged.map(|file| StoreError::DamagedGames(file.path.clone(), file.damaged.clone()))
    }

    /// Newest first. With no query, files that cannot be read are among them.
    pub fn find(&self, query: &Query) -> Vec<Entry> {
        let unreadable = self.imported.iter().filter(|file| file.summaries.is_empty());
        let saved = self.saved.iter().chain(unreadable).filter_map(|file| {
            let game = summary::all(&file.summaries).next();
            game.map_or(query.is_empty(), |game| query.matches(game)).then(|| {
                let name = file.path.file_name().unwrap_or_default().to_string_lossy();
                let stored = time_of(&name).or_else(|| file.stamp.1?.try_into().ok());
                let foreign = game.filter(|game| !game.was_played_here && !game.date().is_empty());
                let started = foreign.and_then(Summary::day).or(stored).unwrap_or_default();
                let date = foreign.map(|game| game.date().to_owned());
                Entry { started, date, path: file.path.clone(), part: None }
            })
        });
        let mut entries =
            Vec::from_iter(saved.chain(self.imported_where(|game| query.matches(game))));
        sort_newest_first(&mut entries);
        entries
    }

    /// The imported games of the player with just this name, newest first.
    pub fn imported_of(&self, name: &str) -> Vec<Entry> {
        let name = name.to_lowercase();
        let is_theirs =
            |game: Summary| Side::BOTH.iter().any(|&it| game.name(it).to_lowercase() == name);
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
    /// After `stop` it lacks the games that had yet to be read.
    pub fn catalogue(&self, stop: &Stop) -> Catalogue {
        Catalogue { saved: self.listed(GAMES, stop), imported: self.listed(IMPORTED, stop) }
    }

    fn listed(&self, folder: &str, stop: &Stop) -> Vec<Listed> {
        let bytes =
            self.index_file(folder).and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        let bytes = Bytes::from(bytes);
        let mut known = parse(&bytes).unwrap_or_default();
        let (mut listed, mut has_changed) = (Vec::new(), false);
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
            listed.push(Listed { path, stamp, summaries, damaged });
        }
        if has_changed || !known.is_empty() {
            self.write_index(folder, &listed);
        }
        listed
    }

    /// A cache that cannot be written only makes the next look slower.
    pub(super) fn write_index(&self, folder: &str, listed: &[Listed]) {
        let name = |file: &Listed| {
            file.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        let files = Vec::from_iter(
            listed.iter().map(|it| (name(it), (it.stamp, &it.summaries[..], &it.damaged))),
        );
        if let (Some(path), Ok(mut bytes)) =
            (self.index_file(folder), postcard::to_stdvec(&(FORM, files)))
        {
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let _ = files::replace(&path, bytes);
        }
    }

    fn index_file(&self, folder: &str) -> Option<PathBuf> {
        Some(self.data(INDEX).ok()?.join(Path::new(folder).file_name()?))
    }
}

fn parse(bytes: &[u8]) -> Option<HashMap<&str, Indexed<'_>>> {
    let (bytes, check) = bytes.split_last_chunk()?;
    let bytes = Some(bytes).filter(|it| crc32fast::hash(it).to_le_bytes() == *check)?;
    let (form, files): (&str, _) = postcard::from_bytes(bytes).ok()?;
    (form == FORM).then_some(files)
}

/// Gives [`Listed::summaries`] and [`Listed::damaged`].
fn summarise(path: &Path, has_many: bool) -> (Bytes, Vec<usize>) {
    let (bytes, mut summaries) = (files::read(path).ok().flatten().unwrap_or_default(), Vec::new());
    let Spans { games, mut damaged } = match has_many {
        true => sgf_spans(&bytes),
        false => Spans { games: std::iter::once(0..bytes.len()).collect(), damaged: Vec::new() },
    };
    for span in games {
        match Saved::from_sgf(&bytes[span.clone()], path) {
            Ok(saved) => {
                let identity = identity(&Saved::foreign(saved.record.clone()).to_sgf());
                let part = Part { start: span.start as u32, length: span.len() as u32, identity };
                summary::append(&mut summaries, &saved, part);
            }
            // The list of games says so of the whole file.
            Err(_) if !has_many => {}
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
