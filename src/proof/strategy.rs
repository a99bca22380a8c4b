//! A winning strategy, which is what a proof file holds.

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Point, Side};

/// The index of a step in [`Strategy::steps`].
pub type StepId = u32;

/// One move of the attacker, and how the attacker goes on after each defence.
///
/// A step names no position, so one step serves every position in which it wins. An attacker who
/// can complete a line does so, and needs no step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// The attacker's move. Only the first step lacks one, if the defender moves first.
    pub point: Option<Point>,
    /// Defences, each with the step that answers it.
    pub answers: Vec<(Point, StepId)>,
    /// The step that answers every other defence. Where stones do not fall, it answers a pass too.
    pub otherwise: Option<StepId>,
}

impl Step {
    /// Returns the step that is listed for this defence.
    pub fn listed(&self, defence: Point) -> Option<StepId> {
        self.answers.iter().find(|(point, _)| *point == defence).map(|&(_, step)| step)
    }
}

/// The claim that one side wins a position, with the moves that win it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub game: Game,
    pub attacker: Side,
    /// The steps, of which there is at least one. Each refers only to earlier steps, and play
    /// starts with the last.
    pub steps: Vec<Step>,
}

impl Strategy {
    pub fn first_step(&self) -> StepId {
        self.steps.len() as StepId - 1
    }

    pub fn step(&self, id: StepId) -> &Step {
        &self.steps[id as usize]
    }
}
