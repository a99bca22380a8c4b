//! Matches between two computer players. Games come in pairs that share an opening and swap
//! colours.

mod openings;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub use tally::{MatchGame, Sprt, Tally, TimeUsage};

use crate::ai::{Limits, Stop};
use crate::app::computer::{Computers, EngineError, Response};
use crate::engine::clock::TimeControl;
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Game, Rules, Side};
use crate::record::{Ending, Record};
use crate::referee::player::Player;
use crate::referee::{Act, Caveats, Contest, Seat, Series};

/// One of the two players of a match, with its search limits.
pub struct Entrant {
    /// A level or an engine, never a human.
    pub player: Player,
    pub limits: Limits,
}

/// The settings of a match.
pub struct Match {
    pub entrants: [Entrant; 2],
    pub rules: Rules,
    pub clock: Option<TimeControl>,
    /// The starting positions, one for each pair of games, repeated if they run out. If there are
    /// none, balanced openings are generated.
    pub openings: Vec<Game>,
    /// The opening rule, if any, under which the players open each game themselves.
    pub opening_rule: Option<OpeningRule>,
    pub games: usize,
    /// How many games run at once.
    pub parallel: usize,
    pub seed: u64,
}

impl Match {
    /// Returns the entrants' names, with 1 and 2 added if the names are equal.
    pub fn names(&self) -> [String; 2] {
        match self.entrants.each_ref().map(|entrant| entrant.player.name()) {
            [first, second] if first == second => [first + " 1", second + " 2"],
            names => names,
        }
    }

    /// Plays the match until its last game or until `stop`. Calls `report` on this thread as each
    /// game ends. Games that `stop` interrupts are discarded.
    pub fn run(&self, stop: &Stop, mut report: impl FnMut(MatchGame)) {
        let next_pair = &AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; self.parallel.min(self.games.div_ceil(2))] {
                scope.spawn(move || self.play_pairs(next_pair, stop, &sender));
            }
            finished.into_iter().for_each(&mut report);
        });
    }

    /// Plays pairs of games on one thread until none is left. Returns `None` if it ends early.
    fn play_pairs(
        &self,
        next_pair: &AtomicUsize,
        stop: &Stop,
        finished: &Sender<MatchGame>,
    ) -> Option<()> {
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
                    // Without a time limit a level is reset for each game, so that results do not
                    // depend on which thread plays it. With a time limit it keeps its tables, as an
                    // engine does.
                    let is_timed = limits.time.is_some() || self.clock.is_some();
                    let needs_reset = matches!(player, Player::Level(_)) && !is_timed;
                    let seed = rng.random();
                    if needs_reset || !computers.has(seat, player) {
                        computers.seat(seat, player, seed);
                    }
                }
                finished.send(self.play(index, &opening, &computers, stop)?).ok()?;
            }
        }
    }

    /// Plays one game, or returns `None` if stopped. The first entrant has the first seat, and
    /// opens the games with an even `index`.
    fn play(
        &self,
        index: usize,
        opening: &Game,
        computers: &Computers,
        stop: &Stop,
    ) -> Option<MatchGame> {
        let players = self.entrants.each_ref().map(|entrant| entrant.player.clone());
        let mut series =
            Series { opener: Seat::BOTH[index % 2], ..Series::new(self.rules, players) };
        let lineup = series.lineup(series.opener);
        let mut contest = match self.opening_rule.map(Start::Rule) {
            None => Contest::new(opening, lineup, self.clock),
            start => Contest::starting(self.rules, start, lineup, self.clock),
        };
        // Both entrants get the same opening, so the result is not flagged as coming from a given
        // position.
        (contest.caveats, contest.imposed) = (Caveats::default(), opening.moves().len());
        series.start_game(&mut contest);

        let (mut usage, mut forfeit) = ([TimeUsage::default(); 2], None);
        while let Some(request) = computers.ask(&contest, |seat| self.entrants[seat.index()].limits)
        {
            let reply = Some(request.answer(stop)).filter(|_| !stop.is_requested())?;
            if let Some(took) = reply.took {
                usage[reply.seat.index()] += TimeUsage::of_move(took);
            }
            if let Err(failure) = reply.apply(&mut contest) {
                let is_late = matches!(failure.error, EngineError::Timeout(_));
                let act = if is_late { Act::Flag } else { Act::Forfeit };
                contest.apply(reply.seat, act, Duration::ZERO).ok()?;
                forfeit = Some((reply.seat, failure));
            } else if let Response::Fail(out_of_time) = reply.response {
                forfeit = Some((reply.seat, out_of_time));
            }
        }
        let finish = contest.finish()?;
        if let Some(Ending::Time(winner)) = finish.ending {
            forfeit.get_or_insert((contest.seat(winner).other(), EngineError::OutOfTime.into()));
        }
        let names = Side::BOTH.map(|side| self.names()[contest.seat(side).index()].clone());
        let winner = finish.winner.map(|side| contest.seat(side));
        let record = Record { names, ..contest.record() };
        Some(MatchGame { index, record, opener: contest.opener(), winner, usage, forfeit })
    }

    /// Returns the random generator for one pair of games. It is unrelated to those of matches with
    /// neighbouring seeds.
    fn rng(&self, pair: usize) -> StdRng {
        let base: u64 = StdRng::seed_from_u64(self.seed).random();
        StdRng::seed_from_u64(base.wrapping_add(pair as u64))
    }
}
