//! The board as lines of ASCII.

use crate::engine::{Game, Point, Side};
use crate::ui::text::opening::letter;

/// The board in a `+---+` frame, with the letters and numbers of points below it and on its left. A
/// forbidden point shows `#`.
pub fn with_points(game: &Game) -> String {
    framed(game, &[], |row| [(row + 1).to_string(), String::new()])
}

/// For playing. Above and on the left are the numbers of `ROW COLUMN`; below and on the right, the
/// letters and numbers of points. Offered fifth moves show their letters.
pub fn for_typing(game: &Game, offers: &[Point]) -> String {
    let rules = game.rules();
    // Under gravity no move names a row from the top.
    let from_top = |row: usize| {
        if rules.has_gravity() { String::new() } else { (rules.height() - row).to_string() }
    };
    let columns: String = (1..=rules.width()).map(|column| format!("{column:>4}")).collect();
    format!("  {columns}\n{}", framed(game, offers, |row| [from_top(row), format!(" {}", row + 1)]))
}

/// `labels` gives what stands to the left and right of a row.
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
