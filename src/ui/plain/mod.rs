//! The game as lines in and lines out, for pipes and screen readers.

pub mod board;
mod coaching;
mod console;
mod input;
mod keyboard;
mod menu;
mod network;
mod opening;
mod practice;
mod report;
mod study;
#[cfg(test)]
mod tests;
mod typeahead;

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

pub use console::Console;
use input::{Meaning, Unusable};
pub use keyboard::Keyboard;
use keyboard::Typed;
pub use study::Desk;

use crate::app::computer::{Failure, Fault};
use crate::app::{Notice, Session};
use crate::engine::opening::{Opening, OpeningError, Task};
use crate::engine::{Game, Rule, Rules};
use crate::referee::Decision;
use crate::ui::text::{self, safe, say, typed};

pub struct Plain<W> {
    pub console: Console<W>,
    pub session: Session,
}

/// The game as it was last printed.
#[derive(Default)]
struct Told {
    game: Option<Game>,
    /// How many of the moves are no news.
    moves: usize,
    steps: usize,
    is_over: bool,
}

impl Told {
    /// For a game that has yet to be printed, but not move by move.
    fn at(session: &Session) -> Told {
        let moves = session.contest().game().moves().len();
        Told { moves, steps: opening::steps(session), ..Told::default() }
    }
}

impl<W: Write> Plain<W> {
    /// Plays to the end of the game. It breaks if the person wants to leave the program.
    fn play(&mut self) -> io::Result<ControlFlow<()>> {
        let mut told = Told::at(&self.session);
        loop {
            self.tell_position(&mut told)?;
            if told.is_over {
                return Ok(Continue(()));
            }
            match self.session.local.let_computer_act() {
                Some(notices) => self.tell(&notices)?,
                None if self.let_person_act(None)?.is_break() => return Ok(Break(())),
                None => {}
            }
            if self.session.local.is_paused() {
                return self.console.print(self.console.lang.get("plain.stopped")).map(Continue);
            }
        }
    }

    /// Prints what has changed, and says whether anything has.
    fn tell_position(&mut self, told: &mut Told) -> io::Result<bool> {
        let (lang, game, is_over) =
            (self.console.lang, self.game(), self.session.contest().finish().is_some());
        let now = Told { game: Some(game.clone()), is_over, ..Told::at(&self.session) };
        let mut lines = opening::news(lang, &self.session, told.steps);
        let task = self.session.contest().opening_under_way().and_then(Opening::task);
        let has_stepped = now.steps != told.steps;
        if told.game != now.game {
            let is_back = (self.console.is_quiet || self.session.network().is_some())
                && told.moves > now.moves;
            lines.extend(is_back.then(|| say!(lang, "plain.taken_back")));
            // A friend's moves may come several at once.
            let earlier = (told.moves + 1..now.moves).map(|count| game.after(count));
            lines.extend(earlier.filter_map(|game| text::game::last_move(lang, &game)));
            lines.push(report::position(lang, &self.session, self.console.is_quiet));
        } else if has_stepped && task == Some(Task::Keep) && !self.console.is_quiet {
            // The offers are all there.
            lines.push(board::for_typing(game, self.session.contest().offers()));
        } else if now.is_over != told.is_over || (has_stepped && task != Some(Task::Offer)) {
            lines.push(report::standing(lang, &self.session));
        }
        *told = now;
        lines.iter().try_for_each(|line| self.console.print(line)).map(|()| !lines.is_empty())
    }

    /// A whole line, so that a program that reads lines sees it.
    fn prompt(&self, row: Option<usize>) -> String {
        let (lang, contest, rules) =
            (self.console.lang, self.session.contest(), self.game().rules());
        match (contest.awaiting(), row) {
            (Some((seat, Decision::Answer)), _) => {
                let side = contest.side(seat);
                say!(lang, "plain.offer.ask", side = side, foe = side.opponent())
            }
            (_, None) if let Some(prompt) = opening::prompt(lang, &self.session) => prompt,
            (_, Some(row)) => say!(lang, "plain.ask_column", row = row),
            (_, None) if self.console.is_quiet => say!(lang, "plain.ask_briefly"),
            (_, None) if self.session.network().is_some() => {
                say!(
                    lang,
                    if rules.has_gravity() { "friend.plain.drop" } else { "friend.plain.move" }
                )
            }
            (_, None) if rules.has_gravity() => say!(lang, "plain.ask_drop"),
            (_, None) => say!(lang, "plain.ask_move"),
        }
    }

