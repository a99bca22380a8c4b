//! The symmetries of a position. Moves that are mirror images or rotations of each other have the
//! same value, so one search serves them all.

use crate::ai::Line;
use crate::engine::grid::Grid;
use crate::engine::{Game, Point};

/// Returns the rotations and mirrors that leave the position unchanged, the identity first.
pub fn symmetries(game: &Game) -> impl Iterator<Item = usize> {
    let rules = game.rules();
    (0..rules.symmetries()).filter(move |&symmetry| {
        rules.points().all(|point| game.cell(point) == game.cell(rules.reflect(point, symmetry)))
    })
}

/// Some moves of a position, grouped into classes of moves that are images of each other.
pub struct MoveClasses<'a> {
    game: &'a Game,
    moves: &'a [Point],
    symmetries: Vec<usize>,
}

impl<'a> MoveClasses<'a> {
    /// Groups `moves` by the symmetries of `game`.
    pub fn new(game: &'a Game, moves: &'a [Point]) -> MoveClasses<'a> {
        MoveClasses { game, moves, symmetries: symmetries(game).collect() }
    }

    /// Puts each move in a class of its own, ignoring any symmetry.
    pub fn single(game: &'a Game, moves: &'a [Point]) -> MoveClasses<'a> {
        MoveClasses { game, moves, symmetries: vec![0] }
    }

    /// Returns one move of each class.
    pub fn representatives(&self) -> impl Iterator<Item = Point> {
        let is_greatest = |&point: &Point| self.images(point).all(|(_, image)| image <= point);
        self.moves.iter().copied().filter(is_greatest)
    }

    /// Follows each of `lines` with its images for the other moves of its class, and returns the
    /// first `count` lines.
    pub fn expand(&self, lines: &[Line], count: usize) -> Vec<Line> {
        let mut all = Vec::<Line>::new();
        for line in lines {
            for (symmetry, point) in self.images(line.point) {
                if all.len() < count && all.iter().all(|known| known.point != point) {
                    let reflect = |&step| self.game.rules().reflect(step, symmetry);
                    let moves = line.moves.iter().map(reflect).collect();
                    all.push(Line { point, moves, ..*line });
                }
            }
        }
        all
    }

    /// Returns each image of `point` that is among the moves, with the symmetry that gives it.
    fn images(&self, point: Point) -> impl Iterator<Item = (usize, Point)> {
        let image = move |&symmetry| (symmetry, self.game.rules().reflect(point, symmetry));
        self.symmetries.iter().map(image).filter(|(_, image)| self.moves.contains(image))
    }
}
