//! First guesses at proof numbers. They order the work and decide nothing.

use super::table::Numbers;
use super::windows::{ATTACKER, WHOLE_POTENTIAL};
use crate::engine::Rules;

/// Each cell that a window lacks halves its promise for the attacker. The defender's windows
/// matter only as counter-threats, so theirs falls faster.
const PROMISE: [[u64; Rules::MAX_SIDE + 1]; 2] = {
    let mut promise =
        [[WHOLE_POTENTIAL; Rules::MAX_SIDE + 1], [WHOLE_POTENTIAL * 27 / 16; Rules::MAX_SIDE + 1]];
    let mut lacking = 1;
    while lacking <= Rules::MAX_SIDE {
        promise[0][lacking] = promise[0][lacking - 1] / 2;
        promise[1][lacking] = promise[1][lacking - 1] / 3;
        lacking += 1;
    }
    promise
};

#[inline(always)]
pub fn promise(role: usize, lacking: u32) -> u64 {
    PROMISE[role][lacking as usize]
}

/// The further the attacker leads in promise, the easier its win is to prove and the harder to
/// refute. The factors are those that solved 8x4 with k = 4 in the fewest nodes.
#[inline(always)]
pub fn first_guess(promises: [u64; 2], mover: usize) -> Numbers {
    let [attack, defence] = promises.map(|promise| promise as f32 / WHOLE_POTENTIAL as f32);
    let lead = attack - defence + if mover == ATTACKER { 0.5 } else { 0.0 };
    let work = |exponent: f32| exponent.clamp(0.0, 16.0).exp2() as u32;
    let (win, hold) = (work(8.0 - 2.0 * lead), work(5.0 * lead - 2.0));
    let (succeed, fail) = if mover == ATTACKER { (win, hold) } else { (hold, win) };
    Numbers { succeed, fail }
}
