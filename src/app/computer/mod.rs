//! Levels and outside engines as participants: a situation goes to one, and its reply to the referee.

mod draw_offer;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use draw_offer::Reluctance;

use crate::ai::opening::Planner;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::clock::Clock;
use crate::engine::opening::Opening;
use crate::engine::{Game, IllegalMove, Move};
use crate::gomocup::Remote;
pub use crate::gomocup::{Failure, Fault, end_engines};
use crate::referee::player::Player;
use crate::referee::{Act, Contest, Decision, Refusal, Seat};
use crate::sys::stopwatch::LONGEST_GAP;

enum Computer {
    Level(Level, Box<Thinker>),
    Engine(Box<Remote>),
}

struct Seated {
    computer: Computer,
    /// What it has settled on beyond its last act in an opening, each with where that is due.
    plan: Vec<(Opening, Act)>,
}

/// The computer in each seat, kept from move to move for its hash table or its running engine.
#[derive(Default)]
pub struct Computers([Option<(Player, Arc<Mutex<Seated>>)>; 2]);

impl Computers {
    pub fn has(&self, seat: Seat, player: &Player) -> bool {
        self.0[seat.index()].as_ref().is_some_and(|(seated, _)| seated == player)
    }

    /// Seats the player afresh. An engine is not started until its first move, and `auto` must
    /// have been given its level.
    pub fn seat(&mut self, seat: Seat, player: &Player, seed: u64) {
        let computer = match player {
            Player::Human(_) | Player::Friend(_) | Player::Auto => None,
            Player::Level(level) => Some(Computer::Level(*level, Thinker::new(seed).into())),
            Player::Engine(command) => Some(Computer::Engine(Remote::new(command).into())),
        };
        let seated = computer.map(|computer| Mutex::new(Seated { computer, plan: Vec::new() }));
        let seated = seated.map(|seated| (player.clone(), seated.into()));
        if let Some((Player::Engine(_), leaving)) =
            std::mem::replace(&mut self.0[seat.index()], seated)
        {
            // It may be slow to end.
            std::thread::spawn(move || drop(leaving));
        }
    }

    /// What the contest awaits, if it awaits a computer. `limits` gives a seat's limits for a move.
    pub fn ask(&self, contest: &Contest, limits: impl Fn(Seat) -> Limits) -> Option<Situation> {
        let (seat, decision) = contest.awaiting()?;
        let seated = Arc::clone(&self.0[seat.index()].as_ref()?.1);
        let (game, clock) = (contest.game().clone(), contest.clock(seat));
        let opening = contest.opening().filter(|opening| *opening.game() == game).cloned();
        let (may_pass, limits) = (contest.allows_a_pass(), limits(seat));
        Some(Situation { seat, decision, seated, game, opening, may_pass, clock, limits })
    }
}

/// All that an answer needs, so that it can be worked out on another thread.
pub struct Situation {
    seat: Seat,
    decision: Decision,
    seated: Arc<Mutex<Seated>>,
    game: Game,
    /// The game's opening, until a move has been played after it.
    opening: Option<Opening>,
    may_pass: bool,
    clock: Option<Clock>,
    limits: Limits,
}

