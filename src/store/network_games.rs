//! Stores each network game in a TOML file, with everything needed to resume it. The folder is
//! `meetings/`, after an earlier term for a network game; renaming it would lose the games already
//! stored there.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::folders::NETWORK_GAMES;
use super::{Store, StoreError, document, fields, files};
use crate::net::link::{Address, Code, Token};
use crate::net::shared_game::{ActionLog, GUEST, HOST, LogEntry, LogError, Terms};
use crate::referee::Seat;
use crate::referee::player::Player;

/// The stored state of a network game and its rematches, as the host or the guest saves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredNetworkGame {
    /// The random identifier that both sides share.
    #[serde(with = "fields::text")]
    pub id: Token,
    /// Whether the game can still be resumed.
    pub is_open: bool,
    /// The address that the host listened on, or that the guest connected to.
    #[serde(with = "fields::text")]
    pub address: Address,
    #[serde(with = "fields::text")]
    pub code: Code,
    /// The key with which the guest reconnects. Only the host's file has this field.
    #[serde(default, with = "fields::optional_text")]
    pub key: Option<Token>,
    /// The key with which the guest reconnects, in the guest's file.
    #[serde(default, with = "fields::optional_text")]
    pub guests_key: Option<Token>,
    /// Host only: whether a guest has joined and saved the reconnection `key`. After that, anyone
    /// who has only the invitation `code` needs the host's consent to join.
    #[serde(default)]
    pub is_seat_taken: bool,
    /// Host only: the key for the seal, an HMAC of the log. It is never sent.
    #[serde(default, with = "fields::optional_text")]
    pub secret: Option<Token>,
    /// Guest only: the host's HMAC of the log, which lets the host trust the guest's copy.
    #[serde(default, with = "fields::optional_text")]
    pub seal: Option<Token>,
    /// The terms of the first game. The log holds those of any later one.
    #[serde(with = "fields::text")]
    pub terms: Terms,
    /// The local player's name.
    pub name: String,
    /// The remote player's name.
    pub friend: String,
    /// The name of the latest game's file in the games folder, if that game has been saved.
    pub game: Option<String>,
    #[serde(with = "fields::texts")]
    pub log: Vec<LogEntry>,
    /// Guest only: the guest's entries that the host has not confirmed yet.
    #[serde(with = "fields::texts")]
    pub pending: Vec<LogEntry>,
    /// Host only: whether the last log entry restarts play and is held back from the shown game,
    /// because the guest has not confirmed receiving it yet.
    #[serde(default)]
    pub is_held_up: bool,
    /// The time used in the current turn, if a clock is running.
    #[serde(default)]
    pub turn: Option<StoredTurnTime>,
}

/// The time of the current turn that is not in the log yet. All values are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredTurnTime {
    /// When the times were measured, since the Unix epoch.
    pub at: u64,
    /// The thinking time: how long the player to move has been able to see the position.
    pub thought: u64,
    /// The time before the position reached the player, or after they closed their program.
    pub away: u64,
    /// The time in the guest's turn during which the host's program was unavailable.
    pub stalled: u64,
}

impl StoredNetworkGame {
    /// Creates the state of a new game, with no names and an empty log. Only a host passes a `key`.
    pub fn new(id: Token, address: Address, code: Code, key: Option<Token>, terms: Terms) -> Self {
        StoredNetworkGame {
            id,
            is_open: true,
            address,
            code,
            key,
            guests_key: None,
            is_seat_taken: false,
            secret: None,
            seal: None,
            terms,
            name: String::new(),
            friend: String::new(),
            game: None,
            log: Vec::new(),
            pending: Vec::new(),
            is_held_up: false,
            turn: None,
        }
    }

    /// Returns the local player's seat: `HOST` or `GUEST`.
    pub fn seat(&self) -> Seat {
        if self.key.is_some() { HOST } else { GUEST }
    }

    /// Returns the host and the guest, in that order.
    pub fn players(&self) -> [Player; 2] {
        let (own, friend) = (Player::named(&self.name), Player::friend(&self.friend));
        if self.seat() == HOST { [own, friend] } else { [friend, own] }
    }

    /// Returns whether `is_wanted` accepts the terms of the first game or of the current one. So
    /// the command that began a network game resumes it, even after the friends have changed it.
    pub fn has_terms(&self, is_wanted: impl Fn(Terms) -> bool) -> bool {
        let current = || self.action_log().map(|log| Terms::of(log.shown().contest()));
        is_wanted(self.terms) || current().is_ok_and(&is_wanted)
    }

    /// Rebuilds the action log by replaying the stored entries. Fails if they are not a legal game.
    pub fn action_log(&self) -> Result<ActionLog, LogError> {
        let mut log = self.log.clone();
        // Appending the unconfirmed entry separately keeps it out of the shown game.
        let unconfirmed = log.pop_if(|_| self.is_held_up);
        let mut action_log = ActionLog::new(self.terms, self.players(), log, self.pending.clone())?;
        unconfirmed.map_or(Ok(()), |entry| action_log.append(entry)).map_err(|_| LogError)?;
        Ok(action_log)
    }
}

