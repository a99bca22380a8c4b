//! The menu between games.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::keyboard::Typed;
use super::{Plain, input, opening, report};
use crate::app::{Notice, resumed};
use crate::referee::player::Player;
use crate::referee::{Act, Contest};
use crate::store::{GameFile, Settings};
use crate::ui::text::{self, say, typed};

impl<W: Write> Plain<W> {
    /// Offers the menu until the person leaves. Every game starts from `start`.
    pub fn run(&mut self, start: &Contest) -> io::Result<()> {
        let (lang, rules) = (self.console.lang, start.game().rules());
        self.console.print(format!("inarow: {}", text::game::board(lang, rules)))?;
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
            let notices = match &*line {
                line if line == "0" || typed::is_quit(line) => return Ok(()),
                "1" | "play" => self.start(start)?,
                "resume" | "继续" => match self.resume(start)? {
                    Some(notices) => notices,
                    None => continue,
                },
                line if typed::is_review(line) => {
                    self.review()?;
                    continue;
                }
                line if input::is_board(line) => {
                    let has_played = self.session.contest().has_begun();
                    self.console.print(report::board(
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
                    self.console.print(lang.get("plain.not_a_choice"))?;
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
        self.begin(start.clone(), None)
    }

    /// Takes up the latest unfinished game. Only an engine that `start` names may sit in it.
    fn resume(&mut self, start: &Contest) -> io::Result<Option<Vec<Notice>>> {
        let Some((saved, file)) = self.session.store().latest_unfinished() else {
            return self
                .console
                .print(self.console.lang.get("plain.nothing_to_resume"))
                .map(|()| None);
        };
        let usual = Settings { players: start.players(), ..Settings::default() };
        let (contest, notices) = resumed(&saved, &usual);
        self.tell(&notices)?;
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
        self.tell(notices)?;
        let flow = self.play()?;
        let notices = self.session.local.stop_and_save();
        self.tell(&notices)?;
        // Someone who listens has no footer to find these words in.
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

    /// Whether a line at the menu asks to undo the end of a person's game.
    fn takes_back_the_end(&self, line: &str) -> bool {
        self.session.contest().finish().is_some()
            && self.session.players().iter().any(Player::is_human)
            && typed::act(line) == Some(Act::TakeBack)
    }
}
