//! The part of a review that the insights keep.

use serde::{Deserialize, Serialize};

use crate::coach::facts::{winning_points, with_turn};
use crate::coach::{Cause, Pupil, Review, family};
use crate::engine::{Game, Side};
use crate::record::Record;

/// The slips whose chances can be counted on the board, however strong the opponent is.
pub const PLAIN_CAUSES: [Cause; 3] = [Cause::MissedWin, Cause::IgnoredFour, Cause::IgnoredThree];

/// How many slips of one cause a player made, and how many chances they had to make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub slips: u32,
    pub chances: u32,
}

/// What a review found about one side's play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    /// The accuracy from 0 to 100, or `None` if the side had no judged move.
    pub accuracy: Option<f32>,
    /// The level that the side's moves suggest.
    pub level: u8,
    /// The number of moves made while the side had something to lose.
    pub live_moves: u32,
    /// The tally for each of [`PLAIN_CAUSES`].
    pub plain: [Tally; 3],
    /// The cause of the side's first lesson.
    pub lesson: Option<Cause>,
}

/// The part of a review that is saved for the insights.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Digest {
    /// The side and the cause of each slip.
    pub slips: Vec<(Side, Cause)>,
    /// The play of X and of O. `None` if the digest was stored without it.
    pub sides: Option<[Performance; 2]>,
}

impl Digest {
    pub fn of(review: &Review, record: &Record) -> Digest {
        let performance = |side| {
            let teaching =
                review.clone().teach(record, Pupil { side: Some(side), ..Pupil::default() });
            let own = review.moves.iter().filter(|it| it.side == side);
            Performance {
                accuracy: review.accuracy(side),
                level: teaching.level,
                live_moves: own.filter(|it| it.had_a_chance()).count() as u32,
                plain: plain_tallies(review, &record.game, side),
                lesson: teaching.lessons.first().and_then(|lesson| lesson.slip.cause),
            }
        };
        // A solver also finds slips that no person could have seen, and those teach nothing.
        let is_solved = family::of(record.game.rules()).proves_by_solving();
        let visible = review.moves.iter().filter(|it| !is_solved || it.lowest_level.is_some());
        let slips = visible.filter_map(|it| Some((it.side, it.cause?))).collect();
        Digest { slips, sides: Some(Side::BOTH.map(performance)) }
    }
}

/// Counts the wins within two moves and the fours and open threes that `side` faced, and how many
/// of each it missed.
///
/// A chance that lasts from a miss on the move before is not counted again. Only a weak opponent
/// lets it last, so the count would otherwise depend on the opponent.
fn plain_tallies(review: &Review, game: &Game, side: Side) -> [Tally; 3] {
    let (family, mut tallies) = (family::of(game.rules()), [Tally::default(); 3]);
    let mut has_just_missed = false;
    for (index, judgement) in review.judged().filter(|(_, it)| it.side == side) {
        let (position, foe) = (game.after(index), side.opponent());
        let faces_four = !winning_points(&position, foe).is_empty();
        let can_win = !winning_points(&position, side).is_empty()
            || (!faces_four && !family.forks(&position, side).is_empty());
        let neglects = |later: &Game| family.neglect(&position, later, None).is_some();
        let (kind, is_missed) = if can_win {
            (0, judgement.cause == Some(Cause::MissedWin))
        } else if neglects(&with_turn(&position, foe)) {
            (if faces_four { 1 } else { 2 }, neglects(&game.after(index + 1)))
        } else {
            has_just_missed = false;
            continue;
        };
        if !std::mem::replace(&mut has_just_missed, is_missed) {
            tallies[kind].chances += 1;
            tallies[kind].slips += u32::from(is_missed);
        }
    }
    tallies
}
