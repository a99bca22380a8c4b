//! `inarow bench`: measures the speed of the search and of the solvers, on one thread.

use std::time::{Duration, Instant};

use serde_json::{Map, Value as Json, json};

use super::json::{rounded, value_word};
use super::output::{interruption, print};
use crate::ai::{Level, Limits, Stop, Thinker, solve};
use crate::engine::{Game, Rule, Rules};
use crate::record::list;
use crate::ui::text::{Lang, say};

/// The search's benchmark: undecided positions on 15x15, from the engine's own games.
const POSITIONS: [&str; 6] = [
    "h8i9",
    "k15i14i11g11g9f11h10j12i10i9f8e7g10f10h12",
    "c4b5a5b6d6e7e8g8g7f5e5f6f4g3d8b8b7e3",
    "d9c7b9c8b8d8b10b11e9c9c6e7d7f9g8e11c10f10d5e4f7",
    "h9f13e9f10h13e12f12d11c10e11g9f9e10f11g11h10g10g8d10e13c11f8f7e8",
    "d4c3a3a5b5d6f5e6e4f4g6h7g5e5g3g7e7i5d3c2c4e2c6b4d2d5e8",
];
const NODES_PER_POSITION: u64 = 500_000;
/// The solver's benchmark: the width, height and k of each board, quickest first.
const BOARDS: [(usize, usize, usize); 17] = [
    (3, 3, 3),
    (4, 3, 3),
    (4, 4, 3),
    (26, 26, 3),
    (4, 4, 4),
    (5, 4, 4),
    (6, 4, 4),
    (5, 5, 4),
    (6, 5, 4),
    (6, 6, 5),
    (20, 20, 9),
    (7, 7, 5),
    (7, 4, 4),
    (9, 6, 5),
    (8, 7, 5),
    (8, 4, 4),
    (9, 4, 4),
];
const GRAVITY_BOARDS: [(usize, usize, usize); 5] =
    [(6, 4, 4), (6, 5, 4), (7, 5, 4), (6, 6, 4), (7, 6, 4)];
const TIME_PER_BOARD: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The search's nodes per second, and a signature that changes only if the search does
    Search,
    /// The time to solve each of a set of empty boards
    Solver,
    /// The time to solve empty boards under gravity, to the exact length and without the opening
    /// book
    Gravity,
}

#[derive(clap::Args)]
pub struct Args {
    /// Run only this part
    part: Option<Part>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let (stop, mut report) = (interruption()?, Map::new());
    let mut show = |line: String| if args.json { Ok(()) } else { print(line) };
    let is_wanted = |part| args.part.is_none_or(|wanted| wanted == part);
    if is_wanted(Part::Search) {
        report.insert("search".into(), search(&stop, lang, &mut show)?);
    }
    if is_wanted(Part::Solver) {
        let rows = solver(&BOARDS, Rule::Freestyle, "bench.solver", &stop, lang, &mut show)?;
        report.insert("solver".into(), rows);
    }
    if is_wanted(Part::Gravity) {
        let rows = solver(&GRAVITY_BOARDS, Rule::Gravity, "bench.gravity", &stop, lang, &mut show)?;
        report.insert("gravity".into(), rows);
    }
    if args.json { print(Json::Object(report)) } else { Ok(()) }
}

/// A callback that prints one line of results.
type Show<'a> = &'a mut dyn FnMut(String) -> anyhow::Result<()>;

fn search(stop: &Stop, lang: Lang, show: Show) -> anyhow::Result<Json> {
    let rules = Rules::GOMOKU;
    // A depth limit turns off the solvers, so that only the main search is timed.
    let limits = Limits {
        nodes: Some(NODES_PER_POSITION),
        depth: Some(u32::MAX),
        threads: Some(1),
        ..Limits::default()
    };
    let (start, mut nodes, mut signature) = (Instant::now(), 0, 0u32);
    for moves in POSITIONS {
        let game = list::replay(rules, &list::parse(moves)?)?;
        let Some(line) = Thinker::new(1).choose(&game, Level::Master, &limits, stop) else {
            continue;
        };
        nodes += line.nodes;
        let points =
            line.moves.iter().map(|point| (point.row() * rules.width() + point.column()) as u32);
        for number in points.chain([line.depth, line.score.number() as u32, line.nodes as u32]) {
            signature = signature.wrapping_mul(1_000_003).wrapping_add(number);
        }
    }
    anyhow::ensure!(!stop.is_requested(), say!(lang, "bench.interrupted"));
    let seconds = start.elapsed().as_secs_f64();
    let (speed, signature) = ((nodes as f64 / seconds) as u64, format!("{signature:08x}"));
    show(say!(lang, "bench.search", nodes = nodes, speed = speed, signature = signature))?;
    Ok(
        json!({ "nodes": nodes, "seconds": rounded(seconds, 3), "nodes_per_second": speed, "signature": signature }),
    )
}

/// Solves each empty board, and prints a line for it with the message `message_key`.
fn solver(
    boards: &[(usize, usize, usize)],
    rule: Rule,
    message_key: &'static str,
    stop: &Stop,
    lang: Lang,
    show: Show,
) -> anyhow::Result<Json> {
    let limits = Limits {
        time: Some(TIME_PER_BOARD),
        threads: Some(1),
        find_shortest: true,
        skip_book: true,
        ..Limits::default()
    };
    let mut rows = Vec::new();
    for &(width, height, win) in boards {
        let (game, start) = (Game::new(Rules::new(width, height, win, rule)?), Instant::now());
        let solution = solve(&game, &limits, stop, &mut |_| ());
        let seconds = start.elapsed().as_secs_f64();
        anyhow::ensure!(!stop.is_requested(), say!(lang, "bench.interrupted"));
        let (value, nodes) = (solution.value.map_or("unknown", value_word), solution.nodes);
        show(say!(
            lang,
            message_key,
            board = format!("{:>5}", format!("{width}x{height}")),
            win = win,
            value = format!("{value:<7}"),
            seconds = format!("{seconds:7.3}"),
            nodes = format!("{nodes:>9}")
        ))?;
        rows.push(json!({ "width": width, "height": height, "win": win, "value": value, "nodes": nodes, "seconds": rounded(seconds, 4) }));
    }
    Ok(rows.into())
}
