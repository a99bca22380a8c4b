//! Plays the games of a match, several at once.

use std::collections::HashSet;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::move_notes::MoveNotes;
use super::openings;
use super::result::{GameResult, TimeUsage};
use super::schedule::Fixture;
use super::setup::{Entrant, Match};
use crate::ai::Stop;
use crate::app::computer::{Computers, EngineError, EngineFailure, Response};
use crate::engine::clock::Clock;
use crate::engine::opening::Start;
use crate::engine::{Game, Side};
use crate::gomocup::{DialogueLog, EngineLog, EngineOptions, Remote};
use crate::record::{Ending, Record};
use crate::referee::player::Player;
use crate::referee::{Act, Caveats, Contest, Seat, Series};
use crate::sys::mutex::lock;

/// A finished game of a match.
pub struct MatchGame {
    pub result: GameResult,
    pub record: Record,
    /// The index of the entrant who forfeited, and why.
    pub forfeit: Option<(usize, EngineFailure)>,
}

impl Match {
    /// Starts each engine in turn, and returns the first that does not accept the board, with its
    /// failure.
    pub fn engine_that_cannot_start(
        &self,
        log: Option<&DialogueLog>,
        stop: &Stop,
    ) -> Option<(usize, EngineFailure)> {
        let clock = self.clock.map(|control| Clock { control, left: control.main });
        let failure = |(index, entrant): (usize, &Entrant)| {
            let Player::Engine(command) = &entrant.player else { return None };
            let remote = Remote::with_options(command, entrant.options(log));
            Some((index, remote.check(self.rules, &entrant.limits, clock, stop).err()?))
        };
        self.entrants.iter().enumerate().find_map(failure).filter(|_| !stop.is_requested())
    }

    /// Plays the games that are not in `played`, until the last or until `stop`. Calls `report` on
    /// this thread as each game ends. Games that `stop` interrupts are discarded.
    pub fn run(
        &self,
        played: &HashSet<Fixture>,
        log: Option<&DialogueLog>,
        stop: &Stop,
        report: impl FnMut(MatchGame),
    ) {
        let encounters = &Mutex::new(self.schedule.encounters());
        let (sender, finished) = mpsc::channel();
        let threads = self.schedule.encounters().take(self.parallel).count();
        thread::scope(|scope| {
            for sender in vec![sender; threads] {
                scope.spawn(move || {
                    let mut worker = Worker::new(self, log, stop);
                    let fixtures = std::iter::from_fn(|| lock(encounters).next()).flatten();
                    let unplayed = fixtures.filter(|it| !played.contains(it));
                    unplayed.map_while(|it| worker.play(it)).try_for_each(|it| sender.send(it).ok())
                });
            }
            finished.into_iter().for_each(report);
        });
    }
}

impl Entrant {
    fn options(&self, log: Option<&DialogueLog>) -> EngineOptions {
        EngineOptions { info: self.info.clone(), log: log.map(|log| log.of_engine(&self.name)) }
    }
}

/// What all the games of one round share. It depends only on the seed and the round's number.
struct Round {
    number: usize,
    opening: Game,
    /// The levels' seeds, by the seat that opens and then by the level's seat.
    seeds: [[u64; 2]; 2],
}

impl Round {
    fn new(setup: &Match, number: usize, stop: &Stop) -> Round {
        // The generator is unrelated to those of matches with neighbouring seeds.
        let base: u64 = StdRng::seed_from_u64(setup.seed).random();
        let mut rng = StdRng::seed_from_u64(base.wrapping_add(number as u64));
        let opening = match setup.openings.len() {
            0 if setup.opening_rule.is_some() => Game::new(setup.rules),
            0 => openings::balanced(setup.rules, &mut rng, stop),
            count => setup.openings[number % count].clone(),
        };
        Round { number, opening, seeds: Seat::BOTH.map(|_| Seat::BOTH.map(|_| rng.random())) }
    }
}

/// One thread's players, which it keeps from game to game for as long as they keep their seats.
struct Worker<'a> {
    setup: &'a Match,
    log: Option<&'a DialogueLog>,
    stop: &'a Stop,
    computers: Computers,
    /// The index of the entrant in each seat.
    seated: [Option<usize>; 2],
    /// The log of the entrant in each seat.
    logs: [Option<EngineLog>; 2],
    /// The round of the latest game. It is kept because generating an opening takes searches.
    round: Option<Round>,
}

