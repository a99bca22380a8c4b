//! Gravity through the commands and plain mode.

use serde_json::json;

use crate::{Desk, joined};

#[test]
fn a_move_is_a_point_a_letter_or_a_number_in_a_flag_or_a_file() {
    let desk = Desk::new();
    for moves in
        ["4453", "4 4 5 3", "D,d,E,c", "ddec", "d1 4 e c1", "4-4-5-3", "1. d d 2. e c", "４４５３"]
    {
        let shown = desk.json(&format!("show --rule gravity --moves '{moves}'"));
        assert_eq!(
            (joined(&shown["moves"]), &shown["rule"]),
            ("d1 d2 e1 c1".into(), &json!("gravity")),
            "{moves}"
        );
        assert_eq!([&shown["width"], &shown["height"], &shown["win"]], [7, 6, 4]);
        desk.write("game.txt", format!("Our game\r\n\r\n{moves}\r\n"));
        assert_eq!(desk.json("show game.txt --rule gravity"), shown, "{moves}");
    }
    let wide = desk.json("show --rule gravity --size 12x6 --moves '12 12 1'");
    assert_eq!(joined(&wide["moves"]), "l1 l2 a1");
    for (moves, status, cause) in [
        ("4444444", 1, "Column d (4) is full"),
        ("d1,d3", 1, "d3 would float"),
        ("48", 1, "h1 is off the board"),
        ("40", 2, "\"40\" is not a move"),
    ] {
        desk.run(&format!("show --rule gravity --moves {moves}")).assert_fails(status, cause);
    }
    desk.run("show --moves 4453").assert_fails(2, "not a move");
}

#[test]
fn a_file_with_a_run_of_digits_on_each_line_is_not_read_as_one_game_nor_a_score_as_a_move() {
    let desk = Desk::new();
    desk.write("games.txt", "Openings\n4453\n4444\n\n123\n");
    let shown = desk.run("show games.txt --rule gravity --json").json();
    assert_eq!((joined(&shown["moves"]), &shown["games"]), ("d1 d2 e1 c1".into(), &json!(3)));
    for score in ["2", "-2", "12"] {
        desk.write("scored.txt", format!("4453 {score}\n"));
        desk.run("show scored.txt --rule gravity").assert_fails(1, "2\" is not a move");
    }
}

#[test]
fn sgf_and_what_show_prints_carry_gravity_and_what_cannot_says_so() {
    let desk = Desk::new();
    let (game, shown) =
        ("--rule gravity --moves 4453", desk.json("show --rule gravity --moves 4453"));
    desk.run(&format!("convert {game} -o game.sgf"));
    desk.write("shown.txt", desk.run(&format!("show {game}")).out);
    desk.write("chinese.txt", desk.run(&format!("show {game} --lang zh")).out);
    for file in ["game.sgf", "shown.txt", "chinese.txt"] {
        assert_eq!(desk.json(&format!("show {file}"))["rule"], shown["rule"], "{file}");
    }
    desk.run("convert game.sgf -o game.psq").assert_fails(1, "psq cannot hold gravity");
    assert!(!desk.has("game.psq"));
    assert_eq!(desk.run("convert game.sgf -o list.txt").err, "");
    assert_eq!(desk.json("show list.txt"), desk.json("show game.sgf"));
    desk.run("match engine:cat easy --rule gravity").assert_fails(2, "cannot play gravity");
    let played = desk.run_with("--rule gravity --first engine:cat", "1\n");
    assert!(played.status == Some(1) && played.err.contains("cannot play gravity"), "{played:?}");
    desk.write("floating.sgf", "(;SZ[7:6]RU[Gravity]AB[da])");
    desk.run("show floating.sgf").assert_fails(1, "d6 would float");
}

#[test]
fn solve_gives_the_length_and_says_when_the_book_did() {
    let desk = Desk::new();
    let empty = desk.json("solve --rule gravity");
    assert_eq!(
        [&empty["value"], &empty["move"], &empty["book"]],
        [&json!("x"), &json!("d1"), &json!(true)]
    );
    assert!(desk.run("solve --rule gravity").out.contains("opening book"));
    for (flag, book) in [("", true), ("--no-book", false)] {
        let won = desk.json(&format!("solve --rule gravity --moves 4455 --shortest {flag}"));
        assert_eq!([&won["plies"], &won["book"]], [&json!(3), &json!(book)]);
        assert_eq!(won["line"].as_array().unwrap().len(), 3);
    }
    let drawn = desk.json("solve --rule gravity --size 4 --shortest");
    assert_eq!([&drawn["value"], &drawn["plies"]], [&json!("draw"), &json!(null)]);
    desk.run("solve --shortest").assert_fails(2, "--rule gravity");
}

#[test]
fn plain_mode_takes_columns_and_refuses_with_the_reason() {
    let input = "1\n4\nd\nd5\n9\n4\n4\n4\n4\n4\ne\na\nf1\na\n7\n0\n";
    let out = Desk::new().run_with("--rule gravity --second human", input).out;
    for words in
        ["X played d1", "O played d2", "d5 would float", "Column 9 is off", "(4) is full", "X wins"]
    {
        assert!(out.contains(words), "{words}: {out}");
    }
}

#[test]
fn plain_help_asks_for_a_column_and_never_for_a_row() {
    let out = Desk::new().run_with("--rule gravity --second human", "1\n4\nhelp\n").out;
    assert!(out.contains("A move is a column") && out.contains("d1 (column 4)"), "{out}");
    assert!(!out.contains("A move is a row") && out.contains("\n  undo "), "{out}");
}

#[test]
fn the_puzzles_are_listed_only_for_those_who_ask() {
    let desk = Desk::new();
    let rules = |flags| {
        let listed = desk.json(&format!("puzzle --list {flags}"));
        listed["puzzles"].as_array().unwrap().iter().filter(|it| it["rule"] == "gravity").count()
    };
    assert_eq!([rules(""), rules("--difficulty easy"), rules("--theme fork")], [0; 3]);
    assert!(rules("--rule gravity") >= 100 && rules("--theme stack") >= 30);
}
