//! The board widget that every screen uses: its cursor, its scrolling and its drawing.
//!
//! [`BoardStyle`] decides how a board looks, and [`Steering`] decides how moves are picked on it.
//! To draw, a screen passes a [`Picture`], and `picture` turns what is visible of it into a
//! [`Scene`]. If the terminal shows images, `pixels` places that scene. Otherwise `geometry` lays
//! out the cells, and `letters`, `stones` or `rack` (the upright frame of a gravity board) draws
//! the scene with characters. `paper` draws letters on a sheet of squared paper.

mod art;
mod captions;
mod disc;
mod geometry;
mod grid;
mod letters;
mod mark;
mod overhang;
mod paper;
mod picture;
mod pixels;
pub mod preview;
mod rack;
mod scene;
mod steering;
mod stones;

use std::ops::RangeInclusive;

use ratatui::layout::{Margin, Rect};

use geometry::Geometry;
pub use picture::{Cursor, Picture};
use pixels::Placement;
pub use pixels::click;
pub use steering::Steering;

use super::animation::Animation;
use super::canvas::{Canvas, split_top};
use super::input::Input;
use super::palette::Palette;
use crate::engine::{Game, Point, Rules};
use crate::picture::BoardStyle;
pub use crate::picture::{Mark, MarkKind};
use crate::picture::{Scene, last_move, winning_line};
use crate::ui::text::{self, say};

/// One screen's cursor and scroll position on a board.
pub struct Board {
    pub cursor: Point,
    /// The first visible column and the lowest visible row.
    scroll: (usize, usize),
    /// The game's last move at the time of the previous frame.
    drawn_move: Option<Point>,
    /// Where the cursor was when the last move appeared, or `None` once the user has used the
    /// cursor since. While the cursor stays there, the view scrolls to the move instead of the
    /// cursor.
    idle_cursor: Option<Point>,
}

impl Board {
    /// Returns a board whose cursor is in the centre.
    pub fn new(rules: Rules) -> Board {
        Board { cursor: rules.centre(), scroll: (0, 0), drawn_move: None, idle_cursor: None }
    }

    /// Returns a board whose cursor is on the last stone played, or in the centre if there is none.
    pub fn at_last_move(game: &Game) -> Board {
        let last = game.moves().iter().rev().find_map(|turn| turn.point());
        Board { cursor: last.unwrap_or(game.rules().centre()), ..Board::new(game.rules()) }
    }

    /// Returns a board whose cursor is on the free point nearest to the centre.
    pub fn on_a_free_point(game: &Game) -> Board {
        let centre = game.rules().centre();
        let nearest = game.legal_moves().min_by_key(|point| point.distance(centre));
        Board { cursor: nearest.unwrap_or(centre), ..Board::new(game.rules()) }
    }

