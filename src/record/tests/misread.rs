//! Tests of files that could be mistaken for a different game.

use super::{error, moves, reading};
use crate::engine::{Rule, Side};
use crate::record::model::Pairs;
use crate::record::{Overrides, ReadErrorKind, Remark, list, read};

#[test]
fn a_game_of_go_is_refused_but_gomoku_from_a_go_editor_is_read() {
    let five = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]";
    for root in ["SZ[19]KM[6.5]RU[Japanese]RE[W+R]", "SZ[9]RE[B+3.5]", "SZ[19]KM[7]RE[B+12]"] {
        let text = format!("(;GM[1]{root}{five})");
        assert!(error(&text).contains("a game of Go"), "{root}");
        let given = Overrides { rule: Some(Rule::Freestyle), ..Overrides::default() };
        assert_eq!(read(text.as_bytes(), given).unwrap().record.winner(), Some(Side::X));
    }
    for root in
        ["GM[1]SZ[15]KM[6.5]RU[Japanese]", "SZ[19]KM[6.5]RU[Chinese]RE[B+1]", "GM[4]RE[B+2.5]"]
    {
        assert_eq!(reading(format!("(;{root}{five})")).record.winner(), Some(Side::X), "{root}");
    }
}

#[test]
fn swap2_means_the_exact_rule_unless_another_is_named() {
    let rule = |name| reading(format!("(;RU[{name}])")).record.game.rules().rule();
    assert_eq!(["Swap2", "Gomoku Swap2", "Gomoku (Swap-2)"].map(rule), [Rule::Exact; 3]);
    assert_eq!(rule("Freestyle Swap2"), Rule::Freestyle);
}

#[test]
fn a_side_to_move_that_makes_no_sense_gets_a_remark() {
    let reading = reading("(;AB[aa]AW[bb]PL[?];W[cc])");
    assert_eq!(reading.record.game.first(), Side::O);
    assert_eq!(reading.remarks, [Remark::Ignored("PL[?]".into())]);
}

#[test]
fn pairs_that_may_be_points_or_offsets_are_never_read_silently() {
    let with = |pairs| {
        let given = Overrides { pairs: Some(pairs), ..Overrides::default() };
        let reading = read(b"9,9 8,9 1,2", given).unwrap();
        (list::join(reading.record.game.moves()), reading.remarks)
    };
    assert!(error("9,9 8,9 1,2").contains("--pairs"));
    assert_eq!(with(Pairs::FromZero), ("j6 i6 b13".into(), vec![]));
    assert_eq!(with(Pairs::FromOne), ("i7 h7 a14".into(), vec![]));
    assert_eq!(with(Pairs::Offsets), ("t1 s1 l8".into(), vec![]));
    assert_eq!(reading("1,1, 2,2").remarks, [Remark::TakenForOffsets]);
    assert_eq!((moves("1,1, -2,2"), reading("1,1, -2,2").remarks), ("i7 f6".into(), vec![]));
}

#[test]
fn an_opening_with_a_bad_number_is_not_taken_for_a_title() {
    assert_eq!(error("NaN,0, 1,-1\n0,0, 1,1"), "line 1: \"NaN\" is not a move");
    assert_eq!(moves("Openings of 2024, 15 by 15\n0.0,0.0, 1.0,-1.0"), "h8 i9");
}

#[test]
fn lines_that_could_each_be_a_game_are_not_joined_silently() {
    assert_eq!(reading("h8i9h9\nc3d4e3\n").remarks, [Remark::Joined(2)]);
    for one_game in ["1. h8 i9\n2. h9 i8", "h8\ni9\nh9"] {
        assert_eq!(reading(one_game).remarks, []);
    }
}

#[test]
fn columns_need_gravity_and_count_from_one() {
    let gravity = Overrides { rule: Some(Rule::Gravity), ..Overrides::default() };
    for text in ["4453\n4401", "4 4 5\n0 1"] {
        let error = read(text.as_bytes(), gravity).unwrap_err();
        assert_eq!((error.line, error.kind), (Some(2), ReadErrorKind::ColumnZero));
    }
    for text in ["4453\n1122", "4453\n1122\n3344", "4453 -2"] {
        assert!(error(text).contains("--rule gravity"), "{text}");
    }
}
