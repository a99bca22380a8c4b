//! The steps and the positions that the prover has established, which all its threads share.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Point, Side};
use crate::proof::{Step, StepId};

/// The approximate bytes that a step, one of its answers and a position take in memory.
const STEP_BYTES: usize = 240;
const ANSWER_BYTES: usize = 32;
const POSITION_BYTES: usize = 48;

/// A step with links to the steps that follow it, which a thread can follow without a lock.
pub struct Plan {
    pub id: StepId,
    pub point: Option<Point>,
    pub answers: Vec<(Point, Arc<Plan>)>,
    pub otherwise: Option<Arc<Plan>>,
    /// The number of steps in all lines of the plan together, up to `u32::MAX`.
    pub size: u32,
}

/// What is known about a position with the attacker to move.
#[derive(Clone, Copy)]
pub enum Finding {
    /// A search chose this move, and its defences are not all answered yet.
    Chosen(Point),
    Won(StepId),
    /// No win was found with searches of this many nodes.
    Failed(u64),
}

/// An unfinished proof, from which [`prove`](super::prove) can go on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The number of attempts that have failed. Each attempt may search longer than the last.
    pub(super) round: u32,
    /// The side that is known to win.
    pub(super) winner: Option<Side>,
    pub(super) steps: Vec<Step>,
    pub(super) won: Vec<(u64, StepId)>,
    pub(super) chosen: Vec<(u64, Point)>,
}

#[derive(Default)]
pub struct Work {
    plans: Vec<Arc<Plan>>,
    ids: HashMap<Step, StepId>,
    answers: usize,
    findings: HashMap<u64, Finding>,
    won: u64,
    /// The keys of the positions that some thread is working on.
    pub busy: HashSet<u64>,
}

impl Plan {
    fn step(&self, id_of: impl Fn(&Plan) -> StepId) -> Step {
        let answers = self.answers.iter().map(|(point, plan)| (*point, id_of(plan))).collect();
        Step { point: self.point, answers, otherwise: self.otherwise.as_deref().map(id_of) }
    }
}

impl Work {
    pub fn resumed(checkpoint: Checkpoint) -> Work {
        let mut work = Work::default();
        checkpoint.steps.into_iter().for_each(|step| drop(work.add(step)));
        checkpoint.chosen.into_iter().for_each(|(key, it)| work.note(key, Finding::Chosen(it)));
        checkpoint.won.into_iter().for_each(|(key, it)| work.note(key, Finding::Won(it)));
        work
    }

    pub fn checkpoint(&self, round: u32, winner: Option<Side>) -> Checkpoint {
        let steps = self.plans.iter().map(|plan| plan.step(|it| it.id)).collect();
        let mut checkpoint = Checkpoint { round, winner, steps, ..Checkpoint::default() };
        for (&key, &finding) in &self.findings {
            match finding {
                Finding::Chosen(point) => checkpoint.chosen.push((key, point)),
                Finding::Won(id) => checkpoint.won.push((key, id)),
                Finding::Failed(_) => {}
            }
        }
        checkpoint
    }

    /// Returns the plan for a step. Equal steps share one plan, which keeps proofs small.
    pub fn add(&mut self, step: Step) -> Arc<Plan> {
        if let Some(&id) = self.ids.get(&step) {
            return self.plan(id);
        }
        let id = self.plans.len() as StepId;
        let answers = Vec::from_iter(step.answers.iter().map(|&(it, id)| (it, self.plan(id))));
        let otherwise = step.otherwise.map(|id| self.plan(id));
        let later = answers.iter().map(|(_, plan)| plan).chain(&otherwise);
        let size = later.fold(1, |size: u32, plan| size.saturating_add(plan.size));
        self.answers += answers.len();
        self.plans.push(Arc::new(Plan { id, point: step.point, answers, otherwise, size }));
        self.ids.insert(step, id);
        self.plan(id)
    }

    pub fn plan(&self, id: StepId) -> Arc<Plan> {
        Arc::clone(&self.plans[id as usize])
    }

    pub fn finding(&self, key: u64) -> Option<Finding> {
        self.findings.get(&key).copied()
    }

    /// Records a finding, unless the position is already won.
    pub fn note(&mut self, key: u64, finding: Finding) {
        if !matches!(self.finding(key), Some(Finding::Won(_))) {
            self.won += u64::from(matches!(finding, Finding::Won(_)));
            self.findings.insert(key, finding);
        }
    }

    /// Returns the number of positions that have a winning plan of their own.
    pub fn won(&self) -> u64 {
        self.won
    }

    pub fn bytes(&self) -> usize {
        self.plans.len() * STEP_BYTES
            + self.answers * ANSWER_BYTES
            + self.findings.len() * POSITION_BYTES
    }

    /// Returns the steps that `first` leads to, numbered afresh and with `first` last.
    pub fn steps_from(&self, first: &Plan) -> Vec<Step> {
        let plans = &self.plans[..=first.id as usize];
        let mut is_used = vec![false; plans.len()];
        is_used[first.id as usize] = true;
        for plan in plans.iter().rev() {
            for later in plan.answers.iter().map(|(_, later)| later).chain(&plan.otherwise) {
                is_used[later.id as usize] |= is_used[plan.id as usize];
            }
        }
        let (mut steps, mut new_ids) = (Vec::new(), vec![0; plans.len()]);
        for plan in plans.iter().filter(|plan| is_used[plan.id as usize]) {
            new_ids[plan.id as usize] = steps.len() as StepId;
            steps.push(plan.step(|it| new_ids[it.id as usize]));
        }
        steps
    }
}
