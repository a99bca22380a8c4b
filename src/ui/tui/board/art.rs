//! The letters X and O as text art of any size.

use crate::engine::Side;

/// Returns the rows of a side's letter for a cell of this height. No row is wider than the cell.
pub fn letter(side: Side, height: u16, ascii: bool) -> Vec<String> {
    let height = usize::from(height);
    match (side, height, ascii) {
        (_, ..=1, _) => vec![format!(" {side} ")],
        (Side::X, ..=2, false) => vec!["▝▚▞▘".into(), "▗▞▚▖".into()],
        (Side::O, ..=2, false) => vec!["▗▀▀▖".into(), "▝▄▄▘".into()],
        (Side::X, ..=2, true) => vec![r"\/".into(), r"/\".into()],
        (Side::O, ..=2, true) => vec!["/^^\\".into(), "\\__/".into()],
        (_, _, true) => in_letters(side, height, &side.to_string()),
        _ => in_half_blocks(side, height),
    }
}

/// Returns the rows of a preview of a letter. Its characters look faint even without colour.
pub fn ghost(side: Side, height: u16, ascii: bool) -> Vec<String> {
    match height {
        ..=2 => vec![format!(" {side} ").to_lowercase()],
        _ => in_letters(side, height.into(), if ascii { ":" } else { "░" }),
    }
}

/// Returns whether a letter that is `size` pixels tall covers the pixel at (`x`, `y`) from its
/// centre.
fn covers(side: Side, size: usize, x: f32, y: f32) -> bool {
    let (x, y, size) = (x.abs(), y.abs(), size as f32);
    match side {
        Side::X if size < 8.0 => x == y,
        Side::X => (y - size / 14.0..=y + (size / 14.0).max(1.0)).contains(&x),
        Side::O => (size / 2.0 - (size / 6.0).max(1.2)..=size / 2.0).contains(&x.hypot(y)),
    }
}

/// Returns the signed distance of pixel `index` from the centre of a run of `count` pixels.
fn offset(index: usize, count: usize) -> f32 {
    index as f32 - (count - 1) as f32 / 2.0
}

/// Draws a letter with half blocks, so that each character holds two square pixels.
fn in_half_blocks(side: Side, height: usize) -> Vec<String> {
    let (size, width) = (2 * (height - height / 4), 2 * height);
    let is_on = |x, y| {
        let (x, y) = (offset(x, width), offset(y, 2 * height));
        y.abs() < size as f32 / 2.0 && covers(side, size, x, y)
    };
    let character = |x, row| match (is_on(x, 2 * row), is_on(x, 2 * row + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..height).map(|row| (0..width).map(|x| character(x, row)).collect()).collect()
}

/// Returns the rows of a large X or O. Each pixel is the character `letter` written twice, so that
/// it looks square.
fn in_letters(side: Side, height: usize, letter: &str) -> Vec<String> {
    let size = if height < 6 { height } else { height - 2 };
    let (last, on) = (size - 1, &*letter.repeat(2));
    let pixel = |x: usize, y: usize| match side {
        Side::X if x == y || x + y == last => on,
        Side::O if size < 6 && x.is_multiple_of(last) != y.is_multiple_of(last) => on,
        Side::O if size >= 6 && covers(side, size, offset(x, size), offset(y, size)) => on,
        _ => "  ",
    };
    (0..size).map(|y| (0..size).map(|x| pixel(x, y)).collect()).collect()
}
