//! Measures the latency and the idle CPU use of a network game on loopback. Run it with
//!
//! `cargo test --release --test screen network_speed -- --ignored --nocapture`.

use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::network::invitation;
use crate::speed::{cpu_time, print_times};
use crate::terminal::Terminal;

const IDLE: Duration = Duration::from_secs(20);

#[test]
#[ignore = "a measurement"]
fn network_speed() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut host = Terminal::open(homes[0].path(), "host --size 15 --win 15 --listen 127.0.0.1:0");
    let line = invitation(&mut host);
    print_idle("a host, waiting", &mut host);

    let started = Instant::now();
    let mut guest = Terminal::open(homes[1].path(), &line);
    guest.wait_for("Black to move");
    println!("{:<30}{:.2?}", "join, to its first frame", started.elapsed());
    host.wait_for("Black to move");

    let mut times = [Vec::new(), Vec::new()];
    for index in 0..200u8 {
        let point = format!("{}{}", char::from(b'a' + index % 15), 1 + index / 15);
        let [mover, other] =
            if index % 2 == 0 { [&mut host, &mut guest] } else { [&mut guest, &mut host] };
        mover.send(&format!(":{point}")).wait_for(&format!(": {point}"));
        let pressed = Instant::now();
        mover.send("\r");
        other.wait_for(&format!("played {point}"));
        times[usize::from(index % 2)].push(pressed.elapsed());
        mover.wait_for(&format!("played {point}"));
    }
    let [from_host, from_guest] = times;
    print_times("Enter to the guest's screen", from_host);
    print_times("Enter to the host's screen", from_guest);
    print_idle("a host, connected", &mut host);
    print_idle("a guest, connected", &mut guest);
    drop(host);
    print_idle("a guest, calling again", guest.wait_for("disconnected"));

    let timed = "host --size 15 --clock 5+0 --listen 127.0.0.1:0 --new";
    let mut host = Terminal::open(homes[0].path(), timed);
    let mut guest = Terminal::open(homes[1].path(), &invitation(&mut host));
    print_idle("a guest, with a clock running", guest.wait_for("Black to move"));
}

/// Prints the share of a core that the program uses while it is left alone.
fn print_idle(what: &str, terminal: &mut Terminal) {
    let process = Path::new("/proc").join(terminal.pid().to_string());
    let settling = Instant::now();
    terminal.until(|_| settling.elapsed() > Duration::from_secs(1));
    let (started, before) = (Instant::now(), cpu_time(&process));
    terminal.until(|_| started.elapsed() > IDLE);
    let share = (cpu_time(&process) - before).div_duration_f64(started.elapsed());
    println!("{what:<30}{:.4}% of a core", 100.0 * share);
}
