//! Words the coach's hint in a game, whether it is for a move or for a step of an opening.

use super::{Wording, coach, opening};
use crate::app::GameHint;

pub fn game_hint(wording: Wording, hint: &GameHint) -> String {
    match hint {
        GameHint::Move(hint) => coach::hint(wording, hint),
        GameHint::OpeningStep(hint) => opening::hint(wording, hint),
    }
}
