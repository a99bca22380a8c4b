use std::fmt;

/// How well the computer plays, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Any legal point, uniformly.
    Random,
    /// Wins if it can, else blocks, else plays near a stone: on the centre, or else at random.
    Easy,
    /// A short search that overlooks things.
    Medium,
    /// A longer search that overlooks less.
    Hard,
    /// A search with the learnt evaluation, which overlooks nothing.
    Expert,
    /// Full strength, for about a second a move unless limited otherwise.
    Master,
}

impl Level {
    pub(crate) const ALL: [Level; 6] =
        [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Master];

    /// The word for the level in flags and files.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Expert => "expert",
            Level::Master => "master",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
