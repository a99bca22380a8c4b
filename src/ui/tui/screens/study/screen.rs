//! Connects the study screen to the stack of screens.

use super::chooser::Chooser;
use super::mode::Mode;
use super::state::StudyScreen;
use crate::app::study::{ToolEvent, nearest_variation};
use crate::engine::Game;
use crate::ui::actions::study::{self, StudyCommand};
use crate::ui::actions::{self, Action, Scope};
use crate::ui::text;
use crate::ui::tui::board::Board;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint, key};
use crate::ui::tui::input::Input;
use crate::ui::tui::screens::{Flow, Screen, with_shared};
use crate::ui::tui::{Context, Tone};

impl StudyScreen {
    /// Parses a typed line. Outside a study, the words of the mode itself keep their meaning.
    fn parse(&self, line: &str) -> Option<StudyCommand> {
        let own =
            Vec::from_iter(self.mode.scopes().into_iter().take_while(|&it| it != Scope::Study));
        let is_own_word = self.editor.is_none()
            && actions::parse(line, &own).is_some_and(|(it, _)| it != Action::Export);
        let command = study::parse(line, self.study.game(), self.editor.is_some());
        command.filter(|_| self.chooser.is_none() && !is_own_word)
    }

    fn take_event(&mut self, event: ToolEvent, context: &mut Context) {
        let wording = self.wording(context);
        match event {
            ToolEvent::Answered(question, reply) => {
                let (sentence, command) =
                    text::question::answer(wording, self.study.game(), question, reply);
                context.tell(Tone::Info, sentence);
                self.apply(command, context).unwrap_or_else(|why| self.refuse(why, context));
            }
            ToolEvent::Prepared(found) => {
                match text::explorer::preparation(wording, &self.study, &found) {
                    Ok(listing) => self.chooser = Some(Chooser::new(listing)),
                    Err(none) => context.tell(Tone::Info, none),
                }
            }
            ToolEvent::EngineFailed(name, why) => {
                context.tell(Tone::Problem, text::engine::failure(wording.lang, &name, &why))
            }
            ToolEvent::Store(error) => context.report([error]),
        }
    }
}

impl Screen for StudyScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match &mut self.editor {
            _ if self.chooser.is_some() => self.handle_chooser(input, context),
            Some(editor) => match editor.handle(input, &mut self.board, context) {
                Ok(command) => command.map_or(Flow::Done, |command| self.run(command, context)),
                Err(input) => Flow::Pass(input),
            },
            None => self.handle_key(input, context),
        }
    }

    fn take_value(&mut self, typed: &str, context: &mut Context) -> Flow {
        self.finish_prompt(typed, context)
    }

    fn reads_line(&self, line: &str) -> bool {
        // A study's word with a wrong argument is read too, so that the user learns its form.
        let is_misused = actions::parse(line, &[Scope::Study]).is_some_and(|it| !it.1.is_empty())
            && study::parse(line, self.study.game(), false).is_none();
        self.parse(line).is_some()
            || (is_misused && self.chooser.is_none() && self.editor.is_none())
    }

    fn take_line(&mut self, line: &str, context: &mut Context) -> Flow {
        let Some(command) = self.parse(line) else {
            let why = text::study::not_understood(context.lang(), line, study::usage(line, false));
            context.tell(Tone::Problem, why);
            return Flow::Done;
        };
        self.run(command, context)
    }

    fn set_covered(&mut self, is_covered: bool) {
        self.tools.is_paused = is_covered || self.editor.is_some() || self.drill.is_some();
    }

    fn poll(&mut self, context: &mut Context) {
        self.tools.poll(&self.study).into_iter().for_each(|event| self.take_event(event, context));
        if !self.tools.valued_lines().is_empty() {
            context.note_coaching(self.study.game());
        }
        context.report(self.drill.as_mut().and_then(|drill| drill.take_error()));
        if let Some(action) = self.deferred.take_if(|_| self.tools.listed(0).is_some()) {
            context.messages.clear();
            self.act(action, context);
            return self.poll(context);
        }
        self.advice.poll(self.study.game(), None, self.mode != Mode::Replay, context);
        if let Some(point) = self.advice.take_point(self.board.cursor) {
            (self.board.cursor, self.has_cursor) = (point, true);
        }
        if !self.has_cursor && self.editor.is_none() && self.advice.is_idle() {
            self.board.cursor = Board::at_last_move(self.study.game()).cursor;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        canvas.you = self.you;
        match (&mut self.chooser, &self.editor) {
            (Some(chooser), _) => chooser.draw(canvas),
            (None, Some(editor)) => editor.draw(canvas, &mut self.board),
            (None, None) => self.draw_study(canvas, context),
        }
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        match (&self.chooser, &self.editor) {
            (Some(_), _) => with_shared([]),
            (None, Some(_)) => vec![Scope::EditorScreen, Scope::Editor, Scope::Everywhere],
            (None, None) => self.mode.scopes(),
        }
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let (is_over, is_replay) =
            (self.study.game().to_move().is_none(), self.mode == Mode::Replay);
        let enter = (!is_over).then_some(if is_replay { footer::PLAY_ON } else { footer::TRY });
        let back = (!is_replay || context.has_game).then_some(footer::BACK);
        let branch = nearest_variation(self.study.tree()).map(|_| key(Action::NextBranch));
        let own = match (&self.editor, &self.drill, self.mode) {
            _ if self.chooser.is_some() => {
                [footer::CHOOSE, footer::OPEN_ROW, footer::BACK].map(Some).into()
            }
            (Some(editor), ..) => editor.hints().into_iter().map(Some).collect(),
            (_, Some(drill), _) if drill.is_between_lines() => vec![Some(footer::NEXT_LINE), back],
            (_, Some(_), _) => {
                [footer::MOVE, footer::PLACE, footer::SHOW_MOVE, footer::BACK].map(Some).into()
            }
            (.., Mode::Study) if self.has_cursor => {
                [footer::MOVE, footer::PLACE, footer::HIDE_CURSOR, key(Action::Undo)]
                    .map(Some)
                    .into()
            }
            _ if self.has_cursor => vec![Some(footer::MOVE), enter, Some(key(Action::Undo)), back],
            (.., Mode::Study) => {
                vec![Some(footer::STEP), enter, branch, Some(key(Action::Analysis)), back]
            }
            (.., Mode::Analysis) => {
                vec![Some(footer::STEP), enter, Some(key(Action::NextLine)), back]
            }
            (.., Mode::Replay) => {
                let keys = [
                    Action::Prompt,
                    Action::Review,
                    Action::Analysis,
                    Action::Study,
                    Action::NewGame,
                ];
                [Some(footer::STEP), enter, back]
                    .into_iter()
                    .chain(keys.map(key).map(Some))
                    .collect()
            }
        };
        own.into_iter().flatten().chain([key(Action::Help), key(Action::Quit)]).collect()
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.study.game()
    }

    fn leaves_the_game(&self) -> bool {
        !self.is_of_the_game
    }

    fn is_study(&self) -> bool {
        self.mode == Mode::Study
    }
}
