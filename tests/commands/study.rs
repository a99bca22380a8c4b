//! The `import` command, and `study` in plain mode.

use serde_json::json;

use crate::{Sandbox, joined};

const GAMES: &str = "(;PB[Ada]PW[Bo]DT[2001-02-03]RE[B+R];B[hh];W[hg])
(;PB[Bo]PW[Cy]DT[2002-03-04]RE[W+R];B[hh];W[gh])
(;B[hh];W[hh])";

#[test]
fn import_copies_each_game_once_and_names_what_it_cannot_read() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    let run = sandbox.run("import games.sgf --json");
    assert_eq!(run.json(), json!({ "imported": 2, "skipped": 1, "unreadable": 1 }));
    assert_eq!(run.err, "inarow: games.sgf: game 3: line 3, move 2: h8 is taken\n");
    let again = sandbox.run_with("import missing.sgf -", &format!("{GAMES}(;B[aa])"));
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
    let sandbox = Sandbox::new();
    sandbox.run_with("import -", GAMES);
    let games = |flags| sandbox.json(&format!("insights --nodes 50 {flags}"))["games"].clone();
    assert_eq!([games(""), games("--name bo"), games("--name B"), games("--name z")], [0, 2, 2, 0]);
    sandbox.write("home/settings.toml", "players = ['human:Ada', 'easy']");
    assert_eq!(games(""), 1);
}

#[test]
fn show_lists_a_files_games_and_game_picks_one() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    let out = sandbox.run("show games.sgf").out;
    assert!(
        out.contains("   2  Bo v Cy  2002-03-04  2 moves  0-1\n   3  line 3, move 2: h8 is taken"),
        "{out}"
    );
    assert!(out.contains("\n15 |   |") && !out.contains("| 15"), "{out}");
    assert_eq!(joined(&sandbox.json("show games.sgf --game 2")["moves"]), "h8 g8");
    sandbox.run("show games.sgf --game 4").assert_fails(1, "There is no game 4");
}

#[test]
fn a_review_keeps_the_files_own_notes_and_convert_keeps_the_reviews() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;SZ[3];B[bb]C[Mine](;W[ba];B[aa];W[cb];B[cc])(;W[aa]))");
    sandbox.run("review game.sgf --nodes 500 --output review.sgf");
    sandbox.run("convert review.sgf --output copy.sgf");
    assert_eq!(sandbox.read("copy.sgf"), sandbox.read("review.sgf"));
    assert!(sandbox.read("copy.sgf").contains("C[Mine\n"));
    assert_eq!(sandbox.json("show copy.sgf")["moves"], sandbox.json("show game.sgf")["moves"]);
}

#[test]
fn a_study_works_in_plain_mode_in_both_languages() {
    let sandbox = Sandbox::new();
    sandbox.run_with("import -", GAMES);
    let lines = "explore\ngames ada\nopen 1\nback\ni9\ncomment Why Not\nexport out.sgf\nedit\nx a1 a2 a3\ndone\nfours\nplay 2\nresign\n";
    let out = sandbox.run_with("study --quiet --moves h8", lines).out;
    for words in [
        "h9: 2 games, score 50%",
        "Next: h9",
        "Impossible in a game",
        "None: it is proven",
        "resigned",
    ] {
        assert!(out.contains(words), "no {words} in {out}");
    }
    assert!(sandbox.read("out.sgf").ends_with("(;W[hg])\n(;W[ig]C[Why Not]))\n"));
    let out = sandbox.run_with("study --quiet --lang zh", "研究\n打开 2\n后退\n分支\n").out;
    assert!(out.contains("Ada") && out.contains("Why Not"), "{out}");
}

#[test]
fn a_file_that_cannot_be_imported_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("before.sgf", "(;PB[Ada];B[hh])");
    sandbox.write("large.sgf", format!("(;C[{}];B[hh])", "x".repeat(20 << 20)));
    sandbox.write("bad.gz", b"\x1f\x8b\x08 is no gzip");
    sandbox.write("after.sgf", "(;PB[Bo];B[hh])");
    let run = sandbox.run("import before.sgf large.sgf bad.gz after.sgf");
    assert!(run.status == Some(1) && run.out.starts_with("Imported 2 games."), "{run:?}");
    assert!(run.err.contains("large.sgf: line 1: It is larger") && run.err.contains("bad.gz: The"));
    let out = sandbox.run_with("study --quiet", "games\n").out;
    assert!(out.contains("Ada") && out.contains("Bo"), "{out}");
}

#[test]
fn whatever_uses_imported_games_warns_of_a_damaged_one() {
    let sandbox = Sandbox::new();
    sandbox.run_with("import -", GAMES);
    sandbox.write("home/games/imported/more.sgf", "(;FF[4];B[h\n(;FF[4]PB[Di];B[aa])");
    for (command, input) in [
        ("study --quiet", "games\n"),
        ("study --quiet", "explore\n"),
        ("insights --nodes 50 --name Di", ""),
        ("import -", GAMES),
    ] {
        let run = sandbox.run_with(command, input);
        let printed = run.out + &run.err;
        assert!(
            printed.contains("is damaged, on line 1 of") && printed.contains("more.sgf"),
            "{printed}"
        );
    }
    assert!(sandbox.run_with("study --quiet", "games\n").out.contains("Di v"));
}
