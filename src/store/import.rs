//! Imports games from other sources, and stores them many to a file as ordinary SGF collections.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use super::catalogue::{Catalogue, IndexedFile, stamp};
use super::folders::IMPORTED;
use super::summary;
use super::{Entry, GameFile, GameSpan, SavedGame, Store, StoreError, files};
use crate::ai::Stop;
use crate::record::{Record, identity, is_too_large};

/// The size in bytes at which a new file is started. It is small because deleting a game rewrites
/// its file.
const MAX_FILE_SIZE: usize = 512 << 10;

/// An import in progress. Added games are certain to be stored only once [`Import::finish`] has
/// succeeded.
pub struct Import<'a> {
    store: &'a Store,
    /// The hashes of all stored games, used to skip duplicates.
    known: HashSet<u64>,
    catalogue: Catalogue,
    /// The SGF text of the games that wait to be written to the next file.
    text: String,
    /// The encoded summaries of the games in `text`.
    summaries: Vec<u8>,
    /// Excludes other imports, which would not see these games and so could store duplicates.
    _lock: File,
}

/// The outcome of adding one game to an import.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportOutcome {
    New,
    /// The game was already stored.
    Known,
    /// The game was skipped because it would be too large to open again.
    TooLarge,
}

impl Store {
    /// Starts an import, after waiting for any other import to finish.
    pub fn import(&self, stop: &Stop) -> Result<Import<'_>, StoreError> {
        let folder = self.data(IMPORTED)?;
        files::make_folder(&folder)?;
        let lock = File::create(folder.join("lock"))
            .map_err(|error| StoreError::Unwritable(folder, error))?;
        // If the file system has no locks, the import goes ahead.
        let _ = lock.lock();
        let catalogue = self.catalogue(stop);
        Ok(Import {
            store: self,
            known: catalogue.summaries().map(|game| game.identity).collect(),
            catalogue,
            text: String::new(),
            summaries: Vec::new(),
            _lock: lock,
        })
    }

    /// Opens a listed game like [`Store::open`]. An imported game comes without a [`GameFile`],
    /// since it shares its file.
    pub fn open_entry(
        &self,
        entry: &Entry,
    ) -> Result<Option<(SavedGame, Option<GameFile>)>, StoreError> {
        Ok(match entry.part {
            Some(_) => self.peek_entry(entry)?.map(|saved| (saved, None)),
            None => self.open(&entry.path)?.map(|(saved, file)| (saved, Some(file))),
        })
    }

    /// Reads a listed game, saved or imported, and leaves a damaged file where it is.
    pub fn peek_entry(&self, entry: &Entry) -> Result<Option<SavedGame>, StoreError> {
        let Some(GameSpan { start, length, .. }) = entry.part else {
            return self.peek(&entry.path);
        };
        let mut bytes = Vec::new();
        let read = File::open(&entry.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(start.into()))?;
            file.take(length.into()).read_to_end(&mut bytes)
        });
        read.map_err(|error| StoreError::Unreadable(entry.path.clone(), error))?;
        Ok(Some(SavedGame::external(SavedGame::from_sgf(&bytes, &entry.path)?.record)))
    }

    /// Deletes a saved game's file, or removes an imported game from its file. Does nothing if the
    /// imported game is no longer at the entry's offset.
    pub fn delete_entry(&self, entry: &Entry) -> Result<(), StoreError> {
        let Some(part) = entry.part else {
            return self.delete(&entry.path).and_then(|()| self.delete_message_game(&entry.path));
        };
        let _lock = self.lock();
        let mut bytes = files::read(&entry.path)?.unwrap_or_default();
        let span = part.start as usize..part.start as usize + part.length as usize;
        let there =
            bytes.get(span.clone()).and_then(|it| SavedGame::from_sgf(it, &entry.path).ok());
        if there
            .is_none_or(|it| identity(&SavedGame::external(it.record).to_sgf()) != part.identity)
        {
            return Ok(());
        }
        bytes.drain(span);
        if bytes.is_empty() { self.delete(&entry.path) } else { files::replace(&entry.path, bytes) }
    }
}

impl Import<'_> {
    /// Returns an error for each file of earlier imports that contains damaged games.
    pub fn errors(&self) -> impl Iterator<Item = StoreError> {
        self.catalogue.errors()
    }

    pub fn add(&mut self, record: Record) -> Result<ImportOutcome, StoreError> {
        let saved = SavedGame::external(record);
        let text = saved.to_sgf();
        if is_too_large(text.as_bytes()) {
            return Ok(ImportOutcome::TooLarge);
        }
        let identity = identity(&text);
        if !self.known.insert(identity) {
            return Ok(ImportOutcome::Known);
        }
        if self.text.len() + text.len() > MAX_FILE_SIZE {
            self.write_file()?;
        }
        let part = GameSpan { start: self.text.len() as u32, length: text.len() as u32, identity };
        summary::append(&mut self.summaries, &saved, part);
        self.text += &text;
        Ok(ImportOutcome::New)
    }

    /// Writes the remaining games and the index.
    pub fn finish(mut self) -> Result<(), StoreError> {
        self.write_file()?;
        self.store.write_index(IMPORTED, &self.catalogue.imported);
        Ok(())
    }

    /// Writes the waiting games to a new file.
    fn write_file(&mut self) -> Result<(), StoreError> {
        if self.text.is_empty() {
            return Ok(());
        }
        let path = self.store.create(IMPORTED, &self.text)?;
        let summaries = std::mem::take(&mut self.summaries).into();
        self.text.clear();
        self.catalogue.imported.extend(path.metadata().ok().map(|it| IndexedFile {
            stamp: stamp(&it),
            path,
            summaries,
            damaged: Vec::new(),
        }));
        Ok(())
    }
}
