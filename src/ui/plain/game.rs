//! Plays one game: prints what changes, and runs the lines that are typed.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use super::console::Console;
use super::input::{self, InputError, Meaning};
use super::keyboard::Typed;
use super::{board, help, opening, report};
use crate::app::computer::{EngineError, EngineFailure};
use crate::app::{GameHint, Notice, Session};
use crate::coach::HintStep;
use crate::engine::Game;
use crate::engine::opening::{Opening, OpeningError, Task};
use crate::net::by_message;
use crate::referee::{Act, Decision};
use crate::ui::actions::{self, Action, NETWORK_SCOPES, Scope};
use crate::ui::text::{self, PlacementText, safe, say};

/// Plain mode for games: a session, and the console on which it is played.
pub struct Plain<W> {
    pub console: Console<W>,
    pub session: Session,
    pub(super) given_hint: Option<GivenHint>,
}

/// The hint that was printed last, so that asking again prints its next step.
pub(super) struct GivenHint {
    pub game: Game,
    pub hint: GameHint,
    pub step: HintStep,
}

/// The game as it was last printed.
#[derive(Default)]
pub(super) struct Printed {
    game: Option<Game>,
    /// The number of moves already printed.
    moves: usize,
    /// The number of steps of the opening already printed.
    steps: usize,
    pub is_over: bool,
}

impl Printed {
    /// Returns the state for a game whose board is yet to be printed, but whose moves so far need
    /// not be reported one by one.
    pub fn at(session: &Session) -> Printed {
        let moves = session.contest().game().moves().len();
        Printed { moves, steps: opening::steps(session), ..Printed::default() }
    }
}

impl<W: Write> Plain<W> {
    pub fn new(console: Console<W>, session: Session) -> Plain<W> {
        Plain { console, session, given_hint: None }
    }

    /// Plays to the end of the game. Returns `Break` if the person quits or the input ends.
    pub(super) fn play(&mut self) -> io::Result<ControlFlow<()>> {
        let mut printed = Printed::at(&self.session);
        loop {
            self.print_position(&mut printed)?;
            if printed.is_over {
                // A script's output must not depend on earlier runs, so it gets no rating.
                let rating = self.session.local.rating().filter(|_| self.console.is_at_terminal);
                let change = rating.map(|it| text::rating::change(self.console.lang, it));
                change.into_iter().try_for_each(|line| self.console.print(line))?;
                return Ok(Continue(()));
            }
            match self.session.local.let_computer_act() {
                Some(notices) => self.print_notices(&notices)?,
                None if self.let_person_act(None)?.is_break() => return Ok(Break(())),
                None => {}
            }
            if self.session.local.is_paused() {
                return self.console.print(self.console.lang.get("plain.stopped")).map(Continue);
            }
        }
    }

    /// Prints what has changed since `printed`, and updates it. Returns true if anything had.
    pub(super) fn print_position(&mut self, printed: &mut Printed) -> io::Result<bool> {
        let (lang, game, is_over) =
            (self.console.lang, self.game(), self.session.contest().finish().is_some());
        let now = Printed { game: Some(game.clone()), is_over, ..Printed::at(&self.session) };
        let mut lines = opening::news(lang, &self.session, printed.steps);
        let task = self.session.contest().opening_under_way().and_then(Opening::task);
        let has_stepped = now.steps != printed.steps;
        if printed.game != now.game {
            let was_taken_back = (self.console.is_quiet || self.session.has_fixed_terms())
                && printed.moves > now.moves;
            lines.extend(was_taken_back.then(|| say!(lang, "plain.taken_back")));
            // A friend's moves may come several at once.
            for earlier in (printed.moves + 1..now.moves).map(|count| game.after(count)) {
                lines.extend(text::game::last_move(lang.plain(), &earlier));
                lines.extend(text::game::void_line(lang.plain(), &earlier, 1));
            }
            lines.push(report::position(lang, &self.session, self.console.is_quiet));
        } else if has_stepped && task == Some(Task::Keep) && !self.console.is_quiet {
            // The last fifth move has been offered, so show them all with their letters.
            lines.push(board::for_typing(game, self.session.contest().offers()));
        } else if now.is_over != printed.is_over || (has_stepped && task != Some(Task::Offer)) {
            lines.push(report::standing(lang, &self.session));
        }
        *printed = now;
        lines.iter().try_for_each(|line| self.console.print(line)).map(|()| !lines.is_empty())
    }

    /// Returns the prompt. It is printed as a whole line, so that a program reading lines sees it.
    pub(super) fn prompt(&self, row: Option<usize>) -> String {
        let (lang, contest, rules) =
            (self.console.lang, self.session.contest(), self.game().rules());
        match (contest.awaiting(), row) {
            (Some((seat, Decision::Answer)), _) => {
                let side = contest.side(seat);
                say!(lang.plain(), "plain.offer.ask", side = side, foe = side.opponent())
            }
            (_, None) if let Some(prompt) = opening::prompt(lang, &self.session) => prompt,
            (_, Some(row)) => say!(lang, "plain.ask_column", row = row),
            (_, None) => {
                let key = match self.session.has_fixed_terms() {
                    _ if self.console.is_quiet => "plain.ask_briefly",
                    false => PlacementText::of(rules.rule()).prompt,
                    true => PlacementText::of(rules.rule()).network_prompt,
                };
                help::game_prompt(lang, key, &self.session)
            }
        }
    }

