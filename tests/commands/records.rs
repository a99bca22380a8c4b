//! Reading and writing game records with `show` and `convert`.

use serde_json::json;

use crate::{RunResult, Sandbox, joined};

/// A renju position in which X has two open twos that cross at h8, so that h8 is forbidden.
const CROSSING: &str = "--rule renju --moves f8a1g8c1h9e1h10g1";

#[test]
fn show_describes_a_finished_game() {
    let sandbox = Sandbox::new();
    let shown = sandbox.json("show --moves 'A1, a2, b2 a3c3'");
    let keys = ["width", "height", "win", "rule", "outcome", "to_move", "line", "forbidden"];
    let expected = json!([3, 3, 3, "freestyle", "x", null, ["a1", "b2", "c3"], []]);
    assert_eq!(json!(keys.map(|key| &shown[key])), expected);
    assert_eq!(joined(&shown["moves"]), "a1 a2 b2 a3 c3");
    let text = sandbox.run("show --moves a1a2b2a3c3").out;
    assert!(text.contains("| O | X |   |") && text.ends_with("X wins: a1 b2 c3\n"), "{text}");
}

#[test]
fn a_forbidden_point_is_listed_and_loses_when_played() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(&format!("show {CROSSING}"))["forbidden"], json!(["h8"]));
    let shown = sandbox.json(&format!("show {CROSSING}h8"));
    assert_eq!([&shown["outcome"], &shown["foul"]], ["o", "double three"]);
}

#[test]
fn a_game_survives_each_format_which_is_detected_by_content() {
    let sandbox = Sandbox::new();
    let original = sandbox.json("show --moves h8i9o1a15");
    for name in ["game.sgf", "game.PSQ", "game.txt"] {
        assert_eq!(sandbox.run(&format!("convert --moves h8i9o1a15 --output {name}")).err, "");
        sandbox.write("misnamed.sgf", sandbox.read(name));
        assert_eq!(sandbox.json("show misnamed.sgf"), original);
        let input = std::fs::File::open(sandbox.0.path().join(name)).unwrap();
        let piped = sandbox.command("show - --json").stdin(input).output().unwrap();
        assert_eq!(RunResult::from(piped).json(), original);
    }
}

#[test]
fn convert_warns_of_a_loss_and_overwrites_only_by_force() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("convert --moves b2 --output new.psq"), json!({ "output": "new.psq" }));
    sandbox.write("old.psq", "precious");
    sandbox.run("convert --moves b2 --output old.psq").assert_fails(1, "--force");
    assert_eq!(sandbox.read("old.psq"), "precious");
    let run = sandbox.run_with("convert - --output old.psq --force", "(;SZ[9]DT[2001];B[bh])");
    assert!(run.status == Some(0) && run.err.contains("the date"), "{run:?}");
    assert_eq!(sandbox.read("old.psq"), "Piskvorky 9x9, 0:0, 0\r\n2,8,0\r\n-1\r\n");
}

#[test]
fn flags_override_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;SZ[15]RU[Renju];B[aa])");
    let shown = sandbox.json("show game.sgf --size 9x8 --win 4 --rule exact");
    let found = json!(["width", "height", "win", "rule", "moves"].map(|key| &shown[key]));
    assert_eq!(found, json!([9, 8, 4, "exact", ["a8"]]));
}

#[test]
fn remarks_and_errors_name_the_file_on_standard_error() {
    let sandbox = Sandbox::new();
    sandbox.write("two.sgf", "(;B[hh])(;B[aa])");
    let run = sandbox.run("show two.sgf --json");
    assert_eq!(run.json()["moves"], json!(["h8"]));
    assert_eq!(run.err, "inarow: two.sgf: There are 2 games; the first was read\n");
    sandbox.write("bad.sgf", "(;B[hh]\n;W[hh])");
    sandbox.run("show bad.sgf").assert_fails(1, "bad.sgf: line 2, move 2: h8 is taken");
}

#[test]
fn what_show_prints_reads_back() {
    let sandbox = Sandbox::new();
    let positions =
        ["--moves a1a2b2a3c3", "--size 9x7 --win 5 --rule exact --moves b2,pass,c3", CROSSING];
    for (position, lang) in positions.into_iter().flat_map(|it| [(it, "en"), (it, "zh")]) {
        let shown = sandbox.run(&format!("show {position} --lang {lang}")).out;
        let again = sandbox.run_with("show - --json", &shown);
        assert_eq!((again.json(), &*again.err), (sandbox.json(&format!("show {position}")), ""));
    }
    let set_up = sandbox.run_with("show -", "(;AB[aa]AW[bb];B[hh])").out;
    sandbox.run_with("show -", &set_up).assert_fails(1, "do not make the board");
}

#[test]
fn show_reads_back_how_a_played_game_ended() {
    for (input, winner, ending) in [
        ("b2\nresign", "x", json!("resignation")),
        ("resign", "o", json!("resignation")),
        ("b2\ndraw\nyes", "draw", json!("agreement")),
        ("a1\nb1\na2\nb2\na3", "x", json!(null)),
    ] {
        let sandbox = Sandbox::new();
        let name = format!("]\\李{}", "n".repeat(500));
        sandbox.run_with(
            &format!("--first 'human:{name}' --second human --clock 5+3"),
            &format!("1\n{input}\n"),
        );
        let file = sandbox.0.path().join("home/games").read_dir().unwrap().next().unwrap().unwrap();
        let shown = sandbox.json(&format!("show home/games/{}", file.file_name().display()));
        assert_eq!(
            json!([shown["winner"], shown["ending"], shown["players"]["x"]]),
            json!([winner, ending, name])
        );
        assert_eq!(shown["outcome"] == "continue", !ending.is_null());
    }
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("show")["winner"], json!(null));
    for (result, ending) in [("W+T", "time"), ("W+F", "forfeit"), ("W+1", "unstated")] {
        let shown = sandbox.run_with("show - --json", &format!("(;RE[{result}];B[hh])")).json();
        assert_eq!([&shown["winner"], &shown["ending"]], ["o", ending]);
    }
}
