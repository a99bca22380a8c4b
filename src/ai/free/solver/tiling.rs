//! Dominoes laid over the plane so that any nine cells along a line hold a whole one. Such a pairing
//! has no cell to spare, so it is looked for on a torus, which is small, and then repeated.

use std::sync::LazyLock;

use crate::engine::Point;
use crate::engine::grid::DIRECTIONS;

/// The torus's side. With one domino on each of its lines in each direction, it is just full.
const PERIOD: usize = 8;
pub const SHORTEST_WINDOW: usize = PERIOD + 1;

type Step = (isize, isize);
/// For each cell, by row and column, the step to the other half of its domino.
type Torus = [[Option<Step>; PERIOD]; PERIOD];

/// The other half of the domino on this point.
pub fn partner(point: Point) -> Option<Point> {
    static TORUS: LazyLock<Torus> = LazyLock::new(|| {
        let mut torus = Torus::default();
        lay(&mut torus, 0);
        torus
    });
    point.step(TORUS[point.row() % PERIOD][point.column() % PERIOD]?, 1)
}

/// Covers the rest of the torus, using no line that has a bit in `served`.
fn lay(torus: &mut Torus, served: u32) -> bool {
    let bare = (0..PERIOD * PERIOD).map(|at| (at % PERIOD, at / PERIOD));
    let bare = bare.filter(|&(column, row)| torus[row][column].is_none());
    let Some((column, row)) = bare.min_by_key(|&cell| dominoes(torus, served, cell).count()) else {
        return true;
    };
    for ((across, up), (other_column, other_row), line) in
        dominoes(torus, served, (column, row)).collect::<Vec<_>>()
    {
        (torus[row][column], torus[other_row][other_column]) =
            (Some((across, up)), Some((-across, -up)));
        if lay(torus, served | line) {
            return true;
        }
        (torus[row][column], torus[other_row][other_column]) = (None, None);
    }
    false
}

/// Each domino that could cover a cell: its step, its other cell, and its line's bit.
fn dominoes(
    torus: &Torus,
    served: u32,
    (column, row): (usize, usize),
) -> impl Iterator<Item = (Step, (usize, usize), u32)> {
    let wrapped = |place: isize| place.rem_euclid(PERIOD as isize) as usize;
    let (column, row) = (column as isize, row as isize);
    let all = DIRECTIONS.into_iter().enumerate().flat_map(move |(direction, (across, up))| {
        let line = 1 << (direction * PERIOD + wrapped(column * up - row * across));
        [(across, up), (-across, -up)]
            .map(|step| (step, (wrapped(column + step.0), wrapped(row + step.1)), line))
    });
    all.filter(move |&(_, (column, row), line)| served & line == 0 && torus[row][column].is_none())
}
