//! Tests that the numbered levels behave as a person would expect of them.

use std::collections::HashSet;

use rand::seq::IteratorRandom;
use rand::{SeedableRng, rngs::SmallRng};

use super::testing::winner;
use super::*;
use crate::engine::testing::*;
use crate::engine::{Game, Point, Rule, Rules, Side};

fn gomoku() -> Rules {
    rules(15, 15, 5, Rule::Freestyle)
}

fn choose(thinker: &mut Thinker, game: &Game, level: Level) -> Point {
    let limits = Limits { nodes: Some(20_000), threads: Some(1), ..Limits::default() };
    thinker.choose(game, level, &limits, &Stop::default()).unwrap().point
}

/// Returns in how many of 400 tries the level plays one of the `wanted` points.
fn plays(game: &Game, level: u8, wanted: &str) -> usize {
    let (mut thinker, wanted) = (Thinker::new(1), points(wanted));
    (0..400)
        .filter(|_| wanted.contains(&choose(&mut thinker, game, Level::Numbered(level))))
        .count()
}

/// Returns the share of games against `level` that X wins by taking immediate wins and otherwise
/// playing at random.
fn wins_of_a_child(rules: Rules, level: u8) -> f64 {
    const GAMES: u32 = 1_000;
    let (mut rng, mut thinker) = (SmallRng::seed_from_u64(1), Thinker::new(1));
    let is_won = |_: &u32| {
        let mut game = Game::new(rules);
        while let Some(side) = game.to_move() {
            let win = game.legal_moves().find(|&point| game.would_win(point, Side::X));
            let point = match side {
                Side::X => win.or(game.legal_moves().choose(&mut rng)).unwrap(),
                Side::O => choose(&mut thinker, &game, Level::Numbered(level)),
            };
            game.play(point).unwrap();
        }
        game.outcome().winner() == Some(Side::X)
    };
    (0..GAMES).filter(is_won).count() as f64 / f64::from(GAMES)
}

#[test]
fn a_child_beats_the_first_levels_at_tic_tac_toe_and_less_often_each_step_up() {
    let wins = Vec::from_iter((1..=12).map(|level| wins_of_a_child(Rules::default(), level)));
    println!("wins against levels 1 to 12: {wins:?}");
    assert!(wins[0] > 0.55 && (0.2..0.3).contains(&wins[3]) && wins[11] < 0.02, "{wins:?}");
    assert!(wins[..8].is_sorted_by(|lower, higher| lower > higher), "{wins:?}");
}

#[test]
fn a_child_beats_the_first_level_at_four_in_a_row() {
    let wins = Vec::from_iter((1..=6).map(|level| wins_of_a_child(Rules::FOUR_IN_A_ROW, level)));
    println!("wins against levels 1 to 6 under gravity: {wins:?}");
    assert!(wins[0] > 0.5 && wins.is_sorted_by(|lower, higher| lower > higher), "{wins:?}");
}

#[test]
fn three_steps_up_the_ladder_win_most_games_on_any_board() {
    // X wins 6x6 with four by force, and from about level 10 on it beats any opponent.
    for (board, lowers) in [
        (rules(6, 6, 4, Rule::Freestyle), &[1, 4][..]),
        (rules(9, 9, 5, Rule::Renju), &[1, 4, 7, 10]),
        (rules(13, 13, 6, Rule::Exact), &[1, 4, 7]),
        (gomoku(), &[1, 4, 7, 10]),
        (rules(15, 15, 5, Rule::Caro), &[1, 7]),
        (rules(15, 15, 5, Rule::Omok), &[4, 10]),
        (Rules::FOUR_IN_A_ROW, &[1, 4, 7, 10]),
    ] {
        for &lower in lowers {
            let levels = [lower + 3, lower].map(Level::Numbered);
            let mut wins = [0; 2];
            for seed in 0..30 {
                let x = seed as usize % 2;
                let side = winner(board, [levels[x], levels[1 - x]], seed);
                side.into_iter().for_each(|side| wins[side.index() ^ x] += 1);
            }
            assert!(wins[0] > wins[1] * 3 / 2, "{board:?} {lower}: {wins:?}");
        }
    }
}

#[test]
fn only_the_first_three_levels_ever_miss_a_win_at_once() {
    let game = played(gomoku(), "c3 h8 d4 h9 f6 h10 g7 h11 l12 m12");
    assert!((1..400).contains(&plays(&game, 3, "e5")));
    for level in 4..Level::TOP {
        assert_eq!(plays(&game, level, "e5"), 400, "{level}");
    }
}

#[test]
fn a_weak_level_misses_a_diagonal_a_broken_or_an_older_three_more_often() {
    let blocks = |moves, ends| plays(&played(gomoku(), moves), 5, ends);
    let straight = blocks("g8 a1 h8 o1 i8", "f8 j8");
    assert!((250..400).contains(&straight), "{straight}");
    for (moves, ends) in [
        ("g7 a1 h8 o1 i9", "f6 j10"),
        ("g8 a1 h8 o1 j8", "f8 i8 k8"),
        ("g8 a1 h8 o1 i8 a15 m13", "f8 j8"),
    ] {
        assert!(blocks(moves, ends) + 20 < straight, "{moves}: {}", blocks(moves, ends));
    }
}

#[test]
fn the_weakest_levels_stay_near_the_play_even_in_a_corner() {
    for level in [Level::Numbered(1), Level::Numbered(2), Level::Easy] {
        for seed in 0..5 {
            let (mut game, mut thinker) = (played(gomoku(), "b2"), Thinker::new(seed));
            while game.to_move().is_some() && game.moves().len() < 30 {
                let point = choose(&mut thinker, &game, level);
                let mut stones = game.moves().iter().filter_map(|turn| turn.point());
                assert!(stones.any(|stone| stone.distance(point) <= 2), "{level} played {point}");
                game.play(point).unwrap();
            }
        }
    }
}

#[test]
fn no_level_below_master_always_gives_the_same_reply_in_the_opening() {
    // This position has no symmetry, so different replies really differ.
    let game = played(gomoku(), "h8 i9 j7");
    for level in Level::all().filter(|&level| level != Level::Master) {
        let replies: HashSet<_> =
            (0..16).map(|seed| choose(&mut Thinker::new(seed), &game, level)).collect();
        assert!(replies.len() > 1, "{level}");
    }
}
