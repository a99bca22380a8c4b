//! Clocks in real time. These tests assert only what the clocks show, never how long anything
//! takes.

use std::time::Duration;

use rustix::process::Signal;
use tempfile::tempdir;

use crate::terminal::Terminal;

#[test]
fn a_flag_falls_with_no_key_pressed() {
    for (flag, keys, ending) in
        [("", "", "You ran out of time"), ("--plain", "1\r", "X ran out of time")]
    {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::open(home.path(), &format!("--clock 0.005+0 {flag}"));
        terminal.send(keys).wait_for(ending).wait_for("O wins").wait_for("X 0:00.0");
        Terminal::open(home.path(), "--clock off")
            .wait_for("q quit")
            .send("g")
            .wait_for("O wins (on time)");
    }
}

#[test]
fn the_times_survive_a_kill() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--clock 10+1800 --second human");
    terminal.wait_for("X to move").send("\r").wait_for("O to move");
    let time_of_x = |terminal: &mut Terminal| {
        let screen = terminal.wait_for("O to move").wait_for("q quit").screen().contents();
        screen.split_once("─ X ").unwrap().1[..5].to_owned()
    };
    let before = time_of_x(terminal.until(|it| it.shows("X 40:") || it.shows("X 39:")));
    terminal.signal(Signal::KILL).wait_for_exit();
    assert_eq!(time_of_x(&mut Terminal::open(home.path(), "")), before);
}

#[test]
fn a_clock_stands_still_while_the_program_is_stopped() {
    let home = tempdir().unwrap();
    let arguments = "--clock 0.05+60 --second human";
    let mut screen = Terminal::open(home.path(), arguments);
    screen.wait_for("X to move").signal(Signal::STOP);
    let mut plain = Terminal::open(home.path(), &format!("{arguments} --plain"));
    plain.send("1\r").wait_for("X to move").signal(Signal::STOP);
    std::thread::sleep(Duration::from_millis(3200));
    screen.signal(Signal::CONT).send("\r").wait_for("X played b2");
    plain.signal(Signal::CONT).send("b2\r").wait_for("X played b2");
}

#[test]
fn tenths_tick_without_moving_the_caret() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--clock 0.3+0");
    terminal.wait_for("X to move").send(":b").wait_for("move: b");
    terminal.until(|it| it.shows(".5 ") && it.screen().cursor_position() == (23, 19));
    terminal.send("2\r").wait_for("1. b2");
}
