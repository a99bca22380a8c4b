//! Opening rules in plain mode, in matches and in files.

use serde_json::json;

use crate::{PBRAIN, Sandbox, joined, quoted};

/// Plays a game in plain mode. Returns the sandbox, the output and the quoted path of the saved
/// game.
fn played(flags: &str, words: &str) -> (Sandbox, String, String) {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run_with(&format!("--plain {flags}"), &format!("1 {words}\n").replace(' ', "\n"));
    assert_eq!(run.status, Some(0), "{run:?}");
    let mut games = sandbox.0.path().join("home/games").read_dir().unwrap();
    let file = quoted(games.next().unwrap().unwrap().path().to_str().unwrap());
    (sandbox, run.out, file)
}

const PEOPLE: &str = "--first human:Ada --second human:Bo";

#[test]
fn two_people_play_taraguchi_with_ten_offers() {
    let steps = "h8 swap h9 stay i9 swap g7 offer a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";
    let typed = format!("a1 {steps} a11 undo a10 d b1 resign").replace("swap h9", "3 swap pass h9");
    let (sandbox, out, file) = played(&format!("{PEOPLE} --opening-rule taraguchi10"), &typed);
    for words in [
        "a1 is too far out",
        "first choose swap / stay",
        "the opening needs a stone first",
        "That is from g7 to i9.",
        "Opening: D4 Kagetsu",
        "a11 is not one of the offers",
        "| J |",
        "Bo kept a4.",
        "O wins (Bo)",
    ] {
        assert!(out.contains(words), "no {words} in {out}");
    }
    let moves = Vec::from_iter(out.split(" played ").skip(1).filter_map(|it| it.split(' ').next()));
    assert_eq!(moves.join(" "), "h8 h9 i9 g7 a4 b1");
    let shown = sandbox.json(&format!("show {file}"));
    assert_eq!(joined(&shown["opening_steps"]), format!("{steps} a4"));
    assert_eq!(json!([shown["opening"], shown["opening_rule"]]), json!(["D4", "taraguchi10"]));
    sandbox.json(&format!("convert {file} -o a.psq"));
    let steps = |file: &str| sandbox.json(&format!("show {file}"))["opening_steps"].clone();
    assert_eq!(steps("a.psq"), steps(&file));
    assert!(sandbox.run(&format!("show {file} --lang zh")).out.contains("D4 花月"));
    assert_eq!(sandbox.json("insights --name bo --nodes 200")["by_opening"]["D4"]["wins"], 1);
}

#[test]
fn a_review_judges_the_swap_and_not_the_stones() {
    let flags = format!("{PEOPLE} --opening-rule swap2");
    let (sandbox, out, file) = played(&flags, "a1 h8 o15 add h9 a15 hint stay h10");
    assert!(out.contains("take White: it is better here"), "{out}");
    let review = sandbox.json(&format!("review {file} --nodes 5000"));
    let of = |list: &str, key: &str| {
        json!(Vec::from_iter(review[list].as_array().unwrap().iter().map(|it| &it[key])))
    };
    assert_eq!(of("moves", "judged"), json!([false, false, false, false, false, true]));
    assert_eq!(
        json!([of("choices", "choice"), of("choices", "better")]),
        json!([["add", "stay"], ["stay", "swap"]])
    );
    assert_eq!(
        json!([of("choices", "side"), review["choices"][1]["verdict"]]),
        json!([["o", "x"], "blunder"])
    );
}

#[test]
fn the_choice_in_a_game_from_playok_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "1. c13 e10 2. d13 g13 3. g10 -- 4. white -- 5. d10");
    sandbox.write("b.txt", "1. h8 h9 2. h10 black 3. g7");
    let steps =
        ["a", "b"].map(|it| joined(&sandbox.json(&format!("show {it}.txt"))["opening_steps"]));
    assert_eq!(steps, ["c13 e10 d13 add g13 g10 swap", "h8 h9 h10 swap"]);
}

#[test]
fn a_level_passes_in_reply_only_when_it_would_take_a_draw() {
    let flags = "--rule renju --size 15 --first human --second easy --moves";
    let (_, out, _) = played(&format!("{flags} 'h8 a1 h9 a15 h10 o1'"), "pass");
    assert!(out.contains("O passed") && out.contains("By agreement"), "{out}");
    let (_, out, _) = played(&format!("{flags} 'h8 i9'"), "pass");
    assert!(out.contains("X passed") && !out.contains("O passed"), "{out}");
}

