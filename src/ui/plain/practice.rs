//! Puzzles and the course in plain mode.

use std::io::{self, Write};

use super::console::Console;
use super::input::{self, Meaning};
use super::keyboard::Typed;
use super::{help, report};
use crate::ai::Stop;
use crate::app::{Course, Practice};
use crate::coach::{Answer, Chapter, Hint, HintStep};
use crate::engine::{Game, Point};
use crate::record::list;
use crate::referee::Act;
use crate::store::{Store, StoreError};
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, Lang, practice as words, safe, say};

const PUZZLE_SCOPES: &[Scope] = &[Scope::Puzzle, Scope::Plain, Scope::Everywhere];
const COURSE_SCOPES: &[Scope] = &[Scope::Course, Scope::Puzzle, Scope::Plain, Scope::Everywhere];

/// A line that a puzzle or a drill of the course must respond to.
enum Entered {
    Move(Point),
    Action(Action),
    /// A request to open this chapter of the course.
    Chapter(Chapter),
}

/// Where the user goes from a puzzle or from a drill of the course.
enum Exit {
    Next,
    /// The previous drill of the course, or the start of the same puzzle.
    Back,
    DailyPuzzle,
    Chapter(Chapter),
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
                Exit::Chapter(_) | Exit::Quit => return Ok(()),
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
                    let (hint, error) = practice.hint();
                    (hinted(lang, practice.game(), hint), error)
                }
                Entered::Action(Action::ShowThreat) => (threat(lang, practice), None),
                Entered::Action(Action::Solution) => solution(lang, practice),
                Entered::Action(_) | Entered::Chapter(_) => {
                    (say!(lang, "game.word_not_here"), None)
                }
                Entered::Move(point) => {
                    let (answer, error) = match practice.submit(point) {
                        Ok(pending) => practice.apply(pending.judge(&Stop::default())),
                        Err(why) => (Err(why), None),
                    };
                    self.print(match &answer {
                        Ok(answer) => verdict(lang, practice, point, answer),
                        Err(why) => text::obstacle::illegal(lang.plain(), practice.game(), *why),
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

    /// Runs the course until it ends or the user quits. It starts at `chapter`, or else lists the
    /// chapters and goes on where the user left off.
    pub fn course(&mut self, store: &Store, chapter: Option<Chapter>) -> io::Result<()> {
        let (mut course, error) = Course::resume(store, None);
        self.report(error)?;
        match chapter {
            Some(chapter) => course.open(chapter),
            None => self.print(chapters(self.lang, &course) + "\n")?,
        }
        let mut explained = None;
        loop {
            if explained.replace(course.chapter()) != Some(course.chapter()) {
                let (lang, chapter) = (self.lang, course.chapter());
                let (number, title) = (chapter.number(), text::course::title(lang, chapter));
                self.print(say!(lang, "course.chapter", number = number, title = title))?;
                self.print(text::course::idea(lang.plain(), chapter) + "\n")?;
            }
            match self.drill(&mut course)? {
                Exit::Next if course.is_last() => {
                    return self.print(self.lang.get("course.finished"));
                }
                Exit::Next => course.next(),
                Exit::Back => course.previous(),
                Exit::Chapter(chapter) => course.open(chapter),
                Exit::DailyPuzzle | Exit::Quit => return Ok(()),
            }
        }
    }

    /// Runs one drill of the course until it is done or the user leaves it.
    fn drill(&mut self, course: &mut Course) -> io::Result<Exit> {
        let (lang, wording, drill) = (self.lang, self.lang.plain(), course.drill());
        let count = drill.chapter.drills().count();
        self.print(say!(lang, "course.drill", at = course.number(), of = count))?;
        self.print(format!(
            "{}\n{}",
            self.position(&drill.game),
            text::course::task(wording, drill)
        ))?;
        while !course.is_done() {
            let game = &course.exercise().game().clone();
            let (message, error) = match self.ask(game, "course.ask", COURSE_SCOPES)? {
                Entered::Chapter(chapter) => return Ok(Exit::Chapter(chapter)),
                Entered::Action(Action::Quit) => return Ok(Exit::Quit),
                Entered::Action(Action::NextStep) => break,
                Entered::Action(Action::PreviousStep) => return Ok(Exit::Back),
                Entered::Action(Action::Chapters) => (chapters(lang, course), None),
                Entered::Action(Action::Hint | Action::ShowThreat) => {
                    (hinted(lang, game, course.hint()), None)
                }
                Entered::Action(Action::Solution) => {
                    (hinted(lang, game, course.exercise().hint().zip(Some(HintStep::Move))), None)
                }
                Entered::Action(_) => (say!(lang, "game.word_not_here"), None),
                Entered::Move(point) => match course.answer(point) {
                    Ok((Answer::Solved, error)) => {
                        (text::course::done(wording, course) + "\n", error)
                    }
                    Ok((Answer::Right { reply }, error)) => {
                        (text::course::go_on(wording, course, reply), error)
                    }
                    Ok((Answer::Wrong { refutation }, error)) => {
                        let verdict = text::course::wrong(wording, course, point, &refutation);
                        (with_line(lang, verdict, &refutation), error)
                    }
                    Err(why) => (text::obstacle::illegal(wording, game, why), None),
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
            if let Some((word, name)) = line.split_once(' ')
                && Action::for_word(word, scopes) == Some(Action::Chapters)
            {
                let chapter = Chapter::from_word(name.trim());
                return Ok(chapter.map_or(Entered::Action(Action::Chapters), Entered::Chapter));
            }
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

fn hinted(lang: Lang, game: &Game, hint: Option<(Hint, HintStep)>) -> String {
    hint.map(|(hint, step)| text::move_hint(lang.plain(), game, &hint, step)).unwrap_or_default()
}

/// Lists the chapters of the course, and says how to open one.
fn chapters(lang: Lang, course: &Course) -> String {
    let how = say!(lang, "course.how_to_open", word = Action::Chapters.word(lang));
    format!("{}\n{how}", text::course::chapters(lang, course))
}

/// Adds the moves of `refutation` to the verdict on a wrong move, if there are several.
fn with_line(lang: Lang, verdict: String, refutation: &[Point]) -> String {
    let moves = list::join(refutation);
    let line =
        (refutation.len() > 1).then(|| say!(lang, "practice.puzzle.refutation", moves = moves));
    lang.paragraph(&Vec::from_iter([verdict].into_iter().chain(line)))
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
        Answer::Right { reply } => words::right(lang.plain(), practice, *reply),
        Answer::Wrong { refutation } => {
            with_line(lang, words::wrong(lang.plain(), practice, point, refutation), refutation)
        }
    }
}
