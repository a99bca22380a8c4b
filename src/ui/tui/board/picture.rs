//! What a screen asks to have drawn on its board, and how that becomes a [`Scene`].

use crate::engine::{Game, Point};
use crate::picture::{Mark, Scene, winning_line};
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

    /// Returns the scene for the points that `shows` accepts. `at` is the point under the cursor,
    /// or `None` to hide the cursor.
    pub(super) fn scene(
        self,
        palette: Palette,
        shows: impl Fn(Point) -> bool,
        at: Option<Point>,
    ) -> Scene<'a> {
        let Picture { game, animation, .. } = self;
        let forbidden = game.forbidden().map(|(it, _)| Mark::forbidden(palette, it));
        let marks = forbidden.chain(self.marks).filter(|it| it.is_heading || shows(it.point));
        let mut scene = Scene::new(game, marks);
        if let Some(animation) = animation {
            let line_length = winning_line(game).len();
            scene.lit.drain(animation.lit(line_length)..line_length);
            scene.is_flashing = line_length == 0 && animation.is_flashing();
            scene.fall = animation.height();
        }
        let falling = scene.last.filter(|_| scene.fall > 0);
        scene.captions.retain(|(mark, _)| Some(mark.point) != falling);
        scene.lit.retain(|&point| shows(point));
        scene.last.take_if(|&mut point| !shows(point));

        scene.is_holding = self.cursor == Cursor::Holding;
        scene.cursor = at.filter(|&at| self.cursor != Cursor::Hidden && shows(at));
        let is_playable_and_unmarked =
            |&at: &Point| game.check(at).is_ok() && scene.marks.iter().all(|it| it.point != at);
        let held = scene.cursor.filter(|_| scene.is_holding && scene.fall == 0);
        scene.ghost = held.filter(is_playable_and_unmarked).zip(game.to_move());
        scene
    }
}
