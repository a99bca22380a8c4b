//! Finds the winning lines that a side could still complete if its opponent allowed it.

use crate::engine::grid::{Cell, DIRECTIONS, Grid};
use crate::engine::{Game, Point, Side};

/// Returns whether neither side can still complete a winning line.
pub fn is_dead(game: &Game) -> bool {
    Side::BOTH.into_iter().all(|side| of(game, side).next().is_none())
}

/// Returns the first point of each line that `side` could complete in its remaining turns. A point
/// appears once for each direction in which such a line starts there.
pub fn of(game: &Game, side: Side) -> impl Iterator<Item = Point> {
    let rules = game.rules();
    let turns_left = (game.free_points() + usize::from(game.to_move() == Some(side))) / 2;
    let is_open = move |&(start, direction): &(Point, (isize, isize))| {
        let cell = |steps| game.cell_along(start, direction, steps);
        let win = rules.win() as isize;
        let missing = (0..win).try_fold(0, |missing, steps| match cell(steps) {
            Cell::Free => Some(missing + 1),
            other => (other == Cell::Stone(side)).then_some(missing),
        });
        missing.is_some_and(|missing| missing <= turns_left)
            && rules.rule().window_wins(side, [-1, win].map(cell))
    };
    let lines = rules.points().flat_map(|start| DIRECTIONS.map(|direction| (start, direction)));
    lines.filter(is_open).map(|(start, _)| start)
}
