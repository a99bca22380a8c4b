//! Depth-first proof-number search.

use std::sync::atomic::Ordering::Relaxed;

use super::guess::VISIT_COST;
use super::table::{NEVER, ProofNumbers, ProofTable};
use super::tree::{Arrival, Child, ProofTree};
use super::windows::ATTACKER;
use crate::ai::budget::{Budget, Meter};
use crate::ai::vector::Vectors;
use crate::engine::Point;

/// Whether the side to move gets its way, and if it does, by which move; with no move named, any will do.
pub type Reached = (bool, Option<Point>);

/// A child is left only once it looks this many times worse than the next, which saves going back and forth.
const PATIENCE: u32 = 4;
/// In the blocking game the guesses are good enough to act on a small difference: a quarter, and this.
const BLOCKER_PATIENCE: u32 = 3 * VISIT_COST as u32;
/// There the answer to an attack is carried through at once if it looks shorter than this.
const SHORT_PROOF: u32 = 15 * VISIT_COST as u32;

/// Searches until the root is decided, the budget's count reaches `until`, or the table is crowded.
pub fn prove<const WORDS: usize>(
    tree: ProofTree<WORDS>,
    table: &ProofTable,
    budget: &Budget,
    until: u64,
    threads: usize,
) -> Option<Reached> {
    let done = std::sync::atomic::AtomicBool::new(false);
    let work = |tree: ProofTree<WORDS>| {
        let paused = |meter: &Meter| {
            meter.is_spent() || meter.nodes() >= until || done.load(Relaxed) || table.is_crowded()
        };
        let mut prover = Prover::new(tree, table, budget, &paused, threads > 1);
        let (numbers, cell) =
            prover.explore(Arrival::Root, ProofNumbers { succeed: NEVER, fail: NEVER });
        done.store(true, Relaxed);
        numbers
            .is_decided()
            .then(|| (numbers.succeed == 0, cell.map(|cell| prover.tree.point(cell))))
    };
    std::thread::scope(|scope| {
        let spawn = |tree| std::thread::Builder::new().spawn_scoped(scope, move || work(tree)).ok();
        let helpers: Vec<_> = (1..threads).filter_map(|_| spawn(tree.clone())).collect();
        let own = work(tree);
        helpers
            .into_iter()
            .filter_map(|helper| helper.join().ok()?)
            .fold(own, |verdict, theirs| verdict.or(Some(theirs)))
    })
}

/// Searches the tree's current node of the blocking game for so many nodes. Returns those spent, and
/// the work that seems to be left for the defender to hold.
#[cfg(feature = "train")]
pub fn sample<const WORDS: usize>(
    tree: ProofTree<WORDS>,
    table: &ProofTable,
    nodes: u64,
) -> (u64, u32) {
    let budget = Budget::new(&Default::default(), &Default::default());
    let paused = |meter: &Meter| meter.nodes() >= nodes;
    let mut prover = Prover::new(tree, table, &budget, &paused, false);
    let (numbers, _) = prover.explore(Arrival::First, ProofNumbers { succeed: NEVER, fail: NEVER });
    (
        prover.meter.nodes(),
        if prover.tree.mover() == ATTACKER { numbers.fail } else { numbers.succeed },
    )
}

struct Prover<'a, const WORDS: usize> {
    tree: ProofTree<'a, WORDS>,
    table: &'a ProofTable,
    meter: Meter<'a>,
    paused: &'a dyn Fn(&Meter) -> bool,
    /// Whether other threads search the same tree.
    shared: bool,
    vectors: Vectors,
    spare: Vec<Vec<Child>>,
}

impl<'a, const WORDS: usize> Prover<'a, WORDS> {
    fn new(
        tree: ProofTree<'a, WORDS>,
        table: &'a ProofTable,
        budget: &'a Budget,
        paused: &'a dyn Fn(&Meter) -> bool,
        shared: bool,
    ) -> Self {
        let (meter, vectors) = (budget.meter(), Vectors::detect());
        Prover { tree, table, meter, paused, shared, vectors, spare: Vec::new() }
    }

    /// Works on the tree's current node until one of its numbers reaches its limit.
    fn explore(&mut self, arrival: Arrival, limits: ProofNumbers) -> (ProofNumbers, Option<usize>) {
        let mut children = self.spare.pop().unwrap_or_default();
        children.clear();
        let decided = self.vectors.run(
            #[inline(always)]
            || self.tree.expand(arrival, &mut children),
        );
        let result = match decided {
            Some(succeeds) => (ProofNumbers::decided(succeeds), None),
            None => self.explore_children(&mut children, limits),
        };
        self.spare.push(children);
        result
    }

