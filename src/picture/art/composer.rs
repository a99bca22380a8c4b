//! Builds a [`Drawing`], with the parts that the board styles share: labels, marks and highlights.

use super::drawing::{Drawing, Placed};
use super::font;
use super::ground::Ground;
use super::layout::{Area, Layout};
use super::sprite::{Ink, Sprite};
use crate::engine::Point;
use crate::picture::colours::{DANGER, SPOT};
use crate::picture::mark::{Mark, MarkKind};
use crate::picture::scene::{Scene, winning_line};
use crate::picture::style::BoardStyle;

/// The height in pixels below which text is too small to read.
const MIN_TEXT_HEIGHT: i32 = 6;

/// How the marks on free points look on one kind of board.
pub struct MarkInks {
    /// The disc behind a mark, which hides the lines under it.
    pub backing: Ink,
    /// The disc behind the best move.
    pub best: Ink,
    pub plain: Ink,
    pub good: Ink,
    pub bad: Ink,
    /// The numbers on the previews of X's and of O's pieces.
    pub on_ghosts: [Ink; 2],
}

/// A drawing in progress. Later sprites cover earlier ones.
pub struct Composer<'a> {
    pub scene: &'a Scene<'a>,
    pub layout: Layout,
    sprites: Vec<Placed>,
    unwritten: Vec<Mark>,
    incomplete: usize,
}

