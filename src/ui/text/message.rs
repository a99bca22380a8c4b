//! Sentences for playing a friend by message.

use super::refusal::refusal;
use super::{Lang, Naming, Wording, friend, game, say};
use crate::app::MessageNotice;
use crate::net::by_message::{LineError, MessageGame, StepError};

pub fn news(wording: Wording, news: MessageNotice) -> String {
    let key = match news {
        MessageNotice::LineRefused(why) => match why {
            LineError::TooShort => "message.refused.too_short",
            LineError::Invitation => "message.refused.invitation",
            LineError::Damaged => "message.refused.damaged",
            LineError::Newer => "message.refused.newer",
            LineError::Illegal => "message.refused.illegal",
            LineError::SeveralGames => "message.refused.several",
            LineError::Own => "message.refused.own",
            LineError::Old => "message.refused.old",
            LineError::Changed => "message.refused.changed",
            LineError::Ahead => "message.refused.ahead",
        },
        MessageNotice::StepRefused(why) => match why {
            StepError::Refused(why) => return refusal(wording, why),
            StepError::FriendsTurn => "message.friends_turn",
            StepError::OfferTooEarly => "message.offer.too_early",
            StepError::AlreadyOffered => "message.offer.unsent",
            StepError::TooManyOffers => "message.offer.too_many",
            StepError::NothingUnsent => "message.nothing_unsent",
        },
        MessageNotice::LineWithdrawn => "message.withdrawn",
        MessageNotice::ChangedElsewhere => "message.changed_elsewhere",
    };
    say!(wording, key)
}

/// Returns the sentence for `key`, with the friend's name inside it.
pub fn to_friend(lang: Lang, key: &'static str, game: &MessageGame) -> String {
    // Unlike plain mode's wording, this one puts a space between Chinese and a Latin name.
    let wording = Wording::new(lang, Naming::Letters);
    say!(wording, key, name = friend::as_object(lang, game.friend()))
}

/// Describes the open draw offer, whoever made it. Returns `None` if there is none.
pub fn offer(lang: Lang, game: &MessageGame) -> Option<String> {
    let key = match game.offerer()? == game.seat() {
        true if game.is_users_turn() => "message.offer.unsent",
        true => "message.offer.sent",
        false => "friend.offer.asks",
    };
    Some(friend::about(lang, key, game.friend()))
}

/// Returns whom an unfinished game is played with, and its board and whose turn it is.
pub fn summary(lang: Lang, game: &MessageGame) -> [String; 2] {
    let key = if game.is_users_turn() { "message.list.yours" } else { "message.list.theirs" };
    let (terms, count) = (friend::terms(lang, game.terms()), game.contest().game().moves().len());
    [game::friend(lang, game.friend()), say!(lang, key, terms = terms, count = count)]
}
