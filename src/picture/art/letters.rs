//! X and O in a grid on paper. The full screen uses this only for squared paper, and draws other
//! boards of letters with characters.

use super::composer::{Composer, MarkInks};
use super::drawing::Drawing;
use super::ground::Ground;
use super::layout::Area;
use super::sprite::{Ink, Sprite};
use crate::engine::{Point, Side};
use crate::picture::colours::{self, RULING};
use crate::picture::style::BoardStyle;

const PAPER: Ink = Ink::rgb(colours::PAPER.0);
const PENCIL: Ink = Ink::rgb(0x33302a);
/// The colours of X and of O.
const PENS: [Ink; 2] = [Ink::rgb(0xd23c30), Ink::rgb(0x1f66c0)];
const GREEN: Ink = Ink::rgb(0x3fae5a);
/// The colour of the highlighter that marks the last move.
const YELLOW: Ink = Ink::rgb(0xffd84a);
/// The least side of a box, in pixels, whose corner has room for a caption beside the letter.
const MIN_PITCH_FOR_CORNER: i32 = 56;

pub fn compose(mut art: Composer) -> Drawing {
    let (scene, layout) = (art.scene, art.layout);
    let is_squared = BoardStyle::Letters.is_squared_paper(layout.rules);
    if is_squared {
        highlight(&mut art);
    }
    art.strike_through(GREEN.opacity(60));
    grid(&mut art, if is_squared { RULING.into() } else { PENCIL });
    art.label_columns(BoardStyle::Letters, PENCIL, PENCIL);
    art.label_rows(PENCIL, Some(PENCIL));

    let has_corners = layout.percent(100) >= MIN_PITCH_FOR_CORNER;
    for (point, side) in scene.pieces(layout.rules.height() - 1) {
        let is_under_caption = !has_corners && scene.has_caption(point);
        letter(&mut art, point, side, is_under_caption);
    }
    if let Some((point, side)) = scene.ghost {
        letter(&mut art, point, side, true);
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
    for (mark, side) in &scene.captions {
        if has_corners {
            // A caption would hide its letter, so it stands in the corner of the box.
            let (cell, inset) = (layout.cell(mark.point), layout.percent(15));
            let corner = [cell.left + inset, cell.top + inset];
            art.add_at(corner, Sprite::Dot { diameter: inset * 3 / 2, ink: PAPER });
            art.write_at(corner, mark, 2 * inset, PENCIL);
        } else {
            art.write_at(layout.centre(mark.point), mark, layout.percent(100), PENS[side.index()]);
        }
    }
    if let Some(point) = scene.cursor {
        frame(&mut art, layout.cell(point));
    }
    art.finish(Ground::Flat(PAPER))
}

/// Tints the boxes that an opening allows, the last move's box and those of the highlighted pieces.
fn highlight(art: &mut Composer) {
    let scene = art.scene;
    let last = if scene.is_flashing { YELLOW } else { PAPER.mixed(YELLOW, 55) };
    let shaded = scene.shaded.iter().map(|&point| (point, PAPER.mixed(RULING.into(), 35)));
    let lit = scene.lit.iter().map(|&point| (point, PAPER.mixed(GREEN, 30)));
    for (point, ink) in shaded.chain(scene.last.map(|point| (point, last))).chain(lit) {
        art.fill(art.layout.cell(point), ink);
    }
}

fn grid(art: &mut Composer, ink: Ink) {
    let layout = art.layout;
    let (cells, thickness) = (layout.cells(), layout.percent(2));
    for column in 0..=layout.rules.width() as i32 {
        let (left, height) = (cells.left + column * layout.pitch[0], cells.height + thickness);
        art.fill(Area { left, width: thickness, height, ..cells }, ink);
    }
    for row in 0..=layout.rules.height() as i32 {
        art.fill(Area { top: cells.top + row * layout.pitch[1], height: thickness, ..cells }, ink);
    }
}

/// Draws a side's letter. A faint one is a preview, or lies under a caption.
fn letter(art: &mut Composer, point: Point, side: Side, is_faint: bool) {
    let (layout, solid) = (art.layout, PENS[side.index()]);
    let ink = if is_faint { PAPER.mixed(solid, 28) } else { solid };
    let ([x, y], arm, pen) = (layout.centre(point), layout.percent(21), layout.percent(9).max(2));
    match side {
        Side::X => {
            art.add_at([x - arm, y - arm], Sprite::Line { to: [2 * arm, 2 * arm], pen, ink });
            art.add_at([x - arm, y + arm], Sprite::Line { to: [2 * arm, -2 * arm], pen, ink });
        }
        Side::O => art.add(point, Sprite::Ring { diameter: layout.percent(56), pen, ink }),
    }
}

/// Draws the cursor as a frame just inside a box.
fn frame(art: &mut Composer, cell: Area) {
    let pen = art.layout.percent(7).max(2);
    for left in [cell.left, cell.right() - pen] {
        art.fill(Area { left, width: pen, ..cell }, PENCIL);
    }
    for top in [cell.top, cell.bottom() - pen] {
        art.fill(Area { top, height: pen, ..cell }, PENCIL);
    }
}
