//! Checks against other people's records and positions, which are not part of the project.
//! `.ci/run` runs them where it finds their folder, and names it in `INAROW_REFERENCE`.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{Desk, joined, quoted};

fn path(name: &str) -> String {
    format!("{}/{name}", std::env::var("INAROW_REFERENCE").expect("INAROW_REFERENCE is set"))
}

/// The rows of a tab-separated file, by the names in its first line.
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
    let desk = Desk::new();
    for row in table("records/EXPECT.tsv") {
        let position =
            format!("{} {}", quoted(&path(&format!("records/{}", row["file"]))), row["flags"]);
        let shown = desk.json(&format!("show {position}"));
        let found =
            [shown["width"].to_string(), shown["height"].to_string(), joined(&shown["moves"])];
        assert_eq!(found, ["width", "height", "moves"].map(|key| &*row[key]), "{position}");
        assert_eq!(shown["outcome"], row["outcome"], "{position}");
        desk.run(&format!("convert {position} --output copy.sgf --force"));
        assert_eq!(desk.json("show copy.sgf"), shown, "{position}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_file_of_club_players_reads_as_expected_and_survives_sgf() {
    let desk = Desk::new();
    for row in table("club/EXPECT.tsv") {
        let position =
            format!("{} {}", quoted(&path(&format!("club/{}", row["file"]))), row["flags"]);
        let shown = desk.json(&format!("show {position}"));
        let found =
            [shown["nodes"].to_string(), shown["comments"].to_string(), joined(&shown["moves"])];
        assert_eq!(found, ["nodes", "comments", "moves"].map(|key| &*row[key]), "{position}");
        assert_eq!(shown["outcome"], row["outcome"], "{position}");
        desk.run(&format!("convert {position} --output copy.sgf --force"));
        assert_eq!(desk.json("show copy.sgf"), shown, "{position}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_renju_position_has_the_agreed_forbidden_points() {
    let sorted = |points: &str| {
        points.split_whitespace().map(String::from).collect::<std::collections::BTreeSet<_>>()
    };
    let desk = Desk::new();
    for row in table("renju.tsv") {
        let shown = desk.json(&format!("show --size 15 --rule renju --moves {}", row["moves"]));
        assert_eq!(
            sorted(&joined(&shown["forbidden"])),
            sorted(&row["forbidden"]),
            "{}",
            row["moves"]
        );
    }
}

/// The right reading of a file in `cases`.
enum Right {
    /// These keys of `show --json`, with a remark that has these words. `played` counts the moves.
    Shown(Value, Option<&'static str>),
    /// A refusal that has these words.
    Refused(&'static str),
    /// In `games/imported`, so many games and a warning.
    Listed(usize),
}

/// The flags that a case is read with, and its row of `cases/EXPECT.tsv` in a form that can be checked.
fn right(file: &str) -> (&'static str, Right) {
    use Right::{Listed, Refused, Shown};
    let four_moves = json!({ "width": 15, "height": 15, "moves": ["h8", "i9", "h9", "h10"] });
    let two_each = json!({ "x": ["h8", "i8"], "o": ["h9", "i9"] });
    let flags = match file {
        "three_openings.txt" => "--size 20",
        "columns_from_zero.txt" => "--rule gravity",
        _ => "",
    };
    let right = match file {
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
    (flags, right)
}

#[test]
#[ignore = "needs the reference data"]
fn every_case_has_its_right_reading() {
    let desk = Desk::new();
    let case = |file: &str| path(&format!("cases/{file}"));
    for row in table("cases/EXPECT.tsv") {
        let file = &row["file"];
        let (flags, right) = right(file);
        let ran = desk.run(&format!("show {} {flags} --json", quoted(&case(file))));
        match right {
            Right::Refused(cause) => ran.assert_fails(1, cause),
            Right::Shown(keys, remark) => {
                let mut shown = ran.json();
                shown["played"] = shown["moves"].as_array().unwrap().len().into();
                for (key, value) in keys.as_object().unwrap() {
                    assert_eq!(&shown[key], value, "{file}: {key}");
                }
                assert!(remark.map_or(ran.err.is_empty(), |it| ran.err.contains(it)), "{ran:?}");
            }
            Right::Listed(games) => {
                let folder = desk.0.path().join("home/games/imported");
                std::fs::create_dir_all(&folder).unwrap();
                std::fs::copy(case(file), folder.join(file)).unwrap();
                let out = desk.run_with("study --quiet", "games\n").out;
                assert_eq!(out.matches(" v P").count(), games, "{out}");
                assert!(out.contains("an imported game is damaged, on line 13"), "{out}");
            }
        }
    }
    let named = desk.json(&format!("show {} --encoding gbk", quoted(&case("gbk_rule_only.sgf"))));
    assert!(named["rule"] == "renju" && named["winner"] == "o" && named["foul"].is_string());
    desk.run(&format!("convert {} --output old.sgf", quoted(&case("old_comment.lib"))));
    assert!(desk.read("old.sgf").contains(";B[hh]C[Good]"));
}