    /// Prompts for a line and runs it, unless the session has news first, such as a fallen flag.
    /// `row` is the row that the previous line gave without a column.
    fn let_person_act(&mut self, row: Option<usize>) -> io::Result<ControlFlow<()>> {
        self.console.print(self.prompt(row))?;
        let line = loop {
            match self.console.keyboard.next(self.session.next_tick())? {
                Typed::Line(line) => break line,
                Typed::End => return Ok(Break(())),
                Typed::NothingYet => {}
            }
            if let Some(notices) = self.session.poll() {
                return self.print_notices(&notices).map(Continue);
            }
        };
        match self.run_line(&line, row)? {
            Continue(Some(row)) => self.let_person_act(Some(row)),
            flow => Ok(flow.map_continue(drop)),
        }
    }

    /// Returns the scopes of the words that a game understands. The scopes for answering yes or no
    /// and for proposals are always among them, so that a word at the wrong time is refused with
    /// the reason.
    pub(super) fn scopes(&self) -> Vec<Scope> {
        let network = self.session.network().map(|_| NETWORK_SCOPES).into_iter().flatten();
        let game = actions::game_scopes(self.session.contest());
        network
            .chain(self.session.message().map(|_| Scope::Message))
            .chain(game)
            .chain([Scope::Question, Scope::PlainGame, Scope::Plain, Scope::Everywhere])
            .collect()
    }

    /// Runs a line that is the output of `typed::normalise`. `row` is the row that the previous
    /// line gave without a column. Returns `Break` to quit, and `Continue(Some(row))` if a column
    /// is due.
    pub(super) fn run_line(
        &mut self,
        line: &str,
        row: Option<usize>,
    ) -> io::Result<ControlFlow<(), Option<usize>>> {
        let contest = self.session.contest();
        let meaning = match actions::opening_step(line, contest) {
            Some(act) => Ok(Meaning::Act(act)),
            None => input::parse(line, row, self.game(), &self.scopes()),
        };
        // When the opening wants no stone, an error about rows and columns would mislead.
        let missed_task =
            contest.opening_under_way().and_then(Opening::task).filter(|task| match task {
                Task::Place(_) | Task::Offer => false,
                Task::Keep => meaning.is_err(),
                Task::Choose(_) | Task::Declare => matches!(meaning, Ok(Meaning::Row(_)) | Err(_)),
            });
        match meaning {
            _ if let Some(task) = missed_task => {
                self.print_notices(&[Notice::Refused(OpeningError::WrongAction(task).into())])?
            }
            Ok(Meaning::Act(act)) => self.act(act)?,
            Ok(Meaning::Row(row)) => return Ok(Continue(Some(row))),
            Ok(Meaning::Action(action)) => match action {
                Action::Quit | Action::Leave => return Ok(Break(())),
                Action::Board => self.console.print(report::board(
                    self.console.lang,
                    self.game(),
                    contest.offers(),
                ))?,
                Action::Hint => self.hint()?,
                Action::Review | Action::EveryMove => self.review(action)?,
                Action::Help => {
                    let rules = self.game().rules();
                    self.console.print(help::for_game(self.console.lang, rules, &self.session))?
                }
                _ if let Some(act) = action.referee_act(contest) => self.act(act)?,
                _ => self.refuse(&InputError::Other, line)?,
            },
            Err(why) => self.refuse(&why, line)?,
        }
        Ok(Continue(None))
    }

    fn act(&mut self, act: Act) -> io::Result<()> {
        let notices = self.session.act(act);
        self.print_notices(&notices)
    }

    pub(super) fn game(&self) -> &Game {
        self.session.contest().game()
    }

    /// Prints the notices. Returns an error for an engine that can never play this game.
    pub(super) fn print_notices(&mut self, notices: &[Notice]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| {
            let words = text::notice::notice(self.console.lang.plain(), notice);
            match notice {
                // The next game would fail in the same way, so this ends the program.
                Notice::EngineFailed(
                    _,
                    EngineFailure {
                        error:
                            EngineError::NotStarted(_)
                            | EngineError::UnsupportedRule
                            | EngineError::UnsupportedOpening,
                        ..
                    },
                ) => Err(io::Error::other(words)),
                _ => self.console.print(words),
            }
        })
    }

    fn refuse(&mut self, why: &InputError, line: &str) -> io::Result<()> {
        let (lang, rules) = (self.console.lang, self.game().rules());
        let keys = PlacementText::of(rules.rule());
        self.console.print(match why {
            InputError::Empty => say!(lang, keys.empty_line, text = safe(line)),
            InputError::Other if by_message::appears_in(line) => say!(lang, "message.plain.run_it"),
            InputError::Other => say!(lang, keys.not_a_move, text = safe(line)),
            InputError::NoSuchRow(row) => {
                say!(lang, "plain.no_such_row", row = safe(row), last = rules.height())
            }
            InputError::NoSuchColumn(column) => {
                say!(lang, "plain.no_such_column", column = safe(column), last = rules.width())
            }
            InputError::OffBoard => say!(lang, "game.illegal.off_board", point = safe(line)),
        })
    }
}
