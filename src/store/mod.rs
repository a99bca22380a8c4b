//! What outlives the program: settings, saved and imported games, studies, the series, meetings, recent results and puzzle progress.
//!
//! Every file but the cache of reviews is replaced whole, so a reader never sees half of one. A damaged file is renamed
//! and never overwritten; one from a newer version is not touched.

mod catalogue;
mod document;
mod explorer;
mod fields;
mod files;
mod forms;
mod games;
mod history;
mod import;
#[cfg(test)]
mod import_tests;
mod meetings;
mod progress;
mod query;
mod reviews;
mod series;
mod settings;
mod standings;
mod studies;
mod summary;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use catalogue::Catalogue;
pub use explorer::{Continuation, Exploration};
#[cfg(test)]
pub use fields::LANGUAGES;
pub use games::{GameFile, Saved};
pub use history::{Entry, Part};
pub use import::{Added, Import};
pub use meetings::{KeptTurn, NetworkGameFile, StoredNetworkGame};
pub use query::Query;
pub use reviews::ReviewKey;
pub use series::SeriesChange;
pub use settings::{Look, Pieces, Settings, Skin, SkippedLine, WhySkipped};
pub use standings::Standings;
pub use studies::{EarlierStudy, STUDY_NAME};

use crate::record::{Loss, ReadError};

/// The version of every stored format.
const VERSION: u32 = 1;
const SETTINGS_FILE: &str = "settings.toml";
// Folders.
const GAMES: &str = "games";
const IMPORTED: &str = "games/imported";
const STUDIES: &str = "studies";
const MEETINGS: &str = "meetings";
const INDEX: &str = "index";

/// Why something was not stored or loaded. None of these stops play.
#[derive(Debug)]
pub enum StoreError {
    NoHome,
    Unwritable(PathBuf, io::Error),
    Unreadable(PathBuf, io::Error),
    /// The file made no sense, and now has this name.
    SetAside(PathBuf),
    /// The file made no sense, and could not be renamed.
    Damaged(PathBuf),
    /// Among a file's imported games, those on these lines are damaged or cannot be read.
    DamagedGames(PathBuf, Vec<usize>),
    Newer(PathBuf),
    /// A sound game that the program cannot play.
    Unsupported(PathBuf, Box<ReadError>),
    /// Not saved, since it could not be read back.
    WouldNotOpen(Loss),
    /// Another copy of the program had the file, so this one saved to a new file.
    GameForked,
    StudyForked,
    /// Another copy has played in the same series, and the score now counts its games too.
    SeriesShared,
    /// Another copy had stored another series, which this one has replaced.
    SeriesReplaced,
    /// Lines of the settings that were passed over.
    SkippedLines(PathBuf, Vec<SkippedLine>),
}

impl StoreError {
    /// Whether the disk refused a save, so that a later try may succeed.
    pub fn is_failed_save(&self) -> bool {
        matches!(self, StoreError::Unwritable(..))
    }
}

/// The folders that hold the program's files. They are made when first written to.
#[derive(Clone, Debug)]
pub struct Store {
    config: Option<PathBuf>,
    data: Option<PathBuf>,
}

impl Store {
    /// `INAROW_HOME`, or else the platform's usual folders.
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

    pub fn at(home: &Path) -> Store {
        Store { config: Some(home.to_owned()), data: Some(home.to_owned()) }
    }

    fn config(&self, name: &str) -> Result<PathBuf, StoreError> {
        Ok(self.config.as_ref().ok_or(StoreError::NoHome)?.join(name))
    }

    fn data(&self, name: &str) -> Result<PathBuf, StoreError> {
        Ok(self.data.as_ref().ok_or(StoreError::NoHome)?.join(name))
    }
}
