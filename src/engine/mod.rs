//! The rules of k in a row, as a pure state machine: no I/O, clock or randomness.
//!
//! Start with [`Game`], which holds a position and its moves. Its [`Rules`] give the board's size,
//! the line length k and the [`Rule`].
//!
//! ```
//! use inarow::engine::{Game, Outcome, Rule, Rules, Side};
//!
//! let mut game = Game::new(Rules::new(3, 3, 3, Rule::Freestyle)?);
//! for point in ["a1", "a2", "b2", "a3"] {
//!     assert_eq!(game.play(point.parse()?)?, Outcome::Continue);
//! }
//! let outcome = game.play("c3".parse()?)?;
//! assert_eq!(outcome.winner(), Some(Side::X));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod clock;
pub(crate) mod fouls;
mod game;
pub(crate) mod grid;
pub(crate) mod key;
pub(crate) mod opening;
mod point;
mod rule;
mod rules;
mod side;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

pub use fouls::Foul;
pub use game::{Game, IllegalMove, Outcome, SetupError};
pub use point::{Move, ParsePointError, Point};
pub use rule::Rule;
pub(crate) use rule::{Fouls, Placement, WinningLine};
pub use rules::{Rules, RulesError};
pub use side::Side;
