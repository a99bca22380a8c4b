//! Copying the games of a file into the store.

use std::fs::File;
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::ai::Stop;
use crate::engine::Game;
use crate::record::{self, Findings, Flaw, Overrides, ReadError, Reading, Record};
use crate::store::{Added, Import, StoreError};

const GAMES_A_REPORT: usize = 500;

/// What became of a file's games.
#[derive(Clone, Debug, Default)]
pub struct FileTally {
    pub imported: usize,
    /// They were there already.
    pub known: usize,
    pub findings: Findings,
    /// Why the rest of the file could not be read.
    pub failure: Option<ReadError>,
    /// How much of the file has been read, in percent.
    pub percent: u64,
}

impl FileTally {
    pub fn games(&self) -> usize {
        self.imported + self.known + self.findings.broken
    }

    /// Stores the file's next game, if it could be read.
    fn take(
        &mut self,
        reading: Result<Reading, ReadError>,
        import: &mut Import,
    ) -> Result<(), StoreError> {
        let number = self.games() + 1;
        match reading {
            Ok(Reading { record, remarks, .. }) => {
                self.findings.add_remarks(number, remarks);
                match import.add(record)? {
                    Added::New => self.imported += 1,
                    Added::Known => self.known += 1,
                    Added::TooLarge => self.findings.add_fault(number, Flaw::TooLarge.nowhere()),
                }
            }
            Err(why) => self.findings.add_fault(number, why),
        }
        Ok(())
    }
}

/// The path `-` is standard input. An error is the store's, and never the file's.
pub fn import_file(
    import: &mut Import,
    path: &Path,
    given: Overrides,
    stop: &Stop,
    progress: &mut dyn FnMut(&FileTally),
) -> Result<FileTally, StoreError> {
    let (mut tally, mut trouble, position) = (FileTally::default(), None, AtomicU64::new(0));
    let opened = open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let read = opened.map_err(record::unread).and_then(|(length, file)| {
        record::each_game_in(&file, given, &position, &mut |read| {
            if stop.is_requested() {
                return Break(());
            }
            trouble = tally.take(read().and_then(unless_blank), import).err();
            if tally.games() % GAMES_A_REPORT == 0 {
                tally.percent = 100 * position.load(Relaxed) / length.max(1);
                progress(&tally);
            }
            if trouble.is_some() { Break(()) } else { Continue(()) }
        })
    });
    tally.failure = read.err();
    match (tally.games(), tally.findings.faults.first()) {
        (0, _) if !stop.is_requested() => {
            tally.failure.get_or_insert(Flaw::NoGame.nowhere());
        }
        // Such a file is no collection with a bad game in it, but a bad file.
        (1, Some(_)) if tally.failure.is_none() => {
            tally.failure = tally.findings.faults.pop().map(|(_, why)| why)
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
