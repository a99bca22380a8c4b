//! The prover's relevance zones. `proof/zone.rs` explains the idea. The checker has its own code
//! for them on purpose, so that a fault here cannot hide itself there.

use crate::engine::{Point, Rules};

/// For each point, how many more stones of the defender it takes before one there can matter.
#[derive(Clone, Default)]
pub struct Zone {
    /// The levels by column and row, or `None` where no pass precedes the position.
    levels: Option<Box<[[u8; Rules::MAX_SIDE]; Rules::MAX_SIDE]>>,
}

impl Zone {
    pub const BYTES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;

    pub fn empty(is_needed: bool) -> Zone {
        Zone { levels: is_needed.then(|| Box::new([[u8::MAX; Rules::MAX_SIDE]; Rules::MAX_SIDE])) }
    }

    pub fn lower(&mut self, point: Point, level: u8) {
        if let Some(levels) = &mut self.levels {
            let old = &mut levels[point.column()][point.row()];
            *old = level.min(*old);
        }
    }

    pub fn cover_board(&mut self) {
        self.levels.iter_mut().for_each(|levels| levels.as_flattened_mut().fill(1));
    }

    /// Adds the zone of a later position, after `spent` of the defender's unknown stones.
    pub fn merge(&mut self, later: &Zone, spent: u8) {
        let (Some(own), Some(later)) = (&mut self.levels, &later.levels) else { return };
        for (own, later) in own.as_flattened_mut().iter_mut().zip(later.as_flattened()) {
            *own = (*own).min((later - spent).max(1));
        }
    }

    /// Returns the points on which one stone can matter. Some may be off the board.
    pub fn core(&self) -> impl Iterator<Item = Point> {
        let columns = self.levels.iter().flat_map(|levels| levels.iter().enumerate());
        columns.filter(|(_, levels)| levels.contains(&1)).flat_map(|(column, levels)| {
            let rows = (0..Rules::MAX_SIDE).filter(|&row| levels[row] == 1);
            rows.map(move |row| Point::clamped(column, row))
        })
    }
}
