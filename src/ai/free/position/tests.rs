//! Tests of the incremental position against the engine's plain game and rules.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::*;
use crate::ai::assumptions::Shortcuts;
use crate::engine::testing::*;
use crate::engine::{Placement, Rule};

/// Checks `position` against the plain game, and its shapes against a fresh count of windows.
fn assert_agrees(position: &Position, game: &Game) {
    let fresh = Position::new(game);
    assert_eq!(
        (position.key, position.summary, position.free),
        (fresh.key, fresh.summary, fresh.free)
    );
    assert!(position.stars == fresh.stars && position.threats == fresh.threats);
    assert!(position.legal_moves().map(Square::point).eq(game.legal_moves()));
    for square in position.free.iter() {
        for side in Side::BOTH {
            assert_eq!(
                position.threats_at(square, side).has(Threats::WIN),
                game.would_win(square.point(), side)
            );
            let counted = [0, 1, 2, 3].map(|direction| {
                WinCondition::new(game.rules(), side)
                    .shape(|steps| position.content(square.step(direction, steps)))
            });
            assert_eq!(position.star(square, side).shapes(), counted);
        }
    }
}

fn free_placement_rules() -> Vec<Rule> {
    Rule::ALL.into_iter().filter(|rule| rule.placement() == Placement::Free).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_play_and_undo_agree_with_the_game(
        width in 1..=26usize,
        height in 1..=9usize,
        k in prop_oneof![4 => 3..=7usize, 1 => 8..=20usize],
        rule in proptest::sample::select(free_placement_rules()),
        tall: bool,
        seed: u64,
    ) {
        let (width, height) = if tall { (height, width) } else { (width, height) };
        let k = if rule.needs_five() { 5 } else { k };
        let Ok(board) = Rules::new(width, height, k, rule) else { return Ok(()) };
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut game = random_game(board, width * height / 3, &mut rng);
        let mut position = Position::new(&game);
        for _ in 0..50 {
            game.play(game.legal_moves().choose(&mut rng).unwrap()).unwrap();
            if game.to_move().is_none() {
                game.undo();
            } else {
                position.make(game.moves().last().unwrap().point().unwrap().into());
            }
            if !position.history().is_empty() && rng.random_bool(0.25) {
                game.undo();
                position.unmake();
            }
            assert_agrees(&position, &game);
        }
    }
}

#[test]
fn lines_do_not_wrap_round_the_largest_board() {
    let game =
        set_up(rules(26, 26, 5, Rule::Exact), "y1 z1 a2 z26 y25 a26 b26 a1 z2 z25", "m13", Side::X);
    assert_agrees(&Position::new(&game), &game);
}

#[test]
fn fives_and_dead_shapes_agree_with_the_rules_winning_windows() {
    const CELLS: [Cell; 4] = [Cell::Free, Cell::Stone(Side::X), Cell::Stone(Side::O), Cell::Wall];
    for (rule, side) in Rule::ALL.into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
        let mut rng = SmallRng::seed_from_u64(1);
        for board in (3..=6).filter_map(|k| Rules::new(15, 15, k, rule).ok()) {
            let (goal, k, own) =
                (WinCondition::new(board, side), board.win() as isize, Cell::Stone(side));
            for _ in 0..3_000 {
                // A line that is rich in the side's stones, with the new stone in its middle.
                let line: [u8; 13] =
                    std::array::from_fn(|at| match at == 6 || rng.random_bool(0.5) {
                        true => stone(side),
                        false => rng.random_range(0..4),
                    });
                let content = |steps: isize| line[(6 + steps) as usize];
                let cell = |steps| CELLS[usize::from(content(steps))];
                let has_window_of = |allowed: &[Cell]| {
                    (1 - k..=0).any(|start| {
                        (start..start + k).all(|steps| allowed.contains(&cell(steps)))
                            && rule.window_wins(side, [cell(start - 1), cell(start + k)])
                    })
                };
                let shape = goal.shape(content);
                assert_eq!(shape == Shape::Five, has_window_of(&[own]), "{rule} {side} {line:?}");
                let is_live = !matches!(shape, Shape::Dead | Shape::Overline);
                assert_eq!(is_live, has_window_of(&[own, Cell::Free]), "{rule} {side} {line:?}");
            }
        }
    }
}

#[test]
fn threats_decide_nothing_without_their_shortcuts() {
    let fours_only = Shortcuts { open_four_wins: true, ..Shortcuts::NONE };
    // An open three, and a point for a four-three.
    for (x, o, needs_threes) in [("g8 h8 i8", "", false), ("e8 f8 g8 h6 h7", "d8", true)] {
        let decides = |shortcuts: Option<Shortcuts>| {
            let [attack, defence] = Side::BOTH.map(|to_move| {
                let mut position = Position::new(&set_up(Rules::GOMOKU, x, o, to_move));
                position.assumptions.shortcuts =
                    shortcuts.unwrap_or(position.assumptions.shortcuts);
                position
            });
            [attack.static_win().is_some(), defence.defences().is_some()]
        };
        assert_eq!(decides(None), [true; 2]);
        assert_eq!(decides(Some(fours_only)), [!needs_threes; 2]);
        assert_eq!(decides(Some(Shortcuts::NONE)), [false; 2]);
    }
}

fn defences(x: &str, o: &str) -> Vec<Point> {
    let position = Position::new(&set_up(rules(15, 15, 5, Rule::Freestyle), x, o, Side::O));
    position.defences().unwrap().squares.iter().map(Square::point).collect()
}

#[test]
fn an_open_three_is_met_by_its_blocks_or_a_four() {
    assert_eq!(defences("g8 h8 i8", ""), points("f8 j8"));
    assert_eq!(defences("f8 h8 i8", ""), points("e8 g8 j8"));
    assert_eq!(defences("g8 h8 i8", "a1 b1 c1"), points("d1 e1 f8 j8"));
}

#[test]
fn a_four_three_is_met_on_either_of_its_lines() {
    assert_eq!(defences("e8 f8 g8 h6 h7", "d8"), points("h5 h8 i8 h9"));
}
