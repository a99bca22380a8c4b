//! Reading lines off a board, whoever stores it.

use super::{Point, Side};

/// The four directions of a line, as (columns, rows): across, up, rising and falling.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Free,
    Stone(Side),
    /// Off the board, or closed to both sides.
    Wall,
}

pub(crate) trait Grid {
    fn cell(&self, point: Point) -> Cell;

    /// The cell `steps` steps from `point`.
    fn cell_along(&self, point: Point, direction: (isize, isize), steps: isize) -> Cell {
        point.step(direction, steps).map_or(Cell::Wall, |there| self.cell(there))
    }

    /// The unbroken run that a stone of `side` on `point` is part of.
    fn run(&self, point: Point, direction: (isize, isize), side: Side) -> Run {
        let reach = |sign: isize| {
            (1..)
                .take_while(|steps| {
                    self.cell_along(point, direction, sign * steps) == Cell::Stone(side)
                })
                .count() as isize
        };
        Run { through: point, direction, first: -reach(-1), last: reach(1) }
    }
}

/// The cells from `first` to `last` steps along a line through a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub through: Point,
    pub direction: (isize, isize),
    pub first: isize,
    pub last: isize,
}

impl Run {
    pub fn len(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.first..=self.last).filter_map(move |steps| self.through.step(self.direction, steps))
    }
}
