//! A visit on disk: the meeting's file, and the game's.

use std::path::Path;

use crate::app::archive::Archive;
use crate::net::shared_game::{ActionLog, HOST, SharedGame};
use crate::record::Record;
use crate::store::{NetworkGameFile, Store, StoreError, StoredNetworkGame};

pub(super) struct NetworkFiles {
    pub kept: StoredNetworkGame,
    file: Option<NetworkGameFile>,
    archive: Archive,
    /// How many games came before the one in the archive's file, and that one as it was saved.
    earlier_games: u32,
    saved: Option<Record>,
    /// Whether the last save failed.
    pub is_unsaved: bool,
}

impl NetworkFiles {
    /// `book` is as `kept` has it.
    pub fn new(
        store: &Store,
        kept: StoredNetworkGame,
        file: Option<NetworkGameFile>,
        book: &ActionLog,
    ) -> Self {
        // If the game's file is lost, the log makes another.
        let opened = store.game_of(&kept).and_then(|path| store.open(&path).ok()?);
        let (saved, game_file) = opened.unzip();
        let mut archive = Archive::new(store.clone(), false);
        archive.file = game_file;
        let saved = saved.map(|saved| saved.record);
        let earlier_games = book.shown().earlier_games();
        NetworkFiles { kept, file, archive, earlier_games, saved, is_unsaved: false }
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn game_file(&self) -> Option<&Path> {
        self.archive.path()
    }

    /// Empty until the game is first saved.
    pub fn date(&self) -> String {
        self.saved.as_ref().map(|it| it.date.clone()).unwrap_or_default()
    }

    pub fn save(&mut self, book: &ActionLog, is_open: bool) -> Result<(), StoreError> {
        let game = self.save_game(book.shown());
        let name = self.game_file().and_then(Path::file_name);
        self.kept.game = name.map(|name| name.to_string_lossy().into_owned());
        (self.kept.log, self.kept.pending) = (book.log().to_vec(), book.pending().to_vec());
        self.kept.is_held_up = self.kept.seat() == HOST && book.is_held_up();
        self.kept.is_open = is_open;
        let outcome = game.and(self.archive.store.save_meeting(&mut self.file, &self.kept));
        self.is_unsaved = outcome.as_ref().is_err_and(StoreError::is_failed_save);
        outcome
    }

    /// The next save goes to a new file.
    pub fn leave_game(&mut self) {
        (self.archive.file, self.saved) = (None, None);
    }

    /// A game that is as it was is not written again, so one that has been deleted stays so.
    fn save_game(&mut self, meeting: &SharedGame) -> Result<(), StoreError> {
        if std::mem::replace(&mut self.earlier_games, meeting.earlier_games()) != self.earlier_games
        {
            self.leave_game();
        }
        let mut contest = meeting.contest().clone();
        contest.date = self.date();
        if self.saved.as_ref() != Some(&contest.record()) {
            self.archive.save(&mut contest)?;
            self.saved = Some(contest.record());
        }
        Ok(())
    }
}
