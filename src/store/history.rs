//! Lists stored games without opening their files.

use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::folders::GAMES;
use super::games::FILE_NAME_FORMAT;
use super::{Store, StoreError, files};

/// An item in a list of stored games or studies. Its file has not been read yet.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The time by which lists are sorted: when a game began, or when a study last changed.
    pub started: Timestamp,
    /// For a game that was not played here, the date as written in its file, which may be empty.
    pub date: Option<String>,
    pub path: PathBuf,
    /// For an imported game, its place in the file that it shares with other games.
    pub part: Option<GameSpan>,
}

/// The byte range of one imported game within its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameSpan {
    pub(super) start: u32,
    pub(super) length: u32,
    /// A hash of the game, used to check that the range still holds that game.
    pub(super) identity: u64,
}

impl Entry {
    pub fn is_same_game(&self, other: &Entry) -> bool {
        let identity = |entry: &Entry| entry.part.map(|part| part.identity);
        self.path == other.path && identity(self) == identity(other)
    }

    /// Adjusts this entry's offset after `deleted` was removed from earlier in the same file.
    pub fn follow_deletion(&mut self, deleted: &Entry) {
        if let (Some(part), Some(gone)) = (&mut self.part, deleted.part)
            && part.start > gone.start
            && self.path == deleted.path
        {
            part.start -= gone.length;
        }
    }
}

/// Returns the time in a file name of [`FILE_NAME_FORMAT`], or `None` for any other name.
pub(super) fn time_of(name: &str) -> Option<Timestamp> {
    DateTime::strptime(FILE_NAME_FORMAT, name).and_then(|time| Offset::UTC.to_timestamp(time)).ok()
}

pub(super) fn sort_newest_first(entries: &mut [Entry]) {
    fn key(entry: &Entry) -> (Timestamp, &Option<String>, &OsStr) {
        (entry.started, &entry.date, entry.path.as_os_str())
    }
    entries.sort_by(|a, b| key(b).cmp(&key(a)));
}

impl Store {
    /// Lists every saved game, newest first. No file is opened.
    pub fn history(&self) -> Result<Vec<Entry>, StoreError> {
        // Reading a modification time is slower, so it is done only if the name holds no time.
        self.entries(GAMES, |file| {
            time_of(&file.file_name().to_string_lossy()).or_else(|| files::modified(file))
        })
    }

    /// Lists the SGF files in `folder`, newest first by the given `time`.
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
            Err(error) if !files::is_absent(&error) => {
                return Err(StoreError::Unreadable(folder, error));
            }
            listing => listing.into_iter().flatten().flatten(),
        };
        Ok(listing.filter(|file| {
            file.file_name().to_string_lossy().to_ascii_lowercase().ends_with(".sgf")
        }))
    }
}
