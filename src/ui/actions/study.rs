//! What actions and typed lines mean in a study and in its position editor.

use super::lookup::split_word;
use super::scope::Scope;
use super::table::Action;
use crate::ai::Level;
use crate::app::study::{Adjustment, Command, Edit, Motion};
use crate::coach::Question;
use crate::engine::{Game, Move, Point, Side};
use crate::record::{columns, list};
use crate::ui::text::Lang;
use crate::ui::text::typed::{self, normalise};

/// The scopes of the words that [`parse`] knows, in a study and in its editor.
pub(super) const STUDY_WORDS: [Scope; 4] =
    [Scope::Study, Scope::StudyPrompt, Scope::Plain, Scope::Everywhere];
pub(super) const EDITOR_WORDS: [Scope; 3] = [Scope::Editor, Scope::Plain, Scope::Everywhere];

/// The locale keys of the directions in which the editor can shift the stones, and their edits.
const SHIFTS: [(&str, Edit); 4] = [
    ("action.direction.left", Edit::Shift(-1, 0)),
    ("action.direction.right", Edit::Shift(1, 0)),
    ("action.direction.up", Edit::Shift(0, 1)),
    ("action.direction.down", Edit::Shift(0, -1)),
];

/// An action in a study, with its argument parsed. The study applies a [`Command`] and the editor
/// an [`Edit`]; each front end handles the other variants in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StudyCommand {
    Do(Command),
    Ask(Question),
    Analyse,
    Adjust(Adjustment),
    /// Asks the outside engine that this command starts. An empty command turns it off.
    Engine(String),
    /// Shows the explorer for the games that match this search.
    Explore(String),
    PlayedGames(Option<Point>),
    /// Compares the study with the games that match this search.
    Prepare(String),
    /// Lists the comments that have these words.
    Find(String),
    /// Merges the file with this name into the study.
    Merge(String),
    Drill(Option<Side>),
    OpenEditor,
    Edit(Edit),
    /// Closes the editor. True keeps the edited position, and false discards it.
    CloseEditor(bool),
    /// Starts a game from the position. `None` keeps the usual opponent.
    PlayOn(Option<Level>),
    CopyMoves,
    CopyPosition,
    /// Exports the study to the file with this name.
    Export(String),
    /// Lists the saved games that match this search.
    Games(String),
    Studies,
    /// Opens the row with this number, from 1, in the last list of games or studies.
    Open(usize),
    Board,
    Help,
    Quit,
}

impl StudyCommand {
    /// Returns whether the command is of use only while the analysis runs.
    pub fn needs_analysis(&self) -> bool {
        matches!(self, StudyCommand::Adjust(_))
            || matches!(self, StudyCommand::Engine(command) if !command.is_empty())
    }

    /// Returns the command for an action that comes without an argument, as from a key. Returns
    /// `None` if the action needs more, such as a point or a comment, or is not a study's.
    pub fn of(action: Action, is_editing: bool) -> Option<StudyCommand> {
        let go = |motion| StudyCommand::Do(Command::Go(motion));
        Some(match action {
            Action::Undo if is_editing => StudyCommand::Edit(Edit::Undo),
            Action::Redo if is_editing => StudyCommand::Edit(Edit::Redo),
            Action::Clear => StudyCommand::Edit(Edit::Clear),
            Action::Rotate => StudyCommand::Edit(Edit::Rotate),
            Action::Mirror => StudyCommand::Edit(Edit::Mirror),
            Action::FinishEditing => StudyCommand::CloseEditor(true),
            Action::CancelEditing => StudyCommand::CloseEditor(false),

            Action::StepForward => go(Motion::By(1)),
            Action::StepBack => go(Motion::By(-1)),
            Action::GoToStart => go(Motion::ToMove(0)),
            Action::GoToEnd => go(Motion::By(isize::MAX)),
            Action::MainLine => go(Motion::MainLine),
            Action::NextBranch => go(Motion::Branch(1)),
            Action::PreviousBranch => go(Motion::Branch(-1)),
            Action::NextFork => go(Motion::Fork(1)),
            Action::PreviousFork => go(Motion::Fork(-1)),
            Action::Pass => StudyCommand::Do(Command::Play(vec![Move::Pass])),
            Action::Promote => StudyCommand::Do(Command::Promote),
            Action::DeleteMove => StudyCommand::Do(Command::Delete),
            Action::Undo => StudyCommand::Do(Command::Undo),
            Action::Redo => StudyCommand::Do(Command::Redo),
            Action::WinByFours => StudyCommand::Ask(Question::Fours),
            Action::WinByThreats => StudyCommand::Ask(Question::Threats),
            Action::Defences => StudyCommand::Ask(Question::Defences),
            Action::StudyAnalysis => StudyCommand::Analyse,
            Action::ForcedWin => StudyCommand::Ask(Question::Win),
            Action::SaveStudy => StudyCommand::Do(Command::Save),
            Action::KeepEven => StudyCommand::Adjust(Adjustment::KeepEven),
            Action::OutsideEngine => StudyCommand::Engine(String::new()),
            Action::Explore => StudyCommand::Explore(String::new()),
            Action::EditPosition => StudyCommand::OpenEditor,
            Action::CopyMoves => StudyCommand::CopyMoves,
            Action::CopyPosition => StudyCommand::CopyPosition,
            Action::Studies => StudyCommand::Studies,
            Action::Board => StudyCommand::Board,
            Action::Help => StudyCommand::Help,
            Action::Quit => StudyCommand::Quit,
            _ => return None,
        })
    }
}

