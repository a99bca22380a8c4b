//! A small font of pen strokes, for coordinates, move numbers and marks.

use std::collections::HashMap;
use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Rect, Transform};

/// The height of a capital, in the font's units.
const CAPITAL: f32 = 10.0;
/// The distance between the paths of neighbouring characters, in the font's units.
const GAP: f32 = 2.7;
const SPACE: f32 = 1.5;

struct Glyph {
    path: Path,
    /// The largest x to which the pen moves.
    width: f32,
    is_filled: bool,
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/stroke-font.txt").lines();
    let parsed = lines.filter(|line| !line.starts_with('#')).map(glyph);
    parsed.collect::<Option<_>>().expect("the built-in font is valid")
});

/// Parses one line of the font's file.
fn glyph(line: &str) -> Option<(char, Glyph)> {
    let (character, commands) = line.split_once(' ')?;
    let (mut pen, mut width, mut is_filled) = (PathBuilder::new(), 0.0f32, false);
    for command in commands.split(' ') {
        let (name, numbers) = command.split_at(1);
        let numbers = numbers.split_terminator(',').map(|it| it.parse().ok());
        match (name, &*numbers.collect::<Option<Vec<f32>>>()?) {
            ("M", &[x, y]) => {
                pen.move_to(x, y);
                width = width.max(x);
            }
            ("L", &[x, y]) => pen.line_to(x, y),
            ("Q", &[via_x, via_y, x, y]) => pen.quad_to(via_x, via_y, x, y),
            ("O", &[x, y, across, down]) => {
                pen.push_oval(Rect::from_ltrb(x - across, y - down, x + across, y + down)?)
            }
            ("Z", []) => pen.close(),
            ("F", []) => is_filled = true,
            _ => return None,
        }
    }
    let path = pen.finish()?;
    let width = width.max(path.compute_tight_bounds().unwrap_or(path.bounds()).right());
    Some((character.parse().ok()?, Glyph { path, width, is_filled }))
}

/// Returns the width of `text` as a multiple of a capital's height, or `None` if the font lacks one
/// of its characters.
pub fn width(text: &str) -> Option<f32> {
    let advance = |it| if it == ' ' { Some(SPACE) } else { Some(GLYPHS.get(&it)?.width) };
    let total: Option<f32> = text.chars().map(|it| Some(advance(it)? + GAP)).sum();
    Some((total? - GAP).max(0.0) / CAPITAL)
}

/// Returns the paths of `text`, centred on the origin with capitals `height` high. Each comes with
/// whether it is filled.
pub fn paths(text: &str, height: f32) -> impl Iterator<Item = (Path, bool)> {
    let (scale, mut x) = (height / CAPITAL, -width(text).unwrap_or(0.0) * CAPITAL / 2.0);
    text.chars().filter_map(move |character| {
        let glyph = GLYPHS.get(&character);
        let place = Transform::from_translate(x, -CAPITAL / 2.0).post_scale(scale, scale);
        x += glyph.map_or(SPACE, |it| it.width) + GAP;
        Some((glyph?.path.clone().transform(place)?, glyph?.is_filled))
    })
}
