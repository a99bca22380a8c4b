//! Saves each game as an SGF file, and records which game to resume.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::document::{Document, VERSION};
use super::folders::GAMES;
use super::{Store, StoreError, files};
use crate::ai::Level;
use crate::engine::Side;
use crate::record::{self, Format, Overrides, Record, Written};
use crate::referee::player::Player;
use crate::referee::{Caveats, Contest, auto_level};
use crate::sys::{atomic_file, flush};

/// The format of a game's file name: the time of its first save, in UTC.
pub(super) const FILE_NAME_FORMAT: &str = "%Y%m%d-%H%M%S-%3f.sgf";
/// The private SGF property that holds the version of the stored format.
const VERSION_PROPERTY: &str = "XV";
/// The private SGF properties that say who played X and who played O.
const SEAT_PROPERTIES: [&str; 2] = ["XB", "XW"];

/// A stored game: its record, and who played it.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub record: Record,
    /// The players of X and O, or `None` for a game that was not played here. They are read from a
    /// file, so check `Settings::allows` before letting one play.
    pub seats: Option<[Player; 2]>,
}

impl SavedGame {
    pub fn of(contest: &Contest) -> SavedGame {
        SavedGame { record: contest.record(), seats: Some(contest.players()) }
    }

    /// Returns the players of X and O, with the adaptive player `auto` replaced by the level that
    /// it played at.
    pub fn effective_players(&self) -> Option<[Player; 2]> {
        Some(self.seats.clone()?.map(|seat| seat.with_auto_at(auto_level(&self.record))))
    }

    /// Returns the sides that were played by people at this computer.
    pub fn human_sides(&self) -> Vec<Side> {
        let seats = Side::BOTH.into_iter().zip(self.seats.iter().flatten());
        seats.filter(|(_, seat)| seat.is_human()).map(|(side, _)| side).collect()
    }

    /// Returns the side of the only person at this computer, if exactly one played.
    pub fn only_person(&self) -> Option<Side> {
        let [side] = self.human_sides()[..] else { return None };
        Some(side)
    }

    /// Returns the level that `side` played against, if the opponent was a level.
    pub fn level_against(&self, side: Side) -> Option<Level> {
        self.effective_players()?[side.opponent().index()].level()
    }

    /// Returns the number of moves that an opening imposed. Only a game that was played here is
    /// sure to say, so any other gives `None`.
    pub fn known_imposed(&self) -> Option<usize> {
        self.seats.as_ref().map(|_| self.record.imposed())
    }

    /// Returns the side of the only person at this computer, if they played without a name.
    pub fn unnamed_person(&self) -> Option<Side> {
        let side = self.only_person()?;
        (self.seats.as_ref()?[side.index()] == Player::HUMAN).then_some(side)
    }

    /// Returns whether the game was played with a friend, over the network or by message.
    pub fn is_with_a_friend(&self) -> bool {
        self.seats.iter().flatten().any(Player::is_friend)
    }

    /// Returns whether the game was played here as a second try from a position in a review.
    pub fn is_retry(&self) -> bool {
        self.seats.is_some() && Caveats::of(&self.record).is_retry
    }

    fn is_unfinished_and_local(&self) -> bool {
        self.record.finish().is_none() && !self.is_with_a_friend()
    }

    /// Wraps a game that was not played here, discarding any players that its file names in our
    /// private properties.
    pub fn external(record: Record) -> SavedGame {
        SavedGame { record: without_our_properties(record), seats: None }
    }

    /// Wraps a game from a file, with the players that inarow noted in it if it was played here.
    pub fn with_its_seats(record: Record) -> SavedGame {
        let [x, o] = SEAT_PROPERTIES.map(|name| Player::from_saved(record.extras.get(name)?));
        SavedGame { seats: x.zip(o).map(Into::into), record: without_our_properties(record) }
    }

    pub(super) fn to_sgf(&self) -> String {
        self.written().text
    }

    /// Serialises the game as SGF, with our private properties added.
    pub(super) fn written(&self) -> Written {
        let mut record = self.record.clone();
        record.extras.insert(VERSION_PROPERTY.into(), VERSION.to_string());
        for (property, seat) in SEAT_PROPERTIES.iter().zip(self.seats.iter().flatten()) {
            record.extras.insert(property.to_string(), seat.to_string());
        }
        record::write(&record, Format::Sgf)
    }

