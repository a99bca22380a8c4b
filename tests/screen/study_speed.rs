//! Measures the speed of large study trees and large collections of games. Run it with
//!
//! `cargo test --release --test screen large_files -- --ignored --nocapture`.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use inarow::engine::{Game, Point, Rule, Rules};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tempfile::tempdir;

use crate::speed::{peak_memory, print_times};
use crate::terminal::{LEFT, RIGHT, Terminal};

const GAMES: usize = 150_000;
const RUNS: usize = 9;

#[test]
#[ignore = "a measurement"]
fn large_files() {
    let (home, mut rng) = (tempdir().unwrap(), SmallRng::seed_from_u64(1));
    million_positions(home.path(), &mut rng);
    for nodes in [40_000, 1_000_000] {
        let mut bytes = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10]].concat();
        push_tree(&mut bytes, &mut empty_board(), nodes, false, &mut rng);
        fs::write(home.path().join("tree.lib"), bytes).unwrap();
        library(home.path(), nodes);
        // Otherwise the next library would open with an offer to resume this study.
        fs::remove_dir_all(home.path().join("studies")).unwrap();
    }
    fs::write(home.path().join("games.xml"), database(&mut rng)).unwrap();
    import(home.path());
    explorer(home.path());
}

/// Fills the stored analysis with a million positions, and times single look-ups among them. Each
/// step in the studies below then looks up every move of its position there.
fn million_positions(home: &Path, rng: &mut SmallRng) {
    let mut terminal = Terminal::open(home, "study --quiet --moves h8a1i8a3j8c1");
    terminal.wait_for("X to move").send("win\rquit\r").wait_for_exit();
    let mut database = rusqlite::Connection::open(home.join("analysis.sqlite")).unwrap();
    let keys = Vec::from_iter((0..1_000_000).map(|_| rng.random::<[u8; 16]>()));
    let filling = database.transaction().unwrap();
    let insert = "INSERT INTO positions VALUES (?, 'estimate', 50, 20, randomblob(24), 20, 0)";
    let mut insert = filling.prepare(insert).unwrap();
    keys.iter().for_each(|key| assert_eq!(insert.execute([key]).unwrap(), 1));
    drop(insert);
    filling.commit().unwrap();
    drop(database);
    let database = rusqlite::Connection::open(home.join("analysis.sqlite")).unwrap();
    let select = "SELECT depth FROM positions WHERE key = ?";
    let look_up = |key| assert_eq!(database.query_row(select, [key], |row| row.get(0)), Ok(20));
    print_times(
        "a look-up among a million",
        keys.iter().step_by(1000).map(|it| timed(|| look_up(it))),
    );
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn library(home: &Path, nodes: usize) {
    let open = || {
        let mut terminal = Terminal::open(home, "study tree.lib --nodes 1");
        terminal.wait_for("q quit");
        terminal
    };
    print_times(&format!("study of {nodes} nodes"), (0..RUNS).map(|_| timed(|| drop(open()))));
    let mut terminal = open();
    println!("{:<30}{}", "  peak resident memory", peak_memory(terminal.pid()).unwrap());
    print_times("  a step", (0..100).map(|index| press(&mut terminal, [LEFT, RIGHT][index % 2])));
    terminal.send("a").wait_for("depth");
    print_times(
        "  a step, analysing",
        (0..100).map(|index| press(&mut terminal, [LEFT, RIGHT][index % 2])),
    );
    terminal.send("a\r");
    print_times("  an edit, saved", (0..20).map(|_| press(&mut terminal, "*")));
}

/// Presses a key, and returns the time until the program prints something.
fn press(terminal: &mut Terminal, key: &str) -> Duration {
    while terminal.read() {}
    timed(|| assert!(!terminal.send(key).wait_for_output().printed.is_empty()))
}

fn import(home: &Path) {
    let (mut terminal, mut peak) = (Terminal::open(home, "import games.xml"), None);
    let took = timed(|| {
        terminal.until(|terminal| {
            peak = peak_memory(terminal.pid()).or(peak.take());
            terminal.shows(&format!("Imported {GAMES} games"))
        });
    });
    let size = home.join("games.xml").metadata().unwrap().len() >> 20;
    println!("{:<30}{took:.2?}, {}", format!("import of {size} MiB"), peak.unwrap());
}

fn explorer(home: &Path) {
    let open = || {
        let mut terminal = Terminal::open(home, "study --rule renju --moves h8h9 --nodes 1");
        terminal.wait_for("q quit");
        let took = timed(|| assert!(terminal.send("%").wait_for("Move Games").shows("%")));
        (terminal, took)
    };
    print_times("explorer, first answer", (0..RUNS).map(|_| open().1));
    let (mut terminal, _) = open();
    print_times(
        "  each later one",
        (0..100).map(|index| press(&mut terminal, [LEFT, RIGHT][index % 2])),
    );
    let listed = || {
        let mut terminal = Terminal::open(home, "");
        terminal.wait_for("q quit");
        timed(|| assert!(terminal.send("g").wait_for(&format!("1/{GAMES}")).shows("Renju")))
    };
    print_times("Games screen", (0..RUNS).map(|_| listed()));
    fs::remove_dir_all(home.join("index")).unwrap();
    println!("{:<30}{:.2?}", "the index made again", open().1);
}

fn empty_board() -> Game {
    Game::new(Rules::new(15, 15, 5, Rule::Renju).unwrap())
}

/// Plays a random move that does not end the game, and returns it. The first move is the centre,
/// and later ones may be further from it.
fn play_at_random(game: &mut Game, rng: &mut SmallRng) -> Point {
    loop {
        let reach = game.moves().len().min(7);
        let [column, row] = [(); 2].map(|()| rng.random_range(7 - reach..=7 + reach));
        let point = Point::new(column, row).unwrap();
        match game.play(point) {
            Ok(_) if game.to_move().is_some() => return point,
            Ok(_) => drop(game.undo()),
            Err(_) => {}
        }
    }
}

/// Appends a random RenLib subtree of `nodes` nodes to `bytes`. Large subtrees fork, and end in
/// lines of up to twelve moves.
fn push_tree(
    bytes: &mut Vec<u8>,
    game: &mut Game,
    nodes: usize,
    has_sibling: bool,
    rng: &mut SmallRng,
) {
    let point = play_at_random(game, rng);
    let flags = u8::from(has_sibling) << 7 | u8::from(nodes == 1) << 6;
    bytes.extend([(16 * (14 - point.row()) + point.column() + 1) as u8, flags]);
    let first = if nodes > 12 { nodes / 2 } else { nodes - 1 };
    for (size, has_sibling) in [(first, nodes > 12), (nodes - 1 - first, false)] {
        if size > 0 {
            push_tree(bytes, game, size, has_sibling, rng);
        }
    }
    game.undo();
}

/// Returns a database in renju.net's XML format, with games of 20 to 70 moves between 5,000
/// players.
fn database(rng: &mut SmallRng) -> String {
    let mut xml =
        "<database><rules><rule id=\"1\" name=\"Soosyrv-8\"/></rules><players>\n".to_owned();
    for id in 0..5000 {
        writeln!(xml, "<player id=\"{id}\" name=\"Name{id}\" surname=\"Surname\"/>").unwrap();
    }
    xml += "</players><tournaments>\n";
    for id in 0..3000 {
        let day = format!("{}-{:02}-01", 1990 + id / 100, 1 + id % 12);
        writeln!(xml, "<tournament id=\"{id}\" name=\"Open number {id}\" start=\"{day}\"/>")
            .unwrap();
    }
    xml += "</tournaments><games>\n";
    for id in 0..GAMES {
        let (mut game, length) = (empty_board(), rng.random_range(20..=70));
        let moves = Vec::from_iter((0..length).map(|_| play_at_random(&mut game, rng).to_string()))
            .join(" ");
        let [black, white] = [(); 2].map(|()| rng.random_range(0..5000));
        let (tournament, result) = (id / 50, ["1", "0.5", "0"][id % 3]);
        writeln!(
            xml,
            "<game id=\"{id}\" tournament=\"{tournament}\" round=\"1\" rule=\"1\" black=\"{black}\" \
             white=\"{white}\" bresult=\"{result}\" swap=\"R\" alt=\"i8\">\n<move>{moves}</move>\n</game>"
        )
        .unwrap();
    }
    xml + "</games></database>\n"
}
