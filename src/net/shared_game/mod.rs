//! The games of two friends on two computers. Each copy keeps one log of all that both have done,
//! and holds every line of it to its own referee.
//!
//! It is pure. The host has the first seat, and puts the lines in their order.

mod allowance;
mod logbook;
mod logged;
mod terms;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use allowance::Allowance;
pub use logbook::{ActionLog, LogError};
pub use logged::{Action, LogEntry};
pub use terms::Terms;

use crate::engine::IllegalMove;
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Decision, Refusal, Seat, Series};

pub const HOST: Seat = Seat::First;
pub const GUEST: Seat = Seat::Second;
/// After so many lines only the game on the board can be played out, so that a log stays small.
pub const LONGEST_LOG: usize = 10_000;
/// A game that was adjourned as the log filled up can still be resumed, within so many more lines.
const LAST_RESUMPTIONS: usize = 100;

/// What needs the friend's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    Draw,
    TakeBack,
    Rematch,
    Adjourn,
    Resume,
}

/// Why an action was refused. The meeting is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    Refused(Refusal),
    /// A rematch before the end.
    Unfinished,
    /// There is no clock for an adjournment to stop.
    Untimed,
    Adjourned,
    NotAdjourned,
    /// A draw is offered on one's own move.
    OfferOutOfTurn,
    /// One's own proposal awaits its answer.
    Unanswered,
    /// One's last line has yet to reach the friend's copy, and takes effect only then.
    Unconfirmed,
    /// The log has reached [`LONGEST_LOG`].
    LogFull,
}

impl From<Refusal> for Denial {
    fn from(why: Refusal) -> Denial {
        Denial::Refused(why)
    }
}

/// Where a log has led.
#[derive(Clone, Debug)]
pub struct SharedGame {
    contest: Contest,
    /// Without the game on the board.
    series: Series,
    /// With who made it. The contest itself keeps the offer of a draw.
    proposal: Option<(Seat, Proposal)>,
    /// By seat, for the game on the board.
    allowances: [Allowance; 2],
    is_adjourned: bool,
    lines: usize,
}

