//! Measures the speed and the memory use of the full screen. Run it with
//!
//! `cargo test --release --test screen speed -- --ignored --nocapture`.
//!
//! Times are taken at the terminal's end, so they include the pseudo-terminal and reading the
//! frame.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::terminal::{LEFT, RIGHT, Terminal};

const GAMES: usize = 150_000;
const STARTS: usize = 21;
const IDLE: Duration = Duration::from_secs(5);

#[test]
#[ignore = "a measurement"]
fn speed() {
    let home = tempdir().unwrap();
    print_times("first frame", (0..STARTS).map(|_| start(home.path())));
    idle_and_memory(home.path());
    keys_on_20x20();
    arrows_among_large_stones();
    for (clock, columns, rows) in [("5+0", 80, 24), ("0.3+0", 80, 24), ("0.3+0", 200, 55)] {
        running_clock(clock, columns, rows);
    }

    let home = tempdir().unwrap();
    write_games(home.path());
    print_times("first frame, 150,000 games", (0..STARTS).map(|_| start(home.path())));
    let (mut listed, mut counted) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        let mut terminal = Terminal::open(home.path(), "");
        terminal.wait_for("q quit");
        let pressed = Instant::now();
        terminal.send("g").wait_for(&format!("1/{GAMES}"));
        listed.push(pressed.elapsed());
        terminal.wait_for(&format!("0-0-{GAMES}"));
        counted.push(pressed.elapsed());
    }
    print_times("Games screen, 150,000 games", listed);
    print_times("  with the record counted", counted);
}

/// Returns the time from the start of the program until its first frame is completely drawn.
fn start(home: &Path) -> Duration {
    let started = Instant::now();
    let mut terminal = Terminal::open(home, "");
    terminal.wait_for("q quit");
    started.elapsed()
}

fn idle_and_memory(home: &Path) {
    let mut terminal = Terminal::open(home, "");
    terminal.wait_for("X to move").send("\r").wait_for("O played");
    let process = Path::new("/proc").join(terminal.pid().to_string());
    let ticks = || cpu_time(&process);
    // Wait until the computer's move has stopped flashing.
    std::thread::sleep(Duration::from_millis(600));
    let before = ticks();
    std::thread::sleep(IDLE);
    println!("{:<30}{:?} in {IDLE:?}", "idle CPU", ticks() - before);
    println!("{:<30}{}", "peak resident memory, 3x3", peak_memory(terminal.pid()).unwrap());
}

/// Returns a process's peak resident memory as Linux prints it, or `None` if the process has ended.
pub fn peak_memory(process: u32) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

fn running_clock(clock: &str, columns: u16, rows: u16) {
    let home = tempdir().unwrap();
    let arguments = format!("--size 15 --rule renju --moves h8i9h9h10 --clock {clock}");
    let mut terminal = Terminal::open(home.path(), &arguments);
    terminal.wait_for("q quit").resize(columns, rows).wait_for_output();
    let process = Path::new("/proc").join(terminal.pid().to_string());
    let (started, before) = (Instant::now(), cpu_time(&process));
    terminal.until(|_| started.elapsed() > IDLE);
    let share = (cpu_time(&process) - before).div_duration_f64(started.elapsed());
    println!("{:<30}{:.2}% of a core", format!("clock {clock}, {columns}x{rows}"), 100.0 * share);
}

/// Returns the total CPU time of the threads that the process has now.
pub fn cpu_time(process: &Path) -> Duration {
    let of_thread = |thread: std::io::Result<fs::DirEntry>| {
        let figures = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
        Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
    };
    fs::read_dir(process.join("task")).unwrap().map(of_thread).sum()
}

fn keys_on_20x20() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--size 20 --win 20 --second human");
    terminal.wait_for("q quit");
    let mut time = |key: &str| {
        let pressed = Instant::now();
        terminal.send(key).wait_for_output();
        let took = pressed.elapsed();
        while terminal.read() {}
        took
    };
    print_times("arrow key to frame, 20x20", (0..200).map(|index| time([LEFT, RIGHT][index % 2])));
    let mut play = |index: u8| {
        time(&format!(":{}{}", char::from(b'a' + index % 20), 1 + index / 20));
        time("\r")
    };
    print_times("move saved and drawn, 20x20", (0..100).map(&mut play));
}

fn arrows_among_large_stones() {
    let home = tempdir().unwrap();
    let moves = "h8h6i8g7i7i5f8g8g9f10h10i11h9h11j7g10j9i9j6k5j8j5";
    let mut terminal = Terminal::open(home.path(), &format!("--size 15 --moves {moves}"));
    terminal.wait_for("q quit").resize(200, 55).wait_for_output();
    let mut time = |index: usize| {
        while terminal.read() {}
        let pressed = Instant::now();
        terminal.send([LEFT, RIGHT][index % 2]).wait_for_output();
        pressed.elapsed()
    };
    print_times("arrow key, 15x15 at 200x55", (0..200).map(&mut time));
}

/// Saves [`GAMES`] copies of a game of 40 moves on 15x15, which the human lost to `hard`.
fn write_games(home: &Path) {
    let mut game = "(;GM[4]SZ[15]PB[human]PW[hard]XV[1]XB[human]XW[hard]".to_owned();
    for column in 'a'..='o' {
        let [x, o] = if (column as u8).is_multiple_of(2) { ['a', 'b'] } else { ['b', 'a'] };
        game += &format!(";B[{column}{x}];W[{column}{o}]");
    }
    game += ";B[ae];W[ah];B[ce];W[bh];B[ee];W[ch];B[ge];W[dh];B[ie];W[eh])";
    fs::create_dir(home.join("games")).unwrap();
    for index in 0..GAMES {
        let (minute, second) = (index / 60_000, index / 1000 % 60);
        let name = format!("games/20260101-12{minute:02}{second:02}-{:03}.sgf", index % 1000);
        fs::write(home.join(name), &game).unwrap();
    }
}

pub fn print_times(what: &str, times: impl IntoIterator<Item = Duration>) {
    let mut times = Vec::from_iter(times);
    times.sort();
    let (count, median, longest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("{what:<30}median {median:.2?}, longest {longest:.2?} of {count}");
}
