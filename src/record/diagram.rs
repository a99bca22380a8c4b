//! A position as rows of `.`, `x` and `o`, with or without labels and a frame.

use super::parsed::{Parsed, checked_size, from_top_left, lines, side_by_count};
use super::{Cause, ReadError, Remark, excerpt, list, shown};
use crate::engine::{Game, Point, Side};

/// Fewer rows or columns than this are more likely something else.
const LEAST: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    /// Either letter may stand for Black.
    Letter(Side),
    Stone(Side),
}

struct Row {
    offset: usize,
    label: Option<usize>,
    cells: Vec<Cell>,
}

fn row((offset, line): (usize, &str)) -> Option<Row> {
    let line = list::narrow(line);
    let is_label = |it: char| it.is_ascii_digit() || it.is_whitespace();
    let inside = line.trim_matches(is_label);
    let mut numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let label = numbers.next().and_then(|label| label.parse().ok());
    let cell = |sign| match sign {
        '.' | '·' | '+' | '_' | '*' | '#' | '┼' => Some(Cell::Free),
        'x' | 'X' | '×' => Some(Cell::Letter(Side::X)),
        'o' | 'O' => Some(Cell::Letter(Side::O)),
        '●' => Some(Cell::Stone(Side::X)),
        '○' => Some(Cell::Stone(Side::O)),
        _ => None,
    };
    let signs = |text: &str| -> Option<Vec<Cell>> {
        text.chars()
            .filter(|it| !it.is_whitespace() && !"|,;:()[]\"".contains(*it))
            .map(cell)
            .collect()
    };
    // In a frame with a box for each cell, a free one may be blank.
    let boxes =
        inside.strip_prefix('|').and_then(|it| it.strip_suffix('|')).filter(|it| it.contains('|'));
    let boxed = |text| match signs(text)?[..] {
        [] => Some(Cell::Free),
        [cell] => Some(cell),
        _ => None,
    };
    let cells = match boxes {
        Some(boxes) => boxes.split('|').map(boxed).collect(),
        None => signs(inside),
    };
    Some(Row { offset, label, cells: cells.filter(|cells| cells.len() >= LEAST)? })
}

/// The runs of rows in a text. A run ends at a line of words, or when it is square and a gap follows.
fn boards(text: &str) -> impl Iterator<Item = Vec<Row>> {
    let is_frame =
        |line: &str| line.chars().all(|it| "+-=| ".contains(it)) && line.contains(['-', '=']);
    let mut rows = lines(text).filter(move |(_, line)| !is_frame(line)).map(row).peekable();
    std::iter::from_fn(move || {
        let mut board = vec![rows.find_map(|row| row)?];
        let goes_on = |board: &[Row], next: &Row| {
            let has_gap =
                text[..next.offset].lines().next_back().is_some_and(|it| it.trim().is_empty());
            board.len() != board[0].cells.len() || !has_gap
        };
        while let Some(row) = rows.next_if(|row| row.as_ref().is_some_and(|it| goes_on(&board, it)))
        {
            board.extend(row);
        }
        Some(board)
    })
    .filter(|board| board.len() >= LEAST)
}

/// How many stones the first diagram has, if the text has one.
pub(super) fn stones(text: &str) -> Option<usize> {
    let cells = boards(text).next()?.into_iter().flat_map(|row| row.cells);
    Some(cells.filter(|&cell| cell != Cell::Free).count())
}

/// The offset of each diagram after the first. The lines above one, up to a blank one, are its title.
pub(super) fn starts(text: &str) -> Vec<usize> {
    let spans = Vec::from_iter(boards(text).map(|it| (it[0].offset, it[it.len() - 1].offset)));
    let start = |pair: &[(usize, usize)]| {
        let (above, below) = (pair[0].1, pair[1].0);
        text[above..below].rfind("\n\n").map_or(below, |gap| above + gap + 2)
    };
    spans.windows(2).map(start).collect()
}

