//! The board, with its cursor, as every screen draws it.

mod art;
mod geometry;
mod grid;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, Widget};

use geometry::Geometry;

use super::canvas::Canvas;
use super::columns::width;
use super::input::Input;
use super::palette::Palette;
use crate::coach::Warning;
use crate::engine::{Game, Outcome, Point, Rules, Side};
use crate::text::{self, say};

/// Something written on a free point.
pub struct Mark {
    point: Point,
    /// At most two columns.
    short: String,
    /// For cells with room for it.
    long: String,
    style: Style,
}

impl Mark {
    pub fn new(point: Point, text: impl Into<String>, style: Style) -> Mark {
        let short: String = text.into();
        Mark { point, long: short.clone(), short, style }
    }

    pub fn or_longer(self, long: impl Into<String>) -> Mark {
        Mark { long: long.into(), ..self }
    }

    /// The point that the coach would play, with a word for it where that fits.
    pub fn advice(palette: Palette, point: Point, word: &str) -> Mark {
        Mark::new(point, palette.advice(), palette.good()).or_longer(word)
    }

    pub fn warnings(palette: Palette, warnings: &[Warning]) -> Vec<Mark> {
        warnings.iter().map(|warning| Mark::new(warning.point, "!", palette.bad())).collect()
    }

    /// The stones of a line of play from this position, numbered and in their sides' colours.
    pub fn ghosts(palette: Palette, game: &Game, line: &[Point]) -> Vec<Mark> {
        let ghost = |(index, &point): (usize, &Point)| {
            let (side, number) = (game.mover(game.moves().len() + index), index + 1);
            let style = palette.side(side).bold();
            Mark::new(point, number.to_string(), style).or_longer(format!(" {side} {number} "))
        };
        line.iter().enumerate().take(99).map(ghost).collect()
    }
}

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
    pub fn handle(&mut self, input: Input, rules: Rules) -> Result<Option<Point>, Input> {
        let (across, up) = match input {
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

    /// Draws the game in a titled panel that fills `area`. Later marks cover earlier ones.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, picture: Picture) {
        let Picture { name, game, marks, cursor } = picture;
        let rules = game.rules();
        let title = say!(
            canvas.lang,
            "screen.title",
            name = name,
            board = text::game::board(canvas.lang, rules)
        );
        canvas.panel(area, &title, false);
        let at = if rules.contains(self.cursor) { self.cursor } else { rules.centre() };
        let focus = self.focus(game, at);
        let grid = Geometry::fit(area.inner(Margin::new(1, 1)), rules, &focus, &mut self.scroll);
        grid::draw(canvas, &grid, rules, cursor.then_some(at));
        for point in grid.points() {
            // On a tight grid a shared column goes to the cell on its left.
            let cell = grid.cell(point);
            let shift = u16::from(grid.is_tight());
            let target = Rect { x: cell.x + shift, width: cell.width - shift, ..cell };
            canvas.targets.push((target, Input::Point(point)));
        }

        let palette = canvas.palette;
        let forbidden = game
            .forbidden()
            .map(|(point, _)| Mark::new(point, palette.symbol("×", "#"), palette.bad()));
        for point in grid.points() {
            if let Some(side) = game.stone(point) {
                stone(canvas, &grid, point, side, stone_style(palette, &grid, side));
            }
        }
        for mark in forbidden.chain(marks) {
            if grid.shows(mark.point) && game.stone(mark.point).is_none() {
                write(canvas, &grid, &mark);
            }
        }
        highlight(canvas, &grid, game);
        if cursor && grid.shows(at) {
            draw_cursor(canvas, &grid, at);
        }
    }
}

/// What to draw.
pub struct Picture<'a> {
    /// The screen's name, for the title.
    pub name: &'a str,
    pub game: &'a Game,
    pub marks: Vec<Mark>,
    pub cursor: bool,
}

/// A lone letter is lost on a large grid, so in colour a stone there is a solid block.
fn stone_style(palette: Palette, grid: &Geometry, side: Side) -> Style {
    let style = palette.side(side).bold();
    if grid.cell.height == 1 && palette.colour { style.reversed() } else { style }
}

