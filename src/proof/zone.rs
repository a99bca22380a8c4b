//! Relevance zones, with which the checker covers distant defences without playing each of them.
//!
//! The checker lets the defender pass, and checks that the attack still wins. The pass stands for
//! one extra stone of the defender on an unknown point. The zone says where extra stones could
//! change the result, and the checker then plays only the defences on those points.

use crate::engine::{Point, Rules};

/// For each point, a level: how many extra stones it takes before one on that point can matter.
///
/// The attack still wins with extra stones if, for every `n`, fewer than `n` of them are on points
/// of level `n` or below. So no stone may be on a point of level 1, and only one on level 2.
#[derive(Clone)]
pub struct Zone {
    width: usize,
    /// The levels, row by row. The list is empty where no pass precedes the position.
    levels: Vec<u8>,
}

impl Zone {
    /// Creates a zone in which no point matters, for a position that `passes` passes precede.
    pub fn new(rules: Rules, passes: usize) -> Zone {
        let points = if passes == 0 { 0 } else { rules.width() * rules.height() };
        Zone { width: rules.width(), levels: vec![u8::MAX; points] }
    }

    /// Lowers the level of `point` to `level`.
    pub fn mark(&mut self, point: Point, level: usize) {
        if let Some(old) = self.levels.get_mut(point.row() * self.width + point.column()) {
            *old = usize::from(*old).min(level) as u8;
        }
    }

    /// Makes a single stone matter anywhere, so that every defence must be played.
    pub fn mark_all(&mut self) {
        self.levels.fill(1);
    }

    /// Adds the zone of the position after a defence.
    pub fn add(&mut self, later: &Zone) {
        self.levels.iter_mut().zip(&later.levels).for_each(|(old, &new)| *old = new.min(*old));
    }

    /// Adds the zone of the position after a pass. The defence that the pass stands for is one of
    /// that zone's extra stones, so each level drops by one.
    pub fn add_after_pass(&mut self, later: &Zone) {
        let pairs = self.levels.iter_mut().zip(&later.levels);
        pairs.for_each(|(old, &new)| *old = (new - 1).max(1).min(*old));
    }

    /// Returns the points on which a single stone can matter.
    pub fn relevant_points(&self) -> impl Iterator<Item = Point> {
        let relevant = self.levels.iter().enumerate().filter(|&(_, &level)| level == 1);
        relevant.map(|(index, _)| Point::clamped(index % self.width, index / self.width))
    }

    pub fn bytes(&self) -> usize {
        self.levels.len()
    }
}
