//! The study screen: a tree of moves to step through and edit, beside the analysis and the
//! explorer.

mod earlier;
mod editor;
mod list;
mod menu;
mod tools;
mod view;

use earlier::{Answer, EarlierStudies};
use editor::EditorView;
use menu::StudyMenu;
use tools::Tools;

use super::{Flow, Screen, with_shared};
use crate::ai::Level;
use crate::app::facing;
use crate::app::study::{Command, Motion, Study, StudyRefusal, nearest_variation};
use crate::engine::{Game, IllegalMove, Move, Point};
use crate::ui::actions::{Action, Scope};

use crate::referee::Contest;
use crate::store::SavedGame;
use crate::ui::actions::study::{self, StudyCommand};
use crate::ui::export::Export;
use crate::ui::text::{self, Wording, safe, say};
use crate::ui::tui::board::{Board, Steering};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::prompt::{Prompt, Purpose};
use crate::ui::tui::queue::Route;
use crate::ui::tui::{Context, Tone};

/// What the open prompt is for.
#[derive(Clone, Copy)]
enum Typing {
    Comment,
    Label(Point),
    /// The level to play on against. True means that the computer moves first.
    Level(bool),
}

pub struct StudyScreen {
    study: Study,
    board: Board,
    /// Whether the board's cursor is shown. While it is hidden, left and right step through the
    /// moves.
    has_cursor: bool,
    has_numbers: bool,
    tools: Tools,
    menu: StudyMenu,
    /// The list of earlier studies of this game. It covers the screen until the user continues one
    /// or starts afresh.
    earlier: Option<EarlierStudies>,
    editor: Option<EditorView>,
    typing: Typing,
    /// Whether the study was opened from the game in progress, whose clock then keeps running.
    is_of_the_game: bool,
}

impl StudyScreen {
    pub fn new(study: Study, context: &mut Context) -> StudyScreen {
        context.note_coaching(study.game());
        StudyScreen {
            board: Board::at_last_move(study.game()),
            has_cursor: false,
            has_numbers: true,
            tools: Tools::new(study.game(), context),
            menu: StudyMenu::default(),
            earlier: EarlierStudies::of(&study),
            editor: None,
            typing: Typing::Comment,
            is_of_the_game: context.has_game && study.game() == context.game(),
            study,
        }
    }

    fn wording(&self, context: &Context) -> Wording {
        context.wording_for(self.study.game().rules())
    }

    fn apply(&mut self, command: Command, context: &mut Context) {
        let (lang, before) = (context.lang(), (self.study.tree().cursor(), self.study.is_saved()));
        let done = text::study::done(lang, &command);
        match self.study.apply(command) {
            Ok(error) => context.report(error),
            Err(why) => {
                return context
                    .tell(Tone::Problem, text::study::refusal(self.wording(context), why));
            }
        }
        done.into_iter().for_each(|words| context.tell(Tone::Info, words));
        if !before.1 && self.study.is_saved() && context.messages.all().is_empty() {
            context.tell(Tone::Info, lang.get("study.done.saved"));
        }
        if !self.has_cursor && before.0 != self.study.tree().cursor() {
            self.board.cursor = Board::at_last_move(self.study.game()).cursor;
        }
    }

    fn run_command(&mut self, command: StudyCommand, context: &mut Context) -> Flow {
        let (lang, game) = (context.lang(), self.study.game());
        match command {
            StudyCommand::Do(command) => self.apply(command, context),
            StudyCommand::Ask(question) => self.tools.ask(&self.study, question, context),
            StudyCommand::Analyse => self.tools.toggle_analysis(),
            StudyCommand::Explore => self.tools.toggle_explorer(context),
            StudyCommand::OpenEditor => self.editor = Some(EditorView::new(game)),
            StudyCommand::Edit(edit) => {
                self.editor.iter_mut().for_each(|it| it.apply(edit.clone(), context))
            }
            StudyCommand::CloseEditor(keeps) => self.close_editor(keeps, context),
            StudyCommand::PlayOn(level) => self.play_on(level, false, context),
            StudyCommand::CopyMoves => {
                context.copy(text::study::moves(game), "study.done.copied_moves")
            }
            StudyCommand::CopyPosition => {
                context.copy(text::study::position(lang, game), "study.done.copied_position")
            }
            StudyCommand::Export(name) => context.export(Export::of_study(&self.study), &name),
            StudyCommand::Games(query) => context.open(Route::Games(query)),
            StudyCommand::Studies | StudyCommand::Open(_) => context.open(Route::Studies),
            StudyCommand::Help => context.open(Route::StudyHelp),
            StudyCommand::Quit => return Flow::Pass(Input::Do(Action::Quit)),
            StudyCommand::Board => {}
        }
        Flow::Done
    }

