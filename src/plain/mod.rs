//! The game as lines in and lines out, for pipes and screen readers.

pub mod board;
mod input;
mod keyboard;
mod opening;
mod practice;
mod report;
mod study;
#[cfg(test)]
mod tests;
mod typeahead;
mod visit;

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use input::{Unusable, Wish};
pub use keyboard::Keyboard;
use keyboard::Typed;
pub use practice::Tutor;
pub use study::Desk;

use crate::ai::{Stop, Thinker};
use crate::coach;
use crate::computer::{Failure, Fault};
use crate::contest::{Act, Contest, Decision};
use crate::engine::{Game, Rule, Rules};
use crate::opening::{Objection, Opening, Task};
use crate::play::{Notice, Session, Visit};
use crate::player::Player;
use crate::text::{self, Lang, safe, say, typed};

pub struct Plain<W> {
    pub keyboard: Keyboard,
    pub output: W,
    pub lang: Lang,
    /// For screen readers: it tells of threats, and prints the board only when asked.
    pub is_quiet: bool,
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
    /// Offers the menu until the person leaves. Every game starts from `start`.
    pub fn run(&mut self, start: &Contest) -> io::Result<()> {
        let (lang, rules) = (self.lang, start.game().rules());
        self.print(format!("inarow: {}", text::game::board(lang, rules)))?;
        loop {
            self.print(lang.get("plain.menu"))?;
            self.print(lang.get("plain.choose"))?;
            let Typed::Line(line) = self.keyboard.next(None)? else { return Ok(()) };
            let notices = match &*line {
                "0" | "q" | "quit" | "exit" | "退出" => return Ok(()),
                "1" | "play" => self.start(start)?,
                line if input::is_board(line) => {
                    let has_played = self.session.contest().has_begun();
                    self.print(report::board(
                        lang,
                        if has_played { self.game() } else { start.game() },
                        &[],
                    ))?;
                    continue;
                }
                line if self.takes_back_the_end(line) => self.session.act(Act::TakeBack),
                line if typed::is_help(line) => {
                    self.help(rules)?;
                    continue;
                }
                _ => {
                    self.print(lang.get("plain.not_a_choice"))?;
                    continue;
                }
            };
            if self.play_and_save(&notices)?.is_break() {
                return Ok(());
            }
        }
    }

    /// Plays the game without asking first, and then offers the menu.
    pub fn run_at_once(&mut self, start: &Contest) -> io::Result<()> {
        let notices = self.start(start)?;
        if self.play_and_save(&notices)?.is_break() { Ok(()) } else { self.run(start) }
    }

    fn start(&mut self, start: &Contest) -> io::Result<Vec<Notice>> {
        let notices = self.session.start(start.clone(), None);
        if let Some(heading) = opening::heading(self.lang, &self.session) {
            self.print(heading)?;
        } else if self.is_quiet {
            self.print(report::players(self.lang, &self.session))?;
        }
        report::auto_level(self.lang, &self.session).map_or(Ok(()), |it| self.print(it))?;
        Ok(notices)
    }

    fn play_and_save(&mut self, notices: &[Notice]) -> io::Result<ControlFlow<()>> {
        self.tell(notices)?;
        if self.play()?.is_continue() {
            return Ok(Continue(()));
        }
        let notices = self.session.stop_and_save();
        self.tell(&notices).map(Break)
    }

    /// Whether a line at the menu asks to undo the end of a person's game.
    fn takes_back_the_end(&self, line: &str) -> bool {
        self.session.contest().finish().is_some()
            && self.session.players().iter().any(Player::is_human)
            && typed::act(line) == Some(Act::TakeBack)
    }

    /// Plays to the end of the game. It breaks if the person wants to leave the program.
    fn play(&mut self) -> io::Result<ControlFlow<()>> {
        let mut told = Told::at(&self.session);
        loop {
            self.tell_position(&mut told)?;
            if told.is_over {
                return Ok(Continue(()));
            }
            match self.session.let_computer_act() {
                Some(notices) => self.tell(&notices)?,
                None if self.let_person_act(None)?.is_break() => return Ok(Break(())),
                None => {}
            }
            if self.session.is_paused() {
                return self.print(self.lang.get("plain.stopped")).map(Continue);
            }
        }
    }

    /// Prints what has changed, and says whether anything has.
    fn tell_position(&mut self, told: &mut Told) -> io::Result<bool> {
        let (lang, game, is_over) =
            (self.lang, self.game(), self.session.contest().finish().is_some());
        let now = Told { game: Some(game.clone()), is_over, ..Told::at(&self.session) };
        let mut lines = opening::news(lang, &self.session, told.steps);
        let task = self.session.contest().opening_under_way().and_then(Opening::task);
        let has_stepped = now.steps != told.steps;
        if told.game != now.game {
            let is_back =
                (self.is_quiet || self.session.visit().is_some()) && told.moves > now.moves;
            lines.extend(is_back.then(|| say!(lang, "plain.taken_back")));
            // A friend's moves may come several at once.
            let earlier = (told.moves + 1..now.moves).map(|count| game.after(count));
            lines.extend(earlier.filter_map(|game| text::game::last_move(lang, &game)));
            lines.push(report::position(lang, &self.session, self.is_quiet));
        } else if has_stepped && task == Some(Task::Keep) && !self.is_quiet {
            // The offers are all there.
            lines.push(board::for_typing(game, self.session.contest().offers()));
        } else if now.is_over != told.is_over || (has_stepped && task != Some(Task::Offer)) {
            lines.push(report::standing(lang, &self.session));
        }
        *told = now;
        lines.iter().try_for_each(|line| self.print(line)).map(|()| !lines.is_empty())
    }

