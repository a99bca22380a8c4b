//! Words the coach's hint in a game, whether it is for a move or for a step of an opening.

use super::{Lang, coach, opening};
use crate::app::GameHint;

pub fn game_hint(lang: Lang, hint: &GameHint) -> String {
    match hint {
        GameHint::Move(hint) => coach::hint(lang, hint),
        GameHint::OpeningStep(hint) => opening::hint(lang, hint),
    }
}
