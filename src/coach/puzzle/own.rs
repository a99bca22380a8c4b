//! The saved form of a puzzle that comes from one of the person's own games.

use serde::{Deserialize, Serialize};

use super::{Puzzle, Theme};
use crate::coach::lines::wins;
use crate::engine::Move;
use crate::record::{self, Format, Overrides, Record, list};

/// A puzzle from the person's own game, as it is saved with their progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnPuzzle {
    pub id: String,
    /// The puzzle's position, as SGF on one line.
    position: String,
    /// The puzzle's solution, as a move list.
    solution: String,
    rating: u32,
}

impl OwnPuzzle {
    pub fn of(Puzzle { id, game, solution, rating, .. }: &Puzzle) -> OwnPuzzle {
        let position =
            record::write(&Record::new(game.clone()), Format::Sgf).text.replace('\n', "");
        OwnPuzzle { id: id.clone(), position, solution: list::join(solution), rating: *rating }
    }

    /// Restores the puzzle. Returns `None` if the saved text has been edited and is no longer
    /// valid.
    pub fn puzzle(&self, theme: Theme) -> Option<Puzzle> {
        let game = record::read(self.position.as_bytes(), Overrides::default()).ok()?.record.game;
        let solution =
            Vec::from_iter(list::parse(&self.solution).ok()?.into_iter().filter_map(Move::point));
        let is_sound = match theme.is_defence() {
            true => game.check(*solution.first()?).is_ok(),
            false => wins(&game, &solution),
        };
        is_sound.then(|| Puzzle { id: self.id.clone(), game, solution, theme, rating: self.rating })
    }
}
