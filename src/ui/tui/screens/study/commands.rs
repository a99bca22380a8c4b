//! Carries out a study's commands, whether they were typed or came from a key.

use super::chooser::Chooser;
use super::editor::EditorView;
use super::mode::Mode;
use super::state::StudyScreen;
use crate::ai::Level;
use crate::app::analysis::OutsideAnalysis;
use crate::app::study::{Command, RepertoireDrill, StudyRefusal};
use crate::app::{facing, seated_at};
use crate::engine::tree::NodeId;
use crate::engine::{IllegalMove, Move, Point};
use crate::referee::{Act, Contest};
use crate::ui::actions::Action;
use crate::ui::actions::study::{self, StudyCommand};
use crate::ui::export::Export;
use crate::ui::merge::merge_file;
use crate::ui::text::{self, safe, say};
use crate::ui::tui::board::Board;
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::{Prompt, Purpose};
use crate::ui::tui::queue::Route;
use crate::ui::tui::screens::Flow;
use crate::ui::tui::{Context, Tone};

impl StudyScreen {
    pub(super) fn run(&mut self, command: StudyCommand, context: &mut Context) -> Flow {
        match command {
            StudyCommand::Help if self.mode == Mode::Replay => context.open(Route::Help),
            StudyCommand::Help => context.open(Route::StudyHelp),
            StudyCommand::Quit => return Flow::Pass(Input::Do(Action::Quit)),
            command => {
                self.try_to_run(command, context).unwrap_or_else(|why| self.refuse(why, context))
            }
        }
        Flow::Done
    }

    pub(super) fn refuse(&self, why: StudyRefusal, context: &mut Context) {
        context.tell(Tone::Problem, text::study::refusal(self.wording(context), why));
    }

    fn try_to_run(
        &mut self,
        command: StudyCommand,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        match (&mut self.drill, &command) {
            (Some(drill), StudyCommand::Do(Command::Play(turns))) if !drill.is_between_lines() => {
                return drill.answer(&mut self.study, turns.first().copied());
            }
            _ => self.drill = None,
        }
        if command.needs_analysis() {
            self.switch_to(
                if self.mode == Mode::Study { Mode::Study } else { Mode::Analysis },
                context,
            );
            self.tools.is_analysing = true;
        }
        let (lang, game) = (context.lang(), self.study.game());
        match command {
            StudyCommand::Do(Command::Play(turns))
                if let (Mode::Replay, &[Move::Place(point)]) = (self.mode, &turns[..]) =>
            {
                self.play_on(Some(point), context)?
            }
            StudyCommand::Do(command) => self.apply(command, context)?,
            StudyCommand::Ask(question) => {
                context.note_coaching(game);
                self.tools.ask(&self.study, question)?
            }
            StudyCommand::Analyse if self.mode == Mode::Replay => {
                self.enter(Mode::Analysis, context)
            }
            StudyCommand::Analyse => self.tools.is_analysing ^= true,
            StudyCommand::Adjust(change) => {
                change.apply(&mut self.tools.request, game)?;
                context.remember(|settings| settings.lines = self.tools.request.count);
            }
            StudyCommand::Engine(command) if command.is_empty() => {
                if self.tools.outside.take().is_none() {
                    let usual = context.settings.engines.first().cloned().unwrap_or_default();
                    self.prompted_by = Action::OutsideEngine;
                    context.ask(Purpose::File("study.prompt.engine"), &usual);
                }
            }
            StudyCommand::Engine(command) => {
                self.tools.outside = Some(OutsideAnalysis::new(&command))
            }
            StudyCommand::Explore(words) => self.tools.explore(words),
            StudyCommand::PlayedGames(point) => {
                let words = self.tools.explorer.as_ref().map(|it| it.words.clone());
                context.open(Route::GamesThrough(
                    words.unwrap_or_default(),
                    self.study.after(point)?.into(),
                ));
            }
            StudyCommand::Prepare(words) => self.tools.prepare_for(&words),
            StudyCommand::Find(words) => {
                match text::study::found(self.wording(context), &self.study, &words) {
                    Ok(listing) => self.chooser = Some(Chooser::new(listing)),
                    Err(none) => context.tell(Tone::Info, none),
                }
            }
            StudyCommand::Merge(name) => {
                let (result, error) = merge_file(&mut self.study, &name, lang);
                result.iter().for_each(|_| self.switch_to(Mode::Study, context));
                let tone = if result.is_ok() { Tone::Info } else { Tone::Problem };
                context.tell(tone, result.unwrap_or_else(|why| why));
                context.report(error);
            }
            StudyCommand::Drill(side) => {
                self.switch_to(Mode::Study, context);
                self.drill = Some(RepertoireDrill::start(&mut self.study, side, &context.store)?);
                (self.board, self.has_cursor) = (Board::at_last_move(self.study.game()), true);
            }
            StudyCommand::OpenEditor => self.editor = Some(EditorView::new(game)),
            StudyCommand::Edit(edit) => {
                self.editor.iter_mut().for_each(|it| it.apply(edit.clone(), context))
            }
            StudyCommand::CloseEditor(keeps) => self.close_editor(keeps, context),
            StudyCommand::PlayOn(level) => self.play_against(level, false, context)?,
            StudyCommand::CopyMoves => {
                context.copy(text::study::moves(game), "study.done.copied_moves")
            }
            StudyCommand::CopyPosition => {
                context.copy(text::study::position(lang, game), "study.done.copied_position")
            }
            StudyCommand::Export(name) => context.export(Export::of_study(&self.study), &name),
            StudyCommand::Games(query) => context.open(Route::Games(query)),
            StudyCommand::Studies | StudyCommand::Open(_) => context.open(Route::Studies),
            StudyCommand::Board | StudyCommand::Help | StudyCommand::Quit => {}
        }
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        command: Command,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        let (lang, was_saved) = (context.lang(), self.study.is_saved());
        let (done, before) = (text::study::done(lang, &command), self.study.tree().cursor());
        let is_edit = !matches!(command, Command::Go(_));
        let is_note = is_edit && !matches!(command, Command::Play(_) | Command::Answer(..));
        let error = self.study.apply(command)?;
        if is_note || (is_edit && self.mode == Mode::Replay) {
            self.switch_to(Mode::Study, context);
        }
        let has_failed = error.is_some();
        context.report(error);
        done.filter(|_| !has_failed).into_iter().for_each(|words| context.tell(Tone::Info, words));
        if !was_saved && self.study.is_saved() && context.messages.all().is_empty() {
            context.tell(Tone::Info, lang.get("study.done.saved"));
        }
        if before != self.study.tree().cursor() {
            (self.followed, self.deferred) = (None, None);
        }
        Ok(())
    }

