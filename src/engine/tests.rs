//! Tests of legal moves, wins, set-ups and renju's fouls.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::grid::{Cell, Grid};
use super::testing::*;
use super::*;

fn freestyle(width: usize, height: usize, win: usize) -> Rules {
    rules(width, height, win, Rule::Freestyle)
}

fn win(side: Side, line: &str) -> Outcome {
    let mut line = points(line);
    line.sort();
    Outcome::Win { side, line }
}

#[test]
fn the_whole_tic_tac_toe_tree() {
    fn walk(game: &mut Game, ends: &mut [u32; 3], seen: &mut HashSet<Vec<Option<Side>>>) {
        seen.insert(game.rules().points().map(|point| game.stone(point)).collect());
        match game.outcome() {
            Outcome::Win { side, .. } => ends[side.index()] += 1,
            Outcome::Draw => ends[2] += 1,
            Outcome::Continue => {
                for point in game.legal_moves().collect::<Vec<_>>() {
                    game.play(point).unwrap();
                    walk(game, ends, seen);
                    game.undo();
                }
            }
        }
    }
    let (mut ends, mut seen) = ([0; 3], HashSet::new());
    walk(&mut Game::new(Rules::default()), &mut ends, &mut seen);
    assert_eq!(ends, [131_184, 77_904, 46_080]);
    assert_eq!(seen.len(), 5_478);
}

#[test]
fn both_diagonals_win_for_the_side_that_made_them() {
    let board = freestyle(5, 5, 3);
    assert_eq!(*played(board, "b1 a5 c2 a4 d3").outcome(), win(Side::X, "b1 c2 d3"));
    assert_eq!(*played(board, "a1 c5 a2 d4 b1 e3").outcome(), win(Side::O, "c5 d4 e3"));
}

#[test]
fn no_line_crosses_an_edge_or_a_gap() {
    let board = freestyle(5, 5, 3);
    for moves in ["d1 a5 e1 c5 a2", "a1 d1 b1 e1", "a1 a5 b1 c5 d1", "a4 e5 a5 c5 b1"] {
        assert_eq!(*played(board, moves).outcome(), Outcome::Continue, "{moves}");
    }
}

#[test]
fn a_win_on_the_last_free_cell_is_a_win() {
    let game = played(Rules::default(), "a1 b1 c1 a2 b2 c2 b3 a3 c3");
    assert_eq!(*game.outcome(), win(Side::X, "a1 b2 c3"));
}

#[test]
fn a_refused_move_names_its_cause_and_changes_nothing() {
    let mut game = played(Rules::default(), "a1");
    let before = game.clone();
    assert_eq!(game.play(point("a1")), Err(IllegalMove::Taken(point("a1"))));
    assert_eq!(game.play(point("d1")), Err(IllegalMove::OffBoard(point("d1"))));
    assert_eq!(game, before);
    let mut over = played(Rules::default(), "a1 b1 a2 b2 a3");
    assert_eq!(over.play(point("c3")), Err(IllegalMove::GameOver));
    assert_eq!(over.apply(Move::Pass), Err(IllegalMove::GameOver));
}

#[test]
fn only_valid_rules_can_be_built() {
    for (width, height) in [(0, 5), (2, 2), (27, 3), (259, 3)] {
        assert_eq!(
            Rules::new(width, height, 3, Rule::Exact),
            Err(RulesError::Size { width, height })
        );
    }
    assert_eq!(Rules::new(4, 1, 5, Rule::Exact), Err(RulesError::Win { win: 5, longest: 4 }));
    assert_eq!(Rules::new(9, 9, 4, Rule::Renju), Err(RulesError::RenjuNeedsFive));
}

#[test]
fn points_read_in_either_case_and_nothing_else_does() {
    assert_eq!("Z26".parse(), Ok(Point::new(25, 25).unwrap()));
    assert_eq!(point("I9").to_string(), "i9");
    for text in ["", "a", "a0", "a27", "a+1", "1a", "é1", "a99999999999999999999999"] {
        assert_eq!(text.parse::<Point>(), Err(ParsePointError), "{text}");
    }
}

#[test]
fn set_up_is_validated_and_survives_undo() {
    let board = Rules::default();
    let mut game = set_up(board, "a1 a2", "b1", Side::O);
    assert_eq!(game.to_move(), Some(Side::O));
    game.apply(Move::Pass).unwrap();
    assert_eq!(game.play(point("a3")), Ok(win(Side::X, "a1 a2 a3")));
    assert_eq!(game.after(0), set_up(board, "a2 a1", "b1", Side::O));
    assert_eq!(set_up(board, "", "a1 b1 c1", Side::X).outcome().winner(), Some(Side::O));

    let twice = [(point("a1"), Side::X), (point("a1"), Side::O)];
    assert_eq!(Game::with_setup(board, &twice, Side::X), Err(SetupError::Repeated(point("a1"))));
    let rows: Vec<_> = board.points().take(6).map(|p| (p, Side::BOTH[p.row()])).collect();
    assert_eq!(Game::with_setup(board, &rows, Side::X), Err(SetupError::BothWon));
}

