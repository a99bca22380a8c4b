//! The words of a study, in plain mode and at the full screen's prompt.

use super::{Command, Edit, Motion};
use crate::ai::Level;
use crate::coach::Question;
use crate::engine::{Game, Move, Point, Side};
use crate::record::{columns, list};

/// What a person wants of a study. The front ends see to all that is not a [`Command`] or an [`Edit`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StudyCommand {
    Do(Command),
    Ask(Question),
    Analyse,
    Explore,
    OpenEditor,
    Edit(Edit),
    /// With the position, or without.
    CloseEditor(bool),
    PlayOn(Option<Level>),
    CopyMoves,
    CopyPosition,
    Export(String),
    /// Those that match this search.
    Games(String),
    Studies,
    /// The one with this number in the last list.
    Open(usize),
    Board,
    Help,
    Quit,
}

/// `None` if the line means nothing. Comments, labels and names of files stay as they are typed.
pub fn parse(line: &str, game: &Game, is_editing: bool) -> Option<StudyCommand> {
    let (word, rest) = split(line);
    let plain = list::narrow(rest).to_ascii_lowercase();
    let count =
        || if plain.is_empty() { Some(1) } else { plain.parse::<u16>().ok().map(|it| it as isize) };
    let points =
        || list::parse(&plain).ok()?.iter().map(|turn| turn.point()).collect::<Option<Vec<_>>>();
    let put = |side| {
        points()
            .filter(|it| !it.is_empty())
            .map(|points| StudyCommand::Edit(Edit::Put(side, points)))
    };
    let go = |step| StudyCommand::Do(Command::Go(step));
    Some(match (&*word, is_editing) {
        ("board" | "棋盘", _) => StudyCommand::Board,
        ("help" | "?" | "帮助", _) => StudyCommand::Help,
        ("quit" | "q" | "exit" | "退出", _) => StudyCommand::Quit,
        ("undo" | "u" | "悔棋" | "撤销", true) => StudyCommand::Edit(Edit::Undo),
        ("redo" | "r" | "重做", true) => StudyCommand::Edit(Edit::Redo),
        ("x" | "black" | "黑", true) => put(Some(Side::X))?,
        ("o" | "white" | "白", true) => put(Some(Side::O))?,
        ("remove" | "移除", true) => put(None)?,
        ("turn" | "轮到", true) => StudyCommand::Edit(Edit::Turn(side(&plain)?)),
        ("clear" | "清空", true) => StudyCommand::Edit(Edit::Clear),
        ("rotate" | "旋转", true) => StudyCommand::Edit(Edit::Rotate),
        ("mirror" | "镜像", true) => StudyCommand::Edit(Edit::Mirror),
        ("shift" | "平移", true) => StudyCommand::Edit(shift(&plain)?),
        ("done" | "完成", true) => StudyCommand::CloseEditor(true),
        ("cancel" | "取消", true) => StudyCommand::CloseEditor(false),
        (_, true) => {
            StudyCommand::Edit(Edit::Cycle(word.parse().ok().filter(|_| rest.is_empty())?))
        }

        ("next" | "前进", _) => go(Motion::By(count()?)),
        ("back" | "后退", _) => go(Motion::By(-count()?)),
        ("start" | "开头", _) => go(Motion::ToMove(0)),
        ("end" | "结尾", _) => go(Motion::By(isize::MAX)),
        ("go" | "跳到", _) => go(Motion::ToMove(plain.parse().ok()?)),
        ("main" | "主线", _) => go(Motion::MainLine),
        ("branch" | "分支", _) => go(Motion::Branch(1)),
        ("fork" | "分叉", _) => go(Motion::Fork(1)),
        ("停一手", _) => StudyCommand::Do(Command::Play(vec![Move::Pass])),
        ("name" | "命名", _) => StudyCommand::Do(Command::Name(rest.to_owned())),
        ("promote" | "提升", _) => StudyCommand::Do(Command::Promote),
        ("delete" | "删除", _) if rest.is_empty() => StudyCommand::Do(Command::Delete),
        ("comment" | "注释", _) => StudyCommand::Do(Command::Comment(from_one_line(rest))),
        ("label" | "标签", _) => {
            let (point, label) = split(rest);
            StudyCommand::Do(Command::Label(point.parse().ok()?, label.to_owned()))
        }
        ("mark" | "标记", _) => StudyCommand::Do(Command::Mark(plain.parse().ok()?)),
        ("undo" | "u" | "悔棋" | "撤销", _) => StudyCommand::Do(Command::Undo),
        ("redo" | "r" | "重做", _) => StudyCommand::Do(Command::Redo),
        ("fours" | "vcf" | "冲四", _) => StudyCommand::Ask(Question::Fours),
        ("threats" | "vct" | "追胜", _) => StudyCommand::Ask(Question::Threats),
        ("defend" | "防守", _) => StudyCommand::Ask(Question::Defences),
        ("best" | "hint" | "分析" | "提示", _) => StudyCommand::Analyse,
        ("explore" | "统计", _) => StudyCommand::Explore,
        ("edit" | "摆棋", _) => StudyCommand::OpenEditor,
        ("play" | "对弈", _) if plain.is_empty() => StudyCommand::PlayOn(None),
        ("play" | "对弈", _) => StudyCommand::PlayOn(Some(plain.parse().ok()?)),
        ("moves" | "着法", _) => StudyCommand::CopyMoves,
        ("position" | "局面", _) => StudyCommand::CopyPosition,
        ("export" | "导出", _) if !rest.is_empty() => StudyCommand::Export(rest.to_owned()),
        ("games" | "对局", _) => StudyCommand::Games(rest.to_owned()),
        ("studies" | "研究", _) => StudyCommand::Studies,
        ("open" | "打开", _) => StudyCommand::Open(plain.parse().ok()?),
        _ => {
            let one = if plain.is_empty() {
                point(&word, game)
            } else {
                format!("{word}{plain}").parse().ok()
            };
            let one = one.map(|point| vec![Move::Place(point)]);
            StudyCommand::Do(Command::Play(
                one.or_else(|| list::parse(line).ok()).filter(|it| !it.is_empty())?,
            ))
        }
    })
}

/// The first word, narrowed and in lower case, and the rest as it is.
fn split(line: &str) -> (String, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (list::narrow(word).to_ascii_lowercase(), rest.trim_start())
}

fn point(word: &str, game: &Game) -> Option<Point> {
    let column = columns::column(word).filter(|_| game.rules().has_gravity());
    column.map(|column| game.landing(column)).or(word.parse().ok())
}

fn side(word: &str) -> Option<Side> {
    match word {
        "x" | "black" | "黑" => Some(Side::X),
        "o" | "white" | "白" => Some(Side::O),
        _ => None,
    }
}

fn shift(word: &str) -> Option<Edit> {
    match word {
        "left" | "左" => Some(Edit::Shift(-1, 0)),
        "right" | "右" => Some(Edit::Shift(1, 0)),
        "up" | "上" => Some(Edit::Shift(0, 1)),
        "down" | "下" => Some(Edit::Shift(0, -1)),
        _ => None,
    }
}

/// A comment as it is typed, with `\n` for a line break, and `\\n` for those two characters.
pub fn to_one_line(comment: &str) -> String {
    comment.trim().replace("\\n", "\\\\n").replace("\\\n", "\\ \n").replace('\n', "\\n")
}

pub fn from_one_line(typed: &str) -> String {
    Vec::from_iter(typed.split("\\\\n").map(|part| part.replace("\\n", "\n"))).join("\\n")
}
