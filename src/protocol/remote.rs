//! The manager's side: asking an outside engine for its move in any game.

use std::time::{Duration, Instant};
use std::{io, thread};

use super::lines::split_keyword;
use super::process::{Heard, Process};
use super::{USUAL_WIN, WIN_KEY, coordinates, numbers, point_at, rule_bits};
use crate::ai::{Limits, Stop};
use crate::clock::Clock;
use crate::engine::{Game, IllegalMove, Move, Point, Rules};
use crate::record::{SystemError, as_moves, excerpt};
use crate::stopwatch::Stopwatch;

const USUAL_TIME: Duration = Duration::from_secs(1);
/// The time that goes with a limit of nodes or depth alone, since the protocol always has one.
const AMPLE_TIME: Duration = Duration::from_secs(30);
const TIME_TO_START: Duration = Duration::from_secs(5);
/// On a clock, a move is allowed one part in so many of the time left. Some engines use all that they may.
const CLOCK_PARTS: u32 = 8;
/// How far past its time a move may come.
const TOLERANCE: Duration = Duration::from_secs(2);
const TIME_TO_STOP: Duration = Duration::from_millis(200);
/// Some engines drop a command that comes the instant after their move.
const BREATH: Duration = Duration::from_millis(20);
/// How often a wait looks at the stop flag.
const GLANCE: Duration = Duration::from_millis(5);
/// LineReader that answer nothing, beyond which it is a flood.
const MOST_STRAY_LINES: usize = 10_000;

/// Why an outside engine gave no move. Every text is short and printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It could not be started, for this reason.
    NotStarted(SystemError),
    Exited,
    /// It did not answer in this time.
    Silent(Duration),
    /// Its clock ran out.
    OutOfTime,
    Flooded,
    /// It answered `ERROR` or `UNKNOWN`.
    Refused(String),
    /// Its time ran out, and this was the last thing that it said.
    Garbled(String),
    /// It played these coordinates.
    OffBoard(String),
    Illegal(IllegalMove),
    /// We stopped waiting.
    Stopped,
}

/// An outside engine. It starts at its first move, and again after a fault.
pub struct Remote {
    command: String,
    connection: Option<Connection>,
}

impl Remote {
    pub fn new(command: &str) -> Remote {
        Remote { command: command.to_owned(), connection: None }
    }

    /// A free point, which renju may yet forbid, and the time from the request to the reply.
    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Point, Duration), Fault> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => Connection::open(&self.command)?,
        };
        let choice = connection.choose(game, limits, clock, stop)?;
        // An engine that does not know `YXSTOP` may yet answer it, out of step.
        self.connection = Some(connection).filter(|_| !stop.is_requested());
        Ok(choice)
    }
}

struct Connection {
    process: Process,
    /// The game as the engine has it, after its own last move, and when that came.
    known: Option<(Rules, Vec<Move>, Instant)>,
    /// The settings that the engine has been given since the last `START`.
    told: Vec<String>,
}

impl Connection {
    fn open(command: &str) -> Result<Connection, Fault> {
        let start = || {
            let words = shell_words::split(command).map_err(io::Error::other)?;
            let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
            Process::start(program, arguments)
        };
        let process = start().map_err(|why| Fault::NotStarted((&why).into()))?;
        Ok(Connection { process, known: None, told: Vec::new() })
    }

    fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Point, Duration), Fault> {
        let rules = game.rules();
        let mut moves = as_moves(game);
        let known = self.known.take();
        if let Some((_, _, moved)) = &known {
            thread::sleep(BREATH.saturating_sub(moved.elapsed()));
        }
        let request = match (moves.split_last(), &known) {
            (Some((Move::Place(last), earlier)), Some((same_rules, same_moves, _)))
                if *same_rules == rules && same_moves == earlier =>
            {
                vec![format!("TURN {}", coordinates(*last, rules.height()))]
            }
            _ => {
                self.start(rules, known.is_some_and(|(old, ..)| old.win() != USUAL_WIN), stop)?;
                whole_board(&moves, rules)
            }
        };

        let counted = limits.nodes.is_some() || limits.depth.is_some();
        let usual = if counted { AMPLE_TIME } else { USUAL_TIME };
        let turn = limits.time.or(clock.is_none().then_some(usual));
        let share = clock.map(|clock| clock.left / CLOCK_PARTS);
        let settings = settings(rules, limits, turn.into_iter().chain(share).min(), clock);
        // Some settings make an engine clear its tables, so only news is sent. But an engine counts
        // its time down by itself, and knows nothing of increments.
        let is_news = |line: &&String| {
            !self.told.contains(line) || (clock.is_some() && line.contains("time_left"))
        };
        self.process.send(&Vec::from_iter(settings.iter().filter(is_news).cloned()));
        self.told = settings;

        let patience = turn.map_or(Duration::MAX, |turn| turn.saturating_add(TOLERANCE));
        let flag = clock.map(|clock| clock.left).filter(|&left| left <= patience);
        self.process.send(&request);
        let ([x, y], took) = match self.reply(flag.unwrap_or(patience), stop, numbers) {
            Err(Fault::Silent(_) | Fault::Garbled(_)) if flag.is_some() => Err(Fault::OutOfTime),
            reply => reply,
        }?;

        let point = point_at([x, y], (rules.width(), rules.height()))
            .ok_or_else(|| Fault::OffBoard(format!("{x},{y}")))?;
        match game.check(point) {
            Ok(()) | Err(IllegalMove::Forbidden(..)) => moves.push(Move::Place(point)),
            Err(why) => return Err(Fault::Illegal(why)),
        }
        self.known = Some((rules, moves, Instant::now()));
        Ok((point, took))
    }

    fn start(&mut self, rules: Rules, had_other_win: bool, stop: &Stop) -> Result<(), Fault> {
        if rules.win() != USUAL_WIN || had_other_win {
            self.process.send(&[format!("INFO {WIN_KEY} {}", rules.win())]);
        }
        self.process.send(&[match (rules.width(), rules.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        }]);
        self.told.clear();
        self.reply(TIME_TO_START, stop, |line| line.eq_ignore_ascii_case("OK").then_some(()))
            .map(drop)
    }

    /// Waits for a line that `parse` accepts, and times it. Others, such as a greeting, are passed over.
    fn reply<T>(
        &self,
        allowed: Duration,
        stop: &Stop,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let mut waited = Stopwatch::start();
        let (mut stopped, mut strays, mut last) = (None, 0, None);
        loop {
            match self.process.listen(GLANCE) {
                Heard::Line(line) => match (parse(&line), &*split_keyword(&line).0) {
                    (Some(reply), _) => return Ok((reply, waited.look())),
                    (_, "ERROR" | "UNKNOWN") if stopped.is_none() => {
                        return Err(Fault::Refused(excerpt(&line)));
                    }
                    _ if strays == MOST_STRAY_LINES => return Err(Fault::Flooded),
                    _ => (strays, last) = (strays + 1, Some(line)),
                },
                Heard::Flood => return Err(Fault::Flooded),
                Heard::Closed => return Err(Fault::Exited),
                Heard::Nothing => {}
            }
            if stop.is_requested() && stopped.is_none() {
                self.process.send(&["YXSTOP".to_owned()]);
                stopped = Some(Instant::now());
            }
            if stopped.is_some_and(|since| since.elapsed() > TIME_TO_STOP) {
                return Err(Fault::Stopped);
            }
            if waited.look() > allowed {
                return Err(last.map_or(Fault::Silent(allowed), |it| Fault::Garbled(excerpt(&it))));
            }
        }
    }
}

/// The request for a move after `moves`, for an engine that has just been started.
fn whole_board(moves: &[Move], rules: Rules) -> Vec<String> {
    if moves.is_empty() {
        return vec!["BEGIN".to_owned()];
    }
    let stones = moves.iter().enumerate().filter_map(|(index, turn)| {
        let field = 1 + (moves.len() - index) % 2;
        Some(format!("{},{field}", coordinates(turn.point()?, rules.height())))
    });
    ["BOARD".to_owned()].into_iter().chain(stones).chain(["DONE".to_owned()]).collect()
}

fn settings(
    rules: Rules,
    limits: &Limits,
    turn: Option<Duration>,
    clock: Option<Clock>,
) -> Vec<String> {
    // Some engines take 0 for no limit.
    let milliseconds = |time: Duration| time.as_millis().clamp(1, i32::MAX as u128);
    let values = [
        ("rule", Some(u128::from(rule_bits(rules.rule())))),
        ("timeout_turn", turn.map(milliseconds)),
        ("timeout_match", Some(clock.map_or(0, |clock| milliseconds(clock.control.main)))),
        ("time_left", Some(milliseconds(clock.map_or(Duration::MAX, |clock| clock.left)))),
        ("max_memory", limits.memory.map(|bytes| bytes as u128)),
        ("max_node", limits.nodes.map(u128::from)),
        ("max_depth", limits.depth.map(u128::from)),
        ("thread_num", limits.threads.map(|threads| threads as u128)),
    ];
    values.into_iter().filter_map(|(key, value)| Some(format!("INFO {key} {}", value?))).collect()
}
