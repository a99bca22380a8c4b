//! Saves the game in progress and its series after every change.

use std::path::Path;

use crate::record::Record;
use crate::referee::{Contest, Series};
use crate::store::{GameFile, SavedGame, SeriesChange, Store, StoreError};

pub struct Autosave {
    pub store: Store,
    pub file: Option<GameFile>,
    /// Whether this game and series are resumed when the program next starts. It is false in plain
    /// mode.
    resumes: bool,
    /// The series as it was last read from or written to disk.
    series: Option<Series>,
}

impl Autosave {
    pub fn new(store: Store, resumes: bool) -> Autosave {
        Autosave { store, file: None, resumes, series: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(GameFile::path)
    }

    pub fn save(&mut self, contest: &mut Contest) -> Result<(), StoreError> {
        if contest.has_begun() && contest.date.is_empty() {
            contest.date = crate::app::today().to_string();
        }
        let before = self.path().map(Path::to_owned);
        // The given stones of a practice opening are not saved as a game until someone moves.
        let unplayed = (!contest.has_begun()).then(|| Record::new(contest.game().after(0)));
        let record = unplayed.unwrap_or_else(|| contest.record());
        let saved = SavedGame { record, seats: Some(contest.players()) };
        let outcome = self.store.save(&mut self.file, &saved);
        if self.path() == before.as_deref() { outcome } else { outcome.and(self.make_current()) }
    }

    /// Makes this the game that the next start resumes.
    pub fn make_current(&self) -> Result<(), StoreError> {
        if self.resumes { self.store.set_current(self.path()) } else { Ok(()) }
    }

    pub fn series(&self) -> Option<Series> {
        self.series.clone()
    }

    pub fn load_series(&mut self) -> (Option<Series>, Option<StoreError>) {
        let (series, error) = self.store.series();
        self.series.clone_from(&series);
        (series, error)
    }

    /// Saves `latest`, which is the series `running` plus the game on the board. Results that
    /// another copy of the program has saved meanwhile are added to `running`.
    pub fn save_series(&mut self, latest: Series, running: &mut Series) -> Result<(), StoreError> {
        let as_stored = |series: &Series| (!series.is_fresh()).then(|| series.clone());
        if !self.resumes || as_stored(&latest) == self.series {
            return Ok(());
        }
        let score = latest.score;
        let SeriesChange { series, conflict: clash } =
            self.store.change_series(self.series.as_ref(), latest)?;
        running.add_difference(score, series.score);
        self.series = as_stored(&series);
        clash.map_or(Ok(()), Err)
    }
}
