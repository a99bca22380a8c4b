//! Runs computer players, both built-in levels and external engines.
//!
//! [`Computers`] turns the decision that a [`Contest`] (a refereed game) awaits into a request. The
//! request is answered on any thread, and the reply is then applied to the contest.

mod draw_offer;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use draw_offer::DeclineReason;

use crate::ai::opening::Planner;
use crate::ai::{Level, Limits, Line, Stop, Thinker};
use crate::engine::clock::Clock;
use crate::engine::opening::Opening;
use crate::engine::{Game, IllegalMove, Move};
use crate::gomocup::{Assessment, EngineOptions, Remote};
pub use crate::gomocup::{EngineError, EngineFailure, Opinion, end_engines};
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Decision, Refusal, Seat};
use crate::sys::mutex::lock;
use crate::sys::stopwatch::MAX_GAP;

enum Computer {
    Level(Level, Box<Thinker>),
    Engine(Box<Remote>),
}

/// A computer player, with the state that it keeps between moves.
struct SeatedComputer {
    computer: Computer,
    /// The opening actions that the computer has already chosen but not yet played, each with the
    /// state of the opening in which it is due.
    plan: Vec<(Opening, Act)>,
}

/// The computer in each seat, kept between moves for its transposition table or its engine process.
#[derive(Default)]
pub struct Computers([Option<(Player, Arc<Mutex<SeatedComputer>>)>; 2]);

impl Computers {
    /// Returns whether `player` is the computer in `seat`.
    pub fn has(&self, seat: Seat, player: &Player) -> bool {
        self.0[seat.index()].as_ref().is_some_and(|(seated, _)| seated == player)
    }

    /// Puts a new instance of `player` in `seat`. An engine is not started until its first move.
    /// The caller must already have replaced `auto` with a level.
    pub fn seat(&mut self, seat: Seat, player: &Player, seed: u64) {
        self.seat_with(seat, player, seed, EngineOptions::default());
    }

    /// Works like [`Computers::seat`], and gives `options` to an engine.
    pub fn seat_with(&mut self, seat: Seat, player: &Player, seed: u64, options: EngineOptions) {
        let computer = match player {
            Player::Human(_) | Player::Friend(_) | Player::Auto => None,
            Player::Level(level) => Some(Computer::Level(*level, Thinker::new(seed).into())),
            Player::Engine(command) => {
                Some(Computer::Engine(Remote::with_options(command, options).into()))
            }
        };
        let seated =
            computer.map(|computer| Mutex::new(SeatedComputer { computer, plan: Vec::new() }));
        let seated = seated.map(|seated| (player.clone(), seated.into()));
        if let Some((Player::Engine(_), leaving)) =
            std::mem::replace(&mut self.0[seat.index()], seated)
        {
            // An engine may be slow to exit, so it is dropped on another thread.
            std::thread::spawn(move || drop(leaving));
        }
    }

    /// Returns the request for the computer that is to act, or `None` if no computer is. `limits`
    /// gives a seat's search limits for one move.
    pub fn ask(
        &self,
        contest: &Contest,
        limits: impl Fn(Seat) -> Limits,
    ) -> Option<ComputerRequest> {
        let (seat, decision) = contest.awaiting()?;
        let seated = Arc::clone(&self.0[seat.index()].as_ref()?.1);
        let (game, clock) = (contest.game().clone(), contest.clock(seat));
        let opening = contest.opening().filter(|opening| *opening.game() == game).cloned();
        let (may_pass, limits) = (contest.allows_a_pass(), limits(seat));
        Some(ComputerRequest { seat, decision, seated, game, opening, may_pass, clock, limits })
    }
}

/// A request for a computer's decision. It owns all that it needs, so that it can be answered on
/// another thread.
pub struct ComputerRequest {
    seat: Seat,
    decision: Decision,
    seated: Arc<Mutex<SeatedComputer>>,
    game: Game,
    /// The game's opening, or `None` once a move has been played after it.
    opening: Option<Opening>,
    may_pass: bool,
    clock: Option<Clock>,
    limits: Limits,
}

impl ComputerRequest {
    /// Calculates the computer's reply. Blocks until the search or the engine has finished.
    pub fn answer(self, stop: &Stop) -> ComputerReply {
        let mut seated = lock(&self.seated);
        let reply = |response, took: Option<Duration>, charged| ComputerReply {
            seat: self.seat,
            response,
            took,
            charged,
            assessment: Assessment::default(),
        };
        let planned = seated.plan.iter().find(|(due, _)| Some(due) == self.opening.as_ref());
        if self.decision == Decision::Answer {
            return reply(self.answer_draw_offer(&seated.computer, stop), None, Duration::ZERO);
        } else if let Some(&(_, act)) = planned {
            return reply(Response::Act(act), None, Duration::ZERO);
        }
        let opening = self.opening.as_ref().filter(|opening| opening.current_step().is_some());
        let mut assessment = Assessment::default();
        let (acts, took, charged) = match &mut seated.computer {
            Computer::Engine(remote) => match self.ask_engine(remote, opening, stop) {
                Ok((acts, took)) => {
                    assessment = remote.take_assessment();
                    (acts, took, took)
                }
                Err(failure) => return reply(Response::Fail(failure), None, Duration::ZERO),
            },
            Computer::Level(level, thinker) => {
                let (asked, limits) = (Instant::now(), self.limits_on_the_clock());
                let acts = match opening {
                    Some(opening) => {
                        let actions =
                            Planner::new(thinker, *level, &self.game, &limits, stop).plan(opening);
                        actions.into_iter().map(Act::from).collect()
                    }
                    None if self.passes_too(stop) => vec![Act::Pass],
                    None => {
                        let line = thinker.choose(&self.game, *level, &limits, stop);
                        assessment = line.as_ref().and_then(assess).unwrap_or_default();
                        Vec::from_iter(line.map(|line| Act::Place(line.point)))
                    }
                };
                // A search ends on time unless the whole program was suspended, so any overrun is
                // not charged to the clock.
                let took = asked.elapsed();
                (
                    acts,
                    took,
                    limits.time.map_or(took, |time| took.min(time + limits.spare_time + MAX_GAP)),
                )
            }
        };
        seated.plan = opening.map(|opening| plan(opening, &acts)).unwrap_or_default();
        let over = Response::Fail(EngineError::Illegal(IllegalMove::GameOver).into());
        let response = acts.first().copied().map_or(over, Response::Act);
        ComputerReply { assessment, ..reply(response, Some(took), charged) }
    }

