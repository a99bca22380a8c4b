//! The themes of puzzles.

/// The idea that a puzzle teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The win ends with one move that makes two fours, or under gravity two threats side by side.
    Fork,
    /// The win ends with one move that makes a four and an open three.
    FourThree,
    /// The win ends with one move that makes two open threes.
    DoubleThree,
    /// The win is by continuous fours (VCF).
    Fours,
    /// The win is by fours and open threes (VCT), or by their equivalents for another k.
    Threats,
    /// The win forces the opponent to block on a forbidden point.
    Trap,
    /// The first move of the win makes no four and no open three.
    Quiet,
    /// Under gravity, the win ends with two winning cells, one on top of the other.
    Stack,
    /// Under gravity, the opponent runs out of safe moves.
    Zugzwang,
    /// The opponent threatens a forced win, and all but a few moves are proven to lose.
    Defend,
    /// The puzzle is a win that the person missed in their own game.
    Missed,
    /// The puzzle is a threat that the person failed to stop in their own game.
    Slip,
}

impl Theme {
    /// The themes of the built-in puzzles.
    pub const BUILT_IN: [Theme; 10] = {
        use Theme::*;
        [Defend, Fork, FourThree, DoubleThree, Fours, Threats, Quiet, Trap, Stack, Zugzwang]
    };

    /// Returns the word for the theme in files and flags.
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

    /// Returns the most similar built-in theme. A built-in theme returns itself.
    pub fn built_in(self) -> Theme {
        match self {
            Theme::Missed => Theme::Threats,
            Theme::Slip => Theme::Defend,
            built_in => built_in,
        }
    }

    /// Returns whether the puzzle comes from the person's own game.
    pub fn is_own(self) -> bool {
        self != self.built_in()
    }

    /// Returns whether the theme occurs only under gravity.
    pub fn needs_gravity(self) -> bool {
        matches!(self, Theme::Stack | Theme::Zugzwang)
    }

    /// Returns whether the person must find a defence, and not a win.
    pub fn is_defence(self) -> bool {
        matches!(self, Theme::Defend | Theme::Slip)
    }
}
