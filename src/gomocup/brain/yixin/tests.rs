//! Tests of the Yixin-Board dialect.

use crate::gomocup::brain::tests::{board, kinds, replies};

/// What Yixin-Board sends at start-up for a level with no node limit, followed by a small limit.
const GREETING: &str = "info show_detail 1|yxshowinfo|START 15 15|INFO max_node -1|\
    INFO timeout_match 100000000|INFO time_left 100000000|INFO timeout_turn 2000000|\
    INFO max_depth 225|INFO time_increment 0|INFO caution_factor 1|INFO thread_num 1|\
    INFO hash_size 524288|INFO pondering 0|INFO vcthread 0|INFO max_node 3";
/// X has two twos that cross at row 9, column 12.
const DOUBLE_THREE: &str = "9,10 0,0 9,11 0,2 10,12 0,4 11,12 0,6";

/// Sends the greeting and then `commands`, and returns the replies to `commands`.
fn after_greeting(commands: &str) -> Vec<String> {
    let mut replies = replies(&format!("{GREETING}|{commands}"));
    assert_eq!(kinds(&replies[..3]), "MESSAGE MESSAGE OK");
    replies.split_off(3)
}

#[test]
fn forbidden_points_are_listed_under_rule_two_and_the_full_stop_always_comes() {
    let stones = board(1, DOUBLE_THREE);
    let ask =
        |rule| after_greeting(&format!("INFO rule {rule}|start 15 15|yx{stones}|yxshowforbid"));
    assert_eq!(ask(2), ["OK", "FORBID 0912."]);
    assert_eq!(ask(0), ["OK", "FORBID ."]);
    // Yixin-Board also asks right after the engine's own move as O.
    let stones = board(2, DOUBLE_THREE.trim_end_matches(" 0,6"));
    let blocks = "yxblock|9,12|9,9|9,8|9,13|8,12|12,12|13,12|7,12|done";
    let replies = after_greeting(&format!("INFO rule 2|{blocks}|{stones}|yxshowforbid"));
    assert!(replies.last().unwrap().contains("0912"), "{replies:?}");
}

#[test]
fn only_this_dialect_accepts_rule_two_or_reports_its_search() {
    let info = "INFO rule 2|INFO timeout_turn 0";
    assert_eq!(kinds(&replies(&format!("{info}|yxhashclear|START 15|BEGIN"))), "OK ERROR");
    assert!(kinds(&replies(&format!("{info}|start 15 15|BEGIN"))).ends_with("MESSAGE move"));
    assert_eq!(kinds(&replies(&format!("{info}|start 15 15|START 15|BEGIN"))), "OK OK ERROR");
    let unlimited = "info show_detail 1|INFO max_node -1|INFO timeout_turn 0|START 15|BEGIN";
    assert_eq!(kinds(&replies(unlimited)), "OK move");
}

#[test]
fn the_maintained_fork_gets_its_moves_and_forbidden_points() {
    let greeting = "info show_detail 3|yxshowinfo|START 15|INFO max_node -1|INFO timeout_turn 0|\
        INFO max_depth 225|INFO hash_size 262144|INFO rule 2|yxquerydatabaseallt|7,7|done";
    let (stones, four) = (board(1, DOUBLE_THREE), board(2, "7,7 7,6 7,8 0,14 7,9 0,12 7,10"));
    let replies = replies(&format!("{greeting}|start 15|yx{stones}|yxshowforbid|start 15|{four}"));
    let answers = Vec::from_iter(replies.iter().filter(|it| !it.starts_with("MESSAGE")));
    assert_eq!(answers, ["OK", "OK", "FORBID 0912.", "OK", "7,11"]);
    assert!(replies.contains(&"MESSAGE REALTIME BEST 7,11".to_owned()));
}

