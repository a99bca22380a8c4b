//! How each level below master falls short. `docs/performance.md` has what these figures give.

use super::eval::has_network;
use super::glance::Glance;
use crate::engine::Rules;

/// A short search, and its faults.
#[derive(Clone, Copy)]
pub struct Lookahead {
    pub nodes: u64,
    pub depth: u32,
    pub learnt: bool,
    /// The chance of not noticing one of the opponent's stones.
    pub oversight: f64,
    /// How many moves it weighs, and by how much it may misjudge each.
    pub lines: usize,
    pub misjudgement: i32,
}

impl Lookahead {
    pub const MEDIUM: Lookahead = Lookahead {
        nodes: 600,
        depth: 2,
        learnt: false,
        oversight: 0.3,
        lines: 3,
        misjudgement: 90,
    };
    const HARD: Lookahead = Lookahead {
        nodes: 4_000,
        depth: 5,
        learnt: false,
        oversight: 0.05,
        lines: 2,
        misjudgement: 20,
    };
    const EXPERT: Lookahead = Lookahead {
        nodes: 1_500,
        depth: 99,
        learnt: true,
        oversight: 0.0,
        lines: 1,
        misjudgement: 0,
    };

    /// With so few moves to choose from, a shallow search is stronger under gravity.
    pub fn hard(rules: Rules) -> Lookahead {
        match rules.has_gravity() {
            true => Lookahead { oversight: 0.22, ..Lookahead::HARD },
            false => Lookahead::HARD,
        }
    }

    /// The nodes keep it at its place on the ladder: a deep search gains less under gravity, and
    /// more with the network.
    pub fn expert(rules: Rules) -> Lookahead {
        match rules {
            _ if rules.has_gravity() => Lookahead { nodes: 9_000, ..Lookahead::EXPERT },
            _ if has_network(rules) => Lookahead { nodes: 704, ..Lookahead::EXPERT },
            _ => Lookahead::EXPERT,
        }
    }

    /// One that would always choose alike takes any of a few good moves while there are so few
    /// `stones`, so that a line which has beaten it once does not do so every time.
    pub fn varied(self, stones: usize) -> Lookahead {
        const OPENING: usize = 6;
        match self.lines {
            1 if stones < OPENING => Lookahead { lines: 4, misjudgement: 80, ..self },
            _ => self,
        }
    }
}

/// A level of the ladder searches for some of its moves, and plays the others at a glance.
pub struct Skill {
    pub glance: Glance,
    pub searched_share: f64,
    pub lookahead: Lookahead,
    /// The share of moves that it plays as master does.
    pub perfect_share: f64,
}

/// From level 1: a glance's lapses and whim, the share of moves searched, and the nodes for each:
/// with the general evaluation, and with the network.
const LADDER: [(f64, f64, f64, u64, u64); 19] = [
    (0.76, 1.7, 0.0, 0, 0),
    (0.6, 1.1, 0.0, 0, 0),
    (0.45, 0.78, 0.0, 0, 0),
    (0.32, 0.59, 0.0, 0, 0),
    (0.24, 0.43, 0.0, 0, 0),
    (0.16, 0.32, 0.0, 0, 0),
    (0.09, 0.22, 0.0, 0, 0),
    (0.05, 0.17, 0.12, 64, 64),
    (0.035, 0.13, 0.36, 64, 64),
    (0.015, 0.11, 0.62, 100, 64),
    (0.005, 0.1, 0.86, 170, 128),
    (0.0, 0.0, 1.0, 240, 128),
    (0.0, 0.0, 1.0, 750, 384),
    (0.0, 0.0, 1.0, 2_300, 1_000),
    (0.0, 0.0, 1.0, 6_500, 2_700),
    (0.0, 0.0, 1.0, 18_000, 7_500),
    (0.0, 0.0, 1.0, 48_000, 22_000),
    (0.0, 0.0, 1.0, 125_000, 70_000),
    (0.0, 0.0, 1.0, 330_000, 240_000),
];
/// The same under gravity, which has no network, and then the share of moves played as master does. Perfect play is
/// further above a short search there than more nodes could bridge.
const GRAVITY_LADDER: [(f64, f64, f64, u64, f64); 19] = [
    (0.8, 2.5, 0.0, 0, 0.0),
    (0.62, 1.6, 0.0, 0, 0.0),
    (0.46, 1.1, 0.0, 0, 0.0),
    (0.34, 0.85, 0.0, 0, 0.0),
    (0.22, 0.65, 0.0, 0, 0.0),
    (0.13, 0.5, 0.0, 0, 0.0),
    (0.08, 0.4, 0.1, 64, 0.0),
    (0.05, 0.35, 0.3, 64, 0.0),
    (0.02, 0.3, 0.5, 64, 0.0),
    (0.01, 0.3, 0.72, 100, 0.0),
    (0.0, 0.3, 0.88, 200, 0.0),
    (0.0, 0.0, 1.0, 400, 0.0),
    (0.0, 0.0, 1.0, 3_000, 0.0),
    (0.0, 0.0, 1.0, 12_000, 0.1),
    (0.0, 0.0, 1.0, 24_000, 0.25),
    (0.0, 0.0, 1.0, 40_000, 0.42),
    (0.0, 0.0, 1.0, 60_000, 0.55),
    (0.0, 0.0, 1.0, 80_000, 0.74),
    (0.0, 0.0, 1.0, 100_000, 0.88),
];
/// Above this level a win at once is never missed.
const LAST_CARELESS: u8 = 3;

impl Skill {
    pub fn of(number: u8, rules: Rules) -> Skill {
        let (lapses, whim, searched_share, general, learnt) = LADDER[usize::from(number) - 1];
        let nodes = if has_network(rules) { learnt } else { general };
        let (lapses, whim, searched_share, nodes, perfect_share) = match rules.has_gravity() {
            true => GRAVITY_LADDER[usize::from(number) - 1],
            false => (lapses, whim, searched_share, nodes, 0.0),
        };
        Skill {
            glance: Glance { lapses, whim, may_miss_a_win: number <= LAST_CARELESS },
            searched_share,
            perfect_share,
            lookahead: Lookahead { nodes, ..Lookahead::EXPERT },
        }
    }
}