    fn close_editor(&mut self, keeps: bool, context: &mut Context) {
        match self.editor.as_ref().filter(|_| keeps).and_then(EditorView::position) {
            Some(Ok(game)) => {
                self.switch_to(Mode::Study, context);
                self.earlier_modes.iter_mut().for_each(|it| it.1 = NodeId::ROOT);
                context.report(self.study.start_from(game));
                context.tell(Tone::Info, context.lang().get("study.done.set_up"));
            }
            Some(Err(why)) => {
                return context
                    .tell(Tone::Problem, text::study::impossible(self.wording(context), why));
            }
            None => {}
        }
        (self.editor, self.has_cursor) = (None, false);
    }

    /// Starts a game from this position with the usual players. Given a point, the user takes the
    /// side to move and plays there. Given `None`, the computer takes that side.
    pub(super) fn play_on(
        &self,
        point: Option<Point>,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        let (game, usual) = (self.study.game(), &context.settings.players);
        let side = game.to_move().ok_or(StudyRefusal::Illegal(IllegalMove::GameOver))?;
        self.study.after(point)?;
        let players = match point {
            Some(_) => seated_at(side, usual),
            None if usual[side.index()].is_human() => seated_at(side.opponent(), usual),
            None => usual.clone(),
        };
        context.play(Contest::new(game, players, context.settings.clock));
        point.into_iter().for_each(|point| context.act(Act::Place(point)));
        Ok(())
    }

    pub(super) fn play_against(
        &self,
        level: Option<Level>,
        computer_first: bool,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        let game = self.study.game();
        let side = game.to_move().ok_or(StudyRefusal::Illegal(IllegalMove::GameOver))?;
        let person = if computer_first { side.opponent() } else { side };
        context.play(Contest::new(game, facing(person, level, &context.settings.players), None));
        Ok(())
    }

    /// Carries out the action that opened the prompt, with what the user typed there.
    pub(super) fn finish_prompt(&mut self, typed: &str, context: &mut Context) -> Flow {
        let command = match self.prompted_by {
            Action::Comment => StudyCommand::Do(Command::Comment(study::from_one_line(typed))),
            Action::Label => StudyCommand::Do(Command::Label(self.board.cursor, typed.to_owned())),
            action @ (Action::PlayOn | Action::ComputerPlaysOn) => {
                match text::typed::normalise(typed).parse() {
                    Ok(level) => self
                        .play_against(Some(level), action != Action::PlayOn, context)
                        .unwrap_or_else(|why| self.refuse(why, context)),
                    Err(_) => {
                        context.tell(Tone::Problem, say!(context.lang(), "menu.not_a_level"));
                        self.prompt(action, context);
                    }
                }
                return Flow::Done;
            }
            _ if typed.trim().is_empty() => return Flow::Done,
            Action::OutsideEngine => StudyCommand::Engine(typed.to_owned()),
            Action::Merge => StudyCommand::Merge(typed.to_owned()),
            _ => StudyCommand::Find(typed.to_owned()),
        };
        self.run(command, context)
    }

    pub(super) fn prompt(&mut self, action: Action, context: &mut Context) {
        let (tree, level) =
            (self.study.tree(), context.settings.players.iter().find_map(|it| it.level()));
        self.prompted_by = action;
        match action {
            Action::Comment => {
                let comment =
                    study::to_one_line(&tree[self.study.commented_node()].notes().comment);
                context.prompt =
                    Some(Prompt::editing(Purpose::Value("study.prompt.comment"), &comment));
            }
            Action::Label => {
                let label = safe(tree.notes().label(self.board.cursor).unwrap_or_default());
                context.ask(Purpose::Value("study.prompt.label"), &label);
            }
            Action::Merge => context.ask(Purpose::File("study.prompt.merge"), ""),
            Action::Find => context.ask(Purpose::Value("study.prompt.find"), ""),
            _ if tree.game().to_move().is_none() => {
                self.refuse(StudyRefusal::Illegal(IllegalMove::GameOver), context)
            }
            _ => context.ask(
                Purpose::Value("study.prompt.level"),
                &level.unwrap_or(Level::Master).to_string(),
            ),
        }
    }
}
