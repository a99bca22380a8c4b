//! An outside engine's reply to `SWAP2BOARD`.

use super::error::EngineError;
use crate::engine::Side;
use crate::engine::opening::{Choice, Opening, OpeningAction};
use crate::gomocup::wire::{numbers, point_at};
use crate::record::excerpt;

/// A reply to `SWAP2BOARD`, before it has been checked against the opening.
pub struct Swap2Reply {
    /// The reply's text, for error messages.
    line: String,
    /// The coordinates in the reply. Empty for `SWAP`.
    places: Vec<[i64; 2]>,
}

impl Swap2Reply {
    /// Parses `SWAP` or a list of points. Returns `None` for any other line.
    pub fn parse(line: &str) -> Option<Swap2Reply> {
        let closed_up = Vec::from_iter(line.split(',').map(str::trim)).join(",");
        let words = closed_up.split_whitespace().filter(|_| !line.eq_ignore_ascii_case("SWAP"));
        let places = words.map(numbers).collect::<Option<_>>().filter(|_| !line.is_empty())?;
        Some(Swap2Reply { line: excerpt(line), places })
    }

    /// Converts the reply to opening actions. In the protocol `SWAP` always takes X and a single
    /// point always takes O, whichever colour the engine holds.
    pub fn actions(self, opening: &Opening) -> Result<Vec<OpeningAction>, EngineError> {
        let held = opening.current_step().map_or(Side::X, |(side, _)| side);
        let choice = match (opening.stones(), self.places.len()) {
            (0, 3) => None,
            (3 | 5, 0) => Some(Choice::taking(Side::X, held)),
            (3 | 5, 1) => Some(Choice::taking(Side::O, held)),
            (3, 2) => Some(Choice::Add),
            _ => return Err(EngineError::WrongPointCount(self.line)),
        };
        let (mut game, mut actions) =
            (opening.game().clone(), Vec::from_iter(choice.map(OpeningAction::Choose)));
        for [x, y] in self.places {
            let point = point_at([x, y], (game.rules().width(), game.rules().height()))
                .ok_or_else(|| EngineError::OffBoard(format!("{x},{y}")))?;
            game.play(point).map_err(EngineError::Illegal)?;
            actions.push(OpeningAction::Point(point));
        }
        Ok(actions)
    }
}
