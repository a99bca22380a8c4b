//! Asks an outside engine for its move in any game, starting or restarting the engine as needed.

use std::time::Duration;

use super::connection::Connection;
use super::error::{EngineError, EngineFailure};
use super::options::EngineOptions;
use super::thoughts::{Assessment, Opinion, Thoughts};
use crate::ai::{Limits, Stop};
use crate::engine::clock::Clock;
use crate::engine::opening::{Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point, Rules};

/// The time for the search that shows how an engine names its points.
const CALIBRATION_TIME: Duration = Duration::from_millis(150);

/// An outside engine. Its process starts at the first request, and starts again after an error.
pub struct Remote {
    command: String,
    options: EngineOptions,
    connection: Option<Connection>,
    /// Whether `RESTART` is worth trying. It becomes false once the engine has failed to answer
    /// one.
    can_restart: bool,
    /// Whether the engine needs the stones of `SWAP2BOARD` as `x,y,field`, as Rapfi does.
    wants_fields: bool,
    /// The symmetries that may turn the points in the engine's messages into ours. The list is
    /// empty until the engine has analysed.
    symmetries: Vec<usize>,
}

impl Remote {
    pub fn new(command: &str) -> Remote {
        Remote::with_options(command, EngineOptions::default())
    }

    pub fn with_options(command: &str, options: EngineOptions) -> Remote {
        Remote {
            command: command.to_owned(),
            options,
            connection: None,
            can_restart: true,
            wants_fields: false,
            symmetries: Vec::new(),
        }
    }

    /// Returns the engine's move and the time that it took. The point is free, but may be forbidden
    /// under renju.
    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Point, Duration), EngineFailure> {
        self.ask(game, limits, clock, stop, |connection| {
            connection.choose(game, limits, clock, stop)
        })
    }

    /// Takes what the engine said about its latest reply.
    pub fn take_assessment(&self) -> Assessment {
        self.connection.as_ref().map(|it| it.take_thoughts().assessment()).unwrap_or_default()
    }

    /// Starts the engine and ends it again, to see whether it accepts the board.
    pub fn check(
        mut self,
        rules: Rules,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(), EngineFailure> {
        self.ask(&Game::new(rules), limits, clock, stop, |_| Ok(()))
    }

    /// Returns the engine's move, with the evaluation and the line that it prints. Every call must
    /// be for the same board.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Opinion, EngineFailure> {
        if self.symmetries.is_empty() {
            self.symmetries.extend(0..game.rules().symmetries());
        }
        let (reply, thoughts) = self.think(game, limits, stop)?;
        // A move on an axis of the board does not show how the engine names its points, but its
        // move in a lopsided position does.
        let mut lopsided = Game::new(game.rules());
        let is_set_up =
            [(1, 3), (2, 4)].iter().all(|&(x, y)| lopsided.play(Point::clamped(x, y)).is_ok());
        if self.symmetries.len() > 1 && thoughts.has_line() && is_set_up {
            self.think(
                &lopsided,
                &Limits { time: Some(CALIBRATION_TIME), ..Limits::default() },
                stop,
            )?;
        }
        Ok(thoughts.opinion(game, reply, &self.symmetries))
    }

    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<(Point, Thoughts), EngineFailure> {
        let (reply, thoughts) = self.ask(game, limits, None, stop, |connection| {
            let (reply, _) = connection.choose(game, limits, None, stop)?;
            Ok((reply, connection.take_thoughts()))
        })?;
        thoughts.narrow(game, reply, &mut self.symmetries);
        Ok((reply, thoughts))
    }

    /// Returns the engine's actions in Swap2 up to the opponent's turn, and the time that they
    /// took. The actions include the engine's first move if it is part of the same reply.
    pub fn play_opening(
        &mut self,
        opening: &Opening,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Vec<OpeningAction>, Duration), EngineFailure> {
        let is_choice = matches!(opening.task(), Some(Task::Choose(_)));
        if opening.rule() != OpeningRule::Swap2 || !(is_choice || opening.stones() == 0) {
            return Err(EngineError::UnsupportedOpening.into());
        }
        let ask = |remote: &mut Remote, with_fields| {
            remote.ask(opening.game(), limits, clock, stop, |it| {
                it.play_swap2(opening, with_fields, limits, clock, stop)
            })
        };
        match ask(self, self.wants_fields) {
            Err(refusal @ EngineFailure { error: EngineError::Refused(_), .. })
                if is_choice && !self.wants_fields =>
            {
                let reply = ask(self, true);
                self.wants_fields = reply.is_ok();
                reply.or(Err(refusal))
            }
            reply => reply,
        }
    }

    /// Runs `request` on a connection that is ready for `game`. The connection is dropped after an
    /// error or a stop.
    fn ask<T>(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
        request: impl FnOnce(&mut Connection) -> Result<T, EngineError>,
    ) -> Result<T, EngineFailure> {
        let mut connection = match self.connection.take().and_then(|it| self.reuse(it, game, stop))
        {
            Some(connection) => connection,
            None => {
                Connection::open(&self.command, &self.options, game.rules(), limits, clock, stop)
                    .map_err(|failure| EngineFailure { is_at_start: true, ..failure })?
            }
        };
        let choice = request(&mut connection).map_err(|it| connection.explain(it))?;
        // An engine that does not know `YXSTOP` may still answer it, which would be mistaken for
        // the next reply.
        self.connection = Some(connection).filter(|_| !stop.is_requested());
        Ok(choice)
    }

    /// Returns the connection if its engine is following `game` or can be cleared for it.
    ///
    /// Many engines clear their board only on `RESTART`, which cannot change the size, so a
    /// different board needs a new process.
    fn reuse(
        &mut self,
        mut connection: Connection,
        game: &Game,
        stop: &Stop,
    ) -> Option<Connection> {
        connection.pause_after_move();
        if connection.can_follow(game) {
            return Some(connection);
        }
        if !self.can_restart || !connection.has_board_for(game.rules()) {
            return None;
        }
        let restarted = connection.restart(game.rules(), stop);
        self.can_restart = restarted.is_ok() || stop.is_requested();
        restarted.ok().map(|()| connection)
    }
}