fn foul_on_h8(x: &str, o: &str) -> Option<Foul> {
    let game = set_up(rules(15, 15, 5, Rule::Renju), x, o, Side::X);
    game.forbidden().find(|&(at, _)| at == point("h8")).map(|(_, foul)| foul)
}

#[test]
fn renju_fouls() {
    assert_eq!(foul_on_h8("f8 g8 h6 h7", ""), Some(Foul::DoubleThree));
    assert_eq!(foul_on_h8("e8 f8 g8 h5 h6 h7", "d8 h4"), Some(Foul::DoubleFour));
    assert_eq!(foul_on_h8("e8 f8 g8 i8 j8", ""), Some(Foul::Overline));
    for one_line in ["e8 g8 i8 k8", "e8 f8 i8 k8 l8", "d8 e8 f8 j8 k8 l8"] {
        assert_eq!(foul_on_h8(one_line, ""), Some(Foul::DoubleFour), "{one_line}");
    }
}

#[test]
fn renju_moves_that_only_look_like_fouls() {
    assert_eq!(foul_on_h8("e8 f8 g8", ""), None, "a straight four counts once");
    assert_eq!(foul_on_h8("e8 f8 g8 h6 h7", ""), None, "a four and a three");
    assert_eq!(foul_on_h8("f8 g8 h6 h7", "d8 j8"), None, "no room for a straight four");
    assert_eq!(foul_on_h8("d8 e8 f8 g8 h5 h6 h7 h9 h10", ""), None, "five comes first");
    let x = "e8 f8 h6 h7 g5 g6 g7 g9 g10";
    assert_eq!(foul_on_h8(x, ""), None, "one three needs a forbidden point");
}

#[test]
fn a_foul_is_refused_in_play_and_loses_in_a_record() {
    let mut game = set_up(rules(15, 15, 5, Rule::Renju), "f8 g8 h6 h7", "", Side::X);
    let h8 = point("h8");
    assert_eq!(game.play(h8), Err(IllegalMove::Forbidden(h8, Foul::DoubleThree)));
    assert_eq!(game.apply(Move::Place(h8)), Ok(win(Side::O, "f8 g8 h8 h6 h7")));
    assert_eq!(game.foul(), Some(Foul::DoubleThree));
}

#[test]
fn renju_is_drawn_when_every_free_point_is_forbidden() {
    let game = set_up(rules(6, 1, 5, Rule::Renju), "a1 b1 d1 e1 f1", "", Side::X);
    assert_eq!(*game.outcome(), Outcome::Draw);
}

#[test]
fn a_caro_five_needs_an_end_that_the_opponent_does_not_hold() {
    let winner = |rule, x: &str, o: &str| {
        set_up(rules(15, 15, 5, rule), x, o, Side::O).outcome().winner().is_some()
    };
    for rule in [Rule::Caro, Rule::CaroLong] {
        assert!(!winner(rule, "d8 e8 f8 g8 h8", "c8 i8"));
        assert!(winner(rule, "d8 e8 f8 g8 h8", "c8 j8"), "a stone must touch the line");
        assert!(winner(rule, "a8 b8 c8 d8 e8", "f8"), "the edge does not block");
        assert_eq!(winner(rule, "d8 e8 f8 g8 h8 i8", "c8 j8"), rule == Rule::CaroLong);
    }
}

#[test]
fn a_caro_four_can_be_stopped_at_its_far_end() {
    let blocks = |rule, o| set_up(rules(15, 15, 5, rule), "d8 e8 f8 g8", o, Side::O).blocks();
    assert_eq!(blocks(Rule::Freestyle, "c8"), points("h8"));
    assert_eq!(blocks(Rule::Caro, "c8"), points("h8 i8"));
    assert_eq!(blocks(Rule::Caro, "b8"), points("h8"), "one stone stops both winning points");
    assert_eq!(blocks(Rule::Caro, "a1"), []);
}

