//! What a square's four shapes amount to together.

use std::ops::BitOr;

use super::shape::Shape;

/// A set of things that a stone would do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(pub(super) u8);

impl Threats {
    pub const NONE: Threats = Threats(0);
    /// Completes a winning line. No other flag goes with it.
    pub const WIN: Threats = Threats(1);
    /// Leaves two ways to win, and is surely legal.
    pub const UNSTOPPABLE: Threats = Threats(2);
    /// Leaves at least one way to win.
    pub const FOUR: Threats = Threats(4);
    pub const FOUR_THREE: Threats = Threats(8);
    pub const DOUBLE_THREE: Threats = Threats(16);
    pub const OPEN_THREE: Threats = Threats(32);
    /// A four that also builds on another line, so that an attack may go on from it.
    pub const USEFUL_FOUR: Threats = Threats(64);
    /// May be a renju foul; only the full rule can tell.
    pub const SUSPECT: Threats = Threats(128);

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub const fn has(self, flags: Threats) -> bool {
        self.0 & flags.0 != 0
    }

    pub(super) fn of(shapes: [Shape; 4], has_renju_fouls: bool) -> Threats {
        let count = |low: Shape, high: Shape| {
            shapes.iter().filter(|shape| (low..=high).contains(shape)).count()
        };
        if shapes.contains(&Shape::Five) {
            return Threats::WIN;
        }
        let fours = count(Shape::Four, Shape::SplitFour);
        let threes = count(Shape::OpenThree, Shape::WideThree);
        if has_renju_fouls
            && (fours >= 2
                || shapes.contains(&Shape::SplitFour)
                || shapes.contains(&Shape::Overline))
        {
            return Threats::SUSPECT;
        }
        let suspect = has_renju_fouls && threes >= 2;
        let two_ways = fours >= 2 || count(Shape::OpenFour, Shape::SplitFour) > 0;
        [
            (Threats::SUSPECT, suspect),
            (Threats::UNSTOPPABLE, two_ways && !suspect),
            (Threats::FOUR, fours > 0),
            (Threats::FOUR_THREE, fours > 0 && threes > 0 && !two_ways && !suspect),
            (Threats::DOUBLE_THREE, threes >= 2 && !suspect),
            (Threats::OPEN_THREE, threes > 0),
            (
                Threats::USEFUL_FOUR,
                two_ways || (fours > 0 && count(Shape::OpenTwo, Shape::WideThree) > 0),
            ),
        ]
        .into_iter()
        .fold(Threats::NONE, |all, (flag, holds)| if holds { all | flag } else { all })
    }
}

impl BitOr for Threats {
    type Output = Threats;

    #[inline(always)]
    fn bitor(self, other: Threats) -> Threats {
        Threats(self.0 | other.0)
    }
}
