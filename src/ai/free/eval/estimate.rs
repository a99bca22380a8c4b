//! A position's worth without a search, and how far a search may move it.

use super::layer::UNIT;

/// In the units of `Score::Estimate`, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub score: i32,
    pub fall: Swing,
    pub rise: Swing,
}

/// A change of score that a short search exceeds one time in ten, on a scale of four bits that
/// doubles every third step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing(u8);

impl Swing {
    /// What an evaluation that cannot tell says: one unit of the log of the odds.
    pub const USUAL: Swing = Swing(9);
    pub const BITS: u32 = 4;
    const MOST: u8 = (1 << Swing::BITS) - 1;

    /// `log` is in `UNIT`s, of a change in the log of the odds.
    #[inline(always)]
    pub(super) fn of_log(log: i32) -> Swing {
        const STEP: i32 = (UNIT as f32 * std::f32::consts::LN_2 / 3.0) as i32;
        let steps = (log + STEP / 2 + STEP * i32::from(Swing::USUAL.0)) / STEP;
        Swing(steps.clamp(0, Swing::MOST.into()) as u8)
    }

    pub fn from_bits(bits: u64) -> Swing {
        Swing(bits as u8 & Swing::MOST)
    }

    pub fn bits(self) -> u64 {
        self.0.into()
    }

    /// The steps above the usual.
    pub fn steps(self) -> i32 {
        i32::from(self.0) - i32::from(Swing::USUAL.0)
    }

    /// As a percentage of the usual.
    pub fn percent(self) -> i32 {
        const PERCENTS: [u16; 16] =
            [12, 16, 20, 25, 31, 40, 50, 63, 79, 100, 126, 159, 200, 252, 317, 400];
        PERCENTS[usize::from(self.0 & Swing::MOST)].into()
    }
}
