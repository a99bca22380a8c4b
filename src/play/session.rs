//! The games that a person plays one after another, and the one that is on the board.

use std::path::Path;
use std::time::{Duration, Instant};

use super::archive::Archive;
use super::{Job, Notice, SearchOptions, Waker};
use crate::ai::Stop;
use crate::clock::Clock;
use crate::computer::{Choice, Computers, Question, Reply};
use crate::contest::{Act, Contest, Decision, Refusal, Seat, Series};
use crate::engine::{Game, Rules, Side};
use crate::player::Player;
use crate::stopwatch::{Stopwatch, TICK};
use crate::store::{GameFile, Store, Trouble};

pub struct Session {
    pub options: SearchOptions,
    contest: Contest,
    /// Without the game on the board, so that undo takes a result back.
    series: Series,
    /// Whether the game on the board belongs in the series: not if it was over before it began.
    counts: bool,
    /// A finished game from elsewhere is not saved unless someone plays on from it.
    is_borrowed: bool,
    /// Whether a computer's turn waits for [`Session::move_now`].
    is_paused: bool,
    /// Runs from the last act.
    stopwatch: Stopwatch,
    computers: Computers,
    thinking: Option<Job<Reply>>,
    /// With one, the computer thinks in a job. Without, it thinks in [`Session::let_computer_act`].
    waker: Option<Waker>,
    archive: Archive,
}

impl Session {
    /// Nothing happens in it until [`Session::start`]. Only the full screen has a `waker`.
    pub fn new(store: Store, options: SearchOptions, waker: Option<Waker>) -> Session {
        let (rules, people) = (Rules::default(), [Player::HUMAN; 2]);
        Session {
            options,
            contest: Contest::new(&Game::new(rules), people.clone(), None),
            series: Series::new(rules, people),
            counts: false,
            is_borrowed: false,
            is_paused: false,
            stopwatch: Stopwatch::start(),
            computers: Computers::default(),
            thinking: None,
            archive: Archive::new(store, waker.is_some()),
            waker,
        }
    }

