//! Importing the games of a file into the store.

use std::fs::File;
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::ai::Stop;
use crate::engine::Game;
use crate::record::{self, Findings, Overrides, ReadError, ReadErrorKind, Reading, Record};
use crate::store::{Import, ImportOutcome, StoreError};

/// The number of games between two progress reports.
const GAMES_PER_REPORT: usize = 500;

/// The result so far of importing one file.
#[derive(Clone, Debug, Default)]
pub struct FileTally {
    /// The number of games added to the store.
    pub imported: usize,
    /// The number of games that the store already had.
    pub known: usize,
    /// The errors and warnings for individual games.
    pub findings: Findings,
    /// The error that stopped the rest of the file from being read.
    pub failure: Option<ReadError>,
    /// How much of the file has been read, in percent.
    pub percent: u64,
}

impl FileTally {
    /// Returns the number of games seen, including duplicates and games that could not be imported.
    pub fn games(&self) -> usize {
        self.imported + self.known + self.findings.broken
    }

    /// Adds the file's next game to the store, or records why the game could not be read.
    fn add_game(
        &mut self,
        reading: Result<Reading, ReadError>,
        import: &mut Import,
    ) -> Result<(), StoreError> {
        let number = self.games() + 1;
        match reading {
            Ok(Reading { record, remarks, .. }) => {
                self.findings.add_remarks(number, remarks);
                match import.add(record)? {
                    ImportOutcome::New => self.imported += 1,
                    ImportOutcome::Known => self.known += 1,
                    ImportOutcome::TooLarge => {
                        self.findings.add_error(number, ReadErrorKind::TooLarge.without_location())
                    }
                }
            }
            Err(why) => self.findings.add_error(number, why),
        }
        Ok(())
    }
}

/// Imports every game in the file at `path`, or in standard input if `path` is `-`.
///
/// Returns `Err` only if the store fails. Errors in the file are recorded in the tally.
pub fn import_file(
    import: &mut Import,
    path: &Path,
    overrides: Overrides,
    stop: &Stop,
    progress: &mut dyn FnMut(&FileTally),
) -> Result<FileTally, StoreError> {
    let (mut tally, mut store_error, position) = (FileTally::default(), None, AtomicU64::new(0));
    let opened = open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let read = opened.map_err(record::io_read_error).and_then(|(length, file)| {
        record::each_game_in(&file, overrides, &position, &mut |read| {
            if stop.is_requested() {
                return Break(());
            }
            store_error = tally.add_game(read().and_then(reject_blank), import).err();
            if tally.games() % GAMES_PER_REPORT == 0 {
                tally.percent = 100 * position.load(Relaxed) / length.max(1);
                progress(&tally);
            }
            if store_error.is_some() { Break(()) } else { Continue(()) }
        })
    });
    tally.failure = read.err();
    match (tally.games(), tally.findings.errors.first()) {
        (0, _) if !stop.is_requested() => {
            tally.failure.get_or_insert(ReadErrorKind::NoGame.without_location());
        }
        // If the file's only game is unreadable, report the error for the file as a whole.
        (1, Some(_)) if tally.failure.is_none() => {
            tally.failure = tally.findings.errors.pop().map(|(_, why)| why)
        }
        _ => {}
    }
    store_error.map_or(Ok(tally), Err)
}

/// Turns a record that has no content besides its rules into an error.
fn reject_blank(reading: Reading) -> Result<Reading, ReadError> {
    let blank = Record::new(Game::new(reading.record.game.rules()));
    let is_blank = reading.record == blank && reading.record.census() == blank.census();
    if is_blank { Err(ReadErrorKind::NoGame.without_location()) } else { Ok(reading) }
}

/// Opens `path` as a seekable file. The reader makes several passes, so input from a pipe is first
/// copied to a temporary file.
pub(super) fn open(path: &Path) -> io::Result<File> {
    let mut source: Box<dyn io::Read> = match path.metadata() {
        _ if path == Path::new("-") => Box::new(io::stdin()),
        Ok(kind) if kind.is_file() || kind.is_dir() => return File::open(path),
        _ => Box::new(File::open(path)?),
    };
    const MAX_PIPED_BYTES: u64 = 1 << 30;
    let mut copy = tempfile::tempfile()?;
    match io::copy(&mut io::Read::take(&mut source, MAX_PIPED_BYTES), &mut copy)? {
        MAX_PIPED_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
        _ => Ok(copy),
    }
}
