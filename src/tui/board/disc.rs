//! A round stone of any size, in block characters.

use ratatui::layout::Size;

/// So much of its cell's height or width, whichever is less, leaves a gap between stones.
const DIAMETER: f32 = 0.95;

/// One character of the stone.
#[derive(Clone, Copy)]
pub struct Piece {
    /// From the top left corner of the stone's cell.
    pub x: u16,
    pub y: u16,
    pub symbol: &'static str,
    /// Whether the symbol is what lies around the stone, and its background the stone.
    pub is_inverse: bool,
}

/// The characters of a stone in a cell of this size, among stones so far apart.
pub fn pieces(cell: Size, pitch: Size) -> Vec<Piece> {
    // In columns, of which a row is two.
    let radius = f32::from(pitch.width.min(2 * pitch.height)) * DIAMETER / 2.0;
    let blocks = blocks();
    let piece = |(x, y): (u16, u16)| {
        let wanted = mask(|across, down| {
            let across = f32::from(x) + across - f32::from(cell.width) / 2.0;
            across.hypot(2.0 * (f32::from(y) + down) - f32::from(cell.height)) <= radius
        });
        let both =
            blocks.iter().flat_map(|&(symbol, on)| [(symbol, false, on), (symbol, true, !on)]);
        let (symbol, is_inverse, on) = both.min_by_key(|it| (it.2 ^ wanted).count_ones())?;
        (on != 0).then_some(Piece { x, y, symbol, is_inverse })
    };
    (0..cell.height).flat_map(|y| (0..cell.width).map(move |x| (x, y))).filter_map(piece).collect()
}

/// Block characters with what they cover. Fonts have eighths only from below and from the left.
fn blocks() -> Vec<(&'static str, u64)> {
    let eighths = (1..).map(|count| count as f32 / 8.0);
    let mut blocks = vec![("█", u64::MAX)];
    let from_below = ["▁", "▂", "▃", "▄", "▅", "▆", "▇"].into_iter().zip(eighths.clone());
    blocks.extend(from_below.map(|(symbol, part)| (symbol, mask(|_, down| down > 1.0 - part))));
    let from_left = ["▏", "▎", "▍", "▌", "▋", "▊", "▉"].into_iter().zip(eighths);
    blocks.extend(from_left.map(|(symbol, part)| (symbol, mask(|across, _| across < part))));
    for (symbol, is_right, is_low) in
        [("▘", false, false), ("▝", true, false), ("▖", false, true), ("▗", true, true)]
    {
        blocks
            .push((symbol, mask(|across, down| (across > 0.5, down > 0.5) == (is_right, is_low))));
    }
    blocks
}

/// A bit for each of eight by eight places in a character, given as fractions of it.
fn mask(is_on: impl Fn(f32, f32) -> bool) -> u64 {
    let place = |index: u8| (f32::from(index) + 0.5) / 8.0;
    (0..64).filter(|bit| is_on(place(bit % 8), place(bit / 8))).fold(0, |all, bit| all | 1 << bit)
}
