//! A domino tiling of the plane in which any nine consecutive cells in a line contain a whole
//! domino, as in the Hales–Jewett pairing. Such a pairing uses every cell, so it is found on a
//! small square tile whose edges wrap around (a torus), and then repeated.

use std::sync::LazyLock;

use crate::engine::Point;
use crate::engine::grid::DIRECTIONS;

/// The side length of the repeated tile. One domino on each of its wrapped lines, in each
/// direction, covers the tile exactly.
const PERIOD: usize = 8;
/// The smallest k for which every window contains a whole domino.
pub const MIN_WINDOW_LENGTH: usize = PERIOD + 1;

type Step = (isize, isize);
/// For each cell, by row and column, the step to the other half of its domino.
type Torus = [[Option<Step>; PERIOD]; PERIOD];

/// Returns the other half of the domino on `point`, or `None` if that lies beyond the largest
/// board.
pub fn partner(point: Point) -> Option<Point> {
    static TORUS: LazyLock<Torus> = LazyLock::new(|| {
        let mut torus = Torus::default();
        lay(&mut torus, 0);
        torus
    });
    point.step(TORUS[point.row() % PERIOD][point.column() % PERIOD]?, 1)
}

/// Covers the rest of the tile by backtracking, and returns whether it succeeded. `used_lines` has
/// a bit for each line that already holds a domino.
fn lay(torus: &mut Torus, used_lines: u32) -> bool {
    let uncovered = (0..PERIOD * PERIOD).map(|at| (at % PERIOD, at / PERIOD));
    let uncovered = uncovered.filter(|&(column, row)| torus[row][column].is_none());
    let Some((column, row)) =
        uncovered.min_by_key(|&cell| dominoes(torus, used_lines, cell).count())
    else {
        return true;
    };
    for ((across, up), (other_column, other_row), line) in
        dominoes(torus, used_lines, (column, row)).collect::<Vec<_>>()
    {
        (torus[row][column], torus[other_row][other_column]) =
            (Some((across, up)), Some((-across, -up)));
        if lay(torus, used_lines | line) {
            return true;
        }
        (torus[row][column], torus[other_row][other_column]) = (None, None);
    }
    false
}

/// Returns each domino that could cover a cell, as its step, its other cell and its line's bit.
fn dominoes(
    torus: &Torus,
    used_lines: u32,
    (column, row): (usize, usize),
) -> impl Iterator<Item = (Step, (usize, usize), u32)> {
    let wrapped = |place: isize| place.rem_euclid(PERIOD as isize) as usize;
    let (column, row) = (column as isize, row as isize);
    let all = DIRECTIONS.into_iter().enumerate().flat_map(move |(direction, (across, up))| {
        let line = 1 << (direction * PERIOD + wrapped(column * up - row * across));
        [(across, up), (-across, -up)]
            .map(|step| (step, (wrapped(column + step.0), wrapped(row + step.1)), line))
    });
    all.filter(move |&(_, (column, row), line)| {
        used_lines & line == 0 && torus[row][column].is_none()
    })
}
