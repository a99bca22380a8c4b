//! The menu between games.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::game::Plain;
use super::keyboard::Typed;
use super::{help, opening, report};
use crate::app::{MessageSession, Notice, reminders, resumed, today};
use crate::net::by_message;
use crate::referee::player::Player;
use crate::referee::{Act, Contest};
use crate::store::{GameFile, Settings};
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, say};

const SCOPES: [Scope; 3] = [Scope::PlainMenu, Scope::Plain, Scope::Everywhere];

impl<W: Write> Plain<W> {
    /// Like [`Plain::run`], but a person at a terminal first gets their reminders. The output for a
    /// script or a screen reader is the same as that of `run`.
    pub fn welcome(&mut self, start: &Contest) -> io::Result<()> {
        let reminders = match self.console.is_at_terminal && !self.console.is_quiet {
            true => reminders(self.session.store(), today()),
            false => Vec::new(),
        };
        self.show_menu(start, &text::reminder::with_commands(self.console.lang, &reminders))
    }

    /// Shows the menu until the person quits. Every game starts from `start`.
    pub fn run(&mut self, start: &Contest) -> io::Result<()> {
        self.show_menu(start, &[])
    }

    /// Implements [`Plain::run`], with the lines `reminders` below the heading.
    fn show_menu(&mut self, start: &Contest, reminders: &[String]) -> io::Result<()> {
        let (lang, rules) = (self.console.lang, start.game().rules());
        self.console.print(format!("inarow: {}", text::game::board(lang, rules)))?;
        reminders.iter().try_for_each(|line| self.console.print(line))?;
        if let Some((saved, _)) =
            self.console.is_quiet.then(|| self.session.store().latest_unfinished()).flatten()
        {
            let board = text::game::board(lang, saved.record.game.rules());
            self.console.print(say!(lang, "plain.unfinished", board = board))?;
        }
        loop {
            self.console.print(lang.get("plain.menu"))?;
            self.console.print(lang.get("plain.choose"))?;
            let Typed::Line(line) = self.console.keyboard.next(None)? else { return Ok(()) };
            let action = match &*line {
                "0" => Some(Action::Quit),
                "1" => Some(Action::Play),
                word => Action::for_word(word, &SCOPES),
            };
            let notices = match action {
                Some(Action::Quit) => return Ok(()),
                Some(Action::Play | Action::Rematch) => self.start(start)?,
                Some(Action::ResumeSaved) => match self.resume(start)? {
                    Some(notices) => notices,
                    None => continue,
                },
                Some(Action::Undo) if self.can_take_back_the_end() => {
                    self.session.act(Act::TakeBack)
                }
                Some(action @ (Action::Review | Action::EveryMove)) => {
                    self.review(action)?;
                    continue;
                }
                Some(Action::Board) => {
                    let has_played = self.session.contest().has_begun();
                    let game = if has_played { self.game() } else { start.game() };
                    self.console.print(report::board(lang, game, &[]))?;
                    continue;
                }
                Some(Action::Help) => {
                    self.console.print(help::for_game(lang, rules, &self.session))?;
                    continue;
                }
                None if by_message::appears_in(&line) => {
                    match MessageSession::receive(self.session.store(), &line) {
                        Ok((message, notices)) => return self.play_by_message(message, &notices),
                        Err(refusal) => self.print_notices(&[refusal])?,
                    }
                    continue;
                }
                _ => {
                    self.console.print(lang.get("plain.not_a_choice"))?;
                    continue;
                }
            };
            if self.play_and_save(&notices)?.is_break() {
                return Ok(());
            }
        }
    }

    /// Plays the first game without showing the menu, and then shows the menu.
    pub fn run_at_once(&mut self, start: &Contest) -> io::Result<()> {
        let notices = self.start(start)?;
        if self.play_and_save(&notices)?.is_break() { Ok(()) } else { self.run(start) }
    }

    fn start(&mut self, start: &Contest) -> io::Result<Vec<Notice>> {
        self.begin(start.clone(), None)
    }

    /// Resumes the latest unfinished game, or returns `None` if there is none. It runs an external
    /// engine only if `start` names that engine, never just because the saved file does.
    fn resume(&mut self, start: &Contest) -> io::Result<Option<Vec<Notice>>> {
        let Some((saved, file)) = self.session.store().latest_unfinished() else {
            return self
                .console
                .print(self.console.lang.get("plain.nothing_to_resume"))
                .map(|()| None);
        };
        let settings = Settings { players: start.players(), ..Settings::default() };
        let (contest, notices) = resumed(&saved, &settings);
        self.print_notices(&notices)?;
        self.console.print(text::game::board(self.console.lang, contest.game().rules()))?;
        if self.console.is_quiet {
            self.console.print(report::stones(self.console.lang, contest.game()))?;
        }
        self.begin(contest, Some(file)).map(Some)
    }

    fn begin(&mut self, contest: Contest, file: Option<GameFile>) -> io::Result<Vec<Notice>> {
        let notices = self.session.start(contest, file);
        if let Some(heading) = opening::heading(self.console.lang, &self.session) {
            self.console.print(heading)?;
        } else if self.console.is_quiet {
            self.console.print(report::players(self.console.lang, &self.session))?;
        }
        report::auto_level(self.console.lang, &self.session)
            .map_or(Ok(()), |it| self.console.print(it))?;
        Ok(notices)
    }

    fn play_and_save(&mut self, notices: &[Notice]) -> io::Result<ControlFlow<()>> {
        self.print_notices(notices)?;
        let flow = self.play()?;
        let notices = self.session.local.stop_and_save();
        self.print_notices(&notices)?;
        // A person with a screen reader has no footer that would mention these words.
        if self.console.is_quiet && self.session.file().is_some() && notices.is_empty() {
            let is_over = self.session.contest().finish().is_some();
            self.console.print(self.console.lang.get(if is_over {
                "plain.review_tip"
            } else {
                "plain.resume_tip"
            }))?;
        }
        Ok(flow)
    }

    /// Returns true if the last game has ended and a person played in it.
    fn can_take_back_the_end(&self) -> bool {
        self.session.contest().finish().is_some()
            && self.session.players().iter().any(Player::is_human)
    }
}