/// The file of a network game. No other process can claim the file while this value exists.
pub struct NetworkGameFile {
    path: PathBuf,
    _lock: Option<File>,
}

impl NetworkGameFile {
    /// Locks a network game's file, or returns `None` if another process has it. The lock is on a
    /// separate file, since the game's own is replaced at each save.
    fn claim(path: PathBuf) -> Option<NetworkGameFile> {
        let lock = files::open_for_locking(&path.with_extension("lock"));
        let is_taken =
            lock.as_ref().is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then_some(NetworkGameFile { path, _lock: lock })
    }
}

impl Store {
    /// Loads and locks the latest network game that `is_wanted` accepts. Games that another process
    /// has open, or whose saved game was deleted, are skipped.
    pub fn claim_network_game(
        &self,
        is_wanted: impl Fn(&StoredNetworkGame) -> bool,
        errors: &mut Vec<StoreError>,
    ) -> Option<(StoredNetworkGame, NetworkGameFile)> {
        self.network_game_files().find_map(|path| {
            let stored = read(&path).map_err(|error| errors.push(error)).ok()??;
            let has_its_game = self.game_path(&stored).is_none_or(|path| path.exists());
            let file =
                (has_its_game && is_wanted(&stored)).then(|| NetworkGameFile::claim(path))??;
            Some((stored, file))
        })
    }

    /// Claims the latest wanted game that was hosted here, if it is unfinished. Older ones are
    /// ignored, so that an abandoned game does not come back after each later game.
    pub fn network_game_to_host(
        &self,
        is_wanted: impl Fn(&StoredNetworkGame) -> bool,
        errors: &mut Vec<StoreError>,
    ) -> Option<(StoredNetworkGame, NetworkGameFile)> {
        let latest = self.claim_network_game(|it| it.seat() == HOST && is_wanted(it), errors);
        latest.filter(|(stored, _)| stored.is_open)
    }

    /// Returns the latest network game that can be resumed, and the path of its SGF file. Only the
    /// latest hosted game and the latest joined game are considered, and only if they changed after
    /// `since`. No file is locked or set aside.
    pub fn unfinished_network_game(
        &self,
        since: Timestamp,
    ) -> Option<(StoredNetworkGame, PathBuf)> {
        let mut seen_seats = Vec::new();
        self.documents_in(NETWORK_GAMES).take_while(|file| file.0 > Some(since)).find_map(|file| {
            let stored = parse(&files::read(&file.1).ok()??, &file.1).ok()?;
            let is_latest = !seen_seats.contains(&stored.seat());
            seen_seats.push(stored.seat());
            let path = self.game_path(&stored).filter(|_| is_latest && stored.is_open)?;
            self.peek(&path).ok()??.record.finish().is_none().then_some((stored, path))
        })
    }

    /// Returns the path of the SGF file of a network game's latest game, if that was saved.
    pub fn game_path(&self, stored: &StoredNetworkGame) -> Option<PathBuf> {
        self.game_named(stored.game.as_ref()?)
    }

    /// Saves a network game. If `file` is `None`, creates a file with a random name and deletes the
    /// files of games that can no longer be resumed and in which the user had the same role, host
    /// or guest.
    pub fn save_network_game(
        &self,
        file: &mut Option<NetworkGameFile>,
        stored: &StoredNetworkGame,
    ) -> Result<(), StoreError> {
        if file.is_none() {
            let folder = self.data(NETWORK_GAMES)?;
            files::make_folder(&folder)?;
            self.delete_closed_network_games(stored.seat());
            *file =
                NetworkGameFile::claim(folder.join(format!("{:08x}.toml", rand::random::<u32>())));
        }
        file.as_ref()
            .map_or(Ok(()), |it| files::replace(&it.path, document::text(stored, &it.path)?))
    }

    fn delete_closed_network_games(&self, seat: Seat) {
        for path in self.network_game_files() {
            if read(&path)
                .is_ok_and(|stored| stored.is_some_and(|it| !it.is_open && it.seat() == seat))
                && let Some(file) = NetworkGameFile::claim(path)
            {
                let _ = self.delete(&file.path).and(self.delete(&file.path.with_extension("lock")));
            }
        }
    }

    /// Lists the files of network games, most recently changed first.
    fn network_game_files(&self) -> impl Iterator<Item = PathBuf> {
        self.documents_in(NETWORK_GAMES).map(|(_, path)| path)
    }
}

/// Reads a network game's file. A damaged file, or one with an illegal log, is set aside.
fn read(path: &Path) -> Result<Option<StoredNetworkGame>, StoreError> {
    let Some(bytes) = files::read(path)? else { return Ok(None) };
    match parse(&bytes, path) {
        Err(StoreError::Damaged(_)) => Err(files::set_aside(path)),
        parsed => parsed.map(Some),
    }
}

/// Parses a network game's file. An illegal log makes the file [`StoreError::Damaged`].
fn parse(bytes: &[u8], path: &Path) -> Result<StoredNetworkGame, StoreError> {
    let stored: StoredNetworkGame = document::parse(bytes, path)?;
    stored.action_log().map(|_| stored).map_err(|_| StoreError::Damaged(path.to_owned()))
}
