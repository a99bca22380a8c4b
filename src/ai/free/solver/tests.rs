//! Tests the solver against minimax and against published values.

use super::*;
use crate::ai::testing::{Minimax, late_positions, small_positions};
use crate::ai::{Limits, Solution, Stop, solve};
use crate::engine::Rule;
use crate::engine::testing::{played, rules};

#[test]
fn values_and_moves_agree_with_minimax() {
    let budget = Budget::new(&Limits::default(), &Stop::default());
    // All positions share one table, so that a key collision between different positions would fail
    // the test.
    let mut solver = Solver::new(1 << 24, 1);
    let mut seen = std::collections::HashSet::new();
    let late = [Rule::Renju, Rule::Caro, Rule::CaroLong, Rule::Omok]
        .into_iter()
        .flat_map(|rule| late_positions(rules(8, 8, 5, rule), 7..=10).take(60));
    for game in small_positions(320, 8).chain(small_positions(32, 10)).chain(late) {
        let (mut minimax, mut inquiry) = (Minimax::default(), ValueQuery::new(&game));
        while inquiry.value().is_none() {
            solver.advance(&game, &mut inquiry, &budget);
        }
        let (value, point) = inquiry.value().unwrap();
        assert_eq!(value, minimax.value(&game), "{game:?}");
        for point in point.map_or_else(|| game.legal_moves().collect(), |point| vec![point]) {
            assert_eq!(value, minimax.after(&game, point), "{point} in {game:?}");
        }
        seen.insert((game.rules().rule(), value));
    }
    assert_eq!(seen.len(), 18, "each value should come up under each rule: {seen:?}");
}

fn solved(game: &Game, limits: Limits) -> Solution {
    solve(game, &limits, &Stop::default(), &mut |_| ())
}

#[test]
fn empty_boards_have_their_published_values() {
    let x_wins = Value::Win(Side::X);
    for (width, height, win, value) in [
        (3, 3, 3, Value::Draw),
        (4, 3, 3, x_wins),
        (26, 26, 3, x_wins),
        (5, 5, 4, Value::Draw),
        (6, 4, 4, Value::Draw),
        (6, 5, 4, x_wins),
        (6, 6, 5, Value::Draw),
        (7, 7, 5, Value::Draw),
    ] {
        for threads in [1, 3] {
            let game = Game::new(rules(width, height, win, Rule::Freestyle));
            let solution = solved(&game, Limits { threads: Some(threads), ..Limits::default() });
            assert_eq!(solution.value, Some(value), "{width}x{height}, {win}");
        }
    }
}

#[test]
fn a_defender_with_fouls_holds_small_boards_by_safe_pairings() {
    for (width, rule) in [(6, Rule::Renju), (7, Rule::Renju), (6, Rule::Omok)] {
        let limits = Limits { nodes: Some(600_000), threads: Some(1), ..Limits::default() };
        let solution = solved(&Game::new(rules(width, 6, 5, rule)), limits);
        assert_eq!(solution.value, Some(Value::Draw), "{width}x6, {rule}");
    }
}

#[test]
fn x_holds_7x7_under_renju_against_a_central_reply() {
    let budget =
        Budget::new(&Limits { nodes: Some(2_000_000), ..Limits::default() }, &Stop::default());
    let game = played(rules(7, 7, 5, Rule::Renju), "d4 c3");
    assert_eq!(Solver::new(1 << 24, 1).can_win(&game, Side::O, &budget), Some(false));
}

#[test]
fn pairings_solve_boards_with_hundreds_of_windows() {
    // Hales and Jewett's pairing draws k = 9 on any board; with four rows, dominoes draw k = 5.
    for (width, height, win) in [(26, 4, 5), (13, 13, 8), (20, 20, 9), (26, 26, 9), (26, 19, 12)] {
        let game = Game::new(rules(width, height, win, Rule::Freestyle));
        let limits = Limits { nodes: Some(10_000), threads: Some(1), ..Limits::default() };
        assert_eq!(solved(&game, limits).value, Some(Value::Draw), "{width}x{height}, {win}");
    }
}

#[test]
fn an_unfinished_search_reports_its_partial_result() {
    let game = Game::new(rules(8, 8, 5, Rule::Freestyle));
    let solution = solved(&game, Limits { nodes: Some(20_000), ..Limits::default() });
    assert_eq!((solution.value, solution.point, solution.cannot_win), (None, None, Some(Side::O)));
    assert!(!solution.out_of_memory);
}

#[test]
fn too_little_memory_is_reported() {
    let game = Game::new(rules(9, 4, 4, Rule::Freestyle));
    let solution =
        solved(&game, Limits { memory: Some(1 << 12), threads: Some(1), ..Limits::default() });
    assert_eq!((solution.value, solution.out_of_memory), (None, true));
}
