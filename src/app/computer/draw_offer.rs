//! Whether a level accepts a draw. All levels judge alike, and the same way every time.

use crate::ai::{Level, Limits, Proof, Score, Stop, Thinker};
use crate::engine::{Game, Side};
use crate::referee::open_lines;

const NODES: u64 = 60_000;
/// With greater winning chances than these, it stands better.
const BETTER: f32 = 0.6;
/// Little can still happen once no more than one line in so many is open.
const FEW_LINES: usize = 3;

/// Why a computer declines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reluctance {
    StandsBetter,
    TooEarly,
    /// The protocol of outside engines has no offers.
    CannotBeAsked,
}

/// What speaks against an offer from the side to move, if anything does.
pub fn objection(game: &Game, stop: &Stop) -> Option<Reluctance> {
    let limits = Limits { nodes: Some(NODES), threads: Some(1), ..Limits::default() };
    let offerers = Thinker::new(0).choose(game, Level::Master, &limits, stop)?.score;
    let can_win = open_lines::of(game, game.to_move()?.opponent()).next().is_some();
    if can_win && 1.0 - offerers.chance() > BETTER {
        return Some(Reluctance::StandsBetter);
    }
    let open = |game: &Game| Side::BOTH.map(|side| open_lines::of(game, side).count());
    let [now, at_first] = [game, &Game::new(game.rules())].map(|it| open(it).iter().sum::<usize>());
    // Some boards are lost from the start, which is no reason not to play on them.
    let is_lost = matches!(offerers, Score::Proven(Proof::Win { .. }))
        && game.moves().len() > game.rules().win();
    (!is_lost && now * FEW_LINES > at_first).then_some(Reluctance::TooEarly)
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
            (small, "", Some(Reluctance::TooEarly)),
            (rules(4, 3, 3, Rule::Freestyle), "", Some(Reluctance::TooEarly)),
            (gomoku, "h8 i9", Some(Reluctance::TooEarly)),
            (small, "b2 a2 a1", Some(Reluctance::StandsBetter)),
            (gomoku, "a1 h8 a15 h9 o1 h10 o15 h11", Some(Reluctance::StandsBetter)),
            (small, "b2 a1 c3 a3 a2 c2", None),
            (gomoku, "h8 a1 h9 a15 h10 o1", None),
        ] {
            assert_eq!(objection(&played(rules, moves), &Stop::default()), expected, "{moves}");
        }
    }
}
