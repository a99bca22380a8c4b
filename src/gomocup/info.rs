//! What `INFO` has told our engine, and the limits of a move that follow from it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{USUAL_WIN, WIN_KEY, rule_bits};
use crate::ai::Limits;
use crate::engine::Rule;
use crate::engine::clock::HARDEST_MOVE;

const MIB: i64 = 1 << 20;
/// What the process needs beside the search's tables.
const OWN_MEMORY: i64 = 12 * MIB;
const LEAST_MEMORY: i64 = 16 * MIB;
/// Larger tables take longer to touch than a move lasts.
const LARGEST_TABLE: i64 = 64 * MIB;
/// No search goes deeper.
const DEEPEST: i64 = 99;
const MOST_THREADS: i64 = 256;
/// The `time_left` that means no limit.
const ENDLESS: i64 = i32::MAX as i64;
/// The share of the game's remaining time that a move usually takes is one in so many.
const MOVES_AHEAD: u32 = 16;
/// For the search to unwind and the reply to cross the pipe, beside a fiftieth of the move's time.
const RESERVE: Duration = Duration::from_millis(4);
/// Even with no time left, the search gets this long to see a win or a block.
const SHORTEST: Duration = Duration::from_millis(1);

/// The most memory that Yixin-Board may ask for is two to this power, in KiB.
pub const MOST_HASH: u32 = 20;

/// Which program's reading of the protocol holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Gomocup,
    /// The original Yixin-Board, which counts `max_node` in thousands.
    Yixin,
    /// Its maintained fork, which counts single nodes.
    YixinFork,
}

/// The keys whose meaning depends on the dialect, which may become known only after them.
const DIALECT_KEYS: [&str; 4] = ["rule", "max_node", "max_depth", "hash_size"];

/// The time for a whole game, or for the rest of it.
#[derive(Clone, Copy, PartialEq)]
enum GameTime {
    Endless,
    Running(Duration),
}

impl GameTime {
    fn showing(count: i64) -> GameTime {
        if count < ENDLESS { GameTime::Running(milliseconds(count)) } else { GameTime::Endless }
    }
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.clamp(0, ENDLESS) as u64)
}

#[derive(Default)]
pub struct Info {
    dialect: Dialect,
    /// The latest value of each of the [`DIALECT_KEYS`].
    heard: BTreeMap<String, String>,
    /// In bytes.
    hash: Option<usize>,
    rule: Rule,
    win: Option<usize>,
    turn: Option<Duration>,
    game: Option<GameTime>,
    left: Option<GameTime>,
    limits: Limits,
    /// By key: why the latest value cannot be honoured.
    refusals: BTreeMap<String, String>,
}

impl Info {
    pub fn set(&mut self, key: &str, value: &str) {
        if DIALECT_KEYS.contains(&key) {
            self.heard.insert(key.to_owned(), value.to_owned());
        }
        match self.honour(key, value.parse().ok()) {
            Ok(()) => self.refusals.remove(key),
            Err(why) => self.refusals.insert(key.to_owned(), format!("INFO {key} {value}: {why}")),
        };
    }

    fn honour(&mut self, key: &str, value: Option<i64>) -> Result<(), &'static str> {
        let count = value.filter(|&value| value >= 0).ok_or("expected a number, 0 or more");
        let unless_zero = count.map(|count| (count > 0).then_some(count));
        let is_yixin = self.dialect != Dialect::Gomocup;
        match key {
            "rule" if is_yixin && value == Some(2) => self.rule = Rule::Renju,
            "max_node" if value == Some(-1) => self.limits.nodes = None,
            // It sends the board's area for no limit, and a limit would turn the search for threats off.
            "max_depth" if is_yixin && value > Some(DEEPEST) => self.limits.depth = None,
            "hash_size" => {
                let bytes = |kibibytes: i64| (kibibytes.min(1 << MOST_HASH) << 10) as usize;
                self.hash = unless_zero.ok().flatten().filter(|_| is_yixin).map(bytes);
            }
            "timeout_turn" => self.turn = Some(milliseconds(count?)),
            "timeout_match" => {
                self.game = Some(unless_zero?.map_or(GameTime::Endless, GameTime::showing));
                self.new_game();
            }
            "time_left" => self.left = Some(GameTime::showing(value.ok_or("expected a number")?)),
            "max_memory" => {
                if unless_zero?.is_some_and(|bytes| bytes < LEAST_MEMORY) {
                    return Err("this engine needs 16 MiB");
                }
                let table = |bytes: i64| ((bytes - OWN_MEMORY) / 2).min(LARGEST_TABLE) as usize;
                self.limits.memory = unless_zero?.map(table);
            }
            "rule" => {
                // Renju asks X for exactly five in any case.
                let bits = count.map(|bits| if bits == 5 { 4 } else { bits })?;
                let rule = Rule::ALL
                    .into_iter()
                    .find(|&rule| rule_bits(rule).map(i64::from) == Some(bits));
                self.rule = rule.ok_or("the rules are 0 (freestyle), 1 (exact) and 4 (renju)")?;
            }
            "max_node" => {
                let unit = if self.dialect == Dialect::Yixin { 1_000 } else { 1 };
                self.limits.nodes = unless_zero?.map(|count| (count as u64).saturating_mul(unit));
            }
            "max_depth" => self.limits.depth = unless_zero?.and_then(|it| it.try_into().ok()),
            "thread_num" => {
                self.limits.threads = unless_zero?.map(|it| it.min(MOST_THREADS) as usize)
            }
            WIN_KEY => self.win = unless_zero?.and_then(|win| win.try_into().ok()),
            _ => {}
        }
        Ok(())
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn win(&self) -> usize {
        self.win.unwrap_or(USUAL_WIN)
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn start(&mut self, dialect: Dialect) {
        if std::mem::replace(&mut self.dialect, dialect) != dialect {
            self.heard.clone().iter().for_each(|(key, value)| self.set(key, value));
        }
        // Yixin-Board starts before each move, just after it has sent the time.
        if dialect == Dialect::Gomocup {
            self.new_game();
        }
    }

    /// Winds the game's clock back, for a manager that never sends `time_left`.
    fn new_game(&mut self) {
        self.left = self.game;
    }

    pub fn spend(&mut self, time: Duration) {
        if let Some(GameTime::Running(left)) = &mut self.left {
            *left = left.saturating_sub(time);
        }
    }

    /// The limits of a move that was asked for `elapsed` ago.
    pub fn limits(&self, elapsed: Duration) -> Result<Limits, String> {
        if let Some(refusal) = self.refusals.values().next() {
            return Err(refusal.clone());
        }
        // Some managers count a `time_left` down even when they have said that the game has no limit.
        let share = match (self.game, self.left) {
            (_, None | Some(GameTime::Endless)) | (Some(GameTime::Endless), _) => None,
            (_, Some(GameTime::Running(left))) => Some(left / MOVES_AHEAD),
        };
        let usable =
            |time: Duration| time.saturating_sub(RESERVE + time / 50 + elapsed).max(SHORTEST);
        let memory = self.limits.memory.or(self.hash.map(|table| table + LEAST_MEMORY as usize));
        let threads = self.limits.threads.or(Some(1));
        let limits = Limits { time: self.turn.map(usable), memory, threads, ..self.limits };
        Ok(share
            .map_or(limits, |share| limits.on_a_clock(usable(share), usable(share * HARDEST_MOVE))))
    }
}
