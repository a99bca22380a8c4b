//! The [`Context`] itself: the language and colours, messages, prompts and settings.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use crate::app::{Notice, SearchOptions, Session};
use crate::engine::{Game, IllegalMove, Rules, Side};
use crate::referee::Contest;
use crate::store::{Charset, Graphics, Settings, Store, StoreError};
use crate::sys::waker::Waker;
use crate::ui::export::Export;
use crate::ui::text::{self, Lang, Wording};
use crate::ui::tui::animation::REPLY_DELAY;
use crate::ui::tui::graphics::Pixels;
use crate::ui::tui::input::neighbour;
use crate::ui::tui::messages::{Messages, Tone};
use crate::ui::tui::palette::{ColourDepth, Palette};
use crate::ui::tui::prompt::{Prompt, Purpose};
use crate::ui::tui::queue::{Route, UiEvent};

/// The state that all screens share. Anything that only one screen needs lives in that screen.
pub struct Context {
    pub session: Session,
    pub store: Store,
    pub settings: Settings,
    pub environment: Environment,
    /// Wakes the event loop when a background job has a report.
    pub waker: Waker,
    pub(in crate::ui::tui) messages: Messages,
    pub(in crate::ui::tui) prompt: Option<Prompt>,
    pub(in crate::ui::tui) queue: VecDeque<UiEvent>,
    /// Whether there is a game in progress. There is none if the program was started on a record,
    /// or if the user has deleted the game's file.
    pub(in crate::ui::tui) has_game: bool,
    /// Whether the game in progress is on screen, with neither the menu nor another screen over it.
    pub(in crate::ui::tui) is_game_visible: bool,
}

/// What the terminal, the locale and the command line decide where the settings do not.
#[derive(Clone, Copy)]
pub struct Environment {
    pub locale: Lang,
    /// Whether the terminal can show characters beyond ASCII.
    pub utf8: bool,
    pub depth: ColourDepth,
    /// Whether the program runs inside a multiplexer such as tmux.
    pub is_multiplexed: bool,
    /// The value of `--graphics`, which overrides the setting until the user changes that.
    pub graphics: Option<Graphics>,
    /// How boards are drawn in pixels, once the terminal has said that it can show them.
    pub pixels: Option<Pixels>,
    /// The address to listen on as a host. `None` listens on every interface.
    pub listen: Option<SocketAddr>,
}

impl Default for Environment {
    fn default() -> Environment {
        Environment {
            locale: Lang::En,
            utf8: true,
            depth: ColourDepth::Indexed,
            is_multiplexed: false,
            graphics: None,
            pixels: None,
            listen: None,
        }
    }
}

impl Context {
    /// Creates a context with the default [`Environment`] and no game in progress.
    pub fn new(
        store: Store,
        settings: Settings,
        mut options: SearchOptions,
        waker: Waker,
    ) -> Context {
        options.time = Some(Duration::from_millis(settings.time));
        let mut context = Context {
            session: Session::new(store.clone(), options, Some(waker.clone())),
            store,
            settings,
            environment: Environment::default(),
            waker,
            messages: Messages::default(),
            prompt: None,
            queue: VecDeque::new(),
            has_game: false,
            is_game_visible: true,
        };
        context.apply_reply_delay();
        let error = context.session.local.load_series();
        context.report(error);
        context
    }

    pub fn lang(&self) -> Lang {
        let chosen = self.settings.language.as_deref().and_then(Lang::from_code);
        chosen.unwrap_or(self.environment.locale)
    }

    pub(in crate::ui::tui) fn palette(&self) -> Palette {
        let ascii = match self.settings.look {
            Charset::Auto => !self.environment.utf8,
            Charset::Unicode => false,
            Charset::Ascii => true,
        };
        let Settings { colour, theme, pieces, .. } = self.settings;
        let depth = match self.environment.depth {
            _ if !colour => ColourDepth::None,
            // A terminal that shows images has 256 colours, whatever `TERM` says.
            ColourDepth::Sixteen if self.environment.pixels.is_some() => ColourDepth::Indexed,
            depth => depth,
        };
        let mut palette = Palette::new(ascii, depth, theme, pieces);
        palette.pixels = self.environment.pixels;
        palette
    }

    /// Returns the user's choice about pixels: that of `--graphics`, or else the setting.
    pub(in crate::ui::tui) fn graphics(&self) -> Graphics {
        self.environment.graphics.unwrap_or(self.settings.graphics)
    }

