//! The `best` and `solve` commands.

use serde_json::json;

use crate::Sandbox;

#[test]
fn best_takes_a_win_and_calls_it_proven() {
    let best = Sandbox::new().json("best --moves h8g8i8a1j8a3k8a5 --threads 1");
    assert_eq!(json!([best["move"], best["proven"], best["line"]]), json!(["l8", "x", ["l8"]]));
}

#[test]
fn a_seed_repeats_a_search() {
    let sandbox = Sandbox::new();
    for level in ["random", "medium", "master"] {
        let best = format!("best --moves h8i9 --level {level} --nodes 3000 --threads 1 --seed 7");
        assert_eq!(sandbox.json(&best), sandbox.json(&best));
    }
}

#[test]
fn solve_gives_the_value_and_a_move_that_keeps_it() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--size 3 --moves a1", "draw"),
        ("--size 3 --moves b2a2", "x"),
        ("--size 3 --moves a2b2c2", "o"),
        ("--size 4x3 --threads 2", "x"),
        ("--size 4 --rule exact --moves b2 --memory 16", "draw"),
        ("--moves h8a1i8a3j8a5 --threads 1", "x"),
    ];
    for (position, value) in cases {
        let solved = sandbox.json(&format!("solve {position}"));
        assert_eq!(json!([solved["value"], solved["stopped_by"]]), json!([value, null]));
        assert!(solved["nodes"].is_u64() && solved["seconds"].is_f64());
        let point = solved["move"].as_str().unwrap();
        let later = match position.split_once("--moves ") {
            Some((flags, moves)) => {
                let (moves, rest) = moves.split_once(' ').unwrap_or((moves, ""));
                format!("{flags} --moves {moves}{point} {rest}")
            }
            None => format!("{position} --moves {point}"),
        };
        assert_eq!(sandbox.json(&format!("solve {later}"))["value"], value, "{later}");
    }
}

#[test]
fn solve_has_no_move_for_a_finished_game() {
    let solved = Sandbox::new().json("solve --moves a1a2b1b2c1");
    assert_eq!(json!([solved["value"], solved["move"]]), json!(["x", null]));
}

#[test]
fn solve_says_what_it_established_when_the_time_runs_out() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json("solve --size 12 --time 50");
    let found = ["value", "move", "cannot_win", "stopped_by"].map(|key| &solved[key]);
    assert_eq!(json!(found), json!(["unknown", null, "o", "time"]));
    let run = sandbox.run("solve --size 12 --time 50");
    assert!(run.out.contains("unknown") && run.out.contains("O cannot win"), "{run:?}");
    assert_eq!(run.err, "");
}

#[cfg(target_os = "linux")]
#[test]
fn solve_answers_unknown_to_ctrl_c() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve --size 12 --threads 1 --json");
    let running = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    crate::eventually("it listens for Ctrl-C", || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", running.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (Signal::INT.as_raw() - 1) & 1 == 1
    });
    kill_process(Pid::from_child(&running), Signal::INT).unwrap();
    let solved = crate::RunResult::from(running.wait_with_output().unwrap()).json();
    assert_eq!([&solved["value"], &solved["stopped_by"]], ["unknown", "interrupt"]);
}
