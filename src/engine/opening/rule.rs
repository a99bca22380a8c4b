//! Each opening rule as a table of steps.

use serde::{Deserialize, Serialize};

use super::Choice;
use crate::engine::Side::{O, X};
use crate::engine::{Placement, Rules, Side};
use Task::{Choose, Declare, Keep, Offer, Place};

/// The maximum number of fifth moves that a player may declare in Soosyrv-8.
pub const MAX_DECLARED: usize = 8;
/// The number of fifth moves offered in Taraguchi-10.
pub const TARAGUCHI_OFFERS: usize = 10;

/// A tournament protocol for placing the first stones and choosing the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningRule {
    Swap2,
    Soosyrv8,
    Taraguchi10,
}

/// What a player must do at one step of an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Place the next stone, of either colour. `Some(side)` restricts it to the central square with
    /// that side length.
    Place(Option<usize>),
    /// Choose to swap or to stay. `Some` holds a third choice that is also allowed.
    Choose(Option<Choice>),
    /// Declare how many fifth moves must be offered.
    Declare,
    /// Offer one more fifth move.
    Offer,
    /// Select the offered fifth move that stays on the board.
    Keep,
}

impl Task {
    /// Returns the choices that this task allows, which is none unless the task is to choose.
    pub fn choices(self) -> impl Iterator<Item = Choice> {
        let third = if let Choose(third) = self { Some(third) } else { None };
        third.into_iter().flat_map(|third| [Choice::Swap, Choice::Stay].into_iter().chain(third))
    }
}

/// One action that an opening rule requires: the current colour of the player who must act, and
/// that player's task.
pub(super) type Step = (Side, Task);

const SWAP2: &[Step] =
    &[(X, Place(None)), (X, Place(None)), (X, Place(None)), (O, Choose(Some(Choice::Add)))];
/// The steps of Swap2 that follow [`Choice::Add`].
pub(super) const TWO_MORE: &[Step] = &[(O, Place(None)), (O, Place(None)), (X, Choose(None))];

const SOOSYRV: &[Step] = &[
    (X, Place(Some(1))),
    (X, Place(Some(3))),
    (X, Place(Some(5))),
    (O, Choose(None)),
    (O, Place(None)),
    (O, Declare),
    (X, Choose(None)),
    (X, Offer),
    (O, Keep),
];

const TARAGUCHI: &[Step] = &[
    (X, Place(Some(1))),
    (O, Choose(None)),
    (O, Place(Some(3))),
    (X, Choose(None)),
    (X, Place(Some(5))),
    (O, Choose(None)),
    (O, Place(Some(7))),
    (X, Choose(Some(Choice::Offer))),
    (X, Place(Some(9))),
    (O, Choose(None)),
];
/// The steps of Taraguchi-10 that follow [`Choice::Offer`].
pub(super) const FIFTH_MOVES: &[Step] = &[(X, Offer), (O, Keep)];

impl OpeningRule {
    pub const ALL: [OpeningRule; 3] =
        [OpeningRule::Swap2, OpeningRule::Soosyrv8, OpeningRule::Taraguchi10];

    /// Returns the word for the opening rule in flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Soosyrv8 => "soosyrv8",
            OpeningRule::Taraguchi10 => "taraguchi10",
        }
    }

    /// Finds an opening rule by name, ignoring letter case, hyphens and spaces.
    pub fn from_name(name: &str) -> Option<OpeningRule> {
        let name = name.replace(['-', ' '], "");
        OpeningRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(&name))
    }

    /// Returns whether this opening rule can be used with `rules`. Stones must be placed freely,
    /// and the opening must be unable to end the game. Soosyrv-8 and Taraguchi-10 also need k = 5
    /// and a centre point with a 9x9 square around it.
    pub fn suits(self, rules: Rules) -> bool {
        let sides = [rules.width(), rules.height()];
        match (rules.placement(), self) {
            (Placement::Gravity, _) => false,
            (Placement::Free, OpeningRule::Swap2) => {
                rules.win() >= 4 && sides.iter().all(|&side| side >= 4)
            }
            (Placement::Free, OpeningRule::Soosyrv8 | OpeningRule::Taraguchi10) => {
                rules.win() == 5 && sides.iter().all(|&side| side >= 9 && side % 2 == 1)
            }
        }
    }

    pub(super) fn steps(self) -> &'static [Step] {
        match self {
            OpeningRule::Swap2 => SWAP2,
            OpeningRule::Soosyrv8 => SOOSYRV,
            OpeningRule::Taraguchi10 => TARAGUCHI,
        }
    }
}
