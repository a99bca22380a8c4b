//! Checks against other people's records and positions, which are not part of the project.
//! `.ci/run` runs them where it finds their folder, and names it in `INAROW_REFERENCE`.

use std::collections::HashMap;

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
        let mut shown = desk.json(&format!("show {position}"));
        let found =
            [shown["width"].to_string(), shown["height"].to_string(), joined(&shown["moves"])];
        assert_eq!(found, ["width", "height", "moves"].map(|key| &*row[key]), "{position}");
        assert_eq!(shown["outcome"], row["outcome"], "{position}");
        desk.run(&format!("convert {position} --output copy.sgf --force"));
        // Only a file's first game is converted.
        shown["games"] = 1.into();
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
        let mut shown = desk.json(&format!("show {position}"));
        let found =
            [shown["nodes"].to_string(), shown["comments"].to_string(), joined(&shown["moves"])];
        assert_eq!(found, ["nodes", "comments", "moves"].map(|key| &*row[key]), "{position}");
        assert_eq!(shown["outcome"], row["outcome"], "{position}");
        desk.run(&format!("convert {position} --output copy.sgf --force"));
        shown["games"] = 1.into();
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
