//! A game's board as the solver numbers it: its cells, windows and symmetries.

use super::cells::Cells;
use super::tiling;
use super::windows::Windows;
use crate::ai::free::position::{SQUARES, Square};
use crate::ai::free::symmetry::symmetries;
use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Point, Side};

#[derive(Clone)]
pub struct Layout {
    pub points: Vec<Point>,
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

    /// Each symmetry of the position, as a map of cells.
    pub fn images(&self, game: &Game) -> Vec<Vec<usize>> {
        let rules = game.rules();
        let image = |symmetry| {
            self.points.iter().map(|&point| self.cell(rules.reflect(point, symmetry))).collect()
        };
        symmetries(game).skip(1).map(image).collect()
    }

    /// Each cell's free partner in the tiling, where windows are long enough for that to serve.
    pub fn partners<const WORDS: usize>(&self, game: &Game) -> Vec<Cells<WORDS>> {
        if game.rules().win() < tiling::SHORTEST_WINDOW {
            return Vec::new();
        }
        let partner = |&point: &Point| {
            let partner = tiling::partner(point).filter(|&it| game.cell(it) == Cell::Free);
            partner.map(|it| self.cell(it)).into_iter().collect()
        };
        self.points.iter().map(partner).collect()
    }
}

/// The free points of each window that the side can still fill, line by line.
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

/// The points that get a cell number. On a small board all do, so that searches share their keys.
pub fn numbered_points(game: &Game) -> Vec<Point> {
    let small = game.rules().points().count() <= u64::BITS as usize;
    game.rules().points().filter(|&point| small || game.cell(point) == Cell::Free).collect()
}
