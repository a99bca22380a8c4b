//! Text diagrams: a position as rows of `.`, `x` and `o`, with or without labels and a frame.

mod rows;

use rows::{Glyph, JUNCTIONS, Row, boards};

use super::shown;
use crate::engine::{Game, Point, Rule, Side};
use crate::record::common::coordinates::{checked_size, from_top_left};
use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, side_by_count};
use crate::record::common::rule_names::mentions_renju;
use crate::record::model::{ReadError, ReadErrorKind, Remark, excerpt};

/// Counts the stones in the first diagram, or returns `None` if the text has no diagram.
pub(crate) fn stones(text: &str) -> Option<usize> {
    let cells = boards(text).next()?.into_iter().flat_map(|row| row.cells);
    Some(cells.filter(|cell| matches!(cell, Glyph::Letter(_) | Glyph::Stone(_))).count())
}

/// Returns the offset of each diagram after the first. The lines between a blank line and a diagram
/// are that diagram's title.
pub(crate) fn starts(text: &str) -> Vec<usize> {
    let spans = Vec::from_iter(boards(text).map(|it| (it[0].offset, it[it.len() - 1].offset)));
    let start = |pair: &[(usize, usize)]| {
        let (above, below) = (pair[0].1, pair[1].0);
        text[above..below].rfind("\n\n").map_or(below, |gap| above + gap + 2)
    };
    spans.windows(2).map(start).collect()
}

/// Parses the first diagram as a set-up position.
pub(crate) fn read(text: &str) -> Result<Parsed, ReadError> {
    let board = boards(text).next().ok_or(ReadErrorKind::NoGame.without_location())?;
    let size = (board[0].cells.len(), board.len());
    check(&board, text)?;
    checked_size(size).map_err(|kind| kind.at(text, board[0].offset))?;
    let count = |cell| board.iter().flat_map(|row| &row.cells).filter(|&&it| it == cell).count();
    let ([x, o], [black, white]) = (
        Side::BOTH.map(|it| count(Glyph::Letter(it))),
        Side::BOTH.map(|it| count(Glyph::Stone(it))),
    );
    let named = lines(text).find_map(|(_, line)| side_to_move(line));
    let heading = lines(text).find_map(|(_, line)| shown::heading(&list::narrow(line)));
    let are_stars_black = x + black == 0 && o + white > 0 && count(Glyph::Star) > 0;
    let is_black_unknown = x + o > 0 && black == 0 && !are_stars_black && heading.is_none();
    // Black moves first, so the letter with one more stone is Black.
    let is_o_black = is_black_unknown && o == x + 1 && named != Some(Glyph::Letter(Side::O));
    let side = |cell| match cell {
        Glyph::Letter(side) if is_o_black => Some(side.opponent()),
        Glyph::Letter(side) | Glyph::Stone(side) => Some(side),
        Glyph::Star => are_stars_black.then_some(Side::X),
        Glyph::Free => None,
    };
    let mut parsed = Parsed { stated: heading.unwrap_or_default(), ..Parsed::default() };
    for (down, row) in board.iter().enumerate() {
        let stone = |(across, &cell)| from_top_left(across, down, size).zip(side(cell));
        parsed.setup.extend(row.cells.iter().enumerate().filter_map(stone));
    }
    parsed.stated.size = Some(size);
    parsed.first = named.and_then(side).or(Some(side_by_count(&parsed.setup)));
    parsed.expected_rule = (size.0.max(size.1) >= 5 && mentions_renju(text)).then_some(Rule::Renju);
    let black = Remark::Black(if is_o_black { 'o' } else { 'x' });
    parsed.remarks.extend((is_black_unknown && x != o + 1).then_some(black));
    let counts_down = board[0].label.zip(board[1].label).is_some_and(|(top, next)| top < next);
    parsed.remarks.extend(counts_down.then_some(Remark::RowsFromTop));
    Ok(parsed)
}

/// Rejects a board with a short, missing or damaged row, which would silently shift stones.
fn check(board: &[Row], text: &str) -> Result<(), ReadError> {
    let (first, last) = (&board[0], &board[board.len() - 1]);
    if let Some(row) = board.iter().find(|row| row.cells.len() != first.cells.len()) {
        return Err(
            ReadErrorKind::UnevenRow(row.cells.len(), first.cells.len()).at(text, row.offset)
        );
    }
    let is_apart =
        |pair: &&[Row]| pair[0].label.zip(pair[1].label).is_some_and(|(a, b)| a.abs_diff(b) != 1);
    if let Some(pair) = board.windows(2).find(is_apart) {
        return Err(ReadErrorKind::MissingRow.at(text, pair[1].offset));
    }
    // A neighbouring line that is mostly points is a row with an invalid character in it.
    let above = lines(&text[..first.offset]).last();
    let below = lines(text).find(|(offset, _)| *offset > last.offset);
    let has_drawn_points = text[first.offset..].lines().next().is_some_and(has_junction);
    let is_point = |it| it == '.' || it == '·' || (has_drawn_points && JUNCTIONS.contains(it));
    let is_row =
        |(_, line): &(usize, &str)| 2 * line.matches(is_point).count() > first.cells.len().max(4);
    if let Some((offset, line)) = above.into_iter().chain(below).find(is_row) {
        return Err(ReadErrorKind::Unexpected(excerpt(line)).at(text, offset));
    }
    match first.label.zip(last.label) {
        Some((top, bottom)) if top.min(bottom) > 1 => {
            Err(ReadErrorKind::PartOfBoard.at(text, last.offset))
        }
        _ => Ok(()),
    }
}

fn has_junction(line: &str) -> bool {
    line.contains(|it| JUNCTIONS.contains(it))
}

/// Parses a line that says which side is to move, such as `O to move` or `White's turn`.
fn side_to_move(line: &str) -> Option<Glyph> {
    let line = line.to_lowercase();
    let words = || line.split(|it: char| !it.is_ascii_alphabetic());
    let has = |wanted: &[&str]| words().any(|word| wanted.contains(&word));
    let is_about_turn = has(&["move", "moves", "play", "plays", "turn", "first", "win"])
        || ["先", "走", "轮到"].iter().any(|word| line.contains(word));
    let sides = [
        (has(&["x"]), Glyph::Letter(Side::X)),
        (has(&["o"]), Glyph::Letter(Side::O)),
        (has(&["black"]) || line.contains('黑'), Glyph::Stone(Side::X)),
        (has(&["white"]) || line.contains('白'), Glyph::Stone(Side::O)),
    ];
    match Vec::from_iter(sides.into_iter().filter_map(|(is_named, side)| is_named.then_some(side)))
        [..]
    {
        _ if !is_about_turn || has(&["last"]) => None,
        // A line may name both a letter and a colour, as in `Black (X) to move`.
        [side] | [Glyph::Letter(_), side @ Glyph::Stone(_)] => Some(side),
        _ => None,
    }
}

/// Returns the position as a diagram with row and column labels, which [`read`] accepts.
pub(crate) fn write(game: &Game) -> String {
    let rules = game.rules();
    let across = |symbol: &dyn Fn(usize) -> char| list::join((0..rules.width()).map(symbol));
    let row = |row| {
        let symbol = |column| {
            game.stone(Point::clamped(column, row)).map_or('.', |it| ['x', 'o'][it.index()])
        };
        format!("{:>2} {}\n", row + 1, across(&symbol))
    };
    let rows: String = (0..rules.height()).rev().map(row).collect();
    format!("{rows}   {}", across(&|column| Point::clamped(column, 0).letter()))
}
