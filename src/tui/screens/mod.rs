//! The screens. The game is always there, and the others open over it.

mod analysis;
mod game;
mod games;
mod help;
mod puzzles;
mod review;
mod settings;

use ratatui::style::Style;
use ratatui::text::Span;

pub use game::GameScreen;
pub use settings::add_engine;

use super::Context;
use super::action::Action;
use super::canvas::Canvas;
use super::keys::Key;
use crate::engine::{Game, Rules};
use crate::store::Saved;
use crate::text::{self, Lang};

pub trait Screen {
    fn act(&mut self, action: Action, context: &mut Context) -> Step;

    /// Catches up with its jobs and with the game. It is called after every event.
    fn poll(&mut self, _context: &mut Context) {}

    fn draw(&mut self, canvas: &mut Canvas, context: &Context);

    /// The hints for the foot of the screen.
    fn keys(&self, context: &Context) -> Vec<Key>;

    /// The rules that help should teach.
    fn rules(&self, context: &Context) -> Rules {
        context.game().rules()
    }
}

/// Where an action leads.
pub enum Step {
    Stay,
    Open(Box<dyn Screen>),
    /// Back to the game, through however many screens.
    Home,
    /// The screen has no use for the action, so it has its usual meaning, if it has one.
    Pass(Action),
}

/// The screen that an action opens from anywhere.
pub fn open(action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
    Some(match action {
        Action::Analysis => Box::new(analysis::Analysis::new(context.game().clone(), context)),
        Action::Review => review::ReviewScreen::open(context.session().saved(), context)?,
        Action::Puzzles => Box::new(puzzles::Puzzles::new(context)),
        Action::Games => Box::new(games::Games::new(context)),
        Action::Settings => Box::new(settings::SettingsScreen::default()),
        _ => return None,
    })
}

pub fn help(rules: Rules) -> Box<dyn Screen> {
    Box::new(help::Help::new(rules))
}

/// The turn or the result, in the colour of the side that it names.
fn status(context: &Context, game: &Game) -> Span<'static> {
    let side = game.to_move().or(game.outcome().winner());
    let style = side.map_or(Style::new(), |side| context.palette().side(side));
    Span::styled(text::game::status(context.lang(), game), style.bold())
}

/// Who played a saved game, in words fit to show.
fn names(lang: Lang, saved: &Saved) -> [String; 2] {
    match &saved.seats {
        Some(seats) => seats.each_ref().map(|seat| text::game::player(lang, seat)),
        None => saved.record.names.each_ref().map(|name| text::safe(name)),
    }
}
