//! One SGF file a game, and the note of which game to resume.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{GAMES, Store, StoreError, VERSION, files};
use crate::engine::Side;
use crate::record::{self, Format, Overrides, Record, Written};
use crate::referee::player::Player;
use crate::referee::{Contest, auto_level};
use crate::sys::{draft, flush};

/// A game's file is named for the moment of its first save, in UTC.
pub(super) const NAME: &str = "%Y%m%d-%H%M%S-%3f.sgf";
const VERSION_PROPERTY: &str = "XV";
const SEAT_PROPERTIES: [&str; 2] = ["XB", "XW"];

/// A game as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub record: Record,
    /// Who played it here; `None` for a game that came from elsewhere. These are words from a
    /// file: see [`super::Settings::allows`] before seating one.
    pub seats: Option<[Player; 2]>,
}

impl Saved {
    pub fn of(contest: &Contest) -> Saved {
        Saved { record: contest.record(), seats: Some(contest.players()) }
    }

    /// Its seats, with the level that `auto` stood for.
    pub fn acting(&self) -> Option<[Player; 2]> {
        Some(self.seats.clone()?.map(|seat| seat.with_auto_at(auto_level(&self.record))))
    }

    /// The sides that people played here.
    pub fn people(&self) -> Vec<Side> {
        let seats = Side::BOTH.into_iter().zip(self.seats.iter().flatten());
        seats.filter(|(_, seat)| seat.is_human()).map(|(side, _)| side).collect()
    }

    /// Whether it was played over the network.
    pub fn has_friend(&self) -> bool {
        self.seats.iter().flatten().any(Player::is_friend)
    }

    fn is_unfinished_at_home(&self) -> bool {
        self.record.finish().is_none() && !self.has_friend()
    }

    /// One that came from elsewhere, whatever its file claims.
    pub fn foreign(record: Record) -> Saved {
        Saved { record: without_our_properties(record), seats: None }
    }

    pub(super) fn to_sgf(&self) -> String {
        self.written().text
    }

    pub(super) fn written(&self) -> Written {
        let mut record = self.record.clone();
        record.extras.insert(VERSION_PROPERTY.into(), VERSION.to_string());
        for (property, seat) in SEAT_PROPERTIES.iter().zip(self.seats.iter().flatten()) {
            record.extras.insert(property.to_string(), seat.to_string());
        }
        record::write(&record, Format::Sgf)
    }

    pub(super) fn from_sgf(bytes: &[u8], path: &Path) -> Result<Saved, StoreError> {
        Saved::first_and_count(bytes, path).map(|(saved, _)| saved)
    }

    /// The first game of a file, and how many it has.
    fn first_and_count(bytes: &[u8], path: &Path) -> Result<(Saved, usize), StoreError> {
        let (record, games, error) = match record::read(bytes, Overrides::default()) {
            Ok(it) => ((it.format == Format::Sgf).then_some(it.record), it.games, None),
            Err(error) => (None, 0, Some(error)),
        };
        let version = match &record {
            Some(record) => record.extras.get(VERSION_PROPERTY).cloned(),
            None => record::extra(bytes, VERSION_PROPERTY),
        };
        if version.is_some_and(|version| version.parse().is_ok_and(|it: u64| it > VERSION.into())) {
            return Err(StoreError::Newer(path.to_owned()));
        }
        if let Some(error) = error.filter(|error| error.flaw.is_unsupported()) {
            return Err(StoreError::Unsupported(path.to_owned(), error.into()));
        }
        let record = record.ok_or_else(|| StoreError::Damaged(path.to_owned()))?;
        let [x, o] = SEAT_PROPERTIES.map(|name| Player::of_saved(record.extras.get(name)?));
        Ok((
            Saved { seats: x.zip(o).map(Into::into), record: without_our_properties(record) },
            games,
        ))
    }
}

/// The record with nothing left that says who sat where, whoever wrote it.
fn without_our_properties(mut record: Record) -> Record {
    for property in SEAT_PROPERTIES.into_iter().chain([VERSION_PROPERTY]) {
        record.extras.remove(property);
    }
    record
}

/// Where a game is kept, and what this copy of the program last saw there.
#[derive(Clone, Debug)]
pub struct GameFile {
    path: PathBuf,
    /// `None` if it has further games, which saving there would lose.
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

/// `resume.toml`, which spares start-up a look at every game.
#[derive(Default, Serialize, Deserialize)]
struct Resume {
    /// A file's name in the games folder, or empty when there is nothing to resume.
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

