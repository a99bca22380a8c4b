//! A network game on loopback between a host in the full screen and a guest in plain mode.

use rustix::process::Signal;
use tempfile::tempdir;

use crate::terminal::Terminal;

/// Returns the arguments of the `inarow join` line that the host shows.
pub fn invitation(host: &mut Terminal) -> String {
    let screen = host.wait_for("q quit").screen().contents();
    Vec::from_iter(screen.split_once("inarow ").unwrap().1.split_whitespace().take(3)).join(" ")
}

#[test]
fn out_of_turn_a_guest_can_chat_and_queue_a_move_but_not_a_yes() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut host = Terminal::open(homes[0].path(), "host --listen 127.0.0.1:0 --name Ada");
    let line = format!("{} --quiet --name Bo", invitation(&mut host));
    let mut guest = Terminal::open(homes[1].path(), &line);
    guest.wait_for("Ada is thinking").send("yes\n").wait_for("no offer");
    guest.send("a1\n").wait_for("waits for your turn").send("\nsay ready\n");
    host.wait_for("Bo: ready").send("=");
    guest.wait_for("Ada offers a draw").send("no\n");
    host.wait_for("Bo declines");
    guest.send("c3\n").wait_for("\"c3\" waits");
    host.send("\r").wait_for("O played c3");
    host.send(":a1\r");
    guest.wait_for("X played a1").send("draw\n").wait_for("You have offered a draw").send("a3\n");
    host.wait_for("O played a3");

    host.signal(Signal::TERM).wait_for_exit();
    assert!(host.is_restored() && host.shows("The same command goes on"));
    assert!(guest.wait_for("Ada has left").send("quit\n").wait_for_exit().success());
}

#[test]
fn a_bell_and_the_title_call_a_waiting_player_and_the_next_key_restores_the_title() {
    let has_printed = |text: &'static str| {
        move |it: &mut Terminal| String::from_utf8_lossy(&it.printed).contains(text)
    };
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut host = Terminal::open(homes[0].path(), "host --listen 127.0.0.1:0");
    let line = format!("{} --plain --name Bo", invitation(&mut host));
    let mut guest = Terminal::open(homes[1].path(), &line);
    host.until(has_printed("\x1b[22;0t\x1b]0;Bo is here - inarow\x07\x07"));
    assert!(!guest.wait_for("is thinking").printed.contains(&7));
    host.send("\r").until(has_printed("\x1b[23;0t"));
    guest.until(has_printed("\x07")).send("a1\n");
    host.until(has_printed("Your move - inarow\x07\x07")).signal(Signal::TERM).wait_for_exit();
    let printed = String::from_utf8_lossy(&host.printed);
    assert_eq!(["\x1b[22;0t", "\x1b[23;0t"].map(|it| printed.matches(it).count()), [2, 2]);
}
