//! What the searches and the solvers may assume about each rule.
//!
//! A proof is only as sound as the shortcuts behind it, so no shortcut applies to a rule unless the
//! rule opts in here. A new rule should start from [`Shortcuts::NONE`]. Its searches are
//! then slower, and it can opt into each shortcut after an argument and a test against minimax.
//!
//! Some assumptions cannot be switched off:
//!
//! - [`FourDefence`] and [`Stalemate`] have no default, so a new rule must state both. If no
//!   variant is true of the rule, it needs a new one, and the compiler lists the code to extend.
//! - `free::position` matches exhaustively on the rule's winning lines and fouls.
//! - The gravity bitboards know only lines of k or more and no fouls. A check at the end of this
//!   file fails to compile for a gravity rule that differs.
//! - Stones are never moved or captured, and no search considers a pass. Every proof is about the
//!   game in which both sides always place a stone.

use strum::EnumCount;

use crate::engine::{Fouls, Placement, Rule, Side, WinningLine};

/// The facts about one rule on which proofs rest.
#[derive(Clone, Copy)]
pub struct Assumptions {
    pub four_defence: FourDefence,
    /// When X, and when O, can be left without a legal move.
    pub stalemate: [Stalemate; 2],
    pub shortcuts: Shortcuts,
    /// With `None`, the search uses the shape-based evaluation. The network guides the search and
    /// proves nothing.
    pub network: Option<FittedNetwork>,
}

/// The part of the network that was fitted to a rule.
#[derive(Clone, Copy)]
pub struct FittedNetwork {
    pub weights: Weights,
    /// The pair of heads for X to move, and the pair for O to move.
    pub heads: [usize; 2],
}

/// A file in `assets/weights`. Fitting one file cannot weaken the rules of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Weights {
    Five,
    Caro,
    Omok,
}

const fn fitted(weights: Weights, heads: [usize; 2]) -> Option<FittedNetwork> {
    Some(FittedNetwork { weights, heads })
}

/// How a side that cannot win at once can answer a four, which is a threat to win at once.
///
/// The alpha-beta search, VCF, VCT and both solvers all depend on the answer.
#[derive(Clone, Copy)]
pub enum FourDefence {
    /// The only defence is a stone on the winning point, so two winning points cannot be stopped.
    /// This holds if the opponent's stones outside a line never stop that line from winning.
    OnWinningPoint,
    /// If the opponent's stone touches one end of the line that the four would become, a stone
    /// just beyond its other end is a defence too. One stone may then stop two winning points.
    AlsoAtFarEnd,
}

/// When a side can have no legal move although points are free. The game is then drawn, even if
/// the other side was about to win.
#[derive(Clone, Copy)]
pub enum Stalemate {
    /// The side has a legal move as long as any point is free.
    Never,
    /// The side cannot be stalemated during a win of up to six plies that starts while at least the
    /// given number of free points are not even suspected of being fouls.
    NotWithSafePoints(usize),
}

