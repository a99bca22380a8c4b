//! The rows of the list of studies. A large study takes seconds to read, so a background job reads
//! it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::row::{self, or_reason};
use crate::app::Job;
use crate::store::{Entry, Store};
use crate::ui::text::Lang;
use crate::ui::tui::Context;
use crate::ui::tui::palette::Palette;

/// The size in bytes up to which a study can be read without delaying a frame.
const MAX_INLINE_BYTES: u64 = 256 << 10;

/// The cells of a row, or the locale key of the reason why the study cannot be read.
type Row = Result<[String; 4], &'static str>;

#[derive(Default)]
pub struct StudyRows {
    read: HashMap<PathBuf, Row>,
    /// The job that reads a large study. Only one runs at a time, to limit memory use.
    reading: Option<Job<(PathBuf, Row)>>,
}

impl StudyRows {
    pub fn get(&self, entry: &Entry) -> Option<&Row> {
        self.read.get(&entry.path)
    }

    pub fn poll<'a>(&mut self, wanted: impl Iterator<Item = &'a Entry>, context: &Context) {
        if let Some((path, row)) = self.reading.as_ref().and_then(Job::latest) {
            self.read.insert(path, row);
            self.reading = None;
        }
        let (lang, palette) = (context.lang(), context.palette());
        for entry in wanted {
            if self.read.contains_key(&entry.path) {
                continue;
            }
            if !entry.path.metadata().is_ok_and(|it| it.len() > MAX_INLINE_BYTES) {
                self.read.insert(entry.path.clone(), read(&context.store, entry, lang, palette));
            } else if self.reading.is_none() {
                let (store, entry) = (context.store.clone(), entry.clone());
                self.reading = Some(Job::spawn(&context.waker, move |_, report| {
                    report((entry.path.clone(), read(&store, &entry, lang, palette)))
                }));
            }
        }
    }
}

fn read(store: &Store, entry: &Entry, lang: Lang, palette: Palette) -> Row {
    or_reason(store.peek_entry(entry)).map(|saved| {
        row::study_cells(palette.for_board(saved.record.game.rules()).wording(lang), &saved.record)
    })
}
