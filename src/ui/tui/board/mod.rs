//! The board, with its cursor, as every screen draws it.

mod art;
mod captions;
mod disc;
mod geometry;
mod grid;
mod letters;
mod mark;
mod rack;
mod scene;
mod stones;

use std::collections::BTreeMap;

use std::ops::RangeInclusive;

use ratatui::layout::{Margin, Rect};

use geometry::Geometry;
pub use mark::{Mark, Sign};
use scene::Scene;

use super::animation::Animation;
use super::canvas::{Canvas, split_top};
use super::input::Input;
use super::palette::Palette;
use crate::engine::{Game, Outcome, Point, Rules};
use crate::ui::text::{self, say};

/// A screen's view of a board: where its cursor is, and how far it has scrolled.
pub struct Board {
    pub cursor: Point,
    scroll: (usize, usize),
    /// The last move when the board was last drawn.
    drawn: Option<Point>,
    /// Where the cursor was when that move came. Until it is used, the move has the view.
    idle_cursor: Option<Point>,
}

impl Board {
    pub fn new(rules: Rules) -> Board {
        Board { cursor: rules.centre(), scroll: (0, 0), drawn: None, idle_cursor: None }
    }

    pub fn at_last_move(game: &Game) -> Board {
        let last = game.moves().iter().rev().find_map(|turn| turn.point());
        Board { cursor: last.unwrap_or(game.rules().centre()), ..Board::new(game.rules()) }
    }

    /// Moves the cursor if the input does that, and returns the point that it plays, if any.
    /// `Err` gives back an input that is not about the board.
    pub fn handle(&mut self, input: Input, game: &Game) -> Result<Option<Point>, Input> {
        let rules = game.rules();
        let (across, up) = match input {
            _ if let Some(column) = self.dropping(input).filter(|_| rules.has_gravity()) => {
                self.idle_cursor = None;
                return self.handle(Input::Point(game.landing(column)), game);
            }
            Input::Enter => {
                self.idle_cursor = None;
                return Ok(Some(self.cursor));
            }
            Input::Point(point) => {
                if rules.contains(point) {
                    self.cursor = point;
                }
                return Ok(Some(point));
            }
            Input::Left => (-1, 0),
            Input::Right => (1, 0),
            Input::Home => (isize::MIN, 0),
            Input::End => (isize::MAX, 0),
            _ => (0, input.rows(5).ok_or(input)?.saturating_neg()),
        };
        self.cursor = Point::clamped(
            self.cursor.column().saturating_add_signed(across).min(rules.width() - 1),
            self.cursor.row().saturating_add_signed(up).min(rules.height() - 1),
        );
        self.idle_cursor = None;
        Ok(None)
    }

    /// The column that an input drops a disc into, under gravity.
    fn dropping(&self, input: Input) -> Option<usize> {
        match input {
            Input::Enter => Some(self.cursor.column()),
            Input::Drop(point) => Some(point.column()),
            Input::Char(digit) => Some(digit.to_digit(10)?.checked_sub(1)? as usize),
            _ => None,
        }
    }

    /// The points to scroll to, the most pressing last.
    fn focus(&mut self, game: &Game, cursor: Point) -> Vec<Point> {
        let last = last_move(game);
        if std::mem::replace(&mut self.drawn, last) != last {
            self.idle_cursor = Some(cursor);
        }
        let mut focus = vec![cursor];
        if self.idle_cursor == Some(cursor) {
            focus.extend(winning_line(game).iter().copied().chain(last));
        }
        focus
    }

    /// The board's part of `area`, and below it as many of `rows` as leave the board whole and as large.
    pub fn split_below(
        area: Rect,
        rules: Rules,
        palette: Palette,
        rows: RangeInclusive<u16>,
    ) -> Option<[Rect; 2]> {
        let pitch = |area: Rect| {
            Geometry::fit(area.inner(Margin::new(1, 1)), rules, palette, &[], &mut (0, 0)).pitch
        };
        rows.rev().map(|rows| split_top(area, area.height.saturating_sub(rows))).find(
            |[board, _]| {
                usize::from(board.height) >= rules.height() + 3 && pitch(*board) == pitch(area)
            },
        )
    }

    /// Draws the game in a titled panel that fills `area`. Returns the rows that a banner may have
    /// without hiding a stone: those below the board, or else that of its letters.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, picture: Picture) -> Rect {
        let (rules, palette) = (picture.game.rules(), canvas.palette);
        let board = text::game::board(canvas.lang, rules);
        canvas.panel(
            area,
            &say!(canvas.lang, "screen.title", name = picture.name, board = board),
            false,
        );
        let at = if rules.contains(self.cursor) { self.cursor } else { rules.centre() };
        let at = if rules.has_gravity() { picture.game.landing(at.column()) } else { at };
        let (focus, inside) = (self.focus(picture.game, at), area.inner(Margin::new(1, 1)));
        let grid = Geometry::fit(inside, rules, palette, &focus, &mut self.scroll);
        for point in grid.points() {
            // On a tight grid a shared column goes to the cell on its left.
            let cell = grid.cell(point);
            let shift = u16::from(grid.is_tight());
            let target = Rect { x: cell.x + shift, width: cell.width - shift, ..cell };
            if !rules.has_gravity() {
                canvas.targets.push((target, Input::Point(point)));
                continue;
            }
            let above = if point.row() + 1 == grid.rows.end { 2 } else { 0 };
            let target = Rect { y: target.y - above, height: target.height + above, ..target };
            canvas.targets.push((target, Input::Drop(point)));
        }

