//! The list of past games.

use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::games::NAME;
use super::{GAMES, Store, StoreError, files};

/// A stored game or study, not yet read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it stands in the list.
    pub started: Timestamp,
    /// For a game from elsewhere, the date as its file has it, which may be empty.
    pub date: Option<String>,
    pub path: PathBuf,
    /// An imported game shares its file with others.
    pub part: Option<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub(super) start: u32,
    pub(super) length: u32,
    /// Tells whether the game is still in that place.
    pub(super) identity: u64,
}

impl Entry {
    pub fn is_same_game(&self, other: &Entry) -> bool {
        let identity = |entry: &Entry| entry.part.map(|part| part.identity);
        self.path == other.path && identity(self) == identity(other)
    }

    /// The games after a deleted one have moved up in their file.
    pub fn follow_deletion(&mut self, deleted: &Entry) {
        if let (Some(part), Some(gone)) = (&mut self.part, deleted.part)
            && part.start > gone.start
            && self.path == deleted.path
        {
            part.start -= gone.length;
        }
    }
}

/// The time in the name that we gave a file.
pub(super) fn time_of(name: &str) -> Option<Timestamp> {
    DateTime::strptime(NAME, name).and_then(|time| Offset::UTC.to_timestamp(time)).ok()
}

pub(super) fn modified(file: &DirEntry) -> Option<Timestamp> {
    file.metadata().ok()?.modified().ok()?.try_into().ok()
}

pub(super) fn sort_newest_first(entries: &mut [Entry]) {
    fn key(entry: &Entry) -> (Timestamp, &Option<String>, &OsStr) {
        (entry.started, &entry.date, entry.path.as_os_str())
    }
    entries.sort_by(|a, b| key(b).cmp(&key(a)));
}

impl Store {
    /// Every game saved here, newest first. No file is opened.
    pub fn history(&self) -> Result<Vec<Entry>, StoreError> {
        // Asking for each file's time is slower, so only files named by something else do.
        self.entries(GAMES, |file| {
            time_of(&file.file_name().to_string_lossy()).or_else(|| modified(file))
        })
    }

    pub(super) fn entries(
        &self,
        folder: &str,
        time: fn(&DirEntry) -> Option<Timestamp>,
    ) -> Result<Vec<Entry>, StoreError> {
        let entry = |file: DirEntry| Entry {
            started: time(&file).unwrap_or_default(),
            date: None,
            path: file.path(),
            part: None,
        };
        let mut entries = Vec::from_iter(self.sgf_files(folder)?.map(entry));
        sort_newest_first(&mut entries);
        Ok(entries)
    }

    pub(super) fn sgf_files(
        &self,
        folder: &str,
    ) -> Result<impl Iterator<Item = DirEntry>, StoreError> {
        let folder = self.data(folder)?;
        let listing = match folder.read_dir() {
            Err(why) if !files::is_absent(&why) => return Err(StoreError::Unreadable(folder, why)),
            listing => listing.into_iter().flatten().flatten(),
        };
        Ok(listing.filter(|file| {
            file.file_name().to_string_lossy().to_ascii_lowercase().ends_with(".sgf")
        }))
    }
}
