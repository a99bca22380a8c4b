//! Hints for the steps of an opening rule (placing a stone, choosing a colour and so on), and
//! verdicts on the choices made in them.

use serde::{Deserialize, Serialize};

use super::Verdict;
use super::hint::HINT_TIME;
use super::lines::{node_limits, with_default_time};
use super::review::for_a_person;
use crate::ai::opening::Planner;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::Side;
use crate::engine::opening::{CompletedStep, Opening, OpeningAction, Task};

/// The default node limit for judging one choice.
const NODES_PER_CHOICE: u64 = 500_000;
/// The smallest difference in winning chance that a search can detect with so few stones.
const CHANCE_MARGIN: f32 = 0.05;

/// A recommended action for the next step of an opening.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpeningHint {
    /// What the opening asks the player to do.
    pub task: Task,
    /// The recommended action.
    pub action: OpeningAction,
    /// The advised player's colour before the action. A swap would change it.
    pub held: Side,
    /// The advised player's winning chance after a choice. `None` unless the player is clearly
    /// ahead.
    pub lead: Option<f32>,
}

/// Recommends an action for the opening's next step. Returns `None` if the opening is over.
pub fn opening_hint(
    thinker: &mut Thinker,
    opening: &Opening,
    limits: &Limits,
    stop: &Stop,
) -> Option<OpeningHint> {
    let ((held, task), limits) = (opening.current_step()?, with_default_time(limits, HINT_TIME));
    let mut planner = Planner::new(thinker, Level::Master, opening.game(), &limits, stop);
    let (action, chance) = match task {
        Task::Choose(_) | Task::Keep => best(&planner.weigh(opening))?,
        Task::Place(_) | Task::Declare | Task::Offer => (*planner.plan(opening).first()?, 0.5),
    };
    Some(OpeningHint { task, action, held, lead: (chance > 0.5 + CHANCE_MARGIN).then_some(chance) })
}

/// Returns the action with the highest winning chance, and that chance.
fn best(options: &[(OpeningAction, f32)]) -> Option<(OpeningAction, f32)> {
    options.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The verdict on a choice of colour, or on a choice of the fifth move to keep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedChoice {
    /// The step of the opening in which the choice was made.
    pub taken: CompletedStep,
    /// The number of opening steps before the choice.
    pub step: usize,
    /// The number of stones on the board after the choice.
    pub stones: usize,
    /// The colour that the choosing player had when the opening ended.
    pub side: Side,
    pub verdict: Verdict,
    /// The choosing player's winning chance after the choice.
    pub chance: f32,
    /// If the choice was an inaccuracy or worse, the better action and the winning chance after
    /// that action.
    pub better: Option<(OpeningAction, f32)>,
}

/// Judges the opening's choices that were final. A choice of colour that is followed by another
/// stone is left out, because a later swap could undo the choice.
pub fn judge_choices(opening: &Opening, given: &Limits, stop: &Stop) -> Vec<JudgedChoice> {
    let nodes = given.nodes.unwrap_or(NODES_PER_CHOICE);
    let limits = if given.time.is_some() { *given } else { node_limits(nodes) };
    let mut thinker = Thinker::new(0);
    let judge = |(step, &taken): (usize, &CompletedStep)| {
        let before = opening.after(step);
        match (taken.task, before.next_task()) {
            (Task::Choose(None), Some(Task::Place(_))) => return None,
            (Task::Choose(_) | Task::Keep, _) => {}
            _ => return None,
        }
        let mut planner = Planner::new(&mut thinker, Level::Master, before.game(), &limits, stop);
        let mut options = planner.weigh(&before);
        options.iter_mut().for_each(|(_, chance)| *chance = for_a_person(*chance));
        let (best, &(_, chance)) =
            (best(&options)?, options.iter().find(|it| it.0 == taken.action)?);
        let verdict = match Verdict::for_a_loss(best.1 - chance - CHANCE_MARGIN) {
            _ if best.0 == taken.action => Verdict::Best,
            verdict => verdict.max(Verdict::Good),
        };
        let (stones, side) = (opening.after(step + 1).stones(), opening.colour_of(taken));
        let better = verdict.is_slip().then_some(best);
        Some(JudgedChoice { taken, step, stones, side, verdict, chance, better })
    };
    opening.completed_steps().iter().enumerate().filter_map(judge).collect()
}
