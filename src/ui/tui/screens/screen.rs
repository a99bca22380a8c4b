//! The trait that every screen implements.

use crate::engine::Game;
use crate::ui::actions::Scope;
use crate::ui::tui::Context;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::KeyHint;
use crate::ui::tui::input::Input;

pub trait Screen {
    /// Responds to an action, a navigation key or a click. To open another screen, it queues a
    /// route in the context.
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow;

    /// Receives the text that the user typed into a prompt which this screen opened.
    fn take_value(&mut self, _text: &str, _context: &mut Context) -> Flow {
        Flow::Done
    }

    /// Whether the screen has a parser of its own that understands this line from the palette.
    fn reads_line(&self, _line: &str) -> bool {
        false
    }

    /// Runs a line that [`Screen::reads_line`] accepted.
    fn take_line(&mut self, _line: &str, _context: &mut Context) -> Flow {
        Flow::Done
    }

    /// Says whether another screen is open over this one. It is called before each poll.
    fn set_covered(&mut self, _is_covered: bool) {}

    /// Collects the reports of the screen's jobs and reads its files. It runs after every event.
    fn poll(&mut self, _context: &mut Context) {}

    /// Draws the screen. It must not read files or search, so that every frame is fast.
    fn draw(&mut self, canvas: &mut Canvas, context: &Context);

    /// Returns the scopes that decide which action a key or a word runs, the most specific first.
    fn scopes(&self, _context: &Context) -> Vec<Scope> {
        with_shared([])
    }

    /// Returns the keys to show in the footer, the most important first.
    fn hints(&self, context: &Context) -> Vec<KeyHint>;

    /// Returns the position that the screen shows.
    fn game<'a>(&'a self, context: &'a Context) -> &'a Game {
        context.game()
    }

    /// Whether the screen is unrelated to the game in progress, whose clock is then stopped.
    fn leaves_the_game(&self) -> bool {
        false
    }

    /// Whether a file opened or a game pasted on this screen opens as a study.
    fn is_study(&self) -> bool {
        false
    }
}

/// Returns a screen's own scopes, followed by the scopes that the screens share.
pub fn with_shared(own: impl IntoIterator<Item = Scope>) -> Vec<Scope> {
    own.into_iter().chain([Scope::FullScreen, Scope::Everywhere]).collect()
}

/// What a screen did with an input.
pub enum Flow {
    /// The screen has dealt with the input.
    Done,
    /// The screen passes this input on, for the meaning that it has on every screen.
    Pass(Input),
}
