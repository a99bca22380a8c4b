//! The upright frame of a gravity board, with red and yellow discs.

use super::composer::{Composer, MarkInks};
use super::drawing::Drawing;
use super::ground::Ground;
use super::sprite::{Ink, Sprite};
use crate::picture::colours::{BLACK, RACK, WHITE};
use crate::picture::style::BoardStyle;

pub fn compose(mut art: Composer) -> Drawing {
    let (scene, layout) = (art.scene, art.layout);
    let (diameter, hole) = (layout.percent(80), Ink::from(RACK.hole));
    art.bevel();
    let holder = scene.game.to_move().filter(|_| scene.is_holding);
    let cursor = holder.map_or(WHITE, |side| RACK.discs[side.index()]);
    art.label_columns(BoardStyle::Rack, WHITE.into(), cursor.into());
    art.label_rows(Ink::from(WHITE).opacity(55), None);

    art.strike_through(RACK.win.into());
    for point in layout.rules.points() {
        art.add(point, Sprite::Hole { diameter, ink: hole });
    }
    for (point, side) in scene.pieces(layout.rules.height() - 1) {
        art.add(point, Sprite::Disc { diameter, ink: RACK.discs[side.index()].into() });
    }
    for (point, side) in scene.ghosts() {
        let (pen, ink) = (layout.percent(4), RACK.discs[side.index()].into());
        art.add(point, Sprite::Dot { diameter, ink: RACK.ghosts[side.index()].into() });
        art.add(point, Sprite::Ring { diameter, pen, ink });
    }
    let inks = MarkInks {
        backing: hole,
        best: RACK.win.into(),
        plain: WHITE.into(),
        good: RACK.win.into(),
        bad: RACK.text[0].into(),
        on_ghosts: [WHITE.into(); 2],
    };
    art.marks(diameter, &inks);
    let on_discs = [WHITE.into(), BLACK.into()];
    let last = scene.last.and_then(|point| scene.game.stone(point));
    art.captions(diameter, on_discs, on_discs[last.map_or(0, |side| side.index())]);
    art.highlights(layout.percent(88), RACK.win.into());
    art.finish(Ground::Flat(RACK.frame.into()))
}
