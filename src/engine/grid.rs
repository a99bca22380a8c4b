//! Reads lines of stones from any board representation.

use super::{Point, Side};

/// The four directions of a line, as (columns, rows): across, up, rising and falling.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The content of one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Free,
    Stone(Side),
    /// A point that is off the board, or that neither side may play.
    Wall,
}

/// A board whose cells can be read. The line and foul logic works on any implementation.
pub(crate) trait Grid {
    /// Returns the content of `point`, which is [`Cell::Wall`] off the board.
    fn cell(&self, point: Point) -> Cell;

    /// Returns the cell that is `steps` cells away from `point` along `direction`.
    fn cell_along(&self, point: Point, direction: (isize, isize), steps: isize) -> Cell {
        point.step(direction, steps).map_or(Cell::Wall, |there| self.cell(there))
    }

    /// Returns the unbroken run of `side`'s stones through `point`. `point` counts as such a stone,
    /// whatever it holds.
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

/// A run of consecutive cells along a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// The point from which `first` and `last` are counted.
    pub through: Point,
    pub direction: (isize, isize),
    /// The run's first cell, in steps from `through`. It is zero or negative.
    pub first: isize,
    /// The run's last cell (inclusive), in steps from `through`.
    pub last: isize,
}

impl Run {
    pub fn len(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    /// Returns the points just beyond the run's two ends. They may be off the board.
    pub fn ends(self) -> [Option<Point>; 2] {
        [self.first - 1, self.last + 1].map(|steps| self.through.step(self.direction, steps))
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.first..=self.last).filter_map(move |steps| self.through.step(self.direction, steps))
    }
}