    /// A whole line, so that a program that reads lines sees it.
    fn prompt(&self, row: Option<usize>) -> String {
        let (lang, contest, rules) = (self.lang, self.session.contest(), self.game().rules());
        match (contest.awaiting(), row) {
            (Some((seat, Decision::Answer)), _) => {
                let side = contest.side(seat);
                say!(lang, "plain.offer.ask", side = side, foe = side.opponent())
            }
            (_, None) if let Some(prompt) = opening::prompt(lang, &self.session) => prompt,
            (_, Some(row)) => say!(lang, "plain.ask_column", row = row),
            (_, None) if self.is_quiet => say!(lang, "plain.ask_briefly"),
            (_, None) if self.session.visit().is_some() => {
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
        self.print(self.prompt(row))?;
        let line = loop {
            match self.keyboard.next(self.session.next_tick())? {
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
        let (lang, rules) = (self.lang, self.game().rules());
        let opening = self.session.contest().opening_under_way();
        let step = opening.and_then(|opening| typed::step(line, opening));
        let wish =
            step.map_or_else(|| input::parse(line, row, self.game()), |act| Ok(Wish::Act(act)));
        // Where no stone is due, a word about rows and columns would be no help.
        let refused = opening.and_then(Opening::task).filter(|task| match task {
            Task::Place(_) | Task::Offer => false,
            Task::Keep => wish.is_err(),
            Task::Choose(_) | Task::Declare => matches!(wish, Ok(Wish::Row(_)) | Err(_)),
        });
        match wish {
            _ if let Some(task) = refused => {
                self.tell(&[Notice::Refused(Objection::NotDue(task).into())])?
            }
            Ok(Wish::Act(act)) => {
                let notices = self.session.act(act);
                self.tell(&notices)?;
            }
            Ok(Wish::Row(row)) => return Ok(Continue(Some(row))),
            Ok(Wish::Board) => {
                self.print(report::board(lang, self.game(), self.session.contest().offers()))?
            }
            Ok(Wish::Hint) => self.hint()?,
            Ok(Wish::Help) => self.help(rules)?,
            Ok(Wish::Quit) => return Ok(Break(())),
            Err(why) => self.refuse(&why, line)?,
        }
        Ok(Continue(None))
    }

    fn game(&self) -> &Game {
        self.session.contest().game()
    }

    fn tell(&mut self, notices: &[Notice]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| {
            let words = text::notice::notice(self.lang, notice);
            match notice {
                // No later game would fare better, so this ends the program.
                Notice::EngineFailed(
                    _,
                    Failure {
                        fault: Fault::NotStarted(_) | Fault::NoGravity | Fault::CannotOpen,
                        ..
                    },
                ) => Err(io::Error::other(words)),
                _ => self.print(words),
            }
        })
    }

    fn hint(&mut self) -> io::Result<()> {
        if self.session.visit().is_some_and(Visit::is_under_way) {
            return self.print(self.lang.get("friend.plain.no_hint"));
        }
        let (notices, options) = (self.session.note_assistance(), self.session.options);
        self.tell(&notices)?;
        let (mut thinker, stop) = (Thinker::new(options.seed), Stop::default());
        if let Some(opening) = self.session.contest().opening_under_way() {
            let hint = coach::opening_hint(&mut thinker, opening, &options.coach_limits(), &stop);
            return hint.map_or(Ok(()), |hint| self.print(text::opening::hint(self.lang, &hint)));
        }
        let hint = coach::hint(&mut thinker, self.game(), &options.coach_limits(), &stop);
        hint.map_or(Ok(()), |hint| self.print(text::coach::hint(self.lang, &hint)))
    }

    fn help(&mut self, rules: Rules) -> io::Result<()> {
        self.print(text::game::goal(self.lang, rules))?;
        self.print(self.lang.get(if rules.has_gravity() {
            "help.plain_drop"
        } else {
            "help.plain"
        }))?;
        let is_visit = self.session.visit().is_some();
        self.print(self.lang.get(if is_visit { "help.friend_words" } else { "help.plain_words" }))?;
        if rules.rule() == Rule::Renju {
            self.print(self.lang.get("opening.offer.word"))?;
        }
        let rule = self.session.contest().opening().map(Opening::rule);
        rule.map_or(Ok(()), |rule| self.print(text::opening::explanation(self.lang, rule)))
    }

    fn refuse(&mut self, why: &Unusable, line: &str) -> io::Result<()> {
        let (lang, rules) = (self.lang, self.game().rules());
        self.print(match why {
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

    fn print(&mut self, line: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.output, "{}", line.as_ref())?;
        self.output.flush()
    }
}
