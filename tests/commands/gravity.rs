//! Gravity in the commands and in plain mode.

use serde_json::json;

use crate::{Sandbox, joined};

#[test]
fn a_move_is_a_point_a_letter_or_a_number_in_a_flag_or_a_file() {
    let sandbox = Sandbox::new();
    for moves in
        ["4453", "4 4 5 3", "D,d,E,c", "ddec", "d1 4 e c1", "4-4-5-3", "1. d d 2. e c", "４４５３"]
    {
        let shown = sandbox.json(&format!("show --rule gravity --moves '{moves}'"));
        assert_eq!(
            (joined(&shown["moves"]), &shown["rule"]),
            ("d1 d2 e1 c1".into(), &json!("gravity")),
            "{moves}"
        );
        assert_eq!([&shown["width"], &shown["height"], &shown["win"]], [7, 6, 4]);
        sandbox.write("game.txt", format!("Our game\r\n\r\n{moves}\r\n"));
        assert_eq!(sandbox.json("show game.txt --rule gravity"), shown, "{moves}");
    }
    let wide = sandbox.json("show --rule gravity --size 12x6 --moves '12 12 1'");
    assert_eq!(joined(&wide["moves"]), "l1 l2 a1");
    for (moves, status, cause) in [
        ("4444444", 1, "Column d (4) is full"),
        ("d1,d3", 1, "d3 would float"),
        ("48", 1, "h1 is off the board"),
        ("40", 2, "\"40\" is not a move"),
    ] {
        sandbox.run(&format!("show --rule gravity --moves {moves}")).assert_fails(status, cause);
    }
    sandbox.run("show --moves 4453").assert_fails(2, "not a move");
}

#[test]
fn a_file_with_a_run_of_digits_on_each_line_is_not_read_as_one_game_nor_a_score_as_a_move() {
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", "Openings\n4453\n4444\n\n123\n");
    let shown = sandbox.run("show games.txt --rule gravity --json").json();
    assert_eq!((joined(&shown["moves"]), &shown["games"]), ("d1 d2 e1 c1".into(), &json!(3)));
    for score in ["2", "-2", "12"] {
        sandbox.write("scored.txt", format!("4453 {score}\n"));
        sandbox.run("show scored.txt --rule gravity").assert_fails(1, "2\" is not a move");
    }
}

#[test]
fn gravity_survives_sgf_and_show_and_is_refused_where_it_is_unsupported() {
    let sandbox = Sandbox::new();
    let (game, shown) =
        ("--rule gravity --moves 4453", sandbox.json("show --rule gravity --moves 4453"));
    sandbox.run(&format!("convert {game} -o game.sgf"));
    sandbox.write("shown.txt", sandbox.run(&format!("show {game}")).out);
    sandbox.write("chinese.txt", sandbox.run(&format!("show {game} --lang zh")).out);
    for file in ["game.sgf", "shown.txt", "chinese.txt"] {
        assert_eq!(sandbox.json(&format!("show {file}"))["rule"], shown["rule"], "{file}");
    }
    sandbox.run("convert game.sgf -o game.psq").assert_fails(1, "This format cannot hold gravity");
    assert!(!sandbox.has("game.psq"));
    assert_eq!(sandbox.run("convert game.sgf -o list.txt").err, "");
    assert_eq!(sandbox.json("show list.txt"), sandbox.json("show game.sgf"));
    sandbox.run("match engine:cat easy --rule gravity").assert_fails(2, "cannot play gravity");
    let played = sandbox.run_with("--rule gravity --first engine:cat", "1\n");
    assert!(played.status == Some(1) && played.err.contains("cannot play gravity"), "{played:?}");
    sandbox.write("floating.sgf", "(;SZ[7:6]RU[Gravity]AB[da])");
    sandbox.run("show floating.sgf").assert_fails(1, "d6 would float");
}

#[test]
fn solve_gives_the_length_and_says_when_it_used_the_book() {
    let sandbox = Sandbox::new();
    let empty = sandbox.json("solve --rule gravity");
    assert_eq!(
        [&empty["value"], &empty["move"], &empty["book"]],
        [&json!("x"), &json!("d1"), &json!(true)]
    );
    assert!(sandbox.run("solve --rule gravity").out.contains("opening book"));
    for (flag, book) in [("", true), ("--no-book", false)] {
        let won = sandbox.json(&format!("solve --rule gravity --moves 4455 --shortest {flag}"));
        assert_eq!([&won["plies"], &won["book"]], [&json!(3), &json!(book)]);
        assert_eq!(won["line"].as_array().unwrap().len(), 3);
    }
    let drawn = sandbox.json("solve --rule gravity --size 4 --shortest");
    assert_eq!([&drawn["value"], &drawn["plies"]], [&json!("draw"), &json!(null)]);
    sandbox.run("solve --shortest").assert_fails(2, "--rule gravity");
}

#[test]
fn plain_mode_takes_columns_and_refuses_with_the_reason() {
    let input = "1\n4\nd\nd5\n9\n4\n4\n4\n4\n4\ne\na\nf1\na\n7\n0\n";
    let out = Sandbox::new().run_with("--rule gravity --second human", input).out;
    for words in
        ["X played d1", "O played d2", "d5 would float", "Column 9 is off", "(4) is full", "X wins"]
    {
        assert!(out.contains(words), "{words}: {out}");
    }
}

#[test]
fn plain_help_asks_for_a_column_and_never_for_a_row() {
    let out = Sandbox::new().run_with("--rule gravity --second human", "1\n4\nhelp\n").out;
    assert!(out.contains("A move is a column") && out.contains("d1 (column 4)"), "{out}");
    assert!(!out.contains("A move is a row") && out.contains("\n  undo "), "{out}");
}

#[test]
fn gravity_puzzles_are_listed_only_on_request() {
    let sandbox = Sandbox::new();
    let rules = |flags| {
        let listed = sandbox.json(&format!("puzzle --list {flags}"));
        listed["puzzles"].as_array().unwrap().iter().filter(|it| it["rule"] == "gravity").count()
    };
    assert_eq!([rules(""), rules("--difficulty easy"), rules("--theme fork")], [0; 3]);
    assert!(rules("--rule gravity") >= 100 && rules("--theme stack") >= 30);
}
