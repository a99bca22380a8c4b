//! What keys and clicks do on the study screen.

use super::mode::Mode;
use super::state::StudyScreen;
use crate::app::study::{Adjustment, Command, Motion, Study};
use crate::engine::{Move, Point};
use crate::store::SavedGame;
use crate::ui::actions::study::StudyCommand;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::study::Target;
use crate::ui::text::{self, say};
use crate::ui::tui::board::Steering;
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::Route;
use crate::ui::tui::screens::Flow;
use crate::ui::tui::{Context, Tone};

impl StudyScreen {
    /// Returns the motion through the study for a key or a click, if it has one.
    fn motion(&self, input: Input) -> Option<Motion> {
        Some(match input {
            Input::Left | Input::Right if self.has_cursor => return None,
            Input::Up | Input::Down => return None,
            Input::Do(Action::Undo | Action::Redo) if self.mode == Mode::Study => return None,
            Input::Left | Input::Do(Action::Undo | Action::StepBack) => Motion::By(-1),
            Input::Right | Input::Do(Action::Redo | Action::StepForward) => Motion::By(1),
            // Home also leaves any variation: in a study, when it is pressed a second time.
            Input::Home if self.mode != Mode::Study || self.study.tree().depth() == 0 => {
                Motion::StartOfMainLine
            }
            Input::Node(id) => Motion::To(id),
            _ => Motion::By(input.rows(10)?),
        })
    }

    /// Returns the command for a point that the user picked: play it, or in a study, if an earlier
    /// move of this line put a stone there, go back to that move.
    fn command_for_point(&self, point: Point) -> StudyCommand {
        let tree = self.study.tree();
        let placed =
            tree.path_to_root().skip(1).find(|&id| tree[id].played() == Some(Move::Place(point)));
        let may_go_back = self.mode == Mode::Study && self.drill.is_none();
        let placed =
            placed.filter(|_| may_go_back && Steering::of(tree.game().rules()) == Steering::Points);
        StudyCommand::Do(
            placed
                .map_or(Command::Play(vec![Move::Place(point)]), |id| Command::Go(Motion::To(id))),
        )
    }

    fn follow(&mut self, rank: usize) {
        self.followed = self.tools.listed(rank);
        if let Some(point) = self.followed {
            (self.board.cursor, self.has_cursor) = (point, true);
        }
    }

    pub(super) fn handle_chooser(&mut self, input: Input, context: &mut Context) -> Flow {
        let picked =
            match self.chooser.as_mut().map(|it| (it.handle(input), &it.listing.rows[it.chosen].1))
            {
                Some((Some(true), target)) => target.clone(),
                _ if input == Input::Esc => Some(Target::Nothing),
                Some((Some(false), _)) => None,
                _ => return Flow::Pass(input),
            };
        match picked {
            None => return Flow::Done,
            Some(Target::Nothing) => {}
            Some(Target::Place(place)) => {
                self.switch_to(Mode::Study, context);
                self.study.go_to(place);
            }
            Some(Target::Study(entry) | Target::Game(entry)) => {
                match Study::open(&context.store, &entry, true) {
                    Ok(Some(study)) => {
                        self.earlier_modes.iter_mut().for_each(|it| it.1 = study.tree().cursor());
                        self.study = study;
                    }
                    failed => context.report(failed.err()),
                }
            }
        }
        self.chooser = None;
        Flow::Done
    }

    pub(super) fn handle_key(&mut self, input: Input, context: &mut Context) -> Flow {
        self.deferred = None;
        if let Some(drill) = &mut self.drill {
            match input {
                Input::Enter if drill.is_between_lines() => drill.next_line(&mut self.study),
                Input::Do(Action::PlayBest) if !drill.is_between_lines() => {
                    _ = drill.answer(&mut self.study, None)
                }
                Input::Esc => (self.drill, self.has_cursor) = (None, false),
                Input::Do(action @ (Action::Help | Action::Quit | Action::Prompt)) => {
                    return self.act(action, context);
                }
                _ => return self.handle_board(input, context),
            }
            return Flow::Done;
        }
        if let Some(motion) = self.motion(input) {
            // The keys that step by one move leave the board's cursor as it is.
            let (before, is_one_step) = (self.study.tree().cursor(), matches!(input, Input::Do(_)));
            self.has_cursor &= is_one_step;
            let flow = self.run(StudyCommand::Do(Command::Go(motion)), context);
            return if is_one_step && self.study.tree().cursor() == before {
                Flow::Pass(input)
            } else {
                flow
            };
        }
        match input {
            Input::Do(action) => return self.act(action, context),
            Input::Enter if !self.has_cursor => self.has_cursor = true,
            Input::Esc if self.tools.give_up() => {}
            Input::Esc if self.has_cursor && self.mode == Mode::Study => self.has_cursor = false,
            Input::Esc if self.leave_mode() => {}
            Input::Row(rank) if self.followed_rank() != Some(rank) => self.follow(rank),
            Input::Row(_) => return self.run(self.command_for_point(self.board.cursor), context),
            Input::Games(point) => {
                return self.run(StudyCommand::PlayedGames(Some(point)), context);
            }
            // The keys of a game in progress are passed on, so that the user is told why they fail.
            Input::Char(_)
                if self.mode == Mode::Replay && input.resolve(&[Scope::Game]) != input =>
            {
                return Flow::Pass(input.resolve(&[Scope::Game]));
            }
            _ => return self.handle_board(input, context),
        }
        Flow::Done
    }