impl SharedGame {
    /// `players` are the host and the guest.
    pub fn new(terms: Terms, players: [Player; 2]) -> SharedGame {
        let mut meeting = SharedGame {
            contest: terms.contest(players.clone()),
            series: Series::new(terms.rules, players),
            proposal: None,
            allowances: Default::default(),
            is_adjourned: false,
            lines: 0,
        };
        meeting.begin_game();
        meeting
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    /// Without the game on the board.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// How many lines of the log have led here.
    pub fn lines(&self) -> usize {
        self.lines
    }

    pub fn earlier_games(&self) -> u32 {
        self.series.score.iter().sum()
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

    /// Who has the turn, whatever question is open. Nobody has it in an adjourned game.
    pub fn on_move(&self) -> Option<Seat> {
        self.contest.on_move().filter(|_| !self.is_adjourned)
    }

    /// Whether no game is being played.
    fn is_at_rest(&self) -> bool {
        self.on_move().is_none()
    }

    fn is_restart_of(&self, earlier: &SharedGame) -> bool {
        earlier.is_at_rest() && !self.is_at_rest()
    }

    /// The one that awaits its answer, and who made it.
    pub fn proposal(&self) -> Option<(Seat, Proposal)> {
        match self.contest.awaiting() {
            Some((answerer, Decision::Answer)) => Some((answerer.other(), Proposal::Draw)),
            _ => self.proposal,
        }
    }

    /// Who is to act: to answer, to move, or between games and sittings to say whether they want to go on.
    pub fn awaits(&self, seat: Seat) -> bool {
        match self.proposal() {
            Some((proposer, _)) => proposer != seat,
            None => self.on_move().is_none_or(|mover| mover == seat),
        }
    }

    pub fn running_clock(&self) -> Option<Seat> {
        self.contest.time_control().and(self.on_move())
    }

    /// The meeting after this line. If its time makes a flag fall, that ends the game instead.
    pub fn after(&self, LogEntry { seat, action, spent }: LogEntry) -> Result<SharedGame, Denial> {
        let mut next = SharedGame { lines: self.lines + 1, ..self.clone() };
        if !spent.is_zero() {
            next.spend(seat, action, spent)?;
            if next.is_finished() {
                return Ok(next);
            }
        }
        let could_repeat = matches!(
            action,
            Action::Rematch
                | Action::Adjourn
                | Action::Away
                | Action::Act(Act::TakeBack | Act::OfferDraw | Act::Wait)
        ) || (action == Action::Resume
            && self.lines >= LONGEST_LOG + LAST_RESUMPTIONS);
        if could_repeat && self.lines >= LONGEST_LOG {
            return Err(Denial::LogFull);
        }
        next.carry_out(seat, action)?;
        next.run_clock(Duration::ZERO)?;
        Ok(next)
    }

    /// Whether this is a pass before the sixth stone, which a log may hold but nobody may make.
    pub fn is_early_pass(&self, line: LogEntry) -> bool {
        let moves = |it: SharedGame| it.contest.game().moves().len();
        line.action == Action::Act(Act::Pass)
            && self.contest.is_too_early_to_pass()
            && self.after(line).map(moves) == Ok(self.contest.game().moves().len() + 1)
    }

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

    /// Takes this time off the running clock, and any overdraft of its player's.
    fn run_clock(&mut self, time: Duration) -> Result<(), Refusal> {
        let Some(seat) = self.running_clock() else { return Ok(()) };
        let overdraft = std::mem::take(&mut self.allowances[seat.index()].overdraft);
        self.contest.apply(seat, Act::Wait, time + overdraft)?;
        self.proposal = self.proposal.filter(|_| !self.is_finished());
        Ok(())
    }

    fn carry_out(&mut self, seat: Seat, action: Action) -> Result<(), Denial> {
        let open = self.proposal();
        let own = open.filter(|it| it.0 == seat).map(|it| it.1);
        let theirs = open.filter(|it| it.0 != seat).map(|it| it.1);
        match (action, theirs) {
            (Action::Act(Act::Wait) | Action::Away, _) => {}
            (Action::Rematch, _) if !self.is_finished() => return Err(Denial::Unfinished),
            (Action::Adjourn, _) if self.is_finished() => {
                return Err(Refusal::from(IllegalMove::GameOver).into());
            }
            (Action::Adjourn, _) if self.contest.time_control().is_none() => {
                return Err(Denial::Untimed);
            }
            (Action::Resume, _) if !self.is_adjourned => return Err(Denial::NotAdjourned),
            (Action::Adjourn | Action::Act(Act::Answer(true)), Some(Proposal::Adjourn))
            | (Action::Resume | Action::Act(Act::Answer(true)), Some(Proposal::Resume)) => {
                (self.is_adjourned, self.proposal) = (!self.is_adjourned, None);
            }
            (Action::Act(Act::Answer(false)), Some(Proposal::Adjourn | Proposal::Resume)) => {
                self.proposal = None;
            }
            _ if self.is_adjourned
                && !matches!(action, Action::Resume | Action::Act(Act::Resign)) =>
            {
                return Err(Denial::Adjourned);
            }
            (Action::Rematch | Action::Act(Act::Answer(true)), Some(Proposal::Rematch)) => {
                self.start_rematch();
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
                | Action::Adjourn
                | Action::Resume
                | Action::Act(Act::TakeBack | Act::OfferDraw),
                _,
            ) if open.is_some() => {
                let answer_first = Refusal::AnswerFirst(self.contest.side(seat)).into();
                return Err(if own.is_some() { Denial::Unanswered } else { answer_first });
            }
            (Action::Act(Act::OfferDraw), _) if self.contest.on_move() == Some(seat.other()) => {
                return Err(Denial::OfferOutOfTurn);
            }
            (Action::Rematch, _) => self.proposal = Some((seat, Proposal::Rematch)),
            (Action::Adjourn, _) => self.proposal = Some((seat, Proposal::Adjourn)),
            (Action::Resume, _) => self.proposal = Some((seat, Proposal::Resume)),
            (Action::Act(Act::TakeBack), _) => {
                self.contest.clone().apply(seat, Act::TakeBack, Duration::ZERO)?;
                self.proposal = Some((seat, Proposal::TakeBack));
            }
            (Action::Act(Act::Answer(_)), None) if own.is_some() => return Err(Denial::Unanswered),
            // Playing on withdraws one's own proposal, and declines the friend's.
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

    fn rename(&mut self, players: [Player; 2]) {
        self.series.players = players;
        self.contest.set_players(self.series.lineup(self.series.opener));
    }

    fn start_rematch(&mut self) {
        self.series = self.series.clone().with(&self.contest);
        self.series.opener = self.series.opener.other();
        self.contest = Terms::of(&self.contest).contest(self.series.lineup(self.series.opener));
        self.begin_game();
    }

    fn begin_game(&mut self) {
        self.series.admit(&mut self.contest);
        self.allowances = [self.contest.time_control().map(Allowance::of).unwrap_or_default(); 2];
        self.proposal = None;
    }
}
