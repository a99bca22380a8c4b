//! Finds forced wins, for hints, reviews and puzzles.

pub use super::attack::Attack;
use super::dispatch::family_of;
pub use super::free::threat_search::{ThreatSearchResult, search_threats};
use crate::engine::{Game, Point};

/// Returns the shortest forced win by `attack` for the side to move, or `None` if none is found
/// within `nodes`.
///
/// The win is proven. The line takes the longest defence and runs to the winning stone. Under
/// gravity `attack` is ignored, and any move may be part of the win.
pub fn forced_win(game: &Game, attack: Attack, nodes: u64) -> Option<Vec<Point>> {
    family_of(game.rules()).forced_win(game, attack, nodes)
}