        // Once the game is over the cursor has only scrolling to do.
        let is_wanted = picture.game.to_move().is_some() || self.idle_cursor.is_none();
        let scene = picture.scene(palette, &grid, Some(at).filter(|_| is_wanted));
        let mut outline = grid.outline();
        if palette.has_rack {
            rack::draw(canvas, &grid, &scene);
            outline = Rect { y: outline.y - 1, height: outline.height + 2, ..outline };
        } else if palette.has_stones {
            canvas.buffer.set_style(grid.slab(rules).intersection(inside), palette.ground());
            grid::draw(canvas, &grid, rules, scene.cursor);
            scene.draw_shade(canvas, &grid);
            stones::draw(canvas, &grid, &scene)
        } else {
            grid::draw(canvas, &grid, rules, scene.cursor);
            scene.draw_shade(canvas, &grid);
            letters::draw(canvas, &grid, &scene)
        }
        captions::draw(canvas, &grid, &scene);

        match outline {
            outline if outline.bottom() < inside.bottom() => {
                Rect { y: outline.bottom(), height: inside.bottom() - outline.bottom(), ..inside }
            }
            outline => Rect { y: outline.y - 1, height: 1, ..inside },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Hidden,
    /// It moves, but nothing can be placed just now.
    Empty,
    /// It holds a ghost of the piece that is to move.
    Holding,
}

impl Cursor {
    pub fn holding_if(is_shown: bool) -> Cursor {
        if is_shown { Cursor::Holding } else { Cursor::Hidden }
    }
}

/// What to draw.
pub struct Picture<'a> {
    /// The screen's name, for the title.
    pub name: &'a str,
    pub game: &'a Game,
    /// Later ones replace earlier ones.
    pub marks: Vec<Mark>,
    pub cursor: Cursor,
    pub animation: Option<Animation>,
}

impl<'a> Picture<'a> {
    pub fn still(name: &'a str, game: &'a Game, marks: Vec<Mark>, cursor: Cursor) -> Picture<'a> {
        Picture { name, game, marks, cursor, animation: None }
    }

    fn scene(self, palette: Palette, grid: &Geometry, at: Option<Point>) -> Scene<'a> {
        let Picture { game, animation, .. } = self;
        let forbidden = game.forbidden().map(|(it, _)| Mark::forbidden(palette, it));
        let (mut headings, marks): (Vec<_>, Vec<_>) =
            self.marks.into_iter().partition(|it| it.is_heading);
        headings.retain(|mark| grid.columns.contains(&mark.point.column()));
        let (shaded, marks): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|it| it.sign == Sign::Shade);
        let (pointed, written): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|it| it.sign == Sign::Lit);
        let pointed = pointed.iter().map(|mark| mark.point).filter(|&it| game.stone(it).is_some());
        let (mut marks, mut captions) = (BTreeMap::new(), BTreeMap::new());
        for mark in forbidden.chain(written).filter(|it| grid.shows(it.point)) {
            match game.stone(mark.point) {
                None => drop(marks.insert(mark.point, mark)),
                Some(side) if mark.sign == Sign::Caption => {
                    drop(captions.insert(mark.point, (mark, side)))
                }
                Some(_) => {}
            }
        }
        let marks = Vec::from_iter(marks.into_values());
        let cursor = at.filter(|&at| self.cursor != Cursor::Hidden && grid.shows(at));
        let is_bare = |&at: &Point| game.check(at).is_ok() && marks.iter().all(|it| it.point != at);
        let (line, fall) = (winning_line(game), animation.map_or(0, Animation::height));
        let lit = &line[..animation.map_or(line.len(), |it| it.lit(line.len()))];
        Scene {
            game,
            last: last_move(game).filter(|&point| grid.shows(point)),
            is_flashing: line.is_empty() && animation.is_some_and(Animation::is_flashing),
            lit: lit.iter().copied().chain(pointed).filter(|&point| grid.shows(point)).collect(),
            ghost: cursor
                .filter(is_bare)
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

fn last_move(game: &Game) -> Option<Point> {
    game.moves().last()?.point()
}

pub fn winning_line(game: &Game) -> &[Point] {
    match game.outcome() {
        Outcome::Win { line, .. } => line,
        Outcome::Continue | Outcome::Draw => &[],
    }
}
