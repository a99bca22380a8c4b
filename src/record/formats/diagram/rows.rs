//! Finds the rows of diagrams among the lines of a text.

use crate::engine::Side;
use crate::record::common::lines::lines;
use crate::record::common::list;

/// The minimum number of rows and columns. Anything smaller is probably not a board.
const MIN_SIDE: usize = 3;
/// The characters that an email or a Go wiki puts before each line.
const QUOTES: [char; 3] = ['>', '$', ' '];
/// The box-drawing characters at which lines meet.
pub const JUNCTIONS: &str = "┌┬┐├┼┤└┴┘┏┯┓┠┨┗┷┛┳┣╋┫┻╔╤╗╟╢╚╧╝╦╠╬╣╩╭╮╰╯";
const LINES_ACROSS: &str = "─━═";
const LINES_DOWN: [char; 3] = ['│', '┃', '║'];

/// The meaning of one character of a diagram.
#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Free,
    /// An `x` or an `o`. Either letter may stand for Black.
    Letter(Side),
    /// A symbol with a definite colour, such as `●`.
    Stone(Side),
    /// A `*` or `#`: a black stone if the diagram has white stones and no other black ones, and
    /// otherwise a star point or a forbidden point.
    Star,
}

/// One row of a diagram.
pub struct Row {
    pub offset: usize,
    /// The row's number, if the diagram shows one.
    pub label: Option<usize>,
    pub cells: Vec<Glyph>,
}

/// Returns the rows of each board in a text. A board ends at a line that is not a row, or at a
/// blank line once it is square.
pub fn boards(text: &str) -> impl Iterator<Item = Vec<Row>> {
    let unquoted = || lines(text).map(|(offset, line)| (offset, line.trim_start_matches(QUOTES)));
    // A line of dashes is part of the frame, unless the diagram also uses dashes for free points.
    let has_stone = |row: Row| row.cells.iter().any(|&cell| cell != Glyph::Free);
    let has_dashes = unquoted()
        .any(|it| it.1.contains('-') && !it.1.contains('.') && row(it).is_some_and(has_stone));
    // In a drawn grid the points are the intersections, unless the stones are between the lines.
    let is_drawn = |it: char| JUNCTIONS.contains(it) || LINES_ACROSS.contains(it) || it == ' ';
    let has_cells = unquoted().any(|it| {
        it.1.contains(LINES_DOWN)
            && !it.1.contains(|it| JUNCTIONS.contains(it))
            && it.1.chars().any(|it| glyph(it).is_some())
    });
    let is_frame = move |line: &str| {
        let is_part_of_grid = match has_cells {
            true => line.chars().all(is_drawn),
            false => line.chars().all(|it| LINES_DOWN.contains(&it) || it.is_whitespace()),
        };
        let is_rule =
            line.contains('=') || (line.contains('-') && (!has_dashes || line.contains('+')));
        (is_part_of_grid && !line.is_empty())
            || (is_rule && line.chars().all(|it| "+-=| ".contains(it)))
    };
    let mut rows = unquoted().filter(move |(_, line)| !is_frame(line)).map(row).peekable();
    std::iter::from_fn(move || {
        let mut board = vec![rows.find_map(|row| row)?];
        let goes_on = |board: &[Row], next: &Row| {
            let above = text[..next.offset].lines().next_back();
            board.len() != board[0].cells.len() || above.is_none_or(|it| !it.trim().is_empty())
        };
        while let Some(row) = rows.next_if(|row| row.as_ref().is_some_and(|it| goes_on(&board, it)))
        {
            board.extend(row);
        }
        Some(board)
    })
    .filter(|board| board.len() >= MIN_SIDE)
}

/// Parses a line as a row, or returns `None` if it is not one.
fn row((offset, line): (usize, &str)) -> Option<Row> {
    let mut line = list::narrow(line);
    if !line.is_ascii() {
        line = line.replace(LINES_DOWN, "|").replace(|it| LINES_ACROSS.contains(it), "").into();
    }
    let inside = line.trim_matches(|it: char| it.is_ascii_digit() || it.is_whitespace());
    let cells =
        boxes(inside).or_else(|| symbols(inside)).filter(|cells| cells.len() >= MIN_SIDE)?;
    let mut numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    Some(Row { offset, label: numbers.next().and_then(|label| label.parse().ok()), cells })
}

/// Parses cells separated by `|`, where a free cell may be blank. The outer bars are optional, as
/// in a tic-tac-toe grid.
fn boxes(row: &str) -> Option<Vec<Glyph>> {
    let inner =
        row.strip_prefix('|').and_then(|it| it.strip_suffix('|')).filter(|it| it.contains('|'));
    let one = |text| match symbols(text)?[..] {
        [] => Some(Glyph::Free),
        [cell] => Some(cell),
        _ => None,
    };
    inner.unwrap_or(row).split('|').map(one).collect()
}

fn glyph(symbol: char) -> Option<Glyph> {
    match symbol {
        '.' | '·' | '・' | '+' | '_' | '-' => Some(Glyph::Free),
        '*' | '#' => Some(Glyph::Star),
        'x' | 'X' | '×' => Some(Glyph::Letter(Side::X)),
        'o' | 'O' => Some(Glyph::Letter(Side::O)),
        '●' | '⚫' | '@' => Some(Glyph::Stone(Side::X)),
        '○' | '◯' | '⚪' => Some(Glyph::Stone(Side::O)),
        _ => (!symbol.is_ascii() && JUNCTIONS.contains(symbol)).then_some(Glyph::Free),
    }
}

/// Parses a row that has one character per point, ignoring spaces and separators.
fn symbols(row: &str) -> Option<Vec<Glyph>> {
    // Among dots, a comma with spaces around it is a star point. Any other comma is a separator.
    let row = if row.contains(" , ") && row.contains(" . ") { &row.replace(',', ".") } else { row };
    row.chars()
        .filter(|it| !it.is_whitespace() && !"|,;:()[]\"\u{fe0f}".contains(*it))
        .map(glyph)
        .collect()
}
