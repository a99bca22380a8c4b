//! Chooses the family of coaching logic that suits a rule.
//!
//! `interface.rs` lists what a family must provide. `free` teaches the rules in which a stone goes
//! on any free point, and `gravity` teaches four in a row.

mod free;
mod gravity;
mod interface;
#[cfg(any(test, feature = "train"))]
pub mod miner;

pub use interface::Family;

use crate::engine::{Rule, Rules};

/// Returns the family that coaches games under `rules`.
///
/// Every rule is named here, because sharing a placement does not make a family's reasoning true.
/// Check a new rule against the assumptions in a family's `mod.rs` before adding it to that family.
pub fn of(rules: Rules) -> &'static dyn Family {
    match rules.rule() {
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro | Rule::CaroLong | Rule::Omok => {
            &free::Free
        }
        Rule::Gravity => &gravity::Gravity,
    }
}

/// The families' private facts, which the tests of the shared features check results against.
#[cfg(test)]
pub mod testing {
    pub use super::free::facts::{forks, threat_at, trap_along};
    pub use super::gravity::facts::win_pattern;
}
