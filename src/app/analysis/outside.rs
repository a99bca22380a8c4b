//! Asks an outside engine what it thinks of a position.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::ai::{Limits, Stop};
use crate::app::job::Job;
use crate::engine::Game;
use crate::gomocup::{EngineFailure, Opinion, Remote};
use crate::referee::player::Player;
use crate::sys::mutex::lock;
use crate::sys::waker::Waker;

/// The time for the engine's first answer. It gets twice as long for each further answer, which
/// works with every engine, since the protocol has no command for an endless search.
const FIRST_TIME: Duration = Duration::from_millis(250);
const MAX_TIME: Duration = Duration::from_secs(3600);
/// How long a position must stay on the board before the engine is asked.
const SETTLING_TIME: Duration = Duration::from_millis(150);

/// An outside engine that analyses in the background.
pub struct OutsideAnalysis {
    pub name: String,
    remote: Arc<Mutex<Remote>>,
    running: Option<(Game, Job<Result<Opinion, EngineFailure>>)>,
    /// The engine's latest answer for the current position.
    pub opinion: Option<Opinion>,
}

/// Asks the engine that `command` starts once, on this thread.
pub fn outside_opinion(
    command: &str,
    game: &Game,
    limits: &Limits,
) -> Result<Opinion, EngineFailure> {
    Remote::new(command).analyse(game, limits, &Stop::default())
}

impl OutsideAnalysis {
    pub fn new(command: &str) -> OutsideAnalysis {
        let (name, remote) = (Player::Engine(command.to_owned()).name(), Remote::new(command));
        OutsideAnalysis { name, remote: Mutex::new(remote).into(), running: None, opinion: None }
    }

    pub fn pause(&mut self) {
        (self.running, self.opinion) = (None, None);
    }

    /// Keeps the engine on `game`, and takes its answers.
    pub fn poll(&mut self, game: &Game, waker: &Waker) -> Result<(), EngineFailure> {
        if self.running.as_ref().is_none_or(|(asked, _)| asked != game) {
            self.opinion = None;
            self.running = game.to_move().map(|_| (game.clone(), self.start(game.clone(), waker)));
        }
        if let Some(answer) = self.running.as_ref().and_then(|(_, job)| job.latest()) {
            self.opinion = Some(answer?);
        }
        Ok(())
    }

    fn start(&self, game: Game, waker: &Waker) -> Job<Result<Opinion, EngineFailure>> {
        let remote = Arc::clone(&self.remote);
        Job::spawn(waker, move |stop, report| {
            std::thread::sleep(SETTLING_TIME);
            let times = std::iter::successors(Some(FIRST_TIME), |&time| Some(2 * time));
            for time in times.take_while(|&time| time <= MAX_TIME && !stop.is_requested()) {
                let limits = Limits { time: Some(time), ..Limits::default() };
                let answer = lock(&remote).analyse(&game, &limits, stop);
                let has_failed = answer.is_err();
                report(answer);
                if has_failed {
                    return;
                }
            }
        })
    }
}
