//! Stores the user's copy of each game by message in a TOML file that is named for the game's ID.
//!
//! Finished games have a folder of their own, so that listing the open ones stays quick.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folders::{FINISHED_MESSAGE_GAMES, MESSAGE_GAMES};
use super::{Store, StoreError, document, files};
use crate::net::by_message::{GameId, LineError, MessageGame, STARTER};

const FOLDERS: [&str; 2] = [MESSAGE_GAMES, FINISHED_MESSAGE_GAMES];

/// The user's copy of a game by message.
#[derive(Clone, Debug)]
pub struct StoredMessageGame {
    pub game: MessageGame,
    /// The game's SGF file among the saved games, if it could be saved.
    pub path: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    /// The game as it stands, in the form in which it is sent.
    token: String,
    /// Whether the user started the game, and not their friend.
    is_starter: bool,
    /// The name of the game's file in the games folder.
    game: Option<String>,
}

impl Store {
    /// Returns the user's copy of a game, unless they have none or have deleted its saved game. A
    /// damaged file is set aside.
    pub fn message_game(&self, id: GameId) -> Result<Option<StoredMessageGame>, StoreError> {
        for folder in FOLDERS {
            let path = self.message_path(folder, id)?;
            match self.read_message_game(&path) {
                Ok(None) => {}
                Err(StoreError::Damaged(_)) => return Err(files::set_aside(&path)),
                found => return found,
            }
        }
        Ok(None)
    }

    /// Returns the unfinished games: first those that wait for the user, and the latest first. A
    /// file that cannot be read is left out.
    pub fn open_message_games(&self) -> Vec<StoredMessageGame> {
        let paths = self.documents_in(MESSAGE_GAMES).map(|(_, path)| path);
        let mut games = Vec::from_iter(paths.filter_map(|it| self.read_message_game(&it).ok()?));
        games.sort_by_key(|it| !it.game.is_users_turn());
        games
    }

    /// Returns the game by message whose saved game is `game_file`.
    pub fn message_game_in(&self, game_file: &Path) -> Option<StoredMessageGame> {
        self.read_message_game(&self.message_file_of(game_file)?).ok()?
    }

    /// Saves the user's copy. A game without a step leaves no file.
    pub fn save_message_game(
        &self,
        game: &MessageGame,
        game_file: Option<&Path>,
    ) -> Result<(), StoreError> {
        let [open, finished] = FOLDERS.map(|folder| self.message_path(folder, game.id()));
        let (path, other) = match game.contest().finish() {
            None => (open?, finished?),
            Some(_) => (finished?, open?),
        };
        let contents = Contents {
            token: game.token(),
            is_starter: game.seat() == STARTER,
            game: game_file.and_then(Path::file_name).map(|it| it.to_string_lossy().into_owned()),
        };
        match game.step_count() {
            0 => self.delete(&path)?,
            _ => files::replace(&path, document::text(&contents, &path)?)?,
        }
        self.delete(&other)
    }

    /// Deletes the user's copy of the game by message whose saved game is `game_file`, if there is
    /// such a game.
    pub(super) fn delete_message_game(&self, game_file: &Path) -> Result<(), StoreError> {
        self.message_file_of(game_file).map_or(Ok(()), |path| self.delete(&path))
    }

    fn message_path(&self, folder: &str, id: GameId) -> Result<PathBuf, StoreError> {
        Ok(self.data(folder)?.join(format!("{id}.toml")))
    }

    fn message_file_of(&self, game_file: &Path) -> Option<PathBuf> {
        let paths = FOLDERS.into_iter().flat_map(|folder| self.documents_in(folder));
        paths.map(|(_, path)| path).find(|path| {
            let name = read(path).ok().flatten().and_then(|contents| contents.game);
            name.and_then(|name| self.game_named(&name)).as_deref() == Some(game_file)
        })
    }

    fn read_message_game(&self, file: &Path) -> Result<Option<StoredMessageGame>, StoreError> {
        let Some(Contents { token, is_starter, game }) = read(file)? else { return Ok(None) };
        let path = game.and_then(|name| self.game_named(&name));
        if path.as_ref().is_some_and(|path| !path.exists()) {
            return Ok(None);
        }
        match MessageGame::seated(&token, if is_starter { STARTER } else { STARTER.other() }) {
            Ok(game) => Ok(Some(StoredMessageGame { game, path })),
            Err(LineError::Newer) => Err(StoreError::Newer(file.to_owned())),
            Err(_) => Err(StoreError::Damaged(file.to_owned())),
        }
    }
}

fn read(file: &Path) -> Result<Option<Contents>, StoreError> {
    files::read(file)?.map(|bytes| document::parse(&bytes, file)).transpose()
}
