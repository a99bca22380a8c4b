//! The questions that a person can ask in a study: is there a forced win, is there one by fours or
//! by threats, and which moves stop the opponent's win?

mod any_win;
mod reply;
pub(super) mod search;
#[cfg(test)]
mod tests;

pub use reply::Reply;

use super::family;
use crate::ai::Stop;
use crate::ai::tactics::Attack;
use crate::engine::Game;

/// A question that a person can ask about the position in a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Can the side to move force a win in any way, quiet moves included?
    Win,
    /// Can the side to move win by continuous fours (VCF)?
    Fours,
    /// Can the side to move win by continuous threats (VCT)?
    Threats,
    /// Which moves stop the opponent's forced win?
    Defences,
}

/// Answers a question about the side to move. Returns `None` if the game is over. Under gravity,
/// any forced win answers both `Fours` and `Threats`.
pub fn ask(game: &Game, question: Question, stop: &Stop) -> Option<Reply> {
    let family = family::of(game.rules());
    game.to_move().map(|_| match question {
        Question::Win => any_win::find(game, stop),
        Question::Fours => family.find_win(game, Attack::Fours, stop),
        Question::Threats => family.find_win(game, Attack::Threats, stop),
        Question::Defences => family.find_defences(game, stop),
    })
}
