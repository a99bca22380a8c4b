//! The rules of a network game: how each log entry changes the game, the clocks and the proposals.

use std::time::Duration;

use super::allowance::Allowance;
use super::entry::{Action, LogEntry};
use super::terms::Terms;
use crate::engine::IllegalMove;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Decision, Refusal, Seat, Series};

pub const HOST: Seat = Seat::First;
pub const GUEST: Seat = Seat::Second;
/// After this many log entries the current game can only be played to its end, so that a log stays
/// small.
pub const MAX_LOG_ENTRIES: usize = 10_000;
/// The number of extra entries within which an adjourned game can still be resumed once the log is
/// full.
const EXTRA_ENTRIES_TO_RESUME: usize = 100;

/// A request that needs the opponent's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    Draw,
    TakeBack,
    Rematch,
    /// Another game, on these terms.
    Game(Terms),
    Adjourn,
    Resume,
}

/// Why an action in a network game was refused. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionError {
    /// The referee refused the action.
    Refused(Refusal),
    /// A rematch was proposed before the game ended.
    Unfinished,
    /// An adjournment was proposed in a game with no clock.
    Untimed,
    Adjourned,
    NotAdjourned,
    /// A player may offer a draw only on their own turn.
    OfferOutOfTurn,
    /// The player's own proposal has not been answered yet.
    Unanswered,
    /// The player's last entry takes effect only when it reaches the other side, which it has not
    /// yet.
    Unconfirmed,
    /// The log has reached its maximum length.
    LogFull,
}

impl From<Refusal> for ActionError {
    fn from(error: Refusal) -> ActionError {
        ActionError::Refused(error)
    }
}

/// The state that replaying a log gives: the current game, the score and any open proposal.
#[derive(Clone, Debug)]
pub struct SharedGame {
    contest: Contest,
    /// The score of the earlier games, without the current one.
    series: Series,
    /// The number of games before the current one, finished or not.
    earlier_games: u32,
    /// The open proposal and who made it. A draw offer is stored in `contest` instead.
    proposal: Option<(Seat, Proposal)>,
    /// Each seat's remaining allowance for disconnects in the current game.
    allowances: [Allowance; 2],
    is_adjourned: bool,
    /// The number of log entries applied.
    entry_count: usize,
}

