//! The result of a static evaluation: a score, and how far a search is likely to change it.

use super::layer::UNIT;

/// A static evaluation for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The score, in the units of `Score::Estimate`.
    pub score: i32,
    /// The predicted amount by which a search may lower the score.
    pub fall: Swing,
    /// The predicted amount by which a search may raise the score.
    pub rise: Swing,
}

/// The uncertainty of a static score: the change that a short search exceeds one time in ten. It is
/// stored in four bits, on a logarithmic scale that doubles the change every three steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing(u8);

impl Swing {
    /// The swing reported by an evaluation that does not predict swings: a change of 1 in the log
    /// odds.
    pub const USUAL: Swing = Swing(9);
    pub const BITS: u32 = 4;
    const MAX: u8 = (1 << Swing::BITS) - 1;

    /// Converts a network output to a swing. `log` is the natural logarithm of the change in the
    /// log odds, in fixed point with 1 equal to `UNIT`.
    #[inline(always)]
    pub(super) fn of_log(log: i32) -> Swing {
        const STEP: i32 = (UNIT as f32 * std::f32::consts::LN_2 / 3.0) as i32;
        let steps = (log + STEP / 2 + STEP * i32::from(Swing::USUAL.0)) / STEP;
        Swing(steps.clamp(0, Swing::MAX.into()) as u8)
    }

    pub fn from_bits(bits: u64) -> Swing {
        Swing(bits as u8 & Swing::MAX)
    }

    pub fn bits(self) -> u64 {
        self.0.into()
    }

    /// Returns how many steps of the scale this swing is above [`Swing::USUAL`]: 3 for twice the
    /// usual swing, and -3 for half of it.
    pub fn steps(self) -> i32 {
        i32::from(self.0) - i32::from(Swing::USUAL.0)
    }

    /// Returns the swing as a percentage of [`Swing::USUAL`].
    pub fn percent(self) -> i32 {
        const PERCENTS: [u16; 16] =
            [12, 16, 20, 25, 31, 40, 50, 63, 79, 100, 126, 159, 200, 252, 317, 400];
        PERCENTS[usize::from(self.0 & Swing::MAX)].into()
    }
}