impl<'a> Worker<'a> {
    fn new(setup: &'a Match, log: Option<&'a DialogueLog>, stop: &'a Stop) -> Worker<'a> {
        let (computers, seated, logs, round) = Default::default();
        Worker { setup, log, stop, computers, seated, logs, round }
    }

    fn entrant(&self, fixture: Fixture, seat: Seat) -> &'a Entrant {
        &self.setup.entrants[self.setup.schedule.entrant(fixture, seat)]
    }

    /// Plays one game, or returns `None` if stopped.
    fn play(&mut self, fixture: Fixture) -> Option<MatchGame> {
        if self.stop.is_requested() {
            return None;
        }
        let kept = self.round.take().filter(|round| round.number == fixture.round());
        let round = kept.unwrap_or_else(|| Round::new(self.setup, fixture.round(), self.stop));
        for (seat, seed) in Seat::BOTH.into_iter().zip(round.seeds[fixture.opener().index()]) {
            self.seat(fixture, seat, seed.wrapping_add(fixture.pairing as u64));
        }
        let contest = self.contest(fixture, &round.opening);
        self.round = Some(round);
        self.finish(fixture, contest)
    }

    /// Makes the entrant who has `seat` ready for a game.
    fn seat(&mut self, fixture: Fixture, seat: Seat, seed: u64) {
        let (schedule, entrant) = (&self.setup.schedule, self.entrant(fixture, seat));
        let index = schedule.entrant(fixture, seat);
        // Without a time limit a level is reset for each game, so that results do not depend on
        // which thread plays it. With a time limit it keeps its tables, as an engine does.
        let is_timed = entrant.limits.time.is_some() || self.setup.clock.is_some();
        let needs_reset = matches!(entrant.player, Player::Level(_)) && !is_timed;
        if self.seated[seat.index()].replace(index) != Some(index) || needs_reset {
            let options = entrant.options(self.log);
            self.logs[seat.index()] = options.log.clone();
            self.computers.seat_with(seat, &entrant.player, seed, options);
        }
        self.logs[seat.index()].iter().for_each(|log| log.set_game(schedule.number(fixture)));
    }

    /// Sets a game up at its opening.
    fn contest(&self, fixture: Fixture, opening: &Game) -> Contest {
        let Match { rules, clock, opening_rule, .. } = *self.setup;
        let players = Seat::BOTH.map(|seat| self.entrant(fixture, seat).player.clone());
        let mut series = Series { opener: fixture.opener(), ..Series::new(rules, players) };
        let lineup = series.lineup(series.opener);
        let mut contest = match opening_rule.map(Start::Rule) {
            None => Contest::new(opening, lineup, clock),
            start => Contest::starting(rules, start, lineup, clock),
        };
        // Both entrants get the same opening, so the result is not flagged as coming from a given
        // position.
        (contest.caveats, contest.imposed) = (Caveats::default(), opening.moves().len());
        series.start_game(&mut contest);
        contest
    }

    /// Plays a game to its end, or returns `None` if stopped.
    fn finish(&self, fixture: Fixture, mut contest: Contest) -> Option<MatchGame> {
        let (mut usage, mut forfeit) = ([TimeUsage::default(); 2], None);
        let mut notes = MoveNotes::default();
        let limits = |seat| self.entrant(fixture, seat).limits;
        while let Some(request) = self.computers.ask(&contest, limits) {
            let reply = Some(request.answer(self.stop)).filter(|_| !self.stop.is_requested())?;
            if let Some(took) = reply.took {
                usage[reply.seat.index()] += TimeUsage::of_move(took);
            }
            let moves_before = contest.game().moves().len();
            let applied = reply.apply(&mut contest);
            notes.add(&reply, Some(contest.game().moves().len()).filter(|&it| it > moves_before));
            if let Err(failure) = applied {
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
        let names = Side::BOTH.map(|side| self.entrant(fixture, contest.seat(side)).name.clone());
        let mut record = Record { names, ..contest.record() };
        notes.write_to(&mut record);
        let winner = finish.winner.map(|side| contest.seat(side));
        let result = GameResult { fixture, winner, is_forfeit: forfeit.is_some(), usage };
        let forfeit = forfeit.map(|(seat, why)| (self.setup.schedule.entrant(fixture, seat), why));
        Some(MatchGame { result, record, forfeit })
    }
}
