//! Carries out Yixin-Board's commands.

use super::command::{ListUse, YixinCommand};
use crate::ai::Limits;
use crate::gomocup::brain::info::{Dialect, MAX_HASH_POWER};
use crate::gomocup::brain::state::{Brain, CommandContext};

impl Brain {
    /// Carries out a command of Yixin-Board, and returns the reply if it has one.
    pub fn execute_yixin(
        &mut self,
        command: YixinCommand,
        context: &mut CommandContext,
    ) -> Result<Option<String>, String> {
        match command {
            YixinCommand::Start([width, height]) => {
                return self.start([height, width], Dialect::Yixin).map(Some);
            }
            YixinCommand::Board(stones) => self.board = Some(self.board()?.with_only(&stones)?),
            YixinCommand::ShowForbidden => {
                return Ok(Some(format!("FORBID {}.", self.forbidden())));
            }
            YixinCommand::ShowLimits => {
                self.is_under_yixin_board = true;
                let threads = Limits::default().thread_count();
                (context.print)(format!("MESSAGE INFO MAX_THREAD_NUM {threads}"));
                (context.print)(format!("MESSAGE INFO MAX_HASH_SIZE {MAX_HASH_POWER}"));
            }
            YixinCommand::ClearHash => self.thinker.forget(),
            YixinCommand::Best(count) => return self.play_best(count, context).map(Some),
            YixinCommand::Balance(count) => return self.play_balanced(count, context).map(Some),
            YixinCommand::AvoidNone => self.avoided.clear(),
            YixinCommand::Listed(ListUse::Avoid, places) => {
                self.avoided.extend(self.board()?.points(&places)?)
            }
            YixinCommand::Listed(ListUse::Allow, places) => {
                let allowed = self.board()?.points(&places)?;
                self.avoided.retain(|point| !allowed.contains(point));
            }
            YixinCommand::Swap2(count) => self.swap2_step(count, context)?,
            YixinCommand::OpenSoosyrv => self.soosyrv_step(1, 0, &[], context)?,
            YixinCommand::Listed(ListUse::Soosyrv(step, count), places) => {
                self.soosyrv_step(step, count, &self.board()?.points(&places)?, context)?;
            }
            YixinCommand::Ignored | YixinCommand::Listed(ListUse::ShowDatabase, _) => {}
            YixinCommand::Unsupported(name)
            | YixinCommand::Listed(ListUse::Unsupported(name), _) => {
                return Ok(Some(format!("UNKNOWN command {name}")));
            }
        }
        Ok(None)
    }
}