    /// Accepts or declines a draw offer.
    fn answer_draw_offer(&self, computer: &Computer, stop: &Stop) -> Response {
        let reason_to_decline = match computer {
            Computer::Engine(_) => Some(DeclineReason::CannotBeAsked),
            Computer::Level(..) => draw_offer::reason_to_decline(&self.game, stop),
        };
        reason_to_decline.map_or(Response::Act(Act::Answer(true)), Response::Decline)
    }

    /// Returns whether a level answers the opponent's pass with a pass. It treats a pass as a draw
    /// offer.
    fn passes_too(&self, stop: &Stop) -> bool {
        let mut before = self.game.clone();
        self.may_pass
            && before.undo() == Some(Move::Pass)
            && draw_offer::reason_to_decline(&before, stop).is_none()
    }

    /// Returns an engine's actions and its thinking time. The actions are not checked here, and may
    /// include a forbidden move.
    fn ask_engine(
        &self,
        remote: &mut Remote,
        opening: Option<&Opening>,
        stop: &Stop,
    ) -> Result<(Vec<Act>, Duration), EngineFailure> {
        let Some(opening) = opening else {
            let (point, took) = remote.choose(&self.game, &self.limits, self.clock, stop)?;
            return Ok((vec![Act::Place(point)], took));
        };
        let (actions, took) = remote.play_opening(opening, &self.limits, self.clock, stop)?;
        Ok((actions.into_iter().map(Act::from).collect(), took))
    }

    /// Returns the search limits, reduced to this move's share of the clock if there is a clock.
    fn limits_on_the_clock(&self) -> Limits {
        let times = self.clock.map(|clock| clock.times_for_a_move(self.game.free_points()));
        times.map_or(self.limits, |[share, max]| self.limits.on_a_clock(share, max))
    }
}

/// Returns whether a level's line has a score. The lowest levels do not search, and so have none.
pub fn has_score(line: &Line) -> bool {
    line.score.is_proven() || (line.nodes, line.depth) != (0, 0)
}

/// Returns the score and the depth of a level's line, if it has a score.
fn assess(line: &Line) -> Option<Assessment> {
    let depth = Some(line.depth).filter(|&depth| depth > 0);
    has_score(line).then(|| Assessment { score: Some(line.score.number().to_string()), depth })
}

/// Pairs each action after the first with the state of the opening in which it will be due.
fn plan(opening: &Opening, acts: &[Act]) -> Vec<(Opening, Act)> {
    let mut opening = opening.clone();
    let next = |pair: &[Act]| {
        opening.apply(pair[0].opening_action()?).ok()?;
        Some((opening.clone(), pair[1]))
    };
    acts.windows(2).map_while(next).collect()
}

/// What a computer does: it acts, declines a draw offer or fails.
pub enum Response {
    Act(Act),
    Decline(DeclineReason),
    Fail(EngineFailure),
}

/// A computer's response, with the time that it took.
pub struct ComputerReply {
    pub seat: Seat,
    pub response: Response,
    /// The time spent thinking about a move or an opening, excluding an engine's start-up. `None`
    /// if there was no search.
    pub took: Option<Duration>,
    pub assessment: Assessment,
    /// The time to take off the computer's clock.
    charged: Duration,
}

impl ComputerReply {
    /// Applies the reply to the contest. An engine that ran out of time loses on time. Any other
    /// failure is returned, and the caller decides the penalty.
    pub fn apply(&self, contest: &mut Contest) -> Result<(), EngineFailure> {
        let (act, elapsed) = match &self.response {
            Response::Act(act) => (*act, self.charged),
            Response::Decline(_) => (Act::Answer(false), self.charged),
            Response::Fail(EngineFailure { error: EngineError::OutOfTime, .. }) => {
                (Act::Wait, Duration::MAX)
            }
            Response::Fail(failure) => return Err(failure.clone()),
        };
        contest.apply(self.seat, act, elapsed).map_err(|refusal| match refusal {
            Refusal::Illegal(why) => EngineError::Illegal(why).into(),
            _ => EngineError::Stopped.into(),
        })
    }
}