pub(super) fn read(text: &str) -> Result<Parsed, ReadError> {
    let board = boards(text).next().ok_or(Cause::NoGame.nowhere())?;
    let size = (board[0].cells.len(), board.len());
    check(&board, text)?;
    checked_size(size).map_err(|cause| cause.at(text, board[0].offset))?;
    let cells = || board.iter().flat_map(|row| &row.cells);
    let [x, o] = Side::BOTH.map(|side| cells().filter(|&&cell| cell == Cell::Letter(side)).count());
    let named = lines(text).find_map(|(_, line)| side_to_move(line));
    let heading = lines(text).find_map(|(_, line)| shown::heading(&list::narrow(line)));
    // Black moves first, so it is the letter that has one stone more.
    let is_o_black =
        o == x + 1 && heading.is_none() && !matches!(named, Some(Cell::Letter(Side::O)));
    let side = |cell| match cell {
        Cell::Letter(side) if is_o_black => Some(side.opponent()),
        Cell::Letter(side) | Cell::Stone(side) => Some(side),
        Cell::Free => None,
    };
    let mut parsed = Parsed { stated: heading.unwrap_or_default(), ..Parsed::default() };
    for (down, row) in board.iter().enumerate() {
        let stone = |(across, &cell)| from_top_left(across, down, size).zip(side(cell));
        parsed.setup.extend(row.cells.iter().enumerate().filter_map(stone));
    }
    parsed.stated.size = Some(size);
    parsed.first = named.and_then(side).or(Some(side_by_count(&parsed.setup)));
    let is_in_doubt = x + o > 0 && x != o + 1 && heading.is_none();
    parsed.remarks.extend(is_in_doubt.then_some(Remark::Black(if is_o_black { 'o' } else { 'x' })));
    Ok(parsed)
}

/// A row that is short, or one that is missing, would move stones without a word.
fn check(board: &[Row], text: &str) -> Result<(), ReadError> {
    let (first, last) = (&board[0], &board[board.len() - 1]);
    if let Some(row) = board.iter().find(|row| row.cells.len() != first.cells.len()) {
        return Err(Cause::UnevenRow(row.cells.len(), first.cells.len()).at(text, row.offset));
    }
    let is_apart =
        |pair: &&[Row]| pair[0].label.zip(pair[1].label).is_some_and(|(a, b)| a.abs_diff(b) != 1);
    if let Some(pair) = board.windows(2).find(is_apart) {
        return Err(Cause::MissingRow.at(text, pair[1].offset));
    }
    // A line beside the board that is mostly points is a row with a wrong sign in it.
    let above = lines(&text[..first.offset]).last();
    let below = lines(text).find(|(offset, _)| *offset > last.offset);
    let is_row =
        |(_, line): &(usize, &str)| 2 * line.matches(['.', '·']).count() > first.cells.len().max(4);
    if let Some((offset, line)) = above.into_iter().chain(below).find(is_row) {
        return Err(Cause::Unexpected(excerpt(line)).at(text, offset));
    }
    match first.label.zip(last.label) {
        Some((top, bottom)) if top.min(bottom) > 1 => Err(Cause::MissingRow.at(text, last.offset)),
        _ => Ok(()),
    }
}

/// Reads `O to move`, `White to play` and the like.
fn side_to_move(line: &str) -> Option<Cell> {
    let line = line.to_lowercase();
    fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
        text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty())
    }
    let before = ["to move", "to play", "先", "走"]
        .iter()
        .find_map(|it| words(line.split_once(it)?.0).last());
    match line.split_once("轮到").and_then(|(_, after)| words(after).next()).or(before)? {
        "x" => Some(Cell::Letter(Side::X)),
        "o" => Some(Cell::Letter(Side::O)),
        "black" | "黑" | "黑方" => Some(Cell::Stone(Side::X)),
        "white" | "白" | "白方" => Some(Cell::Stone(Side::O)),
        _ => None,
    }
}

/// The stones with the labels of their points, in the form that [`read`] takes.
pub(crate) fn write(game: &Game) -> String {
    let rules = game.rules();
    let across = |sign: &dyn Fn(usize) -> char| list::join((0..rules.width()).map(sign));
    let row = |row| {
        let sign = |column| {
            game.stone(Point::clamped(column, row)).map_or('.', |it| ['x', 'o'][it.index()])
        };
        format!("{:>2} {}\n", row + 1, across(&sign))
    };
    let rows: String = (0..rules.height()).rev().map(row).collect();
    format!("{rows}   {}", across(&|column| Point::clamped(column, 0).letter()))
}
