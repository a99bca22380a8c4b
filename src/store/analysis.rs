//! `analysis.sqlite`: what the analysis has found out about positions, and how well the user knows
//! the positions that they have drilled.
//!
//! The database is in write-ahead-log mode. Several programs can therefore use it at once, a reader
//! never waits for a writer, and a killed program loses nothing that it had committed.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, TransactionBehavior, params};

use super::document::VERSION;
use super::{Store, StoreError, files};
use crate::ai::{Proof, Score};
use crate::engine::Point;
use crate::engine::key::{PositionHash, PositionKey};
use crate::sys::atomic_file::{self, Readers};

const FILE_NAME: &str = "analysis.sqlite";
/// How long a write waits for another program's write to end.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// The weight of a proof of no plies. A result replaces a stored one unless it weighs less.
const PROOF_WEIGHT: i64 = 1_000_000;

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS positions (
        key BLOB PRIMARY KEY,
        result TEXT,
        value INTEGER NOT NULL DEFAULT 0,
        depth INTEGER NOT NULL DEFAULT 0,
        line BLOB NOT NULL DEFAULT x'',
        weight INTEGER NOT NULL DEFAULT -1,
        leads_to_proof INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS drilled (
        key BLOB PRIMARY KEY,
        streak INTEGER NOT NULL,
        due INTEGER NOT NULL
    ) WITHOUT ROWID;";

/// The result of analysing a position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: Score,
    pub depth: u32,
    /// The expected play.
    pub line: Vec<Point>,
}

/// What is stored about a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredPosition {
    pub evaluation: Option<Evaluation>,
    /// Whether a win or a loss is stored for a position that follows from this one.
    pub leads_to_proof: bool,
}

/// How well the user knows their move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrillCard {
    /// The number of intervals that have passed without a miss.
    pub streak: u32,
    /// When the position should be asked again, in seconds since 1970.
    pub due: i64,
}

/// A handle to the database. It opens the file at the first read or write, and only a write creates
/// the file. After an error it keeps that error for [`AnalysisStore::take_error`], and acts as if
/// the database were empty.
pub struct AnalysisStore {
    path: Option<PathBuf>,
    connection: Option<Connection>,
    error: Option<StoreError>,
}

impl Store {
    pub fn analysis(&self) -> AnalysisStore {
        AnalysisStore { path: self.data(FILE_NAME).ok(), connection: None, error: None }
    }
}

impl AnalysisStore {
    pub fn take_error(&mut self) -> Option<StoreError> {
        self.error.take()
    }

    /// Looks up each of `positions`.
    pub fn get(&mut self, positions: &[PositionHash]) -> Vec<StoredPosition> {
        let found = self.with_connection(false, |connection| {
            let snapshot = connection.transaction()?;
            let mut select = snapshot.prepare(
                "SELECT result, value, depth, line, leads_to_proof FROM positions WHERE key = ?",
            )?;
            let mut look_up = |position: &PositionHash| {
                let row = select.query_row([bytes(position.key())], |row| {
                    let (depth, line) =
                        (row.get(2)?, decoded(&row.get::<_, Vec<u8>>(3)?, position));
                    let score = score(row.get::<_, Option<String>>(0)?.as_deref(), row.get(1)?);
                    let evaluation = score.map(|score| Evaluation { score, depth, line });
                    Ok(StoredPosition { evaluation, leads_to_proof: row.get(4)? })
                });
                row.optional().map(Option::unwrap_or_default)
            };
            positions.iter().map(&mut look_up).collect()
        });
        found.unwrap_or_else(|| vec![StoredPosition::default(); positions.len()])
    }

    /// Stores each evaluation unless a better one is there: a proof beats an estimate, a shorter
    /// proof a longer one, and a deeper estimate a shallower one. It also marks the positions in
    /// `before_a_proof` as leading to one.
    pub fn put(
        &mut self,
        evaluations: &[(PositionHash, Evaluation)],
        before_a_proof: &[PositionKey],
    ) {
        self.with_connection(true, |connection| {
            let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let mut insert = change.prepare(
                "INSERT INTO positions (key, result, value, depth, line, weight)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                 ON CONFLICT DO UPDATE SET result = ?2, value = ?3, depth = ?4, line = ?5, weight = ?6
                 WHERE (?6, length(?5)) >= (weight, length(line))",
            )?;
            for (position, Evaluation { score, depth, line }) in evaluations {
                let (result, value, weight) = match *score {
                    Score::Estimate(value) => ("estimate", value.into(), (*depth).into()),
                    Score::Proven(Proof::Draw) => ("draw", 0, PROOF_WEIGHT),
                    Score::Proven(proof @ (Proof::Win { plies } | Proof::Loss { plies })) => {
                        let result = if matches!(proof, Proof::Win { .. }) { "win" } else { "loss" };
                        (result, i64::from(plies), PROOF_WEIGHT - i64::from(plies))
                    }
                };
                let (key, line) = (bytes(position.key()), encoded(line, position));
                insert.execute(params![key, result, value, depth, line, weight])?;
            }
            let mut mark = change.prepare(
                "INSERT INTO positions (key, leads_to_proof) VALUES (?, 1)
                 ON CONFLICT DO UPDATE SET leads_to_proof = 1",
            )?;
            before_a_proof.iter().try_for_each(|&key| mark.execute([bytes(key)]).map(drop))?;
            drop((insert, mark));
            change.commit()
        });
    }

