//! Tests of the opening rules and the named openings, and helpers for other modules' tests.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::engine::Rule;
use crate::engine::testing::{played, point, points, rules, seeded};

pub fn renju() -> Rules {
    rules(15, 15, 5, Rule::Renju)
}

/// Parses an opening under renju on 15x15.
pub fn opening(text: &str) -> Opening {
    Opening::parse(text, renju()).unwrap_or_else(|| panic!("{text}"))
}

/// Returns the error for the action `word` after the opening `text`, or `None` if it is allowed.
fn error_for(text: &str, word: &str) -> Option<OpeningError> {
    opening(text).check(OpeningAction::parse(word).unwrap()).err()
}

#[test]
fn the_right_player_takes_each_step() {
    // Each case has the actions, who takes each (`A` is the opener), the opener's final colour and
    // the stones.
    for (text, players, opener, stones) in [
        ("swap2 a1 b2 c3 stay", "AAAB", Side::X, "a1 b2 c3"),
        ("swap2 a1 b2 c3 swap", "AAAB", Side::O, "a1 b2 c3"),
        ("swap2 a1 b2 c3 add d4 e5 swap", "AAABBBA", Side::O, "a1 b2 c3 d4 e5"),
        ("soosyrv8 h8 h9 i9 stay a1 2 stay b1 c1 c1", "AAABBBAAAB", Side::X, "h8 h9 i9 a1 c1"),
        ("soosyrv8 h8 h9 i9 swap a1 1 swap b1 b1", "AAABAABAB", Side::X, "h8 h9 i9 a1 b1"),
        (
            "taraguchi10 h8 swap h9 swap j10 stay k11 stay l12 swap",
            "ABABABBAAB",
            Side::O,
            "h8 h9 j10 k11 l12",
        ),
        (
            "taraguchi10 h8 stay h9 stay j10 swap k11 offer a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a4",
            "ABBAABABBBBBBBBBBBA",
            Side::O,
            "h8 h9 j10 k11 a4",
        ),
    ] {
        let opening = opening(text);
        let letter = |taken: &CompletedStep| if taken.by_opener { 'A' } else { 'B' };
        assert_eq!(
            String::from_iter(opening.completed_steps().iter().map(letter)),
            players,
            "{text}"
        );
        assert_eq!((opening.current_step(), opening.opener()), (None, opener), "{text}");
        assert_eq!((opening.game(), opening.text()), (&played(renju(), stones), text.into()));
    }
}

#[test]
fn a_stone_must_be_in_its_central_square() {
    let whole = opening("taraguchi10 h8 stay h9 stay j10 stay k11 stay");
    assert_eq!(
        [0, 2, 4, 6, 8].map(|steps| whole.after(steps).points().count()),
        [1, 8, 23, 46, 77]
    );
    assert_eq!(error_for("soosyrv8 h8", "j8"), Some(OpeningError::OutsideSquare(point("j8"), 3)));
    assert_eq!(opening("soosyrv8 h8 h9 i9 stay").points().count(), 222);
}

#[test]
fn only_an_action_that_fits_the_task_is_accepted() {
    let third = Task::Choose(Some(Choice::Add));
    assert_eq!(
        error_for("swap2 a1 b2", "swap"),
        Some(OpeningError::WrongAction(Task::Place(None)))
    );
    for word in ["d4", "offer", "3"] {
        assert_eq!(error_for("swap2 a1 b2 c3", word), Some(OpeningError::WrongAction(third)));
    }
    assert!(error_for("swap2 a1 b2 c3 add d4 e5", "add").is_some());
    let counts =
        ["0", "1", "8", "9"].map(|it| error_for("soosyrv8 h8 h9 i9 stay a1", it).is_none());
    assert_eq!(counts, [false, true, true, false]);
    let offered = "soosyrv8 h8 h9 i9 stay a1 1 stay b1";
    assert_eq!(error_for(offered, "c1"), Some(OpeningError::NotOffered(point("c1"))));
}

