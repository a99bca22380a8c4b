//! Sentences that say why the referee refused a player's move or request.

use super::{Wording, game, opening, say};
use crate::referee::Refusal;

pub(super) fn refusal(wording: Wording, refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(why) => game::illegal(wording, why),
        Refusal::NotYourTurn(side) => say!(wording, "game.notice.not_your_turn", side = side),
        Refusal::AnswerFirst(side) => say!(wording, "game.notice.answer_first", side = side),
        Refusal::NoOffer => say!(wording, "game.notice.no_offer"),
        Refusal::NoPassing => say!(wording, "opening.no_passing"),
        Refusal::EarlyPass => say!(wording, "opening.early_pass"),
        Refusal::Opening(why) => opening::error(wording, why),
        Refusal::NothingToUndo => say!(wording, "game.notice.nothing_to_undo"),
        Refusal::NothingToRedo => say!(wording, "game.notice.nothing_to_redo"),
    }
}
