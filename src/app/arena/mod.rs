//! Matches between two computer players: pairs of games from one opening, with colours swapped.

mod openings;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub use tally::{Played, Sprt, Tally, Usage};

use crate::ai::{Limits, Stop};
use crate::app::computer::{Computers, Fault, Response};
use crate::engine::clock::TimeControl;
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Game, Rules, Side};
use crate::record::{Ending, Record};
use crate::referee::player::Player;
use crate::referee::{Act, Caveats, Contest, Seat, Series};

pub struct Entrant {
    /// Not a person.
    pub player: Player,
    pub limits: Limits,
}

pub struct Match {
    pub entrants: [Entrant; 2],
    pub rules: Rules,
    pub clock: Option<TimeControl>,
    /// Taken in turn, and again from the start if they run out. When empty, they are generated.
    pub openings: Vec<Game>,
    /// With one, the players open each game themselves.
    pub opening_rule: Option<OpeningRule>,
    pub games: usize,
    /// How many games run at once.
    pub parallel: usize,
    pub seed: u64,
}

impl Match {
    /// The entrants' names, numbered if they are the same.
    pub fn names(&self) -> [String; 2] {
        match self.entrants.each_ref().map(|entrant| entrant.player.name()) {
            [first, second] if first == second => [first + " 1", second + " 2"],
            names => names,
        }
    }

    /// Plays until the last game or `stop`, and reports each game as it ends, on this thread.
    /// Games that `stop` cuts short are dropped.
    pub fn run(&self, stop: &Stop, mut report: impl FnMut(Played)) {
        let next_pair = &AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; self.parallel.min(self.games.div_ceil(2))] {
                scope.spawn(move || self.work(next_pair, stop, &sender));
            }
            finished.into_iter().for_each(&mut report);
        });
    }

    fn work(&self, next_pair: &AtomicUsize, stop: &Stop, finished: &Sender<Played>) -> Option<()> {
        let mut computers = Computers::default();
        loop {
            let pair = next_pair.fetch_add(1, Ordering::Relaxed);
            if 2 * pair >= self.games {
                return Some(());
            }
            let mut rng = self.rng(pair);
            let opening = match self.openings.len() {
                0 if self.opening_rule.is_some() => Game::new(self.rules),
                0 => openings::balanced(self.rules, &mut rng, stop),
                count => self.openings[pair % count].clone(),
            };
            for index in 2 * pair..self.games.min(2 * pair + 2) {
                for (seat, Entrant { player, limits }) in Seat::BOTH.into_iter().zip(&self.entrants)
                {
                    // With no time limit, a level that starts afresh repeats its games whichever
                    // thread plays them. With one, it keeps its tables, as an engine does.
                    let is_timed = limits.time.is_some() || self.clock.is_some();
                    let afresh = matches!(player, Player::Level(_)) && !is_timed;
                    let seed = rng.random();
                    if afresh || !computers.has(seat, player) {
                        computers.seat(seat, player, seed);
                    }
                }
                finished.send(self.play(index, &opening, &computers, stop)?).ok()?;
            }
        }
    }

    /// The entrants sit in their own order, and the first opens the even games. `None` if stopped.
    fn play(
        &self,
        index: usize,
        opening: &Game,
        computers: &Computers,
        stop: &Stop,
    ) -> Option<Played> {
        let players = self.entrants.each_ref().map(|entrant| entrant.player.clone());
        let mut series =
            Series { opener: Seat::BOTH[index % 2], ..Series::new(self.rules, players) };
        let lineup = series.lineup(series.opener);
        let mut contest = match self.opening_rule.map(Start::Rule) {
            None => Contest::new(opening, lineup, self.clock),
            start => Contest::starting(self.rules, start, lineup, self.clock),
        };
        // An opening is the same for both, and so detracts from no result.
        (contest.caveats, contest.imposed) = (Caveats::default(), opening.moves().len());
        series.admit(&mut contest);

        let (mut usage, mut forfeit) = ([Usage::default(); 2], None);
        while let Some(situation) =
            computers.ask(&contest, |seat| self.entrants[seat.index()].limits)
        {
            let reply = Some(situation.answer(stop)).filter(|_| !stop.is_requested())?;
            if let Some(took) = reply.took {
                usage[reply.seat.index()] += Usage::of_move(took);
            }
            if let Err(failure) = reply.apply(&mut contest) {
                let is_late = matches!(failure.fault, Fault::Silent(_));
                let act = if is_late { Act::Flag } else { Act::Forfeit };
                contest.apply(reply.seat, act, Duration::ZERO).ok()?;
                forfeit = Some((reply.seat, failure));
            } else if let Response::Fail(out_of_time) = reply.response {
                forfeit = Some((reply.seat, out_of_time));
            }
        }
        let finish = contest.finish()?;
        if let Some(Ending::Time(winner)) = finish.ending {
            forfeit.get_or_insert((contest.seat(winner).other(), Fault::OutOfTime.into()));
        }
        let names = Side::BOTH.map(|side| self.names()[contest.seat(side).index()].clone());
        let winner = finish.winner.map(|side| contest.seat(side));
        let record = Record { names, ..contest.record() };
        Some(Played { index, record, opener: contest.opener(), winner, usage, forfeit })
    }

    /// A stream of its own for each pair, unrelated to those of neighbouring seeds.
    fn rng(&self, pair: usize) -> StdRng {
        let base: u64 = StdRng::seed_from_u64(self.seed).random();
        StdRng::seed_from_u64(base.wrapping_add(pair as u64))
    }
}
