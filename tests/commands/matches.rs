//! The `match` command.

use serde_json::json;

use crate::{PBRAIN, Sandbox, joined, quoted};

#[test]
fn each_opening_is_played_with_both_colours_and_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "# two of them\r\nh8 i9\r\n\r\nc3,d3,e5\r\n");
    let arguments =
        "match easy random --games 3 --openings openings.txt --records out --parallel 1";
    let result = sandbox.json(arguments);
    let count = |key: &str| result[key].as_u64().unwrap();
    assert_eq!(count("wins") + count("losses") + count("draws"), 3);
    for (number, x, opening) in [(1, "easy", "h8 i9"), (2, "random", "h8 i9"), (3, "easy", "c3 d3")]
    {
        let game = sandbox.json(&format!("show out/000{number}.sgf"));
        assert!(joined(&game["moves"]).starts_with(opening) && game["outcome"] != "continue");
        assert_eq!(game["players"]["x"], x);
    }

    let first = sandbox.read("out/0001.sgf");
    sandbox.json(arguments);
    assert!(sandbox.read("out/0001.sgf") == first && sandbox.has("out/0006.sgf"));
}

#[test]
fn a_seed_repeats_a_match_however_many_games_run_at_once() {
    let games = |parallel| {
        let sandbox = Sandbox::new();
        sandbox.json(&format!(
            "match easy random --games 12 --seed 5 --records . --parallel {parallel}"
        ));
        let moves = |number| joined(&sandbox.json(&format!("show {number:04}.sgf"))["moves"]);
        let mut games: Vec<String> = (1..=12).map(moves).collect();
        games.sort();
        games
    };
    assert_eq!(games(1), games(3));
}

#[test]
fn the_sequential_test_stops_a_one_sided_match_early() {
    let result =
        Sandbox::new().json("match easy random --size 5 --sprt 0,50 --seed 1 --parallel 1");
    assert_eq!(result["sprt"]["accepted"], "high");
    assert!(result["games"].as_u64() < Some(20_000) && result["elo"].as_f64() > Some(50.0));
}

#[test]
fn our_engine_plays_any_board_through_the_protocol_without_a_forfeit() {
    let engine = quoted(&format!("engine:{} --seed 1", quoted(PBRAIN)));
    for board in ["--size 3", "--size 9x7 --win 5 --rule exact", "--size 9 --rule renju"] {
        let arguments = format!("match {engine} random {board} --games 2 --nodes 5000 --seed 1");
        let result = Sandbox::new().json(&arguments);
        assert_eq!(json!([result["losses"], result["players"][0]["forfeits"]]), json!([0, 0]));
    }
}

#[test]
fn two_players_of_one_name_are_told_apart() {
    let result = Sandbox::new().json("match easy easy --games 2");
    assert_eq!([0, 1].map(|index| &result["players"][index]["name"]), ["easy 1", "easy 2"]);
}
