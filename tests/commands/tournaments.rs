//! The `match` command with three or more players, its records, and resuming from stored files.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::{Sandbox, joined};

/// The command that wrote `tests/stored/1/match`, which was interrupted after three games.
const STORED: &str = "match 李=easy random 4 --size 5 --games 2 --records out";

/// Returns the value of `key` in each row of the result's table.
fn column(result: &Value, key: &str) -> Value {
    result["table"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn sandbox_with_stored_match() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("out")).unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1/match");
    for file in samples.read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), sandbox.path("out").join(file.file_name())).unwrap();
    }
    sandbox
}

#[test]
fn a_round_robin_gives_every_pair_the_same_openings_with_both_colours() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("match random easy easy --size 9 --games 4 --seed 1 --records .");
    assert_eq!(column(&result, "name"), json!(["random", "easy 1", "easy 2"]));
    assert_eq!([&result["games"], &column(&result, "games")], [&json!(12), &json!([8, 8, 8])]);
    assert!(result["table"][0]["score"] == 0.0 && result["table"][0]["rank"] == 3);
    let elos = [0, 1, 2].map(|row| result["table"][row]["elo"].as_f64().unwrap());
    assert!(elos[0] < -200.0 && elos.iter().sum::<f64>().abs() < 0.2, "{result}");

    let mut lineups = BTreeMap::<String, Vec<String>>::new();
    for number in 1..=12 {
        let game = sandbox.json(&format!("show {number:04}.sgf"));
        let opening = Vec::from_iter(joined(&game["moves"]).split(' ').take(3)).join(" ");
        lineups.entry(opening).or_default().push(game["players"].to_string());
    }
    assert_eq!(lineups.len(), 2);
    for mut lineups in lineups.into_values() {
        lineups.sort();
        lineups.dedup();
        assert_eq!(lineups.len(), 6);
    }
    assert!(!sandbox.has("unfinished-match.toml") && result["finished"] == true);
}

#[test]
fn a_gauntlet_plays_only_the_first_player_against_the_others() {
    let result = Sandbox::new().json("match easy random --games 3 2 3 --gauntlet --seed 1");
    assert_eq!(column(&result, "games"), json!([9, 3, 3, 3]));
    assert_eq!(result["table"][2]["against"].as_array().unwrap().len(), 1);
    assert_eq!(
        result["table"][2]["against"][0]["wins"],
        result["table"][0]["against"][1]["losses"]
    );
}

#[test]
fn a_seed_repeats_a_tournament_however_many_games_run_at_once() {
    let table = |parallel| {
        let arguments = format!("match 1 2 3 random --games 6 --seed 5 --parallel {parallel}");
        Sandbox::new().json(&arguments)["table"].clone()
    };
    assert_eq!(table(1), table(3));
}

#[test]
fn the_table_of_two_players_agrees_with_their_difference() {
    let result = Sandbox::new().json("match new=easy old=random --games 10 --seed 1");
    assert_eq!(column(&result, "name"), json!(["new", "old"]));
    assert_eq!(result["table"][0]["score"], result["score"]);
    for key in ["elo", "elo_error"] {
        let [half, whole] = [&result["table"][0][key], &result[key]].map(|it| it.as_f64().unwrap());
        assert!(whole > 0.0 && (2.0 * half - whole).abs() < 0.2, "{result}");
    }
}

#[test]
fn the_cross_table_lines_up_and_fits_80_columns_in_each_language() {
    for (players, tables) in [(6, 1), (14, 3)] {
        for lang in ["en", "zh"] {
            let others = "random ".repeat(players - 1);
            let arguments =
                format!("match 五子棋引擎=easy {others} --games 2 --seed 1 --lang {lang}");
            let out = Sandbox::new().run(&arguments).out;
            let parts = Vec::from_iter(out.split("\n\n"));
            assert_eq!(parts.len(), tables + 2, "{out}");
            for table in &parts[1..=tables] {
                let widths = Vec::from_iter(table.lines().map(str::width));
                assert!(widths[0] <= 80 && widths == vec![widths[0]; players + 1], "{out}");
            }
        }
    }
}

