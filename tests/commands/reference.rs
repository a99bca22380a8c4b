//! Checks against third-party records and positions, which are not part of the project. `.ci/run`
//! runs these tests if it finds the data, and passes its folder in `INAROW_REFERENCE`.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{Sandbox, joined, quoted};

fn path(name: &str) -> String {
    format!("{}/{name}", std::env::var("INAROW_REFERENCE").expect("INAROW_REFERENCE is set"))
}

/// Returns the rows of a tab-separated file, each keyed by the column names in the first line.
fn table(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path(name)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
    let header = rows.next().unwrap();
    let rows: Vec<_> = rows.map(|row| header.clone().zip(row).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs the reference data"]
fn every_record_reads_as_expected_and_survives_sgf() {
    let sandbox = Sandbox::new();
    for row in table("records/EXPECT.tsv") {
        let position =
            format!("{} {}", quoted(&path(&format!("records/{}", row["file"]))), row["flags"]);
        let shown = sandbox.json(&format!("show {position}"));
        let found =
            [shown["width"].to_string(), shown["height"].to_string(), joined(&shown["moves"])];
        assert_eq!(found, ["width", "height", "moves"].map(|key| &*row[key]), "{position}");
        assert_eq!(shown["outcome"], row["outcome"], "{position}");
        sandbox.run(&format!("convert {position} --output copy.sgf --force"));
        assert_eq!(sandbox.json("show copy.sgf"), shown, "{position}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_file_of_club_players_reads_as_expected_and_survives_sgf() {
    let sandbox = Sandbox::new();
    for row in table("club/EXPECT.tsv") {
        let position =
            format!("{} {}", quoted(&path(&format!("club/{}", row["file"]))), row["flags"]);
        let shown = sandbox.json(&format!("show {position}"));
        let found =
            [shown["nodes"].to_string(), shown["comments"].to_string(), joined(&shown["moves"])];
        assert_eq!(found, ["nodes", "comments", "moves"].map(|key| &*row[key]), "{position}");
        assert_eq!(shown["outcome"], row["outcome"], "{position}");
        sandbox.run(&format!("convert {position} --output copy.sgf --force"));
        assert_eq!(sandbox.json("show copy.sgf"), shown, "{position}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_renju_position_has_the_agreed_forbidden_points() {
    let sorted = |points: &str| {
        points.split_whitespace().map(String::from).collect::<std::collections::BTreeSet<_>>()
    };
    let sandbox = Sandbox::new();
    for row in table("renju.tsv") {
        let shown = sandbox.json(&format!("show --size 15 --rule renju --moves {}", row["moves"]));
        assert_eq!(
            sorted(&joined(&shown["forbidden"])),
            sorted(&row["forbidden"]),
            "{}",
            row["moves"]
        );
    }
}

/// The expected result of reading a file in `cases`.
enum Expected {
    /// `show --json` has these values, and prints a remark that contains these words. The extra key
    /// `played` is the number of moves.
    Shown(Value, Option<&'static str>),
    /// `show` fails with a message that contains these words.
    Refused(&'static str),
    /// When the file is in `games/imported`, this many games are listed, with a warning.
    Listed(usize),
}

/// Returns the flags with which a file in `cases` is read, and the expected result, which restates
/// its row of `cases/EXPECT.tsv`.
fn expected(file: &str) -> (&'static str, Expected) {
    use Expected::{Listed, Refused, Shown};
    let four_moves = json!({ "width": 15, "height": 15, "moves": ["h8", "i9", "h9", "h10"] });
    let two_each = json!({ "x": ["h8", "i8"], "o": ["h9", "i9"] });
    let flags = match file {
        "three_openings.txt" => "--size 20",
        "columns_from_zero.txt" => "--rule gravity",
        _ => "",
    };
    let expected = match file {
        "last_move_taken.psq" => Shown(
            json!({ "played": 22, "winner": "o", "ending": "forfeit" }),
            Some("Move 23 was on a taken point"),
        ),
        "block_forbidden.psq" => Shown(json!({ "played": 44, "winner": "o" }), Some("forbidden")),
        "draw_at_200.psq" => Shown(json!({ "played": 200, "winner": "draw" }), None),
        "absolute_pairs.txt" => Refused("--pairs from-0"),
        "three_openings.txt" => Shown(json!({ "played": 14 }), Some("3 lines were joined")),
        "box_diagram.txt" => Shown(json!({ "width": 15, "height": 15, "setup": two_each }), None),
        "columns_from_zero.txt" => Refused("line 2: There is a column 0"),
        "columns_no_rule.txt" => Refused("--rule gravity"),
        "pl_x.sgf" => Shown(
            json!({ "setup": { "x": ["h8", "i8"], "o": ["h7", "i7"] }, "moves": ["j8", "j7"] }),
            Some("PL[X]"),
        ),
        "result_in_chinese.sgf" => Shown(json!({ "winner": "o" }), None),
        "swap2_draw.sgf" => Shown(json!({ "rule": "exact", "winner": "draw" }), None),
        "renjunet.xml.gz" => {
            Shown(json!({ "games": 1, "moves": ["h8", "h9", "i8"], "winner": "x" }), None)
        }
        "single_quotes.xml" => Shown(json!({ "players": { "x": "Ян Ли", "o": "" } }), None),
        "playok_link.txt" | "yixin.sav" | "yixin.pos" => Shown(four_moves, None),
        "old_comment.lib" => {
            Shown(json!({ "moves": ["h8", "h9", "i8", "i9"], "comments": 1 }), None)
        }
        "gbk_rule_only.sgf" => Refused("--encoding"),
        "go_game.sgf" => Refused("a game of Go"),
        "imported_one_damaged.sgf" => Listed(9),
        _ => panic!("{file} has no check"),
    };
    (flags, expected)
}

#[test]
#[ignore = "needs the reference data"]
fn every_case_reads_as_expected() {
    let sandbox = Sandbox::new();
    let case = |file: &str| path(&format!("cases/{file}"));
    for row in table("cases/EXPECT.tsv") {
        let file = &row["file"];
        let (flags, expected) = expected(file);
        let run = sandbox.run(&format!("show {} {flags} --json", quoted(&case(file))));
        match expected {
            Expected::Refused(cause) => run.assert_fails(1, cause),
            Expected::Shown(keys, remark) => {
                let mut shown = run.json();
                shown["played"] = shown["moves"].as_array().unwrap().len().into();
                for (key, value) in keys.as_object().unwrap() {
                    assert_eq!(&shown[key], value, "{file}: {key}");
                }
                assert!(remark.map_or(run.err.is_empty(), |it| run.err.contains(it)), "{run:?}");
            }
            Expected::Listed(games) => {
                let folder = sandbox.0.path().join("home/games/imported");
                std::fs::create_dir_all(&folder).unwrap();
                std::fs::copy(case(file), folder.join(file)).unwrap();
                let out = sandbox.run_with("study --quiet", "games\n").out;
                assert_eq!(out.matches(" v P").count(), games, "{out}");
                assert!(out.contains("an imported game is damaged, on line 13"), "{out}");
            }
        }
    }
    let named =
        sandbox.json(&format!("show {} --encoding gbk", quoted(&case("gbk_rule_only.sgf"))));
    assert!(named["rule"] == "renju" && named["winner"] == "o" && named["foul"].is_string());
    sandbox.run(&format!("convert {} --output old.sgf", quoted(&case("old_comment.lib"))));
    assert!(sandbox.read("old.sgf").contains(";B[hh]C[Good]"));
}

#[test]
#[ignore = "needs the reference data"]
fn the_textbook_problems_get_proofs_that_verify() {
    let sandbox = Sandbox::new();
    let is_proven = |row: &HashMap<String, String>| {
        let position = format!("--size 15 --rule renju --moves {}", row["moves"]);
        let run =
            sandbox.run(&format!("solve {position} --threads 1 --time 30000 --proof win --json"));
        let is_written = run.out.contains("\"proof\":\"win\"");
        assert!(!is_written || sandbox.json("verify win")["value"] == row["winner"], "{position}");
        is_written
    };
    assert_eq!(table("tactics.tsv").into_iter().filter(is_proven).take(280).count(), 280);
}

#[test]
#[ignore = "needs the reference data"]
fn every_library_survives_being_written_as_one() {
    let sandbox = Sandbox::new();
    for row in table("club/EXPECT.tsv").into_iter().filter(|row| row["file"].ends_with(".lib")) {
        let file = quoted(&path(&format!("club/{}", row["file"])));
        for arguments in [
            &format!("{file} -o direct.sgf"),
            &format!("{file} -o copy.lib"),
            "copy.lib -o copy.sgf",
        ] {
            assert_eq!(
                sandbox.run(&format!("convert {arguments} --force")).status,
                Some(0),
                "{file}"
            );
        }
        assert_eq!(sandbox.read("copy.sgf"), sandbox.read("direct.sgf"), "{file}");
    }
}
