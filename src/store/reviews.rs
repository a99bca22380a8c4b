//! `reviews.tsv`: the slips of each reviewed game, so that no game is reviewed twice. It is only a
//! cache, so lines are added to it, and any that make no sense are passed over.

use std::collections::HashMap;
use std::fs::File;
use std::hash::Hasher;
use std::io::Write;

use fnv::FnvHasher;

use super::{Store, StoreError, VERSION, files};
use crate::coach::{Cause, Digest};
use crate::engine::Side;
use crate::record::{self, Format, Record};

const FILE: &str = "reviews.tsv";
/// Ends a line, which tells a whole one from one that a kill cut short.
const END: &str = "\t.";

/// Stands for a game, the effort of its review, and the version of the program that made it.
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
    pub fn digests(&self) -> HashMap<ReviewKey, Digest> {
        let bytes = self.data(FILE).and_then(|path| files::read(&path)).ok().flatten();
        String::from_utf8_lossy(&bytes.unwrap_or_default()).lines().filter_map(parse).collect()
    }

    pub fn add_digest(&self, key: ReviewKey, digest: &Digest) -> Result<(), StoreError> {
        let slips =
            Vec::from_iter(digest.0.iter().map(|(side, cause)| format!("{side}:{}", cause.name())));
        let (line, path) =
            (format!("{VERSION}\t{:016x}\t{}{END}\n", key.0, slips.join(" ")), self.data(FILE)?);
        files::make(crate::sys::draft::folder_of(&path))?;
        let file = File::options().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(line.as_bytes()))
            .map(|()| crate::sys::flush::file(&path))
            .map_err(|why| StoreError::Unwritable(path, why))
    }
}

fn parse(line: &str) -> Option<(ReviewKey, Digest)> {
    let (_, line) = line.split_once('\t').filter(|(version, _)| version.parse() == Ok(VERSION))?;
    let (key, slips) = line.strip_suffix(END)?.split_once('\t')?;
    let slip = |word: &str| {
        let (side, cause) = word.split_once(':')?;
        let side = Side::BOTH.into_iter().find(|it| it.to_string() == side)?;
        Some((side, Cause::ALL.into_iter().find(|it| it.name() == cause)?))
    };
    let slips = slips.split_whitespace().map(slip).collect::<Option<_>>()?;
    Some((ReviewKey(u64::from_str_radix(key, 16).ok()?), Digest(slips)))
}
