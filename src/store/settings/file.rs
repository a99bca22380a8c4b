//! Loads and saves the settings, preserving what the user wrote in the file.

use std::path::{Path, PathBuf};

use super::check;
use super::source::Source;
use super::values::Settings;
use crate::record::{self, Overrides};
use crate::store::document::{Document, VERSION, refuse_newer};
use crate::store::folders::SETTINGS_FILE;
use crate::store::{Store, StoreError};

impl Document for Settings {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.config(SETTINGS_FILE)
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<(Settings, Option<StoreError>), StoreError> {
        let damaged = || StoreError::Damaged(path.to_owned());
        let source = source(bytes).ok_or_else(damaged)?;
        refuse_newer(&source.0.parse().map_err(|_| damaged())?, path)?;
        let (settings, skipped) = check::read(&source).ok_or_else(damaged)?;
        Ok((
            settings,
            (!skipped.is_empty()).then(|| StoreError::SkippedLines(path.to_owned(), skipped)),
        ))
    }

    fn edited(&self, old: &[u8]) -> Option<String> {
        let source = source(old)?;
        let before = toml::Table::try_from(check::read(&source)?.0).ok()?;
        let mut changed = toml::Table::try_from(self).ok()?;
        // An unset value is written as a word, because removing its key would remove its comments.
        for (key, none) in [("clock", "off"), ("opening", "off"), ("language", "auto")] {
            if before.contains_key(key) {
                changed.entry(key).or_insert(none.into());
            }
        }
        changed.retain(|key, value| before.get(key) != Some(value));
        changed.insert("version".to_owned(), VERSION.into());
        source.with(&changed)
    }
}

/// Decodes a settings file, and hides its broken lines.
fn source(bytes: &[u8]) -> Option<Source> {
    Source::repair(&record::decode(bytes, Overrides::default()).text)
}
