//! The idea that a puzzle teaches.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The win ends with one move that makes two fours, or under gravity two threats side by side.
    Fork,
    FourThree,
    DoubleThree,
    /// Every move is a four.
    Fours,
    /// Fours and open threes, or their like for another k.
    Threats,
    /// X has to block on a forbidden point.
    Trap,
    /// The first move makes no four and no open three.
    Quiet,
    /// Under gravity, it ends with two winning cells, one on top of the other.
    Stack,
    /// Under gravity, the opponent runs out of safe moves.
    Zugzwang,
    /// The opponent threatens a forced win, and all but a few moves are proven to lose.
    Defend,
    /// A win that the person missed.
    Missed,
    /// A threat that the person failed to stop.
    Slip,
}

impl Theme {
    /// Those of the puzzles that come with the program.
    pub const BUILT_IN: [Theme; 10] = {
        use Theme::*;
        [Defend, Fork, FourThree, DoubleThree, Fours, Threats, Quiet, Trap, Stack, Zugzwang]
    };

    /// The word for the theme in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Theme::Fork => "fork",
            Theme::FourThree => "four-three",
            Theme::DoubleThree => "double-three",
            Theme::Fours => "fours",
            Theme::Threats => "threats",
            Theme::Trap => "trap",
            Theme::Quiet => "quiet",
            Theme::Stack => "stack",
            Theme::Zugzwang => "zugzwang",
            Theme::Defend => "defend",
            Theme::Missed => "missed",
            Theme::Slip => "slip",
        }
    }

    /// The one that a theme of the person's own puzzles is most like.
    pub fn built_in(self) -> Theme {
        match self {
            Theme::Missed => Theme::Threats,
            Theme::Slip => Theme::Defend,
            built_in => built_in,
        }
    }

    pub fn needs_gravity(self) -> bool {
        matches!(self, Theme::Stack | Theme::Zugzwang)
    }

    pub fn is_defence(self) -> bool {
        matches!(self, Theme::Defend | Theme::Slip)
    }
}
