//! Advice on the steps of an opening, and verdicts on its choices.

use super::Verdict;
use super::hint::HINT_TIME;
use super::lines::{bounded, counted};
use super::review::for_a_person;
use crate::ai::opening::Planner;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::Side;
use crate::engine::opening::{Opening, OpeningAction, Taken, Task};

const NODES_A_CHOICE: u64 = 500_000;
/// With so few stones a search cannot tell apart chances as near as this.
const DOUBT: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpeningHint {
    pub task: Task,
    pub deed: OpeningAction,
    /// By the player whom it is for.
    pub held: Side,
    /// That player's winning chances after a choice, unless it leaves them about even.
    pub lead: Option<f32>,
}

/// `None` when the opening is over.
pub fn opening_hint(
    thinker: &mut Thinker,
    opening: &Opening,
    limits: &Limits,
    stop: &Stop,
) -> Option<OpeningHint> {
    let ((held, task), limits) = (opening.due()?, bounded(limits, HINT_TIME));
    let mut planner = Planner::new(thinker, Level::Master, opening.game(), &limits, stop);
    let (deed, chance) = match task {
        Task::Choose(_) | Task::Keep => best(&planner.weigh(opening))?,
        Task::Place(_) | Task::Declare | Task::Offer => (*planner.plan(opening).first()?, 0.5),
    };
    Some(OpeningHint { task, deed, held, lead: (chance > 0.5 + DOUBT).then_some(chance) })
}

fn best(options: &[(OpeningAction, f32)]) -> Option<(OpeningAction, f32)> {
    options.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// A choice of colour, or of the fifth move to keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedChoice {
    pub taken: Taken,
    /// How many steps came before it.
    pub step: usize,
    /// How many stones stood on the board after it.
    pub stones: usize,
    /// The colour that its player ended with.
    pub side: Side,
    pub verdict: Verdict,
    /// That player's winning chances after it.
    pub chance: f32,
    /// For a slip, what was better and the chances after that.
    pub better: Option<(OpeningAction, f32)>,
}

/// The choices that settled something: not a swap that a stone and another swap could undo.
pub fn judge_choices(opening: &Opening, given: &Limits, stop: &Stop) -> Vec<JudgedChoice> {
    let nodes = given.nodes.unwrap_or(NODES_A_CHOICE);
    let limits = if given.time.is_some() { *given } else { counted(nodes) };
    let mut thinker = Thinker::new(0);
    let judge = |(step, &taken): (usize, &Taken)| {
        let before = opening.after(step);
        match (taken.task, before.next_task()) {
            (Task::Choose(None), Some(Task::Place(_))) => return None,
            (Task::Choose(_) | Task::Keep, _) => {}
            _ => return None,
        }
        let mut planner = Planner::new(&mut thinker, Level::Master, before.game(), &limits, stop);
        let mut options = planner.weigh(&before);
        options.iter_mut().for_each(|(_, chance)| *chance = for_a_person(*chance));
        let (best, &(_, chance)) = (best(&options)?, options.iter().find(|it| it.0 == taken.deed)?);
        let verdict = match Verdict::for_a_loss(best.1 - chance - DOUBT) {
            _ if best.0 == taken.deed => Verdict::Best,
            verdict => verdict.max(Verdict::Good),
        };
        let (stones, side) = (opening.after(step + 1).stones(), opening.colour_of(taken));
        let better = verdict.is_slip().then_some(best);
        Some(JudgedChoice { taken, step, stones, side, verdict, chance, better })
    };
    opening.taken().iter().enumerate().filter_map(judge).collect()
}
