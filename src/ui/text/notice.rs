//! Sentences for the notices of a session, and for errors with stored files.

use std::path::Path;

use super::refusal::refusal;
use super::{Lang, Wording, safe, say};
use crate::app::Notice;
use crate::app::computer::DeclineReason;
use crate::store::{SkipReason, SkippedLine, StoreError};

pub fn notice(wording: Wording, notice: &Notice) -> String {
    match notice {
        Notice::Refused(why) => refusal(wording, *why),
        Notice::Declined(side, why) => {
            let key = match why {
                None => "game.offer.declined",
                Some(DeclineReason::StandsBetter) => "game.offer.stands_better",
                Some(DeclineReason::TooEarly) => "game.offer.too_early",
                Some(DeclineReason::CannotBeAsked) => "game.offer.cannot_be_asked",
            };
            say!(wording, key, side = side)
        }
        Notice::EngineFailed(player, failure) => {
            super::engine::failure(wording.lang, &player.name(), failure)
        }
        Notice::Substituted(side) => say!(wording, "game.notice.substituted", side = side),
        Notice::Friend(friend, news) => super::friend::news(wording, friend, news),
        Notice::Message(news) => super::message::news(wording, *news),
        Notice::Store(why) => store_error(wording.lang, why),
    }
}

/// Returns the message to print on exit if `notice` says that the final save failed.
pub fn unsaved(lang: Lang, notice: &Notice) -> Option<String> {
    let Notice::Store(StoreError::Unwritable(file, why)) = notice else { return None };
    let cause = super::record::system_error(lang, &why.into());
    Some(say!(lang, "game.store.unsaved", path = path(file), cause = cause))
}

/// Returns the message for an error with a stored file.
pub fn store_error(lang: Lang, error: &StoreError) -> String {
    let cause = |why: &std::io::Error| super::record::system_error(lang, &why.into());
    match error {
        StoreError::NoHome => say!(lang, "game.store.no_home"),
        StoreError::Unwritable(file, why) => {
            say!(lang, "game.store.unwritable", path = path(file), cause = cause(why))
        }
        StoreError::Unreadable(file, why) => {
            say!(lang, "game.store.unreadable", path = path(file), cause = cause(why))
        }
        StoreError::SetAside(file) => say!(lang, "game.store.set_aside", path = path(file)),
        StoreError::Damaged(file) => say!(lang, "game.store.damaged", path = path(file)),
        StoreError::DamagedGames(file, lines) => {
            let (count, line) = (lines.len(), lines.first().unwrap_or(&1));
            say!(lang, "game.store.damaged_games", path = path(file), count = count, line = line)
        }
        StoreError::Newer(file) => say!(lang, "game.store.newer", path = path(file)),
        StoreError::Unsupported(file, why) => {
            let cause = super::record::error(lang, why);
            say!(lang, "game.store.unsupported", path = path(file), cause = cause)
        }
        StoreError::WouldNotOpen(loss) => {
            say!(lang, "game.store.would_not_open", cause = super::record::loss(lang, *loss))
        }
        StoreError::GameForked => say!(lang, "game.store.game_forked"),
        StoreError::StudyForked => say!(lang, "game.store.study_forked"),
        StoreError::SeriesShared => say!(lang, "game.store.series_shared"),
        StoreError::SeriesReplaced => say!(lang, "game.store.series_replaced"),
        StoreError::SkippedLines(file, all) => skipped(lang, file, all),
    }
}

/// Describes the lines of a settings file that were skipped. Only the first three get a full
/// sentence, so that the message does not cover the board; the next six are just listed.
fn skipped(lang: Lang, file: &Path, skipped: &[SkippedLine]) -> String {
    let (first, rest) = skipped.split_at(skipped.len().min(3));
    let file = path(Path::new(file.file_name().unwrap_or_default()));
    let in_full = |it: &SkippedLine| {
        say!(lang, "game.skipped.at", file = file, line = it.line, what = why_skipped(lang, it))
    };
    let lines =
        Vec::from_iter(rest.iter().take(6).map(|line| format!("{} {}", line.line, line.key)))
            .join(", ");
    let more = (!rest.is_empty()).then(|| say!(lang, "game.skipped.more", lines = lines));
    lang.paragraph(&Vec::from_iter(first.iter().map(in_full).chain(more)))
}

fn why_skipped(lang: Lang, SkippedLine { key, kind, .. }: &SkippedLine) -> String {
    match *kind {
        SkipReason::Broken => say!(lang, "game.skipped.broken", key = key),
        SkipReason::BadValue(takes) => {
            say!(lang, "game.skipped.bad_value", key = key, takes = takes)
        }
        SkipReason::Incompatible => say!(lang, "game.skipped.misfit", key = key),
        SkipReason::Unknown(None) => say!(lang, "game.skipped.unknown", key = key),
        SkipReason::Unknown(Some(known)) => {
            say!(lang, "game.skipped.misspelt", key = key, known = known)
        }
        SkipReason::BelongsUnderBoard => say!(lang, "game.skipped.under_board", key = key),
        SkipReason::BelongsAboveBoard => say!(lang, "game.skipped.above_board", key = key),
    }
}

/// Returns a path as text that is safe to print.
pub fn path(path: &Path) -> String {
    safe(&path.to_string_lossy())
}
