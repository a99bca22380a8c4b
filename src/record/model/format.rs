//! The file formats that a caller can name.

use std::path::Path;

/// A file format for records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format, which holds all of a [`Record`](crate::record::Record).
    Sgf,
    /// The format of Piskvork and Gomocup: a size, moves and names.
    Psq,
    /// Points in order of play, such as `h8 i9`.
    Moves,
    /// A numbered diagram to print, which can be written but not read.
    Svg,
    /// Any other format, such as RenLib's or PlayOK's. Writing text in it produces SGF.
    Other,
}

impl Format {
    /// Returns the writable format that a file's extension names.
    pub(crate) fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sgf" => Some(Format::Sgf),
            "psq" => Some(Format::Psq),
            "txt" => Some(Format::Moves),
            "svg" => Some(Format::Svg),
            _ => None,
        }
    }
}
