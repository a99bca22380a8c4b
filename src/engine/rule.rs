//! The one description of each rule: where stones go, which lines win and which moves are fouls.
//!
//! Other code asks a rule for these properties and matches on them exhaustively. It does not
//! compare rules by name, so a new rule cannot be mistaken for an old one.

use std::fmt;

use strum::{EnumCount, VariantArray};

use super::Side;
use super::grid::Cell;

/// A variant of k in a row. It decides which lines win and which points may be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Rule {
    /// A line of k or more wins.
    #[default]
    Freestyle,
    /// Only a line of exactly k wins.
    Exact,
    /// Five in a row, where X may not make an overline, two fours or two threes.
    Renju,
    /// A stone falls to the lowest free point of its column, and a line of k or more wins.
    Gravity,
    /// A line of exactly k wins, unless the opponent's stones touch both of its ends.
    Caro,
    /// As [`Rule::Caro`], and a line longer than k also wins, whatever touches its ends.
    CaroLong,
    /// A line of exactly five wins, and neither side may make two threes at once.
    Omok,
}

/// Everything that makes one rule differ from another.
#[derive(Clone, Copy)]
pub(crate) struct RuleDescription {
    /// The word for the rule in flags and files.
    pub name: &'static str,
    pub placement: Placement,
    /// The lines that win for X, and for O.
    pub winning_lines: [WinningLine; 2],
    /// The moves that are forbidden to X, and to O.
    pub fouls: [Fouls; 2],
    /// Whether a player may pass instead of placing a stone.
    pub allows_passing: bool,
    line_length: LineLength,
    /// Whether naming only the rule starts it on its usual board, and not on the last one played.
    pub brings_its_board: bool,
    /// Whether people play the rule with X and O on squared paper.
    pub is_played_on_paper: bool,
}

/// The values of k with which a rule is played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineLength {
    Any,
    /// The rule takes any k, but it is five in a row on 15x15 unless the user chooses otherwise.
    UsuallyFive,
    /// The rule is defined only for five in a row.
    OnlyFive,
}

/// Where a stone may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    /// A stone goes on any free point.
    Free,
    /// A stone falls to the lowest free point of its column.
    Gravity,
}

/// Which lines of a side's stones win the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WinningLine {
    /// A line of k or more stones wins.
    AtLeastK,
    /// A line of k stones wins, and a longer one (an overline) does not.
    ExactlyK,
    /// A line of k stones wins unless it is blocked, and an overline does not win. A line is
    /// blocked if the opponent's stones touch both of its ends. The board's edge does not block.
    UnblockedK,
    /// A line of k stones wins unless it is blocked, and an overline always wins.
    UnblockedKOrLonger,
}

/// Which moves are forbidden to a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub(crate) enum Fouls {
    /// No move is forbidden.
    None,
    /// An overline, a double four and a double three are forbidden, unless the move makes five.
    Renju,
    /// A double three is forbidden, unless the move makes five.
    DoubleThree,
}

impl Fouls {
    /// Returns whether a double four and an overline are forbidden.
    pub(crate) const fn forbids_fours_and_overlines(self) -> bool {
        match self {
            Fouls::Renju => true,
            Fouls::None | Fouls::DoubleThree => false,
        }
    }
}

impl Rule {
    /// Every rule. Stored games and messages number the rules in this order, so a new one goes
    /// last.
    pub(crate) const ALL: [Rule; Rule::VARIANTS.len()] = *Rule::VARIANTS.first_chunk().unwrap();

