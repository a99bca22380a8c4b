//! The numbered lists of a study in plain mode: games, studies and places in the study.

use std::io::{self, Write};

use jiff::tz::TimeZone;

use super::study::PlainStudy;
use crate::app::study::Study;
use crate::store::Entry;
use crate::ui::text::study::{Listing, Target};
use crate::ui::text::{self, say};

/// The maximum number of rows in a list of games or studies.
const MAX_LISTED: usize = 20;

impl<W: Write> PlainStudy<W> {
    /// Prints a list, and numbers the rows that can be opened.
    pub(super) fn list(&mut self, Listing { title, rows }: Listing) -> io::Result<()> {
        self.console.print(title)?;
        self.listed.clear();
        for (words, target) in rows {
            let Some(target) = target else {
                self.console.print(words)?;
                continue;
            };
            self.listed.push(target);
            self.console.print(format!("{:>4}  {}", self.listed.len(), words.trim_start()))?;
        }
        Ok(())
    }

    pub(super) fn list_places(&mut self, found: Result<Listing, String>) -> io::Result<()> {
        match found {
            Ok(listing) => self.list(listing)?,
            Err(none) => return self.console.print(none),
        }
        self.console.print(self.console.lang.get("study.plain.open_a_row"))
    }

    pub(super) fn list_entries(
        &mut self,
        entries: Vec<Entry>,
        has_studies: bool,
    ) -> io::Result<()> {
        let (lang, count) = (self.console.lang, entries.len());
        let key = match (count, has_studies) {
            (0, true) => "study.plain.no_studies",
            (0, false) => "study.list.none_found",
            _ => "study.plain.listed",
        };
        let row = |entry: Entry| {
            let about = match self.store.peek_entry(&entry) {
                Ok(Some(saved)) if has_studies => {
                    let changed = entry.started.to_zoned_datetime(TimeZone::system());
                    let title = text::study::title(lang.plain(), &saved.record);
                    format!("{}  {title}", changed.strftime("%Y-%m-%d %H:%M"))
                }
                Ok(Some(saved)) => text::command::one_line(lang.plain(), &saved.record),
                Ok(None) | Err(_) => say!(lang, "screen.games.unreadable"),
            };
            (about, Some(if has_studies { Target::Study(entry) } else { Target::Game(entry) }))
        };
        let rows = Vec::from_iter(entries.into_iter().take(MAX_LISTED).map(row));
        self.list(Listing { title: say!(lang, key, count = count, shown = rows.len()), rows })
    }

    pub(super) fn open(&mut self, study: &mut Study, number: usize) -> io::Result<()> {
        let lang = self.console.lang;
        let (entry, is_study) = match self.listed.get(number.wrapping_sub(1)) {
            Some(Target::Study(entry)) => (entry, true),
            Some(Target::Game(entry)) => (entry, false),
            Some(&Target::Place(place)) => {
                study.go_to(place);
                return self.show(study);
            }
            Some(Target::Nothing) | None => {
                return self.console.print(lang.get("study.plain.not_listed"));
            }
        };
        match Study::open(&self.store, entry, is_study) {
            Ok(Some(opened)) => *study = opened,
            Ok(None) => return self.console.print(lang.get("screen.games.unreadable")),
            Err(error) => return self.console.report(Some(error)),
        }
        self.show(study)
    }
}
