//! The folder of a match's records: `0001.sgf` and so on, and the file that marks the match as
//! unfinished.
//!
//! Each record holds its own result, so one atomic write both saves a game and counts it.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, document, files};
use crate::record::{self, Format, Record, read_to_limit, sgf_root_property};
use crate::sys::atomic_file::{self, Readers};
use crate::sys::flush;

const STATE_FILE: &str = "unfinished-match.toml";
/// The private SGF property for the ID of a record's match, followed by the game's result.
const MATCH_RESULT: &str = "XM";

/// What is stored about a match that has not ended.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnfinishedMatch {
    /// The word that tells this match's records from any others in the folder.
    pub id: String,
    /// The value of each setting that affects the games, by the setting's name.
    pub settings: BTreeMap<String, String>,
}

/// Why a match cannot use its folder.
#[derive(Debug)]
pub enum MatchFolderError {
    /// Another process is running a match in this folder.
    InUse(PathBuf),
    /// A file stands where the folder should be.
    IsAFile(PathBuf),
    Store(StoreError),
}

impl From<StoreError> for MatchFolderError {
    fn from(error: StoreError) -> MatchFolderError {
        MatchFolderError::Store(error)
    }
}

/// A folder of records, which no other match can use until this is dropped.
pub struct MatchFolder {
    folder: PathBuf,
    /// The open and locked [`STATE_FILE`]. It is written in place, since a rename would lose the
    /// lock.
    state: File,
    last_number: usize,
}

impl MatchFolder {
    /// Opens or creates the folder. Returns it with its unfinished match, if it has one.
    pub fn open(folder: &Path) -> Result<(MatchFolder, Option<UnfinishedMatch>), MatchFolderError> {
        if folder.is_file() {
            return Err(MatchFolderError::IsAFile(folder.to_owned()));
        }
        files::make_folder(folder)?;
        atomic_file::sweep(folder);
        let path = folder.join(STATE_FILE);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let state = opened.map_err(|error| StoreError::Unwritable(path.clone(), error))?;
        // A match that ended just now may have removed the file before it released the lock.
        if matches!(state.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(MatchFolderError::InUse(folder.to_owned()));
        }
        let bytes = read_to_limit(&state).map_err(|it| StoreError::Unreadable(path.clone(), it))?;
        let unfinished = (!bytes.is_empty()).then(|| document::parse(&bytes, &path)).transpose()?;
        Ok((MatchFolder { folder: folder.to_owned(), state, last_number: 0 }, unfinished))
    }

    pub fn state_path(&self) -> PathBuf {
        self.folder.join(STATE_FILE)
    }

    /// Marks `unfinished` as the folder's match, and waits until that is on disk.
    pub fn begin(&mut self, unfinished: &UnfinishedMatch) -> Result<(), StoreError> {
        let (path, state) = (self.state_path(), &mut self.state);
        let text = document::text(unfinished, &path)?;
        flush::directory_entry(&path);
        (state.set_len(0).and_then(|()| state.rewind()))
            .and_then(|()| state.write_all(text.as_bytes()))
            .and_then(|()| flush::now(state))
            .map_err(|error| StoreError::Unwritable(path, error))
    }

    /// Removes the mark of an unfinished match. The records stay.
    pub fn end(self) -> Result<(), StoreError> {
        let path = self.state_path();
        match fs::remove_file(&path) {
            Err(error) if !files::is_absent(&error) => Err(StoreError::Unwritable(path, error)),
            _ => {
                flush::directory_entry(&path);
                Ok(())
            }
        }
    }

    /// Saves a record of the match `id` with its `result`, under the next number that is free.
    pub fn add(&mut self, id: &str, result: &str, mut record: Record) -> Result<(), StoreError> {
        record.extras.insert(MATCH_RESULT.to_owned(), format!("{id} {result}"));
        let text = record::write(&record, Format::Sgf).text;
        loop {
            self.last_number += 1;
            let path = self.folder.join(format!("{:04}.sgf", self.last_number));
            if path.exists() {
                continue;
            }
            match atomic_file::create(&path, &text, Readers::Usual) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.map_err(|error| StoreError::Unwritable(path, error)),
            }
        }
    }

    /// Returns the results in the records of the match `id`, in the order of the files' numbers.
    pub fn results(&self, id: &str) -> Result<Vec<String>, StoreError> {
        let listing = self.folder.read_dir();
        let listing = listing.map_err(|it| StoreError::Unreadable(self.folder.clone(), it))?;
        let numbered = |path: PathBuf| {
            let number: usize = path.file_name()?.to_str()?.strip_suffix(".sgf")?.parse().ok()?;
            path.is_file().then_some((number, path))
        };
        let mut paths = Vec::from_iter(listing.flatten().filter_map(|it| numbered(it.path())));
        paths.sort();
        let result_in = |bytes: Vec<u8>| {
            let value = sgf_root_property(&bytes, MATCH_RESULT)?;
            Some(value.strip_prefix(id)?.strip_prefix(' ')?.to_owned())
        };
        let read = |(_, path): (usize, PathBuf)| Ok(files::read(&path)?.and_then(result_in));
        paths.into_iter().map(read).filter_map(Result::transpose).collect()
    }
}
