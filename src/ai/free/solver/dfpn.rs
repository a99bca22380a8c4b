//! Depth-first proof-number search (df-pn), in negamax form.

use std::sync::atomic::Ordering::Relaxed;

use super::estimate::VISIT_COST;
use super::table::{INFINITE, ProofNumbers, ProofTable};
use super::tree::{Child, ProofTree, Visit};
use super::windows::{ATTACKER, DEFENDER};
use crate::ai::budget::{Budget, NodeCounter};
use crate::ai::vector::Vectors;
use crate::engine::Point;

/// Whether the side to move at the root succeeds, and if so, with which move. If it succeeds and
/// the move is `None`, any move does.
pub type RootResult = (bool, Option<Point>);

/// The search leaves a child only once the child looks this many times worse than the second best.
/// This is the 1 + epsilon trick, which avoids switching back and forth between children.
const THRESHOLD_FACTOR: u32 = 4;
/// The blocking game has better estimates, so the defender leaves a child sooner: once it looks
/// worse than the second best by a quarter plus this margin.
const BLOCKER_THRESHOLD_MARGIN: u32 = 3 * VISIT_COST as u32;
/// In the blocking game, the refutation of an attack is searched to the end at once if its
/// estimated work is below this.
const SHORT_PROOF: u32 = 15 * VISIT_COST as u32;

/// Searches on `threads` threads until the root is decided, the budget's node count reaches
/// `until`, or the table is crowded. Returns `None` if the root is still undecided.
pub fn prove<const WORDS: usize>(
    tree: ProofTree<WORDS>,
    table: &ProofTable,
    budget: &Budget,
    until: u64,
    threads: usize,
) -> Option<RootResult> {
    let done = std::sync::atomic::AtomicBool::new(false);
    let work = |tree: ProofTree<WORDS>| {
        let should_pause = |meter: &NodeCounter| {
            meter.is_spent() || meter.nodes() >= until || done.load(Relaxed) || table.is_crowded()
        };
        let mut search = Dfpn::new(tree, table, budget, &should_pause, threads > 1);
        let (numbers, cell) =
            search.explore(Visit::Root, ProofNumbers { proof: INFINITE, disproof: INFINITE });
        done.store(true, Relaxed);
        numbers.is_decided().then(|| (numbers.proof == 0, cell.map(|cell| search.tree.point(cell))))
    };
    std::thread::scope(|scope| {
        let spawn = |tree| std::thread::Builder::new().spawn_scoped(scope, move || work(tree)).ok();
        let helpers: Vec<_> = (1..threads).filter_map(|_| spawn(tree.clone())).collect();
        let own = work(tree);
        helpers
            .into_iter()
            .filter_map(|helper| helper.join().ok()?)
            .fold(own, |result, theirs| result.or(Some(theirs)))
    })
}

/// Searches the tree's current node of the blocking game for up to `nodes` nodes. Returns the nodes
/// used and the estimated work left to prove that the defender holds.
#[cfg(feature = "train")]
pub fn measure_work<const WORDS: usize>(
    tree: ProofTree<WORDS>,
    table: &ProofTable,
    nodes: u64,
) -> (u64, u32) {
    let budget = Budget::new(&Default::default(), &Default::default());
    let should_pause = |meter: &NodeCounter| meter.nodes() >= nodes;
    let mut search = Dfpn::new(tree, table, &budget, &should_pause, false);
    let (numbers, _) =
        search.explore(Visit::First, ProofNumbers { proof: INFINITE, disproof: INFINITE });
    (
        search.meter.nodes(),
        if search.tree.mover() == ATTACKER { numbers.disproof } else { numbers.proof },
    )
}

/// The state of one thread's search.
struct Dfpn<'a, const WORDS: usize> {
    tree: ProofTree<'a, WORDS>,
    table: &'a ProofTable,
    meter: NodeCounter<'a>,
    should_pause: &'a dyn Fn(&NodeCounter) -> bool,
    /// Whether other threads search the same tree.
    is_parallel: bool,
    vectors: Vectors,
    /// Child lists that are not in use, saved to avoid allocations.
    spare_lists: Vec<Vec<Child>>,
}

impl<'a, const WORDS: usize> Dfpn<'a, WORDS> {
    fn new(
        tree: ProofTree<'a, WORDS>,
        table: &'a ProofTable,
        budget: &'a Budget,
        should_pause: &'a dyn Fn(&NodeCounter) -> bool,
        is_parallel: bool,
    ) -> Self {
        let (meter, vectors) = (budget.meter(), Vectors::detect());
        Dfpn { tree, table, meter, should_pause, is_parallel, vectors, spare_lists: Vec::new() }
    }

    /// Searches the tree's current node until its proof or disproof number reaches its threshold.
    /// Returns the node's numbers and the best move found.
    fn explore(
        &mut self,
        visit_kind: Visit,
        thresholds: ProofNumbers,
    ) -> (ProofNumbers, Option<usize>) {
        let mut children = self.spare_lists.pop().unwrap_or_default();
        children.clear();
        // Step 1: expand the node, unless static rules decide it.
        let decided = self.vectors.run(
            #[inline(always)]
            || self.tree.expand(visit_kind, &mut children),
        );
        if self.tree.seeks_safe_pairings() {
            self.meter.count_nodes(self.tree.take_pairing_nodes());
            if self.tree.mover() == DEFENDER {
                self.keep_estimates(&children);
            }
        }
        let result = match decided {
            Some(succeeds) => (ProofNumbers::decided(succeeds), None),
            None => self.explore_children(&mut children, thresholds),
        };
        self.spare_lists.push(children);
        result
    }