#[test]
fn two_offers_may_not_have_one_shape() {
    for (stones, first, second, is_same) in [
        ("h8 h9 h10 stay h7", "g8", "i8", true),
        ("h8 h9 h10 stay h7", "g8", "g8", true),
        ("h8 h9 h10 stay h7", "g8", "g9", false),
        // These four stones are symmetrical about a point that is not the centre.
        ("h8 h9 i9 stay i8", "g7", "j10", true),
        ("h8 h9 h7 stay h6", "i8", "i7", true),
        // These two shapes would be equal only if the colours were exchanged.
        ("h8 h9 i9 stay i8", "g7", "g10", false),
    ] {
        let expected = is_same.then_some(OpeningError::SameShape(point(second), point(first)));
        assert_eq!(error_for(&format!("soosyrv8 {stones} 3 stay {first}"), second), expected);
    }
}

#[test]
fn every_legal_start_of_renju_is_one_of_the_26() {
    let (first, mut seen) = (opening("soosyrv8 h8"), BTreeSet::new());
    for second in first.points() {
        let two = first.with(&[OpeningAction::Point(second)]).unwrap();
        for third in two.points() {
            seen.insert(
                NamedOpening::of(two.with(&[OpeningAction::Point(third)]).unwrap().game()).unwrap(),
            );
        }
    }
    assert_eq!(seen.len(), 26);
    let name = |rules, moves| NamedOpening::of(&played(rules, moves)).map(|it| it.to_string());
    for (moves, code) in [("h8 g8 g7 a1", "D4"), ("h8 g7 j10", "I13"), ("h8 i7 g7", "I7")] {
        assert_eq!(name(renju(), moves).as_deref(), Some(code));
    }
    assert_eq!(["h8 h9", "h8 h10 h9", "g8 g9 h9"].map(|it| name(renju(), it)), [None, None, None]);
    assert_eq!(name(rules(15, 15, 5, Rule::Exact), "h8 h9 i9"), None);
    for word in ["d4", "KAGETSU", "花月"] {
        assert_eq!(NamedOpening::from_name(word).unwrap().moves()[..], points("h8 h9 i9"));
    }
}

#[test]
fn a_rule_needs_a_board_on_which_it_cannot_end_the_game() {
    let suits = |rules| OpeningRule::ALL.map(|rule| rule.suits(rules));
    assert_eq!([Rules::default(), Rules::FOUR_IN_A_ROW].map(suits), [[false; 3]; 2]);
    assert_eq!(suits(rules(20, 20, 5, Rule::Freestyle)), [true, false, false]);
    assert_eq!(suits(rules(9, 9, 5, Rule::Renju)), [true; 3]);
}

/// Generates arbitrary actions, with points mostly near the centre.
pub fn any_action() -> impl Strategy<Value = OpeningAction> {
    let near = |reach: usize| {
        (7 - reach..=7 + reach, 7 - reach..=7 + reach)
            .prop_map(|(column, row)| OpeningAction::Point(Point::clamped(column, row)))
    };
    let choice = prop::sample::select(Choice::ALL.to_vec()).prop_map(OpeningAction::Choose);
    prop_oneof![
        near(0),
        near(1),
        near(3),
        near(7),
        choice,
        (0..10usize).prop_map(OpeningAction::Declare)
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_actions_leave_a_legal_action_and_round_trip_as_text(
        rule in prop::sample::select(OpeningRule::ALL.to_vec()),
        actions in prop::collection::vec(any_action(), 0..120),
    ) {
        let mut opening = Opening::new(rule, renju()).unwrap();
        for action in actions {
            let before = opening.clone();
            match opening.apply(action) {
                Ok(()) => prop_assert_eq!(opening.after(before.completed_steps().len()), before),
                Err(_) => prop_assert_eq!(&opening, &before),
            }
        }
        let needs_a_point =
            matches!(opening.task(), Some(Task::Place(_) | Task::Offer | Task::Keep));
        prop_assert_eq!(opening.points().next().is_some(), needs_a_point);
        prop_assert_eq!(Opening::parse(&opening.text(), renju()), Some(opening));
    }
}