impl<'a> Composer<'a> {
    pub fn new(scene: &'a Scene, layout: Layout) -> Composer<'a> {
        Composer { scene, layout, sprites: Vec::new(), unwritten: Vec::new(), incomplete: 0 }
    }

    pub fn finish(self, ground: Ground) -> Drawing {
        let Composer { layout, sprites, unwritten, incomplete, .. } = self;
        Drawing { layout, unwritten, incomplete, ground, sprites }
    }

    /// Adds a sprite whose centre is this pixel.
    pub fn add_at(&mut self, centre: [i32; 2], sprite: Sprite) {
        self.sprites.push(Placed { centre, sprite });
    }

    /// Adds a sprite on a point.
    pub fn add(&mut self, point: Point, sprite: Sprite) {
        self.add_at(self.layout.centre(point), sprite);
    }

    pub fn fill(&mut self, area: Area, ink: Ink) {
        let centre = [area.left + area.width / 2, area.top + area.height / 2];
        self.add_at(centre, Sprite::Bar { size: [area.width, area.height], ink });
    }

    /// Lights the top and left edges and darkens the others, so that the board looks solid.
    pub fn bevel(&mut self) {
        let whole = self.layout.whole();
        let depth = (whole.height / 220).max(2);
        let (light, dark) = (Ink::WHITE.opacity(22), Ink::BLACK.opacity(28));
        self.fill(Area { height: depth, ..whole }, light);
        self.fill(Area { width: depth, ..whole }, light);
        self.fill(Area { top: whole.height - depth, height: depth, ..whole }, dark);
        self.fill(Area { left: whole.width - depth, width: depth, ..whole }, dark);
    }

    /// Labels each column in the top margin. The label of the cursor's column stands on a disc of
    /// the colour `cursor`.
    pub fn label_columns(&mut self, style: BoardStyle, ink: Ink, cursor: Ink) {
        for point in (0..self.layout.rules.width()).map(|column| Point::clamped(column, 0)) {
            let is_current = self.scene.cursor.is_some_and(|it| it.column() == point.column());
            let centre = [self.layout.centre(point)[0], self.layout.origin[1] * 11 / 20];
            self.label(centre, style.column_name(point), ink, is_current.then_some(cursor));
        }
    }

    /// Numbers each row in the left margin, in the same way as [`Composer::label_columns`].
    pub fn label_rows(&mut self, ink: Ink, cursor: Option<Ink>) {
        for row in 0..self.layout.rules.height() {
            let is_current = self.scene.cursor.is_some_and(|it| it.row() == row);
            let y = self.layout.centre(Point::clamped(0, row))[1];
            let centre = [self.layout.origin[0] * 11 / 20, y];
            self.label(centre, (row + 1).to_string(), ink, cursor.filter(|_| is_current));
        }
    }

    fn label(&mut self, centre: [i32; 2], text: String, ink: Ink, backing: Option<Ink>) {
        let margin = self.layout.origin[0].min(self.layout.origin[1]);
        let room = margin.min(self.layout.percent(100));
        let height = (room * 2 / 5).max(MIN_TEXT_HEIGHT + 2);
        if let Some(ink) = backing {
            self.add_at(centre, Sprite::Dot { diameter: (2 * height).min(room), ink });
        }
        let ink = backing.map_or(ink, Ink::contrasting);
        self.add_at(centre, Sprite::Text { text, height, ink });
    }

    /// Writes a mark's text around a pixel, as large as fits in a circle of this diameter. The long
    /// text is used unless that would make it small.
    pub fn write_at(&mut self, centre: [i32; 2], mark: &Mark, diameter: i32, ink: Ink) {
        let tallest = (diameter * 9 / 20).max(MIN_TEXT_HEIGHT + 3);
        let fitted = |text: &str| {
            // The corners of the text's box lie on a circle slightly inside the given one.
            let height = 0.88 * diameter as f32 / font::width(text.trim())?.hypot(1.0);
            Some((text.trim().to_owned(), tallest.min(height as i32)))
        };
        // A move number or a label misleads when it is cut, so it may be smaller than other text.
        let least = match mark.kind {
            MarkKind::Caption => (diameter / 7).max(MIN_TEXT_HEIGHT - 1),
            _ => (diameter * 3 / 10).max(MIN_TEXT_HEIGHT + 3),
        };
        let long = fitted(&mark.long).filter(|it| it.1 >= least || mark.long == mark.short);
        self.incomplete += usize::from(long.is_none());
        match long.or_else(|| fitted(&mark.short)) {
            Some((text, height)) => self.add_at(centre, Sprite::Text { text, height, ink }),
            None => self.unwritten.push(mark.clone()),
        }
    }

    /// Draws the marks on free points, each within a circle of this diameter.
    pub fn marks(&mut self, diameter: i32, inks: &MarkInks) {
        for mark in &self.scene.marks {
            let (backing, ink) = match mark.kind {
                MarkKind::Move(side) => (None, inks.on_ghosts[side.index()]),
                MarkKind::Wins | MarkKind::Best => (Some(inks.best), Ink::BLACK),
                MarkKind::Danger => (Some(DANGER.into()), Ink::WHITE),
                MarkKind::Good => (Some(inks.backing), inks.good),
                MarkKind::Bad => (Some(inks.backing), inks.bad),
                MarkKind::Even | MarkKind::Caption | MarkKind::Lit | MarkKind::Shade => {
                    (Some(inks.backing), inks.plain)
                }
            };
            if let Some(ink) = backing.filter(|_| font::width(&mark.short).is_some()) {
                self.add(mark.point, Sprite::Dot { diameter: diameter * 19 / 20, ink });
            }
            self.write_at(self.layout.centre(mark.point), mark, diameter, ink);
        }
    }

    /// Draws the captions on pieces of this diameter, in `inks` for X and O, and marks the last
    /// move: with a dot, or with a ring if it has a caption.
    pub fn captions(&mut self, diameter: i32, inks: [Ink; 2], spot: Ink) {
        let scene = self.scene;
        match scene.last.filter(|_| scene.fall == 0) {
            Some(point) if scene.has_caption(point) => self.ring(point, diameter, spot),
            Some(point) => self.add(point, Sprite::Dot { diameter: diameter * 3 / 10, ink: spot }),
            None => {}
        }
        for (mark, side) in &scene.captions {
            self.write_at(self.layout.centre(mark.point), mark, diameter, inks[side.index()]);
        }
    }

    /// Rings each highlighted piece.
    pub fn highlights(&mut self, diameter: i32, ink: Ink) {
        let scene = self.scene;
        for &point in &scene.lit {
            self.ring(point, diameter, ink);
        }
        if let Some(point) = scene.last.filter(|_| scene.is_flashing) {
            self.ring(point, diameter, SPOT.into());
        }
    }

    /// Draws a line through the centres of the winning line's highlighted pieces.
    pub fn strike_through(&mut self, ink: Ink) {
        let line = winning_line(self.scene.game);
        let lit = &line[..line.iter().take_while(|it| self.scene.lit.contains(it)).count()];
        if let [first, .., last] = *lit {
            let (from, to) = (self.layout.centre(first), self.layout.centre(last));
            let (to, pen) = ([to[0] - from[0], to[1] - from[1]], self.layout.percent(12));
            self.add_at(from, Sprite::Line { to, pen, ink });
        }
    }

    fn ring(&mut self, point: Point, diameter: i32, ink: Ink) {
        let pen = (diameter / 11).max(2);
        self.add(point, Sprite::Ring { diameter: diameter + pen / 2, pen, ink });
    }
}
