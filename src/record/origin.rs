//! Which game of which file a record began as. That leads from a file to the notes on it, and puts
//! an annotated game back in its place in a collection.

use std::hash::Hasher;
use std::path::Path;
use std::sync::Arc;

use fnv::FnvHasher;

use super::{Overrides, Record, excerpt, sgf};

/// Our private SGF properties for the name of the file, and for an [`Origin`].
pub(crate) const SOURCE: &str = "XS";
pub(crate) const ORIGIN: &str = "XF";

#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// See [`lineage`].
    pub(super) lineage: u64,
    /// A hash of the file's full path, which an exported study must not give away. 0 without a file.
    place: u64,
    /// Of the game in the file, from 1.
    pub(super) number: usize,
    /// The fields from here on are known only in the run that read the file.
    name: Option<String>,
    pub(super) given: Overrides,
    /// The whole file, if its other games are to be written with this one.
    pub(super) collection: Option<Arc<[u8]>>,
}

impl Record {
    /// Notes that it is the game which `given` picks from this file. `-` is standard input.
    pub(crate) fn note_origin(&mut self, file: &Path, given: Overrides, collection: Option<&[u8]>) {
        let file = Some(file).filter(|&file| file != Path::new("-"));
        let path = file.and_then(|file| file.canonicalize().ok());
        self.origin = Some(Arc::new(Origin {
            lineage: lineage(self),
            place: path.map_or(0, |path| hash(path.as_os_str().as_encoded_bytes())),
            number: given.game.unwrap_or(1),
            name: file.and_then(Path::file_name).map(|name| excerpt(&name.to_string_lossy())),
            given,
            collection: collection.map(Arc::from),
        }));
    }

    /// Makes the origin part of what SGF holds.
    pub(crate) fn keep_origin(&mut self) {
        if let Some(Origin { lineage, place, number, name, .. }) = self.origin.as_deref() {
            self.extras.insert(ORIGIN.into(), format!("{lineage:x} {place:x} {number}"));
            self.extras.extend(name.clone().map(|name| (SOURCE.into(), name)));
        }
    }
}

impl Origin {
    /// As it was noted in this run, or else as it was kept.
    pub(super) fn of(record: &Record) -> Option<Origin> {
        record.origin.as_deref().cloned().or_else(|| Origin::parse(record.extras.get(ORIGIN)?))
    }

    fn parse(kept: &str) -> Option<Origin> {
        let mut words = kept.split_whitespace();
        let mut hash = || u64::from_str_radix(words.next()?, 16).ok();
        let (lineage, place) = (hash()?, hash()?);
        Some(Origin { lineage, place, number: words.next()?.parse().ok()?, ..Origin::default() })
    }

    /// Whether a study with these values of [`ORIGIN`] and [`SOURCE`] began from this game, though
    /// its file may have been moved or changed. Without an origin, the name of the file has to do.
    pub fn began(&self, origin: Option<&str>, source: Option<&str>) -> bool {
        match origin.and_then(Origin::parse) {
            Some(kept) => {
                kept.lineage == self.lineage
                    || (kept.place != 0 && (kept.place, kept.number) == (self.place, self.number))
            }
            None => source.is_some() && source == self.name.as_deref(),
        }
    }
}

/// A hash of the game with all its notes. An exported study has that of the game that it began from.
pub(super) fn lineage(record: &Record) -> u64 {
    let kept = record.extras.get(ORIGIN).and_then(|kept| Origin::parse(kept));
    kept.map_or_else(|| identity(&sgf::write(record).text), |it| it.lineage)
}

/// A hash of all that an SGF of ours says, whichever release wrote it.
pub(crate) fn identity(sgf: &str) -> u64 {
    let after_version = sgf.split_once("AP[").and_then(|(_, rest)| rest.split_once(']'));
    hash(after_version.map_or(sgf, |(_, rest)| rest).as_bytes())
}

pub(super) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
