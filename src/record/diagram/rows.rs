//! Finding the rows of boards among the lines of a text.

use crate::engine::Side;
use crate::record::list;
use crate::record::parsed::lines;

/// Fewer rows or columns than this are more likely something else.
const LEAST: usize = 3;
/// What a mail or a go wiki puts before each line.
const QUOTES: [char; 3] = ['>', '$', ' '];
/// The box-drawing characters at which lines meet.
pub const JUNCTIONS: &str = "┌┬┐├┼┤└┴┘┏┯┓┠┨┗┷┛┳┣╋┫┻╔╤╗╟╢╚╧╝╦╠╬╣╩╭╮╰╯";
const LINES_ACROSS: &str = "─━═";
const LINES_DOWN: [char; 3] = ['│', '┃', '║'];

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Free,
    /// Either letter may stand for Black.
    Letter(Side),
    Stone(Side),
    /// Black where nothing else is, and otherwise a star point or a forbidden one.
    Star,
}

pub struct Row {
    pub offset: usize,
    pub label: Option<usize>,
    pub cells: Vec<Glyph>,
}

/// The runs of rows in a text. A run ends at a line of words, or when it is square and a gap follows.
pub fn boards(text: &str) -> impl Iterator<Item = Vec<Row>> {
    let unquoted = || lines(text).map(|(offset, line)| (offset, line.trim_start_matches(QUOTES)));
    // A line of dashes is part of the frame, unless dashes stand between the stones too.
    let has_stone = |row: Row| row.cells.iter().any(|&cell| cell != Glyph::Free);
    let has_dashes = unquoted()
        .any(|it| it.1.contains('-') && !it.1.contains('.') && row(it).is_some_and(has_stone));
    // Drawn lines meet at the points, unless the signs stand between them.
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
    .filter(|board| board.len() >= LEAST)
}

fn row((offset, line): (usize, &str)) -> Option<Row> {
    let mut line = list::narrow(line);
    if !line.is_ascii() {
        line = line.replace(LINES_DOWN, "|").replace(|it| LINES_ACROSS.contains(it), "").into();
    }
    let inside = line.trim_matches(|it: char| it.is_ascii_digit() || it.is_whitespace());
    let cells = boxes(inside).or_else(|| signs(inside)).filter(|cells| cells.len() >= LEAST)?;
    let mut numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    Some(Row { offset, label: numbers.next().and_then(|label| label.parse().ok()), cells })
}

/// Cells between bars, where a free one may be blank. Tic-tac-toe's grid has no outer bars.
fn boxes(row: &str) -> Option<Vec<Glyph>> {
    let inner =
        row.strip_prefix('|').and_then(|it| it.strip_suffix('|')).filter(|it| it.contains('|'));
    let one = |text| match signs(text)?[..] {
        [] => Some(Glyph::Free),
        [cell] => Some(cell),
        _ => None,
    };
    inner.unwrap_or(row).split('|').map(one).collect()
}

fn glyph(sign: char) -> Option<Glyph> {
    match sign {
        '.' | '·' | '・' | '+' | '_' | '-' => Some(Glyph::Free),
        '*' | '#' => Some(Glyph::Star),
        'x' | 'X' | '×' => Some(Glyph::Letter(Side::X)),
        'o' | 'O' => Some(Glyph::Letter(Side::O)),
        '●' | '⚫' | '@' => Some(Glyph::Stone(Side::X)),
        '○' | '◯' | '⚪' => Some(Glyph::Stone(Side::O)),
        _ => (!sign.is_ascii() && JUNCTIONS.contains(sign)).then_some(Glyph::Free),
    }
}

fn signs(row: &str) -> Option<Vec<Glyph>> {
    // A comma with space around it is a star point, and any other parts two cells.
    let row = if row.contains(" , ") && row.contains(" . ") { &row.replace(',', ".") } else { row };
    row.chars()
        .filter(|it| !it.is_whitespace() && !"|,;:()[]\"\u{fe0f}".contains(*it))
        .map(glyph)
        .collect()
}
