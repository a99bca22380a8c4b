//! Everything that is stored on disk: settings, saved and imported games, studies, the series,
//! network games, games by message, recent results, puzzle progress, the analysis and matches.
//!
//! [`Store`] knows the folders, and each file here adds the methods for one kind of data. Every
//! stored file but `reviews.tsv` and the database of the analysis is replaced atomically, so a
//! reader never sees half of one. A damaged file is set aside (renamed) and never overwritten. A
//! file from a newer version is not touched.

mod analysis;
mod catalogue;
mod checkpoints;
mod document;
mod error;
mod explorer;
mod fields;
mod files;
mod folders;
mod games;
mod history;
mod import;
#[cfg(test)]
mod import_tests;
mod ladder;
mod match_folder;
mod message_games;
mod network_games;
mod progress;
mod query;
mod review_cache;
mod reviews;
mod series;
mod settings;
mod standings;
mod studies;
mod summary;
#[cfg(test)]
mod tests;

pub use analysis::{AnalysisStore, DrillCard, Evaluation};
pub use catalogue::Catalogue;
pub use error::StoreError;
pub use explorer::{Continuation, Exploration, Results};
#[cfg(test)]
pub use fields::LANGUAGES;
pub use fields::MAX_LINES;
pub use folders::Store;
pub use games::{GameFile, SavedGame};
pub use history::{Entry, GameSpan};
pub use import::{Import, ImportOutcome};
pub use match_folder::{MatchFolder, MatchFolderError, UnfinishedMatch};
pub use message_games::StoredMessageGame;
pub use network_games::{NetworkGameFile, StoredNetworkGame, StoredTurnTime};
pub use query::{Query, folded_name};
pub use reviews::ReviewKey;
pub use series::SeriesChange;
pub use settings::{Charset, ColourTheme, Graphics, Pieces, Settings, SkipReason, SkippedLine};
pub use standings::Standings;
pub use studies::{EarlierStudy, STUDY_NAME};
