//! Asks an outside engine for its move in any game, starting or restarting the engine as needed.

use std::time::Duration;

use super::connection::Connection;
use super::error::{EngineError, EngineFailure};
use crate::ai::{Limits, Stop};
use crate::engine::clock::Clock;
use crate::engine::opening::{Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point};

/// An outside engine. Its process starts at the first request, and starts again after an error.
pub struct Remote {
    command: String,
    connection: Option<Connection>,
    /// Whether `RESTART` is worth trying. It becomes false once the engine has failed to answer
    /// one.
    can_restart: bool,
    /// Whether the engine needs the stones of `SWAP2BOARD` as `x,y,field`, as Rapfi does.
    wants_fields: bool,
}

impl Remote {
    pub fn new(command: &str) -> Remote {
        Remote {
            command: command.to_owned(),
            connection: None,
            can_restart: true,
            wants_fields: false,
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
            None => Connection::open(&self.command, game.rules(), limits, clock, stop)
                .map_err(|failure| EngineFailure { is_at_start: true, ..failure })?,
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
