//! Puzzles and the course in plain mode.

use std::io::{self, Write};

use super::console::Console;
use super::input::{self, Meaning};
use super::keyboard::Typed;
use super::{help, report};
use crate::ai::Stop;
use crate::app::{Lesson, Practice};
use crate::coach::{Answer, COURSE, Feedback};
use crate::engine::{Game, Point};
use crate::record::list;
use crate::referee::Act;
use crate::store::{Store, StoreError};
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, Lang, practice as words, safe, say};

const PUZZLE_SCOPES: &[Scope] = &[Scope::Puzzle, Scope::Plain, Scope::Everywhere];
const COURSE_SCOPES: &[Scope] = &[Scope::Course, Scope::Puzzle, Scope::Plain, Scope::Everywhere];

/// A line that a puzzle or a step of the course must respond to.
enum Entered {
    Move(Point),
    Action(Action),
}

/// Where the user goes from a puzzle or from a step of the course.
enum Exit {
    Next,
    /// The previous step of the course, or the start of the same puzzle.
    Back,
    DailyPuzzle,
    Quit,
}

impl<W: Write> Console<W> {
    /// Sets one puzzle after another, until the person quits.
    pub fn puzzles(&mut self, mut practice: Practice) -> io::Result<()> {
        loop {
            match self.puzzle(&mut practice)? {
                Exit::Next => {
                    let rating = say!(
                        self.lang,
                        "screen.puzzle.rating",
                        rating = practice.progress.rating()
                    );
                    self.print(format!("{rating}\n{}\n", words::streak(self.lang, &practice)))?;
                    practice.next();
                }
                Exit::Back => practice.restart(),
                Exit::DailyPuzzle => practice.go_to_daily(),
                Exit::Quit => return Ok(()),
            }
        }
    }

    /// Runs the current puzzle until it is solved or the user leaves it.
    fn puzzle(&mut self, practice: &mut Practice) -> io::Result<Exit> {
        while practice.is_unchecked {
            self.print(say!(self.lang, "screen.puzzle.checking"))?;
            let checked = practice.puzzle.checked(&Stop::default());
            if checked.is_none() {
                self.print(say!(self.lang, "practice.puzzle.dropped"))?;
            }
            self.report(practice.finish_check(checked))?;
        }
        let (lang, puzzle) = (self.lang, practice.puzzle.clone());
        self.print(text::game::board(lang, puzzle.game.rules()))?;
        self.print(self.position(&puzzle.game))?;
        self.print(format!(
            "{}\n{}",
            words::about(lang, practice),
            words::task(lang.plain(), &puzzle)
        ))?;
        let prompt = if puzzle.theme.is_defence() {
            "practice.puzzle.ask_defence"
        } else {
            "practice.puzzle.ask"
        };
        loop {
            let (message, error) = match self.ask(practice.game(), prompt, PUZZLE_SCOPES)? {
                Entered::Action(Action::Quit) => return Ok(Exit::Quit),
                Entered::Action(Action::NextPuzzle) => return Ok(Exit::Next),
                Entered::Action(Action::RestartPuzzle) => return Ok(Exit::Back),
                Entered::Action(Action::DailyPuzzle) => return Ok(Exit::DailyPuzzle),
                Entered::Action(Action::Hint) => {
                    let (point, error) = practice.hint();
                    (hinted(lang, point), error)
                }
                Entered::Action(Action::ShowThreat) => (threat(lang, practice), None),
                Entered::Action(Action::Solution) => solution(lang, practice),
                Entered::Action(_) => (say!(lang, "game.word_not_here"), None),
                Entered::Move(point) => {
                    let (answer, error) = match practice.submit(point) {
                        Ok(pending) => practice.apply(pending.judge(&Stop::default())),
                        Err(why) => (Err(why), None),
                    };
                    self.print(match &answer {
                        Ok(answer) => verdict(lang, practice, point, answer),
                        Err(why) => text::game::illegal(lang.plain(), *why),
                    })?;
                    self.report(error)?;
                    if answer == Ok(Answer::Solved) {
                        return Ok(Exit::Next);
                    }
                    continue;
                }
            };
            self.print(message)?;
            self.report(error)?;
        }
    }

    /// Runs the course from its first unfinished step, until it ends or the user quits.
    pub fn course(&mut self, store: &Store) -> io::Result<()> {
        let (mut lesson, error) = Lesson::resume(store, None);
        self.report(error)?;
        loop {
            lesson = match self.lesson(&mut lesson)? {
                Exit::Next if let Some(next) = lesson.next() => next,
                Exit::Next => {
                    return self.print(say!(self.lang.plain(), "practice.course.finished"));
                }
                Exit::Back => lesson.previous(),
                Exit::DailyPuzzle | Exit::Quit => return Ok(()),
            };
        }
    }

