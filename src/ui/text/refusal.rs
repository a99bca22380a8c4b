//! Sentences that say why the referee refused a player's move or request.

use super::{Lang, game, opening, say};
use crate::referee::Refusal;

pub(super) fn refusal(lang: Lang, refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(why) => game::illegal(lang, why),
        Refusal::NotYourTurn(side) => say!(lang, "game.notice.not_your_turn", side = side),
        Refusal::AnswerFirst(side) => say!(lang, "game.notice.answer_first", side = side),
        Refusal::NoOffer => say!(lang, "game.notice.no_offer"),
        Refusal::NoPassing => say!(lang, "opening.no_passing"),
        Refusal::EarlyPass => say!(lang, "opening.early_pass"),
        Refusal::Opening(why) => opening::error(lang, why),
        Refusal::NothingToUndo => say!(lang, "game.notice.nothing_to_undo"),
        Refusal::NothingToRedo => say!(lang, "game.notice.nothing_to_redo"),
    }
}
