//! Puzzles: the side to move has a forced win, and must find it.

mod attempt;
mod collection;
#[cfg(any(test, feature = "train"))]
pub mod mining;
mod progress;
#[cfg(test)]
mod tests;

pub use attempt::{Answer, Attempt};
pub use collection::puzzles;
pub use progress::Progress;

use crate::ai::tactics::{Attack, forced_win};
use crate::engine::{Game, Point, Side};

/// The searches that a rating counts: each may visit twice the nodes of the last, from 8.
const DOUBLINGS: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Made from the position, and the same for its rotations and mirrors.
    pub id: String,
    pub game: Game,
    /// The sides alternate, from the side to move to its winning stone.
    pub solution: Vec<Point>,
    pub theme: Theme,
    pub rating: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// One move makes two winning points.
    Fork,
    FourThree,
    DoubleThree,
    /// Every move is a four.
    Fours,
    /// Fours and open threes, or their like for another k.
    Threats,
    /// X has to block on a forbidden point.
    Trap,
    /// From one of the person's own games.
    Missed,
}

impl Theme {
    const ALL: [Theme; 7] = {
        use Theme::*;
        [Fork, FourThree, DoubleThree, Fours, Threats, Trap, Missed]
    };

    /// The word for the theme in files and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Theme::Fork => "fork",
            Theme::FourThree => "four-three",
            Theme::DoubleThree => "double-three",
            Theme::Fours => "fours",
            Theme::Threats => "threats",
            Theme::Trap => "trap",
            Theme::Missed => "missed",
        }
    }
}

impl Puzzle {
    pub(super) fn new(game: Game, solution: Vec<Point>, theme: Theme) -> Puzzle {
        let rating = rating(&game, solution.len().div_ceil(2));
        Puzzle { id: identity(&game), game, solution, theme, rating }
    }

    /// The solver's own moves, the winning stone included.
    pub fn moves_to_win(&self) -> usize {
        self.solution.len().div_ceil(2)
    }
}

/// A guess at the rating of a person who would solve it half the time: it grows with the length,
/// with the search that finds it, and with the stones that hide it.
fn rating(game: &Game, moves: usize) -> u32 {
    let is_found = |doublings: &u32| {
        let attacks = [Attack::Fours, Attack::Threats];
        attacks.into_iter().any(|attack| forced_win(game, attack, 8 << doublings).is_some())
    };
    let effort = (0..DOUBLINGS).find(is_found).unwrap_or(DOUBLINGS);
    let stones = game.rules().points().filter(|&point| game.stone(point).is_some()).count();
    (300 + 120 * moves + 6 * stones.min(40)) as u32 + 60 * effort
}

/// A hash that later releases must keep, since stored progress refers to it: FNV-1a over the rules,
/// the turn and the least image of the board.
fn identity(game: &Game) -> String {
    let rules = game.rules();
    let code = |side: Option<Side>| side.map_or(0, |side| 1 + side.index() as u8);
    let image = |symmetry| -> Vec<u8> {
        rules.points().map(|point| code(game.stone(rules.reflect(point, symmetry)))).collect()
    };
    let board = (0..rules.symmetries()).map(image).min().unwrap_or_default();
    let heading = format!("{}x{} {} {}", rules.width(), rules.height(), rules.win(), rules.rule());
    let bytes = heading.bytes().chain([code(game.to_move())]).chain(board);
    let hash =
        bytes.fold(0x811c_9dc5_u32, |hash, it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}
