//! The whole screen: events go to the prompt or the top screen, and those are drawn.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::animation::Animation;
use super::canvas::{Canvas, paragraphs};
use super::input::{self, Input};
use super::loading::Loading;
use super::prompt::{Prompt, Purpose};
use super::screens::Screens;
use super::{Context, FirstScreen, Tone, burst, footer, side_panel};
use crate::contest::Act;
use crate::engine::{Point, Rules};
use crate::link::Invitation;
use crate::record::columns;
use crate::text::typed::{self, NotAPoint};
use crate::text::{self, Lang, safe, say};

const SMALLEST: Size = Size::new(44, 12);

pub enum Leave {
    Quit,
    Suspend,
}

/// What the passing of time has changed on the screen.
pub enum Change {
    Nothing,
    /// Only a clock's last digit. Ten whole frames a second would cost too much on a large terminal.
    Tenths(char),
    More,
}

pub struct App {
    pub(super) context: Context,
    pub(super) screens: Screens,
    loading: Option<Loading>,
    /// From the last frame.
    pub(super) targets: Vec<(Rect, Input)>,
    tenths: Option<Position>,
    too_small: bool,
}

impl App {
    pub fn new(context: Context, first: FirstScreen) -> App {
        let screens = Screens::new(&context);
        let mut app = App {
            context,
            screens,
            loading: None,
            targets: Vec::new(),
            tenths: None,
            too_small: false,
        };
        app.poll();
        app.screens.open(first, &mut app.context);
        app.poll();
        app
    }

