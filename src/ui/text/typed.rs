//! Reading what a person types.

use crate::engine::clock::{ParseClockError, TimeControl};
use crate::engine::opening::{Choice, Opening, Task};
use crate::engine::{Point, Side};
use crate::net::shared_game::Action;
use crate::record::list;
use crate::referee::Act;

/// The text in lower case, with a Chinese keyboard's full-width forms as their ASCII twins.
pub fn narrow(text: &str) -> String {
    list::narrow(text).replace(['\u{3000}', '\u{feff}'], " ").trim().to_ascii_lowercase()
}

/// The act that a narrowed word stands for, in plain mode and at the full screen's prompt.
pub fn act(word: &str) -> Option<Act> {
    Some(match word {
        "undo" | "u" | "悔棋" => Act::TakeBack,
        "redo" | "r" | "重做" => Act::Redo,
        "resign" | "认输" => Act::Resign,
        "draw" | "提和" | "求和" | "和棋" => Act::OfferDraw,
        "yes" | "y" | "同意" | "是" => Act::Answer(true),
        "no" | "n" | "拒绝" | "否" => Act::Answer(false),
        "pass" | "停一手" | "停着" => Act::Pass,
        "swap" | "交换" => Act::Choose(Choice::Swap),
        "stay" | "不换" | "不交换" => Act::Choose(Choice::Stay),
        "add" | "再摆两子" | "加两子" => Act::Choose(Choice::Add),
        "offer" | "打点" | "十打" => Act::Choose(Choice::Offer),
        _ => return None,
    })
}

/// What a narrowed word stands for at this step of an opening alone: a number, a colour or a letter.
pub fn step(word: &str, opening: &Opening) -> Option<Act> {
    match (opening.due()?, word.as_bytes()) {
        ((_, Task::Declare), [b'0'..=b'9' | b'-' | b'+', rest @ ..])
            if rest.iter().all(u8::is_ascii_digit) =>
        {
            Some(Act::Declare(word.parse().unwrap_or(0)))
        }
        ((held, Task::Choose(_)), _) => match word {
            "black" | "x" | "黑" | "执黑" => Some(Act::Choose(Choice::taking(Side::X, held))),
            "white" | "o" | "白" | "执白" => Some(Act::Choose(Choice::taking(Side::O, held))),
            _ => None,
        },
        ((_, Task::Keep), &[letter @ b'a'..=b'z']) => {
            opening.offers().get(usize::from(letter - b'a')).copied().map(Act::Place)
        }
        _ => None,
    }
}

/// Reads `5+3`, or `off` for no clock.
pub fn clock(text: &str) -> Result<Option<TimeControl>, ParseClockError> {
    Some(narrow(text)).filter(|text| text != "off").map(|text| text.parse()).transpose()
}

pub fn is_hint(word: &str) -> bool {
    matches!(word, "hint" | "t" | "提示")
}

pub fn is_review(word: &str) -> bool {
    matches!(word, "review" | "复盘")
}

/// What a narrowed word proposes that only a friend over the network can be asked.
pub fn proposal(word: &str) -> Option<Action> {
    Some(match word {
        "rematch" | "再来一局" | "再来" => Action::Rematch,
        "adjourn" | "封盘" => Action::Adjourn,
        "resume" | "续弈" | "继续" => Action::Resume,
        _ => return None,
    })
}

/// What a line that is not narrowed has to say to a friend.
pub fn chat(line: &str) -> Option<&str> {
    let (word, text) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
    matches!(&*narrow(word), "say" | "说").then_some(text)
}

pub fn is_quit(word: &str) -> bool {
    matches!(word, "quit" | "q" | "exit" | "退出")
}

pub fn is_help(word: &str) -> bool {
    matches!(word, "help" | "?" | "帮助")
}

/// Why text is not a point on any board.
#[derive(Debug, PartialEq, Eq)]
pub enum NotAPoint {
    /// It has a point's shape, such as `a0` or `h99`.
    OffEveryBoard,
    Other,
}

/// Reads narrowed text such as `h8` or `h 8`.
pub fn point(text: &str) -> Result<Point, NotAPoint> {
    let mut characters = text.chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic).ok_or(NotAPoint::Other)?;
    let number = characters.as_str().trim_start();
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotAPoint::Other);
    }
    format!("{letter}{number}").parse().map_err(|_| NotAPoint::OffEveryBoard)
}
