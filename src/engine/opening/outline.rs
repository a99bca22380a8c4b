//! A canonical form for a group of stones, independent of its location and orientation.

use crate::engine::{Game, Point, Side};

/// The shape of a group of stones. Two groups have equal shapes if rotation, reflection and
/// translation can map one onto the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CanonicalShape(Vec<([isize; 2], Side)>);

impl CanonicalShape {
    /// Returns the shape of the moves of `game` together with a next move on `point`.
    pub fn with(game: &Game, point: Point) -> CanonicalShape {
        let points = game.moves().iter().map(|turn| turn.point()).chain([Some(point)]);
        let stones = points.enumerate().filter_map(|(index, it)| Some((it?, game.mover(index))));
        let image = |symmetry: usize| {
            let sign = |bit: usize| if symmetry & bit == 0 { 1 } else { -1 };
            let transformed = |(point, side): (Point, Side)| {
                let (x, y) = (sign(1) * point.column() as isize, sign(2) * point.row() as isize);
                (if symmetry & 4 == 0 { [x, y] } else { [y, x] }, side)
            };
            let mut image = Vec::from_iter(stones.clone().map(transformed));
            image.sort();
            let [left, bottom] = image[0].0;
            image.iter_mut().for_each(|([x, y], _)| (*x, *y) = (*x - left, *y - bottom));
            image
        };
        CanonicalShape((0..8).map(image).min().unwrap_or_default())
    }
}