    pub fn input(&mut self, event: Event) -> ControlFlow<Leave> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return Continue(()),
            Event::Mouse(_) if !self.context.settings.mouse => return Continue(()),
            Event::Key(_) | Event::Paste(_) => self.skip_ahead(),
            _ if input::is_click(&event) => self.skip_ahead(),
            _ => {}
        }
        self.context.is_unattended &= !matches!(event, Event::Key(_) | Event::Mouse(_));
        let flow = match event {
            Event::Key(key) => self.key(key),
            _ if self.too_small => Continue(()),
            Event::Paste(text) => {
                self.paste(text);
                Continue(())
            }
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                let target = self.targets.iter().rfind(|target| target.0.contains(at));
                let input = match mouse.kind {
                    MouseEventKind::ScrollUp => Some(Input::Scroll(-1)),
                    MouseEventKind::ScrollDown => Some(Input::Scroll(1)),
                    _ => target.filter(|_| input::is_click(&event)).map(|target| target.1),
                };
                input.map_or(Continue(()), |input| {
                    self.context.prompt = None;
                    self.context.messages.clear();
                    self.handle(input)
                })
            }
            _ => Continue(()),
        };
        self.poll();
        flow
    }

    /// Keys that came at once are a paste, unless they are few, held, or meant for the prompt.
    pub fn keys(&mut self, mut text: &str) -> ControlFlow<Leave> {
        while burst::is_paste(text) {
            let line = text.find(['\r', '\n']).unwrap_or(text.len());
            let has_more_lines = !text[line..].trim().is_empty();
            let is_chat = text.starts_with('\'') && self.context.session.live_visit().is_some();
            let typed = match self.context.prompt.as_ref().map(|prompt| &prompt.purpose) {
                None if text.starts_with(':') || is_chat || text.starts_with("\r:") => 1,
                None => break,
                Some(purpose) if has_more_lines && !matches!(purpose, Purpose::Move) => break,
                Some(_) => {
                    self.context.prompt.iter_mut().for_each(|prompt| prompt.insert(&text[..line]));
                    text = &text[line..];
                    text.len().min(1)
                }
            };
            self.type_keys(&text[..typed])?;
            text = &text[typed..];
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        if burst::is_paste(text) {
            self.input(Event::Paste(text.to_owned()))
        } else {
            self.type_keys(text)
        }
    }

    fn type_keys(&mut self, text: &str) -> ControlFlow<Leave> {
        text.chars().try_for_each(|character| self.input(Event::Key(burst::key(character))))
    }

    /// Takes in whatever the jobs have reported.
    pub fn poll(&mut self) {
        let context = &mut self.context;
        context.poll_session();
        self.loading.take_if(|loading| loading.poll(context));
        self.screens.poll(context);
    }

    /// Brings on a reply that was only waiting, and ends any animation.
    fn skip_ahead(&mut self) {
        self.context.session.skip_beat();
        if self.context.session.reply_due().is_some() {
            self.poll();
        }
        self.context.animation = None;
    }

    /// How soon time alone may change the screen.
    pub fn next_tick(&self) -> Option<Duration> {
        let Context { session, animation, .. } = &self.context;
        let frame = animation.map(Animation::until_next_frame);
        [session.next_tick(), session.reply_due(), frame].into_iter().flatten().min()
    }

    pub fn tick(&mut self) -> Change {
        if let Some(shown) = self.context.animation.filter(|it| it.until_next_frame().is_zero()) {
            self.context.animation = shown.next();
            return Change::More;
        }
        let before = self.running_clock();
        let old_messages = self.context.messages.clone();
        if self.context.poll_session() {
            if self.context.contest().finish().is_some() {
                self.context.messages.retain(|message| !old_messages.contains(message));
            }
            // Only the game's own screen shows its result.
            let ending = self.context.contest().finish().and_then(|finish| finish.ending);
            let words = ending.and_then(|ending| text::game::ending(self.context.lang(), ending));
            if let Some(words) = words.filter(|_| !self.screens.is_home()) {
                self.context.tell(Tone::Problem, words);
            }
            self.poll();
            return Change::More;
        }
        let now = self.running_clock();
        match before.split_once('.').zip(now.split_once('.')) {
            _ if now == before => Change::Nothing,
            Some((old, (seconds, digit))) if old.0 == seconds => {
                digit.parse().map_or(Change::More, Change::Tenths)
            }
            _ => Change::More,
        }
    }

    fn running_clock(&self) -> String {
        let side = self.context.contest().acting_side();
        let clock = side.and_then(|side| self.context.session.clock(side));
        clock.map(|clock| clock.to_string()).unwrap_or_default()
    }

    pub fn tenths(&self) -> Option<Position> {
        self.tenths
    }

    /// Stops the clock until the next poll.
    #[cfg(unix)]
    pub fn suspend(&mut self) {
        self.context.session.hold_clock(true);
        self.context.drive(|session| session.stop_and_save());
    }

    /// The last things to store, as the program ends.
    pub fn leave(&mut self) {
        self.screens.leave(&mut self.context);
        let session = &mut self.context.session;
        session.end_visit();
        session.stop_and_save();
        // Another copy may since have made its own game the current one.
        if session.file().is_some() && session.contest().finish().is_none() {
            session.make_current();
        }
    }

    fn key(&mut self, key: KeyEvent) -> ControlFlow<Leave> {
        let [control, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| key.modifiers.contains(held));
        let key = match key.code {
            KeyCode::Char('c') if control => return Break(Leave::Quit),
            KeyCode::Char('z') if control => return Break(Leave::Suspend),
            KeyCode::Char(_) if control && self.context.prompt.is_none() => return Continue(()),
            // A terminal sends Esc and a key in quick succession just as it sends Alt and that key.
            code if alt && code != KeyCode::Backspace => {
                self.press(KeyCode::Esc.into())?;
                code.into()
            }
            _ => key,
        };
        self.press(key)
    }

    fn press(&mut self, key: KeyEvent) -> ControlFlow<Leave> {
        let input = Input::of_key(key.code);
        if self.too_small {
            return if input == Some(input::QUIT) { Break(Leave::Quit) } else { Continue(()) };
        }
        self.context.messages.clear();
        let Some(mut prompt) = self.context.prompt.take() else {
            return input.map_or(Continue(()), |input| self.handle(input));
        };
        match key.code {
            KeyCode::Esc => return Continue(()),
            KeyCode::Enter => return self.submit(prompt),
            _ => prompt.press(key),
        }
        self.context.prompt = Some(prompt);
        Continue(())
    }

    fn paste(&mut self, text: String) {
        self.context.messages.clear();
        let is_playing_a_friend = self.context.is_playing_a_friend();
        match &mut self.context.prompt {
            Some(Prompt { purpose: Purpose::Open, .. }) if text.trim().contains(['\n', '\r']) => {
                self.context.prompt = None;
                self.load(text, false);
            }
            Some(prompt) => prompt.insert(text.trim()),
            None if Invitation::is_in(&text) => self.context.to_join = Some(text),
            None if is_playing_a_friend => drop(self.context.must_wait(input::OPEN)),
            None if self.screens.is_home() || self.screens.top().is_study() => {
                self.load(text, false)
            }
            None => {}
        }
    }

    fn load(&mut self, text: String, may_be_path: bool) {
        let is_for_study = self.screens.top().is_study();
        let screen = if is_for_study { self.screens.top() } else { self.screens.home() };
        let rules = screen.game(&self.context).rules();
        self.loading = Some(Loading::start(&self.context, rules, text, may_be_path, is_for_study));
    }

    fn submit(&mut self, mut prompt: Prompt) -> ControlFlow<Leave> {
        let (context, text) = (&mut self.context, prompt.text().to_owned());
        match &mut prompt.purpose {
            Purpose::Value(_) => {
                let route = self.screens.top().take_value(&text, context);
                return self.screens.follow(route, context).map_break(|()| Leave::Quit);
            }
            Purpose::Nickname => context.take_name(&text),
            _ if text.is_empty() => {}
            Purpose::Chat => context.say(&text),
            Purpose::Move if context.take_word_for_friend(&text) => {}
            Purpose::Open if Invitation::is_in(&text) => context.to_join = Some(text),
            Purpose::Move
                if let Some(opening) = context.contest().opening_under_way()
                    && let Some(act) = typed::step(&typed::narrow(&text), opening) =>
            {
                return self.handle(Input::Word(act));
            }
            Purpose::Move => {
                match typed_input(&text, self.screens.top().game(context).rules(), context.lang()) {
                    Ok(input) => return self.handle(input),
                    Err(why) => context.tell(Tone::Problem, why),
                }
            }
            Purpose::Open => self.load(text, true),
            Purpose::Export(export) => {
                match export.write(&text, "screen.export.exists", context.lang()) {
                    Ok((done, losses)) => {
                        context.tell(Tone::Info, done);
                        losses.into_iter().for_each(|loss| context.tell(Tone::Problem, loss));
                    }
                    Err(why) => {
                        context.tell(Tone::Problem, why);
                        context.prompt = Some(prompt);
                    }
                }
            }
        }
        Continue(())
    }

    fn handle(&mut self, input: Input) -> ControlFlow<Leave> {
        // Esc gives up on a file that is slow to read.
        self.loading.take_if(|_| input == Input::Esc);
        self.screens.handle(input, &mut self.context).map_break(|()| Leave::Quit)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.draw_screen(frame);
        self.context.palette().paint_page(frame.buffer_mut());
        self.context.palette().narrow(frame.buffer_mut());
    }

    fn draw_screen(&mut self, frame: &mut Frame) {
        let (whole, context) = (frame.area(), &self.context);
        let palette = context.palette().for_board(self.screens.top().game(context).rules());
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
            tenths: None,
        };
        self.tenths = None;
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
        let (is_home, top) = (self.screens.is_home(), self.screens.top());
        top.draw(&mut canvas, context);
        let is_ticking = !is_home && context.session.next_tick().is_some();
        if let Some(side) = context.contest().acting_side().filter(|_| is_ticking) {
            context
                .session
                .clock(side)
                .inspect(|&it| side_panel::corner_clock(&mut canvas, side, it));
        }
        let messages = std::mem::take(&mut canvas.messages);
        if !messages.is_empty() {
            canvas.toast(&messages);
        }
        let foot = Rect::new(whole.x + 1, whole.bottom() - 1, whole.width - 2, 1);
        let caret = context.prompt.as_ref().map(|prompt| prompt.draw(&mut canvas, foot));
        if caret.is_none() {
            footer::draw(&mut canvas, foot, top.hints(context));
        }
        (self.targets, self.tenths) = (canvas.targets, canvas.tenths);
        if let Some(caret) = caret {
            frame.set_cursor_position(caret);
        }
    }
}

/// What was typed at `:` stands for, or why it stands for nothing.
fn typed_input(text: &str, rules: Rules, lang: Lang) -> Result<Input, String> {
    let word = typed::narrow(text);
    Ok(match typed::act(&word) {
        Some(Act::TakeBack) => input::UNDO,
        Some(Act::Redo) => input::REDO,
        Some(act) => Input::Word(act),
        None if typed::is_hint(&word) => input::HINT,
        None if typed::is_help(&word) => input::HELP,
        None if let Some(column) = columns::column(&word).filter(|_| rules.has_gravity()) => {
            Input::Drop(Point::clamped(column, 0))
        }
        None => Input::Point(typed::point(&word).map_err(|why| match why {
            NotAPoint::OffEveryBoard => say!(lang, "game.illegal.off_board", point = safe(text)),
            NotAPoint::Other => say!(lang, "game.not_a_point", text = safe(text)),
        })?),
    })
}