    /// Reads a line and does what it says. `row` is the number that the line before gave.
    fn let_person_act(&mut self, row: Option<usize>) -> io::Result<ControlFlow<()>> {
        self.console.print(self.prompt(row))?;
        let line = loop {
            match self.console.keyboard.next(self.session.next_tick())? {
                Typed::Line(line) => break line,
                Typed::End => return Ok(Break(())),
                Typed::NothingYet => {}
            }
            if let Some(notices) = self.session.poll() {
                return self.tell(&notices).map(Continue);
            }
        };
        match self.obey(&line, row)? {
            Continue(Some(row)) => self.let_person_act(Some(row)),
            flow => Ok(flow.map_continue(drop)),
        }
    }

    /// Does what a narrowed line says. It goes on with the row that the line gave, if it gave only that.
    fn obey(
        &mut self,
        line: &str,
        row: Option<usize>,
    ) -> io::Result<ControlFlow<(), Option<usize>>> {
        let (lang, rules) = (self.console.lang, self.game().rules());
        let opening = self.session.contest().opening_under_way();
        let step = opening.and_then(|opening| typed::step(line, opening));
        let wish =
            step.map_or_else(|| input::parse(line, row, self.game()), |act| Ok(Meaning::Act(act)));
        // Where no stone is due, a word about rows and columns would be no help.
        let refused = opening.and_then(Opening::task).filter(|task| match task {
            Task::Place(_) | Task::Offer => false,
            Task::Keep => wish.is_err(),
            Task::Choose(_) | Task::Declare => matches!(wish, Ok(Meaning::Row(_)) | Err(_)),
        });
        match wish {
            _ if let Some(task) = refused => {
                self.tell(&[Notice::Refused(OpeningError::NotDue(task).into())])?
            }
            Ok(Meaning::Act(act)) => {
                let notices = self.session.act(act);
                self.tell(&notices)?;
            }
            Ok(Meaning::Row(row)) => return Ok(Continue(Some(row))),
            Ok(Meaning::Board) => self.console.print(report::board(
                lang,
                self.game(),
                self.session.contest().offers(),
            ))?,
            Ok(Meaning::Hint) => self.hint()?,
            Ok(Meaning::Review) => self.review()?,
            Ok(Meaning::Help) => self.help(rules)?,
            Ok(Meaning::Quit) => return Ok(Break(())),
            Err(why) => self.refuse(&why, line)?,
        }
        Ok(Continue(None))
    }

    fn game(&self) -> &Game {
        self.session.contest().game()
    }

    fn tell(&mut self, notices: &[Notice]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| {
            let words = text::notice::notice(self.console.lang, notice);
            match notice {
                // No later game would fare better, so this ends the program.
                Notice::EngineFailed(
                    _,
                    Failure {
                        fault: Fault::NotStarted(_) | Fault::NoGravity | Fault::CannotOpen,
                        ..
                    },
                ) => Err(io::Error::other(words)),
                _ => self.console.print(words),
            }
        })
    }

    fn help(&mut self, rules: Rules) -> io::Result<()> {
        self.console.print(text::game::goal(self.console.lang, rules))?;
        self.console.print(self.console.lang.get(if rules.has_gravity() {
            "help.plain_drop"
        } else {
            "help.plain"
        }))?;
        let is_visit = self.session.network().is_some();
        self.console.print(self.console.lang.get(if is_visit {
            "help.friend_words"
        } else {
            "help.plain_words"
        }))?;
        if rules.rule() == Rule::Renju {
            self.console.print(self.console.lang.get("opening.offer.word"))?;
        }
        let rule = self.session.contest().opening().map(Opening::rule);
        rule.map_or(Ok(()), |rule| {
            self.console.print(text::opening::explanation(self.console.lang, rule))
        })
    }

    fn refuse(&mut self, why: &Unusable, line: &str) -> io::Result<()> {
        let (lang, rules) = (self.console.lang, self.game().rules());
        self.console.print(match why {
            Unusable::Empty | Unusable::Other if rules.has_gravity() => {
                say!(lang, "plain.not_a_drop", text = safe(line))
            }
            Unusable::Empty => say!(lang, "plain.empty"),
            Unusable::NoSuchRow(row) => {
                say!(lang, "plain.no_such_row", row = safe(row), last = rules.height())
            }
            Unusable::NoSuchColumn(column) => {
                say!(lang, "plain.no_such_column", column = safe(column), last = rules.width())
            }
            Unusable::OffBoard => say!(lang, "game.illegal.off_board", point = safe(line)),
            Unusable::Other => say!(lang, "plain.not_a_move", text = safe(line)),
        })
    }
}
