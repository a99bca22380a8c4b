//! The errors and warnings of saving and loading.

use std::io;
use std::path::PathBuf;

use super::SkippedLine;
use crate::record::{Loss, ReadError};

/// An error or warning from saving or loading. None of these stops play.
#[derive(Debug)]
pub enum StoreError {
    /// The system has no home folder to store files in.
    NoHome,
    Unwritable(PathBuf, io::Error),
    Unreadable(PathBuf, io::Error),
    /// A damaged file was renamed to this path.
    SetAside(PathBuf),
    /// This file is damaged, and was left in place.
    Damaged(PathBuf),
    /// Some imported games are damaged or cannot be read. The fields are their file and the line on
    /// which each starts.
    DamagedGames(PathBuf, Vec<usize>),
    /// This file was written in a newer format, and was left untouched.
    Newer(PathBuf),
    /// This file holds a valid game that the program cannot play.
    Unsupported(PathBuf, Box<ReadError>),
    /// A study was not saved, because it could not have been read back.
    WouldNotOpen(Loss),
    /// Another process had changed or locked the game's file, so the game was saved to a new file.
    GameForked,
    /// Another process had changed or locked the study's file, so the study was saved to a new
    /// file.
    StudyForked,
    /// Another process has played in the same series, and the score now includes its games.
    SeriesShared,
    /// Another process had stored a different series, which has now been replaced.
    SeriesReplaced,
    /// These lines of the settings file were skipped.
    SkippedLines(PathBuf, Vec<SkippedLine>),
}

impl StoreError {
    /// Returns whether a write failed, in which case a later attempt may succeed.
    pub fn is_failed_save(&self) -> bool {
        matches!(self, StoreError::Unwritable(..))
    }
}
