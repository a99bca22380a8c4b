//! Sets, stores and compares a record's [`Origin`]. A game is identified by a hash of its SGF.

use std::hash::Hasher;
use std::path::Path;
use std::sync::Arc;

use fnv::FnvHasher;

use crate::record::formats::sgf;
use crate::record::model::{ORIGIN, Origin, Overrides, Record, SOURCE, excerpt};

impl Record {
    /// Sets the record's origin to the game that `given` picks from `file`. The path `-` means
    /// standard input. `collection` is the whole file, if its other games must be written along
    /// with this one.
    pub(crate) fn note_origin(&mut self, file: &Path, given: Overrides, collection: Option<&[u8]>) {
        let file = Some(file).filter(|&file| file != Path::new("-"));
        let path = file.and_then(|file| file.canonicalize().ok());
        self.origin = Some(Arc::new(Origin {
            lineage: lineage(self),
            path_hash: path.map_or(0, |path| hash(path.as_os_str().as_encoded_bytes())),
            number: given.game.unwrap_or(1),
            name: file.and_then(Path::file_name).map(|name| excerpt(&name.to_string_lossy())),
            given,
            collection: collection.map(Arc::from),
        }));
    }

    /// Copies the origin into the record's private properties, so that SGF stores it.
    pub(crate) fn store_origin(&mut self) {
        if let Some(Origin { lineage, path_hash, number, name, .. }) = self.origin.as_deref() {
            self.extras.insert(ORIGIN.into(), format!("{lineage:x} {path_hash:x} {number}"));
            self.extras.extend(name.clone().map(|name| (SOURCE.into(), name)));
        }
    }
}

impl Origin {
    /// Returns the origin that was set in this run, or else the one in the record's properties.
    pub(crate) fn of(record: &Record) -> Option<Origin> {
        record.origin.as_deref().cloned().or_else(|| Origin::parse(record.extras.get(ORIGIN)?))
    }

    /// Parses the value of the [`ORIGIN`] property.
    fn parse(stored: &str) -> Option<Origin> {
        let mut words = stored.split_whitespace();
        let mut hash = || u64::from_str_radix(words.next()?, 16).ok();
        let (lineage, path_hash) = (hash()?, hash()?);
        Some(Origin {
            lineage,
            path_hash,
            number: words.next()?.parse().ok()?,
            ..Origin::default()
        })
    }

    /// Returns whether a study with these values of [`ORIGIN`] and [`SOURCE`] was made from this
    /// game, even if the file has since been moved or changed. For a study with no stored origin,
    /// the file names are compared.
    pub fn is_source_of(&self, origin: Option<&str>, source: Option<&str>) -> bool {
        match origin.and_then(Origin::parse) {
            Some(stored) => {
                stored.lineage == self.lineage
                    || (stored.path_hash != 0
                        && (stored.path_hash, stored.number) == (self.path_hash, self.number))
            }
            None => source.is_some() && source == self.name.as_deref(),
        }
    }
}

/// Returns a hash of the game with all its notes. For an exported study, returns the hash of the
/// game that the study was made from.
pub(crate) fn lineage(record: &Record) -> u64 {
    let stored = record.extras.get(ORIGIN).and_then(|stored| Origin::parse(stored));
    stored.map_or_else(|| identity(&sgf::write(record).text), |it| it.lineage)
}

/// Hashes an SGF that this program wrote, ignoring which release wrote it.
pub(crate) fn identity(sgf: &str) -> u64 {
    let after_version = sgf.split_once("AP[").and_then(|(_, rest)| rest.split_once(']'));
    hash(after_version.map_or(sgf, |(_, rest)| rest).as_bytes())
}

/// Returns a hash that is the same in every run and release, and so may be stored.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
