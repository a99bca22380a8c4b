//! The games of a file, to choose from.

use std::ops::ControlFlow::Continue;

use super::{Overrides, ReadError, Reading, each_game};

/// More than a file of real games has within the limit on size.
const MOST: usize = 50_000;

pub(crate) struct Contents {
    pub games: Vec<Result<Reading, ReadError>>,
    /// It may be more than are listed.
    pub count: usize,
}

impl Contents {
    /// As far as the file is sound.
    pub fn of(bytes: &[u8], given: Overrides) -> Contents {
        let (mut games, mut count) = (Vec::new(), 0);
        let _ = each_game(bytes, given, &mut |read| {
            count += 1;
            games.extend((count <= MOST).then(read));
            Continue(())
        });
        Contents { games, count }
    }
}
