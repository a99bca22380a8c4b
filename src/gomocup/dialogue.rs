//! The conversation with one running engine.

use std::thread;
use std::time::{Duration, Instant};

use super::fault::{Failure, Fault};
use super::lines::split_keyword;
use super::process::{Heard, Process};
use super::swap2_reply::Swap2Reply;
use super::{USUAL_WIN, WIN_KEY, coordinates, launch, numbers, point_at, rule_bits};
use crate::ai::{Limits, Stop};
use crate::engine::clock::Clock;
use crate::engine::opening::{Opening, OpeningAction};
use crate::engine::{Game, IllegalMove, Move, Point, Rules};
use crate::record::{as_moves, excerpt};
use crate::sys::stopwatch::Stopwatch;

const SWAP2_BOARD: &str = "SWAP2BOARD";
const USUAL_TIME: Duration = Duration::from_secs(1);
/// The time that goes with a limit of nodes or depth alone, since the protocol always has one.
const AMPLE_TIME: Duration = Duration::from_secs(30);
/// An engine may load large weights before it answers `START`. It gets this long, and on top of
/// that all the time that its first move may take.
const TIME_TO_LOAD: Duration = Duration::from_secs(30);
/// An engine that has not answered `RESTART` by then is started afresh, which costs it nothing.
const TIME_TO_RESTART: Duration = Duration::from_secs(5);
/// On a clock, a move is allowed one part in so many of the time left. Some engines use all that they may.
const CLOCK_PARTS: u32 = 8;
/// How far past its time a move may come.
const TOLERANCE: Duration = Duration::from_secs(2);
const TIME_TO_STOP: Duration = Duration::from_millis(200);
/// Some engines drop a command that comes the instant after their move.
const BREATH: Duration = Duration::from_millis(20);
/// How long a refusal waits for a reply that shows it to have been of an `INFO`.
const BENEFIT_OF_DOUBT: Duration = Duration::from_secs(2);
/// How often a wait looks at the stop flag.
const GLANCE: Duration = Duration::from_millis(5);
/// Lines that answer nothing, beyond which it is a flood.
const MOST_STRAY_LINES: usize = 10_000;

pub struct Dialogue {
    process: Process,
    rules: Rules,
    /// The game as the engine has it, after its own last move, and when that came.
    known: Vec<Move>,
    moved: Instant,
    /// The settings that the engine has been given since its board was last cleared.
    told: Vec<String>,
    /// The first word of the latest request.
    asked: String,
    /// Whether an `INFO` has been sent since its last reply.
    may_refuse_info: bool,
    /// Whether it is known to answer an `INFO`, though it should not.
    refuses_info: bool,
}