impl Situation {
    pub fn answer(self, stop: &Stop) -> ComputerReply {
        let mut seated = self.seated.lock().unwrap_or_else(PoisonError::into_inner);
        let reply = |response, took: Option<Duration>, charged| ComputerReply {
            seat: self.seat,
            response,
            took,
            charged,
        };
        let planned = seated.plan.iter().find(|(due, _)| Some(due) == self.opening.as_ref());
        if self.decision == Decision::Answer {
            return reply(self.weigh_offer(&seated.computer, stop), None, Duration::ZERO);
        } else if let Some(&(_, act)) = planned {
            return reply(Response::Act(act), None, Duration::ZERO);
        }
        let opening = self.opening.as_ref().filter(|opening| opening.due().is_some());
        let (acts, took, charged) = match &mut seated.computer {
            Computer::Engine(remote) => match self.ask_engine(remote, opening, stop) {
                Ok((acts, took)) => (acts, took, took),
                Err(failure) => return reply(Response::Fail(failure), None, Duration::ZERO),
            },
            Computer::Level(level, thinker) => {
                let (asked, limits) = (Instant::now(), self.limits_on_the_clock());
                let acts = match opening {
                    Some(opening) => {
                        let deeds =
                            Planner::new(thinker, *level, &self.game, &limits, stop).plan(opening);
                        deeds.into_iter().map(Act::from).collect()
                    }
                    None if self.passes_too(stop) => vec![Act::Pass],
                    None => {
                        let line = thinker.choose(&self.game, *level, &limits, stop);
                        Vec::from_iter(line.map(|line| Act::Place(line.point)))
                    }
                };
                // A search ends on time unless the whole program was stopped.
                let took = asked.elapsed();
                (
                    acts,
                    took,
                    limits
                        .time
                        .map_or(took, |time| took.min(time + limits.spare_time + LONGEST_GAP)),
                )
            }
        };
        seated.plan = opening.map(|opening| plan(opening, &acts)).unwrap_or_default();
        let over = Response::Fail(Fault::Illegal(IllegalMove::GameOver).into());
        reply(acts.first().copied().map_or(over, Response::Act), Some(took), charged)
    }

    fn weigh_offer(&self, computer: &Computer, stop: &Stop) -> Response {
        let objection = match computer {
            Computer::Engine(_) => Some(Reluctance::CannotBeAsked),
            Computer::Level(..) => draw_offer::objection(&self.game, stop),
        };
        objection.map_or(Response::Act(Act::Answer(true)), Response::Decline)
    }

    /// A level takes a pass for an offer of a draw.
    fn passes_too(&self, stop: &Stop) -> bool {
        let mut before = self.game.clone();
        self.may_pass
            && before.undo() == Some(Move::Pass)
            && draw_offer::objection(&before, stop).is_none()
    }

    /// An engine's point may be one that renju forbids.
    fn ask_engine(
        &self,
        remote: &mut Remote,
        opening: Option<&Opening>,
        stop: &Stop,
    ) -> Result<(Vec<Act>, Duration), Failure> {
        let Some(opening) = opening else {
            let (point, took) = remote.choose(&self.game, &self.limits, self.clock, stop)?;
            return Ok((vec![Act::Place(point)], took));
        };
        let (deeds, took) = remote.open(opening, &self.limits, self.clock, stop)?;
        Ok((deeds.into_iter().map(Act::from).collect(), took))
    }

    fn limits_on_the_clock(&self) -> Limits {
        let times = self.clock.map(|clock| clock.times_for_a_move(self.game.free_points()));
        times.map_or(self.limits, |[share, most]| self.limits.on_a_clock(share, most))
    }
}

/// Each of the acts after the first, with the opening as it will then stand.
fn plan(opening: &Opening, acts: &[Act]) -> Vec<(Opening, Act)> {
    let mut opening = opening.clone();
    let next = |pair: &[Act]| {
        opening.apply(pair[0].deed()?).ok()?;
        Some((opening.clone(), pair[1]))
    };
    acts.windows(2).map_while(next).collect()
}

pub enum Response {
    Act(Act),
    Decline(Reluctance),
    Fail(Failure),
}

pub struct ComputerReply {
    pub seat: Seat,
    pub response: Response,
    /// If it thought about a move or an opening: for how long, without an engine's start.
    pub took: Option<Duration>,
    charged: Duration,
}

impl ComputerReply {
    /// Tells the referee. What a fault should cost is left to the caller, unless a flag has fallen.
    pub fn apply(&self, contest: &mut Contest) -> Result<(), Failure> {
        let (act, elapsed) = match &self.response {
            Response::Act(act) => (*act, self.charged),
            Response::Decline(_) => (Act::Answer(false), self.charged),
            Response::Fail(Failure { fault: Fault::OutOfTime, .. }) => (Act::Wait, Duration::MAX),
            Response::Fail(failure) => return Err(failure.clone()),
        };
        contest.apply(self.seat, act, elapsed).map_err(|refusal| match refusal {
            Refusal::Illegal(why) => Fault::Illegal(why).into(),
            _ => Fault::Stopped.into(),
        })
    }
}