    /// Moves the cursor as `input` asks, and returns the point that the input plays, if any.
    /// Returns the input as `Err` if it does not concern the board.
    pub fn handle(&mut self, input: Input, game: &Game) -> Result<Option<Point>, Input> {
        let rules = game.rules();
        let (across, up) = match input {
            _ if let Some(column) = self.dropped_column(input, rules) => {
                self.idle_cursor = None;
                return self.handle(Input::Point(game.landing(column)), game);
            }
            Input::Char(digit)
                if let Some(point) =
                    digit.to_digit(10).and_then(|it| Steering::cell_of_digit(rules, it)) =>
            {
                return self.handle(Input::Point(point), game);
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
            // A disc's row cannot be chosen.
            _ if Steering::of(rules) == Steering::Columns => return Err(input),
            _ => (0, input.rows(5).ok_or(input)?.saturating_neg()),
        };
        self.cursor = Point::clamped(
            self.cursor.column().saturating_add_signed(across).min(rules.width() - 1),
            self.cursor.row().saturating_add_signed(up).min(rules.height() - 1),
        );
        self.idle_cursor = None;
        Ok(None)
    }

    /// Returns the point from which the cursor would remove a stone: the cursor's own point, or the
    /// top stone of its column.
    pub fn removal_point(&self, game: &Game) -> Point {
        Steering::of(game.rules()).removal_point(game, self.cursor)
    }

    /// Returns the column into which `input` drops a disc, if the board is steered by columns.
    fn dropped_column(&self, input: Input, rules: Rules) -> Option<usize> {
        match Steering::of(rules) {
            Steering::Points => return None,
            Steering::Columns => {}
        }
        match input {
            Input::Enter => Some(self.cursor.column()),
            Input::Drop(point) => Some(point.column()),
            Input::Char(digit) => Some(digit.to_digit(10)?.checked_sub(1)? as usize),
            _ => None,
        }
    }

    /// Returns the points to scroll into view, the most important last.
    fn focus(&mut self, game: &Game, cursor: Point) -> Vec<Point> {
        let last = last_move(game);
        if std::mem::replace(&mut self.drawn_move, last) != last {
            self.idle_cursor = Some(cursor);
        }
        let mut focus = vec![cursor];
        if self.idle_cursor == Some(cursor) {
            focus.extend(winning_line(game).iter().copied().chain(last));
        }
        focus
    }

    /// Splits `area` into a part for the board and a strip below it. The strip gets the greatest
    /// height in `rows` that neither shrinks the board's cells nor makes the board scroll. Returns
    /// `None` if no such height exists.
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

    /// Draws the game in a titled panel that fills `area`. Returns an area where a banner hides no
    /// stone: the rows below the board, or a row at its edge if there are none.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, picture: Picture) -> Rect {
        let (rules, palette) = (picture.game.rules(), canvas.palette);
        let board = text::game::board(canvas.lang, rules);
        canvas.panel(
            area,
            &say!(canvas.lang, "screen.title", name = picture.name, board = board),
            false,
        );
        let cursor = if rules.contains(self.cursor) { self.cursor } else { rules.centre() };
        let cursor = picture.game.target(cursor);
        let (focus, inside) = (self.focus(picture.game, cursor), area.inner(Margin::new(1, 1)));
        // Once the game is over, the cursor stays hidden until the user moves it to scroll.
        let shows_cursor = picture.game.to_move().is_some() || self.idle_cursor.is_none();
        let cursor = Some(cursor).filter(|_| shows_cursor);
        let (banner_row, bottom) = if let Some(image) = Placement::fit(inside, rules, palette) {
            image.draw(canvas, &picture.scene(palette, |_| true, cursor));
            (image.banner_row(), image.cells.bottom())
        } else {
            let grid = Geometry::fit(inside, rules, palette, &focus, &mut self.scroll);
            let scene = picture.scene(palette, |it| grid.shows(it), cursor);
            let outline = draw_characters(canvas, inside, &grid, &scene);
            (outline.y - 1, outline.bottom())
        };
        match inside.bottom().saturating_sub(bottom) {
            0 => Rect { y: banner_row, height: 1, ..inside },
            height => Rect { y: bottom, height, ..inside },
        }
    }
}

/// Draws a scene with characters inside `panel`, and returns the area that the board takes.
fn draw_characters(canvas: &mut Canvas, panel: Rect, grid: &Geometry, scene: &Scene) -> Rect {
    let (rules, palette) = (scene.game.rules(), canvas.palette);
    let steering = Steering::of(rules);
    canvas.targets.push((grid.outline(), Input::BetweenPoints));
    for point in grid.points() {
        canvas.targets.push((steering.click_area(grid, point), steering.click(point)));
    }

    let mut outline = grid.outline();
    match palette.board_style() {
        BoardStyle::Letters if palette.has_paper() => {
            paper::draw(canvas, panel, grid, scene);
            return outline;
        }
        BoardStyle::Letters => {
            grid::draw(canvas, grid, rules, scene.cursor);
            scene.draw_shade(canvas, grid);
            letters::draw(canvas, grid, scene);
        }
        BoardStyle::Stones => {
            canvas.buffer.set_style(
                grid.background_area(rules).intersection(panel),
                palette.board_background(),
            );
            grid::draw(canvas, grid, rules, scene.cursor);
            scene.draw_shade(canvas, grid);
            stones::draw(canvas, grid, scene);
        }
        BoardStyle::Rack => {
            rack::draw(canvas, grid, scene);
            outline = Rect { y: outline.y - 1, height: outline.height + 2, ..outline };
        }
    }
    captions::draw(canvas, grid, scene);
    outline
}

/// Returns the animation for the move that was just played, if the move needs one.
///
/// A dropped disc always falls. A placed stone is animated only if it wins, or if `is_reply` says
/// that it answers the user's move.
pub fn animate_last_move(game: &Game, is_reply: bool) -> Option<Animation> {
    let (rules, line_length) = (game.rules(), winning_line(game).len());
    match (Steering::of(rules), last_move(game)) {
        (Steering::Columns, Some(point)) => {
            Animation::falling(rules.height() - 1 - point.row(), line_length)
        }
        (Steering::Columns, None) | (Steering::Points, _) => {
            (is_reply || line_length > 0).then(|| Animation::new(line_length))
        }
    }
}