#[test]
fn a_record_has_the_time_of_each_move_played_and_the_score_of_each_move_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("opening.txt", "h8 i9");
    for start in ["--openings opening.txt", "--opening-rule swap2"] {
        sandbox.json(&format!("match master random {start} --games 1 --nodes 500 --records ."));
    }
    for (file, given) in [("0001.sgf", 2), ("0002.sgf", 0)] {
        let (game, text) = (sandbox.json(&format!("show {file}")), sandbox.read(file));
        let moves = game["moves"].as_array().unwrap().len();
        assert!(
            game["comments"] == moves - given && text.matches("C[time ").count() == moves - given
        );
        assert!(text.rsplit("C[").next().unwrap().contains(" ms, score 29999"), "{text}");
        assert!(text.matches("score").count() <= moves.div_ceil(2), "{text}");
        assert_eq!(sandbox.run(&format!("convert {file} -o copy.psq --force")).status, Some(0));
    }
}

#[test]
fn a_match_that_the_first_version_stored_resumes_with_its_seed() {
    let sandbox = sandbox_with_stored_match();
    let first = sandbox.read("out/0001.sgf");
    let run = sandbox.run(&format!("{STORED} --json"));
    let result = run.json();
    assert!(run.err.contains("with 3 of 6 games played"), "{run:?}");
    assert_eq!([&result["games"], &result["seed"]], [6, 7]);
    assert!(sandbox.read("out/0001.sgf") == first && sandbox.has("out/0006.sgf"));
    assert!(!sandbox.has("out/0007.sgf") && !sandbox.has("out/unfinished-match.toml"));
}

#[test]
fn a_changed_setting_is_named_and_leaves_the_unfinished_match_alone() {
    let sandbox = sandbox_with_stored_match();
    for (old, new, cause) in [
        ("--games 2", "--games 4", "--games: was 2, is now 4"),
        ("random", "hard", "player 2: was random, is now hard"),
        ("李", "Li", "player 1 name: was 李, is now Li"),
        (" 4 ", " ", "player 3: was 4, is now not set"),
        ("out", "out --seed 8", "--seed: was 7, is now 8"),
        ("out", "out --gauntlet", "--gauntlet: was not set, is now on"),
        ("out", "out --limit 3:nodes=9", "player 3 --nodes: was not set, is now 9"),
    ] {
        sandbox.run(&STORED.replace(old, new)).assert_fails(1, cause);
    }
    sandbox.run(&format!("{STORED} --log out")).assert_fails(1, "out: ");
    assert!(sandbox.has("out/unfinished-match.toml") && !sandbox.has("out/0004.sgf"));
}

#[test]
fn a_damaged_or_newer_state_is_refused_and_kept() {
    for (state, cause) in [("id = ", "is damaged"), ("version = 2", "newer version")] {
        let sandbox = sandbox_with_stored_match();
        sandbox.write("out/unfinished-match.toml", state);
        sandbox.run(STORED).assert_fails(1, cause);
        assert_eq!(sandbox.read("out/unfinished-match.toml"), state);
    }
}

#[test]
fn a_lost_record_is_played_again_and_a_copied_one_counts_once() {
    let sandbox = sandbox_with_stored_match();
    sandbox.write("out/0002.sgf", "");
    sandbox.write("out/0050.sgf", sandbox.read("out/0001.sgf"));
    let run = sandbox.run(&format!("{STORED} --json"));
    assert!(run.json()["games"] == 6 && run.err.contains("with 2 of 6"), "{run:?}");
}

#[test]
fn a_wrong_command_line_names_its_cause() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("easy", "<PLAYER>"),
        ("1 2 human", "levels or engines"),
        ("1 2 =3", "a name has 1 to 60"),
        ("1 2 3 --sprt 0,5", "--sprt compares two players"),
        ("1 2 --info a=1", "for an engine"),
        ("1 engine:ada --info 1:a=1", "for an engine"),
        ("easy engine:ada --info bo:a=1", "'bo' is no player; they are 1 'easy', 2 'ada'"),
        ("1 engine:ada --info a", "KEY=VALUE"),
        ("1 engine:ada --info 'a b=1'", "one word"),
        ("1 2 --limit 3:time=1", "'3' is no player"),
        ("1 2 --limit 1:depth=1", "time, nodes, threads or memory"),
        ("1 2 --limit 1:threads=0", "--threads accepts"),
        ("1 2 ada=engine:x --rule gravity", "ada cannot play gravity"),
        (&"1 ".repeat(65), "at most 64"),
    ] {
        sandbox.run(&format!("match {arguments}")).assert_fails(2, cause);
    }
}