/// Parses a typed line: a word and its argument, or else moves, or in the editor a point. Returns
/// `None` if the line means nothing. Comments, labels and file names stay as they were typed.
pub fn parse(line: &str, game: &Game, is_editing: bool) -> Option<StudyCommand> {
    let (word, argument) = split_word(line);
    // Under gravity, `12` is two moves unless the board has a twelfth column.
    let is_meant = |point| game.rules().contains(point) || word.parse::<u8>().is_err();
    match Action::for_word(&word, scopes(is_editing)) {
        // A pass can also be the first move of a list.
        Some(Action::Pass) if !argument.is_empty() => {
            play(list::parse(&format!("{} {argument}", Move::Pass)).ok()?)
        }
        Some(action) => with_argument(action, argument, game, is_editing),
        None if is_editing => Some(StudyCommand::Edit(Edit::Cycle(
            word.parse().ok().filter(|_| argument.is_empty())?,
        ))),
        None => play(
            (one_move(&word, &normalise(argument), game).filter(|&it| is_meant(it)))
                .map(|point| vec![Move::Place(point)])
                .or_else(|| columns::typed_moves(line, game))
                .or_else(|| list::parse(line).ok())?,
        ),
    }
}

/// For a line that [`parse`] refuses although it starts with a known word, returns that word with
/// what must follow it, such as `lines N`.
pub fn usage(line: &str, is_editing: bool) -> Option<String> {
    let (word, _) = split_word(line);
    let argument = Action::for_word(&word, scopes(is_editing))?.definition().argument;
    Some(list::join([word.as_str()].into_iter().chain(argument)))
}

fn scopes(is_editing: bool) -> &'static [Scope] {
    if is_editing { &EDITOR_WORDS } else { &STUDY_WORDS }
}

