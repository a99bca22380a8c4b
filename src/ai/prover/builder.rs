//! One thread of the prover, which builds a winning plan depth first.
//!
//! The search only suggests the attacker's moves. Every defence is then answered here, by a plan
//! that is already known if one works, and otherwise by a new plan.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};

use super::board::ProofBoard;
use super::work::{Finding, Plan, Work};
use super::zone::Zone;
use crate::ai::budget::Budget;
use crate::ai::{Proof, Score};
use crate::engine::Point;
use crate::proof::{Step, StepId};
use crate::sys::mutex::lock;

/// The nodes of the first search of a position. Each further search gets four times as many.
const FIRST_SEARCH_NODES: u64 = 16_000;
/// The lowest estimate for which a move is tried although the search has not proven it.
pub const PROMISING: i32 = 500;
/// The number of plans for neighbouring defences that are tried before a search.
const MAX_SPARE_PLANS: usize = 6;
/// The result of replaying a plan is cached if it took at least this many positions.
const MIN_WORK_TO_CACHE: u64 = 32;
/// The number of positions between two looks at the budget while plans are replayed.
const POSITIONS_PER_CHECK: u64 = 1 << 12;

/// A plan that wins, or `None` for an immediate win, with its zone.
type Win = (Option<Arc<Plan>>, Zone);

/// What all threads share in one attempt at a proof.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub work: &'a Mutex<Work>,
    pub budget: &'a Budget,
    /// The nodes of the longest search of one position.
    pub max_nodes: u64,
    /// Whether the rule lets the defender pass, so that a pass must be answered.
    pub allows_passing: bool,
    /// The number of replayed plans whose results a thread may keep.
    pub max_cached: usize,
}

pub struct Builder<'a> {
    board: Box<dyn ProofBoard>,
    attempt: Attempt<'a>,
    /// The defender's passes in the current line.
    passes: usize,
    positions: u64,
    is_stopped: bool,
    replayed: HashMap<(u64, StepId), Option<Zone>>,
}

impl<'a> Builder<'a> {
    pub fn new(board: Box<dyn ProofBoard>, attempt: Attempt<'a>) -> Builder<'a> {
        let replayed = HashMap::new();
        Builder { board, attempt, passes: 0, positions: 0, is_stopped: false, replayed }
    }

    /// Returns a plan for the whole position, or `None` if none was found.
    pub fn build(mut self, is_attackers_turn: bool) -> Option<Arc<Plan>> {
        if !is_attackers_turn {
            return self.answer_defences(None)?.0;
        }
        match self.board.winning_point() {
            point @ Some(_) => Some(self.work().add(Step { point, ..Step::default() })),
            None => self.find_win(&[])?.0,
        }
    }

    fn work(&self) -> MutexGuard<'a, Work> {
        lock(self.attempt.work)
    }

    /// Finds a win for the attacker, who is to move. The `spare` plans are tried before a search.
    fn find_win(&mut self, spare: &[Arc<Plan>]) -> Option<Win> {
        if let Some(zone) = self.replay(None) {
            return Some((None, zone));
        }
        let (key, max_nodes) = (self.board.key(), self.attempt.max_nodes);
        let finding = self.work().finding(key);
        let chosen = match finding {
            _ if self.attempt.budget.is_spent() || self.board.is_drawn() => return None,
            Some(Finding::Won(id)) => {
                let plan = self.work().plan(id);
                let zone =
                    if self.passes == 0 { Zone::default() } else { self.replay(Some(&plan))? };
                return Some((Some(plan), zone));
            }
            Some(Finding::Failed(nodes)) if nodes >= max_nodes => return None,
            Some(Finding::Chosen(point)) => Some(point),
            Some(Finding::Failed(_)) | None => None,
        };
        let reused = spare.iter().find_map(|it| Some((self.replay(Some(it))?, Arc::clone(it))));
        let win = reused.map(|(zone, plan)| (Some(plan), zone)).or_else(|| {
            let first = chosen.or_else(|| self.board.evident_move()).or_else(|| self.choose())?;
            // After a failure the search knows the refutation, and may prefer another move.
            self.try_move(first).or_else(|| {
                self.choose().filter(|&it| it != first).and_then(|it| self.try_move(it))
            })
        });
        match &win {
            Some((Some(plan), _)) => self.work().note(key, Finding::Won(plan.id)),
            _ if self.attempt.budget.is_spent() => {}
            _ => self.work().note(key, Finding::Failed(max_nodes)),
        }
        win
    }

