//! Checks that the terminal and the game survive however the program ends or is interrupted.

use std::path::Path;

use rustix::process::Signal;
use tempfile::tempdir;

use crate::terminal::{INAROW, Terminal, command};

const TWO_PEOPLE: &str = "--size 9 --second human";

fn play_two_moves(terminal: &mut Terminal) -> &mut Terminal {
    terminal.wait_for("Black to move").send("\r:a1\r").wait_for("White played a1")
}

fn assert_resumes(home: &Path) {
    let mut terminal = Terminal::open(home, "");
    terminal
        .wait_for("9x9")
        .wait_for("White played a1")
        .send(":b1\r:c1\r")
        .wait_for("White played c1");
}

#[test]
fn each_way_to_exit_restores_the_terminal_and_saves_the_game() {
    for way in [Ok("q"), Ok("\x03"), Ok(":\x03"), Err(Signal::TERM), Err(Signal::INT)] {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::open(home.path(), TWO_PEOPLE);
        assert!(!play_two_moves(&mut terminal).is_restored());
        match way {
            Ok(keys) => terminal.send(keys),
            Err(signal) => terminal.signal(signal),
        };
        assert_eq!(terminal.wait_for_exit().success(), way.is_ok(), "{way:?}");
        assert!(terminal.is_restored(), "{way:?}");
        assert_resumes(home.path());
    }
}

#[test]
fn a_killed_game_resumes() {
    let home = tempdir().unwrap();
    play_two_moves(&mut Terminal::open(home.path(), TWO_PEOPLE))
        .signal(Signal::KILL)
        .wait_for_exit();
    assert_resumes(home.path());
}

#[test]
fn the_program_ends_with_its_terminal_whether_or_not_sighup_comes() {
    for sighup_comes in [true, false] {
        let home = tempdir().unwrap();
        let mut command = command(home.path(), INAROW, TWO_PEOPLE);
        command.set_controlling_tty(sighup_comes);
        play_two_moves(&mut Terminal::run(command)).close().wait_for_exit();
        assert_resumes(home.path());
    }
}

#[test]
fn keys_work_while_the_computer_thinks() {
    let home = tempdir().unwrap();
    let mut terminal =
        Terminal::open(home.path(), "--size 15 --second master --time 3600000 --threads 1");
    terminal
        .wait_for("Black to move")
        .send("\r")
        .wait_for("Thinking")
        .send("u")
        .wait_for("Black to move");
    assert!(terminal.send("\r").wait_for("Thinking").send("q").wait_for_exit().success());
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_again() {
    let home = tempdir().unwrap();
    let mut shell = command(home.path(), "sh", "-i");
    shell.env("INAROW", INAROW);
    let mut terminal = Terminal::run(shell);
    play_two_moves(terminal.send(&format!("\"$INAROW\" {TWO_PEOPLE}\r"))).send("\x1a");
    terminal.until(|terminal| terminal.shows("Stopped") && !terminal.screen().alternate_screen());
    terminal.send("echo $((6 * 7))\r").wait_for("42");
    terminal.send("fg; echo status $?\r").wait_for("White played a1");
    terminal.send(":b1\r").wait_for("Black played b1").send("q").wait_for("status 0");
}

#[test]
fn ctrl_z_with_no_shell_to_resume_it_does_not_stop_the_game() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), TWO_PEOPLE);
    play_two_moves(&mut terminal).send("\x1a").wait_for_output();
    terminal.until(|it| !it.is_restored() && it.shows("White played a1"));
    terminal.send(":b1\r").wait_for("Black played b1");
}

#[test]
fn a_terminal_without_an_alternate_screen_is_left_clear() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), TWO_PEOPLE);
    play_two_moves(&mut terminal).send("q").wait_for_exit();
    let mut console = vt100::Parser::default();
    console
        .process(String::from_utf8_lossy(&terminal.printed).replace("?1049", "?9999").as_bytes());
    assert_eq!(console.screen().contents().trim(), "");
}

#[test]
fn an_unbracketed_paste_runs_no_keys() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), TWO_PEOPLE);
    play_two_moves(&mut terminal).send("a quick note\rand quit\r").wait_for("That text");
    terminal.send(":b1\r").wait_for("3. b1").send("e5 d4 c3").wait_for("c3");
}

#[test]
fn a_tiny_terminal_says_so_and_recovers() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), TWO_PEOPLE);
    play_two_moves(&mut terminal).resize(1, 1).wait_for(".");
    terminal.resize(30, 5).wait_for("too small").resize(200, 60).wait_for("White played a1");
    terminal.send(":b1\r").wait_for("Black played b1");
}

#[test]
fn pasted_text_runs_no_keys() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), TWO_PEOPLE);
    assert!(play_two_moves(&mut terminal).screen().bracketed_paste());
    terminal.send(&format!("\x1b[200~{}\x1b[201~", "u n q\r".repeat(5000))).wait_for("That text");
    terminal.send(":b1\r").wait_for("3. b1");
}

#[test]
fn a_file_that_cannot_be_read_is_reported_on_an_untouched_terminal() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "missing.sgf");
    assert_eq!(terminal.wait_for_exit().exit_code(), 1);
    assert!(terminal.is_restored() && terminal.shows("missing.sgf"));
}
