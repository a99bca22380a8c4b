//! Converts a game's board into the solver's terms: cell numbers, windows and symmetries.

use super::cells::Cells;
use super::tiling;
use super::windows::Windows;
use crate::ai::free::position::{SQUARES, Square};
use crate::ai::free::symmetry::symmetries;
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Point, Side};

#[derive(Clone)]
pub struct Layout {
    /// The point of each cell number.
    pub points: Vec<Point>,
    /// The cell number of each square, by the square's index.
    cell_at: Vec<usize>,
}

impl Layout {
    /// Numbers `points` in their order.
    pub fn new(points: Vec<Point>) -> Layout {
        let mut cell_at = vec![0; SQUARES];
        for (cell, &point) in points.iter().enumerate() {
            cell_at[Square::from(point).index()] = cell;
        }
        Layout { points, cell_at }
    }

    pub fn cell(&self, square: impl Into<Square>) -> usize {
        self.cell_at[square.into().index()]
    }

    /// Returns the windows that `side` can still fill to win.
    pub fn windows<const WORDS: usize>(&self, game: &Game, side: Side) -> Windows<WORDS> {
        let live = windows_of(game).filter(|window| window.is_open_to(side) && window.wins(side));
        let missing_cells = |window: Window| {
            window
                .points()
                .filter(|&it| game.cell(it) == Cell::Free)
                .map(|it| self.cell(it))
                .collect()
        };
        Windows::new(live.map(missing_cells))
    }

    /// Returns the cells that hold `content` in `grid`.
    pub fn cells_with<const WORDS: usize>(&self, grid: &impl Grid, content: Cell) -> Cells<WORDS> {
        (0..self.points.len()).filter(|&cell| grid.cell(self.points[cell]) == content).collect()
    }

    /// Returns each symmetry of the position except the identity, as a map from cell to cell.
    pub fn images(&self, game: &Game) -> Vec<Vec<usize>> {
        let rules = game.rules();
        let image = |symmetry| {
            self.points.iter().map(|&point| self.cell(rules.reflect(point, symmetry))).collect()
        };
        symmetries(game).skip(1).map(image).collect()
    }

    /// Returns each cell's partner in the domino tiling, if that partner is free. The list is empty
    /// if k is too small for the tiling to block every window.
    pub fn partners<const WORDS: usize>(&self, game: &Game) -> Vec<Cells<WORDS>> {
        if game.rules().win() < tiling::MIN_WINDOW_LENGTH {
            return Vec::new();
        }
        let partner = |&point: &Point| {
            let partner = tiling::partner(point).filter(|&it| game.cell(it) == Cell::Free);
            partner.map(|it| self.cell(it)).into_iter().collect()
        };
        self.points.iter().map(partner).collect()
    }
}

/// k consecutive points along a line. The last of them may lie outside the board.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    game: &'a Game,
    start: Point,
    /// An index into [`DIRECTIONS`].
    pub direction: usize,
}

impl Window<'_> {
    fn length(self) -> isize {
        self.game.rules().win() as isize
    }

    fn cell(self, steps: isize) -> Cell {
        self.game.cell_along(self.start, DIRECTIONS[self.direction], steps)
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length())
            .filter_map(move |steps| self.start.step(DIRECTIONS[self.direction], steps))
    }

    /// Returns whether `side` can still fill the window.
    pub fn is_open_to(self, side: Side) -> bool {
        (0..self.length()).all(|steps| [Cell::Free, Cell::Stone(side)].contains(&self.cell(steps)))
    }

    /// Returns whether the cells beyond the ends of the window let `side` win by filling it.
    fn wins(self, side: Side) -> bool {
        self.game.rules().rule().window_wins(side, [self.cell(-1), self.cell(self.length())])
    }
}

/// Returns the window that starts at each point in each direction, line by line.
pub fn windows_of(game: &Game) -> impl Iterator<Item = Window<'_>> {
    let rules = game.rules();
    let lines = DIRECTIONS.into_iter().enumerate().flat_map(move |(direction, step)| {
        let is_first = move |&point: &Point| game.cell_along(point, step, -1) == Cell::Wall;
        rules.points().filter(is_first).map(move |first| (first, direction))
    });
    lines.flat_map(move |(first, direction)| {
        let along = (0..).map_while(move |steps| first.step(DIRECTIONS[direction], steps));
        let starts = along.take_while(move |&point| rules.contains(point));
        starts.map(move |start| Window { game, start, direction })
    })
}