    pub fn card(&mut self, key: PositionKey) -> Option<DrillCard> {
        let card = |row: &rusqlite::Row| Ok(DrillCard { streak: row.get(0)?, due: row.get(1)? });
        let select = "SELECT streak, due FROM drilled WHERE key = ?";
        self.with_connection(false, |it| it.query_row(select, [bytes(key)], card).optional())?
    }

    pub fn set_card(&mut self, key: PositionKey, DrillCard { streak, due }: DrillCard) {
        let insert = "INSERT OR REPLACE INTO drilled VALUES (?, ?, ?)";
        self.with_connection(true, |it| it.execute(insert, params![bytes(key), streak, due]));
    }

    /// Runs `work` on the database. Returns `None` if that fails, or if there is no database yet
    /// and `is_write` is false.
    fn with_connection<T>(
        &mut self,
        is_write: bool,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Option<T> {
        let path = self.path.clone()?;
        if self.connection.is_none() && (is_write || path.exists()) {
            match open(&path) {
                Ok(connection) => self.connection = Some(connection),
                Err(error) => self.fail(error),
            }
        }
        let result = work(self.connection.as_mut()?);
        result.map_err(|error| self.fail(store_error(&path, error))).ok()
    }

    /// Closes the database after an error. A damaged file is set aside, and a new one may then take
    /// its place. Only a busy database is tried again.
    fn fail(&mut self, error: StoreError) {
        self.connection = None;
        let error =
            if let StoreError::Damaged(path) = &error { files::set_aside(path) } else { error };
        let may_retry = match &error {
            StoreError::Unwritable(_, cause) => cause.kind() == io::ErrorKind::ResourceBusy,
            other => matches!(other, StoreError::SetAside(_)),
        };
        self.path.take_if(|_| !may_retry);
        self.error = Some(error);
    }
}

fn open(path: &Path) -> Result<Connection, StoreError> {
    if !path.exists() {
        files::make_folder(atomic_file::folder_of(path))?;
        // SQLite would let everyone read a file that it creates. Another program may create the
        // file first, and any other failure shows when it is opened.
        let _ = atomic_file::create(path, "", Readers::Owner);
    }
    let failed = |error| store_error(path, error);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags).map_err(failed)?;
    connection.busy_timeout(BUSY_TIMEOUT).map_err(failed)?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    match version.map_err(failed)? {
        0 => create_tables(&connection).map_err(failed)?,
        VERSION => {}
        _ => return Err(StoreError::Newer(path.to_owned())),
    }
    connection.pragma_update(None, "synchronous", "NORMAL").map_err(failed)?;
    Ok(connection)
}

fn create_tables(connection: &Connection) -> rusqlite::Result<()> {
    // If two programs switch to the log at once, SQLite refuses one of them without waiting.
    let started = Instant::now();
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy)
            || started.elapsed() > BUSY_TIMEOUT
        {
            return Err(error);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    connection.execute_batch(&format!(
        "BEGIN IMMEDIATE; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT"
    ))
}

fn store_error(path: &Path, error: rusqlite::Error) -> StoreError {
    let kind = match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            return StoreError::Damaged(path.to_owned());
        }
        Some(ErrorCode::DatabaseBusy) => io::ErrorKind::ResourceBusy,
        _ => io::ErrorKind::Other,
    };
    StoreError::Unwritable(path.to_owned(), io::Error::new(kind, error))
}

fn bytes(key: PositionKey) -> [u8; 16] {
    key.0.to_be_bytes()
}

fn score(result: Option<&str>, value: i32) -> Option<Score> {
    let plies = value.unsigned_abs();
    Some(match result? {
        "estimate" => Score::Estimate(value),
        "win" => Score::Proven(Proof::Win { plies }),
        "draw" => Score::Proven(Proof::Draw),
        "loss" => Score::Proven(Proof::Loss { plies }),
        _ => return None,
    })
}

/// Encodes each move as its column and row, in the orientation of the position's key.
fn encoded(line: &[Point], position: &PositionHash) -> Vec<u8> {
    let points = line.iter().map(|&point| position.orientation().to_key(point));
    points.flat_map(|point| [point.column() as u8, point.row() as u8]).collect()
}

fn decoded(bytes: &[u8], position: &PositionHash) -> Vec<Point> {
    let points = bytes.as_chunks().0.iter().map_while(|&[column, row]| {
        Point::new(column.into(), row.into()).filter(|&point| position.rules().contains(point))
    });
    points.map(|point| position.orientation().to_board(point)).collect()
}
