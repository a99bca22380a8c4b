//! Draws the board as lines of ASCII.

use crate::engine::{Game, Point, Side};
use crate::ui::text::PlacementText;
use crate::ui::text::opening::letter;

/// Draws the board in a `+---+` frame, with the columns' letters below and the rows' numbers on the
/// left. A forbidden point shows `#`.
pub fn with_points(game: &Game) -> String {
    framed(game, &[], |row| [(row + 1).to_string(), String::new()])
}

/// Draws the board for a player who types moves. The numbers above and on the left are for `ROW
/// COLUMN`; the labels below and on the right are for points. Offered fifth moves show as letters.
pub fn for_typing(game: &Game, offers: &[Point]) -> String {
    let rules = game.rules();
    // Where a move is only a column, the rows need no numbers from the top.
    let has_row_numbers = !PlacementText::of(rules.rule()).column_is_a_move;
    let from_top = |row: usize| {
        if has_row_numbers { (rules.height() - row).to_string() } else { String::new() }
    };
    let columns: String = (1..=rules.width()).map(|column| format!("{column:>4}")).collect();
    format!("  {columns}\n{}", framed(game, offers, |row| [from_top(row), format!(" {}", row + 1)]))
}

/// Draws the grid. `labels` returns the text to the left and to the right of a row.
fn framed(game: &Game, offers: &[Point], labels: impl Fn(usize) -> [String; 2]) -> String {
    let rules = game.rules();
    let forbidden: Vec<Point> = game.forbidden().map(|(point, _)| point).collect();
    let across = |cell: &dyn Fn(usize) -> String| (0..rules.width()).map(cell).collect::<String>();
    let frame = format!("   {}+\n", across(&|_| "+---".into()));

    let mut text = frame.clone();
    for row in (0..rules.height()).rev() {
        let cells = across(&|column| {
            let point = Point::clamped(column, row);
            let sign = match (game.stone(point), offers.iter().position(|&it| it == point)) {
                (Some(Side::X), _) => 'X',
                (Some(Side::O), _) => 'O',
                (None, Some(index)) => letter(index),
                (None, None) if forbidden.contains(&point) => '#',
                (None, None) => ' ',
            };
            format!("| {sign} ")
        });
        let [left, right] = labels(row);
        text += &format!("{left:>2} {cells}|{right}\n{frame}");
    }
    text + &format!("  {}", across(&|column| format!("{:>4}", char::from(b'a' + column as u8))))
}
