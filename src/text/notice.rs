//! The words for what happens in a game in progress, and for troubles with stored files.

use std::path::Path;

use super::{Lang, game, safe, say};
use crate::computer::Reluctance;
use crate::contest::Refusal;
use crate::play::Notice;
use crate::store::{Slip, SlipKind, Trouble};

pub fn notice(lang: Lang, notice: &Notice) -> String {
    match notice {
        Notice::Refused(why) => refusal(lang, *why),
        Notice::Declined(side, why) => {
            let key = match why {
                None => "game.offer.declined",
                Some(Reluctance::StandsBetter) => "game.offer.stands_better",
                Some(Reluctance::TooEarly) => "game.offer.too_early",
                Some(Reluctance::CannotBeAsked) => "game.offer.cannot_be_asked",
            };
            say!(lang, key, side = side)
        }
        Notice::EngineFailed(player, failure) => {
            super::engine::failure(lang, &player.name(), failure)
        }
        Notice::Substituted(side) => say!(lang, "game.notice.substituted", side = side),
        Notice::Friend(friend, news) => super::friend::news(lang, friend, news),
        Notice::Store(why) => trouble(lang, why),
    }
}

pub(super) fn refusal(lang: Lang, refusal: Refusal) -> String {
    match refusal {
        Refusal::Illegal(why) => game::illegal(lang, why),
        Refusal::NotYourTurn(side) => say!(lang, "game.notice.not_your_turn", side = side),
        Refusal::AnswerFirst(side) => say!(lang, "game.notice.answer_first", side = side),
        Refusal::NoOffer => say!(lang, "game.notice.no_offer"),
        Refusal::NoPassing => say!(lang, "opening.no_passing"),
        Refusal::Opening(why) => super::opening::objection(lang, why),
        Refusal::NothingToUndo => say!(lang, "game.notice.nothing_to_undo"),
        Refusal::NothingToRedo => say!(lang, "game.notice.nothing_to_redo"),
    }
}

pub fn trouble(lang: Lang, trouble: &Trouble) -> String {
    let cause = |why: &std::io::Error| super::record::system_error(lang, &why.into());
    match trouble {
        Trouble::NoHome => say!(lang, "game.store.no_home"),
        Trouble::Unwritable(file, why) => {
            say!(lang, "game.store.unwritable", path = path(file), cause = cause(why))
        }
        Trouble::Unreadable(file, why) => {
            say!(lang, "game.store.unreadable", path = path(file), cause = cause(why))
        }
        Trouble::SetAside(file) => say!(lang, "game.store.set_aside", path = path(file)),
        Trouble::Damaged(file) => say!(lang, "game.store.damaged", path = path(file)),
        Trouble::Newer(file) => say!(lang, "game.store.newer", path = path(file)),
        Trouble::Unsupported(file, why) => {
            let cause = super::record::error(lang, why);
            say!(lang, "game.store.unsupported", path = path(file), cause = cause)
        }
        Trouble::Slips(file, all) => slips(lang, file, all),
    }
}

/// The first few in full, so that the board stays in view, and the lines of the rest.
fn slips(lang: Lang, file: &Path, slips: &[Slip]) -> String {
    let (first, rest) = slips.split_at(slips.len().min(3));
    let file = path(Path::new(file.file_name().unwrap_or_default()));
    let in_full =
        |it: &Slip| say!(lang, "game.slip.at", file = file, line = it.line, what = slip(lang, it));
    let lines =
        Vec::from_iter(rest.iter().take(6).map(|slip| format!("{} {}", slip.line, slip.key)))
            .join(", ");
    let more = (!rest.is_empty()).then(|| say!(lang, "game.slip.more", lines = lines));
    Vec::from_iter(first.iter().map(in_full).chain(more)).join(" ")
}

fn slip(lang: Lang, Slip { key, kind, .. }: &Slip) -> String {
    match *kind {
        SlipKind::Broken => say!(lang, "game.slip.broken", key = key),
        SlipKind::BadValue(takes) => say!(lang, "game.slip.bad_value", key = key, takes = takes),
        SlipKind::Misfit => say!(lang, "game.slip.misfit", key = key),
        SlipKind::Unknown(None) => say!(lang, "game.slip.unknown", key = key),
        SlipKind::Unknown(Some(known)) => {
            say!(lang, "game.slip.misspelt", key = key, known = known)
        }
        SlipKind::BelongsUnderBoard => say!(lang, "game.slip.under_board", key = key),
        SlipKind::BelongsAboveBoard => say!(lang, "game.slip.above_board", key = key),
    }
}

pub fn path(path: &Path) -> String {
    safe(&path.to_string_lossy())
}
