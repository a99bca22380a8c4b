//! `solve --proof`, `verify`, and a proof as a study.

use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::json;

use crate::{Sandbox, joined};

/// X wins with a double three.
const DOUBLE_THREE: &str = "--size 15 --moves f8,a1,g8,a3,h6,o1,h7,o3";

fn unpacked(sandbox: &Sandbox, name: &str) -> String {
    let (bytes, mut text) = (std::fs::read(sandbox.path(name)).unwrap(), String::new());
    GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_win_gets_a_proof_that_verifies_and_a_draw_gets_no_file() {
    let sandbox = Sandbox::new();
    for (position, winner, moves) in [
        (DOUBLE_THREE, "x", "f8 a1 g8 a3 h6 o1 h7 o3"),
        ("--size 4 --win 3", "x", ""),
        ("--moves b2,a2,a1", "x", "b2 a2 a1"),
        ("--moves a1,b1,a2,b2,c3,b3", "o", "a1 b1 a2 b2 c3 b3"),
        ("--rule gravity --moves 4455", "x", "d1 d2 e1 e2"),
    ] {
        assert_eq!(sandbox.json(&format!("solve {position} --proof win"))["proof"], "win");
        let report = sandbox.json("verify win");
        assert_eq!((&report["valid"], &report["value"]), (&json!(true), &json!(winner)));
        assert_eq!(joined(&report["moves"]), moves);
    }
    assert_eq!(sandbox.json("solve --proof none")["proof"], json!(null));
    assert!(!sandbox.has("none") && std::fs::read_dir(sandbox.path("home/proofs")).is_err());
}

#[test]
fn a_damaged_or_false_proof_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("solve {DOUBLE_THREE} --proof win"));
    let (text, mut packed) =
        (unpacked(&sandbox, "win"), std::fs::read(sandbox.path("win")).unwrap());
    assert_eq!(sandbox.run_with("verify -", &text).status, Some(0));
    packed[40] ^= 4;
    let without_default = &text[..text.rfind(" *:").unwrap()];
    for (content, cause) in [
        (&packed[..], "bad: "),
        (without_default.as_bytes(), "has no move for the attacker"),
        (text.replace("winner x", "winner o").as_bytes(), "the other side's turn"),
        (
            text.replace("first x", "first y").as_bytes(),
            "line 5: this line of the proof is damaged",
        ),
        (b"(;B[hh])", "it is not a proof"),
    ] {
        sandbox.write("bad", content);
        let run = sandbox.run("verify bad --json");
        assert!(run.status == Some(1) && run.err.contains(cause), "{run:?}");
        assert!(run.out.contains("\"valid\":false"), "{run:?}");
    }
    sandbox.run("solve --size 4 --win 3 --proof bad").assert_fails(1, "bad: ");
    assert_eq!(sandbox.read("bad"), "(;B[hh])");
}

#[test]
fn an_unfinished_proof_goes_on_and_leaves_nothing_behind() {
    let (sandbox, solve) = (Sandbox::new(), "solve --size 15 --moves h8,a1,i9,a15,h9 --proof win");
    let stopped = sandbox.run(&format!("{solve} --time 1"));
    assert!((stopped.out + &stopped.err).contains("same command goes on") && !sandbox.has("win"));
    assert!(sandbox.run(solve).err.contains("going on with the unfinished proof"));
    assert_eq!(sandbox.json("verify win")["valid"], true);
    assert_eq!(std::fs::read_dir(sandbox.path("home/proofs")).unwrap().count(), 0);
}

#[test]
fn a_proof_opens_as_a_study_whose_defences_are_drilled_in_turn() {
    let sandbox = Sandbox::new();
    sandbox.json("solve --moves b2,a2 --proof win");
    let mut script = "next\nend\ndrill\n".to_owned();
    let first = sandbox.run_with("study win --quiet", &format!("{script}hint\n")).out;
    assert!(first.contains("X wins") && first.contains("Play X's move from memory"), "{first}");
    for _ in 0..20 {
        let out = sandbox.run_with("study win --quiet", &format!("{script}hint\n")).out;
        if out.contains("Every line is done") {
            return assert!(!sandbox.has("home/studies"));
        }
        script += &format!("{}\n", &out.rsplit("The study plays ").next().unwrap()[..2]);
    }
    panic!("the drill did not end: {script}");
}