    /// Returns whether boards are to be drawn in pixels if the terminal can show them.
    pub(in crate::ui::tui) fn wants_pixels(&self) -> bool {
        let palette = self.palette();
        match self.graphics() {
            Graphics::Auto => {
                palette.has_colour() && !palette.ascii && !self.environment.is_multiplexed
            }
            Graphics::On => true,
            Graphics::Off => false,
        }
    }

    /// Returns the wording for a board with these rules, which need not be on screen.
    pub(in crate::ui::tui) fn wording_for(&self, rules: Rules) -> Wording {
        self.palette().for_board(rules).wording(self.lang())
    }

    /// Returns the wording for text that belongs to no one board, such as the remarks on a file and
    /// the insights. Only its sentences about five in a row name a side.
    pub(in crate::ui::tui) fn general_wording(&self) -> Wording {
        self.wording_for(Rules::GOMOKU)
    }

    /// Returns the wording for the game in progress.
    pub(in crate::ui::tui) fn wording(&self) -> Wording {
        self.wording_for(self.game().rules()).with_you(self.own_side())
    }

    /// Returns the user's side in the game in progress, if exactly one player is at this keyboard.
    pub(in crate::ui::tui) fn own_side(&self) -> Option<Side> {
        self.contest().person().map(|seat| self.contest().side(seat))
    }

    pub fn contest(&self) -> &Contest {
        self.session.contest()
    }

    pub fn game(&self) -> &Game {
        self.contest().game()
    }

    /// Queues an event, which the screen stack handles before the next frame.
    pub(in crate::ui::tui) fn send(&mut self, event: UiEvent) {
        self.queue.push_back(event);
    }

    /// Asks for a screen to be opened over the current one.
    pub(in crate::ui::tui) fn open(&mut self, route: Route) {
        self.send(UiEvent::Open(route));
    }

    /// Asks for a screen to be opened in place of all screens above the board.
    pub(in crate::ui::tui) fn switch_to(&mut self, route: Route) {
        self.send(UiEvent::Switch(route));
    }

    /// Copies text to the clipboard, and shows the message with the locale key `done`.
    pub(in crate::ui::tui) fn copy(&mut self, text: String, done: &'static str) {
        self.send(UiEvent::Copy(text));
        self.tell(Tone::Info, self.lang().get(done));
    }

    /// Shows a message until the next key.
    pub fn tell(&mut self, tone: Tone, message: impl Into<String>) {
        self.messages.add(tone, message.into());
    }

    /// Shows a message for each of a session's notices.
    pub fn notify(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for notice in notices {
            self.messages.add_notice(self.wording(), &notice, self.is_game_visible);
        }
    }

    /// Says why a move is illegal in a puzzle or a drill, with the stones that make it so.
    pub(in crate::ui::tui) fn refuse_answer(&mut self, game: &Game, why: IllegalMove) {
        let wording = self.wording_for(game.rules());
        self.tell(Tone::Problem, text::obstacle::illegal(wording, game, why));
    }

    /// Shows a message for each error of the store.
    pub fn report(&mut self, errors: impl IntoIterator<Item = StoreError>) {
        self.notify(errors.into_iter().map(Notice::Store));
    }

    /// Opens the prompt with a suggestion, which the first typed character replaces.
    pub(in crate::ui::tui) fn ask(&mut self, purpose: Purpose, suggestion: &str) {
        self.prompt = Some(Prompt::new(purpose, suggestion));
    }

    /// Opens the prompt with text that typing adds to.
    pub(in crate::ui::tui) fn edit(&mut self, purpose: Purpose, text: &str) {
        self.prompt = Some(Prompt::amending(purpose, text));
    }

    /// Asks for the name of a file to export to, and suggests `name`.
    pub(in crate::ui::tui) fn export(&mut self, export: Export, name: &str) {
        self.ask(Purpose::Export(export.into()), name);
    }

    /// Changes the settings, in memory and on disk.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        self.apply_reply_delay();
        if self.settings != before {
            // A settings file from a newer version was already reported when it was loaded.
            let error = self.store.update(change).err();
            self.report(error.filter(|error| !matches!(error, StoreError::Newer(_))));
        }
    }

    /// Switches to the language `step` places further in the list of languages.
    pub(in crate::ui::tui) fn step_language(&mut self, step: isize) {
        let lang = neighbour(&Lang::ALL, &self.lang(), step);
        self.remember(|settings| settings.language = Some(lang.code().into()));
    }

    fn apply_reply_delay(&mut self) {
        let delay = if self.settings.animations { REPLY_DELAY } else { Duration::ZERO };
        self.session.local.computer.reply_delay = delay;
    }
}
