//! Reading, replacing, locking and setting aside single files.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::folders::{
    FINISHED_MESSAGE_GAMES, GAMES, IMPORTED, INDEX, MESSAGE_GAMES, NETWORK_GAMES, PROOFS, REVIEWS,
    SETTINGS_FILE, STUDIES,
};
use super::{Store, StoreError};
use crate::record::read_to_limit;
use crate::sys::atomic_file::{self, Readers};
use crate::sys::flush;

/// Returns a file's bytes, or `None` if the file does not exist. A file larger than any that the
/// program writes is truncated, and so counts as damaged.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match File::open(path).and_then(read_to_limit) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(StoreError::Unreadable(path.to_owned(), error)),
    }
}

/// Returns the time of a listed file's last change.
pub fn modified(file: &DirEntry) -> Option<Timestamp> {
    file.metadata().ok()?.modified().ok()?.try_into().ok()
}

/// Returns whether the error means that the file does not exist.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Writes a file atomically, creating its folder if needed. Only the owner can read a new file.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> Result<(), StoreError> {
    make_folder(atomic_file::folder_of(path))?;
    atomic_file::replace(path, text, Readers::Owner)
        .map_err(|error| StoreError::Unwritable(path.to_owned(), error))
}

/// Writes a value like [`replace`], in postcard's format and followed by a checksum.
pub fn replace_sealed(path: &Path, value: &impl Serialize) -> Result<(), StoreError> {
    let mut bytes = postcard::to_stdvec(value)
        .map_err(|error| StoreError::Unwritable(path.to_owned(), io::Error::other(error)))?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    replace(path, bytes)
}

/// Returns the value that [`replace_sealed`] wrote, or `None` if the bytes are damaged.
pub fn unsealed<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (value, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(value).to_le_bytes() == *checksum).then(|| postcard::from_bytes(value).ok())?
}

/// Fails if an earlier save could not be flushed to disk. Flushing finishes in the background, so a
/// later save reports the error.
pub fn flush_failure() -> Result<(), StoreError> {
    flush::take_failure().map_or(Ok(()), |(path, error)| Err(StoreError::Unwritable(path, error)))
}

/// Creates a temporary file in `folder` that holds `text`, ready to be renamed.
pub fn temporary(folder: &Path, text: &str) -> Result<NamedTempFile, StoreError> {
    make_folder(folder)?;
    atomic_file::write_temporary(folder, text, Readers::Owner)
        .map_err(|error| StoreError::Unwritable(folder.to_owned(), error))
}

pub fn make_folder(folder: &Path) -> Result<(), StoreError> {
    atomic_file::make_folder(folder)
        .map_err(|error| StoreError::Unwritable(folder.to_owned(), error))
}

/// Renames a damaged file to the first free name that ends in `.damaged` or `.damaged-N`. Returns
/// the error to report.
pub fn set_aside(path: &Path) -> StoreError {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".damaged".into() } else { format!(".damaged-{number}") });
        PathBuf::from(name)
    };
    match (1..=u32::MAX).map(numbered).find(|name| name.symlink_metadata().is_err()) {
        Some(name) if fs::rename(path, &name).is_ok() => {
            flush::directory_entry(&name);
            StoreError::SetAside(name)
        }
        _ => StoreError::Damaged(path.to_owned()),
    }
}

/// Opens or creates a lock file. It is opened for writing because Windows cannot lock a file that
/// is open only for appending.
pub fn open_for_locking(path: &Path) -> Option<File> {
    File::options().create(true).write(true).truncate(false).open(path).ok()
}

/// Stops other inarow processes from writing until it is dropped.
pub struct Lock {
    _file: Option<File>,
}

impl Store {
    /// Runs `work` while another thread removes the temporary files that a killed process left.
    pub fn while_sweeping<T>(&self, work: impl FnOnce() -> T) -> T {
        let sweep = || {
            let data = [
                "",
                GAMES,
                IMPORTED,
                STUDIES,
                NETWORK_GAMES,
                MESSAGE_GAMES,
                FINISHED_MESSAGE_GAMES,
                INDEX,
                REVIEWS,
                PROOFS,
            ]
            .map(|name| self.data(name));
            for folder in [self.config("")].iter().chain(&data).flatten() {
                atomic_file::sweep(folder);
            }
            let settings = self.config(SETTINGS_FILE).into_iter().filter(|it| it.is_symlink());
            settings.for_each(|link| atomic_file::sweep_beside(&link));
        };
        std::thread::scope(|scope| {
            let _ = std::thread::Builder::new().spawn_scoped(scope, sweep);
            work()
        })
    }

    /// Takes the write lock. Returns `None` if another process holds it for a tenth of a second, as
    /// a suspended one might. Succeeds if the file system has no locks.
    pub(super) fn lock(&self) -> Option<Lock> {
        self.lock_within("lock", 100)
    }

    /// Takes the write lock for studies. They have their own lock because a large study is slow to
    /// save and must not delay games.
    pub(super) fn lock_studies(&self) -> Option<Lock> {
        self.lock_within("studies/lock", 2000)
    }

    fn lock_within(&self, name: &str, milliseconds: u32) -> Option<Lock> {
        let Some(file) = self.data(name).ok().and_then(|path| open_for_locking(&path)) else {
            return Some(Lock { _file: None });
        };
        for _ in 0..milliseconds {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                Ok(()) | Err(TryLockError::Error(_)) => return Some(Lock { _file: Some(file) }),
            }
        }
        None
    }
}
