//! A round stone of any size, in block characters.

use ratatui::layout::Size;
use ratatui::style::Style;

use super::geometry::Geometry;
use crate::engine::Point;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::skins::Ink;

/// One character of the stone.
struct Piece {
    /// From the top left corner of the stone's cell.
    x: u16,
    y: u16,
    symbol: &'static str,
    /// Whether the symbol is what lies around the stone, and its background the stone.
    is_inverse: bool,
}

/// The `diameter` is a share of a cell's height.
pub fn draw(
    canvas: &mut Canvas,
    grid: &Geometry,
    diameter: f32,
    discs: impl Iterator<Item = (Point, Ink)>,
) {
    let (palette, pieces) = (canvas.palette, pieces(grid.cell, diameter));
    for (point, ink) in discs {
        let cell = grid.cell(point);
        for piece in &pieces {
            let (x, y) = (cell.x + piece.x, cell.y + piece.y);
            let style = match piece {
                Piece { is_inverse: true, .. } => {
                    Style { fg: Some(canvas.buffer[(x, y)].bg), ..palette.on(ink) }
                }
                // Its own background closes any gap that a font leaves between rows.
                Piece { symbol: "█", .. } => palette.ink(ink).patch(palette.on(ink)),
                _ => palette.ink(ink),
            };
            canvas.over(x, y, piece.symbol, style);
        }
    }
}

/// A dot in the very middle of a point.
pub fn dot(canvas: &mut Canvas, grid: &Geometry, point: Point, ink: Ink, ground: Ink) {
    let (palette, middle) = (canvas.palette, grid.middle(point));
    let style = |ink, ground| palette.ink(ink).patch(palette.on(ground));
    if grid.is_between_rows() {
        canvas.put(middle.x, middle.y, "▂", style(ink, ground));
        canvas.put(middle.x, middle.y + 1, "▆", style(ground, ink));
    } else {
        canvas.put(middle.x, middle.y, "●", style(ink, ground));
    }
}

fn pieces(cell: Size, diameter: f32) -> Vec<Piece> {
    // In columns, of which a row is two.
    let radius = f32::from(cell.height) * diameter;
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