    pub(super) fn from_sgf(bytes: &[u8], path: &Path) -> Result<SavedGame, StoreError> {
        SavedGame::first_and_count(bytes, path).map(|(saved, _)| saved)
    }

    /// Parses an SGF file. Returns its first game and the number of games in it.
    fn first_and_count(bytes: &[u8], path: &Path) -> Result<(SavedGame, usize), StoreError> {
        let (record, games, error) = match record::read(bytes, Overrides::default()) {
            Ok(it) => ((it.format == Format::Sgf).then_some(it.record), it.games, None),
            Err(error) => (None, 0, Some(error)),
        };
        let version = match &record {
            Some(record) => record.extras.get(VERSION_PROPERTY).cloned(),
            None => record::sgf_root_property(bytes, VERSION_PROPERTY),
        };
        if version.is_some_and(|version| version.parse().is_ok_and(|it: u64| it > VERSION.into())) {
            return Err(StoreError::Newer(path.to_owned()));
        }
        if let Some(error) = error.filter(|error| error.kind.is_unsupported()) {
            return Err(StoreError::Unsupported(path.to_owned(), error.into()));
        }
        let record = record.ok_or_else(|| StoreError::Damaged(path.to_owned()))?;
        Ok((SavedGame::with_its_seats(record), games))
    }
}

/// Removes the private properties for the players and the format version from a record.
fn without_our_properties(mut record: Record) -> Record {
    for property in SEAT_PROPERTIES.into_iter().chain([VERSION_PROPERTY]) {
        record.extras.remove(property);
    }
    record
}

/// The file that a game or study is saved in, and the contents that this process last saw there.
#[derive(Clone, Debug)]
pub struct GameFile {
    path: PathBuf,
    /// The bytes last read or written. `None` if the file holds several games, so that saving over
    /// it would lose the others.
    seen: Option<Vec<u8>>,
}

impl GameFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn is_unchanged(&self) -> bool {
        self.seen.is_some() && files::read(&self.path).is_ok_and(|bytes| bytes == self.seen)
    }
}

/// `resume.toml`, which names the game to resume so that start-up need not list every game.
#[derive(Default, Serialize, Deserialize)]
struct Resume {
    /// The name of a file in the games folder, or empty when there is nothing to resume.
    game: Option<String>,
}

impl Document for Resume {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.data("resume.toml")
    }
}

impl Store {
    pub(super) fn games(&self) -> Result<PathBuf, StoreError> {
        self.data(GAMES)
    }

    /// Returns the path of a saved game that another stored file names. Any folder in `name` is
    /// ignored.
    pub(super) fn game_named(&self, name: &str) -> Option<PathBuf> {
        Some(self.games().ok()?.join(Path::new(name).file_name()?))
    }

    /// Saves a game to `file`, creating a file if there is none yet.
    ///
    /// If something else has changed the file, the game is saved to a new one and the result is
    /// [`StoreError::GameForked`]. A game with no move and no ending leaves no file.
    pub fn save(&self, file: &mut Option<GameFile>, saved: &SavedGame) -> Result<(), StoreError> {
        let is_empty = saved.record.game.moves().is_empty() && saved.record.ending.is_none();
        let text = (!is_empty).then(|| saved.to_sgf());
        let has_forked = self.save_in(GAMES, Store::lock, file, text)?;
        if has_forked { Err(StoreError::GameForked) } else { files::flush_failure() }
    }

    /// Saves `text` to `file` in `folder`, or deletes the file if `text` is `None`. Returns true if
    /// another process had changed or locked the file, so that the text went to a new one.
    pub(super) fn save_in(
        &self,
        folder: &str,
        lock: fn(&Store) -> Option<files::Lock>,
        file: &mut Option<GameFile>,
        text: Option<String>,
    ) -> Result<bool, StoreError> {
        let lock = file.as_ref().and_then(|_| lock(self));
        let own = file.as_ref().filter(|file| lock.is_some() && file.is_unchanged());
        let own = own.map(|file| file.path.clone());
        let Some(text) = text else {
            *file = None;
            return own.map_or(Ok(()), |path| self.delete(&path)).map(|()| false);
        };
        // A file this large could not be opened again.
        if record::is_too_large(text.as_bytes()) {
            return Err(StoreError::Unwritable(self.data(folder)?, ErrorKind::FileTooLarge.into()));
        }
        let has_forked =
            own.is_none() && file.as_ref().is_some_and(|it| it.seen.is_some() && it.path.exists());
        let path = match own {
            Some(path) => files::replace(&path, &text).map(|()| path)?,
            None => self.create(folder, &text)?,
        };
        *file = Some(GameFile { path, seen: Some(text.into_bytes()) });
        Ok(has_forked)
    }

