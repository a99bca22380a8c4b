//! Identifies the game and file that a record came from. The origin lets the program find the
//! studies of a file, and put an annotated game back in its place in a collection.

use std::hash::Hasher;
use std::path::Path;
use std::sync::Arc;

use fnv::FnvHasher;

use super::{Overrides, Record, excerpt, sgf};

/// The private SGF property that stores the name of the source file.
pub(crate) const SOURCE: &str = "XS";
/// The private SGF property that stores an [`Origin`].
pub(crate) const ORIGIN: &str = "XF";

/// The game and file that a record came from. SGF stores only the two hashes and the number; the
/// other fields are known only in the run that read the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// A hash of the original game with all its notes.
    pub(super) lineage: u64,
    /// A hash of the file's full path, or 0 if there was no file. It is hashed so that an exported
    /// study does not reveal the path.
    path_hash: u64,
    /// The game's number in the file, from 1.
    pub(super) number: usize,
    /// The file's name.
    name: Option<String>,
    /// The overrides with which the file was read.
    pub(super) given: Overrides,
    /// The whole file, if its other games must be written along with this game.
    pub(super) collection: Option<Arc<[u8]>>,
}

impl Record {
    /// Sets the record's origin to the game that `given` picks from `file`. The path `-` means
    /// standard input.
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
    // RENAME: store_origin
    pub(crate) fn keep_origin(&mut self) {
        if let Some(Origin { lineage, path_hash, number, name, .. }) = self.origin.as_deref() {
            self.extras.insert(ORIGIN.into(), format!("{lineage:x} {path_hash:x} {number}"));
            self.extras.extend(name.clone().map(|name| (SOURCE.into(), name)));
        }
    }
}

impl Origin {
    /// Returns the origin that was set in this run, or else the one in the record's properties.
    pub(super) fn of(record: &Record) -> Option<Origin> {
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
    // RENAME: is_source_of
    pub fn began(&self, origin: Option<&str>, source: Option<&str>) -> bool {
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
pub(super) fn lineage(record: &Record) -> u64 {
    let stored = record.extras.get(ORIGIN).and_then(|stored| Origin::parse(stored));
    stored.map_or_else(|| identity(&sgf::write(record).text), |it| it.lineage)
}

/// Hashes an SGF that this program wrote, ignoring which release wrote it.
pub(crate) fn identity(sgf: &str) -> u64 {
    let after_version = sgf.split_once("AP[").and_then(|(_, rest)| rest.split_once(']'));
    hash(after_version.map_or(sgf, |(_, rest)| rest).as_bytes())
}

/// Returns a hash that is the same in every run and release, and so may be stored.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
