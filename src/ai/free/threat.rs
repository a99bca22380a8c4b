//! Names the threats that a move makes in a player's terms, for explanations.

use serde::{Deserialize, Serialize};

use super::position::{Position, Shape, Threats};
use crate::engine::{Game, Point, Side};

/// The strongest threat that a stone makes, weakest first. The names are those of five in a row,
/// for any k: a four is one stone from winning, and an open three is one stone from an open four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Threat {
    None,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    DoubleThree,
    FourThree,
    OpenFour,
    DoubleFour,
    Win,
}

impl Threat {
    /// Returns whether the opponent has to answer the threat.
    pub fn is_forcing(self) -> bool {
        self >= Threat::OpenThree
    }

    /// Returns whether the threat leaves a point that wins at once.
    pub fn has_four(self) -> bool {
        self >= Threat::Four && self != Threat::DoubleThree
    }

    /// Returns whether the threat is two threats at once.
    pub fn is_double(self) -> bool {
        (Threat::DoubleThree..Threat::Win).contains(&self)
    }
}

/// Returns the threat that a stone of `side` on the free `point` would make, ignoring fouls.
pub fn threat_made(game: &Game, point: Point, side: Side) -> Threat {
    let shapes = Position::new(game).star(point.into(), side).shapes();
    let count = |low: Shape, high: Shape| {
        shapes.iter().filter(|shape| (low..=high).contains(shape)).count()
    };
    let (fours, threes) =
        (count(Shape::Four, Shape::SplitFour), count(Shape::OpenThree, Shape::WideThree));
    [
        (Threat::Win, shapes.contains(&Shape::Five)),
        (Threat::DoubleFour, fours >= 2 || shapes.contains(&Shape::SplitFour)),
        (Threat::OpenFour, shapes.contains(&Shape::OpenFour)),
        (Threat::FourThree, fours > 0 && threes > 0),
        (Threat::Four, fours > 0),
        (Threat::DoubleThree, threes >= 2),
        (Threat::OpenThree, threes > 0),
        (Threat::Three, shapes.contains(&Shape::Three)),
        (Threat::OpenTwo, count(Shape::OpenTwo, Shape::WideTwo) > 0),
    ]
    .into_iter()
    .find_map(|(threat, made)| made.then_some(threat))
    .unwrap_or(Threat::None)
}

/// Returns the threat that a stone of `side` on the free `point` would make along each of the
/// grid's directions, ignoring fouls.
pub fn threats_by_line(game: &Game, point: Point, side: Side) -> [Threat; 4] {
    Position::new(game).star(point.into(), side).shapes().map(|shape| match shape {
        Shape::OpenTwo | Shape::WideTwo => Threat::OpenTwo,
        Shape::Three => Threat::Three,
        Shape::OpenThree | Shape::WideThree => Threat::OpenThree,
        Shape::Four => Threat::Four,
        Shape::OpenFour => Threat::OpenFour,
        Shape::SplitFour => Threat::DoubleFour,
        Shape::Five => Threat::Win,
        _ => Threat::None,
    })
}

/// Returns the free points where a stone of `side` would win or make a four. Some may be fouls.
pub fn four_points(game: &Game, side: Side) -> Vec<Point> {
    let squares = Position::new(game).squares_with(side, Threats::FOUR | Threats::WIN);
    game.rules().points().filter(|&point| squares.contains(point.into())).collect()
}
