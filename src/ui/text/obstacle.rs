//! Sentences about what a rule puts in a move's way: a blocked line or a forbidden point.

use super::{Wording, game, say};
use crate::coach::{BlockedLine, Forbidden};
use crate::engine::{Game, IllegalMove, Point};

/// Names a foul, with the stones of its threes: "double three with f8 g8 and h9 h10".
pub(super) fn foul(wording: Wording, forbidden: Forbidden) -> String {
    let foul = game::foul(wording.lang, forbidden.foul);
    let Some([first, second]) = forbidden.threes else { return foul.to_owned() };
    say!(wording, "coach.obstacle.threes", foul = foul, first = first[..], second = second[..])
}

/// Names the stones that block a line: "blocked at both ends by b5 and h5".
pub(super) fn ends(wording: Wording, line: BlockedLine) -> String {
    say!(wording, "coach.obstacle.ends", first = line.ends[0], second = line.ends[1])
}

/// Says why a move in `game` is illegal. A double three comes with its stones.
pub fn illegal(wording: Wording, game: &Game, why: IllegalMove) -> String {
    match why {
        IllegalMove::Forbidden(point, _) if let Some(it) = Forbidden::at(game, point) => {
            say!(wording, "game.illegal.forbidden", point = point, foul = foul(wording, it))
        }
        _ => game::illegal(wording, why),
    }
}

/// Says that the four which the side to move faces may not be blocked, or has a far end.
pub(super) fn about_four(wording: Wording, game: &Game) -> Option<String> {
    if let Some(it) = Forbidden::block(game) {
        let (side, foul) = (game.turn(), foul(wording, it));
        let key = "coach.obstacle.forbidden";
        return Some(say!(wording, key, point = it.point, side = side, foul = foul));
    }
    let is_far_end = |&point: &Point| BlockedLine::after_far_end(game, point).is_some();
    let point = game.blocks().into_iter().find(is_far_end)?;
    Some(say!(wording, "coach.obstacle.far_end", point = point))
}
