//! Describes the lines of the settings file that were skipped.

/// A line of the settings file that was skipped because of a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedLine {
    pub line: usize,
    /// The key as it is written, or the whole line if it is not valid TOML.
    pub key: String,
    pub kind: SkipReason,
}

/// Why a line of the settings file was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    /// The line is not valid TOML.
    Broken,
    /// The value is not allowed. The text lists the allowed values or gives an example.
    BadValue(&'static str),
    /// The value is incompatible with the board's other keys.
    Incompatible,
    /// The key is unknown. The text is a known key with a similar spelling, if there is one.
    Unknown(Option<&'static str>),
    /// The key is a board key, but stands outside `[board]`.
    BelongsUnderBoard,
    /// The key is a top-level key, but stands under `[board]`.
    BelongsAboveBoard,
}
