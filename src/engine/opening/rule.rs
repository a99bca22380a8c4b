//! Each opening rule as a table of steps.

use super::Choice;
use crate::engine::Side::{O, X};
use crate::engine::{Rules, Side};
use Task::{Choose, Declare, Keep, Offer, Place};

/// The most fifth moves that Soosyrv-8 lets a player ask for.
pub const MOST_DECLARED: usize = 8;
/// The fifth moves of Taraguchi-10.
pub const TEN_OFFERS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningRule {
    Swap2,
    Soosyrv8,
    Taraguchi10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The next stone, whichever its colour: within the central square with this side, or anywhere.
    Place(Option<usize>),
    /// To swap or to stay, or else this.
    Choose(Option<Choice>),
    /// How many fifth moves are to be offered.
    Declare,
    /// One more fifth move.
    Offer,
    /// The offer that stays on the board.
    Keep,
}

impl Task {
    pub fn choices(self) -> impl Iterator<Item = Choice> {
        let third = if let Choose(third) = self { Some(third) } else { None };
        third.into_iter().flat_map(|third| [Choice::Swap, Choice::Stay].into_iter().chain(third))
    }
}

/// A task, for whoever holds the colour at that time.
pub(super) type Step = (Side, Task);

const SWAP2: &[Step] =
    &[(X, Place(None)), (X, Place(None)), (X, Place(None)), (O, Choose(Some(Choice::Add)))];
/// After [`Choice::Add`].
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
/// After [`Choice::Offer`].
pub(super) const FIFTH_MOVES: &[Step] = &[(X, Offer), (O, Keep)];

impl OpeningRule {
    pub const ALL: [OpeningRule; 3] =
        [OpeningRule::Swap2, OpeningRule::Soosyrv8, OpeningRule::Taraguchi10];

    /// The word for it in flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Soosyrv8 => "soosyrv8",
            OpeningRule::Taraguchi10 => "taraguchi10",
        }
    }

    /// In any letter case, and with or without a hyphen.
    pub fn from_name(name: &str) -> Option<OpeningRule> {
        let name = name.replace(['-', ' '], "");
        OpeningRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(&name))
    }

    /// No opening may end the game. Those of renju also need a centre, and the 9x9 around it.
    pub fn suits(self, rules: Rules) -> bool {
        let sides = [rules.width(), rules.height()];
        !rules.has_gravity()
            && match self {
                OpeningRule::Swap2 => rules.win() >= 4 && sides.iter().all(|&side| side >= 4),
                OpeningRule::Soosyrv8 | OpeningRule::Taraguchi10 => {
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
