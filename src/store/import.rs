//! Games from elsewhere. They are kept many to a file, each file an ordinary SGF collection.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use super::catalogue::{Catalogue, Listed, stamp};
use super::summary;
use super::{Entry, GameFile, IMPORTED, Part, Saved, Store, StoreError, files};
use crate::ai::Stop;
use crate::record::{Record, identity, is_too_large};

/// A file is closed before it passes this size. Deleting a game rewrites its file.
const FILE_SIZE: usize = 512 << 10;

/// An import under way. What is added counts as stored once [`Import::finish`] has succeeded.
pub struct Import<'a> {
    store: &'a Store,
    known: HashSet<u64>,
    catalogue: Catalogue,
    /// The games of the next file, and their summaries.
    text: String,
    summaries: Vec<u8>,
    /// Two imports at once would each take the other's games for new.
    _turn: File,
}

/// What became of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    New,
    /// It was there already.
    Known,
    /// It could not be opened again, and is left out.
    TooLarge,
}

impl Store {
    pub fn import(&self, stop: &Stop) -> Result<Import<'_>, StoreError> {
        let folder = self.data(IMPORTED)?;
        files::make(&folder)?;
        let turn =
            File::create(folder.join("lock")).map_err(|why| StoreError::Unwritable(folder, why))?;
        // Where files cannot be locked at all, it goes ahead.
        let _ = turn.lock();
        let catalogue = self.catalogue(stop);
        Ok(Import {
            store: self,
            known: catalogue.summaries().map(|game| game.identity).collect(),
            catalogue,
            text: String::new(),
            summaries: Vec::new(),
            _turn: turn,
        })
    }

    /// As [`Store::open`]. An imported game has no file to itself.
    pub fn open_entry(
        &self,
        entry: &Entry,
    ) -> Result<Option<(Saved, Option<GameFile>)>, StoreError> {
        Ok(match entry.part {
            Some(_) => self.peek_entry(entry)?.map(|saved| (saved, None)),
            None => self.open(&entry.path)?.map(|(saved, file)| (saved, Some(file))),
        })
    }

    /// As [`Store::peek`], for an imported game too.
    pub fn peek_entry(&self, entry: &Entry) -> Result<Option<Saved>, StoreError> {
        let Some(Part { start, length, .. }) = entry.part else { return self.peek(&entry.path) };
        let mut bytes = Vec::new();
        let read = File::open(&entry.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(start.into()))?;
            file.take(length.into()).read_to_end(&mut bytes)
        });
        read.map_err(|why| StoreError::Unreadable(entry.path.clone(), why))?;
        Ok(Some(Saved::foreign(Saved::from_sgf(&bytes, &entry.path)?.record)))
    }

    /// Deletes a game's file, or an imported game from its file if it is still in its place there.
    pub fn delete_entry(&self, entry: &Entry) -> Result<(), StoreError> {
        let Some(part) = entry.part else { return self.delete(&entry.path) };
        let _lock = self.lock();
        let mut bytes = files::read(&entry.path)?.unwrap_or_default();
        let span = part.start as usize..part.start as usize + part.length as usize;
        let there = bytes.get(span.clone()).and_then(|it| Saved::from_sgf(it, &entry.path).ok());
        if there.is_none_or(|it| identity(&Saved::foreign(it.record).to_sgf()) != part.identity) {
            return Ok(());
        }
        bytes.drain(span);
        if bytes.is_empty() { self.delete(&entry.path) } else { files::replace(&entry.path, bytes) }
    }
}

impl Import<'_> {
    /// What is wrong with the games of earlier imports.
    pub fn troubles(&self) -> impl Iterator<Item = StoreError> {
        self.catalogue.troubles()
    }

    pub fn add(&mut self, record: Record) -> Result<Added, StoreError> {
        let saved = Saved::foreign(record);
        let text = saved.to_sgf();
        if is_too_large(text.as_bytes()) {
            return Ok(Added::TooLarge);
        }
        let identity = identity(&text);
        if !self.known.insert(identity) {
            return Ok(Added::Known);
        }
        if self.text.len() + text.len() > FILE_SIZE {
            self.close_file()?;
        }
        let part = Part { start: self.text.len() as u32, length: text.len() as u32, identity };
        summary::append(&mut self.summaries, &saved, part);
        self.text += &text;
        Ok(Added::New)
    }

    pub fn finish(mut self) -> Result<(), StoreError> {
        self.close_file()?;
        self.store.write_index(IMPORTED, &self.catalogue.imported);
        Ok(())
    }

    fn close_file(&mut self) -> Result<(), StoreError> {
        if self.text.is_empty() {
            return Ok(());
        }
        let path = self.store.create(IMPORTED, &self.text)?;
        let summaries = std::mem::take(&mut self.summaries).into();
        self.text.clear();
        self.catalogue.imported.extend(path.metadata().ok().map(|it| Listed {
            stamp: stamp(&it),
            path,
            summaries,
            damaged: Vec::new(),
        }));
        Ok(())
    }
}
