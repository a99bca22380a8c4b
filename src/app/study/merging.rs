//! Reads the file that is to be merged into a study.

use std::ops::ControlFlow::Continue;
use std::path::Path;

use crate::engine::Game;
use crate::record::{Overrides, ReadError, Record, each_game, load};

/// The games of a file that start from a study's first position.
pub struct MergeSource {
    pub records: Vec<Record>,
    /// The number of games that have another board or start, or cannot be read.
    pub skipped: usize,
}

/// Reads the games of a file under the rule of `game`. It fails if none can be read.
pub fn read_for_merging(
    path: &Path,
    game: &Game,
    given: Overrides,
) -> Result<MergeSource, ReadError> {
    // The dot keeps a file named `-` from meaning standard input.
    let (bytes, start) = (load(&Path::new(".").join(path))?, game.after(0));
    let given = Overrides { rule: Some(game.rules().rule()), ..given };
    let (mut source, mut errors) = (MergeSource { records: Vec::new(), skipped: 0 }, Vec::new());
    each_game(&bytes, given, &mut |read| {
        match read().map_err(|error| errors.push(error)) {
            Ok(reading) if reading.record.game.after(0) == start => {
                source.records.push(reading.record)
            }
            _ => source.skipped += 1,
        }
        Continue(())
    })?;
    let has_only_errors = source.records.is_empty() && errors.len() == source.skipped;
    errors.into_iter().next().filter(|_| has_only_errors).map_or(Ok(source), Err)
}
