//! Levels and outside engines as participants: a question goes to one, and its reply to the referee.

mod draw_offer;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use draw_offer::Reluctance;

use crate::ai::{Limits, Stop, Strength, Thinker};
use crate::clock::Clock;
use crate::contest::{Act, Contest, Decision, Refusal, Seat};
use crate::engine::{Game, IllegalMove, Point};
use crate::player::Player;
use crate::protocol::Remote;
pub use crate::protocol::{Failure, Fault, end_engines};
use crate::stopwatch::LONGEST_GAP;

enum Computer {
    Level(Strength, Box<Thinker>),
    Engine(Box<Remote>),
}

/// The computer in each seat, kept from move to move for its hash table or its running engine.
#[derive(Default)]
pub struct Computers([Option<(Player, Arc<Mutex<Computer>>)>; 2]);

impl Computers {
    pub fn has(&self, seat: Seat, player: &Player) -> bool {
        self.0[seat.index()].as_ref().is_some_and(|(seated, _)| seated == player)
    }

    /// Seats the player afresh. An engine is not started until its first move, and `auto` must
    /// have been given its level.
    pub fn seat(&mut self, seat: Seat, player: &Player, seed: u64) {
        let computer = match player {
            Player::Human(_) | Player::Auto => None,
            Player::Level(level) => Some(Computer::Level(*level, Thinker::new(seed).into())),
            Player::Engine(command) => Some(Computer::Engine(Remote::new(command).into())),
        };
        let seated = computer.map(|computer| (player.clone(), Mutex::new(computer).into()));
        if let Some((Player::Engine(_), leaving)) =
            std::mem::replace(&mut self.0[seat.index()], seated)
        {
            // It may be slow to end.
            std::thread::spawn(move || drop(leaving));
        }
    }

    /// What the contest awaits, if it awaits a computer. `limits` gives a seat's limits for a move.
    pub fn ask(&self, contest: &Contest, limits: impl Fn(Seat) -> Limits) -> Option<Question> {
        let (seat, decision) = contest.awaiting()?;
        let computer = Arc::clone(&self.0[seat.index()].as_ref()?.1);
        let (game, clock) = (contest.game().clone(), contest.clock(seat));
        Some(Question { seat, decision, computer, game, clock, limits: limits(seat) })
    }
}

/// All that an answer needs, so that it can be worked out on another thread.
pub struct Question {
    seat: Seat,
    decision: Decision,
    computer: Arc<Mutex<Computer>>,
    game: Game,
    clock: Option<Clock>,
    limits: Limits,
}

impl Question {
    pub fn answer(self, stop: &Stop) -> Reply {
        let mut computer = self.computer.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut took, mut charged) = (Duration::ZERO, None);
        let choice = match (self.decision, &mut *computer) {
            (Decision::Answer, Computer::Engine(_)) => Choice::Decline(Reluctance::CannotBeAsked),
            (Decision::Answer, Computer::Level(..)) => {
                draw_offer::objection(&self.game, stop).map_or(Choice::Accept, Choice::Decline)
            }
            (Decision::Move, Computer::Engine(remote)) => {
                match remote.choose(&self.game, &self.limits, self.clock, stop) {
                    Ok((point, time)) => {
                        took = time;
                        Choice::Place(point)
                    }
                    Err(failure) => Choice::Fail(failure),
                }
            }
            (Decision::Move, Computer::Level(level, thinker)) => {
                let (asked, limits) = (Instant::now(), self.limits_on_the_clock());
                let line = thinker.choose_as(&self.game, *level, &limits, stop);
                took = asked.elapsed();
                // A search ends on time unless the whole program was stopped.
                charged = limits.time.map(|time| took.min(time + LONGEST_GAP));
                let over = Choice::Fail(Fault::Illegal(IllegalMove::GameOver).into());
                line.map_or(over, |line| Choice::Place(line.point))
            }
        };
        Reply { seat: self.seat, choice, took, charged: charged.unwrap_or(took) }
    }

    fn limits_on_the_clock(&self) -> Limits {
        let share = self.clock.map(|clock| clock.time_for_a_move(self.game.free_points()));
        Limits { time: self.limits.time.into_iter().chain(share).min(), ..self.limits }
    }
}

pub enum Choice {
    /// An engine's point may be one that renju forbids.
    Place(Point),
    Accept,
    Decline(Reluctance),
    Fail(Failure),
}

pub struct Reply {
    pub seat: Seat,
    pub choice: Choice,
    /// Over a move, without an engine's start.
    pub took: Duration,
    charged: Duration,
}

impl Reply {
    /// Tells the referee. What a fault should cost is left to the caller, unless a flag has fallen.
    pub fn apply(&self, contest: &mut Contest) -> Result<(), Failure> {
        let (act, elapsed) = match &self.choice {
            Choice::Place(point) => (Act::Place(*point), self.charged),
            Choice::Accept => (Act::Answer(true), self.charged),
            Choice::Decline(_) => (Act::Answer(false), self.charged),
            Choice::Fail(Failure { fault: Fault::OutOfTime, .. }) => (Act::Wait, Duration::MAX),
            Choice::Fail(failure) => return Err(failure.clone()),
        };
        contest.apply(self.seat, act, elapsed).map_err(|refusal| match refusal {
            Refusal::Illegal(why) => Fault::Illegal(why).into(),
            _ => Fault::Stopped.into(),
        })
    }
}