    /// Takes up the series of an earlier run.
    pub fn load_series(&mut self) -> Option<Trouble> {
        let (series, trouble) = self.archive.load_series();
        self.series = series.unwrap_or(self.series.clone());
        trouble
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    pub fn series(&self) -> Series {
        if self.counts { self.series.clone().with(&self.contest) } else { self.series.clone() }
    }

    /// Who plays X and O from now on. A finished game stays with those who played it.
    pub fn players(&self) -> [Player; 2] {
        self.series.lineup(self.series.x_holder)
    }

    pub fn file(&self) -> Option<&Path> {
        self.archive.path()
    }

    /// The computer that has something to decide, unless it is paused.
    pub fn thinker(&self) -> Option<Seat> {
        self.awaited_computer().filter(|_| !self.is_paused)
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused && self.awaited_computer().is_some()
    }

    /// As it reads now.
    pub fn clock(&self, side: Side) -> Option<Clock> {
        let seat = self.contest.seat(side);
        let mut clock = self.contest.clock(seat)?;
        if self.running_clock() == Some(seat) {
            clock.left = clock.left.saturating_sub(self.stopwatch.elapsed());
        }
        Some(clock)
    }

    /// How soon [`Session::poll`] is due, if a clock is running: just after it next shows another tenth.
    pub fn next_tick(&self) -> Option<Duration> {
        let seat = self.running_clock().filter(|_| self.stopwatch.is_running())?;
        let left = self.clock(self.contest.side(seat))?.left;
        let within_tick = Duration::from_nanos((left.as_nanos() % TICK.as_nanos()) as u64);
        Some(if within_tick.is_zero() { TICK } else { within_tick })
    }

    /// Stops or restarts a person's clock. A computer pays for its thinking in any case.
    pub fn hold_clock(&mut self, is_held: bool) {
        self.stopwatch.set_running(!is_held);
    }

    /// Puts another game on the board. The old one stays in its file.
    pub fn start(&mut self, contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        self.close_game();
        self.begin(contest, file)
    }

    /// The same players on the same board and clock, with the other colours if they `alternate`.
    pub fn rematch(&mut self, alternate: bool) -> Vec<Notice> {
        self.close_game();
        if alternate {
            self.series.x_holder = self.series.x_holder.other();
        }
        let (game, clock) = (Game::new(self.series.rules), self.contest.time_control());
        self.begin(Contest::new(&game, self.players(), clock), None)
    }

    /// A person's act: against a computer that person's, and otherwise that of whoever is to act.
    pub fn act(&mut self, act: Act) -> Vec<Notice> {
        let (game, is_step) = (self.contest.game(), matches!(act, Act::TakeBack | Act::Redo));
        let last_mover = self.contest.seat(game.mover(game.moves().len() + 1));
        let awaited = self.contest.awaiting().map(|(seat, _)| seat).filter(|_| !is_step);
        let seat = self.contest.person().or(awaited).unwrap_or(last_mover);
        let (side, is_watched) = (self.contest.side(seat), !self.contest.player(seat).is_human());
        if is_watched && awaited.is_some() {
            return vec![Notice::Refused(Refusal::NotYourTurn(side))];
        }
        let elapsed = self.persons_time();
        if let Err(refusal) = self.contest.apply(seat, act, elapsed) {
            return vec![Notice::Refused(refusal)];
        }
        if is_step && self.contest.finish().is_none() {
            // Players who were chosen after the end take over once it is taken back.
            self.contest.set_players(self.players());
            self.series.admit(&mut self.contest);
        }
        if !is_step && std::mem::take(&mut self.is_borrowed) {
            self.counts = true;
        }
        // Two computers would at once play over a step.
        self.is_paused = is_step && !self.players().iter().any(Player::is_human);
        let declined = (act == Act::Answer(false)).then_some(Notice::Declined(side, None));
        declined.into_iter().chain(self.go_on()).collect()
    }

    /// Hands X and O to these players. That starts a new series, unless people only take names.
    pub fn set_players(&mut self, players: [Player; 2]) -> Vec<Notice> {
        self.book_time();
        let is_over = self.contest.finish().is_some();
        let is_naming = |(old, new): (&Player, &Player)| {
            old == new || (*old == Player::HUMAN && new.is_human())
        };
        let is_same_series = self.players().iter().zip(&players).all(is_naming);
        if !is_over || (is_same_series && self.contest.players() == self.players()) {
            self.contest.set_players(players.clone());
        }
        if is_same_series {
            self.series.set_lineup(players);
        } else {
            (self.series, self.counts) = (Series::new(self.series.rules, players), !is_over);
            if !is_over {
                self.series.admit(&mut self.contest);
            }
        }
        self.is_paused = false;
        self.go_on()
    }

    pub fn reset_score(&mut self) -> Vec<Notice> {
        self.series.score = [0; 3];
        self.counts &= self.contest.finish().is_none();
        self.save()
    }

    /// Notes that someone has asked the coach about the game, unless it is over.
    pub fn note_assistance(&mut self) -> Vec<Notice> {
        if self.contest.finish().is_some() || self.contest.caveats.is_assisted {
            return Vec::new();
        }
        self.contest.caveats.is_assisted = true;
        self.save()
    }

    /// Makes the computer move now, or play on after a pause.
    pub fn move_now(&mut self) -> Vec<Notice> {
        if self.is_paused() {
            self.is_paused = false;
            return self.go_on();
        }
        self.thinking.iter().for_each(Job::hurry);
        Vec::new()
    }

    /// Takes the computer's reply if it is ready, and lets a flag fall. `None` if nothing happened.
    pub fn poll(&mut self) -> Option<Vec<Notice>> {
        if let Some(reply) = self.thinking.as_ref().and_then(Job::latest) {
            return Some(self.receive(reply));
        }
        let (elapsed, seat) = (self.persons_time(), self.running_clock()?);
        (elapsed >= self.contest.clock(seat)?.left).then(|| self.stop_and_save())
    }

    /// Lets the computer think on this thread. `None` when it has nothing to decide.
    pub fn let_computer_act(&mut self) -> Option<Vec<Notice>> {
        let reply = self.question()?.answer(&Stop::default());
        Some(self.receive(reply))
    }

    /// Saves a running clock as it stands, before the game or the program is left.
    pub fn stop_and_save(&mut self) -> Vec<Notice> {
        if self.book_time() { self.save() } else { Vec::new() }
    }

    /// Makes this the game that the next start resumes.
    pub fn make_current(&self) -> Option<Notice> {
        self.archive.make_current().err().map(Notice::Store)
    }

    /// For a game whose file has been deleted: it must not come back.
    pub fn abandon(&mut self) -> Vec<Notice> {
        self.series = self.series();
        self.contest = Contest::new(&Game::new(self.series.rules), self.players(), None);
        (self.archive.file, self.thinking, self.is_paused) = (None, None, true);
        Vec::from_iter(self.make_current())
    }

    fn close_game(&mut self) {
        // A failure would only repeat the warning of the last move.
        self.stop_and_save();
        self.series = self.series();
    }

    fn begin(&mut self, mut contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        self.series.admit(&mut contest);
        self.counts = contest.finish().is_none();
        self.is_borrowed = !self.counts && file.is_none();
        let is_saved = file.is_some();
        (self.contest, self.archive.file, self.is_paused) = (contest, file, false);
        self.begin_turn();
        if is_saved { Vec::new() } else { self.save() }
    }

    fn awaited_computer(&self) -> Option<Seat> {
        let (seat, _) = self.contest.awaiting()?;
        Some(seat).filter(|&seat| !self.contest.player(seat).is_human())
    }

    /// No clock runs while a computer is paused or weighs an offer.
    fn running_clock(&self) -> Option<Seat> {
        let (_, decision) = self.contest.awaiting()?;
        let is_idle =
            self.awaited_computer().is_some() && (self.is_paused || decision == Decision::Answer);
        self.contest.on_move().filter(|_| !is_idle && self.contest.time_control().is_some())
    }

    /// The time since the last act, if a person has to pay for it. A computer's reply brings its own.
    fn persons_time(&mut self) -> Duration {
        let elapsed = self.stopwatch.look();
        if self.awaited_computer().is_some() { Duration::ZERO } else { elapsed }
    }

    /// Takes a person's time so far off their clock, and says whether one is running.
    fn book_time(&mut self) -> bool {
        let Some(seat) = self.running_clock().filter(|_| self.awaited_computer().is_none()) else {
            return false;
        };
        let booked = self.contest.apply(seat, Act::Wait, self.stopwatch.look());
        self.stopwatch.reset();
        booked.is_ok()
    }

    fn receive(&mut self, reply: Reply) -> Vec<Notice> {
        let notice = match (reply.apply(&mut self.contest), reply.choice) {
            (Err(fault), _) => {
                (self.thinking, self.is_paused) = (None, true);
                return vec![Notice::EngineFailed(self.contest.player(reply.seat).clone(), fault)];
            }
            (_, Choice::Decline(why)) => {
                Some(Notice::Declined(self.contest.side(reply.seat), Some(why)))
            }
            _ => None,
        };
        notice.into_iter().chain(self.go_on()).collect()
    }

    fn go_on(&mut self) -> Vec<Notice> {
        let notices = self.save();
        self.begin_turn();
        notices
    }

    fn save(&mut self) -> Vec<Notice> {
        let game = if self.is_borrowed { Ok(()) } else { self.archive.save(&mut self.contest) };
        let series = self.archive.save_series(self.series());
        Vec::from_iter(game.and(series).err().map(Notice::Store))
    }

    /// Drops any thinking about an earlier position, and starts what this one needs.
    fn begin_turn(&mut self) {
        self.stopwatch.reset();
        for seat in Seat::BOTH {
            let player = self.contest.player(seat);
            if !self.computers.has(seat, player) {
                self.computers.seat(
                    seat,
                    player,
                    self.options.seed.wrapping_add(seat.index() as u64),
                );
            }
        }
        let due = Instant::now() + self.pace();
        self.thinking = self.waker.as_ref().zip(self.question()).map(|(waker, question)| {
            Job::spawn(waker, move |stop, report| {
                let reply = question.answer(stop);
                while Instant::now() < due && !stop.is_requested() {
                    std::thread::sleep(Duration::from_millis(10));
                }
                report(reply);
            })
        });
    }

    fn question(&self) -> Option<Question> {
        self.thinker()?;
        self.computers.ask(&self.contest, |seat| self.options.limits_for(&self.contest, seat))
    }

    /// The least time a move takes, so that a game between two computers can be watched.
    fn pace(&self) -> Duration {
        if self.players().iter().any(Player::is_human) {
            return Duration::ZERO;
        }
        let rules = self.series.rules;
        Duration::from_millis((3000 / (rules.width() * rules.height()) as u64).clamp(40, 250))
    }
}

/// X and O with a person on `side`, facing whoever played there if that was a computer.
pub fn seated_at(side: Side, players: &[Player; 2]) -> [Player; 2] {
    let mut players = players.clone();
    if !players[side.index()].is_human() {
        players.reverse();
    }
    if !players[side.index()].is_human() {
        players[side.index()] = Player::HUMAN;
    }
    players
}
