//! Stones as a pattern, apart from where they lie and which way they face.

use crate::engine::{Game, Point, Side};

/// Equal for stones that a rotation, a mirror and a translation take into each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outline(Vec<([isize; 2], Side)>);

impl Outline {
    /// Of the game's moves, and the next one on `point`.
    pub fn with(game: &Game, point: Point) -> Outline {
        let points = game.moves().iter().map(|turn| turn.point()).chain([Some(point)]);
        let stones = points.enumerate().filter_map(|(index, it)| Some((it?, game.mover(index))));
        let image = |symmetry: usize| {
            let sign = |bit: usize| if symmetry & bit == 0 { 1 } else { -1 };
            let turned = |(point, side): (Point, Side)| {
                let (x, y) = (sign(1) * point.column() as isize, sign(2) * point.row() as isize);
                (if symmetry & 4 == 0 { [x, y] } else { [y, x] }, side)
            };
            let mut image = Vec::from_iter(stones.clone().map(turned));
            image.sort();
            let [left, bottom] = image[0].0;
            image.iter_mut().for_each(|([x, y], _)| (*x, *y) = (*x - left, *y - bottom));
            image
        };
        Outline((0..8).map(image).min().unwrap_or_default())
    }
}
