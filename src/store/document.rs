//! The TOML files: a value, and the version of its format.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};

use super::{Store, StoreError, VERSION, files};

pub trait Document: Default + Serialize + DeserializeOwned {
    fn path(store: &Store) -> Result<PathBuf, StoreError>;

    /// The value in a file's bytes, and what had to be passed over to get it.
    fn parse(bytes: &[u8], path: &Path) -> Result<(Self, Option<StoreError>), StoreError> {
        Ok((parse(bytes, path)?, None))
    }

    /// The file that held `old` in these bytes, changed to hold this value. `None` writes it afresh.
    fn edited(&self, _old: &[u8]) -> Option<String> {
        None
    }
}

impl Store {
    /// The stored value, or as much of it as is good, and what went wrong.
    pub fn load<T: Document>(&self) -> (T, Option<StoreError>) {
        match T::path(self).and_then(|path| read(&path)) {
            Ok(Some(stored)) => (stored.value, stored.passed_over),
            other => (T::default(), other.err()),
        }
    }

    /// Changes the value as it is on disk now, so that what another copy or an editor wrote stays.
    pub fn update<T: Document>(&self, change: impl FnOnce(&mut T)) -> Result<(), StoreError> {
        let path = T::path(self)?;
        let _lock = self.lock();
        let (stored, set_aside) = match read::<T>(&path) {
            Ok(stored) => (stored, None),
            Err(trouble @ StoreError::SetAside(_)) => (None, Some(trouble)),
            Err(trouble) => return Err(trouble),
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

pub fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> Result<T, StoreError> {
    let damaged = |_| StoreError::Damaged(path.to_owned());
    let table: toml::Table = toml::from_slice(bytes).map_err(damaged)?;
    refuse_newer(&table, path)?;
    table.try_into().map_err(damaged)
}

/// A file written by hand may well leave the version out.
pub fn refuse_newer(table: &toml::Table, path: &Path) -> Result<(), StoreError> {
    match table.get("version").and_then(toml::Value::as_integer) {
        Some(version) if version > VERSION.into() => Err(StoreError::Newer(path.to_owned())),
        _ => Ok(()),
    }
}

pub fn text(value: &impl Serialize, path: &Path) -> Result<String, StoreError> {
    let body = toml::to_string(value)
        .map_err(|why| StoreError::Unwritable(path.to_owned(), io::Error::other(why)))?;
    Ok(format!("version = {VERSION}\n{body}"))
}

struct Stored<T> {
    value: T,
    bytes: Vec<u8>,
    passed_over: Option<StoreError>,
}

fn read<T: Document>(path: &Path) -> Result<Option<Stored<T>>, StoreError> {
    let Some(bytes) = files::read(path)? else { return Ok(None) };
    match T::parse(&bytes, path) {
        Ok((value, passed_over)) => Ok(Some(Stored { value, bytes, passed_over })),
        Err(StoreError::Damaged(_)) => Err(files::set_aside(path)),
        Err(trouble) => Err(trouble),
    }
}