    fn handle_board(&mut self, input: Input, context: &mut Context) -> Flow {
        match self.board.handle(input, self.study.game()) {
            Ok(Some(point)) => return self.run(self.command_for_point(point), context),
            Ok(None) => self.has_cursor = true,
            Err(Input::Up | Input::Down) if !self.has_cursor => self.has_cursor = true,
            Err(input) => return Flow::Pass(input),
        }
        Flow::Done
    }

    pub(super) fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let (is_over, pass) =
            (self.study.game().to_move().is_none(), Flow::Pass(Input::Do(action)));
        let pointed = self.has_cursor.then(|| self.study.game().target(self.board.cursor));
        match action {
            Action::Hint | Action::PlayBest | Action::NextLine if is_over => return pass,
            Action::Hint if self.mode == Mode::Replay => {
                self.advice.ask(self.board.cursor, context)
            }
            Action::Hint | Action::PlayBest | Action::NextLine => match self.tools.listed(0) {
                None => {
                    self.run(StudyCommand::Adjust(Adjustment::Nothing), context);
                    context.tell(Tone::Info, context.lang().get("screen.turn.hinting"));
                    self.deferred = Some(action);
                }
                Some(best) if action == Action::PlayBest => {
                    return self.run(self.command_for_point(best), context);
                }
                Some(_) if action == Action::Hint => self.follow(0),
                Some(_) => self.follow(self.followed_rank().map_or(0, |rank| rank + 1)),
            },
            Action::Mark | Action::Label | Action::Exclude if !self.has_cursor => {
                self.has_cursor = true;
                let key = Input::Do(action).name();
                context.tell(Tone::Info, say!(context.lang(), "study.choose_a_point", key = key));
            }
            Action::Mark => {
                return self.run(StudyCommand::Do(Command::Mark(self.board.cursor)), context);
            }
            Action::Exclude => {
                return self.run(
                    StudyCommand::Adjust(Adjustment::Exclude(Vec::from_iter(pointed))),
                    context,
                );
            }
            Action::PlayedGames => {
                return self.run(
                    StudyCommand::PlayedGames(
                        pointed.filter(|&it| self.study.game().check(it).is_ok()),
                    ),
                    context,
                );
            }
            Action::Comment | Action::Label | Action::Merge | Action::Find => {
                self.prompt(action, context)
            }
            Action::PlayOn | Action::ComputerPlaysOn => self.prompt(action, context),
            Action::ReadComment => {
                context.open(Route::Reader(text::study::long_notes(
                    self.wording(context),
                    &self.study,
                    usize::MAX,
                )));
            }
            Action::Export => {
                let name = if self.mode == Mode::Study { "study.sgf" } else { "game.sgf" };
                return self.run(StudyCommand::Export(name.into()), context);
            }
            Action::StudyNumbers => self.has_numbers ^= true,
            Action::Menu => return Flow::Pass(Input::Do(Action::Prompt)),
            Action::Analysis if self.mode == Mode::Replay => self.enter(Mode::Analysis, context),
            Action::Study if self.mode != Mode::Study => self.enter(Mode::Study, context),
            Action::Analysis | Action::Study if self.leave_mode() => {}
            Action::Analysis | Action::Study => return Flow::Pass(Input::Esc),
            Action::MoveNow => {
                self.play_on(None, context).unwrap_or_else(|why| self.refuse(why, context))
            }
            Action::NewGame if self.is_at_bottom() => context.start_setup(&self.setup(context)),
            Action::Review if self.mode == Mode::Study => {
                context.open(Route::Review(SavedGame::external(self.study.record_to_here()).into()))
            }
            Action::Review if self.is_at_bottom() => context
                .open(Route::Review(SavedGame { record: self.study.record(), seats: None }.into())),
            Action::Settings => context.open(Route::Settings),
            _ => {
                let Some(command) = StudyCommand::of(action, false) else { return pass };
                self.has_cursor &= !matches!(command, StudyCommand::Do(Command::Go(_)));
                return self.run(command, context);
            }
        }
        Flow::Done
    }
}
