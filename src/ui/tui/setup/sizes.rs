//! The board sizes that the menu's row "Size" steps through.

use crate::engine::{Placement, Rules, RulesError};
use crate::ui::tui::input::next_beyond;

/// Returns these rules on a board of another size. A k that was the default for the old size
/// becomes the default for the new one.
pub fn resized(rules: Rules, width: usize, height: usize) -> Result<Rules, RulesError> {
    let default_win = |width, height| Rules::default_win(width, height, rules.rule());
    let win = match rules.win() {
        win if win == default_win(rules.width(), rules.height()) => default_win(width, height),
        win => win.min(width.max(height)),
    };
    Rules::new(width, height, win, rules.rule())
}

/// Returns these rules on the next larger common board, or the next smaller if `step` is negative.
/// The sizes wrap around at the ends.
pub fn step_size(rules: Rules, step: isize) -> Rules {
    let common = match rules.placement() {
        Placement::Free => [3, 4, 5, 7, 9, 11, 13, 15, 19, 20].map(|side| (side, side)).to_vec(),
        Placement::Gravity => vec![(5, 4), (6, 5), (7, 6), (8, 7), (9, 7), (9, 9)],
    };
    let fitting =
        Vec::from_iter(common.into_iter().filter(|it| resized(rules, it.0, it.1).is_ok()));
    let other_end = if step < 0 { fitting.last() } else { fitting.first() };
    let next = next_beyond(&fitting, (rules.width(), rules.height()), step).or(other_end.copied());
    next.and_then(|(width, height)| resized(rules, width, height).ok()).unwrap_or(rules)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rule;
    use crate::engine::testing::rules;

    /// Returns the width and k of each board in one round of steps.
    fn round(first: Rules) -> String {
        let next = |&rules: &Rules| Some(step_size(rules, 1)).filter(|&next| next != first);
        let boards = std::iter::successors(Some(first), next).take(20);
        Vec::from_iter(boards.map(|it| format!("{}/{}", it.width(), it.win()))).join(" ")
    }

    #[test]
    fn the_sizes_go_round_and_k_grows_with_the_board() {
        assert_eq!(round(Rules::default()), "3/3 4/4 5/4 7/4 9/5 11/5 13/5 15/5 19/5 20/5");
        assert_eq!(round(Rules::FOUR_IN_A_ROW), "7/4 8/4 9/4 9/4 5/4 6/4");
        assert_eq!(round(rules(15, 15, 5, Rule::Renju)), "15/5 19/5 20/5 5/5 7/5 9/5 11/5 13/5");
        assert_eq!(step_size(Rules::default(), -1), rules(20, 20, 5, Rule::Freestyle));
    }

    #[test]
    fn a_k_that_the_user_chose_stays() {
        let six = rules(15, 15, 6, Rule::Freestyle);
        assert_eq!(step_size(six, 1), rules(19, 19, 6, Rule::Freestyle));
    }
}
