//! The level tables for free placement. `docs/performance.md` has the measured strengths.

use super::eval::has_network;
use crate::ai::skill::{Lookahead, NamedLevels, Skill};
use crate::engine::Rules;

/// One row for each level from 1. The columns are the `miss_chance` and the `temperature` of the
/// moves chosen without a search (see `Glance`), the share of moves that are searched, and the
/// nodes for a search without the network and with it.
const LADDER: [(f64, f64, f64, u64, u64); 19] = [
    (0.76, 1.7, 0.0, 0, 0),
    (0.6, 1.1, 0.0, 0, 0),
    (0.45, 0.78, 0.0, 0, 0),
    (0.32, 0.59, 0.0, 0, 0),
    (0.24, 0.43, 0.0, 0, 0),
    (0.16, 0.32, 0.0, 0, 0),
    (0.09, 0.22, 0.0, 0, 0),
    (0.05, 0.17, 0.12, 64, 32),
    (0.035, 0.13, 0.36, 64, 32),
    (0.015, 0.11, 0.62, 100, 32),
    (0.005, 0.1, 0.86, 170, 64),
    (0.0, 0.0, 1.0, 240, 64),
    (0.0, 0.0, 1.0, 750, 192),
    (0.0, 0.0, 1.0, 2_300, 576),
    (0.0, 0.0, 1.0, 6_500, 1_280),
    (0.0, 0.0, 1.0, 18_000, 3_200),
    (0.0, 0.0, 1.0, 48_000, 10_500),
    (0.0, 0.0, 1.0, 125_000, 40_000),
    (0.0, 0.0, 1.0, 330_000, 180_000),
];

/// Returns how the level `number`, from 1 to 19, plays.
pub fn skill(number: u8, rules: Rules) -> Skill {
    let (miss_chance, temperature, searched_share, general_nodes, network_nodes) =
        LADDER[usize::from(number) - 1];
    let nodes = if has_network(rules) { network_nodes } else { general_nodes };
    Skill::new(number, miss_chance, temperature, searched_share, nodes)
}

/// Returns the settings of the named levels.
pub fn named_levels(rules: Rules) -> NamedLevels {
    // Blocking is most of tic-tac-toe and little of gomoku, so easy ranks higher with short lines.
    let (easy_place, medium_place) = match rules.win() {
        ..=3 => (7.5, 9.5),
        4 => (2.5, 9.5),
        5.. => (0.5, 8.5),
    };
    // With the network, expert needs fewer nodes to keep its place on the ladder.
    let nodes = if has_network(rules) { 320 } else { Lookahead::EXPERT.nodes };
    let expert = Lookahead { nodes, ..Lookahead::EXPERT };
    NamedLevels { easy_place, medium_place, hard: Lookahead::HARD, expert }
}