impl Dialogue {
    /// Starts the engine, and waits for it to accept the board.
    pub fn open(
        command: &str,
        rules: Rules,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<Dialogue, Failure> {
        rule_bits(rules.rule()).ok_or(Fault::NoGravity)?;
        let process = launch::command(command).and_then(Process::start);
        let mut dialogue = Dialogue {
            process: process.map_err(|why| Fault::NotStarted((&why).into()))?,
            rules,
            known: Vec::new(),
            moved: Instant::now(),
            told: Vec::new(),
            asked: String::new(),
            may_refuse_info: false,
            refuses_info: false,
        };
        if rules.win() != USUAL_WIN {
            dialogue.inform(&[format!("INFO {WIN_KEY} {}", rules.win())]);
        }
        let start = match (rules.width(), rules.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        let for_a_move = clock.map(|clock| clock.left).or(limits.time).unwrap_or_default();
        let patience = TIME_TO_LOAD.saturating_add(for_a_move);
        dialogue.clear(start, patience, stop).map_err(|fault| dialogue.explain(fault))?;
        Ok(dialogue)
    }

    pub fn let_breathe(&self) {
        thread::sleep(BREATH.saturating_sub(self.moved.elapsed()));
    }

    /// Whether a `TURN` brings the engine up to date.
    pub fn can_follow(&self, game: &Game) -> bool {
        self.rules == game.rules() && self.only_news(&as_moves(game)).is_some()
    }

    pub fn has_board_for(&self, rules: Rules) -> bool {
        let shape = |rules: Rules| (rules.width(), rules.height(), rules.win());
        shape(self.rules) == shape(rules)
    }

    pub fn restart(&mut self, rules: Rules, stop: &Stop) -> Result<(), Fault> {
        self.rules = rules;
        self.clear("RESTART".to_owned(), TIME_TO_RESTART, stop)
    }

    pub fn explain(&self, fault: Fault) -> Failure {
        let is_unanswered =
            matches!(fault, Fault::Silent(_) | Fault::Garbled(_) | Fault::Refused(_));
        let request = if is_unanswered { self.asked.clone() } else { String::new() };
        Failure { request, last_words: self.process.last_words(), ..fault.into() }
    }

    /// The last move, if the engine knows all the others.
    fn only_news(&self, moves: &[Move]) -> Option<Point> {
        let (last, earlier) = moves.split_last()?;
        last.point().filter(|_| !self.known.is_empty() && earlier == self.known)
    }

    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Point, Duration), Fault> {
        let (rules, mut moves) = (game.rules(), as_moves(game));
        let request = match self.only_news(&moves) {
            Some(last) => vec![format!("TURN {}", coordinates(last, rules.height()))],
            None => whole_board(&moves, rules),
        };

        let ([x, y], took) = self.request(&request, limits, clock, stop, numbers)?;
        let point = point_at([x, y], (rules.width(), rules.height()))
            .ok_or_else(|| Fault::OffBoard(format!("{x},{y}")))?;
        match game.check(point) {
            Ok(()) | Err(IllegalMove::Forbidden(..)) => moves.push(Move::Place(point)),
            Err(why) => return Err(Fault::Illegal(why)),
        }
        (self.known, self.moved) = (moves, Instant::now());
        Ok((point, took))
    }

    /// The engine's whole turn of Swap2. The stones go `with_fields` to one that wants them as for `BOARD`.
    pub fn open_game(
        &mut self,
        opening: &Opening,
        with_fields: bool,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Vec<OpeningAction>, Duration), Fault> {
        let stones = stones(opening.game().moves(), self.rules, with_fields);
        let request = [vec![SWAP2_BOARD.to_owned()], stones].concat();
        let (reply, took) = self.request(&request, limits, clock, stop, Swap2Reply::parse)?;
        // Engines differ in what they make of these stones, so the next request gives the whole board.
        (self.known, self.moved) = (Vec::new(), Instant::now());
        Ok((reply.deeds(opening)?, took))
    }

    /// Sends the settings that are new and then the request, and waits for a reply that `parse` accepts.
    fn request<T>(
        &mut self,
        request: &[String],
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let counted = limits.nodes.is_some() || limits.depth.is_some();
        let usual = if counted { AMPLE_TIME } else { USUAL_TIME };
        let turn = limits.time.or(clock.is_none().then_some(usual));
        let share = clock.map(|clock| clock.left / CLOCK_PARTS);
        let settings = settings(self.rules, limits, turn.into_iter().chain(share).min(), clock);
        // Some settings make an engine clear its tables, so only news is sent. But an engine counts
        // its time down by itself, and knows nothing of increments.
        let is_news = |line: &&String| {
            !self.told.contains(line) || (clock.is_some() && line.contains("time_left"))
        };
        self.inform(&Vec::from_iter(settings.iter().filter(is_news).cloned()));
        if std::mem::replace(&mut self.told, settings).is_empty() {
            self.hear_refusals()?;
            // Many engines lack this request, and are not to be waited for once they have said so.
            self.may_refuse_info &= self.refuses_info || request[0] != SWAP2_BOARD;
        }

        let patience = turn.map_or(Duration::MAX, |turn| turn.saturating_add(TOLERANCE));
        let flag = clock.map(|clock| clock.left).filter(|&left| left <= patience);
        self.ask(request);
        match self.reply(flag.unwrap_or(patience), stop, parse) {
            Err(Fault::Silent(_) | Fault::Garbled(_)) if flag.is_some() => Err(Fault::OutOfTime),
            reply => reply,
        }
    }

    /// Sends `START` or the like, and waits for its `OK`.
    fn clear(&mut self, command: String, patience: Duration, stop: &Stop) -> Result<(), Fault> {
        self.ask(&[command]);
        self.known.clear();
        self.told.clear();
        let is_ok = |line: &str| (split_keyword(line).0 == "OK").then_some(());
        self.reply(patience, stop, is_ok).map(drop)
    }

    fn ask(&mut self, request: &[String]) {
        self.asked = split_keyword(&request[0]).0;
        self.process.send(request);
    }

    fn inform(&mut self, lines: &[String]) {
        self.process.send(lines);
        self.may_refuse_info |= !lines.is_empty();
    }

    /// Before a request is sent, a refusal can only be of an `INFO`.
    fn hear_refusals(&mut self) -> Result<(), Fault> {
        for _ in &self.told {
            match self.process.listen(BREATH) {
                Heard::Line(line) => self.refuses_info |= is_refusal(&line),
                Heard::Flood => return Err(Fault::Flooded),
                Heard::Nothing | Heard::Closed => break,
            }
        }
        Ok(())
    }

    /// Waits for a line that `parse` accepts, and times it. Others, such as a greeting, are passed over.
    fn reply<T>(
        &mut self,
        allowed: Duration,
        stop: &Stop,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let mut waited = Stopwatch::start();
        let (mut stopped, mut strays, mut last) = (None, 0, None);
        let may_refuse_info = std::mem::take(&mut self.may_refuse_info);
        // A refusal that may be of the request itself, and when it counts as that.
        let mut doubted: Option<(Fault, Duration)> = None;
        loop {
            match self.process.listen(GLANCE) {
                Heard::Line(line) => {
                    if let Some(reply) = parse(&line) {
                        self.refuses_info |= doubted.is_some();
                        return Ok((reply, waited.look()));
                    }
                    let (keyword, rest) = split_keyword(&line);
                    if keyword == "SUGGEST" {
                        let play = numbers(rest).map(|[x, y]| format!("PLAY {x},{y}"));
                        self.process.send(play.as_slice());
                    } else if is_refusal(&line) && stopped.is_none() {
                        let refused = Fault::Refused(excerpt(&line));
                        if !may_refuse_info {
                            return Err(refused);
                        } else if !self.refuses_info && keyword == "ERROR" {
                            doubted = Some((refused, waited.look() + BENEFIT_OF_DOUBT));
                        }
                    }
                    if strays == MOST_STRAY_LINES {
                        return Err(Fault::Flooded);
                    }
                    (strays, last) = (strays + 1, Some(line));
                }
                Heard::Flood => return Err(Fault::Flooded),
                Heard::Closed => return Err(doubted.map_or(Fault::Exited, |(refused, _)| refused)),
                Heard::Nothing => {}
            }
            if let Some((refused, _)) =
                doubted.take_if(|(_, due)| waited.look() > allowed.min(*due))
            {
                return Err(refused);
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

fn is_refusal(line: &str) -> bool {
    matches!(&*split_keyword(line).0, "ERROR" | "UNKNOWN")
}

/// The request for a move after `moves`, for an engine whose board is clear.
fn whole_board(moves: &[Move], rules: Rules) -> Vec<String> {
    if moves.is_empty() {
        return vec!["BEGIN".to_owned()];
    }
    [vec!["BOARD".to_owned()], stones(moves, rules, true)].concat()
}

/// A line for each stone, and `DONE`.
fn stones(moves: &[Move], rules: Rules, with_fields: bool) -> Vec<String> {
    let stones = moves.iter().enumerate().filter_map(|(index, turn)| {
        let place = coordinates(turn.point()?, rules.height());
        Some(if with_fields { format!("{place},{}", 1 + (moves.len() - index) % 2) } else { place })
    });
    stones.chain(["DONE".to_owned()]).collect()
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
        ("rule", rule_bits(rules.rule()).map(u128::from)),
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