fn with_argument(
    action: Action,
    argument: &str,
    game: &Game,
    is_editing: bool,
) -> Option<StudyCommand> {
    let value = normalise(argument);
    let go = |motion| StudyCommand::Do(Command::Go(motion));
    let count = || value.parse::<u16>().ok().map(|count| count as isize);
    let put = |stone| Some(StudyCommand::Edit(Edit::Put(stone, points(&value)?)));
    Some(match action {
        Action::PutBlack => put(Some(Side::X))?,
        Action::PutWhite => put(Some(Side::O))?,
        Action::RemoveStones => put(None)?,
        Action::SetTurn => StudyCommand::Edit(Edit::Turn(side(&value)?)),
        Action::Shift => StudyCommand::Edit(shift(&value)?),

        Action::StepForward if !value.is_empty() => go(Motion::By(count()?)),
        Action::StepBack if !value.is_empty() => go(Motion::By(-count()?)),
        Action::GoToMove => go(Motion::ToMove(value.parse().ok()?)),
        Action::NameStudy => StudyCommand::Do(Command::Name(argument.to_owned())),
        Action::Comment => StudyCommand::Do(Command::Comment(from_one_line(argument))),
        Action::Label => {
            let (point, label) = split_word(argument);
            StudyCommand::Do(Command::Label(point.parse().ok()?, label.to_owned()))
        }
        Action::Mark => StudyCommand::Do(Command::Mark(value.parse().ok()?)),
        Action::PlayOn if value.is_empty() => StudyCommand::PlayOn(None),
        Action::PlayOn => StudyCommand::PlayOn(Some(value.parse().ok()?)),
        Action::Export | Action::SaveStudy if !argument.is_empty() => {
            StudyCommand::Export(argument.to_owned())
        }
        Action::SetLines => StudyCommand::Adjust(Adjustment::Lines(value.parse().ok()?)),
        Action::Exclude => StudyCommand::Adjust(Adjustment::Exclude(moves(&value, game)?)),
        Action::OutsideEngine if matches!(&*value, "off" | "关") => {
            StudyCommand::Engine(String::new())
        }
        Action::OutsideEngine => StudyCommand::Engine(argument.to_owned()),
        Action::Explore => StudyCommand::Explore(argument.to_owned()),
        Action::PlayedGames => StudyCommand::PlayedGames(moves(&value, game)?.first().copied()),
        Action::Prepare if !argument.is_empty() => StudyCommand::Prepare(argument.to_owned()),
        Action::Find if !argument.is_empty() => StudyCommand::Find(argument.to_owned()),
        Action::Merge if !argument.is_empty() => StudyCommand::Merge(argument.to_owned()),
        Action::Drill if value.is_empty() => StudyCommand::Drill(None),
        Action::Drill => StudyCommand::Drill(Some(side(value.trim_start_matches("as "))?)),
        Action::Games => StudyCommand::Games(argument.to_owned()),
        Action::Open => StudyCommand::Open(value.parse().ok()?),
        // `delete h8` must not delete the current move, which may be another.
        Action::DeleteMove if !argument.is_empty() => return None,
        _ => StudyCommand::of(action, is_editing)?,
    })
}

fn play(moves: Vec<Move>) -> Option<StudyCommand> {
    (!moves.is_empty()).then_some(StudyCommand::Do(Command::Play(moves)))
}

/// Parses `h8`, `h 8`, or under gravity a column, given the line's first word and its rest.
fn one_move(word: &str, rest: &str, game: &Game) -> Option<Point> {
    match typed::column(word, game.rules()) {
        Some(column) if rest.is_empty() => Some(game.landing(column)),
        _ => format!("{word}{rest}").parse().ok(),
    }
}

/// Parses a list of moves for the side to move, which may be empty.
fn moves(text: &str, game: &Game) -> Option<Vec<Point>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let lists =
        words.map(|word| one_move(word, "", game).map(|it| vec![it]).or_else(|| points(word)));
    Some(lists.collect::<Option<Vec<_>>>()?.concat())
}

/// Parses a list of at least one point.
fn points(text: &str) -> Option<Vec<Point>> {
    let points: Option<Vec<_>> = list::parse(text).ok()?.iter().map(|it| it.point()).collect();
    points.filter(|points| !points.is_empty())
}

/// Parses a side, which is named by its colour or by the word that puts down its stones.
fn side(word: &str) -> Option<Side> {
    match (word, Action::for_word(word, &[Scope::Editor])) {
        (_, Some(Action::PutBlack)) | ("red" | "红", _) => Some(Side::X),
        (_, Some(Action::PutWhite)) | ("yellow" | "黄", _) => Some(Side::O),
        _ => None,
    }
}

fn shift(word: &str) -> Option<Edit> {
    let is_named = |key| Lang::ALL.into_iter().any(|lang| lang.get(key) == word);
    SHIFTS.into_iter().find(|&(key, _)| is_named(key)).map(|(_, edit)| edit)
}

/// Writes a comment as one line for the prompt: `\n` stands for a line break, and `\\n` for a
/// backslash and an `n`.
pub fn to_one_line(comment: &str) -> String {
    comment.trim().replace("\\n", "\\\\n").replace("\\\n", "\\ \n").replace('\n', "\\n")
}

/// Turns a line that was typed in the form of [`to_one_line`] back into a comment.
pub fn from_one_line(typed: &str) -> String {
    Vec::from_iter(typed.split("\\\\n").map(|part| part.replace("\\n", "\n"))).join("\\n")
}
