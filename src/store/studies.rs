//! Saves each study as an SGF file, and finds the earlier studies of a game.

use std::fs::File;
use std::io::Read;

use super::files::modified;
use super::folders::STUDIES;
use super::{Entry, GameFile, SavedGame, Store, StoreError, files};
use crate::record::{self, ORIGIN, Record, SOURCE};

/// How many bytes to read from the start of a study to find its private properties and its name.
const HEADER_BYTES: u64 = 8 << 10;
/// The SGF property for a node's name. On the root node it names the study.
pub const STUDY_NAME: &str = "N";

/// An existing study of the game that the user has just opened again.
#[derive(Clone, Debug)]
pub struct EarlierStudy {
    pub entry: Entry,
    /// The name that the user gave the study, or else the name of the file that it began from.
    pub name: String,
}

impl Store {
    /// Lists all studies, most recently changed first.
    pub fn studies(&self) -> Result<Vec<Entry>, StoreError> {
        self.entries(STUDIES, modified)
    }

    /// Returns the studies that began from the same game as `record`, most recently changed first.
    pub fn studies_of(&self, record: &Record) -> Vec<EarlierStudy> {
        let Some(origin) = &record.origin else { return Vec::new() };
        let earlier = |entry: Entry| {
            let mut head = Vec::new();
            File::open(&entry.path).ok()?.take(HEADER_BYTES).read_to_end(&mut head).ok()?;
            // The limit may fall inside a UTF-8 character.
            let head = String::from_utf8_lossy(&head);
            let property = |name| record::sgf_root_property(head.as_bytes(), name);
            let source = property(SOURCE);
            origin.is_source_of(property(ORIGIN).as_deref(), source.as_deref()).then(|| {
                EarlierStudy { entry, name: property(STUDY_NAME).or(source).unwrap_or_default() }
            })
        };
        self.studies().unwrap_or_default().into_iter().filter_map(earlier).collect()
    }

    /// Saves a study as [`Store::save`] saves a game. A conflict with another process is reported
    /// as [`StoreError::StudyForked`].
    pub fn save_study(
        &self,
        file: &mut Option<GameFile>,
        record: Record,
    ) -> Result<(), StoreError> {
        let written = SavedGame::external(record).written();
        if let Some(&loss) = written.losses.first() {
            return Err(StoreError::WouldNotOpen(loss));
        }
        let has_forked = self.save_in(STUDIES, Store::lock_studies, file, Some(written.text))?;
        if has_forked { Err(StoreError::StudyForked) } else { files::flush_failure() }
    }
}
