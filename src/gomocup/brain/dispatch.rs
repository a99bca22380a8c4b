//! Carries out each of the manager's commands.

use super::command::Command;
use super::info::Dialect;
use super::state::{Brain, CommandContext};
use super::stones::Field;

impl Brain {
    /// Carries out a command and returns the reply, if the command has one. A command that fails
    /// gets an `ERROR` reply and changes nothing.
    pub fn reply(&mut self, command: Command, context: &mut CommandContext) -> Option<String> {
        self.execute(command, context).unwrap_or_else(|why| Some(format!("ERROR {why}")))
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
}
