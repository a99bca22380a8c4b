//! Counts each side's stones in every window: every k points in a row.

use crate::engine::grid::DIRECTIONS;
use crate::engine::{Game, Point, Rules, Side};

pub struct Windows {
    rules: Rules,
    points: Vec<Vec<Point>>,
    /// For each point, row by row, the indices of the windows that contain it.
    through: Vec<Vec<usize>>,
    /// For X and for O, the number of stones in each window.
    stones: [Vec<u8>; 2],
}

impl Windows {
    pub fn of(game: &Game) -> Windows {
        let rules = game.rules();
        let window = |start: Point, direction| -> Option<Vec<Point>> {
            let point = |steps| start.step(direction, steps).filter(|&it| rules.contains(it));
            (0..rules.win() as isize).map(point).collect()
        };
        let all = rules.points().flat_map(|start| DIRECTIONS.map(|it| window(start, it)));
        let points = Vec::from_iter(all.flatten());
        let mut through = vec![Vec::new(); rules.width() * rules.height()];
        for (index, window) in points.iter().enumerate() {
            window
                .iter()
                .for_each(|it| through[it.row() * rules.width() + it.column()].push(index));
        }
        let stones = Side::BOTH.map(|_| vec![0; points.len()]);
        let mut windows = Windows { rules, points, through, stones };
        for point in rules.points() {
            game.stone(point).into_iter().for_each(|side| windows.count(point, side, 1));
        }
        windows
    }

    /// Counts a stone in (1) or out (-1).
    pub fn count(&mut self, point: Point, side: Side, change: i8) {
        for &window in &self.through[point.row() * self.rules.width() + point.column()] {
            let stones = &mut self.stones[side.index()][window];
            *stones = stones.wrapping_add_signed(change);
        }
    }

    /// Calls `visit` for each point of each window that `side` could fill with at most
    /// `max_missing` more stones. Its second argument is the number of stones that are missing.
    pub fn each_open(&self, side: Side, max_missing: usize, mut visit: impl FnMut(Point, usize)) {
        const CHUNK: usize = 32;
        let needed = self.rules.win().saturating_sub(max_missing) as u8;
        let is_open = |(&own, &theirs): (&u8, &u8)| (own >= needed) & (theirs == 0);
        let [own, theirs] = [side, side.opponent()].map(|it| self.stones[it.index()].chunks(CHUNK));
        for ((own, theirs), points) in own.zip(theirs).zip(self.points.chunks(CHUNK)) {
            // Few windows are open, and the compiler tests a whole chunk at once.
            if !own.iter().zip(theirs).fold(false, |any, stones| any | is_open(stones)) {
                continue;
            }
            for (stones, points) in own.iter().zip(theirs).zip(points).filter(|it| is_open(it.0)) {
                points.iter().for_each(|&it| visit(it, self.rules.win() - usize::from(*stones.0)));
            }
        }
    }
}
