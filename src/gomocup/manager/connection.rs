//! The manager's connection to one running outside engine: requests, replies and timeouts.

use std::thread;
use std::time::{Duration, Instant};

use super::error::{EngineError, EngineFailure};
use super::launch;
use super::log::Source;
use super::options::EngineOptions;
use super::process::{Output, Process};
use super::swap2_reply::Swap2Reply;
use super::thoughts::Thoughts;
use crate::ai::{Limits, Stop};
use crate::engine::clock::Clock;
use crate::engine::opening::{Opening, OpeningAction};
use crate::engine::{Game, IllegalMove, Move, Point, Rules};
use crate::gomocup::lines::split_keyword;
use crate::gomocup::supports;
use crate::gomocup::wire::{DEFAULT_WIN, WIN_KEY, coordinates, numbers, point_at, rule_bits};
use crate::record::{as_moves, excerpt};
use crate::sys::stopwatch::Stopwatch;

const SWAP2_BOARD: &str = "SWAP2BOARD";
/// The time per move when there is no clock and no other limit.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// The time per move when only nodes or depth are limited. The protocol always needs a time.
const COUNTED_MOVE_TIME: Duration = Duration::from_secs(30);
/// The timeout for `START`, on top of the time allowed for the first move. An engine may load large
/// weights before it answers.
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// The timeout for `RESTART`. An engine that misses it is launched again, without penalty.
const RESTART_TIMEOUT: Duration = Duration::from_secs(5);
/// On a clock, a move may use the remaining time divided by this number. Some engines use all the
/// time that they are allowed.
const CLOCK_DIVISOR: u32 = 8;
/// How long after its time limit a move is still accepted.
const TOLERANCE: Duration = Duration::from_secs(2);
/// How long to wait for a reply after sending `YXSTOP`.
const STOP_TIMEOUT: Duration = Duration::from_millis(200);
/// A short pause before the next command, because some engines drop one that arrives immediately
/// after their move. It is also the wait for each refusal of an `INFO`.
const COMMAND_DELAY: Duration = Duration::from_millis(20);
/// How long to wait for a valid reply after an `ERROR` that may refer to an earlier `INFO` rather
/// than to the request.
const AMBIGUOUS_ERROR_WAIT: Duration = Duration::from_secs(2);
/// The interval at which the stop flag is checked while waiting for a reply.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The maximum number of other lines that an engine may print before its reply. More count as
/// flooding.
const MAX_STRAY_LINES: usize = 10_000;

/// A running outside engine, and what it has been told so far.
pub struct Connection {
    process: Process,
    options: EngineOptions,
    rules: Rules,
    /// The moves that the engine knows, up to and including its own last move.
    known_moves: Vec<Move>,
    /// When the engine last moved.
    moved_at: Instant,
    /// The `INFO` lines that the engine has been given since its board was last cleared.
    sent_settings: Vec<String>,
    /// The keyword of the latest request.
    last_request: String,
    /// Whether an `INFO` has been sent since the engine's last reply.
    may_refuse_info: bool,
    /// Whether the engine is known to answer `INFO` with a refusal, though the protocol says not
    /// to.
    refuses_info: bool,
}

