//! What every screen is.

use crate::engine::Game;
use crate::ui::tui::Context;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::KeyHint;
use crate::ui::tui::input::Input;

pub trait Screen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Route;

    /// Takes the text of a prompt for a value, which this screen opened.
    fn take_value(&mut self, _text: &str, _context: &mut Context) -> Route {
        Route::Stay
    }

    /// Catches up with its jobs, its files and the game. It is called after every event.
    fn poll(&mut self, _context: &mut Context) {}

    /// Uses only what is in memory.
    fn draw(&mut self, canvas: &mut Canvas, context: &Context);

    /// For the foot of the screen.
    fn hints(&self, context: &Context) -> Vec<KeyHint>;

    /// The position that the screen is about.
    fn game<'a>(&'a self, context: &'a Context) -> &'a Game {
        context.game()
    }

    /// Whether it has nothing to do with the game in progress, whose clock then waits.
    fn leaves_the_game(&self) -> bool {
        false
    }

    /// Whether a file that is opened here, or a game that is pasted, opens as a study.
    fn is_study(&self) -> bool {
        false
    }
}

/// Where an input leads.
pub enum Route {
    Stay,
    Open(Box<dyn Screen>),
    /// The screen has no use for the input, so it has its usual meaning, if it has one.
    Pass(Input),
}
