//! The stack of screens: input goes to the top one, and it is the one drawn.

use std::ops::ControlFlow::{self, Break, Continue};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::action::{self, Action};
use super::canvas::{Canvas, paragraphs};
use super::loading::Loading;
use super::prompt::{Prompt, Purpose};
use super::screens::{self, GameScreen, Screen, Step};
use super::{Context, Opening, Tone, keys};
use crate::text::typed::{self, NotAPoint};
use crate::text::{safe, say};

const SMALLEST: Size = Size::new(44, 12);

pub enum Leave {
    Quit,
    Suspend,
}

pub struct App {
    pub(super) context: Context,
    game: GameScreen,
    /// The screens opened over the game.
    stack: Vec<Box<dyn Screen>>,
    loading: Option<Loading>,
    /// From the last frame.
    targets: Vec<(Rect, Action)>,
    too_small: bool,
}

impl App {
    pub fn new(context: Context, opening: Opening) -> App {
        let game = GameScreen::new(&context);
        let mut app = App {
            context,
            game,
            stack: Vec::new(),
            loading: None,
            targets: Vec::new(),
            too_small: false,
        };
        if opening == Opening::Puzzles {
            let _ = app.act(Action::Puzzles);
        }
        app.poll();
        app
    }

    pub fn input(&mut self, input: Event) -> ControlFlow<Leave> {
        let flow = match input {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            _ if self.too_small => Continue(()),
            Event::Paste(text) => {
                self.paste(text);
                Continue(())
            }
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                let target = self.targets.iter().rfind(|target| target.0.contains(at));
                let action = match mouse.kind {
                    MouseEventKind::ScrollUp => Some(Action::Scroll(-1)),
                    MouseEventKind::ScrollDown => Some(Action::Scroll(1)),
                    _ => target.filter(|_| action::is_click(&input)).map(|target| target.1),
                };
                let Some(action) = action else { return Continue(()) };
                self.context.prompt = None;
                self.context.messages.clear();
                self.act(action)
            }
            _ => Continue(()),
        };
        self.poll();
        flow
    }

    /// Takes in whatever the jobs have reported.
    pub fn poll(&mut self) {
        let context = &mut self.context;
        let notices = context.table.poll();
        context.notify(notices.into_iter().flatten());
        if let Some(loaded) = self.loading.as_ref().and_then(|loading| loading.poll(context)) {
            self.loading = None;
            if loaded {
                self.stack.clear();
            }
        }
        self.game.poll(context);
        self.stack.iter_mut().for_each(|screen| screen.poll(context));
    }

    /// The last things to store, as the program ends.
    pub fn leave(&mut self) {
        self.game.leave(&mut self.context);
        // Another copy may since have made its own game the current one.
        if self.context.table.file().is_some() && self.context.game().to_move().is_some() {
            self.context.table.make_current();
        }
    }

    fn key(&mut self, key: KeyEvent) -> ControlFlow<Leave> {
        let [control, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| key.modifiers.contains(held));
        let code = match key.code {
            // Windows reports AltGr, which types characters, as both.
            code if control && alt && cfg!(windows) => code,
            KeyCode::Char('c') if control => return Break(Leave::Quit),
            KeyCode::Char('z') if control => return Break(Leave::Suspend),
            KeyCode::Char('j') if control => KeyCode::Enter,
            KeyCode::Char('h') if control => KeyCode::Backspace,
            KeyCode::Char('u') if control => {
                self.context.prompt.iter_mut().for_each(|prompt| prompt.text.clear());
                return Continue(());
            }
            KeyCode::Char(_) if control => return Continue(()),
            // A terminal sends Esc and a key in quick succession just as it sends Alt and that key.
            code if alt => {
                self.press(KeyCode::Esc)?;
                code
            }
            code => code,
        };
        self.press(code)
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<Leave> {
        let action = Action::of_key(key);
        if self.too_small {
            return if action == Some(Action::Quit) { Break(Leave::Quit) } else { Continue(()) };
        }
        self.context.messages.clear();
        let Some(mut prompt) = self.context.prompt.take() else {
            return action.map_or(Continue(()), |action| self.act(action));
        };
        match key {
            KeyCode::Esc => return Continue(()),
            KeyCode::Enter => return self.submit(prompt),
            KeyCode::Backspace => prompt.erase(),
            KeyCode::Char(typed) => prompt.insert(&typed.to_string()),
            _ => {}
        }
        self.context.prompt = Some(prompt);
        Continue(())
    }

    fn paste(&mut self, text: String) {
        self.context.messages.clear();
        match &mut self.context.prompt {
            Some(Prompt { purpose: Purpose::Open, .. }) if text.trim().contains(['\n', '\r']) => {
                self.context.prompt = None;
                self.loading = Some(Loading::start(&self.context, text, false));
            }
            Some(prompt) => prompt.insert(text.trim()),
            None if self.stack.is_empty() => {
                self.loading = Some(Loading::start(&self.context, text, false));
            }
            None => {}
        }
    }

    fn submit(&mut self, prompt: Prompt) -> ControlFlow<Leave> {
        let (context, text) = (&mut self.context, prompt.text.trim());
        let lang = context.lang();
        match prompt.purpose {
            _ if text.is_empty() => {}
            Purpose::Point => {
                let message = match typed::point(&typed::narrow(text)) {
                    Ok(point) => return self.act(Action::Place(point)),
                    Err(NotAPoint::OffEveryBoard) => {
                        say!(lang, "game.illegal.off_board", point = safe(text))
                    }
                    Err(NotAPoint::Other) => say!(lang, "game.not_a_point", text = safe(text)),
                };
                context.tell(Tone::Problem, message);
            }
            Purpose::Open => self.loading = Some(Loading::start(context, text.to_owned(), true)),
            Purpose::Export(_) => prompt.write(context),
            Purpose::Engine => screens::add_engine(context, text),
        }
        Continue(())
    }

    fn act(&mut self, action: Action) -> ControlFlow<Leave> {
        // Esc gives up on a file that is slow to read.
        self.loading = self.loading.take().filter(|_| action != Action::Back);
        let context = &mut self.context;
        let top =
            self.stack.last_mut().map_or(&mut self.game as &mut dyn Screen, |top| top.as_mut());
        match top.act(action, context) {
            Step::Stay => {}
            Step::Open(screen) => self.stack.push(screen),
            Step::Home => self.stack.clear(),
            Step::Pass(Action::Quit) => return Break(Leave::Quit),
            Step::Pass(Action::Back) => drop(self.stack.pop()),
            Step::Pass(Action::Help) => {
                let help = screens::help(top.rules(context));
                self.stack.push(help);
            }
            Step::Pass(Action::New) => {
                self.stack.clear();
                self.game.act(Action::New, context);
            }
            Step::Pass(Action::Open) => context.prompt = Some(Prompt::new(Purpose::Open)),
            Step::Pass(action) => {
                if let Some(screen) = screens::open(action, context) {
                    self.stack = vec![screen];
                }
            }
        }
        Continue(())
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (whole, context) = (frame.area(), &self.context);
        let palette = context.palette();
        let style = |tone| if tone == Tone::Problem { palette.bad() } else { Style::new() };
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            palette,
            lang: context.lang(),
            area: Rect { height: whole.height.saturating_sub(1), ..whole },
            messages: context
                .messages
                .iter()
                .map(|(text, tone)| (text.clone(), style(*tone)))
                .collect(),
            targets: Vec::new(),
        };
        self.too_small = whole.width < SMALLEST.width || whole.height < SMALLEST.height;
        if self.too_small {
            let text = say!(
                canvas.lang,
                "screen.too_small",
                width = SMALLEST.width,
                height = SMALLEST.height
            );
            return canvas.lines(whole, paragraphs(&[(text, Style::new())], whole.width));
        }
        let top =
            self.stack.last_mut().map_or(&mut self.game as &mut dyn Screen, |top| top.as_mut());
        top.draw(&mut canvas, context);
        let messages = std::mem::take(&mut canvas.messages);
        if !messages.is_empty() {
            canvas.toast(&messages);
        }
        let foot = Rect::new(whole.x + 1, whole.bottom() - 1, whole.width - 2, 1);
        let caret = context.prompt.as_ref().map(|prompt| prompt.draw(&mut canvas, foot));
        if caret.is_none() {
            keys::draw(&mut canvas, foot, top.keys(context));
        }
        self.targets = canvas.targets;
        if let Some(caret) = caret {
            frame.set_cursor_position(caret);
        }
    }
}
