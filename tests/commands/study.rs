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

#[test]
fn a_quiet_win_is_found_and_remembered_but_no_command_reads_it() {
    let (sandbox, position) = (Sandbox::new(), "--size 15 --moves h8,a1,i9,a15");
    let best = || sandbox.json(&format!("best {position} --nodes 300 --threads 1 --seed 1"));
    let before = best();
    let out = sandbox.run_with(&format!("study {position} --quiet"), "threats\nwin\n").out;
    assert!(out.contains("None found") && out.contains("X has a forced win: "), "{out}");
    let mirrored = sandbox.run_with("study --size 15 --moves h8,o1,g9,o15 --quiet", "back\n").out;
    assert!(
        mirrored.contains("Proven to win: ") && mirrored.contains("Proven to lose: a1 o15"),
        "{mirrored}"
    );
    assert!(best() == before && !sandbox.has("home/studies"));
}

#[test]
fn best_lists_several_moves_without_the_excluded_ones() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("best --moves a1 --lines 20");
    let lines = report["lines"].as_array().unwrap();
    assert_eq!(
        (lines.len(), &lines[0]["move"], &lines[0]["proven"]),
        (8, &json!("b2"), &json!("draw"))
    );
    assert!(lines[1..].iter().all(|it| it["proven"] == "x" && it["line"][0] == it["move"]));
    assert_eq!(sandbox.json("best --moves a1 --exclude b2")["proven"], "x");
    assert_eq!(sandbox.json("best --moves b2,a2 --even")["move"], "c2");
    sandbox.run("best --moves a1 --exclude a1").assert_fails(2, "a1 is taken");
    let hurried = sandbox.json("best --moves h8,i9 --lines 10 --nodes 1");
    assert!(hurried["lines"].as_array().unwrap().iter().all(|it| it["depth"] != 0));
}

#[test]
fn libraries_are_merged_searched_and_written_as_lib() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;SZ[15]RU[exact]C[根];B[hh]LB[ig:A];W[ig]C[Solid\nand slow])");
    sandbox.write("b.sgf", "(;B[hh];W[hg]C[Sharp line])(;SZ[9];B[aa])");
    let script = "merge b.sgf\nmerge none.lib\nfind SHARP\nopen 1\nexport both.lib\n";
    let out = sandbox.run_with("study a.sgf --quiet", script).out;
    for expected in
        ["New moves: 1. New comments: 1.", "start: 1.", "No such file", "1  h8 h9  Sharp line"]
    {
        assert!(out.contains(expected), "{expected}: {out}");
    }
    assert_eq!(sandbox.run("convert both.lib --output back.sgf").err, "");
    let back = sandbox.read("back.sgf").replace('\n', " ");
    for expected in
        ["RU[Standard]", "C[根]", "LB[ig:A]", "W[ig]C[Solid and slow]", "W[hg]C[Sharp line]"]
    {
        assert!(back.contains(expected), "{expected}: {back}");
    }
    sandbox.run("convert --size 9 --moves e5 --output small.lib").assert_fails(1, "size 9x9");
}

#[test]
fn the_explorer_and_the_search_filter_by_player_colour_year_and_event() {
    let sandbox = Sandbox::new();
    sandbox.run_with(
        "import -",
        &format!("{GAMES}(;PB[Bob]PW[Ada]EV[Winter Cup]DT[2003];B[hh];W[gg])"),
    );
    let said = |line: &str| {
        sandbox.run_with("study --size 15 --moves h8 --quiet", &format!("{line}\n")).out
    };
    for (line, expected) in [
        ("explore", "h9: 2 games"),
        (
            "explore cy",
            "Cy. Each score is that of the side that played the move.\nh9: 1 game, score 100%",
        ),
        (
            "explore bo as black",
            "Bo. Each score is that of the side that played the move.\nh9: 1 game, score 100%",
        ),
        ("explore b 2001-2002", "h9: 2 games"),
        ("explore nobody", "No game that matches \"nobody\""),
        ("explore ada\nplayed i9", "Found 1. open 1 opens it.\n   1  Bob v Ada"),
        ("games ada white", "Found 1."),
        ("games event:\"winter cup\"", "1  Bob v Ada"),
        ("games 2002", "1  Bo v Cy"),
        ("prepare cy\nopen 1", "1  h8 g8 (their move): 1 game, score 100%"),
    ] {
        assert!(said(line).contains(expected), "{line}: {}", said(line));
    }
}

#[cfg(unix)]
#[test]
fn an_outside_engine_gives_its_own_evaluation_and_line() {
    let sandbox = Sandbox::new();
    let script = "while read -r line; do case $line in START*|RESTART*) echo OK;; \
                  DONE*) echo 'MESSAGE Depth 7-9 | Eval -35 | Time 2ms | J7 G9'; echo 9,6;; esac; done";
    sandbox.write("brain.sh", script);
    let out = sandbox.run_with("study --size 15 --moves h8 --quiet", "engine sh brain.sh\n").out;
    assert!(out.contains("brain: Eval -35, depth 7\nj9 g7\n"), "{out}");
}
