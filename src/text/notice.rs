//! The words for what happens in a game in progress, and for troubles with stored files.

use std::path::Path;

use super::{Lang, game, safe, say};
use crate::play::Notice;
use crate::store::Trouble;

pub fn notice(lang: Lang, notice: &Notice) -> String {
    match notice {
        Notice::Refused(why) => game::illegal(lang, *why),
        Notice::NotYourTurn(side) => say!(lang, "game.notice.not_your_turn", side = side),
        Notice::NothingToUndo => say!(lang, "game.notice.nothing_to_undo"),
        Notice::NothingToRedo => say!(lang, "game.notice.nothing_to_redo"),
        Notice::EngineFailed(player, fault) => super::engine::fault(lang, &player.name(), fault),
        Notice::Substituted(side) => say!(lang, "game.notice.substituted", side = side),
        Notice::Store(why) => trouble(lang, why),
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
    }
}

pub fn path(path: &Path) -> String {
    safe(&path.to_string_lossy())
}
