//! Parses the commands that a manager sends to an engine.

use super::yixin::{self, Syntax, YixinCommand};
use crate::engine::Rules;
use crate::gomocup::lines::{TooLong, split_keyword};
use crate::gomocup::wire::numbers;
use crate::record::excerpt;

/// A command from the manager. Coordinates are `x,y` from the top left, and are not yet checked.
#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// `START` or `RECTSTART`, with the width and the height.
    Start([i64; 2]),
    Restart,
    Begin,
    Turn([i64; 2]),
    /// `BOARD`, with each stone as x, y and the protocol's "field": 1 for the engine's stone, 2 for
    /// the opponent's and 3 for a blocked point.
    Board(Vec<[i64; 3]>),
    /// `SWAP2BOARD`, with the stones of the opening in order of play.
    Swap2Board(Vec<[i64; 2]>),
    Yixin(YixinCommand),
    Takeback([i64; 2]),
    About,
    /// `INFO`, with its key in lower case and its value.
    Info(String, String),
    Stop,
    End,
    /// A known command with invalid arguments. The string is the error message.
    Malformed(String),
    Unknown(String),
}

/// Reads the next command, which may span several lines. Returns `None` at the end of input.
pub fn next(lines: &mut impl Iterator<Item = Result<String, TooLong>>) -> Option<Command> {
    let mut lines = lines.filter(|line| line.as_deref() != Ok(""));
    let Ok(line) = lines.next()? else {
        return Some(Command::Unknown("the line is too long".to_owned()));
    };
    let (keyword, rest) = split_keyword(&line);
    let malformed =
        |what| Command::Malformed(format!("{keyword} needs {what}: {}", excerpt(&line)));
    Some(match keyword.as_str() {
        "START" if let Some(sides) = yixin::sides(rest) => {
            Command::Yixin(YixinCommand::Start(sides))
        }
        "START" => numbers(rest).map_or_else(|| malformed("a size"), |[n]| Command::Start([n, n])),
        "RECTSTART" => numbers(rest).map_or_else(|| malformed("width,height"), Command::Start),
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "TURN" => numbers(rest).map_or_else(|| malformed("x,y"), Command::Turn),
        "BOARD" => listed(lines, &keyword, STONE, Command::Board)?,
        "SWAP2BOARD" => listed(lines, &keyword, PLACE, Command::Swap2Board)?,
        "TAKEBACK" => numbers(rest).map_or_else(|| malformed("x,y"), Command::Takeback),
        "ABOUT" => Command::About,
        "INFO" => {
            let (key, value) = split_keyword(rest);
            Command::Info(key.to_ascii_lowercase(), excerpt(value))
        }
        "STOP" | "YXSTOP" => Command::Stop,
        "END" => Command::End,
        _ if let Some(syntax) = yixin::syntax(&keyword, rest) => match syntax {
            Syntax::Alone(command) => Command::Yixin(command),
            Syntax::Malformed(what) => malformed(what),
            Syntax::Board => {
                listed(lines, &keyword, STONE, |it| Command::Yixin(YixinCommand::Board(it)))?
            }
            Syntax::Listed(list_use) => listed(lines, &keyword, PLACE, |it| {
                Command::Yixin(YixinCommand::Listed(list_use, it))
            })?,
            Syntax::WithFile(command) => lines.next().map(|_| Command::Yixin(command))?,
        },
        _ => Command::Unknown(format!("command {}", excerpt(&line))),
    })
}

/// The syntax of one line of a list, as shown in error messages, and the function that parses it.
type Item<T> = (&'static str, fn(&str) -> Option<T>);

const STONE: Item<[i64; 3]> = ("x,y,field", numbers);
/// A point. Some managers add a third number for the stone's owner, which is ignored because the
/// order of play implies it.
const PLACE: Item<[i64; 2]> =
    ("x,y", |line| numbers(line).or_else(|| numbers(line).map(|[x, y, _]| [x, y])));

/// Reads the stones or points that follow a command such as `BOARD`, one per line up to `DONE`, and
/// passes them to `command`. Reading continues after an invalid line, so that the remaining lines
/// are not mistaken for commands. An `END` abandons the list and gives [`Command::End`], and the
/// end of input gives `None`.
fn listed<T>(
    lines: impl Iterator<Item = Result<String, TooLong>>,
    keyword: &str,
    (what, read): Item<T>,
    command: impl FnOnce(Vec<T>) -> Command,
) -> Option<Command> {
    let (mut stones, mut error) = (Vec::new(), None);
    for line in lines {
        let line = line.unwrap_or_else(|TooLong| "a line that is too long".to_owned());
        match (split_keyword(&line).0.as_str(), read(&line)) {
            ("DONE", _) => {
                return Some(error.map_or_else(|| command(stones), Command::Malformed));
            }
            ("END", _) => return Some(Command::End),
            // Stop storing stones once there are more than any board holds; the list will be
            // rejected.
            (_, Some(_)) if stones.len() > Rules::MAX_SIDE.pow(2) => {}
            (_, Some(stone)) => stones.push(stone),
            (_, None) => {
                error = error.or(Some(format!("{keyword} needs {what}: {}", excerpt(&line))))
            }
        }
    }
    None
}
