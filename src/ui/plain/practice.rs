//! Puzzles and the course, as lines.

use std::io::{self, Write};

use super::input::{self, Meaning};
use super::keyboard::Typed;
use super::{Console, report};
use crate::ai::{Stop, Thinker};
use crate::app::{Practice, finish_step, next_step};
use crate::coach::{Answer, Attempt, COURSE, Exercise, Feedback};
use crate::engine::{Game, Point};
use crate::record::list;
use crate::referee::Act;
use crate::store::Store;
use crate::ui::text::{self, practice as words, safe, say};

enum Entered {
    Move(Point),
    Hint,
    Solution,
    Threat,
    Next,
    Quit,
}

impl<W: Write> Console<W> {
    /// One puzzle after another, until the person leaves.
    pub fn puzzles(&mut self, mut practice: Practice) -> io::Result<()> {
        while self.puzzle(&mut practice)? {
            let rating =
                say!(self.lang, "screen.puzzle.rating", rating = practice.progress.rating());
            self.print(format!("{rating}\n{}\n", words::streak(self.lang, &practice)))?;
            practice.next();
        }
        Ok(())
    }

    /// Says whether to go on to another.
    fn puzzle(&mut self, practice: &mut Practice) -> io::Result<bool> {
        while practice.is_unchecked {
            self.print(say!(self.lang, "screen.puzzle.checking"))?;
            let checked = practice.puzzle.checked(&Stop::default());
            if checked.is_none() {
                self.print(say!(self.lang, "practice.puzzle.dropped"))?;
            }
            self.report(practice.finish_check(checked))?;
        }
        let (lang, puzzle) = (self.lang, practice.puzzle.clone());
        let mut attempt = Attempt::new(&puzzle);
        self.print(text::game::board(lang, puzzle.game.rules()))?;
        self.print(self.position(&puzzle.game))?;
        self.print(format!("{}\n{}", words::about(lang, practice), words::task(lang, &puzzle)))?;
        let prompt = if puzzle.theme.is_defence() {
            "practice.puzzle.ask_defence"
        } else {
            "practice.puzzle.ask"
        };
        loop {
            let (said, result) = match self.ask(attempt.game(), prompt)? {
                Entered::Quit => return Ok(false),
                Entered::Next => return Ok(true),
                Entered::Hint => (
                    say!(lang, "screen.puzzle.hinted", point = list::join(attempt.next_move())),
                    Some(false),
                ),
                Entered::Threat if puzzle.theme.is_defence() => {
                    let foe = puzzle.side().opponent();
                    (
                        say!(
                            lang,
                            "practice.puzzle.threat_line",
                            foe = foe,
                            moves = list::join(puzzle.threat())
                        ),
                        None,
                    )
                }
                Entered::Threat => (words::task(lang, &puzzle), None),
                Entered::Solution
                    if let Some(holds) = words::holds(lang, &puzzle, attempt.solution()) =>
                {
                    (holds, Some(false))
                }
                Entered::Solution => (
                    say!(lang, "practice.puzzle.solution", moves = list::join(attempt.solution())),
                    Some(false),
                ),
                Entered::Move(point) => {
                    match attempt.answer(&mut Thinker::new(0), point, &Stop::default()) {
                        Ok(Answer::Solved) => break,
                        Ok(Answer::Right { reply }) => (
                            say!(
                                lang,
                                "screen.puzzle.right",
                                side = puzzle.side().opponent(),
                                point = reply
                            ),
                            None,
                        ),
                        Ok(Answer::Wrong { refutation }) => {
                            let mut said = vec![words::wrong(lang, &puzzle, point, &refutation)];
                            if !refutation.is_empty() {
                                let moves = list::join(refutation);
                                said.push(say!(lang, "practice.puzzle.refutation", moves = moves));
                            }
                            (lang.paragraph(&said), Some(false))
                        }
                        Err(why) => (text::game::illegal(lang, why), None),
                    }
                }
            };
            self.print(said)?;
            self.report(result.and_then(|solved| practice.record(solved)))?;
        }
        self.print(list::join(
            [say!(lang, "screen.puzzle.solved")].into_iter().chain(words::holds(
                lang,
                &puzzle,
                attempt.solution(),
            )),
        ))?;
        self.report(practice.record(true)).map(|()| true)
    }

    /// From the first step that is not done.
    pub fn course(&mut self, store: &Store) -> io::Result<()> {
        let (lang, (first, trouble)) = (self.lang, next_step(store, false));
        self.report(trouble)?;
        for (at, step) in (1..).zip(&COURSE).skip(first) {
            let (mut exercise, [title, task, done]) =
                (Exercise::new(step), words::topic(lang, step.topic));
            self.print(format!(
                "{}: {title}",
                say!(lang, "practice.course.title", at = at, of = COURSE.len())
            ))?;
            self.print(format!("{}\n{task}", self.position(exercise.game())))?;
            loop {
                let said = match self.ask(exercise.game(), "practice.course.ask")? {
                    Entered::Quit => return Ok(()),
                    Entered::Next => break,
                    Entered::Hint | Entered::Solution | Entered::Threat => say!(
                        lang,
                        "screen.puzzle.hinted",
                        point = list::join(exercise.answers().first())
                    ),
                    Entered::Move(point) => match exercise.answer(point) {
                        Ok(Feedback::Done) => {
                            self.print(format!("{done}\n"))?;
                            break self.report(finish_step(store, step))?;
                        }
                        Ok(Feedback::GoOn(reply)) => words::go_on(lang, &exercise, reply),
                        Ok(Feedback::Missed(does)) => words::missed(lang, &exercise, point, &does),
                        Err(why) => text::game::illegal(lang, why),
                    },
                };
                self.print(said)?;
            }
        }
        self.print(say!(lang, "practice.course.finished"))
    }

    fn ask(&mut self, game: &Game, prompt: &'static str) -> io::Result<Entered> {
        loop {
            self.print(self.lang.get(prompt))?;
            let Typed::Line(line) = self.keyboard.next(None)? else { return Ok(Entered::Quit) };
            match (&*line, input::parse(&line, None, game)) {
                ("next" | "下一题", _) => return Ok(Entered::Next),
                ("threat" | "威胁", _) => return Ok(Entered::Threat),
                (_, Ok(Meaning::Help)) => self.print(self.lang.get("plain.points"))?,
                ("solution" | "答案", _) => return Ok(Entered::Solution),
                (_, Ok(Meaning::Act(Act::Place(point)))) => return Ok(Entered::Move(point)),
                (_, Ok(Meaning::Hint)) => return Ok(Entered::Hint),
                (_, Ok(Meaning::Quit)) => return Ok(Entered::Quit),
                (_, Ok(Meaning::Board)) => self.print(report::board(self.lang, game, &[]))?,
                _ => self.print(say!(self.lang, "game.not_a_point", text = safe(&line)))?,
            }
        }
    }

    fn position(&self, game: &Game) -> String {
        if self.is_quiet {
            report::stones(self.lang, game)
        } else {
            report::board(self.lang, game, &[])
        }
    }
}
