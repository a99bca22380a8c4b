//! The table of actions.

use strum::{IntoStaticStr, VariantArray};

use super::condition::Condition::{self, *};
use super::key::Key::{self, *};
use super::scope::Scope;
use crate::engine::opening::Choice;

/// One row of the table.
pub(super) struct Definition {
    /// The keys that run the action in the full screen. The first is the one that is shown.
    pub keys: &'static [Key],
    /// Where the keys and words are understood.
    pub scopes: &'static [Scope],
    /// What must be true for the action to be offered.
    pub conditions: &'static [Condition],
    /// What may follow the action's word, such as `FILE`. `None` means that the word stands alone.
    pub argument: Option<&'static str>,
}

/// Defines [`Action`] from rows of the form `Name(ARGUMENT) [keys] in [scopes] if [conditions];`,
/// where the argument and the conditions are optional.
macro_rules! actions {
    ($(
        $(#[$doc:meta])*
        $name:ident $(($argument:ident))? [$($key:expr),*] in [$($scope:ident),+]
        $(if [$($condition:expr),+])?;
    )*) => {
        /// Something that a person can ask for with a key, a typed word or a click.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub(crate) enum Action {
            $($(#[$doc])* $name),*
        }

        impl Action {
            pub(super) const fn definition(self) -> Definition {
                match self {
                    $(Action::$name => Definition {
                        keys: &[$($key),*],
                        scopes: &[$(Scope::$scope),+],
                        conditions: &[$($($condition),+)?],
                        argument: [$(Some(stringify!($argument)),)? None][0],
                    }),*
                }
            }
        }
    };
}

impl Action {
    /// The actions that go to a review's lessons, in order.
    pub const LESSONS: [Action; 3] =
        [Action::FirstLesson, Action::SecondLesson, Action::ThirdLesson];
}

actions! {
    // Playing a game.
    Undo [Char('u')] in [Game, Replay, Analysis, Review, Study, Editor, PlainMenu] if [CanUndo];
    Redo [Char('r')] in [Game, Replay, Analysis, Review, Study, Editor] if [CanRedo];
    Hint [Char('t')] in [Game, Replay, Analysis, Puzzle, Course]
        if [InProgress, NoFriendPlaying, MayCoach];
    Resign [Char('x')] in [Game] if [Begun, InProgress];
    OfferDraw [Char('=')] in [Game] if [InProgress];
    Pass [Char('_')] in [Game, Study] if [CanPass];
    Yes [Char('y')] in [Question];
    No [Char('n')] in [Question];
    Rematch [Enter] in [Finished, PlainMenu];
    Harder [Char('+')] in [GameScreen] if [Ended, AgainstLevel];
    Easier [Char('-')] in [GameScreen] if [Ended, AgainstLevel];
    MoveNow [Char('m')] in [Home] if [ComputerToAct];
    Warnings [Char('w')] in [GameScreen] if [NoFriendPlaying, MayCoach];
    /// Starts a game from plain mode's menu.
    Play [] in [PlainMenu];
    /// Continues an unfinished game that was saved.
    ResumeSaved [Char('r')] in [PlainMenu, SavedList, Lobby];
    /// Prints the board in plain mode.
    Board [] in [Plain];
    /// Prints every move of a review in plain mode.
    EveryMove [] in [PlainGame, PlainMenu] if [HasMoves, MayCoach];

    // The choices of an opening.
    Swap [] in [Game] if [CanChoose(Choice::Swap)];
    Stay [] in [Game] if [CanChoose(Choice::Stay)];
    AddStones [] in [Game] if [CanChoose(Choice::Add)];
    OfferTen [] in [Game] if [CanChoose(Choice::Offer)];
    TakeBlack [] in [ColourChoice];
    TakeWhite [] in [ColourChoice];

    // Playing a friend at another computer.
    PlayFriend [] in [FullScreen] if [NoFriendPlaying];
    /// Starts a game by message.
    Message [] in [Home] if [NoFriendPlaying];
    PasteLine [] in [Home] if [NoFriendPlaying];
    Host [Char('(')] in [Home];
    /// Hosts a game, and asks the router to let the friend in from the internet.
    HostAnywhere [] in [Home];
    Join [Char(')')] in [Home];
    Say(TEXT) [Char('\'')] in [Friend];
    Adjourn [Char('}')] in [Friend] if [ClockRunning];
    ResumeAdjourned [Enter, Char('}')] in [Adjourned];
    ProposeGame(GAME) [Char('{')] in [Friend];
    Leave [Char('n')] in [Friend, Message];
    CopyLine [Enter] in [Lobby, Sending];
    OpenRouter [Char('w')] in [Lobby];
    MessageInstead [Char('m')] in [Lobby];
    TypeInvitation [Enter, Char(')')] in [Joining];
    SetName [Char(':')] in [Lobby, Joining];

    // Setting up a game. In a network game, the choice is proposed to the friend.
    NewGame [Char('n')] in [FullScreen];
    ChooseGame [] in [FullScreen];
    ChooseOpponent [] in [FullScreen] if [NoFriendPlaying];
    TwoPlayers [] in [FullScreen] if [NoFriendPlaying];
    SetLevel(LEVEL) [] in [FullScreen] if [NoFriendPlaying];
    CustomGame [] in [FullScreen];
    SetClock [] in [FullScreen];
    NamePlayers [] in [Home] if [NoFriend];
    /// Asks for the value of the selected field, such as a clock that the arrows do not offer.
    TypeValue [Char('t')] in [CustomGame];

    // Going to other screens.
    Analysis [Char('a')] in [FullScreen] if [NoFriendPlaying, MayCoach];
    Review [Char('v')] in [FullScreen, Game, PlainMenu] if [HasMoves, NoFriendPlaying, MayCoach];
    Study [Char('z')] in [FullScreen] if [NoFriendPlaying, MayCoach];
    Puzzles [Char('p')] in [FullScreen] if [NoFriendPlaying];
    DailyPuzzle [] in [FullScreen, Puzzle] if [NoFriendPlaying];
    Course [Char('c')] in [FullScreen] if [NoFriendPlaying];
    Insights [Char('i')] in [FullScreen] if [NoFriendPlaying];
    Games(WORDS) [Char('g')] in [FullScreen, StudyPrompt] if [NoFriendPlaying];
    /// Opens a file or a move list. In a study, a number opens that row of the last list.
    Open(FILE) [Char('o')] in [FullScreen, StudyPrompt] if [NoFriendPlaying];
    Export(FILE) [Char('e')] in [Home, Replay, Review, SavedList, StudyPrompt];
    Settings [Char('s')] in [FullScreen];
    /// Switches to the next language.
    Language [] in [FullScreen];
    Numbers [Char('#')] in [FullScreen];
    Menu [Tab] in [Home, StudyScreen];
    /// Opens the command palette.
    Prompt [Char(':')] in [FullScreen, EditorScreen, Opponents];
    Help [Char('?')] in [Everywhere];
    Quit [Char('q')] in [Everywhere];

    // Analysis and review.
    NextLine [Tab] in [Analysis];
    NextMistake [Char('m'), Tab] in [Review];
    BetterLine [Char('b'), Char('t')] in [Review];
    /// Numbers the play that punishes a mistake.
    ReplyLine [Char('w')] in [Review];
    Retry [Enter] in [Review];
    FirstLesson [Char('1')] in [Review];
    SecondLesson [Char('2')] in [Review];
    ThirdLesson [Char('3')] in [Review];

    // Puzzles, the course and the insights.
    Solution [Char('v')] in [Puzzle];
    ShowThreat [Char('w')] in [Puzzle];
    NextPuzzle [Char('n')] in [Puzzle];
    RestartPuzzle [Char('u')] in [Puzzle];
    ChoosePuzzles [Tab] in [PuzzleScreen];
    NextStep [Char('n')] in [Course];
    PreviousStep [Char('u')] in [Course];
    Chapters [Tab] in [Course];
    /// Opens the chapter of the course that teaches the selected mistake.
    OpenChapter [Char('c')] in [Review, Insights];
    Practise [Enter] in [Insights];
    /// Stops or continues the reviewing of games for the insights.
    ToggleReviewing [Char('m')] in [Insights];

    // The lists of games and studies.
    Replay [Enter] in [SavedList];
    DeleteSaved [Char('d'), Delete] in [SavedList];
    Search [Char('/')] in [SavedList];
    Import [Char('&')] in [SavedList, FileList];
    /// Switches between the list of games and the list of studies.
    OtherList [Tab] in [SavedList];

    // A study's tools. The palette lists a scope's actions in the order of this table.
    /// Turns the analysis beside a study on or off. Plain mode prints the best move.
    StudyAnalysis [Char('a')] in [Study];
    ForcedWin [Char('!')] in [Study];
    WinByFours [Char('f')] in [Study];
    WinByThreats [] in [Study];
    Defences [Char('w')] in [Study];
    PlayBest [Char('t')] in [StudyScreen];
    SetLines(N) [] in [Study];
    Exclude(POINTS) [Char('-')] in [Study];
    KeepEven [] in [Study];
    OutsideEngine(COMMAND) [] in [Study];
    Explore(WORDS) [Char('%')] in [Study];
    /// Lists the games that the explorer counts for this position, or for a move from it.
    PlayedGames(POINT) [Char('&')] in [Study];
    Prepare(NAME) [] in [Study];
    Find(TEXT) [Char('/')] in [Study];
    Drill(SIDE) [] in [Study];
    PlayOn(LEVEL) [Char('n')] in [Study];
    ComputerPlaysOn [Char('m')] in [StudyScreen];
    CopyMoves [] in [Study];
    CopyPosition [] in [Study];
    Studies [Char('g')] in [Study];
    StudyNumbers [Char('#')] in [StudyScreen];
    ReadComment [Char('"')] in [StudyScreen, Reader];

    // Changing a study.
    Promote [Char('^')] in [Study];
    DeleteMove [Char('d'), Delete] in [Study];
    Comment(TEXT) [Char(';')] in [Study];
    Label(POINT) [Char('@')] in [Study];
    Mark(POINT) [Char('*')] in [Study];
    NameStudy(TEXT) [] in [Study];
    SaveStudy [] in [Study];
    Merge(FILE) [] in [Study];
    EditPosition [Char('$')] in [Study];

    // Moving through a study.
    StepForward(N) [Char('.')] in [Study];
    StepBack(N) [Char(',')] in [Study];
    GoToStart [] in [Study];
    GoToEnd [] in [Study];
    GoToMove(N) [] in [Study];
    MainLine [] in [Study];
    NextBranch [Char(']')] in [Study];
    PreviousBranch [Char('[')] in [StudyScreen];
    NextFork [Char('>')] in [Study];
    PreviousFork [Char('<')] in [StudyScreen];

    // The position editor.
    PutBlack(POINTS) [] in [Editor];
    PutWhite(POINTS) [] in [Editor];
    RemoveStones(POINTS) [Char('d'), Delete] in [Editor];
    SetTurn(SIDE) [Tab] in [Editor];
    Rotate [Char('\\')] in [Editor];
    Mirror [Char('|')] in [Editor];
    Shift(DIRECTION) [Char('~')] in [Editor];
    Clear [Char('0')] in [Editor];
    FinishEditing [Char('$')] in [Editor];
    CancelEditing [] in [Editor];
}