    /// Searches for the attacker's move, and tells the other threads to follow the same one.
    fn choose(&mut self) -> Option<Point> {
        let (Attempt { budget, max_nodes, .. }, mut nodes) = (self.attempt, FIRST_SEARCH_NODES);
        let before = self.work().finding(self.board.key());
        let point = loop {
            match budget.lend(nodes, |turn| self.board.search(turn))? {
                (point, Score::Proven(Proof::Win { .. })) => break point,
                (_, Score::Estimate(_)) if nodes < max_nodes && !budget.is_spent() => {
                    nodes = nodes.saturating_mul(4)
                }
                (point, Score::Estimate(PROMISING..)) if !budget.is_spent() => break point,
                _ => return None,
            }
        };
        let mut work = self.work();
        match (before, work.finding(self.board.key())) {
            (None, Some(Finding::Chosen(theirs))) => return Some(theirs),
            _ => work.note(self.board.key(), Finding::Chosen(point)),
        }
        Some(point)
    }

    fn try_move(&mut self, point: Point) -> Option<Win> {
        let (plan, zone) = self.after(point, |builder| builder.answer_defences(Some(point)))?;
        Some((plan, self.with_move(zone, point)))
    }

    /// Builds the plan that answers every defence to the attacker's move on `point`.
    fn answer_defences(&mut self, point: Option<Point>) -> Option<Win> {
        let mut zone = self.counterplay()?;
        let passed =
            self.board.has_zones().then(|| self.after_pass(|it| it.find_win(&[]))).flatten();
        // Without a win after a pass, the attack can still win by zugzwang.
        let may_need_zugzwang = self.attempt.max_nodes == u64::MAX && !self.attempt.allows_passing;
        if passed.is_none() && self.board.has_zones() && !may_need_zugzwang {
            return None;
        }
        let (otherwise, after_pass) = passed.unzip();
        let (otherwise, mut open) = (otherwise.flatten(), VecDeque::new());
        for defence in self.defences(after_pass.as_ref(), &mut zone) {
            match self.after(defence, |builder| builder.replay(otherwise.as_deref())) {
                Some(later) => zone.merge(&later, 0),
                None => open.push_back((defence, false)),
            }
        }
        let (mut answers, mut spare) = (Vec::new(), Vec::<Arc<Plan>>::new());
        while let Some((defence, was_deferred)) = open.pop_front() {
            let win = self.after(defence, |builder| {
                // A defence that another thread is answering is left until last.
                let key = builder.board.key();
                let may_start = builder.work().busy.insert(key) || was_deferred;
                let win = may_start.then(|| builder.find_win(&spare))?;
                builder.work().busy.remove(&key);
                Some(win)
            });
            let Some(win) = win else {
                open.push_back((defence, true));
                continue;
            };
            let (plan, later) = win?;
            let plan = plan?;
            zone.merge(&later, 0);
            answers.push((defence, plan.id));
            spare.retain(|it| it.id != plan.id);
            spare.truncate(MAX_SPARE_PLANS - 1);
            spare.insert(spare.partition_point(|it| it.size < plan.size), plan);
        }
        answers.sort();
        let step = Step { point, answers, otherwise: otherwise.map(|plan| plan.id) };
        Some((Some(self.work().add(step)), zone))
    }

