//! One SGF file a study.

use std::fs::File;
use std::io::Read;

use super::history::modified;
use super::{Entry, GameFile, STUDIES, Saved, Store, StoreError, files};
use crate::record::{self, ORIGIN, Record, SOURCE};

/// The bytes at the start of a study that hold its private properties and its name.
const HEAD: u64 = 8 << 10;
/// SGF's name of a node, which for the root is that of the study.
pub const STUDY_NAME: &str = "N";

/// A study that began from a game which has now been opened again.
#[derive(Clone, Debug)]
pub struct EarlierStudy {
    pub entry: Entry,
    /// The name that the person gave it, or else that of its file.
    pub name: String,
}

impl Store {
    /// The one last changed first.
    pub fn studies(&self) -> Result<Vec<Entry>, StoreError> {
        self.entries(STUDIES, modified)
    }

    /// The studies that began from the same game as this record, the one last changed first.
    pub fn studies_of(&self, record: &Record) -> Vec<EarlierStudy> {
        let Some(origin) = &record.origin else { return Vec::new() };
        let earlier = |entry: Entry| {
            let mut head = Vec::new();
            File::open(&entry.path).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
            // The cut may fall inside a character.
            let head = String::from_utf8_lossy(&head);
            let property = |name| record::extra(head.as_bytes(), name);
            let source = property(SOURCE);
            origin.began(property(ORIGIN).as_deref(), source.as_deref()).then(|| EarlierStudy {
                entry,
                name: property(STUDY_NAME).or(source).unwrap_or_default(),
            })
        };
        self.studies().unwrap_or_default().into_iter().filter_map(earlier).collect()
    }

    /// As [`Store::save`], with [`StoreError::StudyForked`].
    pub fn save_study(
        &self,
        file: &mut Option<GameFile>,
        record: Record,
    ) -> Result<(), StoreError> {
        let written = Saved::foreign(record).written();
        if let Some(&loss) = written.losses.first() {
            return Err(StoreError::WouldNotOpen(loss));
        }
        let has_forked = self.save_in(STUDIES, Store::lock_studies, file, Some(written.text))?;
        if has_forked { Err(StoreError::StudyForked) } else { files::flush_failure() }
    }
}
