//! The state of this program's engine.

use std::collections::BTreeSet;
use std::time::Instant;

use super::info::{Dialect, Info};
use super::stones::Stones;
use crate::ai::{Level, Stop, Thinker};
use crate::engine::{Point, Rule, Rules};

/// This program's engine, as a manager sees it. "Brain" is the protocol's word for an engine.
pub struct Brain {
    pub(super) level: Level,
    pub(super) thinker: Thinker,
    pub(super) info: Info,
    /// The current board, or `None` before the first `START`.
    pub(super) board: Option<Stones>,
    /// The points that Yixin-Board has told the engine not to play.
    pub(super) avoided: BTreeSet<Point>,
    /// Whether the manager has sent `yxshowinfo`, as both Yixin-Boards do before any `START`.
    pub(super) is_under_yixin_board: bool,
}

/// The context in which one command is handled.
pub struct CommandContext<'a> {
    /// When the engine's clock started for this command.
    pub started_at: Instant,
    pub stop: &'a Stop,
    /// Prints a line before the reply.
    pub print: &'a mut dyn FnMut(String),
}

impl Brain {
    pub fn new(level: Level, seed: u64) -> Brain {
        let (thinker, avoided) = (Thinker::new(seed), BTreeSet::new());
        let info = Info::default();
        Brain { level, thinker, info, board: None, avoided, is_under_yixin_board: false }
    }

    /// Returns a copy of the board, or an error before the first `START`.
    pub(super) fn board(&self) -> Result<Stones, String> {
        Ok(self.board.clone().ok_or("no game has been started")?)
    }

    /// Starts a game on an empty board of this width and height, and returns the reply.
    pub(super) fn start(&mut self, sides: [i64; 2], dialect: Dialect) -> Result<String, String> {
        let size = sides.map(|side| usize::try_from(side).unwrap_or(0)).into();
        self.rules(size, Rule::Freestyle)?;
        self.board = Some(Stones { size, stones: Vec::new() });
        self.info.start(dialect);
        Ok("OK".to_owned())
    }

    fn rules(&self, (width, height): (usize, usize), rule: Rule) -> Result<Rules, String> {
        Rules::new(width, height, self.info.win(), rule).map_err(|why| why.to_string())
    }

    /// Returns the rules for the current board and `INFO` settings.
    pub(super) fn rules_in_force(&self) -> Result<Rules, String> {
        self.rules(self.board()?.size, self.info.rule())
    }
}
