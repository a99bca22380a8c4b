//! How the protocol writes rules, numbers and points.

use crate::engine::{Point, Rule};
use crate::record::{from_top_left, to_top_left};

/// This program's own `INFO` key for the number of stones in a row needed to win. The protocol
/// itself knows only five in a row.
pub const WIN_KEY: &str = "inarow_win";
pub const DEFAULT_WIN: usize = 5;

/// Returns the value of `INFO rule` for a rule, or `None` if the protocol cannot express the rule.
pub fn rule_bits(rule: Rule) -> Option<u8> {
    match rule {
        Rule::Freestyle => Some(0),
        Rule::Exact => Some(1),
        Rule::Renju => Some(4),
        Rule::Caro => Some(9),
        Rule::CaroLong => Some(8),
        Rule::Gravity | Rule::Omok => None,
    }
}

/// Returns whether the protocol can express the rule, so that an outside engine can play under it.
pub fn supports(rule: Rule) -> bool {
    rule_bits(rule).is_some()
}

/// Parses exactly `N` numbers separated by commas.
pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let parsed: Option<Vec<i64>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

/// Returns the point at `x,y` from the top left, or `None` if it is off the board.
pub fn point_at([x, y]: [i64; 2], size: (usize, usize)) -> Option<Point> {
    from_top_left(x.try_into().ok()?, y.try_into().ok()?, size)
}

/// Formats a point as `x,y` from the top left.
pub fn coordinates(point: Point, height: usize) -> String {
    let (x, y) = to_top_left(point, height);
    format!("{x},{y}")
}
