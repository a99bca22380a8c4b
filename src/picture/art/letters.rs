//! X and O in a grid on paper. Only files use this: the full screen keeps its box-drawn grid.

use super::composer::{Composer, MarkInks};
use super::drawing::Drawing;
use super::ground::Ground;
use super::layout::Area;
use super::sprite::{Ink, Sprite};
use crate::engine::Side;
use crate::picture::style::BoardStyle;

const PAPER: Ink = Ink::rgb(0xfaf6ea);
const PENCIL: Ink = Ink::rgb(0x33302a);
/// The colours of X and of O.
const PENS: [Ink; 2] = [Ink::rgb(0xd23c30), Ink::rgb(0x1f66c0)];
const GREEN: Ink = Ink::rgb(0x3fae5a);

pub fn compose(mut art: Composer) -> Drawing {
    let (scene, layout) = (art.scene, art.layout);
    art.strike_through(GREEN.opacity(60));
    let (cells, thickness) = (layout.cells(), layout.percent(2));
    for column in 0..=layout.rules.width() as i32 {
        let (left, height) = (cells.left + column * layout.pitch[0], cells.height + thickness);
        art.fill(Area { left, width: thickness, height, ..cells }, PENCIL);
    }
    for row in 0..=layout.rules.height() as i32 {
        art.fill(
            Area { top: cells.top + row * layout.pitch[1], height: thickness, ..cells },
            PENCIL,
        );
    }
    art.label_columns(BoardStyle::Letters, PENCIL, PAPER);
    art.label_rows(PENCIL, None);

    let (arm, pen) = (layout.percent(21), layout.percent(9));
    for (point, side) in scene.pieces(layout.rules.height() - 1) {
        let ([x, y], ink) = (layout.centre(point), PENS[side.index()]);
        match side {
            Side::X => {
                art.add_at([x - arm, y - arm], Sprite::Line { to: [2 * arm, 2 * arm], pen, ink });
                art.add_at([x - arm, y + arm], Sprite::Line { to: [2 * arm, -2 * arm], pen, ink });
            }
            Side::O => art.add(point, Sprite::Ring { diameter: layout.percent(56), pen, ink }),
        }
    }
    let inks = MarkInks {
        backing: PAPER,
        best: GREEN,
        plain: PENCIL,
        good: GREEN,
        bad: PENS[0],
        on_ghosts: PENS,
    };
    art.marks(layout.percent(85), &inks);
    // A caption would hide its letter, so it stands in the corner of the box.
    for (mark, _) in &scene.captions {
        let (cell, inset) = (layout.cell(mark.point), layout.percent(15));
        let corner = [cell.left + inset, cell.top + inset];
        art.add_at(corner, Sprite::Dot { diameter: inset * 3 / 2, ink: PAPER });
        art.write_at(corner, mark, 2 * inset, PENCIL);
    }
    art.finish(Ground::Flat(PAPER))
}
