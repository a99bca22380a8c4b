//! `import`, and `study` in plain mode.

use serde_json::json;

use crate::{Desk, joined};

const GAMES: &str = "(;PB[Ada]PW[Bo]DT[2001-02-03]RE[B+R];B[hh];W[hg])
(;PB[Bo]PW[Cy]DT[2002-03-04]RE[W+R];B[hh];W[gh])
(;B[hh];W[hh])";

#[test]
fn import_copies_each_game_once_and_names_what_it_cannot_read() {
    let desk = Desk::new();
    desk.write("games.sgf", GAMES);
    let ran = desk.run("import games.sgf --json");
    assert_eq!(ran.json(), json!({ "imported": 2, "skipped": 1, "unreadable": 1 }));
    assert_eq!(ran.err, "inarow: games.sgf: game 3: line 3, move 2: h8 is taken\n");
    let again = desk.run_with("import missing.sgf -", &format!("{GAMES}(;B[aa])"));
    assert!(
        again.status == Some(1) && again.err.contains("missing.sgf: No such file"),
        "{again:?}"
    );
    assert!(
        again.out.starts_with("Imported 1 game. Skipped 2 that you have already."),
        "{again:?}"
    );
}

#[test]
fn imported_games_count_in_the_insights_only_under_the_persons_name() {
    let desk = Desk::new();
    desk.run_with("import -", GAMES);
    let games = |flags| desk.json(&format!("insights --nodes 50 {flags}"))["games"].clone();
    assert_eq!([games(""), games("--name bo"), games("--name B")], [0, 2, 0]);
    desk.write("home/settings.toml", "players = ['human:Ada', 'easy']");
    assert_eq!(games(""), 1);
}

#[test]
fn show_lists_a_files_games_and_game_picks_one() {
    let desk = Desk::new();
    desk.write("games.sgf", GAMES);
    let out = desk.run("show games.sgf").out;
    assert!(
        out.contains("   2  Bo v Cy  2002-03-04  2 moves  0-1\n   3  line 3, move 2: h8 is taken"),
        "{out}"
    );
    assert!(out.contains("\n15 |   |") && !out.contains("| 15"), "{out}");
    assert_eq!(joined(&desk.json("show games.sgf --game 2")["moves"]), "h8 g8");
    desk.run("show games.sgf --game 4").assert_fails(1, "There is no game 4");
}

#[test]
fn a_review_keeps_the_files_own_notes_and_convert_keeps_the_reviews() {
    let desk = Desk::new();
    desk.write("game.sgf", "(;SZ[3];B[bb]C[Mine](;W[ba];B[aa];W[cb];B[cc])(;W[aa]))");
    desk.run("review game.sgf --nodes 500 --output review.sgf");
    desk.run("convert review.sgf --output copy.sgf");
    assert_eq!(desk.read("copy.sgf"), desk.read("review.sgf"));
    assert!(desk.read("copy.sgf").contains("C[Mine\n"));
    assert_eq!(desk.json("show copy.sgf")["moves"], desk.json("show game.sgf")["moves"]);
}

#[test]
fn a_study_works_in_lines_in_both_languages() {
    let desk = Desk::new();
    desk.run_with("import -", GAMES);
    let lines = "explore\ngames ada\nopen 1\nback\ni9\ncomment Why Not\nexport out.sgf\nedit\nx a1 a2 a3\ndone\nfours\nplay 2\nresign\n";
    let out = desk.run_with("study --quiet --moves h8", lines).out;
    for words in [
        "h9: 2 games, score 50%",
        "Next: h9",
        "Impossible in a game",
        "None: it is proven",
        "resigned",
    ] {
        assert!(out.contains(words), "no {words} in {out}");
    }
    assert!(desk.read("out.sgf").ends_with("(;W[hg])\n(;W[ig]C[Why Not]))\n"));
    let out = desk.run_with("study --quiet --lang zh", "研究\n打开 2\n后退\n分支\n").out;
    assert!(out.contains("Ada") && out.contains("Why Not"), "{out}");
}

#[test]
fn a_file_that_cannot_be_imported_stops_no_other() {
    let desk = Desk::new();
    desk.write("before.sgf", "(;PB[Ada];B[hh])");
    desk.write("large.sgf", format!("(;C[{}];B[hh])", "x".repeat(20 << 20)));
    desk.write("bad.gz", b"\x1f\x8b\x08 is no gzip");
    desk.write("after.sgf", "(;PB[Bo];B[hh])");
    let ran = desk.run("import before.sgf large.sgf bad.gz after.sgf");
    assert!(ran.status == Some(1) && ran.out.starts_with("Imported 2 games."), "{ran:?}");
    assert!(ran.err.contains("large.sgf: line 1: It is larger") && ran.err.contains("bad.gz: The"));
    let out = desk.run_with("study --quiet", "games\n").out;
    assert!(out.contains("Ada") && out.contains("Bo"), "{out}");
}

#[test]
fn whatever_uses_imported_games_warns_of_a_damaged_one() {
    let desk = Desk::new();
    desk.run_with("import -", GAMES);
    desk.write("home/games/imported/more.sgf", "(;FF[4];B[h\n(;FF[4]PB[Di];B[aa])");
    for (command, input) in [
        ("study --quiet", "games\n"),
        ("study --quiet", "explore\n"),
        ("insights --nodes 50 --name Di", ""),
        ("import -", GAMES),
    ] {
        let ran = desk.run_with(command, input);
        let said = ran.out + &ran.err;
        assert!(said.contains("is damaged, on line 1 of") && said.contains("more.sgf"), "{said}");
    }
    assert!(desk.run_with("study --quiet", "games\n").out.contains("Di v"));
}
