//! Decides whether a level accepts a draw offer. The decision is deterministic and the same for all
//! levels.

use crate::ai::{Level, Limits, Proof, Score, Stop, Thinker};
use crate::engine::{Game, Side};
use crate::referee::open_lines;

/// The node limit of the search that evaluates the position.
const NODES: u64 = 60_000;
/// The computer declines if its winning chance is above this value.
const MAX_CHANCE_TO_ACCEPT: f32 = 0.6;
/// A game is close enough to a draw once the share of winning lines that are still open is at most
/// 1 divided by this number.
const OPEN_LINES_DIVISOR: usize = 3;

/// Why a computer declines a draw offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclineReason {
    StandsBetter,
    TooEarly,
    /// The protocol of external engines has no draw offers.
    CannotBeAsked,
}

/// Returns why the computer declines a draw offer from the side to move, or `None` if it accepts.
pub fn reason_to_decline(game: &Game, stop: &Stop) -> Option<DeclineReason> {
    let limits = Limits { nodes: Some(NODES), threads: Some(1), ..Limits::default() };
    let offerer_score = Thinker::new(0).choose(game, Level::Master, &limits, stop)?.score;
    let can_win = open_lines::of(game, game.to_move()?.opponent()).next().is_some();
    if can_win && 1.0 - offerer_score.chance() > MAX_CHANCE_TO_ACCEPT {
        return Some(DeclineReason::StandsBetter);
    }
    let open = |game: &Game| Side::BOTH.map(|side| open_lines::of(game, side).count());
    let [now, at_first] = [game, &Game::new(game.rules())].map(|it| open(it).iter().sum::<usize>());
    // Some boards are lost from the start, so a proven loss counts only after a few moves.
    let is_lost = matches!(offerer_score, Score::Proven(Proof::Win { .. }))
        && game.moves().len() > game.rules().win();
    (!is_lost && now * OPEN_LINES_DIVISOR > at_first).then_some(DeclineReason::TooEarly)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{played, rules};
    use crate::engine::{Rule, Rules};

    #[test]
    fn a_draw_is_accepted_only_when_not_better_and_little_is_left() {
        let (small, gomoku) = (Rules::default(), rules(15, 15, 5, Rule::Freestyle));
        for (rules, moves, expected) in [
            (small, "", Some(DeclineReason::TooEarly)),
            (rules(4, 3, 3, Rule::Freestyle), "", Some(DeclineReason::TooEarly)),
            (gomoku, "h8 i9", Some(DeclineReason::TooEarly)),
            (small, "b2 a2 a1", Some(DeclineReason::StandsBetter)),
            (gomoku, "a1 h8 a15 h9 o1 h10 o15 h11", Some(DeclineReason::StandsBetter)),
            (small, "b2 a1 c3 a3 a2 c2", None),
            (gomoku, "h8 a1 h9 a15 h10 o1", None),
        ] {
            assert_eq!(
                reason_to_decline(&played(rules, moves), &Stop::default()),
                expected,
                "{moves}"
            );
        }
    }
}