/// The optional proof shortcuts. Each array has X's value and then O's.
#[derive(Clone, Copy)]
pub struct Shortcuts {
    /// A point that makes an open four or a double four counts as a win without a search. Against
    /// such a point, only the moves that spoil it and the defender's own fours are searched.
    ///
    /// This is sound if the move is certainly legal and one stone cannot stop both winning points.
    pub open_four_wins: bool,
    /// The side's four-three or double three counts as a win without a search, unless the defender
    /// can interpose a four. Only the defences against a four-three are searched. This shortcut
    /// needs `open_four_wins`.
    ///
    /// This is sound if the side may always turn an open three into an open four.
    pub open_three_forces: [bool; 2],
    /// The solver rules out a win for a side that has no live window left: no k points in a row
    /// that it could still fill to win.
    ///
    /// This is sound if a window that cannot win now can never win after more stones are placed.
    pub dead_windows_stay_dead: bool,
    /// The solver describes a position by its live windows alone. It skips cells that are in no
    /// window (dead), whose windows all contain one other cell (dominated), or that have exactly
    /// the windows of another cell (twins). Positions with the same windows share a table entry.
    ///
    /// This is sound if any free point is legal and any filled window wins, whatever surrounds it.
    pub windows_decide_the_game: bool,
    /// On an empty board, the solver rules out a win for the second player by strategy stealing.
    ///
    /// This is sound if both sides have the same rules and an extra stone never hurts its owner.
    pub strategy_stealing: bool,
    /// The solver lets the side defend by blocking alone: by the Erdős–Selfridge potential, by a
    /// pairing or a tiling, or by a search of the smaller game in which the side never attacks.
    ///
    /// This is sound if the side may play any free point and dead windows stay dead.
    pub can_always_block: [bool; 2],
    /// The solver lets a side with fouls defend by a pairing in which no point can become a foul.
    ///
    /// This is sound if `solver/safe_pairing/foul_risk.rs` knows the side's fouls, and only a
    /// filled window of five wins.
    pub safe_pairings: bool,
    /// The gravity solver bounds a score without a search, by the follow-up strategy (claimeven):
    /// always answering directly above the opponent's move.
    ///
    /// This is sound if the opponent must move, and the point above each move is always legal.
    pub follow_up: bool,
}

impl Shortcuts {
    /// No shortcut at all, which is sound for every rule.
    pub const NONE: Shortcuts = Shortcuts {
        open_four_wins: false,
        open_three_forces: [false; 2],
        dead_windows_stay_dead: false,
        windows_decide_the_game: false,
        strategy_stealing: false,
        can_always_block: [false; 2],
        safe_pairings: false,
        follow_up: false,
    };
}

impl Assumptions {
    /// Returns what `rule` opts into.
    pub const fn of(rule: Rule) -> Assumptions {
        match rule {
            // Every free point is legal and every filled window wins, so an extra stone never
            // hurts and every shortcut for free placement holds.
            Rule::Freestyle => Assumptions {
                four_defence: FourDefence::OnWinningPoint,
                stalemate: [Stalemate::Never; 2],
                shortcuts: Shortcuts {
                    open_four_wins: true,
                    open_three_forces: [true, true],
                    dead_windows_stay_dead: true,
                    windows_decide_the_game: true,
                    strategy_stealing: true,
                    can_always_block: [true, true],
                    ..Shortcuts::NONE
                },
                network: fitted(Weights::Five, [0, 0]),
            },
            // Only a side's own stone beyond the end of a window spoils the window, and for good.
            // The shapes allow for that, so threats and blocks work as in freestyle. But an extra
            // stone can hurt, so windows do not decide the game and no strategy can be stolen.
            Rule::Exact => Assumptions {
                four_defence: FourDefence::OnWinningPoint,
                stalemate: [Stalemate::Never; 2],
                shortcuts: Shortcuts {
                    open_four_wins: true,
                    open_three_forces: [true, true],
                    dead_windows_stay_dead: true,
                    can_always_block: [true, true],
                    ..Shortcuts::NONE
                },
                network: fitted(Weights::Five, [1, 1]),
            },
            // O has no fouls, and keeps the shortcuts of the exact rule. X's five is never a foul,
            // and X's open four counts only where it is certainly legal. But X may be forbidden
            // to extend a three or to block, and may run out of legal points.
            Rule::Renju => Assumptions {
                four_defence: FourDefence::OnWinningPoint,
                stalemate: [Stalemate::NotWithSafePoints(16), Stalemate::Never],
                shortcuts: Shortcuts {
                    open_four_wins: true,
                    open_three_forces: [false, true],
                    dead_windows_stay_dead: true,
                    can_always_block: [false, true],
                    safe_pairings: true,
                    ..Shortcuts::NONE
                },
                network: fitted(Weights::Five, [2, 3]),
            },
            // Most free points are not playable, and a move can hurt by opening the point above it,
            // so no shortcut for free placement holds. Every column with room is playable, and
            // nobody passes, so a side can always answer directly above the last move (claimeven).
            Rule::Gravity => Assumptions {
                four_defence: FourDefence::OnWinningPoint,
                stalemate: [Stalemate::Never; 2],
                shortcuts: Shortcuts { follow_up: true, ..Shortcuts::NONE },
                network: None,
            },
            // The shapes call a four open only if no one stone stops it, at a far end included, and
            // call a three open only if it can become such a four. So threats work as under the
            // exact rule. Stones never unblock a window. But what surrounds a window matters, so
            // windows do not decide the game.
            Rule::Caro | Rule::CaroLong => Assumptions {
                four_defence: FourDefence::AlsoAtFarEnd,
                network: fitted(
                    Weights::Caro,
                    if rule.overline_wins(Side::X) { [0, 0] } else { [1, 1] },
                ),
                ..Assumptions::of(Rule::Exact)
            },
            // Both sides are in the position of X under renju: they may be forbidden to extend a
            // three or to block, and may run out of legal points.
            Rule::Omok => Assumptions {
                four_defence: FourDefence::OnWinningPoint,
                stalemate: [Stalemate::NotWithSafePoints(16); 2],
                shortcuts: Shortcuts {
                    open_four_wins: true,
                    dead_windows_stay_dead: true,
                    safe_pairings: true,
                    ..Shortcuts::NONE
                },
                network: fitted(Weights::Omok, [1, 1]),
            },
        }
    }
}

