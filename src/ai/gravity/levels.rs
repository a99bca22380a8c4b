//! The level tables for gravity. `docs/performance.md` has the measured strengths.

use crate::ai::glance::Glance;
use crate::ai::skill::{Lookahead, NamedLevels, Skill};

/// One row for each level from 1. The columns are the `miss_chance` and the `temperature` of the
/// moves chosen without a search (see [`Glance`]), the share of moves that are searched, the nodes
/// for a search, and the share of moves played as master. The last is needed because more nodes
/// alone cannot bridge the gap to perfect play.
const LADDER: [(f64, f64, f64, u64, f64); 19] = [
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

/// The settings of the named levels.
pub const NAMED_LEVELS: NamedLevels = NamedLevels {
    easy_place: 3.5,
    medium_place: 8.5,
    // A shallow search is strong with so few moves to choose from, so hard overlooks more.
    hard: Lookahead { oversight: 0.22, ..Lookahead::HARD },
    // A deep search gains less here, so expert needs more nodes to keep its place on the ladder.
    expert: Lookahead { nodes: 9_000, ..Lookahead::EXPERT },
};

/// How a named level chooses the move on which it overlooks something.
pub const HASTY_GLANCE: Glance =
    Glance { miss_chance: 0.2, temperature: 0.4, may_miss_a_win: false };

/// Returns how the level `number`, from 1 to 19, plays.
pub fn skill(number: u8) -> Skill {
    let (miss_chance, temperature, searched_share, nodes, master_share) =
        LADDER[usize::from(number) - 1];
    Skill { master_share, ..Skill::new(number, miss_chance, temperature, searched_share, nodes) }
}