    fn explore_children(
        &mut self,
        children: &mut [Child],
        limits: ProofNumbers,
    ) -> (ProofNumbers, Option<usize>) {
        children.iter().for_each(|child| self.table.prefetch(child.key));
        self.refresh(children);
        let mut blocking = self.tree.blocking_only();
        self.refresh(blocking.as_mut_slice());
        loop {
            let (numbers, best, runner_up) = self.choose(children);
            if let Some(blocking) =
                blocking.as_mut().filter(|it| it.numbers.succeed != 0 && !numbers.is_decided())
            {
                // It is worked on while it looks easier to hold than the real game.
                let fail = numbers.fail.min(limits.fail);
                if (1..fail).contains(&blocking.numbers.fail) {
                    blocking.numbers = self.visit(
                        blocking,
                        ProofNumbers { succeed: NEVER, fail: (2 * fail).min(NEVER - 1) },
                    );
                }
                if blocking.numbers.fail == 0 {
                    return (blocking.numbers, None);
                }
            }
            if numbers.succeed >= limits.succeed
                || numbers.fail >= limits.fail
                || (self.paused)(&self.meter)
            {
                return (numbers, children.get(best).and_then(|child| child.cell));
            }
            let child = &mut children[best];
            let close = runner_up.max(child.numbers.fail);
            let stay = match (self.tree.is_blocking(), self.tree.mover()) {
                (true, ATTACKER) if child.numbers.succeed < SHORT_PROOF => None,
                (true, ATTACKER) | (false, _) => Some(close.saturating_mul(PATIENCE)),
                (true, _) => Some(close + close / 4 + BLOCKER_PATIENCE),
            };
            let child_limits = ProofNumbers {
                succeed: if limits.fail == NEVER {
                    NEVER
                } else {
                    limits.fail - numbers.fail + child.numbers.succeed
                },
                fail: stay
                    .map_or(NEVER, |stay| limits.succeed.max(child.numbers.fail + 1).min(stay)),
            };
            child.numbers = self.visit(child, child_limits);
            if self.shared {
                self.refresh(children);
            }
        }
    }

    fn visit(&mut self, child: &Child, limits: ProofNumbers) -> ProofNumbers {
        let arrival =
            if self.table.get(child.key).is_some() { Arrival::Again } else { Arrival::First };
        let (visitors, start) = (self.table.visitors(child.key), self.meter.nodes());
        if self.shared {
            visitors.fetch_add(1, Relaxed);
        }
        (1..if self.tree.is_blocking() { VISIT_COST } else { 1 })
            .for_each(|_| self.meter.count_node());
        if WORDS > 1 {
            self.meter.count_slow_node();
        } else {
            self.meter.count_node();
        }
        self.vectors.run(
            #[inline(always)]
            || self.tree.make(child.cell),
        );
        let (numbers, _) = self.explore(arrival, limits);
        self.tree.unmake();
        if self.shared {
            visitors.fetch_sub(1, Relaxed);
        }
        self.table.store(child.key, numbers, self.meter.nodes() - start);
        numbers
    }

    fn refresh(&self, children: &mut [Child]) {
        for child in children.iter_mut().filter(|child| !child.numbers.is_decided()) {
            child.numbers = self.table.get(child.key).unwrap_or(child.numbers);
        }
    }

    /// The node's numbers, the child to work on, and how good the next best looks. A child that
    /// another thread is in looks worse, so that threads spread out.
    fn choose(&self, children: &[Child]) -> (ProofNumbers, usize, u32) {
        // A blocker needs one good move, and nearly always has it in the first that it tries.
        let spreads = self.shared && (!self.tree.is_blocking() || self.tree.mover() == ATTACKER);
        let (mut succeed, mut fail) = (NEVER, 0u64);
        let (mut best, mut least, mut runner_up) = (0, u64::MAX, u64::MAX);
        for (at, child) in
            children.iter().enumerate().filter(|(_, child)| child.numbers.succeed != 0)
        {
            if child.numbers.fail == 0 {
                return (ProofNumbers::decided(true), at, NEVER);
            }
            succeed = succeed.min(child.numbers.fail);
            fail += u64::from(child.numbers.succeed);
            let crowd = if spreads { self.table.visitors(child.key).load(Relaxed) } else { 0 };
            let cost = u64::from(child.numbers.fail) * (1 + u64::from(crowd));
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (at, cost);
            }
        }
        let below_never = |number: u64| number.min(u64::from(NEVER - 1)) as u32;
        (ProofNumbers { succeed, fail: below_never(fail) }, best, below_never(runner_up))
    }
}
