//! Tests of the table of actions, and of the lines that it parses.

mod released;
mod study;
mod table;

use super::Scope::{self, *};
use super::study::{EDITOR_WORDS, STUDY_WORDS};

/// The game screen in every state at once, so that any two of its actions can collide.
const BUSY_GAME: &[Scope] = &[
    Question,
    Adjourned,
    Finished,
    Friend,
    ColourChoice,
    Game,
    GameScreen,
    Home,
    FullScreen,
    Everywhere,
];
const GAME: &[Scope] = &[Game, GameScreen, Home, FullScreen, Everywhere];
const SENDING: &[Scope] = &[Sending, Message, Game, GameScreen, Home, FullScreen, Everywhere];
const REPLAY: &[Scope] = &[Replay, Home, FullScreen, Study, StudyScreen, Analysis, Everywhere];
const ANALYSIS: &[Scope] = &[Analysis, FullScreen, Study, StudyScreen, Replay, Everywhere];
const REVIEW: &[Scope] = &[Review, FullScreen, Everywhere];
const PUZZLE: &[Scope] = &[PuzzleScreen, Puzzle, FullScreen, Everywhere];
const COURSE: &[Scope] = &[Course, FullScreen, Everywhere];
const INSIGHTS: &[Scope] = &[Insights, FullScreen, Everywhere];
const SAVED_LIST: &[Scope] = &[SavedList, FullScreen, Everywhere];
const FILE_LIST: &[Scope] = &[FileList, FullScreen, Everywhere];
const STUDY: &[Scope] = &[Study, StudyScreen, FullScreen, Analysis, Replay, Everywhere];
const EDITOR: &[Scope] = &[EditorScreen, Editor, Everywhere];
const READER: &[Scope] = &[Reader, FullScreen, Everywhere];
const LOBBY: &[Scope] = &[Lobby, FullScreen, Everywhere];
const JOINING: &[Scope] = &[Joining, FullScreen, Everywhere];

const OPPONENTS: &[Scope] = &[Opponents, Everywhere];
const CUSTOM_GAME: &[Scope] = &[CustomGame, FullScreen, Everywhere];

const SCREENS: [&[Scope]; 17] = [
    BUSY_GAME,
    SENDING,
    REPLAY,
    ANALYSIS,
    REVIEW,
    PUZZLE,
    COURSE,
    INSIGHTS,
    SAVED_LIST,
    FILE_LIST,
    STUDY,
    EDITOR,
    READER,
    LOBBY,
    JOINING,
    OPPONENTS,
    CUSTOM_GAME,
];

const PLAIN_GAME: &[Scope] =
    &[Adjourned, Finished, Friend, ColourChoice, Game, Question, Plain, Everywhere];
const PLAIN_MENU: &[Scope] = &[PlainMenu, Plain, Everywhere];
const PLAIN_PUZZLE: &[Scope] = &[Puzzle, Plain, Everywhere];

const PLAIN_MODE: [&[Scope]; 5] =
    [PLAIN_GAME, PLAIN_MENU, PLAIN_PUZZLE, &STUDY_WORDS, &EDITOR_WORDS];
