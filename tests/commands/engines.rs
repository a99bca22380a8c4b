//! Matches against external engines that misbehave. The engines are shell scripts.

use std::process::Stdio;

use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Pid, Signal, kill_process};

use crate::{RunResult, Sandbox, eventually};

const ONE_GAME: &str = "match 'engine:sh brain.sh' random --size 7 --win 5 --games 1 --seed 1";

/// Creates a sandbox with an engine that starts properly, logs its input to the file `heard`, and
/// runs the shell code `on_move` for each move.
fn sandbox_with_engine(on_move: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        "echo Hello; while read -r line; do echo \"$line\" >> heard; case $line in
         *START*) echo OK;; END?) exit;; BEGIN?|TURN*|DONE?) {on_move};; esac; done"
    );
    sandbox.write("brain.sh", script);
    sandbox
}

/// Shell code that hangs in a child process, which holds a named pipe open for as long as it lives.
const HANG: &str = "mkfifo alive; sleep 600 <> alive";

/// Returns whether the child of [`HANG`] is alive: its pipe can be opened for writing without
/// blocking only while it has a reader.
fn is_hanging(sandbox: &Sandbox) -> bool {
    open(sandbox.0.path().join("alive"), OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty()).is_ok()
}

#[test]
fn each_kind_of_engine_error_forfeits_with_its_own_message() {
    let cases = [
        ("exit 3", "exited"),
        ("echo 0,0", "a7 is taken"),
        ("echo 7,-1", "7,-1 is off the board"),
        ("printf 'ERROR \\033[2Jtired\\n'", "refused: ERROR ?[2Jtired (it was sent BEGIN)"),
        ("yes MESSAGE thinking", "flooded"),
        ("yes", "flooded"),
        ("cat /dev/zero", "flooded"),
    ];
    for (on_move, message) in cases {
        let sandbox = sandbox_with_engine(on_move);
        let run = sandbox.run(&format!("{ONE_GAME} --json --records out --time 60000"));
        let result = run.json();
        assert!(result["losses"] == 1 && result["players"][0]["forfeits"] == 1, "{on_move}");
        assert_eq!(result["elo"].is_null(), result["players"][0]["moves"] == 0, "{on_move}");
        assert!(run.err.contains(message), "{run:?}");
        assert!(sandbox.read("out/0001.sgf").contains("RE[W+F]"));
    }
}

#[test]
fn an_engine_that_never_starts_is_an_error_with_no_rating_and_no_shell_reads_its_command() {
    let sandbox = sandbox_with_engine("echo ERROR no such rule");
    sandbox.write("refuser.sh", "read line; echo ERROR no such size; read line");
    for (engine, cause) in [
        ("./absent; touch ran", "could not be started"),
        ("sh absent.sh", "exited"),
        ("sh refuser.sh", "no such size (it was sent START)"),
        ("sh brain.sh", "no such rule"),
    ] {
        let engine = format!("'engine:{engine}'");
        sandbox.run(&format!("match random {engine} --sprt 0,50")).assert_fails(1, cause);
        sandbox.run(&format!("match {engine} random --json")).assert_fails(1, cause);
    }
    sandbox
        .run("match random engine:./absent --games 1 --records out")
        .assert_fails(1, "abandoned");
    assert!(!sandbox.has("ran") && !sandbox.has("out/0001.sgf"));
}

#[test]
fn an_engine_that_cannot_be_started_again_ends_the_match_with_the_games_that_it_played() {
    let sandbox =
        sandbox_with_engine("[ -e moved ] && { rm brain.sh; exit; }; touch moved; echo 0,0");
    let run = sandbox.run("match 'engine:sh brain.sh' random --size 7 --win 5 --parallel 1 --json");
    let result: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert!(
        run.status == Some(1) && result["games"] == 1 && run.err.contains("abandoned"),
        "{run:?}"
    );
}

#[test]
fn an_engine_may_take_longer_to_start_than_to_move() {
    let sandbox = sandbox_with_engine("echo 7,7");
    sandbox.write("brain.sh", format!("sleep 6; {}", sandbox.read("brain.sh")));
    sandbox.write("opening.txt", "d8a1e8c1f8e1g8g1");
    let result = sandbox
        .json("match 'engine:sh brain.sh' random --openings opening.txt --games 1 --time 100");
    assert_eq!(result["wins"], 1);
}

#[test]
fn an_engine_that_hangs_loses_on_time_and_leaves_nothing_running() {
    let sandbox = sandbox_with_engine(&format!("echo pondering; {HANG}"));
    let run = sandbox.run(&format!("{ONE_GAME} --time 500 --json"));
    assert!(run.json()["losses"] == 1 && run.err.contains("pondering"), "{run:?}");
    eventually("its child ends", || sandbox.has("alive") && !is_hanging(&sandbox));
}

#[test]
fn ctrl_c_keeps_the_finished_games_prints_the_score_and_ends_the_engine() {
    let sandbox = sandbox_with_engine(&format!("[ -e once ] || {{ touch once; exit; }}; {HANG}"));
    let arguments =
        "match 'engine:sh brain.sh' random --time 600000 --parallel 1 --records out --json";
    let mut command = sandbox.command(arguments);
    let running = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the engine hangs", || is_hanging(&sandbox));
    kill_process(Pid::from_child(&running), Signal::INT).unwrap();
    let result = RunResult::from(running.wait_with_output().unwrap()).json();
    assert!(result["games"] == 1 && sandbox.has("out/0001.sgf") && !sandbox.has("out/0002.sgf"));
    eventually("its child ends", || !is_hanging(&sandbox));
}

#[test]
fn an_engine_is_told_its_own_limits_and_the_opening_in_order() {
    let sandbox = sandbox_with_engine("exit");
    sandbox.write("opening.txt", "a7 b1 c2");
    sandbox.json(
        "match random 'engine:sh brain.sh' --size 7 --win 5 --rule renju --openings opening.txt \
         --games 1 --time 100 --second-time 130 --second-nodes 10000",
    );
    let expected = "START 7|INFO rule 4|INFO timeout_turn 130|INFO timeout_match 0|\
                    INFO time_left 2147483647|INFO max_node 10000|INFO thread_num 1|\
                    BOARD|0,0,2|1,6,1|2,5,2|DONE|";
    assert_eq!(sandbox.read("heard").replace("\r\n", "|"), expected);
}

#[test]
fn a_forbidden_move_loses_on_the_board() {
    let sandbox = sandbox_with_engine("echo 7,7");
    sandbox.write("opening.txt", "f8a1g8c1h9e1h10g1");
    let result = sandbox
        .json("match 'engine:sh brain.sh' random --rule renju --openings opening.txt --games 1");
    assert!(result["losses"] == 1 && result["players"][0]["forfeits"] == 0);
}

#[test]
fn an_engine_is_told_its_clock_and_loses_when_that_runs_out() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "brain.sh",
        "while read line; do echo $line >> heard; case $line in START*) echo OK;; esac; done",
    );
    let result =
        sandbox.json("match 'engine:sh brain.sh' easy --games 1 --clock 0.01+2 --records .");
    assert_eq!([&result["losses"], &result["players"][0]["forfeits"]], [1, 1]);
    let received = sandbox.read("heard");
    assert!(received.contains("INFO timeout_match 600\r\nINFO time_left 600\r\n"), "{received}");
    assert_eq!(sandbox.json("show 0001.sgf")["ending"], "time");
    assert!(sandbox.read("0001.sgf").contains("TM[0.6]OT[2 fischer]"));
}
