//! Drawing a round disc of any size with block characters.

use ratatui::layout::Size;
use ratatui::style::Style;

use super::geometry::Geometry;
use crate::engine::Point;
use crate::picture::colours::Colour;
use crate::ui::tui::canvas::Canvas;

/// One character of a disc.
struct Glyph {
    /// The column, counted like `y` from the top left corner of the disc's cell.
    x: u16,
    y: u16,
    symbol: &'static str,
    /// True if the background has the disc's colour and the symbol draws what surrounds the disc.
    is_inverse: bool,
}

/// Draws a disc of the given colour on each point. `diameter` is a fraction of a cell's height.
pub fn draw(
    canvas: &mut Canvas,
    grid: &Geometry,
    diameter: f32,
    discs: impl Iterator<Item = (Point, Colour)>,
) {
    let (palette, glyphs) = (canvas.palette, glyphs(grid.cell, diameter));
    for (point, colour) in discs {
        let cell = grid.cell(point);
        for glyph in &glyphs {
            let (x, y) = (cell.x + glyph.x, cell.y + glyph.y);
            let style = match glyph {
                Glyph { is_inverse: true, .. } => {
                    Style { fg: Some(canvas.buffer[(x, y)].bg), ..palette.bg(colour) }
                }
                // A background of the same colour hides any gap that a font leaves between rows.
                Glyph { symbol: "█", .. } => palette.fg(colour).patch(palette.bg(colour)),
                _ => palette.fg(colour),
            };
            canvas.put_over(x, y, glyph.symbol, style);
        }
    }
}

/// Draws a dot in the exact centre of a point, on the colour `background`.
pub fn dot(canvas: &mut Canvas, grid: &Geometry, point: Point, colour: Colour, background: Colour) {
    let (palette, middle) = (canvas.palette, grid.middle(point));
    canvas.put(middle.x, middle.y, "●", palette.fg(colour).patch(palette.bg(background)));
}

/// Returns the block characters that best approximate a disc in a cell of this size.
fn glyphs(cell: Size, diameter: f32) -> Vec<Glyph> {
    // The radius is in columns. A row is as tall as two columns are wide.
    let radius = f32::from(cell.height) * diameter;
    let blocks = blocks();
    let glyph = |(x, y): (u16, u16)| {
        let wanted = mask(|across, down| {
            let across = f32::from(x) + across - f32::from(cell.width) / 2.0;
            across.hypot(2.0 * (f32::from(y) + down) - f32::from(cell.height)) <= radius
        });
        let both =
            blocks.iter().flat_map(|&(symbol, on)| [(symbol, false, on), (symbol, true, !on)]);
        let (symbol, is_inverse, on) = both.min_by_key(|it| (it.2 ^ wanted).count_ones())?;
        (on != 0).then_some(Glyph { x, y, symbol, is_inverse })
    };
    (0..cell.height).flat_map(|y| (0..cell.width).map(move |x| (x, y))).filter_map(glyph).collect()
}

/// Returns the block characters, each with the [`mask`] of the area that it covers. Fonts have
/// partial blocks in eighths only from the bottom and from the left.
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

/// Samples a character's area on an 8x8 grid and returns one bit for each sample. `is_on` takes the
/// distances from the left and from the top, as fractions of the character.
fn mask(is_on: impl Fn(f32, f32) -> bool) -> u64 {
    let place = |index: u8| (f32::from(index) + 0.5) / 8.0;
    (0..64).filter(|bit| is_on(place(bit % 8), place(bit / 8))).fold(0, |all, bit| all | 1 << bit)
}