    /// Writes `text` to a new file in `folder` that is named for the current time, and returns its
    /// path.
    pub(super) fn create(&self, folder: &str, text: &str) -> Result<PathBuf, StoreError> {
        let folder = self.data(folder)?;
        let mut temporary = files::temporary(&folder, text)?;
        let mut moment = Timestamp::now();
        loop {
            let path = folder.join(moment.strftime(FILE_NAME_FORMAT).to_string());
            match atomic_file::publish(temporary, &path) {
                Ok(()) => return Ok(path),
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => {
                    temporary = taken.file
                }
                Err(failed) => return Err(StoreError::Unwritable(path, failed.error)),
            }
            moment += SignedDuration::from_millis(1);
        }
    }

    /// Opens a saved game, or returns `None` if the file no longer exists. A damaged file is set
    /// aside.
    pub fn open(&self, path: &Path) -> Result<Option<(SavedGame, GameFile)>, StoreError> {
        let Some(seen) = files::read(path)? else { return Ok(None) };
        match SavedGame::first_and_count(&seen, path) {
            Ok((saved, games)) => {
                let seen = (games == 1).then_some(seen);
                Ok(Some((saved, GameFile { path: path.to_owned(), seen })))
            }
            Err(StoreError::Damaged(_)) => Err(files::set_aside(path)),
            Err(error) => Err(error),
        }
    }

    /// Reads a saved game like [`Store::open`], but leaves a damaged file where it is.
    pub fn peek(&self, path: &Path) -> Result<Option<SavedGame>, StoreError> {
        files::read(path)?.map(|bytes| SavedGame::from_sgf(&bytes, path)).transpose()
    }

    /// Deletes a file. It is not an error if the file is already gone.
    pub fn delete(&self, path: &Path) -> Result<(), StoreError> {
        match std::fs::remove_file(path).map(|()| flush::directory_entry(path)) {
            Err(error) if !files::is_absent(&error) => {
                Err(StoreError::Unwritable(path.to_owned(), error))
            }
            _ => Ok(()),
        }
    }

    /// Records which game the next start resumes. `None` means that no game is resumed.
    pub fn set_current(&self, file: Option<&Path>) -> Result<(), StoreError> {
        let name = file.and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        match self.update(|resume: &mut Resume| resume.game = Some(name)) {
            // A newer release wrote `resume.toml`. The game itself is saved, and can be resumed
            // from the list of games.
            Err(StoreError::Newer(_)) => Ok(()),
            updated => updated,
        }
    }

    /// Returns the newest unfinished local game, among the latest thousand files.
    pub fn latest_unfinished(&self) -> Option<(SavedGame, GameFile)> {
        const MAX_FILES_READ: usize = 1000;
        let is_resumable = |it: SavedGame| it.is_unfinished_and_local() && it.seats.is_some();
        let mut paths =
            self.history().ok()?.into_iter().take(MAX_FILES_READ).map(|entry| entry.path);
        let path = paths.find(|path| self.peek(path).ok().flatten().is_some_and(is_resumable))?;
        self.open(&path).ok()?
    }

    /// Returns the game to resume at start-up, if it is unfinished and local: the one that
    /// `resume.toml` names, or else the newest. Problems are added to `errors`.
    pub fn resume(&self, errors: &mut Vec<StoreError>) -> Option<(SavedGame, GameFile)> {
        let (resume, error) = self.load::<Resume>();
        errors.extend(error);
        let path = match resume.game {
            Some(name) => self.game_named(&name)?,
            None => {
                let newest = self.history().ok()?.into_iter().next()?.path;
                errors.extend(self.set_current(Some(&newest)).err());
                newest
            }
        };
        match self.open(&path) {
            Ok(opened) => opened.filter(|(it, _)| it.is_unfinished_and_local()),
            // The file was copied in from elsewhere, and the list of games explains the problem.
            Err(StoreError::Unsupported(..)) => None,
            Err(error) => {
                errors.push(error);
                None
            }
        }
    }
}
