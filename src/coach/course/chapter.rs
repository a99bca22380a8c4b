//! The chapters of the course, and the chapter that teaches each cause of a slip.

use strum::{IntoStaticStr, VariantArray};

use crate::coach::Cause;
use crate::engine::{Rule, Rules};

/// The game that a run of chapters teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    TicTacToe,
    FourInARow,
    Gomoku,
    Renju,
    Caro,
    CaroLong,
    Omok,
}

impl Part {
    /// Returns the part of the course that suits a player of `rules`.
    pub fn of(rules: Rules) -> Part {
        match rules.rule() {
            Rule::Gravity => Part::FourInARow,
            Rule::Freestyle | Rule::Exact if rules.win() == 3 => Part::TicTacToe,
            Rule::Freestyle | Rule::Exact => Part::Gomoku,
            Rule::Renju => Part::Renju,
            Rule::Caro => Part::Caro,
            Rule::CaroLong => Part::CaroLong,
            Rule::Omok => Part::Omok,
        }
    }
}

/// A chapter of the course. The variants are in the order of teaching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Chapter {
    WinAndBlock,
    Fork,
    CornerOpening,

    SafeDrops,
    TwoThreats,
    StackedThreats,
    OddAndEven,

    ThreesAndFours,
    DoubleThreats,
    ChainsOfFours,
    ChainsOfThreats,
    Defence,
    Shape,
    Initiative,
    Openings,

    ForbiddenPoints,
    Traps,

    BlockedFives,
    FarEnds,

    LongLines,

    NoDoubleThrees,
    TrapsForBoth,
}

impl Chapter {
    pub const ALL: &[Chapter] = Chapter::VARIANTS;

    /// Returns each part of the course with its chapters, in order.
    pub fn by_part() -> impl Iterator<Item = (Part, &'static [Chapter])> {
        Chapter::ALL.chunk_by(|a, b| a.part() == b.part()).map(|run| (run[0].part(), run))
    }

    /// Returns the word for the chapter in the file of drills, on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the chapter's place in the course, counted from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// Returns the chapter with this name or this number.
    pub fn from_word(word: &str) -> Option<Chapter> {
        let is_meant =
            |it: &Chapter| it.name().eq_ignore_ascii_case(word) || word.parse() == Ok(it.number());
        Chapter::ALL.iter().copied().find(is_meant)
    }

    pub fn part(self) -> Part {
        use Chapter::*;
        match self {
            WinAndBlock | Fork | CornerOpening => Part::TicTacToe,
            SafeDrops | TwoThreats | StackedThreats | OddAndEven => Part::FourInARow,
            ThreesAndFours | DoubleThreats | ChainsOfFours | ChainsOfThreats | Defence | Shape
            | Initiative | Openings => Part::Gomoku,
            ForbiddenPoints | Traps => Part::Renju,
            BlockedFives | FarEnds => Part::Caro,
            LongLines => Part::CaroLong,
            NoDoubleThrees | TrapsForBoth => Part::Omok,
        }
    }

    /// Returns the chapter that teaches a player of `part` to avoid slips with this cause. `moves`
    /// is the length of the forced win that a particular slip missed or allowed, if it is known.
    pub fn for_cause(cause: Cause, part: Part, moves: Option<u32>) -> Chapter {
        use Cause::*;
        match (part, cause, moves) {
            // Gomoku's chapter on double threats teaches the double three.
            (Part::Omok, Foul | AllowedFork, _) | (Part::Omok, MissedWin, Some(3)) => {
                Chapter::NoDoubleThrees
            }
            (Part::Omok, FoulTrap, _) => Chapter::TrapsForBoth,
            (_, Foul, _) => Chapter::ForbiddenPoints,
            (_, FoulTrap, _) => Chapter::Traps,

            (Part::TicTacToe, IgnoredFour, _) | (Part::TicTacToe, _, Some(1)) => {
                Chapter::WinAndBlock
            }
            (Part::TicTacToe, AllowedAttack | TooFar | WeakShape, _) => Chapter::CornerOpening,
            (Part::TicTacToe, ..) => Chapter::Fork,

            (Part::FourInARow, IgnoredFour, _) | (Part::FourInARow, _, Some(1)) => {
                Chapter::SafeDrops
            }
            (Part::FourInARow, IgnoredThree | AllowedFork | WrongBlock, _)
            | (Part::FourInARow, MissedWin, Some(2) | None) => Chapter::TwoThreats,
            (Part::FourInARow, _, Some(2..=4)) => Chapter::StackedThreats,
            (Part::FourInARow, ..) => Chapter::OddAndEven,

            // Gomoku's chapters on threes and fours teach that a four has one defence.
            (Part::CaroLong, MissedWin, Some(1 | 2)) => Chapter::LongLines,
            (Part::Caro | Part::CaroLong, IgnoredThree, _)
            | (Part::Caro, MissedWin, Some(1 | 2)) => Chapter::BlockedFives,
            (Part::Caro | Part::CaroLong, IgnoredFour, _)
            | (Part::Caro | Part::CaroLong, MissedWin, Some(4) | None) => Chapter::FarEnds,

            (_, IgnoredFour | IgnoredThree, _) | (_, MissedWin, Some(1 | 2)) => {
                Chapter::ThreesAndFours
            }
            (_, AllowedFork, _) | (_, MissedWin, Some(3)) => Chapter::DoubleThreats,
            (_, MissedWin, Some(4) | None) => Chapter::ChainsOfFours,
            (_, MissedWin, _) => Chapter::ChainsOfThreats,
            (_, WrongBlock | AllowedAttack, _) => Chapter::Defence,
            (_, WastedThreat | GaveInitiative | TooSlow, _) => Chapter::Initiative,
            (_, TooFar, _) => Chapter::Openings,
            (_, WeakShape | Unclear, _) => Chapter::Shape,
        }
    }
}