    /// Stores the initial numbers of the defender's blocks, which are too costly to measure again.
    fn keep_estimates(&self, children: &[Child]) {
        for child in children {
            if child.numbers.is_decided() || self.table.get(child.key).is_none() {
                self.table.store(child.key, child.numbers, 0);
            }
        }
    }

    /// Returns whether the search expects the defender to hold, and has estimates for that.
    fn expects_a_hold(&self) -> bool {
        self.tree.is_blocking() || self.tree.seeks_safe_pairings()
    }

    fn explore_children(
        &mut self,
        children: &mut [Child],
        thresholds: ProofNumbers,
    ) -> (ProofNumbers, Option<usize>) {
        // Step 2: replace the children's initial numbers with any in the transposition table.
        children.iter().for_each(|child| self.table.prefetch(child.key));
        self.refresh(children);
        let mut blocking = self.tree.blocking_only();
        self.refresh(blocking.as_mut_slice());
        loop {
            // Step 3: calculate this node's numbers, and select the most proving child.
            let (numbers, best, runner_up) = self.select_child(children);
            if let Some(blocking) =
                blocking.as_mut().filter(|it| it.numbers.proof != 0 && !numbers.is_decided())
            {
                // Step 4: search the blocking game instead, while it looks easier for the defender
                // to hold than the real game.
                let disproof = numbers.disproof.min(thresholds.disproof);
                if (1..disproof).contains(&blocking.numbers.disproof) {
                    blocking.numbers = self.visit(
                        blocking,
                        ProofNumbers {
                            proof: INFINITE,
                            disproof: (2 * disproof).min(INFINITE - 1),
                        },
                    );
                }
                if blocking.numbers.disproof == 0 {
                    return (blocking.numbers, None);
                }
            }
            // Step 5: return to the parent when a threshold is reached.
            if numbers.proof >= thresholds.proof
                || numbers.disproof >= thresholds.disproof
                || (self.should_pause)(&self.meter)
            {
                return (numbers, children.get(best).and_then(|child| child.cell));
            }
            // Step 6: calculate the child's thresholds, and search the child.
            let child = &mut children[best];
            let second_best = runner_up.max(child.numbers.disproof);
            let is_short = self.tree.is_blocking() && child.numbers.proof < SHORT_PROOF;
            let switch_at = match (self.expects_a_hold(), self.tree.mover()) {
                (true, ATTACKER) if is_short => None,
                (true, ATTACKER) | (false, _) => Some(second_best.saturating_mul(THRESHOLD_FACTOR)),
                (true, _) => Some(second_best + second_best / 4 + BLOCKER_THRESHOLD_MARGIN),
            };
            let child_thresholds = ProofNumbers {
                proof: if thresholds.disproof == INFINITE {
                    INFINITE
                } else {
                    thresholds.disproof - numbers.disproof + child.numbers.proof
                },
                disproof: switch_at.map_or(INFINITE, |switch_at| {
                    thresholds.proof.max(child.numbers.disproof + 1).min(switch_at)
                }),
            };
            child.numbers = self.visit(child, child_thresholds);
            if self.is_parallel {
                self.refresh(children);
            }
        }
    }

    /// Makes the move to `child`, searches the child within `thresholds`, and stores its numbers.
    fn visit(&mut self, child: &Child, thresholds: ProofNumbers) -> ProofNumbers {
        let visit_kind =
            if self.table.get(child.key).is_some() { Visit::Again } else { Visit::First };
        let (visitors, start) = (self.table.visitors(child.key), self.meter.nodes());
        if self.is_parallel {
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
        let (numbers, _) = self.explore(visit_kind, thresholds);
        self.tree.unmake();
        if self.is_parallel {
            visitors.fetch_sub(1, Relaxed);
        }
        self.table.store(child.key, numbers, self.meter.nodes() - start);
        numbers
    }

    /// Updates the numbers of the undecided `children` from the transposition table.
    fn refresh(&self, children: &mut [Child]) {
        for child in children.iter_mut().filter(|child| !child.numbers.is_decided()) {
            child.numbers = self.table.get(child.key).unwrap_or(child.numbers);
        }
    }

    /// Returns the node's numbers, the index of the child to search, and the cost of the
    /// second-best child. A child's cost is its disproof number, scaled up while other threads
    /// search it so that the threads spread out.
    fn select_child(&self, children: &[Child]) -> (ProofNumbers, usize, u32) {
        // In the blocking game the defender needs one good move, which is nearly always the first
        // that it tries, so threads do not spread out there.
        let spreads = self.is_parallel && (!self.expects_a_hold() || self.tree.mover() == ATTACKER);
        let (mut proof, mut disproof) = (INFINITE, 0u64);
        let (mut best, mut min_cost, mut runner_up) = (0, u64::MAX, u64::MAX);
        for (at, child) in children.iter().enumerate().filter(|(_, child)| child.numbers.proof != 0)
        {
            if child.numbers.disproof == 0 {
                return (ProofNumbers::decided(true), at, INFINITE);
            }
            proof = proof.min(child.numbers.disproof);
            disproof += u64::from(child.numbers.proof);
            let visitors = if spreads { self.table.visitors(child.key).load(Relaxed) } else { 0 };
            let cost = u64::from(child.numbers.disproof) * (1 + u64::from(visitors));
            runner_up = runner_up.min(cost.max(min_cost));
            if cost < min_cost {
                (best, min_cost) = (at, cost);
            }
        }
        let finite = |number: u64| number.min(u64::from(INFINITE - 1)) as u32;
        (ProofNumbers { proof, disproof: finite(disproof) }, best, finite(runner_up))
    }
}
