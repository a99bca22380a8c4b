//! What a screen asks to have drawn on its board, and how that is sorted into a [`Scene`].

use std::collections::BTreeMap;

use super::geometry::Geometry;
use super::mark::{Mark, MarkKind};
use super::scene::Scene;
use crate::engine::{Game, Outcome, Point};
use crate::ui::tui::animation::Animation;
use crate::ui::tui::palette::Palette;

/// How the cursor is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Hidden,
    /// The cursor is visible, but no piece can be placed at the moment.
    Empty,
    /// The cursor shows a faint preview of the piece that would be placed.
    Holding,
}

impl Cursor {
    /// Returns `Holding` if `is_shown`, and otherwise `Hidden`.
    pub fn holding_if(is_shown: bool) -> Cursor {
        if is_shown { Cursor::Holding } else { Cursor::Hidden }
    }
}

/// Everything that a screen wants drawn on its board in one frame.
pub struct Picture<'a> {
    /// The screen's name, for the panel's title.
    pub name: &'a str,
    pub game: &'a Game,
    /// If several marks are on one point, the last is drawn.
    pub marks: Vec<Mark>,
    pub cursor: Cursor,
    pub animation: Option<Animation>,
}

impl<'a> Picture<'a> {
    /// Returns a picture without an animation.
    pub fn still(name: &'a str, game: &'a Game, marks: Vec<Mark>, cursor: Cursor) -> Picture<'a> {
        Picture { name, game, marks, cursor, animation: None }
    }

    /// Drops what is scrolled out of view and groups the marks by how they are drawn. `at` is the
    /// point under the cursor, or `None` to hide the cursor.
    pub(super) fn scene(self, palette: Palette, grid: &Geometry, at: Option<Point>) -> Scene<'a> {
        let Picture { game, animation, .. } = self;
        let forbidden = game.forbidden().map(|(it, _)| Mark::forbidden(palette, it));
        let (mut headings, marks): (Vec<_>, Vec<_>) =
            self.marks.into_iter().partition(|it| it.is_heading);
        headings.retain(|mark| grid.columns.contains(&mark.point.column()));
        let (shaded, marks): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|it| it.kind == MarkKind::Shade);
        let (highlighted, written): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|it| it.kind == MarkKind::Lit);
        let highlighted =
            highlighted.iter().map(|mark| mark.point).filter(|&it| game.stone(it).is_some());
        let (mut marks, mut captions) = (BTreeMap::new(), BTreeMap::new());
        for mark in forbidden.chain(written).filter(|it| grid.shows(it.point)) {
            match game.stone(mark.point) {
                None => drop(marks.insert(mark.point, mark)),
                Some(side) if mark.kind == MarkKind::Caption => {
                    drop(captions.insert(mark.point, (mark, side)))
                }
                Some(_) => {}
            }
        }
        let marks = Vec::from_iter(marks.into_values());
        let cursor = at.filter(|&at| self.cursor != Cursor::Hidden && grid.shows(at));
        let is_playable_and_unmarked =
            |&at: &Point| game.check(at).is_ok() && marks.iter().all(|it| it.point != at);
        let (line, fall) = (winning_line(game), animation.map_or(0, Animation::height));
        let lit = &line[..animation.map_or(line.len(), |it| it.lit(line.len()))];
        Scene {
            game,
            last: last_move(game).filter(|&point| grid.shows(point)),
            is_flashing: line.is_empty() && animation.is_some_and(Animation::is_flashing),
            lit: lit
                .iter()
                .copied()
                .chain(highlighted)
                .filter(|&point| grid.shows(point))
                .collect(),
            ghost: cursor
                .filter(is_playable_and_unmarked)
                .filter(|_| self.cursor == Cursor::Holding && fall == 0)
                .zip(game.to_move()),
            cursor,
            is_holding: self.cursor == Cursor::Holding,
            marks,
            captions: captions
                .into_values()
                .filter(|it| fall == 0 || Some(it.0.point) != last_move(game))
                .collect(),
            headings,
            shaded: shaded.iter().map(|mark| mark.point).filter(|&it| grid.shows(it)).collect(),
            fall,
        }
    }
}

/// Returns the last move's point, or `None` before the first move and after a pass.
pub(super) fn last_move(game: &Game) -> Option<Point> {
    game.moves().last()?.point()
}

/// Returns the stones of the winning line, which is empty unless the game is won.
pub(super) fn winning_line(game: &Game) -> &[Point] {
    match game.outcome() {
        Outcome::Win { line, .. } => line,
        Outcome::Continue | Outcome::Draw => &[],
    }
}
