//! Where the program's files are stored.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::StoreError;

pub(super) const SETTINGS_FILE: &str = "settings.toml";
// The subfolders of the data folder.
pub(super) const GAMES: &str = "games";
pub(super) const IMPORTED: &str = "games/imported";
pub(super) const STUDIES: &str = "studies";
/// "Meeting" is an earlier term for a network game. The name stays so that stored games are found.
pub(super) const NETWORK_GAMES: &str = "meetings";
pub(super) const MESSAGE_GAMES: &str = "messages";
pub(super) const FINISHED_MESSAGE_GAMES: &str = "messages/finished";
pub(super) const REVIEWS: &str = "reviews";
pub(super) const PROOFS: &str = "proofs";
pub(super) const INDEX: &str = "index";

/// The folders that hold the program's files. They are created when first written to.
#[derive(Clone, Debug)]
pub struct Store {
    config: Option<PathBuf>,
    data: Option<PathBuf>,
}

impl Store {
    /// Returns the store in `INAROW_HOME` if that is set, or else in the platform's usual folders.
    pub fn locate() -> Store {
        if let Some(home) = std::env::var_os("INAROW_HOME").filter(|home| !home.is_empty()) {
            return Store::at(Path::new(&home));
        }
        let platform = etcetera::choose_base_strategy().ok();
        Store {
            config: platform.as_ref().map(|folders| folders.config_dir().join("inarow")),
            data: platform.as_ref().map(|folders| folders.data_dir().join("inarow")),
        }
    }

    /// Returns a store that keeps both settings and data in the folder `home`.
    pub fn at(home: &Path) -> Store {
        Store { config: Some(home.to_owned()), data: Some(home.to_owned()) }
    }

    /// Returns the path of `name` in the settings folder.
    pub(super) fn config(&self, name: &str) -> Result<PathBuf, StoreError> {
        Ok(self.config.as_ref().ok_or(StoreError::NoHome)?.join(name))
    }

    /// Returns the path of `name` in the data folder.
    pub(super) fn data(&self, name: &str) -> Result<PathBuf, StoreError> {
        Ok(self.data.as_ref().ok_or(StoreError::NoHome)?.join(name))
    }
}