    /// Returns the rule's properties. A new rule starts here.
    pub(crate) const fn description(self) -> RuleDescription {
        use WinningLine::{AtLeastK, ExactlyK, UnblockedK, UnblockedKOrLonger};
        let freestyle = RuleDescription {
            name: "freestyle",
            placement: Placement::Free,
            winning_lines: [AtLeastK, AtLeastK],
            fouls: [Fouls::None, Fouls::None],
            allows_passing: false,
            line_length: LineLength::Any,
            brings_its_board: false,
            is_played_on_paper: false,
        };
        match self {
            Rule::Freestyle => freestyle,
            Rule::Exact => {
                RuleDescription { name: "exact", winning_lines: [ExactlyK, ExactlyK], ..freestyle }
            }
            Rule::Renju => RuleDescription {
                name: "renju",
                winning_lines: [ExactlyK, AtLeastK],
                fouls: [Fouls::Renju, Fouls::None],
                allows_passing: true,
                line_length: LineLength::OnlyFive,
                ..freestyle
            },
            Rule::Gravity => RuleDescription {
                name: "gravity",
                placement: Placement::Gravity,
                brings_its_board: true,
                ..freestyle
            },
            Rule::Caro => RuleDescription {
                name: "caro",
                winning_lines: [UnblockedK, UnblockedK],
                line_length: LineLength::UsuallyFive,
                brings_its_board: true,
                is_played_on_paper: true,
                ..freestyle
            },
            Rule::CaroLong => RuleDescription {
                name: "caro-long",
                winning_lines: [UnblockedKOrLonger, UnblockedKOrLonger],
                ..Rule::Caro.description()
            },
            Rule::Omok => RuleDescription {
                name: "omok",
                winning_lines: [ExactlyK, ExactlyK],
                fouls: [Fouls::DoubleThree, Fouls::DoubleThree],
                line_length: LineLength::OnlyFive,
                brings_its_board: true,
                ..freestyle
            },
        }
    }

    /// Returns the word for the rule in flags and files.
    pub(crate) const fn name(self) -> &'static str {
        self.description().name
    }

    pub(crate) fn from_name(name: &str) -> Option<Rule> {
        Rule::ALL.into_iter().find(|rule| rule.name() == name)
    }

    pub(crate) const fn placement(self) -> Placement {
        self.description().placement
    }

    pub(crate) const fn winning_line(self, side: Side) -> WinningLine {
        self.description().winning_lines[side.index()]
    }

    pub(crate) const fn fouls(self, side: Side) -> Fouls {
        self.description().fouls[side.index()]
    }

    /// Returns whether the rule is defined only for five in a row.
    pub(crate) fn needs_five(self) -> bool {
        self.description().line_length == LineLength::OnlyFive
    }

    /// Returns whether the rule is five in a row on 15x15, unless the user chooses another board.
    pub(crate) fn is_usually_five(self) -> bool {
        self.description().line_length != LineLength::Any
    }

    /// Returns whether k stones of `side` in a row win, given the two cells just beyond their ends.
    ///
    /// This is the only definition of a winning line. A longer line wins if any k of its stones do.
    pub(crate) fn window_wins(self, side: Side, beyond_ends: [Cell; 2]) -> bool {
        if beyond_ends.contains(&Cell::Stone(side)) {
            self.overline_wins(side)
        } else {
            self.blocked_line_wins(side) || beyond_ends != [Cell::Stone(side.opponent()); 2]
        }
    }

    /// Returns whether a line longer than k wins for `side`.
    pub(crate) const fn overline_wins(self, side: Side) -> bool {
        match self.winning_line(side) {
            WinningLine::AtLeastK | WinningLine::UnblockedKOrLonger => true,
            WinningLine::ExactlyK | WinningLine::UnblockedK => false,
        }
    }

    /// Returns whether k stones of `side` win although the opponent's stones touch both ends.
    pub(crate) const fn blocked_line_wins(self, side: Side) -> bool {
        match self.winning_line(side) {
            WinningLine::AtLeastK | WinningLine::ExactlyK => true,
            WinningLine::UnblockedK | WinningLine::UnblockedKOrLonger => false,
        }
    }

    /// Returns whether `side` has forbidden moves.
    pub(crate) const fn restricts(self, side: Side) -> bool {
        !matches!(self.fouls(side), Fouls::None)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
