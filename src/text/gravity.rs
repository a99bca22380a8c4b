//! The coach's words under gravity.

use super::{Lang, say};
use crate::coach::{Finale, Remark};
use crate::engine::{Point, Side};

/// What a move of `side` does, to follow its point.
pub fn remark(lang: Lang, side: Side, remark: Remark) -> String {
    let foe = side.opponent();
    let at = |key, point: Point| say!(lang, key, side = side, foe = foe, point = point);
    let forced = |key, count: u32, winner, end: Option<Finale>| {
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
    match remark {
        Remark::Decides(end) => {
            say!(lang, "gravity.merit.decides", finale = finale(lang, side, end))
        }
        Remark::Wins(count, end) => forced("gravity.merit.wins", count, side, Some(end)),
        Remark::MakesCell(point) => at("gravity.merit.cell", point),
        Remark::OnlySafeMove => say!(lang, "gravity.merit.only_safe"),
        Remark::Resists(count) => say!(lang, "gravity.merit.resists", foe = foe, count = count),
        Remark::PlaysUnder(point) => at("gravity.flaw.under", point),
        Remark::GivesUpCell(point) => at("gravity.flaw.own_cell", point),
        Remark::LeavesWin(point) => at("coach.flaw.leaves_win", point),
        Remark::AllowsFinale(point, end) => {
            say!(
                lang,
                "gravity.flaw.allows_finale",
                foe = foe,
                point = point,
                finale = finale(lang, foe, end)
            )
        }
        Remark::AllowsWin(count, end) => forced("gravity.flaw.allows_win", count, foe, end),
        Remark::ThrowsWin { is_drawn: true } => say!(lang, "gravity.flaw.throws_to_draw"),
        Remark::ThrowsWin { is_drawn: false } => say!(lang, "gravity.flaw.throws"),
        Remark::ThrowsWinAndLoses(count, end) => {
            forced("gravity.flaw.throws_and_loses", count, foe, end)
        }
    }
}

fn finale(lang: Lang, winner: Side, finale: Finale) -> String {
    let loser = winner.opponent();
    let (key, point, other) = match finale {
        Finale::Fork(first, second) => ("gravity.finale.fork", first, second),
        Finale::Stack(lower) => {
            ("gravity.finale.stack", lower, Point::clamped(lower.column(), lower.row() + 1))
        }
        Finale::NoSafeMove(cell) => ("gravity.finale.no_safe_move", cell, cell),
    };
    say!(lang, key, winner = winner, loser = loser, point = point, other = other)
}

/// The habit that cures such a slip.
pub fn habit(lang: Lang, remark: Remark) -> Option<&'static str> {
    let end = match remark {
        Remark::PlaysUnder(_) => return Some(lang.get("gravity.habit.under")),
        Remark::GivesUpCell(_) => return Some(lang.get("gravity.habit.own_cell")),
        Remark::LeavesWin(_) => return Some(lang.get("coach.habit.ignored_four")),
        Remark::AllowsFinale(_, end) => end,
        Remark::AllowsWin(_, end) | Remark::ThrowsWinAndLoses(_, end) => end?,
        _ => return None,
    };
    Some(lang.get(match end {
        Finale::Fork(..) => "gravity.habit.fork",
        Finale::Stack(_) => "gravity.habit.stack",
        Finale::NoSafeMove(_) => "gravity.habit.no_safe_move",
    }))
}
