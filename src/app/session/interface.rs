//! What a front end can do with a game in progress, wherever the opponent is.

use std::path::Path;
use std::time::Duration;

use crate::ai::recent_results::GameResult;
use crate::app::Notice;
use crate::engine::Side;
use crate::engine::clock::Clock;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Series};

/// A series of games in real time. Each method that changes the game also saves it, and returns the
/// notices to show to the user.
pub trait GameSession {
    /// Returns the game on the board, with its players, clocks and result.
    fn contest(&self) -> &Contest;

    /// Returns the series, whose score includes the game on the board.
    fn series(&self) -> Series;

    /// Returns the file in which the game is saved, or `None` before its first save.
    fn file(&self) -> Option<&Path>;

    /// Returns the side's clock as it reads now, or `None` if the game has no time control.
    fn clock(&self, side: Side) -> Option<Clock>;

    /// Returns how soon [`GameSession::poll`] must be called for a running clock, or `None` if no
    /// clock is running.
    fn next_tick(&self) -> Option<Duration>;

    /// Whether the user may consult the coach about the game on the board. During a game with a
    /// friend that would be cheating.
    fn allows_coaching(&self) -> bool;

    /// Whether the players, the board and the score were agreed with someone at another computer,
    /// so that the user cannot change them alone.
    fn has_fixed_terms(&self) -> bool;

    /// Whether a person at this keyboard must answer yes or no, such as to a draw offer.
    fn awaits_answer(&self) -> bool;

    /// Whether the opponent is still there for another game.
    fn can_rematch(&self) -> bool;

    /// Returns the whole seconds for which the user, and then the opponent, may still be
    /// disconnected before their clock pays for it. Only a timed network game has these allowances.
    fn allowances(&self) -> Option<[u64; 2]>;

    /// Holds the user's clock while they are away from the game, or lets it run again. The clocks
    /// of a computer and of a network game never stop.
    fn hold_clock(&mut self, _is_held: bool) {}

    /// Answers the open yes-or-no question.
    fn answer(&mut self, agrees: bool) -> Vec<Notice>;

    /// Applies a move or another act of the user at this keyboard.
    fn act(&mut self, act: Act) -> Vec<Notice>;

    /// Starts, or proposes to the friend, another game with the same players and settings. In a
    /// local game, `alternate` swaps who moves first.
    fn rematch(&mut self, alternate: bool) -> Vec<Notice>;

    /// Applies what the opponent has done meanwhile, and ends the game if a clock has run out.
    /// Returns `None` if nothing happened.
    fn poll(&mut self) -> Option<Vec<Notice>>;

    /// Hands the game to other players; the first of them opens. A game with a friend keeps its
    /// players.
    fn set_players(&mut self, _players: [Player; 2]) -> Vec<Notice> {
        Vec::new()
    }

    /// Records that the user has consulted the coach, unless the game is over. A game with a friend
    /// has nothing to record, since its coach is closed until then.
    fn note_assistance(&mut self) -> Vec<Notice> {
        Vec::new()
    }

    /// Makes this the game that the program resumes at its next start. A game with a friend is
    /// never resumed unasked.
    fn make_current(&self) -> Option<Notice> {
        None
    }

    /// Returns the players of the next or current game, the opener first. A finished game keeps
    /// the players who played it, which may differ.
    fn players(&self) -> [Player; 2] {
        let series = self.series();
        series.lineup(series.opener)
    }

    /// Returns how the game ended for the user. Returns `None` while the game goes on, or unless
    /// exactly one of the players sits at this keyboard.
    fn user_result(&self) -> Option<GameResult> {
        let contest = self.contest();
        let own = contest.side(contest.person()?);
        Some(match contest.finish()?.winner {
            Some(side) if side == own => GameResult::Won,
            Some(_) => GameResult::Lost,
            None => GameResult::Tied,
        })
    }
}