    /// Returns the zone with which the attacker, who is to move, wins at once or by `plan`. Returns
    /// `None` if the plan fails here.
    fn replay(&mut self, plan: Option<&Plan>) -> Option<Zone> {
        if let Some(point) = self.board.winning_point() {
            let mut zone = Zone::empty(self.passes > 0);
            self.board.mark_win(&mut zone, point);
            return Some(zone);
        }
        let plan = plan.filter(|_| !self.is_stopped)?;
        let point =
            plan.point.filter(|&it| self.board.is_playable(it) && !self.board.is_foul(it))?;
        let (key, before) = ((self.board.key(), plan.id), self.positions);
        if let Some(known) = self.replayed.get(&key) {
            return known.clone();
        }
        let zone = self.after(point, |builder| builder.replay_defences(plan));
        let zone = zone.map(|zone| self.with_move(zone, point));
        if self.positions - before >= MIN_WORK_TO_CACHE {
            if self.replayed.len() >= self.attempt.max_cached {
                self.replayed.clear();
            }
            self.replayed.insert(key, zone.clone());
        }
        zone
    }

    fn replay_defences(&mut self, plan: &Plan) -> Option<Zone> {
        let (mut zone, otherwise) = (self.counterplay()?, plan.otherwise.as_deref());
        let after_pass = self.board.has_zones().then(|| self.after_pass(|it| it.replay(otherwise)));
        let needs_pass = otherwise.is_some() || self.attempt.allows_passing;
        let after_pass = match after_pass {
            Some(None) if needs_pass => return None,
            after_pass => after_pass.flatten(),
        };
        let mut others = self.defences(after_pass.as_ref(), &mut zone);
        others.retain(|&point| plan.answers.iter().all(|it| it.0 != point));
        let listed = plan.answers.iter().map(|(point, later)| (*point, Some(&**later)));
        // An unlisted defence is the likeliest to fail, so those come first.
        for (defence, later) in others.into_iter().map(|it| (it, otherwise)).chain(listed) {
            if self.is_legal_defence(defence, &mut zone) {
                zone.merge(&self.after(defence, |builder| builder.replay(later))?, 0);
            }
        }
        Some(zone)
    }

    /// Returns the zone of the defender's own threats, or `None` if the defender wins or draws at
    /// once.
    fn counterplay(&self) -> Option<Zone> {
        if self.board.winning_point().is_some() || self.board.is_drawn() {
            return None;
        }
        let mut zone = Zone::empty(self.passes > 0);
        if self.passes > 0 {
            self.board.mark_counterplay(&mut zone, self.passes);
        }
        Some(zone)
    }

    /// Returns the legal defences that the win after a pass does not cover, and adds that win's
    /// zone to `zone`.
    fn defences(&self, after_pass: Option<&Zone>, zone: &mut Zone) -> Vec<Point> {
        after_pass.into_iter().for_each(|it| zone.merge(it, 1));
        let mut points = after_pass.map_or_else(|| self.board.playable(), |it| it.core().collect());
        points.retain(|&point| self.is_legal_defence(point, zone));
        points
    }

    /// Returns whether the defender may play `point`. Other stones could make a foul legal, so a
    /// foul widens `zone`.
    fn is_legal_defence(&self, point: Point, zone: &mut Zone) -> bool {
        let is_playable = self.board.is_playable(point);
        let is_foul = is_playable && self.board.is_foul(point);
        if is_foul {
            zone.cover_board();
        }
        is_playable && !is_foul
    }

    /// Adds the attacker's move on `point` to the zone of the position after it.
    fn with_move(&self, mut zone: Zone, point: Point) -> Zone {
        zone.lower(point, 1);
        if self.board.may_become_a_foul(point) {
            zone.cover_board();
        }
        zone
    }

    fn after<T>(&mut self, point: Point, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_CHECK) {
            self.attempt.budget.add_nodes(POSITIONS_PER_CHECK);
            self.is_stopped = self.attempt.budget.is_spent();
        }
        self.board.play(point);
        let result = visit(self);
        self.board.undo();
        result
    }

    fn after_pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.passes += 1;
        self.board.pass();
        let result = visit(self);
        self.board.pass();
        self.passes -= 1;
        result
    }
}
