//! Tournaments with external engines: their settings, their log, and interruptions. The engines are
//! shell scripts.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::{Sandbox, eventually};

const ENGINE: &str = "'engine:sh brain.sh'";

/// Creates a sandbox with an engine for 3x3 that plays the first free point, after it has run the
/// shell code `on_move`.
fn sandbox_with_engine(on_move: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        r#"move() {{ {on_move}; for p in 0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2; do
           case $taken in *" $p"*) ;; *) taken="$taken $p"; echo $p; return;; esac; done; }}
         while read -r line; do case $line in *START*) taken=; echo OK;; END?) exit;;
           TURN*) taken="$taken ${{line#TURN }}"; move;; BEGIN?|DONE?) move;;
           ?,?,*) taken="$taken $line";; esac; done"#
    );
    sandbox.write("brain.sh", script);
    sandbox
}

#[test]
fn each_engine_gets_its_own_info_and_limits_and_the_log_tells_them_apart() {
    let sandbox = sandbox_with_engine("printf 'hm\\033[2J\\n' >&2");
    let players = "'ada=engine:sh brain.sh' 'bo=engine:sh brain.sh' random";
    let flags = "--info ada:style=wild --info 'style=very calm' --info 2:thread_num=3 \
                 --limit bo:time=7000 --games 4 --parallel 3 --records out --log out/log";
    assert_eq!(sandbox.json(&format!("match {players} {flags}"))["games"], 12);
    let log = sandbox.read("out/log");
    for line in log.lines() {
        let words = Vec::from_iter(line.split(' '));
        assert!(words[0].parse::<jiff::Timestamp>().is_ok() && words[1].starts_with('#'), "{line}");
        assert!(["ada", "bo"].contains(&words[2]), "{line}");
        assert!(["<-", "->", "!>", "--"].contains(&words[3]), "{line}");
    }
    for (line, is_logged) in [
        ("#0 ada -- starts sh brain.sh", true),
        ("#1 ada <- BEGIN", true),
        ("#1 ada -> 0,0", true),
        ("#1 bo <- BOARD", true),
        ("ada !> hm?[2J", true),
        ("bo <- END", true),
        ("#2 ada <- INFO style wild", true),
        ("ada <- INFO style very calm", false),
        ("bo <- INFO style very calm", true),
        ("bo <- INFO thread_num 3", true),
        ("bo <- INFO thread_num 1", false),
        ("bo <- INFO timeout_turn 7000", true),
        ("ada <- INFO timeout_turn 7000", false),
    ] {
        assert_eq!(log.contains(&format!(" {line}\n")), is_logged, "{line}");
    }
}

#[test]
fn an_engines_score_is_recorded_only_for_the_move_that_it_is_about() {
    let sandbox = sandbox_with_engine(r#"[ "$taken" ] || echo 'MESSAGE depth 7-9 ev +M3] pv A1'"#);
    sandbox.json(&format!("match {ENGINE} random --games 1 --records ."));
    let text = sandbox.read("0001.sgf");
    assert!(text.contains(" ms, score +M3\\], depth 7];W["), "{text}");
    assert_eq!(text.matches("score").count(), 1);
    let game = sandbox.json("show 0001.sgf");
    assert_eq!(game["comments"], game["moves"].as_array().unwrap().len());
}

#[test]
fn an_engine_that_cannot_start_ends_a_tournament_before_its_first_game() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("match easy random ada=engine:./absent --records out");
    run.assert_fails(1, "ada could not be started");
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 0);
}

#[test]
fn an_engine_that_never_moves_is_unrated_and_in_the_end_leaves_nothing_to_resume() {
    let sandbox = sandbox_with_engine("exit");
    let result = sandbox.json(&format!("match easy {ENGINE} random --games 2 --records ."));
    assert!(result["table"][1]["elo"].is_null() && result["table"][2]["elo"].is_number());
    assert_eq!(result["players"][1]["forfeits"], 4);
    assert!((1..=6).any(|it| sandbox.read(&format!("000{it}.sgf")).contains("brain exited")));

    sandbox.run(&format!("match easy {ENGINE} random --records .")).assert_fails(1, "abandoned");
    assert!(!sandbox.has("unfinished-match.toml"));
}

#[test]
fn an_interrupted_or_killed_match_resumes_to_the_table_of_an_uninterrupted_one() {
    for (signal, others, games) in [(Signal::INT, "2", 6), (Signal::KILL, "2 random", 18)] {
        // The engine stops at its eleventh move, between its third game and its last.
        let sandbox = sandbox_with_engine(
            "[ -e hold ] && echo >> hold && [ $(wc -l < hold) -gt 10 ] && touch held && read line",
        );
        let flags = "--games 6 --first-time 600000 --records out";
        let arguments = format!("match {ENGINE} {others} {flags}");
        // These records belong to another match, and must stay out of the count.
        sandbox.json("match easy easy --games 6 --records out");
        let earlier = sandbox.read("out/0006.sgf");

        sandbox.write("hold", "");
        let mut command = sandbox.command(&format!("{arguments} --parallel 1 --seed 3"));
        let mut running = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        eventually("the engine is held", || sandbox.has("held") && sandbox.has("out/0008.sgf"));
        sandbox.run(&arguments).assert_fails(1, "Another match is running in out");
        kill_process(Pid::from_child(&running), signal).unwrap();
        running.wait().unwrap();
        std::fs::remove_file(sandbox.path("hold")).unwrap();

        let resumed = sandbox.run(&format!("{arguments} --json"));
        assert!(resumed.err.contains("Resuming"), "{resumed:?}");
        let saved = sandbox.path("out").read_dir().unwrap().count();
        assert_eq!((saved, sandbox.read("out/0006.sgf")), (6 + games, earlier));
        let whole = sandbox.json(&format!("{arguments} --seed 3"));
        assert_eq!(resumed.json()["table"], whole["table"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_cannot_be_written_is_an_error_after_the_result() {
    let run = sandbox_with_engine(":").run(&format!("match {ENGINE} 1 --games 1 --log /dev/full"));
    assert!(run.status == Some(1) && run.out.contains("Games 1"), "{run:?}");
    assert!(run.err.contains("/dev/full"), "{run:?}");
}
