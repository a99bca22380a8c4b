//! `meetings/`: what it takes to go on with a game over the network, in a file for each meeting.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{MEETINGS, Store, StoreError, document, fields, files, history};
use crate::net::link::{Address, Code, Token};
use crate::net::shared_game::{ActionLog, GUEST, HOST, LogEntry, LogError, Terms};
use crate::referee::Seat;
use crate::referee::player::Player;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredNetworkGame {
    #[serde(with = "fields::text")]
    pub id: Token,
    /// Whether there is anything to go on with.
    pub is_open: bool,
    /// Where the host listened, or the guest called.
    #[serde(with = "fields::text")]
    pub address: Address,
    #[serde(with = "fields::text")]
    pub code: Code,
    /// With which the guest comes back. Only a host keeps it.
    #[serde(default, with = "fields::optional_text")]
    pub key: Option<Token>,
    /// The same key as a guest keeps it.
    #[serde(default, with = "fields::optional_text")]
    pub guests_key: Option<Token>,
    /// Whether a host's guest has kept the key, so that the code admits nobody else unasked.
    #[serde(default)]
    pub is_seat_taken: bool,
    /// With which a host seals the log. It is never sent.
    #[serde(default, with = "fields::optional_text")]
    pub secret: Option<Token>,
    /// The host's seal on a guest's log.
    #[serde(default, with = "fields::optional_text")]
    pub seal: Option<Token>,
    #[serde(with = "fields::text")]
    pub terms: Terms,
    pub name: String,
    pub friend: String,
    /// The name of the latest game's file in the games folder, if it has one.
    pub game: Option<String>,
    #[serde(with = "fields::texts")]
    pub log: Vec<LogEntry>,
    #[serde(with = "fields::texts")]
    pub pending: Vec<LogEntry>,
    /// Whether the last line of a host's log takes effect only once the guest has it.
    #[serde(default)]
    pub is_held_up: bool,
    /// If a clock is running.
    #[serde(default)]
    pub turn: Option<KeptTurn>,
}

/// The time of the running turn that is not in the log yet, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptTurn {
    /// When it was measured, since 1970.
    pub at: u64,
    pub thought: u64,
    pub away: u64,
    pub stalled: u64,
}

impl StoredNetworkGame {
    /// With no names yet, and nothing done.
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

    pub fn seat(&self) -> Seat {
        if self.key.is_some() { HOST } else { GUEST }
    }

    /// The host and the guest.
    pub fn players(&self) -> [Player; 2] {
        let (own, friend) = (Player::named(&self.name), Player::friend(&self.friend));
        if self.seat() == HOST { [own, friend] } else { [friend, own] }
    }

    pub fn logbook(&self) -> Result<ActionLog, LogError> {
        let mut log = self.log.clone();
        let held = log.pop_if(|_| self.is_held_up);
        let mut book = ActionLog::new(self.terms, self.players(), log, self.pending.clone())?;
        held.map_or(Ok(()), |line| book.append(line)).map_err(|_| LogError)?;
        Ok(book)
    }
}

/// A meeting's file, which no other copy of the program takes up while this is held.
pub struct NetworkGameFile {
    path: PathBuf,
    _lock: Option<File>,
}

impl NetworkGameFile {
    /// The lock is on a file of its own, since the meeting's is replaced at each save.
    fn claim(path: PathBuf) -> Option<NetworkGameFile> {
        let lock = files::open_for_locking(&path.with_extension("lock"));
        let is_taken =
            lock.as_ref().is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then_some(NetworkGameFile { path, _lock: lock })
    }
}

impl Store {
    /// The latest such meeting that no other copy is in, and whose game has not been deleted.
    pub fn take_up_meeting(
        &self,
        is_wanted: impl Fn(&StoredNetworkGame) -> bool,
        troubles: &mut Vec<StoreError>,
    ) -> Option<(StoredNetworkGame, NetworkGameFile)> {
        self.meeting_files().find_map(|path| {
            let kept = read(&path).map_err(|trouble| troubles.push(trouble)).ok()??;
            let has_its_game = self.game_of(&kept).is_none_or(|path| path.exists());
            let file =
                (has_its_game && is_wanted(&kept)).then(|| NetworkGameFile::claim(path))??;
            Some((kept, file))
        })
    }

    /// The latest such meeting that was hosted here, if it is unfinished. So a game that was given up
    /// does not come back after each later one.
    pub fn meeting_to_host(
        &self,
        is_wanted: impl Fn(&StoredNetworkGame) -> bool,
        troubles: &mut Vec<StoreError>,
    ) -> Option<(StoredNetworkGame, NetworkGameFile)> {
        let latest = self.take_up_meeting(|it| it.seat() == HOST && is_wanted(it), troubles);
        latest.filter(|(kept, _)| kept.is_open)
    }

    pub fn game_of(&self, kept: &StoredNetworkGame) -> Option<PathBuf> {
        Some(self.games().ok()?.join(Path::new(kept.game.as_ref()?).file_name()?))
    }

    /// A new file is named at random here, and takes the place of those that are done with.
    pub fn save_meeting(
        &self,
        file: &mut Option<NetworkGameFile>,
        kept: &StoredNetworkGame,
    ) -> Result<(), StoreError> {
        if file.is_none() {
            let folder = self.data(MEETINGS)?;
            files::make(&folder)?;
            self.delete_closed_meetings(kept.seat());
            *file =
                NetworkGameFile::claim(folder.join(format!("{:08x}.toml", rand::random::<u32>())));
        }
        file.as_ref().map_or(Ok(()), |it| files::replace(&it.path, document::text(kept, &it.path)?))
    }

    fn delete_closed_meetings(&self, seat: Seat) {
        for path in self.meeting_files() {
            if read(&path).is_ok_and(|kept| kept.is_some_and(|it| !it.is_open && it.seat() == seat))
                && let Some(file) = NetworkGameFile::claim(path)
            {
                let _ = self.delete(&file.path).and(self.delete(&file.path.with_extension("lock")));
            }
        }
    }

    /// The latest first.
    fn meeting_files(&self) -> impl Iterator<Item = PathBuf> {
        let listing = self.data(MEETINGS).ok().and_then(|folder| folder.read_dir().ok());
        let found = listing.into_iter().flatten().flatten();
        let mut found = Vec::from_iter(found.map(|file| (history::modified(&file), file.path())));
        found.retain(|(_, path)| path.extension().is_some_and(|it| it == "toml"));
        found.sort();
        found.into_iter().rev().map(|(_, path)| path)
    }
}

fn read(path: &Path) -> Result<Option<StoredNetworkGame>, StoreError> {
    let Some(bytes) = files::read(path)? else { return Ok(None) };
    match document::parse::<StoredNetworkGame>(&bytes, path) {
        Ok(kept) if kept.logbook().is_ok() => Ok(Some(kept)),
        Ok(_) | Err(StoreError::Damaged(_)) => Err(files::set_aside(path)),
        Err(trouble) => Err(trouble),
    }
}
