//! Positions of the blocking game, with the work that some of their moves take to prove.

use rand::seq::IndexedRandom;
use rand::{RngExt, rngs::SmallRng};

use super::effort::Effort;
use super::guess::{Guesser, VISIT_COST};
use super::search;
use super::table::{NEVER, ProofTable};
use super::tree::{Arrival, Child, Method, ProofTree};
use super::windows::{ATTACKER, DEFENDER, Windows};
use crate::engine::{Game, Rules, Side};

/// Lessons come from boards of up to this many words of cells.
pub const WORDS: usize = 2;
/// A move is searched for this long, and the network's own guess stands for what is then left.
const NODES_A_MOVE: u64 = 300 * VISIT_COST;
const TABLE_BYTES: usize = 1 << 15;
/// The attacker's move is the hardest to meet among so many, drawn at random.
const DRAWS: [usize; 6] = [1, 1, 1, 2, 4, 12];
/// The defender's likeliest moves are searched, and one of the next few.
const LIKELIEST: usize = 3;
const NEXT_FEW: usize = 10;

pub struct Lesson {
    pub windows: Windows<WORDS>,
    pub mover: usize,
    /// Each cell with its work in visits, which is infinite where the attacker wins.
    pub moves: Vec<(usize, f32)>,
}

/// The lessons along one path of a proof.
pub fn from_one_game(rules: Rules, effort: &Effort, rng: &mut SmallRng) -> Vec<Lesson> {
    let mut tree = ProofTree::<WORDS>::new(&Game::new(rules), Side::X, Method::BlockingOnly);
    tree.guesser = Guesser::unbiased(effort, rules.points().count());
    // The first turns are alike in every game, so some are passed over.
    let (mut lessons, passed) = (Vec::new(), rng.random_range(0..5));
    for turn in 0.. {
        let (attacks, windows) = (options(&mut tree), tree.attackers_windows().clone());
        let draws = DRAWS.choose(rng).copied().unwrap_or(1);
        let drawn = (0..draws).filter_map(|_| attacks.choose(rng));
        let Some(attack) = drawn.max_by_key(|it| it.numbers.succeed).and_then(|it| it.cell) else {
            break;
        };
        tree.make(Some(attack));
        let mut replies = options(&mut tree);
        replies.sort_by_key(|reply| reply.numbers.fail);
        if turn < passed && !replies.is_empty() {
            tree.make(replies[rng.random_range(0..replies.len().min(2))].cell);
            continue;
        }
        if replies.len() > LIKELIEST {
            let other = rng.random_range(LIKELIEST..replies.len().min(LIKELIEST + NEXT_FEW));
            replies.swap(LIKELIEST, other);
            replies.truncate(LIKELIEST + 1);
        }
        let moves: Vec<_> =
            replies.iter().filter_map(|it| Some((it.cell?, work(&tree, it)))).collect();
        let best = moves.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1));
        let least = best.map_or_else(|| work_left(&tree), |(_, work)| work + 1.0);
        lessons.push(Lesson { windows, mover: ATTACKER, moves: vec![(attack, least)] });
        let Some((reply, _)) = best else { break };
        lessons.push(Lesson { windows: tree.attackers_windows().clone(), mover: DEFENDER, moves });
        tree.make(Some(reply));
    }
    lessons
}

fn options(tree: &mut ProofTree<WORDS>) -> Vec<Child> {
    let mut children = Vec::new();
    tree.expand(Arrival::First, &mut children);
    children
}

fn work(tree: &ProofTree<WORDS>, reply: &Child) -> f32 {
    let mut tree = tree.clone();
    tree.make(reply.cell);
    work_left(&tree)
}

fn work_left(tree: &ProofTree<WORDS>) -> f32 {
    match search::sample(tree.clone(), &ProofTable::new(TABLE_BYTES), NODES_A_MOVE) {
        (_, NEVER) => f32::INFINITY,
        (spent, left) => 1.0 + (spent + u64::from(left)) as f32 / VISIT_COST as f32,
    }
}