impl SharedGame {
    /// Returns the state for an empty log. `players` are the host and the guest.
    pub fn new(terms: Terms, players: [Player; 2]) -> SharedGame {
        let mut state = SharedGame {
            contest: terms.contest(players.clone()),
            series: Series::new(terms.rules, players),
            earlier_games: 0,
            proposal: None,
            allowances: Default::default(),
            is_adjourned: false,
            entry_count: 0,
        };
        state.begin_game();
        state
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    /// Returns the score of the earlier games, without the current one.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Returns the number of log entries applied.
    pub fn entry_count(&self) -> usize {
        self.entry_count
    }

    pub fn earlier_games(&self) -> u32 {
        self.earlier_games
    }

    pub fn is_finished(&self) -> bool {
        self.contest.finish().is_some()
    }

    pub fn is_adjourned(&self) -> bool {
        self.is_adjourned
    }

    pub fn allowance(&self, seat: Seat) -> Allowance {
        self.allowances[seat.index()]
    }

    /// Returns the seat whose turn it is, even while a proposal is open. Returns `None` if the game
    /// is finished or adjourned.
    pub fn on_move(&self) -> Option<Seat> {
        self.contest.on_move().filter(|_| !self.is_adjourned)
    }

    /// Returns whether the game is finished or adjourned.
    pub(super) fn is_stopped(&self) -> bool {
        self.on_move().is_none()
    }

    /// Returns whether another game has begun since `earlier`, or play had stopped then and is
    /// under way again now.
    pub(super) fn is_restart_of(&self, earlier: &SharedGame) -> bool {
        self.earlier_games != earlier.earlier_games || (earlier.is_stopped() && !self.is_stopped())
    }

    /// Returns the proposal that awaits an answer, and who made it.
    pub fn proposal(&self) -> Option<(Seat, Proposal)> {
        match self.contest.awaiting() {
            Some((answerer, Decision::Answer)) => Some((answerer.other(), Proposal::Draw)),
            _ => self.proposal,
        }
    }

    /// Returns whether `seat` is expected to act: to answer a proposal, to move, or to say whether
    /// to continue after a finished or adjourned game.
    pub fn awaits(&self, seat: Seat) -> bool {
        match self.proposal() {
            Some((proposer, _)) => proposer != seat,
            None => self.on_move().is_none_or(|mover| mover == seat),
        }
    }

    /// Returns the seat whose clock is running, if any.
    pub fn running_clock(&self) -> Option<Seat> {
        self.contest.time_control().and(self.on_move())
    }

    /// Returns the state after one more entry. If the entry's time runs the clock out, the game
    /// ends on time and the action is ignored.
    pub fn after(
        &self,
        LogEntry { seat, action, spent }: LogEntry,
    ) -> Result<SharedGame, ActionError> {
        let mut next = SharedGame { entry_count: self.entry_count + 1, ..self.clone() };
        if !spent.is_zero() {
            next.spend(seat, action, spent)?;
            if next.is_finished() {
                return Ok(next);
            }
        }
        let could_repeat = matches!(
            action,
            Action::Rematch
                | Action::Game(_)
                | Action::Adjourn
                | Action::Away
                | Action::Act(Act::TakeBack | Act::OfferDraw | Act::Wait)
        ) || (action == Action::Resume
            && self.entry_count >= MAX_LOG_ENTRIES + EXTRA_ENTRIES_TO_RESUME);
        if could_repeat && self.entry_count >= MAX_LOG_ENTRIES {
            return Err(ActionError::LogFull);
        }
        next.apply_action(seat, action)?;
        next.run_clock(Duration::ZERO)?;
        Ok(next)
    }

    /// Returns whether `entry` is a pass before the sixth stone. A stored log may contain such a
    /// pass, but a player may not make a new one.
    pub fn is_early_pass(&self, entry: LogEntry) -> bool {
        let moves = |it: SharedGame| it.contest.game().moves().len();
        entry.action == Action::Act(Act::Pass)
            && self.contest.is_too_early_to_pass()
            && self.after(entry).map(moves) == Ok(self.contest.game().moves().len() + 1)
    }

    /// Charges an entry's time to the seat's clock, or to its allowance for disconnects.
    fn spend(&mut self, seat: Seat, action: Action, time: Duration) -> Result<(), Refusal> {
        match self.running_clock() {
            Some(_) if action == Action::Away => {
                self.allowances[seat.index()] = self.allowance(seat).after(time);
                self.run_clock(Duration::ZERO)
            }
            Some(running) if running == seat => self.run_clock(time),
            _ => Err(Refusal::NotYourTurn(self.contest.side(seat.other()))),
        }
    }

    /// Takes `time` off the running clock, together with any time that the player was disconnected
    /// beyond their allowance.
    fn run_clock(&mut self, time: Duration) -> Result<(), Refusal> {
        let Some(seat) = self.running_clock() else { return Ok(()) };
        let overdraft = std::mem::take(&mut self.allowances[seat.index()].overdraft);
        self.contest.apply(seat, Act::Wait, time + overdraft)?;
        self.proposal = self.proposal.filter(|_| !self.is_finished());
        Ok(())
    }

    /// Applies an action, whose time has already been charged.
    fn apply_action(&mut self, seat: Seat, action: Action) -> Result<(), ActionError> {
        let open = self.proposal();
        let own = open.filter(|it| it.0 == seat).map(|it| it.1);
        let theirs = open.filter(|it| it.0 != seat).map(|it| it.1);
        match (action, theirs) {
            (Action::Act(Act::Wait) | Action::Away, _) => {}
            (Action::Rematch, _) if !self.is_finished() => return Err(ActionError::Unfinished),
            (Action::Adjourn, _) if self.is_finished() => {
                return Err(Refusal::from(IllegalMove::GameOver).into());
            }
            (Action::Adjourn, _) if self.contest.time_control().is_none() => {
                return Err(ActionError::Untimed);
            }
            (Action::Resume, _) if !self.is_adjourned => return Err(ActionError::NotAdjourned),
            (Action::Adjourn | Action::Act(Act::Answer(true)), Some(Proposal::Adjourn))
            | (Action::Resume | Action::Act(Act::Answer(true)), Some(Proposal::Resume)) => {
                (self.is_adjourned, self.proposal) = (!self.is_adjourned, None);
            }
            (_, Some(Proposal::Game(terms)))
                if [Action::Game(terms), Action::Act(Act::Answer(true))].contains(&action) =>
            {
                self.start_next_game(terms);
            }
            (
                Action::Act(Act::Answer(false)),
                Some(Proposal::Adjourn | Proposal::Resume | Proposal::Game(_)),
            ) => self.proposal = None,
            _ if self.is_adjourned
                && !matches!(
                    action,
                    Action::Resume | Action::Game(_) | Action::Act(Act::Resign)
                ) =>
            {
                return Err(ActionError::Adjourned);
            }
            (Action::Rematch | Action::Act(Act::Answer(true)), Some(Proposal::Rematch)) => {
                self.start_next_game(Terms::of(&self.contest));
            }
            (Action::Act(Act::Answer(agrees)), Some(Proposal::TakeBack | Proposal::Rematch)) => {
                self.proposal = None;
                if agrees {
                    self.contest.apply(seat.other(), Act::TakeBack, Duration::ZERO)?;
                    self.contest.forget_taken_back();
                }
            }
            (
                Action::Rematch
                | Action::Game(_)
                | Action::Adjourn
                | Action::Resume
                | Action::Act(Act::TakeBack | Act::OfferDraw),
                _,
            ) if open.is_some() => {
                let answer_first = Refusal::AnswerFirst(self.contest.side(seat)).into();
                return Err(if own.is_some() { ActionError::Unanswered } else { answer_first });
            }
            (Action::Act(Act::OfferDraw), _) if self.contest.on_move() == Some(seat.other()) => {
                return Err(ActionError::OfferOutOfTurn);
            }
            (Action::Rematch, _) => self.proposal = Some((seat, Proposal::Rematch)),
            (Action::Game(terms), _) => self.proposal = Some((seat, Proposal::Game(terms))),
            (Action::Adjourn, _) => self.proposal = Some((seat, Proposal::Adjourn)),
            (Action::Resume, _) => self.proposal = Some((seat, Proposal::Resume)),
            (Action::Act(Act::TakeBack), _) => {
                self.contest.clone().apply(seat, Act::TakeBack, Duration::ZERO)?;
                self.proposal = Some((seat, Proposal::TakeBack));
            }
            (Action::Act(Act::Answer(_)), None) if own.is_some() => {
                return Err(ActionError::Unanswered);
            }
            // Playing on withdraws the player's own proposal, and declines the opponent's.
            (Action::Act(act), _) => {
                if own == Some(Proposal::Draw) {
                    self.contest.apply(seat.other(), Act::Answer(false), Duration::ZERO)?;
                }
                self.contest.replay(seat, act)?;
                (self.proposal, self.is_adjourned) = (None, false);
            }
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, players: [Player; 2]) {
        self.series.players = players;
        self.contest.set_players(self.series.lineup(self.series.opener));
    }

    /// Starts the next game. The score goes on, even on another board. The other player opens,
    /// unless nothing was played in the last game.
    fn start_next_game(&mut self, terms: Terms) {
        self.series =
            Series { rules: terms.rules, ..self.series.clone().with_result(&self.contest) };
        if self.contest.has_begun() {
            self.series.opener = self.series.opener.other();
        }
        self.contest = terms.contest(self.series.lineup(self.series.opener));
        (self.earlier_games, self.is_adjourned) = (self.earlier_games + 1, false);
        self.begin_game();
    }

    fn begin_game(&mut self) {
        self.series.start_game(&mut self.contest);
        self.allowances = [self.contest.time_control().map(Allowance::of).unwrap_or_default(); 2];
        self.proposal = None;
    }
}
