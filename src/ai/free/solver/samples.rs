//! Generates training samples for the effort network: positions of the blocking game, with the work
//! that some of their moves take to prove.

use rand::seq::IndexedRandom;
use rand::{RngExt, rngs::SmallRng};

use super::dfpn;
use super::effort::EffortNetwork;
use super::estimate::{VISIT_COST, WorkEstimator};
use super::table::{INFINITE, ProofTable};
use super::tree::{Child, Method, ProofTree, Visit};
use super::windows::{ATTACKER, DEFENDER, Windows};
use crate::engine::{Game, Rules, Side};

/// The maximum size of a training board, in 64-bit words.
pub const WORDS: usize = 2;
/// The node limit for measuring one move. The network's estimate is used for any work left.
const NODES_PER_MOVE: u64 = 300 * VISIT_COST;
const TABLE_BYTES: usize = 1 << 15;
/// The attacker plays the hardest move to refute among a random sample of moves. The sample's size
/// is chosen from this list.
const SAMPLE_SIZES: [usize; 6] = [1, 1, 1, 2, 4, 12];
/// The number of the defender's most promising replies that are always measured.
const TOP_REPLIES: usize = 3;
/// One more reply is measured, chosen at random from the `FURTHER_REPLIES` that rank next.
const FURTHER_REPLIES: usize = 10;

pub struct WorkSample {
    pub windows: Windows<WORDS>,
    pub mover: usize,
    /// Each measured move's cell and its work, in nodes visited. The work is infinite if the
    /// attacker wins.
    pub moves: Vec<(usize, f32)>,
}

/// Plays one blocking game from the empty board, and returns the samples along its path.
pub fn from_one_game(rules: Rules, effort: &EffortNetwork, rng: &mut SmallRng) -> Vec<WorkSample> {
    let mut tree = ProofTree::<WORDS>::new(&Game::new(rules), Side::X, Method::BlockingOnly);
    tree.estimator = WorkEstimator::unbiased(effort, rules.points().count());
    // The first turns are similar in every game, so a random number of them are skipped.
    let (mut samples, skipped_turns) = (Vec::new(), rng.random_range(0..5));
    for turn in 0.. {
        let (attacks, windows) = (children_of(&mut tree), tree.attackers_windows().clone());
        let sample_size = SAMPLE_SIZES.choose(rng).copied().unwrap_or(1);
        let drawn = (0..sample_size).filter_map(|_| attacks.choose(rng));
        let Some(attack) = drawn.max_by_key(|it| it.numbers.proof).and_then(|it| it.cell) else {
            break;
        };
        tree.make(Some(attack));
        let mut replies = children_of(&mut tree);
        replies.sort_by_key(|reply| reply.numbers.disproof);
        if turn < skipped_turns && !replies.is_empty() {
            tree.make(replies[rng.random_range(0..replies.len().min(2))].cell);
            continue;
        }
        if replies.len() > TOP_REPLIES {
            let other =
                rng.random_range(TOP_REPLIES..replies.len().min(TOP_REPLIES + FURTHER_REPLIES));
            replies.swap(TOP_REPLIES, other);
            replies.truncate(TOP_REPLIES + 1);
        }
        let moves: Vec<_> =
            replies.iter().filter_map(|it| Some((it.cell?, work(&tree, it)))).collect();
        let best = moves.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1));
        let min_work = best.map_or_else(|| work_left(&tree), |(_, work)| work + 1.0);
        samples.push(WorkSample { windows, mover: ATTACKER, moves: vec![(attack, min_work)] });
        let Some((reply, _)) = best else { break };
        samples.push(WorkSample {
            windows: tree.attackers_windows().clone(),
            mover: DEFENDER,
            moves,
        });
        tree.make(Some(reply));
    }
    samples
}

fn children_of(tree: &mut ProofTree<WORDS>) -> Vec<Child> {
    let mut children = Vec::new();
    tree.expand(Visit::First, &mut children);
    children
}

fn work(tree: &ProofTree<WORDS>, reply: &Child) -> f32 {
    let mut tree = tree.clone();
    tree.make(reply.cell);
    work_left(&tree)
}

fn work_left(tree: &ProofTree<WORDS>) -> f32 {
    match dfpn::measure_work(tree.clone(), &ProofTable::new(TABLE_BYTES), NODES_PER_MOVE) {
        (_, INFINITE) => f32::INFINITY,
        (spent, left) => 1.0 + (spent + u64::from(left)) as f32 / VISIT_COST as f32,
    }
}
