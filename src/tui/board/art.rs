//! X and O drawn large, for cells of two rows or more.

use crate::engine::Side;

/// The rows of a mark for a cell of this height. Each is narrower than the cell.
pub fn mark(side: Side, height: u16, ascii: bool) -> Vec<String> {
    let height = usize::from(height);
    match (side, height, ascii) {
        (Side::X, ..=2, false) => vec!["╲╱".into(), "╱╲".into()],
        (Side::O, ..=2, false) => vec!["╭──╮".into(), "╰──╯".into()],
        (Side::X, ..=2, true) => vec![r"\/".into(), r"/\".into()],
        (Side::O, ..=2, true) => vec!["/^^\\".into(), "\\__/".into()],
        (_, _, true) => in_letters(side, if height < 6 { height } else { height - 2 }),
        _ => in_half_blocks(side, height),
    }
}

/// Whether the mark covers this pixel of a square of `size` pixels.
fn covers(side: Side, size: usize, x: usize, y: usize) -> bool {
    let radius = size as f32 / 2.0;
    let [x, y] = [x, y].map(|along| (along as f32 + 0.5 - radius).abs());
    match side {
        Side::X => (x - y).abs() <= size as f32 / 8.0 && x + y <= size as f32 * 0.9,
        Side::O => (radius - size as f32 / 5.0..=radius).contains(&x.hypot(y)),
    }
}

/// Two square pixels to a character.
fn in_half_blocks(side: Side, height: usize) -> Vec<String> {
    let margin = height / 4;
    let size = 2 * (height - margin);
    let is_on =
        |x, y: usize| (margin..margin + size).contains(&y) && covers(side, size, x, y - margin);
    let character = |x, row| match (is_on(x, 2 * row), is_on(x, 2 * row + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..height).map(|row| (0..size).map(|x| character(x, row)).collect()).collect()
}

/// Two letters to a square pixel.
fn in_letters(side: Side, size: usize) -> Vec<String> {
    let last = size - 1;
    let pixel = |x: usize, y: usize| match side {
        Side::X if x == y || x + y == last => "XX",
        Side::O if size < 6 && x.is_multiple_of(last) != y.is_multiple_of(last) => "OO",
        Side::O if size >= 6 && covers(side, size, x, y) => "OO",
        _ => "  ",
    };
    (0..size).map(|y| (0..size).map(|x| pixel(x, y)).collect()).collect()
}
