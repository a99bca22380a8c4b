//! Chooses the puzzles of a worksheet. It saves nothing, since nobody has tried them yet.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::ai::Stop;
use crate::coach::Puzzle;

/// Picks up to `count` of the `candidates` at random, and returns them with the easiest first.
///
/// A defence from the user's own game needs a search of some seconds to find its answer, and
/// `on_search` is told how many puzzles have been picked before each. If no move holds, another
/// puzzle takes its place.
pub fn worksheet_puzzles(
    mut candidates: Vec<&Puzzle>,
    count: usize,
    seed: u64,
    mut on_search: impl FnMut(usize),
) -> Vec<Puzzle> {
    candidates.shuffle(&mut SmallRng::seed_from_u64(seed));
    let mut picked = Vec::new();
    for puzzle in candidates {
        if picked.len() == count {
            break;
        } else if puzzle.needs_a_check() {
            on_search(picked.len());
            picked.extend(puzzle.with_all_defences(&Stop::default()));
        } else {
            picked.push(puzzle.clone());
        }
    }
    picked.sort_by_key(|puzzle| puzzle.rating);
    picked
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::coach::{Theme, puzzles};
    use crate::engine::Rules;
    use crate::engine::testing::{played, points};

    #[test]
    fn a_seed_picks_the_same_different_puzzles_with_the_easiest_first() {
        let pick = |seed| worksheet_puzzles(puzzles().iter().collect(), 30, seed, |_| ());
        let picked = pick(1);
        assert_eq!(BTreeSet::from_iter(picked.iter().map(|it| &it.id)).len(), 30);
        assert!(picked.is_sorted_by_key(|it| it.rating));
        assert!(picked == pick(1) && picked != pick(2));
    }

    #[test]
    fn an_own_slip_gets_every_defence_and_is_left_out_if_none_holds() {
        let slip = |moves: &str, solution| Puzzle {
            id: moves.to_owned(),
            game: played(Rules::default(), moves),
            solution: points(solution),
            theme: Theme::Slip,
            rating: 600,
        };
        // Only an edge holds against opposite corners, and nothing holds against a fork.
        let (corners, fork) = (slip("a1 b2 c3", "a3"), slip("a1 b1 b2 c3 a3", "a2"));
        for seed in 0..4 {
            let picked = worksheet_puzzles(vec![&fork, &corners], 1, seed, |_| ());
            let holds = BTreeSet::from_iter(picked[0].solution.iter().copied());
            assert_eq!((picked.len(), holds), (1, points("a2 b1 b3 c2").into_iter().collect()));
        }
    }
}
