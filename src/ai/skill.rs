//! How each level below master falls short. `docs/performance.md` has what these figures give.

use super::glance::Glance;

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
    pub const HARD: Lookahead = Lookahead {
        nodes: 4_000,
        depth: 5,
        learnt: false,
        oversight: 0.05,
        lines: 2,
        misjudgement: 20,
    };
    pub const EXPERT: Lookahead = Lookahead {
        nodes: 1_500,
        depth: 99,
        learnt: true,
        oversight: 0.0,
        lines: 1,
        misjudgement: 0,
    };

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
}

/// From level 1: a glance's lapses and whim, the share of moves searched, and the nodes for each.
const LADDER: [(f64, f64, f64, u64); 19] = [
    (0.76, 1.7, 0.0, 0),
    (0.6, 1.1, 0.0, 0),
    (0.45, 0.78, 0.0, 0),
    (0.32, 0.59, 0.0, 0),
    (0.24, 0.43, 0.0, 0),
    (0.16, 0.32, 0.0, 0),
    (0.09, 0.22, 0.0, 0),
    (0.05, 0.17, 0.12, 64),
    (0.035, 0.13, 0.36, 64),
    (0.015, 0.11, 0.62, 100),
    (0.005, 0.1, 0.86, 170),
    (0.0, 0.0, 1.0, 240),
    (0.0, 0.0, 1.0, 750),
    (0.0, 0.0, 1.0, 2_300),
    (0.0, 0.0, 1.0, 6_500),
    (0.0, 0.0, 1.0, 18_000),
    (0.0, 0.0, 1.0, 48_000),
    (0.0, 0.0, 1.0, 125_000),
    (0.0, 0.0, 1.0, 330_000),
];
/// Above this level a win at once is never missed.
const LAST_CARELESS: u8 = 3;

impl Skill {
    pub fn of(number: u8) -> Skill {
        let (lapses, whim, searched_share, nodes) = LADDER[usize::from(number) - 1];
        Skill {
            glance: Glance { lapses, whim, may_miss_a_win: number <= LAST_CARELESS },
            searched_share,
            lookahead: Lookahead { nodes, ..Lookahead::EXPERT },
        }
    }
}