#[test]
fn levels_play_matches_under_each_rule_and_take_turns_to_open() {
    for rule in ["swap2", "soosyrv8", "taraguchi10"] {
        let sandbox = Sandbox::new();
        let flags = format!("--opening-rule {rule} --games 2 --nodes 2000 --seed 1 --records .");
        let result = sandbox.json(&format!("match master random {flags}"));
        assert_eq!(json!([result["wins"], result["opener_score"]]), json!([2, 0.5]));
        let shown = sandbox.json("show 0001.sgf");
        assert_eq!(shown["players"][shown["winner"].as_str().unwrap()], "master");
        assert_eq!(shown["opening_rule"], rule);
    }
}

#[test]
fn our_engine_plays_swap2_through_the_protocol_without_a_forfeit() {
    let engine = quoted(&format!("engine:{} --seed 1", quoted(PBRAIN)));
    let flags = "--opening-rule swap2 --size 9 --games 12 --nodes 500 --seed 1 --parallel 1";
    let result = Sandbox::new().json(&format!("match {engine} random {flags}"));
    assert_eq!(json!([result["losses"], result["players"][0]["forfeits"]]), json!([0, 0]));
}

#[test]
fn an_unsuitable_opening_is_refused_with_its_reason() {
    for (arguments, reason) in [
        ("--plain --opening-rule swap2 --size 3", "needs four or more in a row"),
        ("--plain --opening-rule swap2 --rule gravity", "no gravity; this game is 7x6"),
        ("--plain --opening-rule soosyrv8 --size 20", "odd sides"),
        ("--plain --opening D4 --rule exact", "an opening of renju on 15x15"),
        ("--plain --opening D14", "D1 to D13"),
        ("--plain --opening-rule swap2 --moves h8", "cannot be used with"),
        ("--plain --second engine:brain --opening-rule Soosyrv-8", "no opening rule but Swap2"),
        ("match engine:brain easy --opening-rule taraguchi10", "no opening rule but Swap2"),
    ] {
        Sandbox::new().run(arguments).assert_fails(2, reason);
    }
}

/// A Swap2 engine that opens with three stones in a corner, and answers any other opening with
/// `REPLY`. It runs `BARE` for a stone that is sent without its colour field.
#[cfg(unix)]
const SCRIPT: &str = r#"while read -r line; do line=${line%?}; echo "$line" >> heard; case $line in
    *START*) echo OK;; SWAP2BOARD|BOARD) asked=$line; stones=0;;
    DONE) case $asked$stones in SWAP2BOARD0) echo 0,0 1,1 2,2;; SWAP*) echo REPLY;; *) echo 9,9;; esac;;
    *,*,*) stones=3;; *,*) stones=3; BARE;; END) exit;; esac; done"#;

#[cfg(unix)]
#[test]
fn on_the_wire_swap_takes_x_and_a_point_takes_o_whoever_opened() {
    for (seat, reply, bare, typed, expected) in [
        ("second", "SWAP", ":", "h8 h9 h10", "h8 h9 h10 swap"),
        ("second", "3,3", ":", "h8 h9 h10", "h8 h9 h10 stay"),
        ("second", "3,3 4,4", ":", "h8 h9 h10", "h8 h9 h10 add d12 e11"),
        ("first", "swap", ":", "add h8 h9", "a15 b14 c13 add h8 h9 stay"),
        ("first", "3,3", ":", "add h8 h9", "a15 b14 c13 add h8 h9 swap"),
        // Like Rapfi, this engine requires each stone's colour field.
        ("second", "SWAP", "echo ERROR colour", "h8 h9 h10", "h8 h9 h10 swap"),
    ] {
        let script = quoted(&SCRIPT.replace("REPLY", reply).replace("BARE", bare));
        let (engine, other) = (
            quoted(&format!("engine:sh -c {script}")),
            if seat == "first" { "second" } else { "first" },
        );
        let (sandbox, out, file) =
            played(&format!("--opening-rule swap2 --{seat} {engine} --{other} human"), typed);
        assert_eq!(
            joined(&sandbox.json(&format!("show {file}"))["opening_steps"]),
            expected,
            "{out}"
        );
        assert_eq!(out.contains("O played d12"), reply.starts_with("3,3"), "{out}");
    }
}

#[test]
fn every_rule_plays_every_opening_on_a_clock_in_plain_mode_or_says_why_not() {
    let rules = ["swap2", "soosyrv8", "taraguchi10"].map(|it| format!("--opening-rule {it}"));
    for start in rules.iter().map(String::as_str).chain(["--opening D4"]) {
        for rule in ["freestyle", "exact", "renju", "gravity"] {
            let flags =
                format!("--rule {rule} {start} --clock 5+3 --first 1 --second 2 --nodes 200");
            let run = Sandbox::new().run_with(&format!("--quiet --seed 1 {flags}"), "1\n0\n");
            if rule == "gravity" || (start.ends_with("D4") && rule != "renju") {
                run.assert_fails(2, "; this game is ");
            } else {
                assert!(run.out.contains("Clocks:") && run.out.contains(" wins\n"), "{run:?}");
            }
        }
    }
}