/// Returns whether the search that serves `rule` (free placement or gravity) implements the winning
/// lines and the fouls that `side` has under it.
const fn is_supported(rule: Rule, side: Side) -> bool {
    match (rule.placement(), rule.winning_line(side), rule.fouls(side)) {
        (Placement::Free, _, Fouls::None) => true,
        // A foul is defined by the ways to exactly five.
        (Placement::Free, WinningLine::ExactlyK, Fouls::Renju | Fouls::DoubleThree) => true,
        (Placement::Gravity, WinningLine::AtLeastK, Fouls::None) => true,
        (Placement::Free, _, Fouls::Renju | Fouls::DoubleThree) | (Placement::Gravity, _, _) => {
            false
        }
    }
}

const _: () = {
    let mut index = 0;
    while index < Rule::ALL.len() {
        let rule = Rule::ALL[index];
        assert!(
            is_supported(rule, Side::X) && is_supported(rule, Side::O),
            "a rule has winning lines or fouls that the search of its family cannot play"
        );
        index += 1;
    }
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rule_opts_into_a_shortcut_that_its_description_contradicts() {
        for (rule, side) in Rule::ALL.into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            let Assumptions { four_defence, stalemate, shortcuts, .. } = Assumptions::of(rule);
            let (index, has_no_fouls) = (side.index(), rule.fouls(side) == Fouls::None);
            let plays_anywhere = has_no_fouls && rule.placement() == Placement::Free;
            let stones_never_hurt =
                plays_anywhere && rule.winning_line(side) == WinningLine::AtLeastK;
            let claims = [
                (matches!(stalemate[index], Stalemate::Never), has_no_fouls),
                (shortcuts.open_three_forces[index], plays_anywhere && shortcuts.open_four_wins),
                (shortcuts.windows_decide_the_game, stones_never_hurt),
                (matches!(four_defence, FourDefence::OnWinningPoint), rule.blocked_line_wins(side)),
                (shortcuts.strategy_stealing, stones_never_hurt),
                (shortcuts.can_always_block[index], plays_anywhere),
                (shortcuts.can_always_block[index], shortcuts.dead_windows_stay_dead),
                (shortcuts.safe_pairings, rule.restricts(Side::X)),
                (shortcuts.follow_up, !rule.description().allows_passing),
            ];
            for (number, (is_claimed, is_possible)) in claims.into_iter().enumerate() {
                assert!(!is_claimed || is_possible, "claim {number} of {rule} for {side}");
            }
        }
    }
}
