//! The settings that the manager has sent with `INFO`, and the search limits that follow from them.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::ai::Limits;
use crate::engine::Rule;
use crate::engine::clock::MAX_TIME_FACTOR;
use crate::gomocup::wire::{DEFAULT_WIN, WIN_KEY, rule_bits};
use crate::record::in_words;

const MIB: i64 = 1 << 20;
/// The bytes of memory that the process needs besides the search's tables.
const OWN_MEMORY: i64 = 12 * MIB;
/// The smallest `max_memory` that the engine accepts, in bytes.
const MIN_MEMORY: i64 = 16 * MIB;
/// The bytes that the tables may take however short the moves are.
const BASE_TABLE_BYTES: usize = 64 << 20;
/// The bytes that the tables may take for each millisecond of a move on each thread. Larger tables
/// would stay mostly empty, and cost the move more time to page in than they save.
const TABLE_BYTES_A_MILLISECOND: u128 = 64 << 10;
/// The bytes that the tables may take if the manager sets no limit.
const UNLIMITED_TABLE_BYTES: usize = 1 << 30;
/// No search goes deeper than this many plies.
const MAX_DEPTH: i64 = 99;
const MAX_THREADS: i64 = 256;
/// The value of `time_left` that means no limit.
const ENDLESS: i64 = i32::MAX as i64;
/// A move usually gets the game's remaining time divided by this number.
const MOVES_AHEAD: u32 = 16;
/// The time reserved for the search to unwind and the reply to cross the pipe. A fiftieth of the
/// move's time is reserved on top of it.
const RESERVE: Duration = Duration::from_millis(4);
/// The minimum search time, so that a win or a block is seen even with no time left.
const MIN_SEARCH_TIME: Duration = Duration::from_millis(1);

/// The base-2 logarithm of the largest `hash_size`, in KiB, that Yixin-Board may ask for.
pub const MAX_HASH_POWER: u32 = 20;

/// The variant of the protocol that the manager speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Gomocup,
    /// The original Yixin-Board, which counts `max_node` in thousands.
    Yixin,
    /// The maintained fork of Yixin-Board, which counts `max_node` in single nodes.
    YixinFork,
}

/// The `INFO` keys whose meaning depends on the dialect. They may arrive before the dialect is
/// known.
const DIALECT_KEYS: [&str; 4] = ["rule", "max_node", "max_depth", "hash_size"];

/// The time for a whole game, or for the rest of it.
#[derive(Clone, Copy, PartialEq)]
enum GameTime {
    Endless,
    Running(Duration),
}

impl GameTime {
    /// Converts the manager's milliseconds. [`ENDLESS`] or more means no limit.
    fn from_milliseconds(count: i64) -> GameTime {
        if count < ENDLESS { GameTime::Running(milliseconds(count)) } else { GameTime::Endless }
    }
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.clamp(0, ENDLESS) as u64)
}

/// Lists the values that `INFO rule` accepts.
fn unknown_rule_message() -> String {
    let described = |rule| Some(format!("{} ({rule})", rule_bits(rule)?));
    let rules = Vec::from_iter(Rule::ALL.into_iter().filter_map(described));
    format!("the rules are {}", in_words(&rules, "and"))
}

/// The manager's current settings.
#[derive(Default)]
pub struct Info {
    dialect: Dialect,
    /// The latest value of each of the [`DIALECT_KEYS`].
    dialect_values: BTreeMap<String, String>,
    /// Yixin-Board's `hash_size`, in bytes.
    hash: Option<usize>,
    rule: Rule,
    /// The k of k in a row, if the manager has set it.
    win: Option<usize>,
    /// The time per move, from `timeout_turn`.
    turn: Option<Duration>,
    /// The time for the whole game, from `timeout_match`.
    game: Option<GameTime>,
    /// The time left in the game, from `time_left` or counted down here.
    left: Option<GameTime>,
    limits: Limits,
    /// For each key whose latest value was rejected, the error message.
    errors: BTreeMap<String, String>,
}

