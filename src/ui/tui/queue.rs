//! The one queue through which screens ask for changes outside themselves.
//!
//! A screen never builds another screen. It queues a [`Route`], and the screen stack follows the
//! queued events in order before the next frame.

use std::path::PathBuf;

use super::retry::Retry;
use super::setup::Setup;
use crate::app::PuzzleRequest;
use crate::app::study::Study;
use crate::coach::Chapter;
use crate::engine::tree::Tree;
use crate::engine::{Game, Side};
use crate::record::{Contents, Overrides, Record};
use crate::referee::player::Player;
use crate::store::SavedGame;

pub enum UiEvent {
    /// Opens a screen over the current one, to which Esc returns.
    Open(Route),
    /// Closes every screen above the board, and opens this one.
    Switch(Route),
    /// Closes every screen and shows the game in progress.
    ShowGame,
    /// Marks the game in progress as a second try at a mistake from a review.
    StartRetry(Box<Retry>),
    /// Closes every screen and shows this record in place of the game in progress. The side is the
    /// user's own, if they played the game without a name.
    ShowReplay(Box<Record>, Option<Side>),
    /// Closes every screen, and gives the user this opponent in the game or the replay below them.
    SetOpponent(Player),
    /// Stops the clock of the game in progress until the user's next key or click.
    WaitForUser,
    /// Sends text to the terminal's clipboard.
    Copy(String),
    /// Rings the bell, and gives the terminal this title until the user's next key or click.
    Alert(String),
}

/// A screen to open, with what it needs to start.
pub enum Route {
    /// The list of games to play. This screen and the next four start from these choices.
    GameList(Setup),
    Opponents(Setup),
    PlayFriend(Setup),
    CustomGame(Setup),
    /// The form for a custom game, open at its clock.
    Clock(Setup),
    Analysis(Box<Tree>),
    Review(Box<SavedGame>),
    Study(Box<Study>),
    /// A full-screen view of text that is too long for a side panel.
    Reader(String),
    /// The saved games that match this search; all of them if it is empty.
    Games(String),
    /// The games that match this search and reached this position.
    GamesThrough(String, Box<Game>),
    Studies,
    /// The saved games, while this file is imported into them.
    Import(PathBuf, Overrides),
    FileGames(FileGames),
    Puzzles(PuzzleRequest),
    /// A chapter of the course. With `None` the screen lists the chapters.
    Course(Option<Chapter>),
    Insights,
    Settings,
    /// The help for the game and the rules on screen.
    Help,
    /// The help for the study on screen.
    StudyHelp,
    Lobby,
    /// Joining a friend by this invitation. With `None` the screen asks for one.
    Join(Option<String>),
}

/// The games of a file or a paste that holds several, for the user to choose from.
pub struct FileGames {
    pub contents: Contents,
    /// The file's path and the flags to read it with, or `None` if the games were pasted.
    pub file: Option<(PathBuf, Overrides)>,
    /// Whether the chosen game opens as a study rather than a replay.
    pub is_for_study: bool,
}