#[test]
fn omok_forbids_both_sides_a_double_three_and_nothing_else() {
    for side in Side::BOTH {
        let h8 = |own, theirs| {
            let [x, o] = if side == Side::X { [own, theirs] } else { [theirs, own] };
            let played = set_up(rules(15, 15, 5, Rule::Omok), x, o, side).play(point("h8"));
            played.map(|outcome| outcome.winner())
        };
        let foul = Err(IllegalMove::Forbidden(point("h8"), Foul::DoubleThree));
        assert_eq!(h8("f8 g8 h6 h7", ""), foul);
        assert_eq!(h8("e8 f8 h5 h7", ""), foul, "broken threes count");
        assert_eq!(h8("f8 g8 h6 h7", "d8 j8"), Ok(None), "no room for a straight four");
        assert_eq!(h8("e8 f8 g8 h5 h6 h7", "d8 h4"), Ok(None), "a double four");
        assert_eq!(h8("e8 f8 g8 i8 j8", ""), Ok(None), "an overline");
        assert_eq!(h8("f8 g8 h6 h7 d4 e5 f6 g7", ""), Ok(Some(side)), "five comes first");
        assert_eq!(h8("e8 f8 h6 h7 g5 g6 g7 g9 g10", ""), foul, "a three may grow by an overline");
    }
}

/// Returns the sides that have a winning line, by trying every window of k cells on the board.
/// `wins` judges a window full of one side's stones, given the two cells beyond its ends.
fn winners_by_scan(game: &Game, wins: fn(Rule, Side, [Cell; 2]) -> bool) -> Vec<Side> {
    let (board, k) = (game.rules(), game.rules().win() as isize);
    let has_line = |side: Side| {
        board.points().any(|start| {
            [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().any(|direction| {
                let cell = |steps| game.cell_along(start, direction, steps);
                (0..k).all(|steps| cell(steps) == Cell::Stone(side))
                    && wins(board.rule(), side, [cell(-1), cell(k)])
            })
        })
    };
    Side::BOTH.into_iter().filter(|&side| has_line(side)).collect()
}

/// States each rule's winning window without using the rule's description, as an oracle.
fn window_wins_by_oracle(rule: Rule, side: Side, beyond_ends: [Cell; 2]) -> bool {
    let is_exact = beyond_ends.iter().all(|&cell| cell != Cell::Stone(side));
    let is_blocked = beyond_ends.iter().all(|&cell| cell == Cell::Stone(side.opponent()));
    match rule {
        Rule::Freestyle | Rule::Gravity => true,
        Rule::Exact | Rule::Omok => is_exact,
        Rule::Caro => is_exact && !is_blocked,
        Rule::CaroLong => !is_blocked,
        Rule::Renju => is_exact || side == Side::O,
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn outcomes_agree_with_a_naive_scan(
        width in 1..=12usize,
        height in 1..=12usize,
        k in 3..=6usize,
        rule in 0..Rule::ALL.len(),
        seed: u64,
    ) {
        let rule = Rule::ALL[rule];
        let k = if rule.needs_five() { 5 } else { k };
        let Ok(board) = Rules::new(width, height, k, rule) else { return Ok(()) };
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut game = Game::new(board);
        while let Some(point) = game.legal_moves().choose(&mut rng) {
            let before = game.clone();
            match rule.placement() {
                Placement::Free => prop_assert!(board.points().all(|it| game.target(it) == it)),
                Placement::Gravity => {
                    let free = || board.points().filter(|&it| game.stone(it).is_none());
                    let lowest_free = |column| free().find(|it| it.column() == column);
                    let expected = BTreeSet::from_iter((0..width).filter_map(lowest_free));
                    prop_assert_eq!(&expected, &game.legal_moves().collect());
                    prop_assert_eq!(&expected, &free().map(|it| game.target(it)).collect());
                }
            }
            let outcome = game.play(point).unwrap();
            for wins in [Rule::window_wins, window_wins_by_oracle] {
                prop_assert_eq!(Vec::from_iter(outcome.winner()), winners_by_scan(&game, wins));
            }
            // With fouls, a game can also be drawn because every free point is forbidden.
            if outcome.winner().is_none() && !rule.restricts(game.turn()) {
                prop_assert_eq!(outcome == Outcome::Draw, game.moves().len() == width * height);
            }
            prop_assert_eq!(game.after(game.moves().len() - 1), before);
        }
        prop_assert_eq!(game.to_move(), None);
    }
}

/// Random games seldom make an overline, so this test tries every row of eight cells.
#[test]
fn every_row_wins_exactly_when_one_of_its_windows_does() {
    for rule in Rule::ALL {
        let board = rules(8, 1, 5, rule);
        for code in 0..3usize.pow(8) {
            let stone = |point: Point| {
                let digit = code / 3usize.pow(point.column() as u32) % 3;
                Side::BOTH.get(digit).map(|&side| (point, side))
            };
            let stones = Vec::from_iter(board.points().filter_map(stone));
            let game = Game::with_setup(board, &stones, Side::O).unwrap();
            let winners = Vec::from_iter(game.outcome().winner());
            for wins in [Rule::window_wins, window_wins_by_oracle] {
                assert_eq!(winners, winners_by_scan(&game, wins), "{rule}: {stones:?}");
            }
        }
    }
}