#[test]
fn the_original_counts_nodes_in_thousands_and_the_fork_counts_single_ones() {
    let searched = |start: &str, limit: u64| {
        let replies = replies(&format!("yxshowinfo|{start}|INFO max_node {limit}|TURN 7,7"));
        let log = replies.iter().rev().find_map(|it| it.split_once(" N ")).unwrap();
        log.1.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    for nodes in [searched("START 15 15", 5), searched("START 15", 5_000)] {
        assert!((5_000..5_200).contains(&nodes), "{nodes}");
    }
}

#[test]
fn a_search_is_reported_in_yixin_boards_coordinates() {
    // The board is 20 wide and 6 high, and the win is at row 1, column 17, which Yixin-Board calls
    // R5.
    let replies =
        after_greeting(&format!("start 20 6|{}", board(1, "1,13 1,12 1,14 3,0 1,15 3,2 1,16 3,4")));
    assert_eq!(
        replies[1..4],
        ["BEST 1,17", "VAL 29999", "PV R5"].map(|it| format!("MESSAGE REALTIME {it}"))
    );
    assert!(replies[4].starts_with("MESSAGE DEPTH 1 EV +M1") && replies[4].ends_with("PV R5"));
    assert_eq!(replies.last().unwrap(), "1,17");
}

#[test]
fn several_moves_are_searched_and_blocked_ones_are_not_played() {
    let three = board(2, "7,7 0,0 7,8 0,14 7,9");
    let replies = after_greeting(&format!("yx{three}|yxnbest 3"));
    assert!(replies.iter().any(|it| it.starts_with("MESSAGE (3) DEPTH")), "{replies:?}");
    let replies = after_greeting(&format!("INFO max_node 50|yx{three}|yxsearchdefend"));
    assert_eq!(replies.iter().filter(|it| *it == "MESSAGE REALTIME LOSE 8,8").count(), 1);
    let reply = |blocks: &str| after_greeting(&format!("{blocks}|{three}")).pop().unwrap();
    assert_eq!(reply("yxblock|7,6|7,10|done|yxblockundo|7,10|done"), "7,10");
    assert_eq!(reply("yxblock|7,10|done|yxblockreset|yxblock|7,10|done"), "7,6");
    assert_eq!(
        kinds(&after_greeting(&format!("yx{three}|yxbalancetwo 0|yxbalanceone 5"))),
        "MESSAGE move ERROR"
    );
}

#[test]
fn an_unsupported_command_gets_one_reply_and_its_lines_are_skipped() {
    let script =
        "yxquerydatabaseall|7,7|done|yxblockpath|7,7|8,8|done|yxhashload|begin|yxblockpathreset";
    assert_eq!(
        after_greeting(script),
        ["UNKNOWN command yxblockpath", "UNKNOWN command yxhashload"]
    );
}

/// Returns the messages in reply to `commands`, without their numbers.
fn steps(commands: &str) -> String {
    let words = after_greeting(commands).join(" ").replace("MESSAGE ", "");
    Vec::from_iter(words.split(' ').filter(|it| it.parse::<u8>().is_err())).join(" ")
}

#[test]
fn swap2_steps_are_answered_by_messages() {
    assert_eq!(steps("yxswap2step1"), "SWAP2 MOVE1 SWAP2 MOVE2 SWAP2 MOVE3");
    assert_eq!(kinds(&after_greeting("yxswap2step2")), "ERROR");
    for (stones, step, expected) in [
        ("7,7 0,0 7,8", 2, "SWAP2 SWAP1 YES"),
        ("0,0 7,7 14,14", 2, "SWAP2 SWAP1 NO"),
        ("7,7 0,0 7,8 0,14 8,8", 3, "SWAP2 SWAP2 YES"),
        ("0,0 7,7 14,14 7,8 0,14", 3, "SWAP2 SWAP2 NO"),
    ] {
        assert_eq!(steps(&format!("yx{}|yxswap2step{step}", board(2, stones))), expected);
    }
}

#[test]
fn soosyrv_steps_are_answered_by_messages() {
    let step = |command: &str, more: &str| {
        format!("INFO rule 2|yxsoosorvstep{command}|7,7|6,7|6,8|{more}done")
    };
    assert_eq!(steps("INFO rule 2|yxsoosorvstep1"), "SOOSORV MOVE1 SOOSORV MOVE2 SOOSORV MOVE3");
    assert_eq!(steps(&step("2", "")), "SOOSORV SWAP1 YES");
    assert_eq!(after_greeting(&step("3", ""))[0].split(' ').count(), 6);
    assert_eq!(steps(&step("4 2", "0,0|")), "SOOSORV SWAP2 NO");
    let offers = "SOOSORV MOVE5 REFRESH SOOSORV MOVE5 SOOSORV MOVE5 SOOSORV MOVE5 DONE";
    assert_eq!(steps(&step("5 2", "8,6|")), offers);
    assert_eq!(after_greeting(&step("6", "8,6|5,9|0,14|7,8|")), ["MESSAGE SOOSORV MOVE5C 0 14"]);
    assert_eq!(
        kinds(&after_greeting(&format!("{}|{}", step("6", ""), step("5 9", "8,6|")))),
        "ERROR ERROR"
    );
}
