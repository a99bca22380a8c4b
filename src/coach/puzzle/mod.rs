//! Puzzles: the side to move must find its forced win, or the defence to the opponent's.

mod attempt;
mod collection;
#[cfg(any(test, feature = "train"))]
pub mod mining;
mod own;
mod progress;
mod selection;
#[cfg(test)]
mod tests;
mod theme;

pub use attempt::{Answer, Attempt};
pub use collection::puzzles;
pub use progress::Progress;
pub use selection::{Difficulty, Selection, daily};
pub use theme::Theme;

use crate::ai::tactics::{Attack, forced_win};
use crate::ai::{Stop, Thinker};
use crate::coach::defence::sound_defence;
use crate::coach::facts::with_turn;
use crate::coach::family;
use crate::coach::lines::opponent_threat;
use crate::engine::{Game, Point, Side};

/// The searches that a rating counts: each may visit twice the nodes of the last, from 8.
const DOUBLINGS: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Made from the position, and the same for its rotations and mirrors.
    pub id: String,
    pub game: Game,
    /// For a win, the sides alternate from the side to move to its winning stone. For a defence,
    /// the moves that hold, the best first.
    pub solution: Vec<Point>,
    pub theme: Theme,
    pub rating: u32,
}

impl Puzzle {
    pub(super) fn new(game: Game, solution: Vec<Point>, theme: Theme) -> Puzzle {
        let mut puzzle = Puzzle { id: identity(&game), game, solution, theme, rating: 0 };
        puzzle.rating = match theme.is_defence() {
            false => rating(&puzzle.game, puzzle.moves_to_win()),
            // The threat has to be seen first, and then the fewer ways to stop it the harder.
            true => {
                let ways = puzzle.solution.len().max(1) as u32;
                rating(&puzzle.after_a_pass(), puzzle.threat().len().div_ceil(2)) + 200 / ways
            }
        };
        puzzle
    }

    /// Whether its solution rests on a review's short search, and so has to be [`Puzzle::checked`].
    pub fn needs_a_check(&self) -> bool {
        self.theme == Theme::Slip
    }

    /// This defence with a solution that holds in a deep search, or `None` if it has none.
    pub fn checked(&self, stop: &Stop) -> Option<Puzzle> {
        let point = sound_defence(&mut Thinker::new(0), &self.game, *self.solution.first()?, stop)?;
        Some(Puzzle { solution: vec![point], ..self.clone() })
    }

    /// The solver's side.
    pub fn side(&self) -> Side {
        self.game.turn()
    }

    /// The solver's own moves, the winning stone included.
    pub fn moves_to_win(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// The position if the solver passed.
    pub fn after_a_pass(&self) -> Game {
        with_turn(&self.game, self.side().opponent())
    }

    /// Returns the line by which the opponent would win if the solver passed, or an empty line.
    pub fn threat(&self) -> Vec<Point> {
        let family = family::of(self.game.rules());
        opponent_threat(&self.game, |thinker, game, known, stop| {
            family.complete_line(thinker, game, known, stop)
        })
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
    let stones = game.occupied().count();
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
