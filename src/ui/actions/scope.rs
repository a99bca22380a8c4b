//! The places in the program where actions are available.

/// A screen, a part of plain mode, or a state of either, in which some actions are available.
///
/// A front end lists its current scopes, the most specific first. When two of them use the same key
/// or word, the earlier one wins: `n` answers no to a yes-or-no question, and otherwise starts a
/// new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    // Both front ends.
    /// Every screen, and all of plain mode.
    Everywhere,
    /// The game that is being played, whether or not it has ended.
    Game,
    /// A game in which a yes-or-no question awaits its answer.
    Question,
    /// A step of an opening at which a player chooses a colour.
    ColourChoice,
    /// A game that has ended.
    Finished,
    /// A network game.
    Friend,
    /// A network game that is adjourned.
    Adjourned,
    /// A game by message.
    Message,
    /// A game by message whose line is ready to send.
    Sending,
    Puzzle,
    Study,
    /// A line typed in a study. These actions' words are understood there, but not their keys.
    StudyPrompt,
    /// A study's position editor.
    Editor,

    // Plain mode.
    /// All of plain mode.
    Plain,
    /// A game in plain mode.
    PlainGame,
    /// The menu between games.
    PlainMenu,

    // The full screen.
    /// Every screen except the position editor and those with the scope `Opponents`.
    FullScreen,
    /// The bottom screen, which is the game or a replay.
    Home,
    /// An open menu. It has no actions, but keeps Enter for its rows.
    Menu,
    GameScreen,
    /// The study screen has this scope, `Analysis` and `StudyScreen` in every mode. The mode
    /// decides their order.
    Replay,
    Analysis,
    Review,
    PuzzleScreen,
    Course,
    Insights,
    /// The list of saved games, or of studies.
    SavedList,
    /// The list of the games in a file that was opened.
    FileList,
    StudyScreen,
    EditorScreen,
    /// A long comment on a screen of its own.
    Reader,
    /// The screen on which a host waits for a friend.
    Lobby,
    /// The screen on which a guest connects to a host.
    Joining,
    /// The list of opponents, and that of the ways to play a friend.
    Opponents,
    /// The form for a custom game.
    CustomGame,
}

impl Scope {
    /// Returns true if a screen with these scopes has a board on which moves can be typed.
    pub fn takes_moves(scopes: &[Scope]) -> bool {
        use Scope::{Analysis, Course, EditorScreen, Home, PuzzleScreen, StudyScreen};
        let boards = [Home, Analysis, PuzzleScreen, Course, StudyScreen, EditorScreen];
        scopes.iter().any(|scope| boards.contains(scope))
    }
}
