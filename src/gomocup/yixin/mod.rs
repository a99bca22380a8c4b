//! The dialect of Yixin-Board, a program in which people analyse with an engine.
//!
//! It gives a point as `row,column`. We take that for `x,y` of a board that is turned over its
//! diagonal, which changes nothing but the names of points.

mod analysis;
mod opening;
#[cfg(test)]
mod tests;

use super::brain::{Brain, Call};
use super::info::{Dialect, MOST_HASH};
use crate::ai::Limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum YixinCommand {
    /// The width and the height.
    Start([i64; 2]),
    /// As `BOARD`, with no reply.
    Board(Vec<[i64; 3]>),
    Listed(ListUse, Vec<[i64; 2]>),
    ShowForbidden,
    ShowLimits,
    ClearHash,
    /// Searches so many of the best moves.
    Best(usize),
    /// So many moves that make the position even.
    Balance(usize),
    AvoidNone,
    /// The step of Swap2 that follows so many stones.
    Swap2(usize),
    /// The first step of Soosyrv, which alone has no list.
    OpenSoosyrv,
    /// It takes back something that we never do.
    Idle,
    Lacking(String),
}

/// What to do with a list of points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListUse {
    Avoid,
    Allow,
    /// The number of the step, and of the fifth moves if it gives that.
    Soosyrv(u8, usize),
    /// Marks what a database says about the moves; we have none.
    ShowDatabase,
    Lacking(String),
}

/// What follows a command's first line.
pub enum Form {
    Alone(YixinCommand),
    Board,
    Listed(ListUse),
    /// A line with a file's name.
    WithFile(YixinCommand),
    /// It lacks this.
    Malformed(&'static str),
}

/// The two numbers of a `START`, which only the original Yixin-Board sends.
pub fn sides(rest: &str) -> Option<[i64; 2]> {
    rest.split_whitespace().map(|it| it.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn form(keyword: &str, rest: &str) -> Option<Form> {
    let (name, count) = (keyword.to_ascii_lowercase(), rest.parse().ok().filter(|&it| it > 0));
    let counted = |form: fn(usize) -> Form| count.map_or(Form::Malformed("a number above 0"), form);
    Some(match name.strip_prefix("yx")? {
        "board" => Form::Board,
        "showforbid" => Form::Alone(YixinCommand::ShowForbidden),
        "showinfo" => Form::Alone(YixinCommand::ShowLimits),
        "hashclear" => Form::Alone(YixinCommand::ClearHash),
        "nbest" => counted(|count| Form::Alone(YixinCommand::Best(count))),
        "searchdefend" => Form::Alone(YixinCommand::Best(usize::MAX)),
        "balanceone" | "balancetwo" if !matches!(rest, "" | "0") => Form::Malformed("a bias of 0"),
        "balanceone" => Form::Alone(YixinCommand::Balance(1)),
        "balancetwo" => Form::Alone(YixinCommand::Balance(2)),
        "block" => Form::Listed(ListUse::Avoid),
        "blockundo" => Form::Listed(ListUse::Allow),
        "blockreset" => Form::Alone(YixinCommand::AvoidNone),
        "blockpathreset" => Form::Alone(YixinCommand::Idle),
        "swap2step1" => Form::Alone(YixinCommand::Swap2(0)),
        "swap2step2" => Form::Alone(YixinCommand::Swap2(3)),
        "swap2step3" => Form::Alone(YixinCommand::Swap2(5)),
        "soosorvstep1" => Form::Alone(YixinCommand::OpenSoosyrv),
        step if let Some(step @ 2..=6) =
            step.strip_prefix("soosorvstep").and_then(|it| it.parse().ok()) =>
        {
            Form::Listed(ListUse::Soosyrv(step, count.unwrap_or(0)))
        }
        "querydatabaseall" | "querydatabaseallt" => Form::Listed(ListUse::ShowDatabase),
        "blockpath"
        | "blockpathundo"
        | "querydatabaseone"
        | "querydatabasetext"
        | "edittextdatabase"
        | "deletedatabaseone"
        | "deletedatabaseall"
        | "setbestmovedatabase"
        | "clearbestmovedatabase"
        | "editlabeldatabase"
        | "edittvddatabase" => Form::Listed(ListUse::Lacking(name)),
        "setdatabase" | "hashdump" | "hashload" | "dbtopos" | "dbtotxt" | "dbtotxtall"
        | "txttodb" | "libtodb" | "dbmerge" | "dbsplit" => {
            Form::WithFile(YixinCommand::Lacking(name))
        }
        _ => return None,
    })
}

impl Brain {
    pub(super) fn obey_yixin(
        &mut self,
        command: YixinCommand,
        call: &mut Call,
    ) -> Result<Option<String>, String> {
        match command {
            YixinCommand::Start([width, height]) => {
                return self.start([height, width], Dialect::Yixin).map(Some);
            }
            YixinCommand::Board(stones) => self.board = Some(self.board()?.holding(&stones)?),
            YixinCommand::ShowForbidden => {
                return Ok(Some(format!("FORBID {}.", self.forbidden())));
            }
            YixinCommand::ShowLimits => {
                self.is_under_yixin_board = true;
                let threads = Limits::default().thread_count();
                (call.say)(format!("MESSAGE INFO MAX_THREAD_NUM {threads}"));
                (call.say)(format!("MESSAGE INFO MAX_HASH_SIZE {MOST_HASH}"));
            }
            YixinCommand::ClearHash => self.thinker.forget(),
            YixinCommand::Best(count) => return self.play_best(count, call).map(Some),
            YixinCommand::Balance(count) => return self.play_evenly(count, call).map(Some),
            YixinCommand::AvoidNone => self.avoided.clear(),
            YixinCommand::Listed(ListUse::Avoid, places) => {
                self.avoided.extend(self.board()?.points(&places)?)
            }
            YixinCommand::Listed(ListUse::Allow, places) => {
                let allowed = self.board()?.points(&places)?;
                self.avoided.retain(|point| !allowed.contains(point));
            }
            YixinCommand::Swap2(count) => self.swap2_step(count, call)?,
            YixinCommand::OpenSoosyrv => self.soosyrv_step(1, 0, &[], call)?,
            YixinCommand::Listed(ListUse::Soosyrv(step, count), places) => {
                self.soosyrv_step(step, count, &self.board()?.points(&places)?, call)?;
            }
            YixinCommand::Idle | YixinCommand::Listed(ListUse::ShowDatabase, _) => {}
            YixinCommand::Lacking(name) | YixinCommand::Listed(ListUse::Lacking(name), _) => {
                return Ok(Some(format!("UNKNOWN command {name}")));
            }
        }
        Ok(None)
    }
}