    fn close_editor(&mut self, keeps: bool, context: &mut Context) {
        match self.editor.as_ref().filter(|_| keeps).and_then(EditorView::position) {
            Some(Ok(game)) => {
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

    fn play_on(&self, level: Option<Level>, computer_first: bool, context: &mut Context) {
        let game = self.study.game();
        let Some(side) = game.to_move() else { return refuse_as_over(context) };
        let person = if computer_first { side.opponent() } else { side };
        context.play(Contest::new(game, facing(person, level, &context.settings.players), None));
    }

    fn prompt(&mut self, typing: Typing, context: &mut Context) {
        let notes = self.study.tree().notes();
        let level = context.settings.players.iter().find_map(|player| player.level());
        self.typing = typing;
        context.prompt = Some(match typing {
            Typing::Level(_) if self.study.game().to_move().is_none() => {
                return refuse_as_over(context);
            }
            Typing::Level(_) => Prompt::new(
                Purpose::Value("study.prompt.level"),
                &level.unwrap_or(Level::Master).to_string(),
            ),
            Typing::Comment => Prompt::editing(
                Purpose::Value("study.prompt.comment"),
                &study::to_one_line(&notes.comment),
            ),
            Typing::Label(point) => Prompt::new(
                Purpose::Value("study.prompt.label"),
                &safe(notes.label(point).unwrap_or_default()),
            ),
        });
    }

    fn parse(&self, line: &str) -> Option<StudyCommand> {
        let command = study::parse(line, self.study.game(), self.editor.is_some());
        command.filter(|_| self.earlier.is_none())
    }

    /// Returns the motion through the study for a navigation key or a click, if it has one.
    fn step(&self, input: Input) -> Option<Motion> {
        Some(match input {
            Input::Left | Input::Right if self.has_cursor => return None,
            Input::Left => Motion::By(-1),
            Input::Right => Motion::By(1),
            Input::Up | Input::Down => return None,
            // A second Home also returns from any variation to the main line.
            Input::Home if self.study.tree().path_to_root().nth(1).is_none() => Motion::MainLine,
            Input::Node(id) => Motion::To(id),
            _ => Motion::By(input.rows(10)?),
        })
    }

    /// Returns the command for a point that the user picked: play it, or if an earlier move of this
    /// line put a stone there, go back to that move. Under gravity the command is always to play.
    fn command_for_point(&self, point: Point) -> Command {
        let tree = self.study.tree();
        let placed =
            tree.path_to_root().skip(1).find(|&id| tree[id].played() == Some(Move::Place(point)));
        placed
            .filter(|_| Steering::of(tree.game().rules()) == Steering::Points)
            .map_or(Command::Play(vec![Move::Place(point)]), |id| Command::Go(Motion::To(id)))
    }

    fn handle_key(&mut self, input: Input, context: &mut Context) -> Flow {
        let command = match input {
            Input::Do(action) => StudyCommand::of(action, false),
            _ => self.step(input).map(|motion| StudyCommand::Do(Command::Go(motion))),
        };
        if let Some(command) = command {
            let is_one_step = matches!(input, Input::Do(Action::StepBack | Action::StepForward));
            // Moving through the tree hides the board's cursor, except by the keys for one step
            // back or forward.
            self.has_cursor &= !matches!(command, StudyCommand::Do(Command::Go(_))) || is_one_step;
            let before = self.study.tree().cursor();
            let flow = self.run_command(command, context);
            let is_at_an_end = is_one_step && self.study.tree().cursor() == before;
            return if is_at_an_end { Flow::Pass(input) } else { flow };
        }
        let needs_cursor = matches!(input, Input::Enter | Input::Do(Action::Mark | Action::Label));
        match input {
            _ if needs_cursor && !self.has_cursor => {
                self.has_cursor = true;
                if input != Input::Enter {
                    context.tell(
                        Tone::Info,
                        say!(context.lang(), "study.choose_a_point", key = input.name()),
                    );
                }
            }
            Input::Esc if self.tools.give_up() => {}
            Input::Esc if self.has_cursor => self.has_cursor = false,
            Input::Do(Action::Mark) => self.apply(Command::Mark(self.board.cursor), context),
            Input::Do(Action::Label) => self.prompt(Typing::Label(self.board.cursor), context),
            Input::Do(Action::Comment) => self.prompt(Typing::Comment, context),
            Input::Do(Action::ReadComment) => {
                context.open(Route::Reader(self.notes(self.wording(context), usize::MAX)));
            }
            Input::Do(Action::PlayOn) => self.prompt(Typing::Level(false), context),
            Input::Do(Action::ComputerPlaysOn) => self.prompt(Typing::Level(true), context),
            Input::Do(Action::Export) => {
                return self.run_command(StudyCommand::Export("study.sgf".into()), context);
            }
            Input::Do(Action::StudyNumbers) => self.has_numbers = !self.has_numbers,
            Input::Do(Action::PlayBest) if let Some(point) = self.tools.best() => {
                self.apply(Command::Play(vec![Move::Place(point)]), context)
            }
            Input::Do(Action::Review) => {
                context
                    .open(Route::Review(SavedGame::external(self.study.record_to_here()).into()));
            }
            Input::Do(Action::Settings) => context.open(Route::Settings),
            Input::Do(Action::Study) => return Flow::Pass(Input::Esc),
            _ => match self.board.handle(input, self.study.game()) {
                Ok(Some(point)) => self.apply(self.command_for_point(point), context),
                Ok(None) => self.has_cursor = true,
                Err(Input::Up | Input::Down) if !self.has_cursor => self.has_cursor = true,
                Err(input) => return Flow::Pass(input),
            },
        }
        Flow::Done
    }
}

fn refuse_as_over(context: &mut Context) {
    context.tell(
        Tone::Problem,
        text::study::refusal(context.wording(), StudyRefusal::Illegal(IllegalMove::GameOver)),
    );
}

impl Screen for StudyScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        if let Some(earlier) = &mut self.earlier {
            match earlier.handle(input, context) {
                Answer::None => {}
                Answer::StartFresh => self.earlier = None,
                Answer::Continue(study) => *self = StudyScreen::new(*study, context),
                Answer::Pass => return Flow::Pass(input),
            }
            return Flow::Done;
        }
        let left = match &mut self.editor {
            Some(editor) => match editor.handle(input, &mut self.board, context) {
                Ok(command) => {
                    return command
                        .map_or(Flow::Done, |command| self.run_command(command, context));
                }
                Err(input) => return Flow::Pass(input),
            },
            None => self.menu.handle(input),
        };
        left.map_or(Flow::Done, |input| self.handle_key(input, context))
    }

    fn take_value(&mut self, typed: &str, context: &mut Context) -> Flow {
        match self.typing {
            Typing::Comment => self.apply(Command::Comment(study::from_one_line(typed)), context),
            Typing::Label(point) => self.apply(Command::Label(point, typed.to_owned()), context),
            Typing::Level(computer_first) => match text::typed::normalise(typed).parse() {
                Ok(level) => self.play_on(Some(level), computer_first, context),
                Err(_) => {
                    context.tell(Tone::Problem, say!(context.lang(), "menu.not_a_level"));
                    self.prompt(self.typing, context);
                }
            },
        }
        Flow::Done
    }

    fn reads_line(&self, line: &str) -> bool {
        self.parse(line).is_some()
    }

    fn take_line(&mut self, line: &str, context: &mut Context) -> Flow {
        self.parse(line).map_or(Flow::Done, |command| self.run_command(command, context))
    }

    fn poll(&mut self, context: &mut Context) {
        if let Some((sentence, command)) =
            self.tools.poll(&self.study, self.editor.is_some(), context)
        {
            context.tell(Tone::Info, sentence);
            self.apply(command, context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        if let Some(earlier) = &mut self.earlier {
            return earlier.draw(canvas);
        }
        match &self.editor {
            Some(editor) => editor.draw(canvas, &mut self.board),
            None => self.draw_study(canvas),
        }
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        match (&self.earlier, &self.editor) {
            (Some(_), _) => with_shared([]),
            (None, Some(_)) => vec![Scope::EditorScreen, Scope::Editor, Scope::Everywhere],
            (None, None) => with_shared([Scope::StudyScreen, Scope::Study]),
        }
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let own = match &self.editor {
            Some(editor) => editor.hints(),
            None if self.earlier.is_some() => {
                vec![footer::CHOOSE, footer::OPEN_ROW, footer::BACK]
            }
            None if self.menu.is_open() => vec![footer::CHOOSE, footer::GO, footer::BACK],
            None if self.has_cursor => {
                vec![
                    footer::MOVE,
                    footer::PLACE,
                    footer::HIDE_CURSOR,
                    footer::key(Action::Menu),
                    footer::key(Action::Undo),
                ]
            }
            None => {
                let has_branch = nearest_variation(self.study.tree()).is_some();
                let branch = has_branch.then_some(footer::key(Action::NextBranch));
                let first = [footer::STEP, footer::TRY].into_iter();
                first.chain(branch).chain([footer::key(Action::Menu), footer::BACK]).collect()
            }
        };
        [own, vec![footer::key(Action::Help), footer::key(Action::Quit)]].concat()
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.study.game()
    }

    fn leaves_the_game(&self) -> bool {
        !self.is_of_the_game
    }

    fn is_study(&self) -> bool {
        true
    }
}
