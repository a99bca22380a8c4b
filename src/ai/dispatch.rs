//! The one place where the computer player chooses the family of a game.

use super::family::Family;
use super::free::Free;
use super::gravity::Gravity;
use crate::engine::{Placement, Rules};

/// Returns the family whose searches, solver and level tables serve `rules`.
pub fn family_of(rules: Rules) -> &'static dyn Family {
    match rules.placement() {
        Placement::Free => &Free,
        Placement::Gravity => &Gravity,
    }
}
