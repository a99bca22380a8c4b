//! Reading, replacing, locking and setting aside single files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Store, Trouble};

/// Far above anything that the program writes. A longer file is cut here, and so counts as damaged.
const LONGEST: u64 = 16 << 20;

/// The file's bytes, or `None` when there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Trouble> {
    let mut bytes = Vec::with_capacity(2048);
    match File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(bytes)),
        Err(why) if is_absent(&why) => Ok(None),
        Err(why) => Err(Trouble::Unreadable(path.to_owned(), why)),
    }
}

pub fn is_absent(why: &io::Error) -> bool {
    matches!(why.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Writes the file in one step: it holds either its old text or all of the new.
pub fn replace(path: &Path, text: &str) -> Result<(), Trouble> {
    let folder = path.parent().unwrap_or(path);
    let renamed = temporary(folder, text)?.persist(path);
    renamed.map(drop).map_err(|why| Trouble::Unwritable(path.to_owned(), why.error))
}

/// A temporary file in `folder` that holds `text`, ready to be renamed.
pub fn temporary(folder: &Path, text: &str) -> Result<NamedTempFile, Trouble> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.as_file_mut().write_all(text.as_bytes())?;
        Ok(file)
    };
    write().map_err(|why| Trouble::Unwritable(folder.to_owned(), why))
}

/// Gives a damaged file the first free name that ends in `.damaged` or `.damaged-N`.
pub fn set_aside(path: &Path) -> Trouble {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".damaged".into() } else { format!(".damaged-{number}") });
        PathBuf::from(name)
    };
    match (1..=u32::MAX).map(numbered).find(|name| name.symlink_metadata().is_err()) {
        Some(name) if fs::rename(path, &name).is_ok() => Trouble::SetAside(name),
        _ => Trouble::Damaged(path.to_owned()),
    }
}

/// Keeps other copies of the program from writing until it is dropped.
pub struct Lock {
    _file: Option<File>,
}

impl Store {
    /// `None` when another copy has kept the lock for a tenth of a second, as a stopped one might.
    /// Where files cannot be locked at all, writing goes ahead.
    pub(super) fn lock(&self) -> Option<Lock> {
        let open = |path| File::options().create(true).append(true).open(path).ok();
        let Some(file) = self.data("lock").ok().and_then(open) else {
            return Some(Lock { _file: None });
        };
        for _ in 0..100 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                Ok(()) | Err(TryLockError::Error(_)) => return Some(Lock { _file: Some(file) }),
            }
        }
        None
    }
}
