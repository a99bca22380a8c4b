//! `reviews.tsv`: the digest of each reviewed game, so that the insights review no game twice.
//! Lines are appended to it, and malformed lines are skipped.

use std::collections::HashMap;
use std::fs::File;
use std::hash::Hasher;
use std::io::Write;

use fnv::FnvHasher;

use super::document::VERSION;
use super::{Store, StoreError, files};
use crate::coach::{Cause, Digest};
use crate::engine::Side;
use crate::record::{self, Format, Record};

const FILE: &str = "reviews.tsv";
/// The marker at the end of every line. A line without it was cut short by a killed process.
const END: &str = "\t.";

/// The cache key of a review: a hash of the game and of the review's node limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewKey(u64);

impl ReviewKey {
    pub fn of(record: &Record, nodes: Option<u64>) -> ReviewKey {
        let mut hasher = FnvHasher::default();
        let game = record::write(&Record::new(record.game.clone()), Format::Sgf).text;
        hasher.write(format!("{game} {} {}", record.imposed(), nodes.unwrap_or(0)).as_bytes());
        ReviewKey(hasher.finish())
    }
}

impl Store {
    /// Loads all digests. A file that cannot be read counts as empty.
    pub fn digests(&self) -> HashMap<ReviewKey, Digest> {
        let bytes = self.data(FILE).and_then(|path| files::read(&path)).ok().flatten();
        String::from_utf8_lossy(&bytes.unwrap_or_default()).lines().filter_map(parse).collect()
    }

    /// Appends one digest, which replaces any earlier one with the same key.
    pub fn add_digest(&self, key: ReviewKey, digest: &Digest) -> Result<(), StoreError> {
        let slips = Vec::from_iter(
            digest.slips.iter().map(|(side, cause)| format!("{side}:{}", cause.name())),
        );
        let sides = serde_json::to_string(&digest.sides).unwrap_or_default();
        let line = format!("{VERSION}\t{:016x}\t{}\t{sides}{END}\n", key.0, slips.join(" "));
        let path = self.data(FILE)?;
        files::make_folder(crate::sys::atomic_file::folder_of(&path))?;
        let file = File::options().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(line.as_bytes()))
            .map(|()| crate::sys::flush::file(&path))
            .map_err(|error| StoreError::Unwritable(path, error))
    }
}

fn parse(line: &str) -> Option<(ReviewKey, Digest)> {
    let (_, line) = line.split_once('\t').filter(|(version, _)| version.parse() == Ok(VERSION))?;
    let mut fields = line.strip_suffix(END)?.split('\t');
    let (key, slips) = (fields.next()?, fields.next()?);
    let sides = fields.next().and_then(|json| serde_json::from_str(json).ok());
    let slip = |word: &str| {
        let (side, cause) = word.split_once(':')?;
        let side = Side::BOTH.into_iter().find(|it| it.to_string() == side)?;
        Some((side, Cause::ALL.into_iter().find(|it| it.name() == cause)?))
    };
    let slips = slips.split_whitespace().map(slip).collect::<Option<_>>()?;
    Some((ReviewKey(u64::from_str_radix(key, 16).ok()?), Digest { slips, sides }))
}
