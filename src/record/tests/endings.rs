//! Tests of results that the final position does not show as a winning line.

use super::{error, reading};
use crate::engine::{Point, Side};
use crate::record::{Ending, Remark, to_top_left};

/// O has a four whose only block, h8, would give X two threes.
const FORBIDDEN_BLOCK: &str = "g8 i9 f8 j10 h7 k11 m13 a1 h6 l12";

/// Returns a psq game between two programs, with the lines `footer` below their names.
fn psq(moves: &str, footer: &str) -> String {
    let line = |point: &str| {
        let (column, row) = to_top_left(point.parse::<Point>().unwrap(), 15);
        format!("{},{},0\n", column + 1, row + 1)
    };
    let moves = String::from_iter(moves.split(' ').map(line));
    format!("Piskvorky 15x15, 11:11, 0\n{moves}one.zip\ntwo.zip\n{footer}")
}

fn end(text: String) -> (Option<Ending>, Vec<Remark>) {
    let reading = reading(text);
    (reading.record.ending, reading.remarks)
}

#[test]
fn a_last_move_on_a_taken_point_forfeits_the_game() {
    for footer in ["-1\n1,Renju", "-1\n2,Freestyle", "-1"] {
        for (moves, number, winner) in [("h8 i9 h8", 3, Side::O), ("h8 i9 h9 h8", 4, Side::X)] {
            let expected = (Some(Ending::Forfeit(winner)), vec![Remark::TakenPoint(number)]);
            assert_eq!(end(psq(moves, footer)), expected);
            assert_eq!(reading(psq(moves, footer)).record.game.moves().len(), number - 1);
        }
    }
    assert_eq!(error(psq("h8 i9 h8 a1", "-1\n1,Renju")), "line 4, move 3: h8 is taken");
}

#[test]
fn a_four_that_may_not_be_blocked_wins() {
    for footer in ["-1\n1,Renju", "-1\n2,Renju"] {
        let expected = (Some(Ending::Win(Side::O)), vec![Remark::ForbiddenBlock(Side::X)]);
        assert_eq!(end(psq(FORBIDDEN_BLOCK, footer)), expected);
    }
}

#[test]
fn the_last_line_gives_a_draw() {
    assert_eq!(end(psq("h8 i9", "-1\n0,Renju")), (Some(Ending::Draw), vec![]));
}

#[test]
fn a_game_with_no_evidence_of_a_result_stays_unfinished() {
    for footer in ["", "-1", "0", "7"] {
        assert_eq!(end(psq("h8 i9", footer)), (None, vec![]));
    }
    let may_block = FORBIDDEN_BLOCK.replace("h6", "o1");
    for (moves, league) in
        [("h8 i9", "Renju"), (&may_block, "Renju"), (FORBIDDEN_BLOCK, "Standard")]
    {
        assert_eq!(end(psq(moves, &format!("-1\n1,{league}"))), (None, vec![Remark::NoWinner]));
    }
}

#[test]
fn a_result_in_words_is_read_or_gets_a_remark() {
    let of = |result: &str| end(format!("(;RE[{result}];B[hh])"));
    for (result, ending) in [
        ("白中盘胜", Ending::Resignation(Side::O)),
        ("黑胜", Ending::Win(Side::X)),
        ("黑超时负", Ending::Time(Side::O)),
        ("黑超时白胜", Ending::Time(Side::O)),
        ("Black resigns", Ending::Resignation(Side::O)),
        ("White wins", Ending::Win(Side::O)),
        ("1-0", Ending::Win(Side::X)),
        ("和棋", Ending::Draw),
        ("不分胜负", Ending::Draw),
        ("B+Draw", Ending::Draw),
    ] {
        assert_eq!(of(result), (Some(ending), vec![]), "{result}");
    }
    assert_eq!(of("?"), (None, vec![]));
    assert_eq!(of("adjourned"), (None, vec![Remark::UnknownResult("adjourned".into())]));
}
