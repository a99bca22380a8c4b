//! Saves a network session in two files: its log and connection details, and the current game.

use std::path::Path;

use crate::app::session::autosave::Autosave;
use crate::net::shared_game::{ActionLog, HOST, SharedGame};
use crate::record::Record;
use crate::store::{NetworkGameFile, Store, StoreError, StoredNetworkGame};

pub(super) struct NetworkFiles {
    pub stored: StoredNetworkGame,
    file: Option<NetworkGameFile>,
    autosave: Autosave,
    /// The number of games in the series before the game that `autosave` writes.
    earlier_games: u32,
    /// The current game as it was last saved.
    saved: Option<Record>,
    pub last_save_failed: bool,
}

impl NetworkFiles {
    /// Opens the files of `stored`, whose entries `log` has replayed.
    pub fn new(
        store: &Store,
        stored: StoredNetworkGame,
        file: Option<NetworkGameFile>,
        log: &ActionLog,
    ) -> Self {
        // If the game's file is missing, the next save recreates it from the log.
        let opened = store.game_path(&stored).and_then(|path| store.open(&path).ok()?);
        let (saved, game_file) = opened.unzip();
        let mut autosave = Autosave::new(store.clone(), false);
        autosave.file = game_file;
        let saved = saved.map(|saved| saved.record);
        let earlier_games = log.shown().earlier_games();
        NetworkFiles { stored, file, autosave, earlier_games, saved, last_save_failed: false }
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn game_file(&self) -> Option<&Path> {
        self.autosave.path()
    }

    /// Returns the date recorded in the game's file, which is empty until the game is first saved.
    pub fn date(&self) -> String {
        self.saved.as_ref().map(|it| it.date.clone()).unwrap_or_default()
    }

    pub fn save(&mut self, log: &ActionLog, is_open: bool) -> Result<(), StoreError> {
        let game = self.save_game(log.shown());
        let name = self.game_file().and_then(Path::file_name);
        self.stored.game = name.map(|name| name.to_string_lossy().into_owned());
        (self.stored.log, self.stored.pending) = (log.log().to_vec(), log.pending().to_vec());
        self.stored.is_held_up = self.stored.seat() == HOST && log.awaits_confirmation();
        self.stored.is_open = is_open;
        let outcome = game.and(self.autosave.store.save_network_game(&mut self.file, &self.stored));
        self.last_save_failed = outcome.as_ref().is_err_and(StoreError::is_failed_save);
        outcome
    }

    /// Makes the next save write the game to a new file.
    pub fn leave_game(&mut self) {
        (self.autosave.file, self.saved) = (None, None);
    }

    /// Saves the game if it has changed. An unchanged game that the user deleted stays deleted.
    fn save_game(&mut self, shared: &SharedGame) -> Result<(), StoreError> {
        if std::mem::replace(&mut self.earlier_games, shared.earlier_games()) != self.earlier_games
        {
            self.leave_game();
        }
        let mut contest = shared.contest().clone();
        contest.date = self.date();
        if self.saved.as_ref() != Some(&contest.record()) {
            self.autosave.save(&mut contest)?;
            self.saved = Some(contest.record());
        }
        Ok(())
    }
}
