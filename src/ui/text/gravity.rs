//! The coach's sentences for games with gravity.

use super::{Lang, say};
use crate::coach::{GravityReason, WinPattern};
use crate::engine::{Point, Side};

/// Says what a move by `side` does, as a phrase that follows the move's point.
pub fn reason(lang: Lang, side: Side, reason: GravityReason) -> String {
    let foe = side.opponent();
    let at = |key, point: Point| say!(lang, key, side = side, foe = foe, point = point);
    let forced = |key, count: u32, winner, end: Option<WinPattern>| {
        let claim = say!(lang, key, foe = foe, count = count);
        match end {
            Some(end) => say!(
                lang,
                "gravity.with_best_play",
                claim = claim,
                finale = finale(lang, winner, end)
            ),
            None => claim,
        }
    };
    match reason {
        GravityReason::Decides(end) => {
            say!(lang, "gravity.merit.decides", finale = finale(lang, side, end))
        }
        GravityReason::Wins(count, end) => forced("gravity.merit.wins", count, side, Some(end)),
        GravityReason::MakesCell(point) => at("gravity.merit.cell", point),
        GravityReason::OnlySafeMove => say!(lang, "gravity.merit.only_safe"),
        GravityReason::Resists(count) => {
            say!(lang, "gravity.merit.resists", foe = foe, count = count)
        }
        GravityReason::PlaysUnder(point) => at("gravity.flaw.under", point),
        GravityReason::GivesUpCell(point) => at("gravity.flaw.own_cell", point),
        GravityReason::LeavesWin(point) => at("coach.flaw.leaves_win", point),
        GravityReason::AllowsPattern(point, end) => {
            say!(
                lang,
                "gravity.flaw.allows_finale",
                foe = foe,
                point = point,
                finale = finale(lang, foe, end)
            )
        }
        GravityReason::AllowsWin(count, end) => forced("gravity.flaw.allows_win", count, foe, end),
        GravityReason::ThrowsWin { is_drawn: true } => say!(lang, "gravity.flaw.throws_to_draw"),
        GravityReason::ThrowsWin { is_drawn: false } => say!(lang, "gravity.flaw.throws"),
        GravityReason::ThrowsWinAndLoses(count, end) => {
            forced("gravity.flaw.throws_and_loses", count, foe, end)
        }
    }
}

/// Describes how a forced win ends.
fn finale(lang: Lang, winner: Side, finale: WinPattern) -> String {
    let loser = winner.opponent();
    let (key, point, other) = match finale {
        WinPattern::Fork(first, second) => ("gravity.finale.fork", first, second),
        WinPattern::Stack(lower) => {
            ("gravity.finale.stack", lower, Point::clamped(lower.column(), lower.row() + 1))
        }
        WinPattern::NoSafeMove(cell) => ("gravity.finale.no_safe_move", cell, cell),
    };
    say!(lang, key, winner = winner, loser = loser, point = point, other = other)
}

/// Returns advice for avoiding a mistake of this kind, if there is any.
pub fn habit(lang: Lang, reason: GravityReason) -> Option<&'static str> {
    let end = match reason {
        GravityReason::PlaysUnder(_) => return Some(lang.get("gravity.habit.under")),
        GravityReason::GivesUpCell(_) => return Some(lang.get("gravity.habit.own_cell")),
        GravityReason::LeavesWin(_) => return Some(lang.get("coach.habit.ignored_four")),
        GravityReason::AllowsPattern(_, end) => end,
        GravityReason::AllowsWin(_, end) | GravityReason::ThrowsWinAndLoses(_, end) => end?,
        _ => return None,
    };
    Some(lang.get(match end {
        WinPattern::Fork(..) => "gravity.habit.fork",
        WinPattern::Stack(_) => "gravity.habit.stack",
        WinPattern::NoSafeMove(_) => "gravity.habit.no_safe_move",
    }))
}
