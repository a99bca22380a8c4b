//! The handicaps of the levels below master. Each family has its own tables of them.

use rand::{Rng, RngExt};

use super::glance::Glance;
use super::{Line, Score};

/// A short search, and the mistakes that a level makes with it.
#[derive(Clone, Copy)]
pub struct Lookahead {
    /// The maximum number of positions to visit.
    pub nodes: u64,
    /// The maximum depth, in plies.
    pub depth: u32,
    /// Whether the search evaluates with the neural network, where the rules have one.
    pub uses_network: bool,
    /// The chance, on each move, of overlooking something such as one of the opponent's stones.
    pub oversight: f64,
    /// The number of best moves that the level chooses among.
    pub lines: usize,
    /// The maximum random error that is added to the estimate of each of those moves.
    pub misjudgement: i32,
}

impl Lookahead {
    pub const MEDIUM: Lookahead = Lookahead {
        nodes: 600,
        depth: 2,
        uses_network: false,
        oversight: 0.3,
        lines: 3,
        misjudgement: 90,
    };
    /// The search of the hard level, before a family adjusts it.
    pub const HARD: Lookahead = Lookahead {
        nodes: 4_000,
        depth: 5,
        uses_network: false,
        oversight: 0.05,
        lines: 2,
        misjudgement: 20,
    };
    /// The search of the expert level, before a family adjusts it. It makes no deliberate mistakes.
    pub const EXPERT: Lookahead = Lookahead {
        nodes: 1_500,
        depth: 99,
        uses_network: true,
        oversight: 0.0,
        lines: 1,
        misjudgement: 0,
    };

    /// Adds variety to the opening, given the number of `stones` on the board. A level that would
    /// always choose the same move takes any of a few good moves instead, so that a line which has
    /// beaten it once does not beat it every time.
    pub fn varied(self, stones: usize) -> Lookahead {
        const OPENING_STONES: usize = 6;
        /// A shorter search may end before it has scored a second move.
        const MIN_NODES: u64 = 128;
        match self.lines {
            1 if stones < OPENING_STONES => {
                Lookahead { lines: 4, misjudgement: 80, nodes: self.nodes.max(MIN_NODES), ..self }
            }
            _ => self,
        }
    }

    /// Returns the best of `lines` after adding a random error to each estimate. Proofs stay exact.
    pub fn misjudged_best(self, lines: Vec<Line>, rng: &mut impl Rng) -> Option<Line> {
        lines.into_iter().max_by_key(|line| match line.score {
            Score::Estimate(score) => score + rng.random_range(0..=self.misjudgement),
            Score::Proven(_) => line.score.number(),
        })
    }
}

/// How a numbered level plays: it searches for some moves, and plays the others at a glance.
pub struct Skill {
    /// How the level chooses the moves that it does not search.
    pub glance: Glance,
    /// The share of moves that are searched, among the moves that are not played as master.
    pub searched_share: f64,
    /// The search for the moves that are searched.
    pub lookahead: Lookahead,
    /// The share of moves that are played at master's full strength.
    pub master_share: f64,
}

impl Skill {
    /// The highest level that can miss its own immediate win.
    const LAST_CARELESS_LEVEL: u8 = 3;

    /// Builds the skill of level `number` from its row in a family's table.
    pub fn new(
        number: u8,
        miss_chance: f64,
        temperature: f64,
        searched_share: f64,
        nodes: u64,
    ) -> Skill {
        let may_miss_a_win = number <= Skill::LAST_CARELESS_LEVEL;
        Skill {
            glance: Glance { miss_chance, temperature, may_miss_a_win },
            searched_share,
            lookahead: Lookahead { nodes, ..Lookahead::EXPERT },
            master_share: 0.0,
        }
    }
}

/// The settings of the named levels that depend on the family and the board.
pub struct NamedLevels {
    /// The measured place of the easy level on the ladder of numbered levels.
    pub easy_place: f32,
    /// The measured place of the medium level on the ladder of numbered levels.
    pub medium_place: f32,
    pub hard: Lookahead,
    pub expert: Lookahead,
}
