//! Puzzles: the side to move must find its forced win, or the defence against the opponent's win.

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
use crate::coach::defence::sound_defences;
use crate::coach::facts::with_turn;
use crate::coach::family;
use crate::coach::lines::opponent_threat;
use crate::engine::{Game, Point, Side};

/// The number of searches that measure a puzzle's difficulty. The first may visit 8 nodes, and each
/// later search twice as many.
const DOUBLINGS: u32 = 12;
/// The most defences that are searched for in a puzzle from the person's own game.
const MAX_DEFENCES: usize = 8;

/// A position with a solution. The person who solves the puzzle plays the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// A hash of the position, which is the same for the position's rotations and reflections.
    pub id: String,
    /// The position to solve.
    pub game: Game,
    /// For a win, both sides' moves up to the winning stone. For a defence, the moves that hold
    /// (stop the opponent's win), the best first.
    pub solution: Vec<Point>,
    pub theme: Theme,
    /// The estimated Elo rating of a person who would solve the puzzle half the time.
    pub rating: u32,
}

impl Puzzle {
    /// Makes a puzzle, and calculates its id and its rating.
    pub(super) fn new(game: Game, solution: Vec<Point>, theme: Theme) -> Puzzle {
        let mut puzzle = Puzzle { id: identity(&game), game, solution, theme, rating: 0 };
        puzzle.rating = match theme.is_defence() {
            false => rating(&puzzle.game, puzzle.moves_to_win()),
            // The person must see the threat first. Fewer defences then make the puzzle harder.
            true => {
                let ways = puzzle.solution.len().max(1) as u32;
                rating(&puzzle.after_a_pass(), puzzle.threat().len().div_ceil(2)) + 200 / ways
            }
        };
        puzzle
    }

    /// Returns whether the solution rests only on a review's short search, and so must be verified
    /// with [`Puzzle::checked`].
    pub fn needs_a_check(&self) -> bool {
        self.theme == Theme::Slip
    }

    /// Returns this defence puzzle with a solution that holds in a deep search, or `None` if no
    /// move is found to hold.
    pub fn checked(&self, stop: &Stop) -> Option<Puzzle> {
        self.with_defences(1, stop).map(|(puzzle, _)| puzzle)
    }

    /// Works like [`Puzzle::checked`], but goes on to find the other moves that hold. If all the
    /// rest are proven to lose, the puzzle is as sure as a built-in one and gets [`Theme::Defend`].
    pub fn with_all_defences(&self, stop: &Stop) -> Option<Puzzle> {
        let (puzzle, others_lose) = self.with_defences(MAX_DEFENCES, stop)?;
        Some(Puzzle { theme: if others_lose { Theme::Defend } else { self.theme }, ..puzzle })
    }

    /// Returns this puzzle with up to `most` moves that hold, and whether all other moves lose.
    fn with_defences(&self, most: usize, stop: &Stop) -> Option<(Puzzle, bool)> {
        let (mut thinker, favourite) = (Thinker::new(0), *self.solution.first()?);
        let (solution, others_lose) =
            sound_defences(&mut thinker, &self.game, favourite, most, stop);
        (!solution.is_empty()).then(|| (Puzzle { solution, ..self.clone() }, others_lose))
    }

    /// Returns the side that the person plays.
    pub fn side(&self) -> Side {
        self.game.turn()
    }

    /// Returns the number of the person's own moves in the solution, including the winning stone.
    pub fn moves_to_win(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    /// Returns the position after `moves`, as far as they are legal.
    pub fn after(&self, moves: &[Point]) -> Game {
        let mut game = self.game.clone();
        let _ = moves.iter().try_for_each(|&point| game.play(point).map(drop));
        game
    }

    /// Returns the puzzle's position with the opponent to move.
    pub fn after_a_pass(&self) -> Game {
        with_turn(&self.game, self.side().opponent())
    }

    /// Returns the line by which the opponent would win if the person passed, or an empty line.
    pub fn threat(&self) -> Vec<Point> {
        let family = family::of(self.game.rules());
        opponent_threat(&self.game, |thinker, game, known, stop| {
            family.complete_line(thinker, game, known, stop)
        })
    }
}

/// Estimates the rating of a forced win of `moves` moves. The rating grows with the win's length,
/// with the search needed to find the win, and with the number of stones on the board.
fn rating(game: &Game, moves: usize) -> u32 {
    let is_found = |doublings: &u32| {
        let attacks = [Attack::Fours, Attack::Threats];
        attacks.into_iter().any(|attack| forced_win(game, attack, 8 << doublings).is_some())
    };
    let effort = (0..DOUBLINGS).find(is_found).unwrap_or(DOUBLINGS);
    let stones = game.occupied().count();
    (300 + 120 * moves + 6 * stones.min(40)) as u32 + 60 * effort
}

/// Returns a position's puzzle id: the FNV-1a hash of the rules, the side to move and the smallest
/// symmetric image of the board. Saved progress refers to ids, so this must never change.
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