fn stone(canvas: &mut Canvas, grid: &Geometry, point: Point, side: Side, style: Style) {
    let (cell, palette) = (grid.cell(point), canvas.palette);
    if cell.height == 1 {
        // Half a column on each side makes the block square.
        let has_sides = palette.colour && !palette.ascii && !grid.is_tight();
        canvas.put(cell.x, cell.y, if has_sides { "▐ ▌" } else { "   " }, style.not_reversed());
        return canvas.put(cell.x + 1, cell.y, &side.to_string(), style);
    }
    canvas.buffer.set_style(cell, style);
    let rows = art::mark(side, cell.height, canvas.palette.ascii);
    let top = (cell.height - rows.len() as u16) / 2;
    for (row, text) in (top..).zip(rows) {
        canvas.centred(cell, row, Line::styled(text, style));
    }
}

fn write(canvas: &mut Canvas, grid: &Geometry, mark: &Mark) {
    let cell = grid.cell(mark.point);
    if grid.is_tight() {
        return canvas.put(cell.x + 1, cell.y, &mark.short, mark.style);
    }
    let text = if width(&mark.long) <= cell.width { &mark.long } else { &mark.short };
    let row = (cell.height - 1) / 2;
    canvas.line(cell, row, " ".repeat(cell.width.into()));
    // A double-width character keeps clear of the cursor's left bracket.
    let shift = u16::from(cell.height == 1 && text.chars().count() < width(text).into());
    let place = Rect { x: cell.x + shift, width: cell.width - shift, ..cell };
    canvas.centred(place, row, Line::styled(text.clone(), mark.style));
}

fn last_move(game: &Game) -> Option<Point> {
    game.moves().last()?.point()
}

fn winning_line(game: &Game) -> &[Point] {
    match game.outcome() {
        Outcome::Win { line, .. } => line,
        Outcome::Continue | Outcome::Draw => &[],
    }
}

/// Marks the last move, and the winning line if there is one.
fn highlight(canvas: &mut Canvas, grid: &Geometry, game: &Game) {
    let (palette, line, last) = (canvas.palette, winning_line(game), last_move(game));
    for point in line.iter().copied().chain(last).filter(|&point| grid.shows(point)) {
        let Some(side) = game.stone(point) else { continue };
        let (cell, mut style) = (grid.cell(point), stone_style(palette, grid, side));
        if line.contains(&point) {
            style = match cell.height {
                1 => palette.good().reversed(),
                // A mark this small cannot be made out in reverse.
                2 => palette.good(),
                _ => style.reversed(),
            };
            stone(canvas, grid, point, side, style);
        }
        let [left, right] = match (Some(point) == last, cell.height) {
            (true, 1) => ["(", ")"],
            (true, _) => [palette.symbol("•", "."), if line.contains(&point) { "*" } else { "" }],
            (false, 1) => ["*", "*"],
            (false, _) => ["", "*"],
        };
        if grid.is_tight() {
            style = style.not_reversed();
        }
        canvas.put(cell.x, cell.y, left, style);
        canvas.put(cell.right() - 1, cell.y, right, style);
    }
}

fn draw_cursor(canvas: &mut Canvas, grid: &Geometry, point: Point) {
    let (cell, palette) = (grid.cell(point), canvas.palette);
    if grid.boxed {
        let frame = Rect::new(cell.x - 1, cell.y - 1, cell.width + 2, cell.height + 2);
        let style = Style::reset().patch(palette.accent());
        let block = Block::bordered().border_set(palette.cursor_border()).border_style(style);
        return block.render(frame, canvas.buffer);
    }
    // A bracket gives way to half of a two-column mark.
    for (x, bracket) in [(cell.x, "["), (cell.x + 2, "]")] {
        let is_text = |x| {
            canvas
                .buffer
                .cell((x, cell.y))
                .is_some_and(|under| under.symbol().chars().all(char::is_alphanumeric))
        };
        if !(is_text(x) && is_text(cell.x + 1)) {
            canvas.put(x, cell.y, bracket, Style::new());
        }
    }
    canvas.buffer.set_style(cell, Style::reset().patch(palette.selected()));
}
