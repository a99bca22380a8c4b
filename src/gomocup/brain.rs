//! The state of this program's engine, and the moves that it makes for a manager.

use std::collections::BTreeSet;
use std::time::Instant;

use super::command::Command;
use super::coordinates;
use super::info::{Dialect, Info};
use super::stones::{Field, Stones};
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
    /// Whether the manager has sent `yxshowinfo`, as both Yixin-Boards do before their first `START`.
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

    /// Carries out a command and returns the reply, if the command has one. A command that fails
    /// gets an `ERROR` reply and changes nothing.
    pub fn reply(&mut self, command: Command, context: &mut CommandContext) -> Option<String> {
        self.execute(command, context).unwrap_or_else(|why| Some(format!("ERROR {why}")))
    }

    /// Returns a copy of the board, or an error before the first `START`.
    pub(super) fn board(&self) -> Result<Stones, String> {
        Ok(self.board.clone().ok_or("no game has been started")?)
    }

    fn execute(
        &mut self,
        command: Command,
        context: &mut CommandContext,
    ) -> Result<Option<String>, String> {
        let board = self.board();
        let reply = match command {
            Command::Start(sides) if self.is_under_yixin_board => {
                self.start(sides, Dialect::YixinFork)?
            }
            Command::Start(sides) => self.start(sides, Dialect::Gomocup)?,
            Command::Restart => {
                let (width, height) = board?.size;
                self.start([width as i64, height as i64], self.info.dialect())?
            }
            Command::Swap2Board(places) => self.swap2_board(&board?.points(&places)?, context)?,
            Command::Yixin(command) => return self.execute_yixin(command, context),
            Command::Begin => self.play(board?, context)?,
            Command::Turn(place) => self.play(board?.with(place, Field::Opponent)?, context)?,
            Command::Board(stones) => self.play(board?.with_only(&stones)?, context)?,
            Command::Takeback(place) => {
                self.board = Some(board?.without(place)?);
                "OK".to_owned()
            }
            Command::About => {
                format!("name=\"inarow\", version=\"{}\"", env!("CARGO_PKG_VERSION"))
            }
            Command::Malformed(why) => return Err(why),
            Command::Unknown(what) => format!("UNKNOWN {what}"),
            Command::Info(key, value) => {
                self.info.set(&key, &value);
                return Ok(None);
            }
            Command::Stop | Command::End => return Ok(None),
        };
        Ok(Some(reply))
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

    /// Chooses a move on `board`, plays it, and returns the reply.
    pub(super) fn play(
        &mut self,
        board: Stones,
        context: &mut CommandContext,
    ) -> Result<String, String> {
        let rules = self.rules_in_force()?;
        // The numbered levels take the last moves into account, so replay those if possible.
        let with_last_moves =
            matches!(self.level, Level::Numbered(_)).then(|| board.game_with_last_moves(rules));
        let game = with_last_moves.flatten().map_or_else(|| board.game(rules), Ok)?;
        let limits = self.info.limits(context.started_at.elapsed())?;
        let line = match self.info.dialect() {
            Dialect::Gomocup => self.thinker.choose(&game, self.level, &limits, context.stop),
            Dialect::Yixin | Dialect::YixinFork => {
                self.search_and_report(&game, None, &limits, context)
            }
        };
        Ok(self.make_move(board, line.ok_or("the game is over")?.point, context))
    }

    /// Stores `board` with the engine's stone on `point`, charges the clock, and returns the reply.
    pub(super) fn make_move(
        &mut self,
        mut board: Stones,
        point: Point,
        context: &CommandContext,
    ) -> String {
        self.info.spend(context.started_at.elapsed());
        let reply = coordinates(point, board.size.1);
        board.stones.push((point, Field::Own));
        self.board = Some(board);
        reply
    }
}
