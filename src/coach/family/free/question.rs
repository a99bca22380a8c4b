//! Searches for wins and defences in study mode, under free placement, with the threat search (VCF
//! and VCT).

use crate::ai::tactics::{Attack, ThreatSearchResult, search_threats};
use crate::ai::{MAX_SOLVABLE_POINTS, Stop, Thinker};
use crate::coach::Reply;
use crate::coach::defence::likely_defences;
use crate::coach::facts::{after, with_turn};
use crate::coach::question::search::{
    NODES_FOR_A_DEFENCE, NODES_FOR_A_WIN, candidate_defences, solve_for_win, unrefuted_defences,
};
use crate::engine::{Game, Point, Side};

/// The node limit of the quick searches: for the opponent's threat, for a VCF before a VCT, and
/// for the solver's proof that there is no win.
const QUICK_NODES: u64 = 100_000;

/// Searches for a win by `attack` for the side to move. If the threat search gives up and few
/// points are free, the solver tries to prove that there is no win.
pub fn find_win(game: &Game, attack: Attack, stop: &Stop) -> Reply {
    let result = match attack {
        // The VCT search is too wide to reach the end of a long run of fours.
        Attack::Threats => match search_threats(game, Attack::Fours, QUICK_NODES, stop, true) {
            found @ ThreatSearchResult::Found(_) => found,
            _ => search_threats(game, attack, NODES_FOR_A_WIN, stop, true),
        },
        Attack::Fours => search_threats(game, attack, NODES_FOR_A_WIN, stop, true),
    };
    let is_disproven = result == ThreatSearchResult::GaveUp
        && game.free_points() <= MAX_SOLVABLE_POINTS
        && solve_for_win(game, QUICK_NODES, stop) == ThreatSearchResult::Exhausted;
    Reply::of_win_search(if is_disproven { ThreatSearchResult::Exhausted } else { result })
}

/// Searches for the moves that stop the win which the opponent would have after a pass.
pub fn find_defences(game: &Game, stop: &Stop) -> Reply {
    let (mut thinker, side) = (Thinker::new(0), game.turn());
    let Some(depth) = threat_against(game, side, stop) else { return Reply::NoThreat };
    let (moves, others_lose) = match depth {
        Depth::Shallow => stopping_threats(game, side, stop),
        Depth::Deep => likely_defences(&mut thinker, game, stop),
    };
    let is_partial = depth == Depth::Deep && !others_lose;
    Reply::of_defences(
        &unrefuted_defences(&mut thinker, game, &moves, stop),
        others_lose,
        is_partial,
    )
}

/// Returns whether a VCF or a VCT for the side to move is found, within `nodes` for each search.
fn can_win(game: &Game, nodes: u64, stop: &Stop) -> bool {
    let is_found = |attack| {
        matches!(search_threats(game, attack, nodes, stop, false), ThreatSearchResult::Found(_))
    };
    game.to_move().is_some() && [Attack::Fours, Attack::Threats].into_iter().any(is_found)
}

/// How much search it takes to find the opponent's threatened win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    /// The win is found so quickly that every defence can be tried against it.
    Shallow,
    /// The win takes a long search, so only the most likely defences can be tried.
    Deep,
}

/// Returns how deep the opponent's win by threats is if `side` passes, or `None` if none is found.
fn threat_against(game: &Game, side: Side, stop: &Stop) -> Option<Depth> {
    let passed = with_turn(game, side.opponent());
    if can_win(&passed, QUICK_NODES, stop) {
        return Some(Depth::Shallow);
    }
    matches!(find_win(&passed, Attack::Threats, stop), Reply::Win(_)).then_some(Depth::Deep)
}

/// Returns the moves after which the opponent has no known win by threats, and whether all the
/// other moves are proven to lose.
fn stopping_threats(game: &Game, side: Side, stop: &Stop) -> (Vec<Point>, bool) {
    let (mut moves, mut others_lose) = (Vec::new(), true);
    for (point, later) in candidate_defences(game, can_win, stop) {
        // A four has to be blocked, and is no defence if the threat is still there afterwards.
        match threat_outlasts_blocks(&later, side, stop) {
            Some(true) => others_lose = false,
            Some(false) | None => moves.push(point),
        }
    }
    (moves, others_lose)
}

/// Returns whether the opponent of `side` still threatens to win once the side to move has blocked
/// a four, and each further four that this makes. Each side picks the block that suits it. Returns
/// `None` if there is no four that can be blocked.
fn threat_outlasts_blocks(game: &Game, side: Side, stop: &Stop) -> Option<bool> {
    let remains = game.blocks().into_iter().filter_map(|block| after(game, block)).map(|later| {
        threat_outlasts_blocks(&later, side, stop).unwrap_or_else(|| {
            can_win(&with_turn(&later, side.opponent()), NODES_FOR_A_DEFENCE, stop)
        })
    });
    if game.turn() == side { remains.min() } else { remains.max() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rule;
    use crate::engine::testing::{played, points, rules};

    #[test]
    fn a_four_defends_even_if_its_block_is_a_four_too() {
        let game = played(rules(3, 3, 3, Rule::Freestyle), "a1 b2 c3");
        let (mut moves, others_lose) = stopping_threats(&game, Side::O, &Stop::default());
        moves.sort_by_key(Point::to_string);
        assert_eq!((moves, others_lose), (points("a2 b1 b3 c2"), true));
    }

    #[test]
    fn a_threat_that_takes_a_long_search_is_still_a_threat() {
        let game = played(rules(15, 15, 5, Rule::Freestyle), "j10 l8 m7 j6 k7 j7 j8");
        assert_eq!(threat_against(&game, Side::O, &Stop::default()), Some(Depth::Deep));
    }
}
