//! Measures the board in pixels, at 200x55 with cells of 10 by 20 pixels. Run it with
//!
//! `cargo test --release --test screen pixel_speed -- --ignored --nocapture`.

use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::pixels::{ITERM2, KITTY, SIXEL};
use crate::speed::{cpu_time, print_times};
use crate::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};

const GOMOKU: &str = "--size 15 --moves h8h6i8g7i7i5f8g8g9f10h10i11h9h11j7g10j9i9j6k5j8j5";
const FOUR_IN_A_ROW: &str = "--rule gravity --moves 4453362";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

#[test]
#[ignore = "a measurement"]
fn pixel_speed() {
    for (protocol, replies) in [("kitty", KITTY), ("sixel", SIXEL), ("iTerm2", ITERM2)] {
        let square = [LEFT, LEFT, LEFT, UP, UP, UP, RIGHT, RIGHT, RIGHT, DOWN, DOWN, DOWN];
        let sweep = [RIGHT, RIGHT, RIGHT, LEFT, LEFT, LEFT];
        for (game, arguments, keys) in
            [("gomoku", GOMOKU, &square[..]), ("7x6", FOUR_IN_A_ROW, &sweep)]
        {
            println!("{protocol}, {game}");
            measure(replies, arguments, keys);
        }
    }
}

fn measure(replies: &str, arguments: &str, keys: &[&str]) {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), &format!("{arguments} --second human"));
    terminal.wait_for("q quit").resize(200, 55).send("#");
    settle(&mut terminal);
    let (took, bytes) = frame(&mut terminal, replies);
    println!("{:<30}{took:.2?}, {bytes} bytes", "  whole board");
    let (times, sizes): (Vec<_>, Vec<_>) =
        keys.iter().cycle().take(120).map(|key| frame(&mut terminal, key)).unzip();
    print_times("  arrow key to frame", times);
    println!("{:<30}{} bytes at most", "", sizes.iter().max().unwrap());

    let process = Path::new("/proc").join(terminal.pid().to_string());
    let before = cpu_time(&process);
    std::thread::sleep(Duration::from_secs(1));
    println!("{:<30}{:?} in 1s", "  idle CPU", cpu_time(&process) - before);
}

fn settle(terminal: &mut Terminal) {
    while terminal.read() || terminal.read() {}
}

/// Sends input, and returns the time until the last byte of its frame, and the frame's size.
fn frame(terminal: &mut Terminal, input: &str) -> (Duration, usize) {
    terminal.printed.clear();
    let sent = Instant::now();
    let has_ended = |it: &mut Terminal| {
        let tail = &it.printed[it.printed.len().saturating_sub(100)..];
        tail.windows(END_OF_FRAME.len()).any(|it| it == END_OF_FRAME)
    };
    terminal.send(input).until(has_ended);
    let took = sent.elapsed();
    settle(terminal);
    (took, terminal.printed.len())
}
