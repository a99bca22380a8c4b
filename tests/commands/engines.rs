//! Outside engines that misbehave, as shell scripts.

use std::process::Stdio;

use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Pid, Signal, kill_process};

use crate::{Desk, Ran, eventually};

const ONE_GAME: &str = "match 'engine:sh brain.sh' random --size 7 --win 5 --games 1 --seed 1";

/// A desk with an engine that starts properly, logs what it hears, and runs `on_move` for each move.
fn desk_with(on_move: &str) -> Desk {
    let desk = Desk::new();
    let script = format!(
        "echo Hello; while read -r line; do echo \"$line\" >> heard; case $line in
         *START*) echo OK;; END) exit;; BEGIN|TURN*|DONE) {on_move};; esac; done"
    );
    desk.write("brain.sh", script);
    desk
}

/// An engine that hangs in a child of its own, which holds a named pipe open for as long as it lives.
const HANG: &str = "mkfifo alive; sleep 600 <> alive";

/// A pipe opens for writing without a wait only while something reads it.
fn is_hanging(desk: &Desk) -> bool {
    open(desk.0.path().join("alive"), OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty()).is_ok()
}

#[test]
fn each_kind_of_fault_forfeits_with_its_own_message() {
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
        let desk = desk_with(on_move);
        let ran = desk.run(&format!("{ONE_GAME} --json --records out --time 60000"));
        let result = ran.json();
        assert!(result["losses"] == 1 && result["players"][0]["forfeits"] == 1, "{on_move}");
        assert!(ran.err.contains(message), "{ran:?}");
        assert!(desk.read("out/0001.sgf").contains("RE[W+F]"));
    }
}

#[test]
fn a_missing_engine_forfeits_and_no_shell_reads_its_command() {
    let desk = Desk::new();
    let ran = desk.run("match random 'engine:./absent; touch ran' --games 2 --json");
    assert!(ran.json()["wins"] == 2 && ran.err.contains("could not be started"), "{ran:?}");
    assert!(!desk.has("ran"));
}

#[test]
fn an_engine_that_hangs_loses_on_time_and_leaves_nothing_running() {
    let desk = desk_with(&format!("echo pondering; {HANG}"));
    let ran = desk.run(&format!("{ONE_GAME} --time 500 --json"));
    assert!(ran.json()["losses"] == 1 && ran.err.contains("pondering"), "{ran:?}");
    eventually("its child ends", || desk.has("alive") && !is_hanging(&desk));
}

#[test]
fn ctrl_c_keeps_the_finished_games_prints_the_score_and_ends_the_engine() {
    let desk = desk_with(&format!("[ -e once ] || {{ touch once; exit; }}; {HANG}"));
    let arguments =
        "match 'engine:sh brain.sh' random --time 600000 --parallel 1 --records out --json";
    let mut command = desk.command(arguments);
    let running = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the engine hangs", || is_hanging(&desk));
    kill_process(Pid::from_child(&running), Signal::INT).unwrap();
    let result = Ran::from(running.wait_with_output().unwrap()).json();
    assert!(result["games"] == 1 && desk.has("out/0001.sgf") && !desk.has("out/0002.sgf"));
    eventually("its child ends", || !is_hanging(&desk));
}

#[test]
fn an_engine_is_told_its_own_limits_and_the_opening_in_order() {
    let desk = desk_with("exit");
    desk.write("opening.txt", "a7 b1 c2");
    desk.json(
        "match random 'engine:sh brain.sh' --size 7 --win 5 --rule renju --openings opening.txt \
         --games 1 --time 100 --second-time 130 --second-nodes 10000",
    );
    let expected = "START 7|INFO rule 4|INFO timeout_turn 130|INFO timeout_match 0|\
                    INFO time_left 2147483647|INFO max_node 10000|INFO thread_num 1|\
                    BOARD|0,0,2|1,6,1|2,5,2|DONE|";
    assert_eq!(desk.read("heard").replace('\n', "|"), expected);
}

#[test]
fn a_forbidden_move_loses_on_the_board() {
    let desk = desk_with("echo 7,7");
    desk.write("opening.txt", "f8a1g8c1h9e1h10g1");
    let result = desk
        .json("match 'engine:sh brain.sh' random --rule renju --openings opening.txt --games 1");
    assert!(result["losses"] == 1 && result["players"][0]["forfeits"] == 0);
}

#[test]
fn an_engine_is_told_its_clock_and_loses_when_that_runs_out() {
    let desk = Desk::new();
    desk.write(
        "brain.sh",
        "while read line; do echo $line >> heard; case $line in START*) echo OK;; esac; done",
    );
    let result = desk.json("match 'engine:sh brain.sh' easy --games 1 --clock 0.01+2 --records .");
    assert_eq!([&result["losses"], &result["players"][0]["forfeits"]], [1, 1]);
    let heard = desk.read("heard");
    assert!(heard.contains("INFO timeout_match 600\nINFO time_left 600\n"), "{heard}");
    assert_eq!(desk.json("show 0001.sgf")["ending"], "time");
    assert!(desk.read("0001.sgf").contains("TM[0.6]OT[2 fischer]"));
}
