//! Converts a game's board into the solver's terms: cell numbers, windows and symmetries.

use super::cells::Cells;
use super::tiling;
use super::windows::Windows;
use crate::ai::free::position::{SQUARES, Square};
use crate::ai::free::symmetry::symmetries;
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Point, Rules, Side};

#[derive(Clone)]
pub struct Layout {
    /// The point of each cell number.
    pub points: Vec<Point>,
    /// The cell number of each square, by the square's index.
    cell_at: Vec<usize>,
}

impl Layout {
    pub fn new(game: &Game) -> Layout {
        let (points, mut cell_at) = (numbered_points(game), vec![0; SQUARES]);
        for (cell, &point) in points.iter().enumerate() {
            cell_at[Square::from(point).index()] = cell;
        }
        Layout { points, cell_at }
    }

    pub fn cell(&self, square: impl Into<Square>) -> usize {
        self.cell_at[square.into().index()]
    }

    pub fn windows<const WORDS: usize>(&self, game: &Game, side: Side) -> Windows<WORDS> {
        Windows::new(
            live_windows(game, side).map(|window| window.map(|it| self.cell(it)).collect()),
        )
    }

    /// Returns the cells on the board's edges.
    pub fn rim<const WORDS: usize>(&self, rules: Rules) -> Cells<WORDS> {
        let is_outermost = |at: usize, length: usize| at == 0 || at + 1 == length;
        let is_on_the_rim = |&cell: &usize| {
            let point = self.points[cell];
            is_outermost(point.column(), rules.width()) || is_outermost(point.row(), rules.height())
        };
        (0..self.points.len()).filter(is_on_the_rim).collect()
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

/// Returns the free points of each window that `side` can still fill to win, line by line.
fn live_windows(game: &Game, side: Side) -> impl Iterator<Item = impl Iterator<Item = Point>> {
    let (rules, length) = (game.rules(), game.rules().win() as isize);
    let lines = DIRECTIONS.into_iter().flat_map(move |direction| {
        let is_first = move |&point: &Point| game.cell_along(point, direction, -1) == Cell::Wall;
        rules.points().filter(is_first).map(move |first| (first, direction))
    });
    let starts = lines.flat_map(move |(first, direction)| {
        let along = (0..).map_while(move |steps| first.step(direction, steps));
        along.take_while(move |&point| rules.contains(point)).map(move |point| (point, direction))
    });
    let live = starts.filter(move |&(start, direction)| {
        let cell = |steps| game.cell_along(start, direction, steps);
        rules.rule().window_wins(side, [cell(-1), cell(length)])
            && (0..length).all(|steps| [Cell::Free, Cell::Stone(side)].contains(&cell(steps)))
    });
    live.map(move |(start, direction)| {
        (0..length)
            .filter_map(move |steps| start.step(direction, steps))
            .filter(|&point| game.cell(point) == Cell::Free)
    })
}

/// Returns the points that get a cell number, which are normally the free points. On a board of up
/// to 64 points all are numbered, so that searches from different roots share table keys.
pub fn numbered_points(game: &Game) -> Vec<Point> {
    let small = game.rules().points().count() <= u64::BITS as usize;
    game.rules().points().filter(|&point| small || game.cell(point) == Cell::Free).collect()
}
