//! Our engine's state, and its reply to each instruction.

use std::collections::BTreeSet;
use std::time::Instant;

use super::coordinates;
use super::info::{Dialect, Info};
use super::instruction::Instruction;
use super::stones::{Field, Stones};
use crate::ai::{Level, Stop, Thinker};
use crate::engine::{Point, Rule, Rules};

pub struct Brain {
    pub(super) level: Level,
    pub(super) thinker: Thinker,
    pub(super) info: Info,
    pub(super) board: Option<Stones>,
    /// The points that Yixin-Board has told it not to play.
    pub(super) avoided: BTreeSet<Point>,
    /// Whether the manager has sent `yxshowinfo`, as both Yixin-Boards do before their first `START`.
    pub(super) is_under_yixin_board: bool,
}

/// What goes with one instruction.
pub struct Call<'a> {
    /// The clock has run since.
    pub asked: Instant,
    pub stop: &'a Stop,
    /// Prints a line ahead of the reply.
    pub say: &'a mut dyn FnMut(String),
}

impl Brain {
    pub fn new(level: Level, seed: u64) -> Brain {
        let (thinker, avoided) = (Thinker::new(seed), BTreeSet::new());
        let info = Info::default();
        Brain { level, thinker, info, board: None, avoided, is_under_yixin_board: false }
    }

    /// The reply, if the instruction has one. An error changes nothing.
    pub fn reply(&mut self, instruction: Instruction, call: &mut Call) -> Option<String> {
        self.obey(instruction, call).unwrap_or_else(|why| Some(format!("ERROR {why}")))
    }

    pub(super) fn board(&self) -> Result<Stones, String> {
        Ok(self.board.clone().ok_or("no game has been started")?)
    }

    fn obey(
        &mut self,
        instruction: Instruction,
        call: &mut Call,
    ) -> Result<Option<String>, String> {
        let board = self.board();
        let reply = match instruction {
            Instruction::Start(sides) if self.is_under_yixin_board => {
                self.start(sides, Dialect::YixinFork)?
            }
            Instruction::Start(sides) => self.start(sides, Dialect::Gomocup)?,
            Instruction::Restart => {
                let (width, height) = board?.size;
                self.start([width as i64, height as i64], self.info.dialect())?
            }
            Instruction::Swap2Board(places) => self.swap2_board(&board?.points(&places)?, call)?,
            Instruction::Yixin(command) => return self.obey_yixin(command, call),
            Instruction::Begin => self.play(board?, call)?,
            Instruction::Turn(place) => self.play(board?.with(place, Field::Opponent)?, call)?,
            Instruction::Board(stones) => self.play(board?.holding(&stones)?, call)?,
            Instruction::Takeback(place) => {
                self.board = Some(board?.without(place)?);
                "OK".to_owned()
            }
            Instruction::About => {
                format!("name=\"inarow\", version=\"{}\"", env!("CARGO_PKG_VERSION"))
            }
            Instruction::Malformed(why) => return Err(why),
            Instruction::Unknown(what) => format!("UNKNOWN {what}"),
            Instruction::Info(key, value) => {
                self.info.set(&key, &value);
                return Ok(None);
            }
            Instruction::Stop | Instruction::End => return Ok(None),
        };
        Ok(Some(reply))
    }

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

    pub(super) fn rules_in_force(&self) -> Result<Rules, String> {
        self.rules(self.board()?.size, self.info.rule())
    }

    pub(super) fn play(&mut self, board: Stones, call: &mut Call) -> Result<String, String> {
        let rules = self.rules_in_force()?;
        // A level of the ladder watches the last moves.
        let watched =
            matches!(self.level, Level::Numbered(_)).then(|| board.game_with_last_moves(rules));
        let game = watched.flatten().map_or_else(|| board.game(rules), Ok)?;
        let limits = self.info.limits(call.asked.elapsed())?;
        let line = match self.info.dialect() {
            Dialect::Gomocup => self.thinker.choose(&game, self.level, &limits, call.stop),
            Dialect::Yixin | Dialect::YixinFork => self.search_aloud(&game, None, &limits, call),
        };
        Ok(self.make_move(board, line.ok_or("the game is over")?.point, call))
    }

    pub(super) fn make_move(&mut self, mut board: Stones, point: Point, call: &Call) -> String {
        self.info.spend(call.asked.elapsed());
        let reply = coordinates(point, board.size.1);
        board.stones.push((point, Field::Own));
        self.board = Some(board);
        reply
    }
}