impl Connection {
    /// Starts the engine, and waits for it to accept the board.
    pub fn open(
        command: &str,
        options: &EngineOptions,
        rules: Rules,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<Connection, EngineFailure> {
        if !supports(rules.rule()) {
            return Err(EngineError::UnsupportedRule.into());
        }
        options.log.iter().for_each(|log| log.add(Source::Remark, &format!("starts {command}")));
        let process = launch::command(command).and_then(|it| Process::start(it, &options.log));
        let mut connection = Connection {
            process: process.map_err(|why| EngineError::NotStarted((&why).into()))?,
            options: options.clone(),
            rules,
            known_moves: Vec::new(),
            moved_at: Instant::now(),
            sent_settings: Vec::new(),
            last_request: String::new(),
            may_refuse_info: false,
            refuses_info: false,
        };
        if rules.win() != DEFAULT_WIN {
            connection.send_info(&[format!("INFO {WIN_KEY} {}", rules.win())]);
        }
        let start = match (rules.width(), rules.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        let for_a_move = clock.map(|clock| clock.left).or(limits.time).unwrap_or_default();
        let timeout = START_TIMEOUT.saturating_add(for_a_move);
        connection.clear(start, timeout, stop).map_err(|error| connection.explain(error))?;
        Ok(connection)
    }

    /// Sleeps until [`COMMAND_DELAY`] has passed since the engine's last move.
    pub fn pause_after_move(&self) {
        thread::sleep(COMMAND_DELAY.saturating_sub(self.moved_at.elapsed()));
    }

    /// Returns whether a single `TURN` brings the engine up to date with `game`.
    pub fn can_follow(&self, game: &Game) -> bool {
        self.rules == game.rules() && self.only_new_move(&as_moves(game)).is_some()
    }

    /// Returns whether the engine's board has the size and k of `rules`.
    pub fn has_board_for(&self, rules: Rules) -> bool {
        let shape = |rules: Rules| (rules.width(), rules.height(), rules.win());
        shape(self.rules) == shape(rules)
    }

    /// Clears the engine's board for a new game.
    pub fn restart(&mut self, rules: Rules, stop: &Stop) -> Result<(), EngineError> {
        self.rules = rules;
        self.clear("RESTART".to_owned(), RESTART_TIMEOUT, stop)
    }

    /// Returns what the engine has said about its search since the latest request.
    pub fn take_thoughts(&self) -> Thoughts {
        self.process.take_thoughts()
    }

    /// Adds the unanswered request and the engine's standard error to an error.
    pub fn explain(&self, error: EngineError) -> EngineFailure {
        let is_unanswered = matches!(
            error,
            EngineError::Timeout(_) | EngineError::InvalidReply(_) | EngineError::Refused(_)
        );
        let request = if is_unanswered { self.last_request.clone() } else { String::new() };
        EngineFailure { request, stderr_tail: self.process.stderr_tail(), ..error.into() }
    }

    /// Returns the last move, if it places a stone and the engine knows all the moves before it.
    fn only_new_move(&self, moves: &[Move]) -> Option<Point> {
        let (last, earlier) = moves.split_last()?;
        last.point().filter(|_| !self.known_moves.is_empty() && earlier == self.known_moves)
    }

    /// Asks for a move, and returns it with the time that the engine took. A forbidden move is
    /// accepted here, so that the referee can rule on it.
    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Point, Duration), EngineError> {
        let (rules, mut moves) = (game.rules(), as_moves(game));
        let request = match self.only_new_move(&moves) {
            Some(last) => vec![format!("TURN {}", coordinates(last, rules.height()))],
            None => whole_board(&moves, rules),
        };

        let ([x, y], took) = self.request(&request, limits, clock, stop, numbers)?;
        let point = point_at([x, y], (rules.width(), rules.height()))
            .ok_or_else(|| EngineError::OffBoard(format!("{x},{y}")))?;
        match game.check(point) {
            Ok(()) | Err(IllegalMove::Forbidden(..)) => moves.push(Move::Place(point)),
            Err(why) => return Err(EngineError::Illegal(why)),
        }
        (self.known_moves, self.moved_at) = (moves, Instant::now());
        Ok((point, took))
    }

    /// Asks for the engine's whole turn of Swap2, and returns its actions with the time that it
    /// took. If `with_fields` is true, the stones are sent as `x,y,field`, as for `BOARD`.
    pub fn play_swap2(
        &mut self,
        opening: &Opening,
        with_fields: bool,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Vec<OpeningAction>, Duration), EngineError> {
        let stones = stones(opening.game().moves(), self.rules, with_fields);
        let request = [vec![SWAP2_BOARD.to_owned()], stones].concat();
        let (reply, took) = self.request(&request, limits, clock, stop, Swap2Reply::parse)?;
        // Engines differ in how they store these stones, so the next request sends the whole board.
        (self.known_moves, self.moved_at) = (Vec::new(), Instant::now());
        Ok((reply.actions(opening)?, took))
    }

    /// Sends any changed settings and then the request, and waits for a reply that `parse` accepts.
    /// Returns the reply and the time that it took.
    fn request<T>(
        &mut self,
        request: &[String],
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), EngineError> {
        let counted = limits.nodes.is_some() || limits.depth.is_some();
        let default = if counted { COUNTED_MOVE_TIME } else { DEFAULT_MOVE_TIME };
        let turn = limits.time.or(clock.is_none().then_some(default));
        let share = clock.map(|clock| clock.left / CLOCK_DIVISOR);
        let settings = settings(self.rules, limits, turn.into_iter().chain(share).min(), clock);
        let settings = self.options.with_info(settings);
        // Some settings make an engine clear its tables, so only changed ones are sent. `time_left`
        // is always sent on a clock, because an engine counts down by itself and ignores
        // increments.
        let is_new = |line: &&String| {
            !self.sent_settings.contains(line) || (clock.is_some() && line.contains("time_left"))
        };
        self.send_info(&Vec::from_iter(settings.iter().filter(is_new).cloned()));
        if std::mem::replace(&mut self.sent_settings, settings).is_empty() {
            self.read_refusals()?;
            // Many engines lack `SWAP2BOARD`, so take their refusal at once instead of waiting.
            self.may_refuse_info &= self.refuses_info || request[0] != SWAP2_BOARD;
        }

        let timeout = turn.map_or(Duration::MAX, |turn| turn.saturating_add(TOLERANCE));
        // `flag` is the time left on the clock, if the clock would run out before the timeout.
        let flag = clock.map(|clock| clock.left).filter(|&left| left <= timeout);
        self.send_request(request);
        match self.reply(flag.unwrap_or(timeout), stop, parse) {
            Err(EngineError::Timeout(_) | EngineError::InvalidReply(_)) if flag.is_some() => {
                Err(EngineError::OutOfTime)
            }
            reply => reply,
        }
    }

    /// Sends `START`, `RECTSTART` or `RESTART`, and waits for the `OK`.
    fn clear(
        &mut self,
        command: String,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        self.send_request(&[command]);
        self.known_moves.clear();
        self.sent_settings.clear();
        let is_ok = |line: &str| (split_keyword(line).0 == "OK").then_some(());
        self.reply(timeout, stop, is_ok).map(drop)
    }

    fn send_request(&mut self, request: &[String]) {
        self.last_request = split_keyword(&request[0]).0;
        self.take_thoughts();
        self.process.send(request);
    }

    fn send_info(&mut self, lines: &[String]) {
        self.process.send(lines);
        self.may_refuse_info |= !lines.is_empty();
    }

    /// Reads any refusals of the settings just sent. No request is pending, so a refusal now can
    /// only be of an `INFO`.
    fn read_refusals(&mut self) -> Result<(), EngineError> {
        for _ in &self.sent_settings {
            match self.process.receive(COMMAND_DELAY) {
                Output::Line(line) => self.refuses_info |= is_refusal(&line),
                Output::Flood => return Err(EngineError::Flooded),
                Output::Nothing | Output::Closed => break,
            }
        }
        Ok(())
    }

    /// Waits up to `allowed` for a line that `parse` accepts, and returns it with the time waited.
    /// Other lines, such as a greeting, are ignored.
    fn reply<T>(
        &mut self,
        allowed: Duration,
        stop: &Stop,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), EngineError> {
        let mut waited = Stopwatch::start();
        let (mut stopped, mut strays, mut last) = (None, 0, None);
        let may_refuse_info = std::mem::take(&mut self.may_refuse_info);
        // A refusal that may answer either an `INFO` or the request, and the time after which it is
        // taken to answer the request.
        let mut ambiguous: Option<(EngineError, Duration)> = None;
        loop {
            match self.process.receive(POLL_INTERVAL) {
                Output::Line(line) => {
                    if let Some(reply) = parse(&line) {
                        self.refuses_info |= ambiguous.is_some();
                        return Ok((reply, waited.update()));
                    }
                    let (keyword, rest) = split_keyword(&line);
                    if keyword == "SUGGEST" {
                        let play = numbers(rest).map(|[x, y]| format!("PLAY {x},{y}"));
                        self.process.send(play.as_slice());
                    } else if is_refusal(&line) && stopped.is_none() {
                        let refused = EngineError::Refused(excerpt(&line));
                        if !may_refuse_info {
                            return Err(refused);
                        } else if !self.refuses_info && keyword == "ERROR" {
                            ambiguous = Some((refused, waited.update() + AMBIGUOUS_ERROR_WAIT));
                        }
                    }
                    if strays == MAX_STRAY_LINES {
                        return Err(EngineError::Flooded);
                    }
                    (strays, last) = (strays + 1, Some(line));
                }
                Output::Flood => return Err(EngineError::Flooded),
                Output::Closed => {
                    return Err(ambiguous.map_or(EngineError::Exited, |(refused, _)| refused));
                }
                Output::Nothing => {}
            }
            if let Some((refused, _)) =
                ambiguous.take_if(|(_, due)| waited.update() > allowed.min(*due))
            {
                return Err(refused);
            }
            if stop.is_requested() && stopped.is_none() {
                self.process.send(&["YXSTOP".to_owned()]);
                stopped = Some(Instant::now());
            }
            if stopped.is_some_and(|since| since.elapsed() > STOP_TIMEOUT) {
                return Err(EngineError::Stopped);
            }
            if waited.update() > allowed {
                return Err(last.map_or(EngineError::Timeout(allowed), |it| {
                    EngineError::InvalidReply(excerpt(&it))
                }));
            }
        }
    }
}

fn is_refusal(line: &str) -> bool {
    matches!(&*split_keyword(line).0, "ERROR" | "UNKNOWN")
}

/// Returns the request for a move after `moves`, for an engine whose board is empty.
fn whole_board(moves: &[Move], rules: Rules) -> Vec<String> {
    if moves.is_empty() {
        return vec!["BEGIN".to_owned()];
    }
    [vec!["BOARD".to_owned()], stones(moves, rules, true)].concat()
}

/// Returns a line for each stone, followed by `DONE`. Field 1 marks the stones of the side to move.
fn stones(moves: &[Move], rules: Rules, with_fields: bool) -> Vec<String> {
    let stones = moves.iter().enumerate().filter_map(|(index, turn)| {
        let place = coordinates(turn.point()?, rules.height());
        Some(if with_fields { format!("{place},{}", 1 + (moves.len() - index) % 2) } else { place })
    });
    stones.chain(["DONE".to_owned()]).collect()
}

/// Returns the `INFO` lines for a move that may take the time `turn`.
fn settings(
    rules: Rules,
    limits: &Limits,
    turn: Option<Duration>,
    clock: Option<Clock>,
) -> Vec<String> {
    // Some engines treat 0 as no limit, so send at least 1.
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