    /// Writes the game to its file. It gets a new one if it has none, or if something else has
    /// changed the old one; that is [`StoreError::GameForked`], though the game is saved. A game with no
    /// move and no ending leaves no file.
    pub fn save(&self, file: &mut Option<GameFile>, saved: &Saved) -> Result<(), StoreError> {
        let is_empty = saved.record.game.moves().is_empty() && saved.record.ending.is_none();
        let text = (!is_empty).then(|| saved.to_sgf());
        let has_forked = self.save_in(GAMES, Store::lock, file, text)?;
        if has_forked { Err(StoreError::GameForked) } else { files::flush_failure() }
    }

    /// Says whether another copy of the program had the file, so that the text went to a new one.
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
        // It could not be opened again.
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

    pub(super) fn create(&self, folder: &str, text: &str) -> Result<PathBuf, StoreError> {
        let folder = self.data(folder)?;
        let mut temporary = files::temporary(&folder, text)?;
        let mut moment = Timestamp::now();
        loop {
            let path = folder.join(moment.strftime(NAME).to_string());
            match draft::publish(temporary, &path) {
                Ok(()) => return Ok(path),
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => {
                    temporary = taken.file
                }
                Err(failed) => return Err(StoreError::Unwritable(path, failed.error)),
            }
            moment += SignedDuration::from_millis(1);
        }
    }

    /// The game in a file of the games folder, or `None` if the file has gone.
    pub fn open(&self, path: &Path) -> Result<Option<(Saved, GameFile)>, StoreError> {
        let Some(seen) = files::read(path)? else { return Ok(None) };
        match Saved::first_and_count(&seen, path) {
            Ok((saved, games)) => {
                let seen = (games == 1).then_some(seen);
                Ok(Some((saved, GameFile { path: path.to_owned(), seen })))
            }
            Err(StoreError::Damaged(_)) => Err(files::set_aside(path)),
            Err(trouble) => Err(trouble),
        }
    }

    /// As [`Store::open`], for a look only: a damaged file stays where it is.
    pub fn peek(&self, path: &Path) -> Result<Option<Saved>, StoreError> {
        files::read(path)?.map(|bytes| Saved::from_sgf(&bytes, path)).transpose()
    }

    pub fn delete(&self, path: &Path) -> Result<(), StoreError> {
        match std::fs::remove_file(path).map(|()| flush::name(path)) {
            Err(why) if !files::is_absent(&why) => {
                Err(StoreError::Unwritable(path.to_owned(), why))
            }
            _ => Ok(()),
        }
    }

    /// Notes the game that the next start resumes, or that there is none.
    pub fn set_current(&self, file: Option<&Path>) -> Result<(), StoreError> {
        let name = file.and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        match self.update(|resume: &mut Resume| resume.game = Some(name)) {
            // The game itself is safe, and can be resumed from the list.
            Err(StoreError::Newer(_)) => Ok(()),
            updated => updated,
        }
    }

    /// The newest game that was played here, with no friend, and has not ended.
    pub fn latest_unfinished(&self) -> Option<(Saved, GameFile)> {
        const MOST_READ: usize = 1000;
        let can_go_on = |it: Saved| it.is_unfinished_at_home() && it.seats.is_some();
        let mut paths = self.history().ok()?.into_iter().take(MOST_READ).map(|entry| entry.path);
        let path = paths.find(|path| self.peek(path).ok().flatten().is_some_and(can_go_on))?;
        self.open(&path).ok()?
    }

    /// The unfinished game to go on with: the noted one, or without a note the newest.
    pub fn resume(&self, troubles: &mut Vec<StoreError>) -> Option<(Saved, GameFile)> {
        let (resume, trouble) = self.load::<Resume>();
        troubles.extend(trouble);
        let path = match resume.game {
            Some(name) => self.games().ok()?.join(Path::new(&name).file_name()?),
            None => {
                let newest = self.history().ok()?.into_iter().next()?.path;
                troubles.extend(self.set_current(Some(&newest)).err());
                newest
            }
        };
        match self.open(&path) {
            Ok(opened) => opened.filter(|(it, _)| it.is_unfinished_at_home()),
            // It was only copied in, and the list of games says what it is.
            Err(StoreError::Unsupported(..)) => None,
            Err(trouble) => {
                troubles.push(trouble);
                None
            }
        }
    }
}
