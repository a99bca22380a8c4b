//! First guesses at proof numbers. They order the work and decide nothing.

use super::effort::{CHANNELS, Effort, Row};
use super::table::ProofNumbers;
use super::windows::{ATTACKER, DEFENDER, WHOLE_POTENTIAL, Windows};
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

/// In the real game, the further the attacker leads in promise, the easier its win is to prove and the harder to
/// refute. The factors are those that solved 8x4 with k = 4 in the fewest nodes.
#[inline(always)]
pub fn first_guess(promises: [u64; 2], mover: usize) -> ProofNumbers {
    let [attack, defence] = promises.map(|promise| promise as f32 / WHOLE_POTENTIAL as f32);
    let lead = attack - defence + if mover == ATTACKER { 0.5 } else { 0.0 };
    let work = |doublings: f32| doubled(doublings.clamp(0.0, 16.0)) as u32;
    numbers(work(8.0 - 2.0 * lead), work(5.0 * lead - 2.0), mover)
}

#[inline(always)]
fn numbers(win: u32, hold: u32, mover: usize) -> ProofNumbers {
    let (succeed, fail) = if mover == ATTACKER { (win, hold) } else { (hold, win) };
    ProofNumbers { succeed, fail }
}

/// Two to this power, roughly: a float's bits are near its logarithm.
#[inline(always)]
fn doubled(doublings: f32) -> f32 {
    f32::from_bits(((doublings + 127.0) * (1 << 23) as f32) as i32 as u32)
}

/// A visit in the blocking game takes as long as this many nodes of other searches.
pub const VISIT_COST: u64 = 3;

/// Beyond this many doublings, a share of each further one is left out. A long proof then looks
/// longer as work on it begins, so its rivals all get a closer look before one is carried through.
const OPTIMISM_FROM: f32 = 7.0;
const OPTIMISM: f32 = 0.4;
/// The guesses for attacks are added up, and the mean work is above the typical work that is fitted.
const ATTACK_MARGIN: f32 = 0.5;

/// Guesses for the moves of one position of the blocking game.
#[derive(Clone)]
pub struct Guesser<'a> {
    effort: &'a Effort,
    optimism: f32,
    features: Vec<Row>,
    mover: usize,
    of_position: f32,
}

impl<'a> Guesser<'a> {
    pub fn new(cells: usize) -> Self {
        Guesser { optimism: OPTIMISM, ..Guesser::unbiased(Effort::embedded(), cells) }
    }

    pub fn unbiased(effort: &'a Effort, cells: usize) -> Self {
        let features = vec![[0.0; CHANNELS]; cells];
        Guesser { effort, optimism: 0.0, features, mover: ATTACKER, of_position: 0.0 }
    }

    #[inline(always)]
    pub fn read<const WORDS: usize>(&mut self, windows: &Windows<WORDS>, mover: usize) {
        let pooled = self.effort.read(windows, &mut self.features);
        (self.mover, self.of_position) = (mover, self.effort.heads[mover].of_position(&pooled));
    }

    /// Lower for a cell that the defender would rather have.
    #[inline(always)]
    pub fn of_block(&self, cell: usize) -> f32 {
        self.effort.heads[DEFENDER].of_move(&self.features[cell])
    }

    #[inline(always)]
    pub fn after(&self, cell: usize) -> ProofNumbers {
        let doublings =
            self.of_position + self.effort.heads[self.mover].of_move(&self.features[cell]);
        let doublings = doublings - self.optimism * (doublings - OPTIMISM_FROM).max(0.0);
        let doublings = doublings + if self.mover == ATTACKER { ATTACK_MARGIN } else { 0.0 };
        let hold = VISIT_COST as f32 * (1.0 + doubled(doublings.clamp(-8.0, 22.0)));
        // What is hard to hold is easy to win, so the attacker tries it first.
        let win = doubled((12.0 - 0.7 * doublings).clamp(0.0, 16.0));
        numbers(win as u32, hold as u32, 1 - self.mover)
    }
}
