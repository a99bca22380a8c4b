//! Matches against external engines that use the less common parts of the protocol. The engines are
//! shell scripts.

use crate::Sandbox;

/// An engine that plays the first free point of a 3x3 board. Like Piskvork's template, it clears
/// its board only on `RESTART`, and refuses a stone on a point that it believes is taken. A test
/// replaces `CHANGES` to redefine its functions.
const TEMPLATE: &str = r#"
take() { case $taken in *" $1"*) echo ERROR taken; return 1;; esac; taken="$taken $1"; }
say() { echo $1; }
move() { for p in 0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2; do
    case $taken in *" $p"*) ;; *) take $p; say $p; return;; esac; done; }
restart() { taken=; echo OK; }
other() { :; }
CHANGES
while read -r line; do line=${line%?}; echo "$line" >> heard; case $line in
    START*) echo OK ready;; RESTART) restart;; BEGIN|DONE) move;; TURN*) take ${line#* } && move;;
    ?,?,?) take ${line%,?};; *) other $line;; esac; [ "$line" = END ] && exit; done"#;

/// Plays three games against [`TEMPLATE`] with these changes, checks that the engine forfeits none,
/// and returns the commands that it received.
fn commands_received(changes: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("brain.sh", TEMPLATE.replace("CHANGES", changes));
    let run =
        sandbox.run("match 'engine:sh brain.sh' random --games 3 --parallel 1 --time 60000 --json");
    assert_eq!(run.json()["players"][0]["forfeits"], 0, "{run:?}");
    let received = sandbox.read("heard");
    (sandbox, received)
}

/// Returns the commands that start and end games, joined by `|`.
fn starts(received: &str) -> String {
    Vec::from_iter(received.lines().filter(|it| it.contains("START") || *it == "END")).join("|")
}

#[test]
fn each_new_game_begins_with_restart() {
    assert_eq!(starts(&commands_received("").1), "START 3|RESTART|RESTART|END");
}

#[test]
fn an_engine_without_restart_is_started_again() {
    let (_, received) = commands_received("restart() { echo UNKNOWN; }");
    assert_eq!(starts(&received), "START 3|RESTART|END|START 3|END|START 3|END");
}

#[test]
fn a_suggestion_is_played() {
    let (_, received) =
        commands_received("say() { echo SUGGEST $1; }; other() { [ $1 = PLAY ] && echo $2; }");
    assert!(received.contains("BEGIN\nPLAY 0,0\n"), "{received}");
}

#[test]
fn a_refusal_of_an_info_is_no_forfeit() {
    for refusal in ["echo UNKNOWN $2", "echo ERROR", "[ $2 = rule ] && sleep 0.1 && echo ERROR"] {
        commands_received(&format!("other() {{ [ $1 = INFO ] && {refusal}; }}"));
    }
}

#[test]
fn an_engine_has_time_to_save_after_end() {
    let (sandbox, _) =
        commands_received("other() { [ $1 = END ] && exec >&- && sleep 0.2 && : > saved; }");
    assert!(sandbox.has("saved"));
}

#[test]
fn a_failure_shows_the_end_of_standard_error() {
    let sandbox = Sandbox::new();
    sandbox.write("brain.sh", "seq 100000 >&2; printf 'no \\033[2Jweights.bin\\n' >&2");
    let run = sandbox.run("match 'engine:sh brain.sh' random --games 1");
    assert!(run.err.contains("error ends: 99999 | 100000 | no ?[2Jweights.bin"), "{run:?}");
}

#[test]
fn an_engine_starts_in_its_own_folder_unless_an_argument_needs_ours() {
    let cases = [
        ("sh bots/brain.sh 0.5", "bots/heard"),
        ("sh ~/bots/brain.sh", "bots/heard"),
        ("sh bots/brain.sh --log=a.txt", "heard"),
    ];
    for (command, written) in cases {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.0.path().join("bots")).unwrap();
        sandbox.write("bots/brain.sh", TEMPLATE.replace("CHANGES", ""));
        let mut running = sandbox.command(&format!("match 'engine:{command}' random --games 1"));
        let output = running.env("HOME", sandbox.0.path()).output().unwrap();
        assert!(output.stderr.is_empty() && sandbox.has(written), "{command}: {output:?}");
    }
}

#[test]
fn a_sequential_test_gives_the_ratio_that_ended_it() {
    let sandbox = Sandbox::new();
    for seed in 190..200 {
        let result =
            sandbox.json(&format!("match random random --sprt 0,100 --seed {seed} --parallel 4"));
        let sign = if result["sprt"]["accepted"] == "high" { 1.0 } else { -1.0 };
        assert!(sign * result["sprt"]["llr"].as_f64().unwrap() >= 2.94, "{result}");
    }
}
