//! Tests of this program's engine, driven by scripts of protocol commands.

use std::io::Cursor;
use std::time::Duration;

use proptest::prelude::*;

use super::info::Info;
use super::serve;
use crate::ai::Level;
use crate::engine::testing::seeded;
use crate::gomocup::wire::numbers;

/// Runs the engine on commands separated by `|`, with a small node limit, and returns its replies.
pub(super) fn replies(commands: &str) -> Vec<String> {
    raw_replies(format!("INFO max_node 2000\n{}", commands.replace('|', "\n")))
}

fn raw_replies(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    serve(Cursor::new(input.into()), &mut output, Level::Master, 1).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

/// Returns the first word of each reply, with `move` for a move.
pub(super) fn kinds(replies: &[String]) -> String {
    let kind = |reply: &String| match numbers::<2>(reply) {
        Some(_) => "move".to_owned(),
        None => reply.split([' ', '=']).next().unwrap().to_owned(),
    };
    replies.iter().map(kind).collect::<Vec<_>>().join(" ")
}

/// Builds a `BOARD` command from points such as `1,2`, with fields that alternate from `first`.
pub(super) fn board(first: u8, stones: &str) -> String {
    let fields = [first, 3 - first].into_iter().cycle();
    let lines: String = stones.split(' ').zip(fields).map(|(at, f)| format!("{at},{f}|")).collect();
    format!("BOARD|{lines}DONE")
}

#[test]
fn every_command_gets_its_kind_of_reply() {
    let script = "ABOUT|BEGIN|INFO colour blue|START 15|TURN 7,7|TAKEBACK 7,7|RESTART|BEGIN|PLAY 1,1|\
                  RECTSTART 20,6|BOARD|DONE|START 4|START 27|START x|YXSTOP|END|ABOUT";
    let expected = "name ERROR OK move OK OK move UNKNOWN OK move ERROR ERROR ERROR";
    assert_eq!(kinds(&replies(script)), expected);
}

#[test]
fn any_line_ending_case_and_bytes_are_accepted() {
    let input = b"info MAX_NODE 50\rstart 15\r\n\r\n\xff\xfe\n  turn 7, 7  \rboard\r0,0,2\r\ndone";
    assert_eq!(kinds(&raw_replies(input)), "OK UNKNOWN move move");
    assert_eq!(kinds(&raw_replies("x".repeat(200_000) + "\nSTART 9")), "UNKNOWN OK");
}

#[test]
fn an_error_changes_nothing() {
    let threat = board(2, "1,1 0,1 2,1 9,9 3,1 9,11 4,1");
    let script = format!(
        "START 15|{threat}|TAKEBACK 5,1|TAKEBACK 4,1|TURN 1,1|TURN 15,0|TURN -1,3|TAKEBACK 8,8|\
         BOARD|3,3,1|3,3,2|DONE|BOARD|what|4,4,1|DONE|BOARD|4,4,7|DONE|START 99|TURN 4,1"
    );
    let replies = replies(&script);
    assert_eq!(kinds(&replies), format!("OK move OK OK {}move", "ERROR ".repeat(8)));
    assert_eq!([&replies[1], &replies[12]], ["5,1", "5,1"]);
}

#[test]
fn the_rule_decides_whether_six_wins() {
    // Playing 3,0 makes six, and the opponent threatens five at 4,5.
    let stones = "0,0 0,5 1,0 1,5 2,0 2,5 4,0 3,5 5,0 14,14";
    let reply = |rule, position: &str| replies(&format!("INFO rule {rule}|START 15|{position}"));
    let (as_x, as_o) = (board(1, stones), board(2, &format!("14,10 {stones}")));
    assert_eq!(reply(0, &as_x)[1], "3,0");
    assert_eq!(reply(1, &as_x)[1], "4,5");
    assert_eq!(reply(4, &as_x)[1], "4,5");
    assert_eq!(reply(4, &as_o)[1], "3,0");
    assert_eq!(reply(8, &as_x)[1], "3,0");
    assert_eq!(reply(9, &as_x)[1], "4,5");
}

#[test]
fn under_caro_a_five_that_is_blocked_at_both_ends_is_no_win() {
    // Playing 5,0 makes five between 0,0 and 6,0, and the opponent threatens five at 4,5.
    let position = board(1, "1,0 0,0 2,0 6,0 3,0 0,5 4,0 1,5 14,14 2,5 14,11 3,5");
    let reply = |rule| replies(&format!("INFO rule {rule}|START 15|{position}")).remove(1);
    assert_eq!([1, 8, 9].map(reply), ["5,0", "4,5", "4,5"]);
}

#[test]
fn swap2_takes_the_better_colour_and_play_goes_on_from_there() {
    let reply = |stones: &str| {
        replies(&format!("START 15|SWAP2BOARD|{}|DONE", stones.replace(' ', "|"))).remove(1)
    };
    assert_eq!(reply("").split(' ').filter_map(numbers::<2>).count(), 3);
    assert_eq!([reply("7,7 0,0 7,8"), reply("7,7,2 0,0,1 7,8,2 0,14,1 8,8,2")], ["SWAP", "SWAP"]);
    assert_eq!(kinds(&[reply("0,0 7,7 14,14"), reply("0,0 7,7 14,14 7,8 0,14")]), "move move");
    assert_eq!(
        kinds(&["7,7", "7,7 7,7 7,8", "7,7 7,8 15,0", "7,7 x 7,8"].map(reply)),
        ["ERROR"; 4].join(" ")
    );
    // The engine has taken X, and extends its three to an open four.
    let replies = replies("START 15|SWAP2BOARD|7,7|0,0|7,8|0,14|7,9|DONE|TURN 14,0");
    assert!(["7,6", "7,10"].contains(&&*replies[2]), "{replies:?}");
}

#[test]
fn a_blocked_cell_is_neither_played_nor_counted() {
    let script = "START 15|BOARD|1,0,1|2,0,1|3,0,1|4,0,1|5,0,3|9,9,2|9,11,2|11,9,2|13,13,2|DONE";
    assert_eq!(replies(script)[1], "0,0");
}

#[test]
fn an_invalid_setting_fails_each_move_until_it_is_replaced() {
    for (key, bad) in [("rule", "12"), ("rule", "2"), ("timeout_turn", "soon"), ("max_memory", "9")]
    {
        let replies = replies(&format!("INFO {key} {bad}|START 15|BEGIN|INFO {key} 0|BEGIN"));
        assert_eq!(kinds(&replies), "OK ERROR move");
        assert!(replies[1].contains(key));
    }
}

#[test]
fn an_unknown_rule_is_answered_with_the_known_ones() {
    let expected = "ERROR INFO rule 12: the rules are 0 (freestyle), 1 (exact), 4 (renju), \
                    9 (caro) and 8 (caro-long)";
    assert_eq!(replies("INFO rule 12|START 15|BEGIN")[1], expected);
}

#[test]
fn a_stop_or_the_end_of_input_ends_a_search_that_would_take_an_hour() {
    for stop in ["STOP", "YXSTOP", "END", ""] {
        let input = format!("INFO timeout_turn 3600000\nSTART 20\nTURN 9,9\n{stop}\n");
        assert_eq!(kinds(&raw_replies(input)), "OK move");
    }
}

#[test]
fn a_move_gets_nearly_all_of_its_time_and_a_share_of_the_game() {
    let milliseconds = |settings: &[(&str, &str)]| {
        let mut info = Info::default();
        settings.iter().for_each(|(key, value)| info.set(key, value));
        let limits = info.limits(Duration::ZERO).unwrap();
        assert_eq!(limits.threads, Some(1));
        limits.time.map(|time| time.as_millis())
    };
    let turn = ("timeout_turn", "100");
    assert_eq!(milliseconds(&[]), None);
    assert_eq!(milliseconds(&[turn]), Some(94));
    assert_eq!(milliseconds(&[turn, ("time_left", "2147483647")]), Some(94));
    assert_eq!(milliseconds(&[turn, ("timeout_match", "0"), ("time_left", "0")]), Some(94));
    assert_eq!(milliseconds(&[turn, ("timeout_match", "800")]), Some(45));
    assert_eq!(milliseconds(&[turn, ("time_left", "-30")]), Some(1));
    assert_eq!(milliseconds(&[("timeout_turn", "0")]), Some(1));
}

#[test]
fn a_hard_move_may_take_more_of_the_game_but_never_more_than_its_turn() {
    let longest = |turn: &str| {
        let mut info = Info::default();
        info.set("timeout_match", "1600");
        info.set("timeout_turn", turn);
        let limits = info.limits(Duration::ZERO).unwrap();
        (limits.time.unwrap() + limits.spare_time).as_millis()
    };
    assert_eq!(["50", "200", "30000"].map(longest), [45, 192, 290]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_script_leaves_the_engine_answering(
        lines in prop::collection::vec(
            "(START|RECTSTART|TURN|TAKEBACK|BOARD\n|INFO rule|INFO time_left|BEGIN|DONE|SWAP2BOARD\n|start 9|yxboard\n|yxnbest|yxshowforbid|yxswap2step2|yxsoosorvstep[1-6]\n|yxbalancetwo|) -?[0-9](,[0-9]){0,2}",
            0..20,
        ),
    ) {
        let replies = raw_replies(format!("INFO max_node 20\n{}\nDONE\nABOUT", lines.join("\n")));
        prop_assert!(replies.last().unwrap().starts_with("name=\"inarow\""));
    }
}
