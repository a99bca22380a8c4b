//! The manager's side: asking an outside engine for its move in any game.

use std::time::Duration;

use super::dialogue::Dialogue;
use super::fault::{Failure, Fault};
use crate::ai::{Limits, Stop};
use crate::engine::clock::Clock;
use crate::engine::opening::{Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point};

/// An outside engine. It starts at its first move, and again after a fault.
pub struct Remote {
    command: String,
    dialogue: Option<Dialogue>,
    /// Until it has failed to answer `RESTART`.
    can_restart: bool,
    /// Whether it takes the stones of `SWAP2BOARD` only as `BOARD` has them, as Rapfi does.
    wants_fields: bool,
}

impl Remote {
    pub fn new(command: &str) -> Remote {
        Remote {
            command: command.to_owned(),
            dialogue: None,
            can_restart: true,
            wants_fields: false,
        }
    }

    /// A free point, which renju may yet forbid, and the time from the request to the reply.
    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Point, Duration), Failure> {
        self.ask(game, limits, clock, stop, |dialogue| dialogue.choose(game, limits, clock, stop))
    }

    /// Its steps of Swap2 up to the other's turn, with its first move if that belongs to them.
    pub fn open(
        &mut self,
        opening: &Opening,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
    ) -> Result<(Vec<OpeningAction>, Duration), Failure> {
        let is_choice = matches!(opening.task(), Some(Task::Choose(_)));
        if opening.rule() != OpeningRule::Swap2 || !(is_choice || opening.stones() == 0) {
            return Err(Fault::CannotOpen.into());
        }
        let ask = |remote: &mut Remote, with_fields| {
            remote.ask(opening.game(), limits, clock, stop, |it| {
                it.open_game(opening, with_fields, limits, clock, stop)
            })
        };
        match ask(self, self.wants_fields) {
            Err(refusal @ Failure { fault: Fault::Refused(_), .. })
                if is_choice && !self.wants_fields =>
            {
                let reply = ask(self, true);
                self.wants_fields = reply.is_ok();
                reply.or(Err(refusal))
            }
            reply => reply,
        }
    }

    fn ask<T>(
        &mut self,
        game: &Game,
        limits: &Limits,
        clock: Option<Clock>,
        stop: &Stop,
        request: impl FnOnce(&mut Dialogue) -> Result<T, Fault>,
    ) -> Result<T, Failure> {
        let mut dialogue = match self.dialogue.take().and_then(|it| self.reuse(it, game, stop)) {
            Some(dialogue) => dialogue,
            None => Dialogue::open(&self.command, game.rules(), limits, clock, stop)
                .map_err(|failure| Failure { is_at_start: true, ..failure })?,
        };
        let choice = request(&mut dialogue).map_err(|it| dialogue.explain(it))?;
        // An engine that does not know `YXSTOP` may yet answer it, out of step.
        self.dialogue = Some(dialogue).filter(|_| !stop.is_requested());
        Ok(choice)
    }

    /// The running engine, if it has this game or can be cleared for it. Many clear their board on
    /// nothing but `RESTART`, which keeps its size, so for any other the engine is started again.
    fn reuse(&mut self, mut dialogue: Dialogue, game: &Game, stop: &Stop) -> Option<Dialogue> {
        dialogue.let_breathe();
        if dialogue.can_follow(game) {
            return Some(dialogue);
        }
        if !self.can_restart || !dialogue.has_board_for(game.rules()) {
            return None;
        }
        let restarted = dialogue.restart(game.rules(), stop);
        self.can_restart = restarted.is_ok() || stop.is_requested();
        restarted.ok().map(|()| dialogue)
    }
}
