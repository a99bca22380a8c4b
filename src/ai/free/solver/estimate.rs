//! Initial proof and disproof numbers for new nodes. They order the work and never decide a result.

use super::effort::{CHANNELS, EffortNetwork, Row};
use super::table::ProofNumbers;
use super::windows::{ATTACKER, DEFENDER, WHOLE_POTENTIAL, Windows};
use crate::ai::free::position::Threats;
use crate::engine::Rules;

/// The weight of a window, by role (attacker or defender) and by the number of cells that it lacks.
/// Each missing cell halves the weight of an attacker's window. The defender's windows matter only
/// as counter-threats, so their weight falls faster.
const WINDOW_WEIGHTS: [[u64; Rules::MAX_SIDE + 1]; 2] = {
    let mut weights =
        [[WHOLE_POTENTIAL; Rules::MAX_SIDE + 1], [WHOLE_POTENTIAL * 27 / 16; Rules::MAX_SIDE + 1]];
    let mut lacking = 1;
    while lacking <= Rules::MAX_SIDE {
        weights[0][lacking] = weights[0][lacking - 1] / 2;
        weights[1][lacking] = weights[1][lacking - 1] / 3;
        lacking += 1;
    }
    weights
};

#[inline(always)]
pub fn window_weight(role: usize, lacking: u32) -> u64 {
    WINDOW_WEIGHTS[role][lacking as usize]
}

/// Returns the initial numbers for a node of the real game, from each role's total window weight.
/// The greater the attacker's lead, the easier its win is to prove and the harder to refute. The
/// constants were tuned to solve 8x4 with k = 4 in the fewest nodes.
#[inline(always)]
pub fn initial_numbers(weights: [u64; 2], mover: usize) -> ProofNumbers {
    let [attack, defence] = weights.map(|weight| weight as f32 / WHOLE_POTENTIAL as f32);
    let lead = attack - defence + if mover == ATTACKER { 0.5 } else { 0.0 };
    let work = |log_work: f32| approximate_exp2(log_work.clamp(0.0, 16.0)) as u32;
    for_mover(work(8.0 - 2.0 * lead), work(5.0 * lead - 2.0), mover)
}

/// Converts the work to prove that the attacker wins (`win`) and that the defender holds (`hold`)
/// into numbers for the role `mover`.
#[inline(always)]
fn for_mover(win: u32, hold: u32, mover: usize) -> ProofNumbers {
    let (proof, disproof) = if mover == ATTACKER { (win, hold) } else { (hold, win) };
    ProofNumbers { proof, disproof }
}

/// Returns roughly 2 to the power `exponent`. It uses the fact that a float's bits approximate its
/// logarithm.
#[inline(always)]
fn approximate_exp2(exponent: f32) -> f32 {
    f32::from_bits(((exponent + 127.0) * (1 << 23) as f32) as i32 as u32)
}

/// The number of nodes counted for one visit in the blocking game, which takes about that many
/// times as long as a node of the other searches.
pub const VISIT_COST: u64 = 3;

/// Above this base-2 logarithm of the work, estimates are deliberately too low. A long proof then
/// appears to grow as it is searched, so its alternatives are all examined before one is completed.
const OPTIMISM_FROM: f32 = 7.0;
/// The fraction of the logarithm above `OPTIMISM_FROM` that is dropped.
const OPTIMISM: f32 = 0.4;
/// The amount added to the logarithm of the work for an attack. The estimates for attacks are
/// summed, so they need the mean work, which exceeds the typical work that the network predicts.
const ATTACK_MARGIN: f32 = 0.5;

/// Estimates the work after each move of one position of the blocking game.
#[derive(Clone)]
pub struct WorkEstimator<'a> {
    effort: &'a EffortNetwork,
    optimism: f32,
    features: Vec<Row>,
    mover: usize,
    position_term: f32,
}

impl<'a> WorkEstimator<'a> {
    pub fn new(cells: usize) -> Self {
        WorkEstimator {
            optimism: OPTIMISM,
            ..WorkEstimator::unbiased(EffortNetwork::embedded(), cells)
        }
    }

    /// Creates an estimator that does not lower large estimates by [`OPTIMISM`], as training needs.
    pub fn unbiased(effort: &'a EffortNetwork, cells: usize) -> Self {
        let features = vec![[0.0; CHANNELS]; cells];
        WorkEstimator { effort, optimism: 0.0, features, mover: ATTACKER, position_term: 0.0 }
    }

    /// Runs the network on a position. The other methods then answer for that position.
    #[inline(always)]
    pub fn evaluate<const WORDS: usize>(&mut self, windows: &Windows<WORDS>, mover: usize) {
        let pooled = self.effort.pool_features(windows, &mut self.features);
        (self.mover, self.position_term) = (mover, self.effort.heads[mover].position_term(&pooled));
    }

    /// Returns a rating of `cell` as the defender's block. Lower is better for the defender.
    #[inline(always)]
    pub fn block_cost(&self, cell: usize) -> f32 {
        self.effort.heads[DEFENDER].move_term(&self.features[cell])
    }

    /// Returns the initial numbers of the position after the move `cell`.
    #[inline(always)]
    pub fn after(&self, cell: usize) -> ProofNumbers {
        let log_work = self.log_work(cell);
        let log_work = log_work - self.optimism * (log_work - OPTIMISM_FROM).max(0.0);
        let log_work = log_work + if self.mover == ATTACKER { ATTACK_MARGIN } else { 0.0 };
        let hold = VISIT_COST as f32 * (1.0 + approximate_exp2(log_work.clamp(-8.0, 22.0)));
        // A position that is hard to hold is likely to be won, so the attacker tries it first.
        let win = approximate_exp2((12.0 - 0.7 * log_work).clamp(0.0, 16.0));
        for_mover(win as u32, hold as u32, 1 - self.mover)
    }

    /// Returns the initial numbers after a move by a defender with fouls, which makes `threats`.
    /// `faults` is how far the move is from a safe pairing, if that was measured.
    ///
    /// A threat leaves the attacker few replies, so it shortens the proof. The constants here and
    /// for attacks were tuned to solve 7x7 under renju in the least time.
    pub fn after_block_with_fouls(
        &self,
        cell: usize,
        faults: Option<u32>,
        threats: Threats,
    ) -> ProofNumbers {
        let measured = |faults| 7.5 + 1.9 * (faults as f32).sqrt() + 0.1 * self.log_work(cell);
        let log_work = faults.map_or(24.0, measured);
        let bonus = |flag| if threats.has(flag) { 5.0 } else { 0.0 };
        let log_work = log_work - bonus(Threats::OPEN_THREE) - bonus(Threats::FOUR);
        let may_win = threats.has(Threats::WIN | Threats::UNSTOPPABLE | Threats::FOUR_THREE);
        let log_work = if may_win { 0.0 } else { log_work };
        for_mover(1000, approximate_exp2(log_work.clamp(0.0, 22.0)) as u32, ATTACKER)
    }

    /// Returns the initial numbers after an attack on a defender with fouls. They make the search
    /// try the hardest attack first, so that a poor block is given up early.
    pub fn after_attack_with_fouls(&self, cell: usize) -> ProofNumbers {
        let win = approximate_exp2(10.0 - 0.3 * self.log_work(cell).clamp(-4.0, 16.0));
        for_mover(win as u32, 9, DEFENDER)
    }

    /// Returns the network's estimate of the work after the move `cell`, as a base-2 logarithm.
    #[inline(always)]
    fn log_work(&self, cell: usize) -> f32 {
        self.position_term + self.effort.heads[self.mover].move_term(&self.features[cell])
    }
}
