//! The board as lines of ASCII.

use crate::engine::{Game, Point, Side};

/// The board in a `+---+` frame. Above and on the left are the numbers of `ROW COLUMN`; below and
/// on the right, the letters and numbers of points. A forbidden point shows `#`.
pub fn framed(game: &Game) -> String {
    let rules = game.rules();
    let forbidden: Vec<Point> = game.forbidden().map(|(point, _)| point).collect();
    let across = |cell: &dyn Fn(usize) -> String| (0..rules.width()).map(cell).collect::<String>();
    let frame = format!("   {}+\n", across(&|_| "+---".into()));

    let mut text = format!("  {}\n{frame}", across(&|column| format!("{:>4}", column + 1)));
    for row in (0..rules.height()).rev() {
        let cells = across(&|column| {
            let point = Point::clamped(column, row);
            match game.stone(point) {
                Some(Side::X) => "| X ",
                Some(Side::O) => "| O ",
                None if forbidden.contains(&point) => "| # ",
                None => "|   ",
            }
            .into()
        });
        // Under gravity no move names a row from the top.
        let from_top =
            if rules.has_gravity() { String::new() } else { (rules.height() - row).to_string() };
        text += &format!("{from_top:>2} {cells}| {}\n{frame}", row + 1);
    }
    text + &format!("  {}", across(&|column| format!("{:>4}", char::from(b'a' + column as u8))))
}
