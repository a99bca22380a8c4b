//! Combines the four shapes of a square into the threats that a stone there would make.

use std::ops::BitOr;

use super::shape::Shape;
use crate::engine::Fouls;

/// A set of flags for the threats that a stone would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(pub(super) u8);

impl Threats {
    pub const NONE: Threats = Threats(0);
    /// The stone completes a winning line. No other flag is set with this one.
    pub const WIN: Threats = Threats(1);
    /// The stone makes an open four or a double four, and is certainly legal.
    pub const UNSTOPPABLE: Threats = Threats(2);
    /// The stone makes a four: it leaves at least one point that wins at once.
    pub const FOUR: Threats = Threats(4);
    /// The stone makes a four and an open three, and is certainly legal.
    pub const FOUR_THREE: Threats = Threats(8);
    /// The stone makes two open threes, and is certainly legal.
    pub const DOUBLE_THREE: Threats = Threats(16);
    /// The stone makes at least one open three.
    pub const OPEN_THREE: Threats = Threats(32);
    /// The stone makes a four and also builds on another line, so that an attack may continue.
    pub const USEFUL_FOUR: Threats = Threats(64);
    /// The stone may be a foul. Only the engine's full check can decide.
    pub const MAYBE_FOUL: Threats = Threats(128);

    /// Returns whether any of `flags` is set.
    #[inline(always)]
    pub const fn has(self, flags: Threats) -> bool {
        self.0 & flags.0 != 0
    }

    /// Returns the threats of a stone that makes these four shapes.
    pub(super) fn of(shapes: [Shape; 4], fouls: Fouls) -> Threats {
        let count = |low: Shape, high: Shape| {
            shapes.iter().filter(|shape| (low..=high).contains(shape)).count()
        };
        if shapes.contains(&Shape::Five) {
            return Threats::WIN;
        }
        let fours = count(Shape::Four, Shape::SplitFour);
        let threes = count(Shape::OpenThree, Shape::WideThree);
        if fouls == Fouls::Renju
            && (fours >= 2
                || shapes.contains(&Shape::SplitFour)
                || shapes.contains(&Shape::Overline))
        {
            return Threats::MAYBE_FOUL;
        }
        let maybe_foul = fouls != Fouls::None && threes >= 2;
        let two_ways = fours >= 2 || count(Shape::OpenFour, Shape::SplitFour) > 0;
        [
            (Threats::MAYBE_FOUL, maybe_foul),
            (Threats::UNSTOPPABLE, two_ways && !maybe_foul),
            (Threats::FOUR, fours > 0),
            (Threats::FOUR_THREE, fours > 0 && threes > 0 && !two_ways && !maybe_foul),
            (Threats::DOUBLE_THREE, threes >= 2 && !maybe_foul),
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
