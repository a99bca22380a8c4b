//! The TOML files: a value, and the version of its format.

use std::path::{Path, PathBuf};

use serde::{Serialize, de::DeserializeOwned};

use super::{Store, Trouble, VERSION, files};

pub trait Document: Default + Serialize + DeserializeOwned {
    fn path(store: &Store) -> Result<PathBuf, Trouble>;
}

impl Store {
    /// The stored value, or the default and what went wrong.
    pub fn load<T: Document>(&self) -> (T, Option<Trouble>) {
        match T::path(self).and_then(|path| read(&path)) {
            Ok(value) => (value, None),
            Err(trouble) => (T::default(), Some(trouble)),
        }
    }

    /// Changes the value as it is on disk now, so that what another copy or an editor wrote stays.
    pub fn update<T: Document>(&self, change: impl FnOnce(&mut T)) -> Result<(), Trouble> {
        let path = T::path(self)?;
        let _lock = self.lock();
        let (mut value, set_aside) = match read(&path) {
            Ok(value) => (value, None),
            Err(trouble @ Trouble::SetAside(_)) => (T::default(), Some(trouble)),
            Err(trouble) => return Err(trouble),
        };
        let before = text(&value, &path)?;
        change(&mut value);
        let after = text(&value, &path)?;
        if after != before || !path.exists() {
            files::replace(&path, &after)?;
        }
        set_aside.map_or(Ok(()), Err)
    }
}

fn text(value: &impl Serialize, path: &Path) -> Result<String, Trouble> {
    let body = toml::to_string(value)
        .map_err(|why| Trouble::Unwritable(path.to_owned(), std::io::Error::other(why)))?;
    Ok(format!("version = {VERSION}\n{body}"))
}

fn read<T: Document>(path: &Path) -> Result<T, Trouble> {
    let Some(bytes) = files::read(path)? else { return Ok(T::default()) };
    let mut table: toml::Table = toml::from_slice(&bytes).map_err(|_| files::set_aside(path))?;
    // A file written by hand may well leave the version out.
    match table.remove("version").map_or(Some(1), |version| version.as_integer()) {
        Some(version) if version > VERSION.into() => Err(Trouble::Newer(path.to_owned())),
        Some(_) => table.try_into().map_err(|_| files::set_aside(path)),
        None => Err(files::set_aside(path)),
    }
}
