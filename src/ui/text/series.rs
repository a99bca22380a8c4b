//! The names of a series' two players, and the labels of its score.

use super::{Wording, game, say};
use crate::engine::Side;
use crate::referee::player::Player;
use crate::referee::{Seat, Series};

/// Returns a label and a count for each column of the score. The labels are Won, Tied and Lost when
/// exactly one player is a local person, and otherwise name the players.
pub fn score(wording: Wording, series: &Series) -> [(String, u32); 3] {
    let [first, tied, second] = series.score;
    let label = |seat: Seat| {
        let side = if seat == series.opener { Side::X } else { Side::O };
        participant(wording, series, seat).unwrap_or(wording.side(side).to_owned())
    };
    let own = |won, lost| {
        [(say!(wording, "game.score.won"), won), (say!(wording, "game.score.lost"), lost)]
    };
    let [left, right] = match series.players.each_ref().map(Player::is_human) {
        [true, false] => own(first, second),
        [false, true] => own(second, first),
        _ => [(label(Seat::First), first), (label(Seat::Second), second)],
    };
    [left, (say!(wording, "game.score.tied"), tied), right]
}

/// Returns what to call the player in `seat`. Two players with the same name become "A" and "B"
/// once they have swapped colours; before that the result is `None`, as the colour tells them
/// apart.
pub fn participant(wording: Wording, series: &Series, seat: Seat) -> Option<String> {
    let [own, other] =
        [seat, seat.other()].map(|it| game::player(wording, &series.players[it.index()]));
    if own != other {
        return Some(own);
    }
    let name = if own == wording.lang.get("game.human") {
        wording.lang.get("game.score.player")
    } else {
        &own
    };
    series.has_swapped.then(|| format!("{name} {}", ["A", "B"][seat.index()]))
}
