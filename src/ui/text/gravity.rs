//! The coach's sentences for games with gravity.

use super::{Cell, Wording, say};
use crate::coach::{GravityReason, WinPattern};
use crate::engine::{Point, Side};

/// Says what a move by `side` does, as a phrase that follows the move's point.
pub fn reason(wording: Wording, side: Side, reason: GravityReason) -> String {
    let foe = side.opponent();
    let at = |key, point: Point| say!(wording, key, side = side, foe = foe, point = point);
    let cell = |key, point| say!(wording, key, side = side, foe = foe, point = Cell(point));
    let forced = |key, count: u32, winner, end: Option<WinPattern>| {
        let claim = say!(wording, key, foe = foe, count = count);
        match end {
            Some(end) => say!(
                wording,
                "gravity.with_best_play",
                claim = claim,
                finale = finale(wording, winner, end)
            ),
            None => claim,
        }
    };
    match reason {
        GravityReason::Decides(end) => {
            say!(wording, "gravity.merit.decides", finale = finale(wording, side, end))
        }
        GravityReason::Wins(count, end) => forced("gravity.merit.wins", count, side, Some(end)),
        GravityReason::MakesCell(point) => cell("gravity.merit.cell", point),
        GravityReason::OnlySafeMove => say!(wording, "gravity.merit.only_safe"),
        GravityReason::Resists(count) => {
            say!(wording, "gravity.merit.resists", foe = foe, count = count)
        }
        GravityReason::LosesLead => say!(wording, "gravity.flaw.loses_lead", foe = foe),
        GravityReason::PlaysUnder(point) => at("gravity.flaw.under", point),
        GravityReason::GivesUpCell(point) => cell("gravity.flaw.own_cell", point),
        GravityReason::LeavesWin(point) => at("coach.flaw.leaves_win", point),
        GravityReason::AllowsPattern(point, end) => {
            say!(
                wording,
                "gravity.flaw.allows_finale",
                foe = foe,
                point = point,
                finale = finale(wording, foe, end)
            )
        }
        GravityReason::AllowsWin(count, end) => forced("gravity.flaw.allows_win", count, foe, end),
        GravityReason::ThrowsWin { is_drawn: true } => say!(wording, "gravity.flaw.throws_to_draw"),
        GravityReason::ThrowsWin { is_drawn: false } => say!(wording, "gravity.flaw.throws"),
        GravityReason::ThrowsWinAndLoses(count, end) => {
            forced("gravity.flaw.throws_and_loses", count, foe, end)
        }
    }
}

/// Describes how a forced win ends.
fn finale(wording: Wording, winner: Side, finale: WinPattern) -> String {
    let loser = winner.opponent();
    let (key, point, other) = match finale {
        WinPattern::Fork(first, second) => ("gravity.finale.fork", first, second),
        WinPattern::Stack(lower) => {
            ("gravity.finale.stack", lower, Point::clamped(lower.column(), lower.row() + 1))
        }
        WinPattern::NoSafeMove(cell) => {
            let key = "gravity.finale.no_safe_move";
            return say!(wording, key, winner = winner, loser = loser, point = Cell(cell));
        }
    };
    say!(wording, key, winner = winner, loser = loser, point = point, other = other)
}
