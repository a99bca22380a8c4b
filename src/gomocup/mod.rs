//! The Gomocup protocol, from both ends: [`serve`] is our engine, and [`Remote`] drives another.

mod brain;
mod dialogue;
mod fault;
mod info;
mod instruction;
mod launch;
mod lines;
mod opening;
mod process;
mod remote;
mod serve;
mod stones;
mod swap2_reply;
mod tail;
#[cfg(test)]
mod tests;
mod yixin;

pub use fault::{Failure, Fault};
pub use process::end_engines;
pub use remote::Remote;
pub use serve::serve;

use crate::engine::{Point, Rule};
use crate::record::{from_top_left, to_top_left};

/// The protocol knows only five in a row. This key of our own tells our engine any other k.
const WIN_KEY: &str = "inarow_win";
const USUAL_WIN: usize = 5;

/// The value of `INFO rule`, if the protocol has the rule.
fn rule_bits(rule: Rule) -> Option<u8> {
    match rule {
        Rule::Freestyle => Some(0),
        Rule::Exact => Some(1),
        Rule::Renju => Some(4),
        Rule::Gravity => None,
    }
}

/// Numbers separated by commas, if there are exactly `N`.
fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let parsed: Option<Vec<i64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

/// The point at `x,y` from the top left, if the board has it.
fn point_at([x, y]: [i64; 2], size: (usize, usize)) -> Option<Point> {
    from_top_left(x.try_into().ok()?, y.try_into().ok()?, size)
}

fn coordinates(point: Point, height: usize) -> String {
    let (x, y) = to_top_left(point, height);
    format!("{x},{y}")
}
