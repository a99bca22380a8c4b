//! Reading, replacing, locking and setting aside single files.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{GAMES, IMPORTED, INDEX, MEETINGS, SETTINGS_FILE, STUDIES, Store, StoreError};
use crate::record::read_to_limit;
use crate::sys::draft::{self, Readers};
use crate::sys::flush;

/// The file's bytes, or `None` when there is no such file. One longer than any that the program
/// writes is cut, and so counts as damaged.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match File::open(path).and_then(read_to_limit) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(why) if is_absent(&why) => Ok(None),
        Err(why) => Err(StoreError::Unreadable(path.to_owned(), why)),
    }
}

pub fn is_absent(why: &io::Error) -> bool {
    matches!(why.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Writes the file in one step: it holds either its old text or all of the new.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> Result<(), StoreError> {
    make(draft::folder_of(path))?;
    draft::replace(path, text, Readers::Owner)
        .map_err(|why| StoreError::Unwritable(path.to_owned(), why))
}

/// An earlier save that the disk did not take. Flushing ends after the save, so a later one tells.
pub fn flush_failure() -> Result<(), StoreError> {
    flush::take_failure().map_or(Ok(()), |(path, why)| Err(StoreError::Unwritable(path, why)))
}

/// A temporary file in `folder` that holds `text`, ready to be renamed.
pub fn temporary(folder: &Path, text: &str) -> Result<NamedTempFile, StoreError> {
    make(folder)?;
    draft::write(folder, text, Readers::Owner)
        .map_err(|why| StoreError::Unwritable(folder.to_owned(), why))
}

pub fn make(folder: &Path) -> Result<(), StoreError> {
    draft::make_folder(folder).map_err(|why| StoreError::Unwritable(folder.to_owned(), why))
}

/// A draft as version 0.1.0 named them. It took no lock, so only an old one is surely abandoned.
fn is_unlocked_draft(entry: &fs::DirEntry) -> bool {
    let is_random =
        |name: &str| name.len() == 6 && name.bytes().all(|it| it.is_ascii_alphanumeric());
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    entry.file_name().to_str().and_then(|name| name.strip_prefix(".tmp")).is_some_and(is_random)
        && age().is_some_and(|age| age > Duration::from_secs(60))
}

/// Gives a damaged file the first free name that ends in `.damaged` or `.damaged-N`.
pub fn set_aside(path: &Path) -> StoreError {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".damaged".into() } else { format!(".damaged-{number}") });
        PathBuf::from(name)
    };
    match (1..=u32::MAX).map(numbered).find(|name| name.symlink_metadata().is_err()) {
        Some(name) if fs::rename(path, &name).is_ok() => {
            flush::name(&name);
            StoreError::SetAside(name)
        }
        _ => StoreError::Damaged(path.to_owned()),
    }
}

/// Windows cannot lock a file that is open only for appending.
pub fn open_for_locking(path: &Path) -> Option<File> {
    File::options().create(true).write(true).truncate(false).open(path).ok()
}

/// Keeps other copies of the program from writing until it is dropped.
pub struct Lock {
    _file: Option<File>,
}

impl Store {
    /// Runs `work`, and beside it removes the temporary files that a killed copy left.
    pub fn while_sweeping<T>(&self, work: impl FnOnce() -> T) -> T {
        let sweep = || {
            let data = ["", GAMES, IMPORTED, STUDIES, MEETINGS, INDEX].map(|name| self.data(name));
            for folder in [self.config("")].iter().chain(&data).flatten() {
                draft::sweep(folder, is_unlocked_draft);
            }
            let settings = self.config(SETTINGS_FILE).into_iter().filter(|it| it.is_symlink());
            settings.for_each(|link| draft::sweep_beside(&link));
        };
        std::thread::scope(|scope| {
            let _ = std::thread::Builder::new().spawn_scoped(scope, sweep);
            work()
        })
    }

    /// `None` when another copy has kept the lock for a tenth of a second, as a stopped one might.
    /// Where files cannot be locked at all, writing goes ahead.
    pub(super) fn lock(&self) -> Option<Lock> {
        self.lock_within("lock", 100)
    }

    /// A large study takes a while to save, which must not hold up games.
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