impl Info {
    /// Applies one `INFO` line. `INFO` has no reply, so a rejected value is reported at the next
    /// move.
    pub fn set(&mut self, key: &str, value: &str) {
        if DIALECT_KEYS.contains(&key) {
            self.dialect_values.insert(key.to_owned(), value.to_owned());
        }
        match self.apply(key, value.parse().ok()) {
            Ok(()) => self.errors.remove(key),
            Err(why) => self.errors.insert(key.to_owned(), format!("INFO {key} {value}: {why}")),
        };
    }

    fn apply(&mut self, key: &str, value: Option<i64>) -> Result<(), String> {
        let count = value.filter(|&value| value >= 0).ok_or("expected a number, 0 or more");
        let unless_zero = count.map(|count| (count > 0).then_some(count));
        let is_yixin = self.dialect != Dialect::Gomocup;
        match key {
            "rule" if is_yixin && value == Some(2) => self.rule = Rule::Renju,
            "max_node" if value == Some(-1) => self.limits.nodes = None,
            // Yixin-Board sends the board's area for no limit. A limit would disable the threat
            // search.
            "max_depth" if is_yixin && value > Some(MAX_DEPTH) => self.limits.depth = None,
            "hash_size" => {
                let bytes = |kibibytes: i64| (kibibytes.min(1 << MAX_HASH_POWER) << 10) as usize;
                self.hash = unless_zero.ok().flatten().filter(|_| is_yixin).map(bytes);
            }
            "timeout_turn" => self.turn = Some(milliseconds(count?)),
            "timeout_match" => {
                self.game =
                    Some(unless_zero?.map_or(GameTime::Endless, GameTime::from_milliseconds));
                self.new_game();
            }
            "time_left" => {
                self.left = Some(GameTime::from_milliseconds(value.ok_or("expected a number")?))
            }
            "max_memory" => {
                if unless_zero?.is_some_and(|bytes| bytes < MIN_MEMORY) {
                    return Err("this engine needs 16 MiB".to_owned());
                }
                // A quarter is left for the caches and the stacks of the threads.
                let tables = |bytes: i64| {
                    usize::try_from((bytes - OWN_MEMORY) / 4 * 3).unwrap_or(usize::MAX)
                };
                self.limits.memory = Some(unless_zero?.map_or(UNLIMITED_TABLE_BYTES, tables));
            }
            "rule" => {
                // The value is a bit mask. 5 is renju (4) plus exactly five (1), which renju
                // already requires of X.
                let bits = count.map(|bits| if bits == 5 { 4 } else { bits })?;
                let rule = Rule::ALL
                    .into_iter()
                    .find(|&rule| rule_bits(rule).map(i64::from) == Some(bits));
                self.rule = rule.ok_or_else(unknown_rule_message)?;
            }
            "max_node" => {
                let unit = if self.dialect == Dialect::Yixin { 1_000 } else { 1 };
                self.limits.nodes = unless_zero?.map(|count| (count as u64).saturating_mul(unit));
            }
            "max_depth" => self.limits.depth = unless_zero?.and_then(|it| it.try_into().ok()),
            "thread_num" => {
                self.limits.threads = unless_zero?.map(|it| it.min(MAX_THREADS) as usize)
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
        self.win.unwrap_or(DEFAULT_WIN)
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Handles a `START` in this dialect. If the dialect has changed, reinterprets the keys that
    /// depend on it.
    pub fn start(&mut self, dialect: Dialect) {
        if std::mem::replace(&mut self.dialect, dialect) != dialect {
            self.dialect_values.clone().iter().for_each(|(key, value)| self.set(key, value));
        }
        // Yixin-Board sends `START` before each move, just after the time, so it is no new game.
        if dialect == Dialect::Gomocup {
            self.new_game();
        }
    }

    /// Resets the time left, for a manager that never sends `time_left`.
    fn new_game(&mut self) {
        self.left = self.game;
    }

    /// Subtracts a move's time from the time left.
    pub fn spend(&mut self, time: Duration) {
        if let Some(GameTime::Running(left)) = &mut self.left {
            *left = left.saturating_sub(time);
        }
    }

    /// Returns the memory for a search: what the manager asks for or allows, or `None` if it has not
    /// said. It stays the same throughout a game, because a table that shrinks loses its entries.
    fn memory(&self) -> Option<usize> {
        if let Some(table) = self.hash {
            return Some(
                (table + MIN_MEMORY as usize).min(self.limits.memory.unwrap_or(usize::MAX)),
            );
        }
        let share = match self.game {
            Some(GameTime::Running(game)) => Some(game / MOVES_AHEAD),
            Some(GameTime::Endless) | None => None,
        };
        let time = self.turn.into_iter().chain(share).min().unwrap_or_default();
        let threads = self.limits.threads.unwrap_or(1) as u128;
        let useful = time.as_millis() * threads * TABLE_BYTES_A_MILLISECOND;
        let useful = usize::try_from(useful).unwrap_or(usize::MAX).max(BASE_TABLE_BYTES);
        self.limits.memory.map(|allowed| allowed.min(useful))
    }

    /// Returns the search limits for a move that was requested `elapsed` ago, or the error message
    /// of a rejected setting.
    pub fn limits(&self, elapsed: Duration) -> Result<Limits, String> {
        if let Some(error) = self.errors.values().next() {
            return Err(error.clone());
        }
        // Some managers count `time_left` down even after saying that the game has no limit.
        let share = match (self.game, self.left) {
            (_, None | Some(GameTime::Endless)) | (Some(GameTime::Endless), _) => None,
            (_, Some(GameTime::Running(left))) => Some(left / MOVES_AHEAD),
        };
        let usable = |time: Duration| {
            time.saturating_sub(RESERVE + time / 50 + elapsed).max(MIN_SEARCH_TIME)
        };
        let (memory, threads) = (self.memory(), self.limits.threads.or(Some(1)));
        let limits = Limits { time: self.turn.map(usable), memory, threads, ..self.limits };
        Ok(share.map_or(limits, |share| {
            limits.on_a_clock(usable(share), usable(share * MAX_TIME_FACTOR))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the MiB that a search gets after `settings`, which are keys and values in turn.
    fn mebibytes(dialect: Dialect, settings: &str) -> Option<usize> {
        let mut info = Info::default();
        info.start(dialect);
        for [key, value] in Vec::from_iter(settings.split_whitespace()).as_chunks().0 {
            info.set(key, value);
        }
        info.limits(Duration::ZERO).unwrap().memory.map(|bytes| bytes >> 20)
    }

    #[test]
    fn long_moves_use_the_memory_that_the_manager_allows() {
        let gomocup = |settings| mebibytes(Dialect::Gomocup, settings);
        assert_eq!(gomocup("timeout_turn 300000"), None);
        assert_eq!(gomocup("max_memory 367001600 timeout_turn 100"), Some(64));
        assert_eq!(gomocup("max_memory 367001600 timeout_turn 2000"), Some(125));
        assert_eq!(gomocup("max_memory 367001600 timeout_turn 2000 thread_num 2"), Some(250));
        assert_eq!(gomocup("max_memory 367001600 timeout_turn 300000"), Some(253));
        assert_eq!(gomocup("max_memory 0 timeout_turn 300000"), Some(1024));
        assert_eq!(gomocup("max_memory 0 timeout_turn 300000 timeout_match 32000"), Some(125));
        assert_eq!(gomocup("max_memory 0 timeout_match 32000 time_left 500"), Some(125));
        assert_eq!(gomocup("max_memory 16777216 timeout_turn 300000"), Some(3));
    }

    #[test]
    fn a_hash_size_counts_within_the_allowed_memory() {
        let yixin = |settings| mebibytes(Dialect::Yixin, settings);
        assert_eq!(yixin("hash_size 262144 timeout_turn 100"), Some(272));
        assert_eq!(yixin("hash_size 262144 max_memory 0"), Some(272));
        assert_eq!(yixin("hash_size 262144 max_memory 367001600"), Some(253));
    }
}
