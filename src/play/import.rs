//! Copying the games of a file into the store.

use std::fs::File;
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::ai::Stop;
use crate::engine::Game;
use crate::record::{self, Flaw, Overrides, ReadError, Reading, Record, Remark};
use crate::store::{Import, Trouble};

/// So many of a file's faults are told one by one.
const MOST_TOLD: usize = 10;
const GAMES_A_REPORT: usize = 500;

/// What became of a file's games.
#[derive(Clone, Debug, Default)]
pub struct FileTally {
    pub imported: usize,
    /// They were there already.
    pub known: usize,
    pub broken: usize,
    /// The first of the broken ones, each by its number in the file.
    pub faults: Vec<(usize, ReadError)>,
    /// The first few that differ, each with the first game that it was made of.
    pub remarks: Vec<(usize, Remark)>,
    /// Why the rest of the file could not be read.
    pub failure: Option<ReadError>,
    /// How much of the file has been read, in percent.
    pub percent: u64,
}

impl FileTally {
    pub fn games(&self) -> usize {
        self.imported + self.known + self.broken
    }
}

/// The path `-` is standard input.
pub fn import_file(
    import: &mut Import,
    path: &Path,
    given: Overrides,
    stop: &Stop,
    progress: &mut dyn FnMut(&FileTally),
) -> Result<FileTally, Trouble> {
    let (mut tally, mut trouble, position) = (FileTally::default(), None, AtomicU64::new(0));
    let opened = open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let read =
        opened.map_err(|why| Flaw::Io((&why).into()).nowhere()).and_then(|(length, file)| {
            record::each_game_in(&file, given, &position, &mut |read| {
                let number = tally.games() + 1;
                match read().and_then(unless_blank) {
                    _ if stop.is_requested() => return Break(()),
                    Ok(reading) => {
                        for remark in reading.remarks {
                            let is_news = tally.remarks.iter().all(|(_, told)| *told != remark);
                            tally.remarks.extend(
                                (is_news && tally.remarks.len() < MOST_TOLD)
                                    .then_some((number, remark)),
                            );
                        }
                        match import.add(reading.record) {
                            Ok(true) => tally.imported += 1,
                            Ok(false) => tally.known += 1,
                            Err(why) => {
                                trouble = Some(why);
                                return Break(());
                            }
                        }
                    }
                    Err(why) => {
                        tally.broken += 1;
                        tally.faults.extend((tally.broken <= MOST_TOLD).then_some((number, why)));
                    }
                }
                if number % GAMES_A_REPORT == 0 {
                    tally.percent = 100 * position.load(Relaxed) / length.max(1);
                    progress(&tally);
                }
                Continue(())
            })
        });
    tally.failure = read.err();
    match (tally.games(), tally.faults.first()) {
        (0, _) if !stop.is_requested() => {
            tally.failure.get_or_insert(Flaw::NoGame.nowhere());
        }
        // Such a file is no collection with a bad game in it, but a bad file.
        (1, Some(_)) if tally.failure.is_none() => {
            tally.failure = tally.faults.pop().map(|(_, why)| why)
        }
        _ => {}
    }
    trouble.map_or(Ok(tally), Err)
}

fn unless_blank(reading: Reading) -> Result<Reading, ReadError> {
    let blank = Record::new(Game::new(reading.record.game.rules()));
    let is_blank = reading.record == blank && reading.record.census() == blank.census();
    if is_blank { Err(Flaw::NoGame.nowhere()) } else { Ok(reading) }
}

/// A file is read more than once, so what comes through a pipe is put in a temporary one.
fn open(path: &Path) -> io::Result<File> {
    let mut source: Box<dyn io::Read> = match path.metadata() {
        _ if path == Path::new("-") => Box::new(io::stdin()),
        Ok(kind) if kind.is_file() || kind.is_dir() => return File::open(path),
        _ => Box::new(File::open(path)?),
    };
    const LARGEST_PIPED: u64 = 1 << 30;
    let mut copy = tempfile::tempfile()?;
    match io::copy(&mut io::Read::take(&mut source, LARGEST_PIPED), &mut copy)? {
        LARGEST_PIPED => Err(io::ErrorKind::FileTooLarge.into()),
        _ => Ok(copy),
    }
}
