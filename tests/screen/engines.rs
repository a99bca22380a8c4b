//! External engines as players in the full screen and in plain mode.

use std::fs::{self, File};
use std::io::Read;

use tempfile::tempdir;

use crate::terminal::Terminal;

const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-inarow");

#[test]
fn an_engine_plays_in_the_full_screen_and_in_plain_mode() {
    let seat = shell_words::quote(&format!("engine:{}", shell_words::quote(PBRAIN))).into_owned();
    for (flag, ready, keys, reply) in
        [("", "Black to move", "\r", "White played"), ("--plain", "1. Play", "1\rh8\r", "O played")]
    {
        let home = tempdir().unwrap();
        let mut terminal =
            Terminal::open(home.path(), &format!("--size 15 --time 50 --second {seat} {flag}"));
        terminal.wait_for(ready).send(keys).wait_for(reply);
    }
}

#[test]
fn a_missing_engine_is_named_and_the_screen_lives_on() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--second engine:./absent");
    terminal.wait_for("X to move").send("\r").wait_for("absent could not be");
    terminal.send("u").wait_for("X to move");
}

#[test]
fn an_engine_that_hangs_freezes_nothing_and_is_not_left_running() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("brain.sh"), "mkfifo alive; sleep 600 > alive").unwrap();
    let mut terminal = Terminal::open(home.path(), "--first 'engine:sh brain.sh' --second human");
    terminal.until(|_| home.path().join("alive").exists());
    let mut lifeline = File::open(home.path().join("alive")).unwrap();
    assert!(
        terminal
            .wait_for("X to move")
            .send("?")
            .wait_for("Keys")
            .send("q")
            .wait_for_exit()
            .success()
    );
    assert_eq!(lifeline.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_command_in_a_saved_game_is_never_started() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    let game = "(;GM[4]SZ[3]XV[1]XB[human]XW[engine:touch started];B[bb])";
    fs::write(home.path().join("games/game.sgf"), game).unwrap();
    Terminal::open(home.path(), "").wait_for("Master plays O").wait_for("O played");
    fs::write(home.path().join("other.sgf"), game).unwrap();
    Terminal::open(home.path(), "other.sgf").wait_for("move 1 of 1").send("m").wait_for("O played");
    assert!(!home.path().join("started").exists());
}
