//! Identifies the game and file that a record came from. The origin lets the program find the
//! studies of a file, and put an annotated game back in its place in a collection.

use std::sync::Arc;

use super::overrides::Overrides;

/// The private SGF property that stores the name of the source file.
pub(crate) const SOURCE: &str = "XS";

/// The private SGF property that stores an [`Origin`].
pub(crate) const ORIGIN: &str = "XF";

/// The game and file that a record came from. SGF stores only `lineage`, `path_hash` and `number`;
/// the other fields are known only in the run that read the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// A hash of the original game with all its notes.
    pub lineage: u64,
    /// A hash of the file's full path, or 0 if there was no file. It is hashed so that an exported
    /// study does not reveal the path.
    pub path_hash: u64,
    /// The game's number in the file, from 1.
    pub number: usize,
    /// The file's name.
    pub name: Option<String>,
    /// The overrides with which the file was read.
    pub given: Overrides,
    /// The whole file, if its other games must be written along with this game.
    pub collection: Option<Arc<[u8]>>,
}
