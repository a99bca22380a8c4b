//! Judges a player's level on the ladder from the moves of one game.
//!
//! Each level makes easy and hard slips at its own rates. The estimate is the posterior mean of the
//! level, given how many slips of each difficulty the player made.

use super::{Review, Standing};
use crate::ai::{Level, logistic};
use crate::coach::uses_gomoku_names;
use crate::engine::{Rules, Side};

/// The highest `lowest_level` in each band of difficulty.
const BANDS: [u8; 4] = [3, 7, 11, 15];
/// The mean and the standard deviation of the normal prior on a player's level.
const PRIOR: (f32, f32) = (8.0, 6.0);
/// Even the strongest player makes a slip of any band in this share of their moves.
const MIN_RATE: f32 = 0.001;

/// How the share of moves that are slips of one band falls as the level rises: a logistic curve
/// with this peak, this level at which the share has halved, and this width in levels.
type Curve = (f32, f32, f32);

// These were fitted to games of each odd level against itself, on 15x15 and on 7x6 under gravity.
const FIVE_IN_A_ROW: [Curve; 4] =
    [(0.4, 0.1, 2.1), (0.19, 4.5, 1.5), (0.215, 9.3, 1.3), (0.08, 9.9, 2.2)];
const SHORTER_LINES: [Curve; 4] =
    [(0.24, 2.6, 2.3), (0.17, 0.5, 3.4), (0.03, 9.5, 1.0), (0.01, 12.0, 1.0)];

impl Review {
    /// Returns the level, from 1 to 20, whose games look most like the play of `side`.
    pub fn level_of(&self, rules: Rules, side: Side) -> u8 {
        let own =
            self.moves.iter().filter(|it| it.side == side && it.standing != Standing::Imposed);
        let (moves, mut slips) = (own.clone().count() as f32, [0.0; BANDS.len()]);
        for level in own.filter(|it| !it.is_futile).filter_map(|it| it.lowest_level) {
            slips[BANDS.partition_point(|&highest| highest < level)] += 1.0;
        }
        let curves = if uses_gomoku_names(rules) { FIVE_IN_A_ROW } else { SHORTER_LINES };
        let log_weight = |level: u8| {
            let level = f32::from(level);
            let evidence = curves.iter().zip(slips).map(|(&(peak, middle, width), slips)| {
                let rate = MIN_RATE + peak * logistic((middle - level) / width);
                slips * rate.ln() - moves * rate
            });
            evidence.sum::<f32>() - ((level - PRIOR.0) / PRIOR.1).powi(2) / 2.0
        };
        let levels = 1..=Level::TOP;
        let greatest = levels.clone().map(log_weight).fold(f32::MIN, f32::max);
        let weight = |level| (log_weight(level) - greatest).exp();
        let total: f32 = levels.clone().map(weight).sum();
        (levels.map(|level| f32::from(level) * weight(level)).sum::<f32>() / total).round() as u8
    }
}
