//! What a manager says to an engine.

use super::lines::{TooLong, split_keyword};
use super::numbers;
use super::yixin::{self, Form};
use crate::engine::Rules;
use crate::record::excerpt;

#[derive(Debug, PartialEq, Eq)]
pub enum Instruction {
    Start([i64; 2]),
    Restart,
    Begin,
    Turn([i64; 2]),
    /// Each stone as x, y and its field.
    Board(Vec<[i64; 3]>),
    /// The stones of an opening, in the order of play.
    Swap2Board(Vec<[i64; 2]>),
    Yixin(yixin::YixinCommand),
    Takeback([i64; 2]),
    About,
    Info(String, String),
    Stop,
    End,
    /// A known command that cannot be carried out, and why.
    Malformed(String),
    Unknown(String),
}

/// The next command, which for `BOARD` takes many lines.
pub fn next(lines: &mut impl Iterator<Item = Result<String, TooLong>>) -> Option<Instruction> {
    let mut lines = lines.filter(|line| line.as_deref() != Ok(""));
    let Ok(line) = lines.next()? else {
        return Some(Instruction::Unknown("the line is too long".to_owned()));
    };
    let (keyword, rest) = split_keyword(&line);
    let needs =
        |what| Instruction::Malformed(format!("{keyword} needs {what}: {}", excerpt(&line)));
    Some(match keyword.as_str() {
        "START" if let Some(sides) = yixin::sides(rest) => {
            Instruction::Yixin(yixin::YixinCommand::Start(sides))
        }
        "START" => numbers(rest).map_or_else(|| needs("a size"), |[n]| Instruction::Start([n, n])),
        "RECTSTART" => numbers(rest).map_or_else(|| needs("width,height"), Instruction::Start),
        "RESTART" => Instruction::Restart,
        "BEGIN" => Instruction::Begin,
        "TURN" => numbers(rest).map_or_else(|| needs("x,y"), Instruction::Turn),
        "BOARD" => listed(lines, &keyword, STONE, Instruction::Board)?,
        "SWAP2BOARD" => listed(lines, &keyword, PLACE, Instruction::Swap2Board)?,
        "TAKEBACK" => numbers(rest).map_or_else(|| needs("x,y"), Instruction::Takeback),
        "ABOUT" => Instruction::About,
        "INFO" => {
            let (key, value) = split_keyword(rest);
            Instruction::Info(key.to_ascii_lowercase(), excerpt(value))
        }
        "STOP" | "YXSTOP" => Instruction::Stop,
        "END" => Instruction::End,
        _ if let Some(form) = yixin::form(&keyword, rest) => match form {
            Form::Alone(command) => Instruction::Yixin(command),
            Form::Malformed(what) => needs(what),
            Form::Board => listed(lines, &keyword, STONE, |it| {
                Instruction::Yixin(yixin::YixinCommand::Board(it))
            })?,
            Form::Listed(job) => listed(lines, &keyword, PLACE, |it| {
                Instruction::Yixin(yixin::YixinCommand::Listed(job, it))
            })?,
            Form::WithFile(command) => lines.next().map(|_| Instruction::Yixin(command))?,
        },
        _ => Instruction::Unknown(format!("command {}", excerpt(&line))),
    })
}

/// What a line of a list holds, and how it is read.
type Item<T> = (&'static str, fn(&str) -> Option<T>);

const STONE: Item<[i64; 3]> = ("x,y,field", numbers);
/// Some managers add the field, which the order of play makes idle.
const PLACE: Item<[i64; 2]> =
    ("x,y", |line| numbers(line).or_else(|| numbers(line).map(|[x, y, _]| [x, y])));

/// Reads up to `DONE` even after a bad line, so that the rest is not taken for commands.
fn listed<T>(
    lines: impl Iterator<Item = Result<String, TooLong>>,
    keyword: &str,
    (what, read): Item<T>,
    instruction: impl FnOnce(Vec<T>) -> Instruction,
) -> Option<Instruction> {
    let (mut stones, mut fault) = (Vec::new(), None);
    for line in lines {
        let line = line.unwrap_or_else(|TooLong| "a line that is too long".to_owned());
        match (split_keyword(&line).0.as_str(), read(&line)) {
            ("DONE", _) => {
                return Some(fault.map_or_else(|| instruction(stones), Instruction::Malformed));
            }
            ("END", _) => return Some(Instruction::End),
            // One stone more than any board holds is enough to be refused.
            (_, Some(_)) if stones.len() > Rules::MAX_SIDE.pow(2) => {}
            (_, Some(stone)) => stones.push(stone),
            (_, None) => {
                fault = fault.or(Some(format!("{keyword} needs {what}: {}", excerpt(&line))))
            }
        }
    }
    None
}