    /// Runs one step of the course until it is done or the user leaves it.
    fn lesson(&mut self, lesson: &mut Lesson) -> io::Result<Exit> {
        let lang = self.lang;
        let [title, task, done] = words::topic(lang.plain(), lesson.step().topic);
        let heading =
            say!(lang.plain(), "practice.course.title", at = lesson.number(), of = COURSE.len());
        self.print(format!("{heading}: {title}"))?;
        self.print(format!("{}\n{task}", self.position(lesson.exercise().game())))?;
        while !lesson.is_done() {
            let (message, error) =
                match self.ask(lesson.exercise().game(), "practice.course.ask", COURSE_SCOPES)? {
                    Entered::Action(Action::Quit) => return Ok(Exit::Quit),
                    Entered::Action(Action::NextStep) => break,
                    Entered::Action(Action::PreviousStep) => return Ok(Exit::Back),
                    Entered::Action(Action::Hint | Action::Solution | Action::ShowThreat) => {
                        (hinted(lang, lesson.hint()), None)
                    }
                    Entered::Action(_) => (say!(lang, "game.word_not_here"), None),
                    Entered::Move(point) => match lesson.answer(point) {
                        Ok((Feedback::Done, error)) => (format!("{done}\n"), error),
                        Ok((Feedback::GoOn(reply), error)) => {
                            (words::go_on(lang.plain(), lesson.exercise(), reply), error)
                        }
                        Ok((Feedback::Missed(reason), error)) => {
                            (words::missed(lang.plain(), lesson.exercise(), point, &reason), error)
                        }
                        Err(why) => (text::game::illegal(lang.plain(), why), None),
                    },
                };
            self.print(message)?;
            self.report(error)?;
        }
        Ok(Exit::Next)
    }

    /// Prompts until a line needs a response. It answers `board`, `help` and bad lines itself.
    fn ask(&mut self, game: &Game, prompt: &'static str, scopes: &[Scope]) -> io::Result<Entered> {
        loop {
            self.print(help::practice_prompt(self.lang, prompt))?;
            let Typed::Line(line) = self.keyboard.next(None)? else {
                return Ok(Entered::Action(Action::Quit));
            };
            let action = match input::parse(&line, None, game, scopes) {
                Ok(Meaning::Act(Act::Place(point))) => return Ok(Entered::Move(point)),
                Ok(Meaning::Action(action)) => Some(action),
                Ok(Meaning::Act(_) | Meaning::Row(_)) | Err(_) => None,
            };
            match action {
                Some(Action::Help) => self.print(self.lang.get("plain.points"))?,
                Some(Action::Board) => self.print(report::board(self.lang, game, &[]))?,
                Some(action) => return Ok(Entered::Action(action)),
                None => self.print(say!(self.lang, "game.not_a_point", text = safe(&line)))?,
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

fn hinted(lang: Lang, point: Option<Point>) -> String {
    say!(lang, "screen.puzzle.hinted", point = list::join(point))
}

/// Describes the opponent's threat in a defence puzzle, and repeats the task in any other puzzle.
fn threat(lang: Lang, practice: &Practice) -> String {
    let foe = practice.puzzle.side().opponent();
    match practice.threat() {
        Some(line) => {
            say!(lang.plain(), "practice.puzzle.threat_line", foe = foe, moves = list::join(line))
        }
        None => words::task(lang.plain(), &practice.puzzle),
    }
}

/// Reveals the solution. Returns its description, and any error in saving the failure.
fn solution(lang: Lang, practice: &mut Practice) -> (String, Option<StoreError>) {
    let (line, error) = practice.reveal_solution();
    let message = words::holds(lang.plain(), &practice.puzzle, practice.solution())
        .unwrap_or_else(|| say!(lang, "practice.puzzle.solution", moves = list::join(line)));
    (message, error)
}

/// Describes how the user's move at `point` was judged.
fn verdict(lang: Lang, practice: &Practice, point: Point, answer: &Answer) -> String {
    let puzzle = &practice.puzzle;
    match answer {
        Answer::Solved => {
            let holds = words::holds(lang.plain(), puzzle, practice.solution());
            list::join([say!(lang, "screen.puzzle.solved")].into_iter().chain(holds))
        }
        Answer::Right { reply } => {
            say!(
                lang.plain(),
                "screen.puzzle.right",
                side = puzzle.side().opponent(),
                point = reply
            )
        }
        Answer::Wrong { refutation } => {
            let mut sentences = vec![words::wrong(lang.plain(), puzzle, point, refutation)];
            if !refutation.is_empty() {
                let moves = list::join(refutation);
                sentences.push(say!(lang, "practice.puzzle.refutation", moves = moves));
            }
            lang.paragraph(&sentences)
        }
    }
}
