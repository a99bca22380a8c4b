//! Lists the games of a file, so that the user can choose one.

use std::ops::ControlFlow::Continue;

use super::collection::each_game;
use crate::record::model::{Overrides, ReadError, Reading};

/// The maximum number of games to list. A file of real games within the size limit has fewer.
const MAX_LISTED_GAMES: usize = 50_000;

/// The games of a file.
pub(crate) struct Contents {
    /// Each listed game, or the error from reading it.
    pub games: Vec<Result<Reading, ReadError>>,
    /// The number of games in the file, which may be more than are listed.
    pub count: usize,
}

impl Contents {
    /// Lists the games of a file, up to any damage that prevents reading further.
    pub fn of(bytes: &[u8], given: Overrides) -> Contents {
        let (mut games, mut count) = (Vec::new(), 0);
        let _ = each_game(bytes, given, &mut |read| {
            count += 1;
            games.extend((count <= MAX_LISTED_GAMES).then(read));
            Continue(())
        });
        Contents { games, count }
    }
}

/// Counts the games of a file, up to any damage that prevents reading further.
pub(crate) fn count(bytes: &[u8], given: Overrides) -> usize {
    let mut games = 0;
    let _ = each_game(bytes, given, &mut |_| {
        games += 1;
        Continue(())
    });
    games
}
