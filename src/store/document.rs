//! Loads and updates the TOML files, each of which holds one value and the version of its format.

use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};

use super::{Store, StoreError, files};

/// The version of every stored format.
pub const VERSION: u32 = 1;

/// A value that is stored as a TOML file of its own.
pub trait Document: Default + Serialize + DeserializeOwned {
    fn path(store: &Store) -> Result<PathBuf, StoreError>;

    /// Parses a file's bytes. Returns the value, and a warning if parts of the file were skipped.
    fn parse(bytes: &[u8], path: &Path) -> Result<(Self, Option<StoreError>), StoreError> {
        Ok((parse(bytes, path)?, None))
    }

    /// Returns the file `old`, edited in place to hold this value. `None` means that the file is
    /// rewritten from scratch.
    fn edited(&self, _old: &[u8]) -> Option<String> {
        None
    }
}

impl Store {
    /// Returns the stored value and any error. Defaults stand in for whatever could not be read.
    pub fn load<T: Document>(&self) -> (T, Option<StoreError>) {
        match T::path(self).and_then(|path| read(&path)) {
            Ok(Some(stored)) => (stored.value, stored.warning),
            other => (T::default(), other.err()),
        }
    }

    /// Returns the stored value, or `None` if there is no file. Unlike [`Store::load`], it leaves a
    /// damaged file where it is.
    pub fn peek_document<T: Document>(&self) -> Result<Option<T>, StoreError> {
        let path = T::path(self)?;
        files::read(&path)?.map(|bytes| Ok(T::parse(&bytes, &path)?.0)).transpose()
    }

    /// Lists a data folder's TOML files with the times of their last changes, the latest first.
    pub(super) fn documents_in(
        &self,
        folder: &str,
    ) -> impl Iterator<Item = (Option<Timestamp>, PathBuf)> + use<> {
        let listing = self.data(folder).ok().and_then(|folder| folder.read_dir().ok());
        let found = listing.into_iter().flatten().flatten();
        let mut found = Vec::from_iter(found.map(|file| (files::modified(&file), file.path())));
        found.retain(|(_, path)| path.extension().is_some_and(|it| it == "toml"));
        found.sort();
        found.into_iter().rev()
    }

    /// Applies `change` to the value that is on disk now, so that changes made by another process
    /// or in an editor are preserved.
    pub fn update<T: Document>(&self, change: impl FnOnce(&mut T)) -> Result<(), StoreError> {
        let path = T::path(self)?;
        let _lock = self.lock();
        let (stored, set_aside) = match read::<T>(&path) {
            Ok(stored) => (stored, None),
            Err(error @ StoreError::SetAside(_)) => (None, Some(error)),
            Err(error) => return Err(error),
        };
        let (value, old) = stored.map(|stored| (stored.value, stored.bytes)).unzip();
        let mut value = value.unwrap_or_default();
        let before = text(&value, &path)?;
        change(&mut value);
        let after = text(&value, &path)?;
        if after != before || old.is_none() {
            files::replace(&path, old.and_then(|old| value.edited(&old)).unwrap_or(after))?;
        }
        set_aside.map_or(Ok(()), Err)
    }
}

/// Parses a TOML file strictly: any mistake makes the whole file [`StoreError::Damaged`].
pub fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> Result<T, StoreError> {
    let damaged = |_| StoreError::Damaged(path.to_owned());
    let table: toml::Table = toml::from_slice(bytes).map_err(damaged)?;
    refuse_newer(&table, path)?;
    table.try_into().map_err(damaged)
}

/// Fails if the file's format is newer than ours. A missing version is accepted, since a
/// hand-written file may omit it.
pub fn refuse_newer(table: &toml::Table, path: &Path) -> Result<(), StoreError> {
    match table.get("version").and_then(toml::Value::as_integer) {
        Some(version) if version > VERSION.into() => Err(StoreError::Newer(path.to_owned())),
        _ => Ok(()),
    }
}

/// Serialises `value` as TOML under a `version` line. `path` is used only in the error.
pub fn text(value: &impl Serialize, path: &Path) -> Result<String, StoreError> {
    let body = toml::to_string(value)
        .map_err(|error| StoreError::Unwritable(path.to_owned(), io::Error::other(error)))?;
    Ok(format!("version = {VERSION}\n{body}"))
}

/// A parsed file, with its original bytes.
struct Stored<T> {
    value: T,
    bytes: Vec<u8>,
    warning: Option<StoreError>,
}

/// Reads a document, or returns `None` if its file does not exist. A damaged file is set aside
/// (renamed).
fn read<T: Document>(path: &Path) -> Result<Option<Stored<T>>, StoreError> {
    let Some(bytes) = files::read(path)? else { return Ok(None) };
    match T::parse(&bytes, path) {
        Ok((value, warning)) => Ok(Some(Stored { value, bytes, warning })),
        Err(StoreError::Damaged(_)) => Err(files::set_aside(path)),
        Err(error) => Err(error),
    }
}
