//! A wooden board with black and white stones.

use super::composer::{Composer, MarkInks};
use super::drawing::Drawing;
use super::ground::Ground;
use super::layout::Area;
use super::sprite::{Ink, Sprite};
use crate::engine::Point;
use crate::picture::colours::{BLACK, BoardColours, SPOT, WHITE};
use crate::picture::style::{BoardStyle, is_star};

pub fn compose(mut art: Composer, colours: &BoardColours) -> Drawing {
    let (scene, layout) = (art.scene, art.layout);
    let (diameter, wood) = (layout.percent(95), Ink::from(colours.background));
    art.bevel();
    for &point in &scene.shaded {
        art.fill(layout.cell(point), Ink::from(colours.shade).opacity(75));
    }
    grid(&mut art, Ink::from(colours.star).mixed(Ink::BLACK, 35));
    art.label_columns(BoardStyle::Stones, colours.label.into(), colours.cursor.into());
    art.label_rows(colours.label.into(), Some(colours.cursor.into()));

    let top_row = layout.rules.height() - 1;
    for (point, _) in scene.pieces(top_row) {
        let [x, y] = layout.centre(point);
        art.add_at([x + layout.percent(4), y + layout.percent(6)], Sprite::Shadow { diameter });
    }
    art.strike_through(colours.win.into());
    for (point, side) in scene.pieces(top_row) {
        art.add(point, Sprite::Stone { diameter, side });
    }
    // A preview is flat and has no shadow, which tells it from a stone and keeps it small to send.
    for (point, side) in scene.ghosts() {
        let ink = wood.mixed([BLACK, WHITE][side.index()].into(), 62);
        art.add(point, Sprite::Dot { diameter: layout.percent(88), ink });
    }
    let on_stones = [WHITE.into(), BLACK.into()];
    let inks = MarkInks {
        backing: wood,
        best: colours.win.into(),
        plain: colours.label.into(),
        good: colours.good.into(),
        bad: colours.bad.into(),
        on_ghosts: on_stones,
    };
    art.marks(diameter, &inks);
    art.captions(diameter, on_stones, SPOT.into());
    art.highlights(diameter, colours.win.into());
    if let Some(point) = scene.cursor {
        cursor(&mut art, point, colours.cursor.into());
    }
    art.finish(Ground::Wood(wood))
}

/// Draws the corners of a square around a point. Each arm is a sprite of its own, so that the stone
/// between them need not be sent again when the cursor moves.
fn cursor(art: &mut Composer, point: Point, ink: Ink) {
    let ([x, y], reach) = (art.layout.centre(point), art.layout.percent(50));
    let (length, pen) = (art.layout.percent(26), art.layout.percent(7).max(2));
    // A dark edge keeps the cursor visible on wood and on stones of both colours.
    for (edge, ink) in [(1, ink.mixed(Ink::BLACK, 75)), (0, ink)] {
        for [width, height] in [[length, pen], [pen, length]] {
            for left in [x - reach, x + reach + 1 - width] {
                for top in [y - reach, y + reach + 1 - height] {
                    let (width, height) = (width + 2 * edge, height + 2 * edge);
                    art.fill(Area { left: left - edge, top: top - edge, width, height }, ink);
                }
            }
        }
    }
}

/// Draws the lines, of which the outer four are thicker, and the star points.
fn grid(art: &mut Composer, ink: Ink) {
    let (layout, rules) = (art.layout, art.layout.rules);
    let (last_column, last_row) = (rules.width() - 1, rules.height() - 1);
    let [left, bottom] = layout.centre(Point::clamped(0, 0));
    let [right, top] = layout.centre(Point::clamped(last_column, last_row));
    let thin = (layout.percent(100) / 44).max(1);
    let style = |is_outer| if is_outer { (thin + 1, ink) } else { (thin, ink.opacity(70)) };
    for column in 0..=last_column {
        let (width, ink) = style(column == 0 || column == last_column);
        let left = layout.centre(Point::clamped(column, 0))[0] - width / 2;
        art.fill(Area { left, top, width, height: bottom - top + 1 }, ink);
    }
    for row in 0..=last_row {
        let (height, ink) = style(row == 0 || row == last_row);
        let (top, left) =
            (layout.centre(Point::clamped(0, row))[1] - height / 2, left - height / 2);
        art.fill(Area { left, top, width: right - left + height - height / 2, height }, ink);
    }
    for point in rules.points().filter(|&point| is_star(rules, point)) {
        art.add(point, Sprite::Dot { diameter: layout.percent(17).max(4) | 1, ink });
    }
}
