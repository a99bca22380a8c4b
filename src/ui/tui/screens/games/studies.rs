//! What the list says about each study. A large one takes seconds to read, so a job reads it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::row::{self, or_reason};
use crate::app::Job;
use crate::store::{Entry, Store};
use crate::ui::text::Lang;
use crate::ui::tui::Context;

/// In bytes. A study up to this size is read within a frame.
const SMALL: u64 = 256 << 10;

/// The cells of a row, or the locale key of why the study is unread.
type Row = Result<[String; 4], &'static str>;

#[derive(Default)]
pub struct StudyRows {
    read: HashMap<PathBuf, Row>,
    /// One at a time, to hold one tree in memory.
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
        let lang = context.lang();
        for entry in wanted {
            if self.read.contains_key(&entry.path) {
                continue;
            }
            if !entry.path.metadata().is_ok_and(|it| it.len() > SMALL) {
                self.read.insert(entry.path.clone(), read(&context.store, entry, lang));
            } else if self.reading.is_none() {
                let (store, entry) = (context.store.clone(), entry.clone());
                self.reading = Some(Job::spawn(&context.waker, move |_, report| {
                    report((entry.path.clone(), read(&store, &entry, lang)))
                }));
            }
        }
    }
}

fn read(store: &Store, entry: &Entry, lang: Lang) -> Row {
    or_reason(store.peek_entry(entry)).map(|saved| row::study_cells(lang, &saved.record))
}
