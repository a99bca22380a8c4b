//! The game as lines in and lines out, for pipes and screen readers.

pub mod board;
mod input;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use input::{Request, Unusable};

use crate::ai::{Stop, Thinker};
use crate::coach;
use crate::engine::{Game, Point};
use crate::play::{Command, Notice, Session, Table};
use crate::player::{Fault, Player};
use crate::text::{self, Lang, safe, say};

pub struct Plain<R, W> {
    pub input: R,
    pub output: W,
    pub lang: Lang,
    pub table: Table,
}

impl<R: BufRead, W: Write> Plain<R, W> {
    /// Offers the menu until the person leaves. Every game starts from `start`.
    pub fn run(&mut self, start: &Session) -> io::Result<()> {
        let lang = self.lang;
        self.print(format!("inarow: {}", text::game::board(lang, start.game().rules())))?;
        loop {
            self.print(lang.get("plain.menu"))?;
            match self.ask(lang.get("plain.choose"))?.as_deref() {
                None | Some("0" | "q" | "quit" | "exit" | "退出") => return Ok(()),
                Some("1" | "play") => {
                    if self.play(start)?.is_break() {
                        return Ok(());
                    }
                }
                Some(line) if self.takes_back_the_end(line) => {
                    self.command(Command::Undo)?;
                    if self.play_on()?.is_break() {
                        return Ok(());
                    }
                }
                Some("help" | "?" | "帮助") => self.help(start.game())?,
                Some(_) => self.print(lang.get("plain.not_a_choice"))?,
            }
        }
    }

    /// Plays one game. It breaks if the person wants to leave the program.
    fn play(&mut self, start: &Session) -> io::Result<ControlFlow<()>> {
        let notices = self.table.start(start.clone(), None);
        self.tell(&notices)?;
        self.play_on()
    }

    /// Whether a line at the menu asks to undo a person's last move of a game that has just ended.
    fn takes_back_the_end(&self, line: &str) -> bool {
        self.game().to_move().is_none()
            && self.table.session().seats().contains(&Player::Human)
            && input::parse(line, None, self.game().rules()) == Ok(Request::Undo)
    }

    fn play_on(&mut self) -> io::Result<ControlFlow<()>> {
        loop {
            self.show()?;
            if self.game().to_move().is_none() {
                return Ok(Continue(()));
            }
            match self.table.wait() {
                Some(notices) => self.tell(&notices)?,
                None if self.take_turn()?.is_break() => return Ok(Break(())),
                None => {}
            }
            if self.table.session().is_paused() {
                return self.print(self.lang.get("plain.stopped")).map(Continue);
            }
        }
    }

    /// Reads lines until one changes the board.
    fn take_turn(&mut self) -> io::Result<ControlFlow<()>> {
        let (lang, before) = (self.lang, self.game().clone());
        let mut row: Option<usize> = None;
        while *self.game() == before {
            let prompt = match row {
                Some(row) => say!(lang, "plain.ask_column", row = row),
                None => say!(lang, "plain.ask_move"),
            };
            let Some(line) = self.ask(&prompt)? else { return Ok(Break(())) };
            match input::parse(&line, row.take(), before.rules()) {
                Ok(Request::Place(point)) => self.command(Command::Place(point))?,
                Ok(Request::Row(number)) => row = Some(number),
                Ok(Request::Undo) => self.command(Command::Undo)?,
                Ok(Request::Redo) => self.command(Command::Redo)?,
                Ok(Request::Hint) => self.hint()?,
                Ok(Request::Help) => self.help(&before)?,
                Ok(Request::Quit) => return Ok(Break(())),
                Err(why) => self.refuse(&why, &line)?,
            }
        }
        Ok(Continue(()))
    }

    fn game(&self) -> &Game {
        self.table.session().game()
    }

    fn command(&mut self, command: Command) -> io::Result<()> {
        let notices = self.table.command(command);
        self.tell(&notices)
    }

    fn tell(&mut self, notices: &[Notice]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| {
            let words = text::notice::notice(self.lang, notice);
            match notice {
                // No later game would fare better, so this ends the program.
                Notice::EngineFailed(_, Fault::NotStarted(_)) => Err(io::Error::other(words)),
                _ => self.print(words),
            }
        })
    }

    fn show(&mut self) -> io::Result<()> {
        let (lang, game) = (self.lang, self.game());
        let mut lines = vec![String::new(), board::framed(game)];
        let forbidden: Vec<String> = game.forbidden().map(|(point, _)| point.to_string()).collect();
        if !forbidden.is_empty() {
            lines.push(say!(lang, "plain.forbidden", points = forbidden.join(" ")));
        }
        if let Some(sentence) = text::game::last_move(lang, game) {
            let place = game.moves().last().and_then(|turn| turn.point());
            lines.push(sentence + &place.map_or(String::new(), |point| self.in_numbers(point)));
        }
        lines.push(text::game::status(lang, game));
        self.print(lines.join("\n"))
    }

    fn in_numbers(&self, point: Point) -> String {
        let row = self.game().rules().height() - point.row();
        say!(self.lang, "plain.in_numbers", row = row, column = point.column() + 1)
    }

    fn hint(&mut self) -> io::Result<()> {
        let (budget, stop) = (self.table.budget, Stop::default());
        let mut thinker = Thinker::new(budget.seed);
        let hint = coach::hint(&mut thinker, self.game(), &budget.coach_limits(), &stop);
        hint.map_or(Ok(()), |hint| self.print(text::coach::hint(self.lang, &hint)))
    }

    fn help(&mut self, game: &Game) -> io::Result<()> {
        self.print(text::game::goal(self.lang, game.rules()))?;
        self.print(self.lang.get("plain.help"))
    }

    fn refuse(&mut self, why: &Unusable, line: &str) -> io::Result<()> {
        let (lang, rules) = (self.lang, self.game().rules());
        self.print(match why {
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

    /// A prompt is a whole line, so that a program that reads lines sees it.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.print(prompt)?;
        input::next_line(&mut self.input)
    }
}
