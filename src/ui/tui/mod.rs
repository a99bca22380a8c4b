//! The full screen.

mod advice;
mod animation;
mod app;
mod banner;
mod board;
mod burst;
mod canvas;
mod chat;
mod columns;
mod context;
mod events;
mod footer;
mod guide;
mod input;
mod loading;
mod menu;
mod moves;
mod output;
mod palette;
mod prompt;
mod retry;
mod screens;
mod side_panel;
mod skins;
mod terminal;
#[cfg(test)]
mod tests;
mod viewer;
mod visiting;
mod walkthrough;

use std::io::{self, Write};
use std::ops::ControlFlow;

use crossterm::event::Event as TerminalEvent;

use app::{App, Redraw};
pub use context::{Context, Offer, Tone};
use events::Event;
pub use events::Events;
pub use palette::Depth;
use terminal::Terminal;

use crate::app::PuzzleRequest;
use crate::ui::text;

/// The screen that the program opens on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstScreen {
    Game,
    Puzzles(PuzzleRequest),
    Course,
}

/// Takes over the terminal until the person quits or the terminal goes away.
pub fn run(context: Context, events: &Events, first: FirstScreen) -> io::Result<()> {
    let mut app = App::new(context, first);
    events.catch_signals()?;
    let mut terminal = Terminal::enter(app.context.depth)?;
    events.read_terminal();
    let served = serve(&mut app, &mut terminal, events);
    drop(terminal);
    let session = &app.context.session;
    let leaves_a_friend = session.is_playing_a_friend() && session.contest().has_begun();
    let lang = app.context.lang();
    let cost = session.visit().and_then(|it| text::friend::cost_of_leaving(lang, it));
    // A bare `inarow` will not resume a game with a friend.
    let parting = leaves_a_friend.then(|| lang.get("friend.parting").to_owned());
    for line in app.leave().or(parting).into_iter().chain(cost) {
        let _ = writeln!(io::stdout(), "{line}");
    }
    // An open study saves what it could not save before.
    drop(app);
    if let Ok(Some(signal)) = served {
        crate::app::computer::end_engines();
        crate::sys::flush::wait();
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    served.map(drop)
}

/// Draws, sleeps until something happens or time changes the screen, and handles all that has.
/// Returns the signal that ended it, if one did.
fn serve(app: &mut App, terminal: &mut Terminal, events: &Events) -> io::Result<Option<i32>> {
    loop {
        terminal.draw(app)?;
        let first = loop {
            if let Some(event) = events.next(app.next_tick()) {
                break Some(event);
            }
            match app.tick() {
                Redraw::Nothing => {}
                Redraw::Tenths(digit) => terminal.draw_tenths(digit)?,
                Redraw::More => break None,
            }
        };
        for event in first.into_iter().chain(events.waiting()) {
            match event {
                Event::Report => app.poll(),
                Event::Input(event) => {
                    // What a key or click means depends on the layout, so keep that fresh.
                    if matches!(event, TerminalEvent::Resize(..)) || input::is_click(&event) {
                        terminal.draw(app)?;
                    }
                    match app.input(event) {
                        ControlFlow::Continue(()) => {}
                        ControlFlow::Break(app::Leave::Quit) => return Ok(None),
                        ControlFlow::Break(app::Leave::Suspend) => terminal.suspend()?,
                    }
                }
                Event::Keys(text) if app.keys(&text).is_break() => return Ok(None),
                Event::Keys(_) => {}
                #[cfg(unix)]
                Event::Signal(signal_hook::consts::SIGTSTP) => {
                    app.suspend();
                    terminal.stop()?;
                    app.poll();
                }
                #[cfg(unix)]
                Event::Signal(signal_hook::consts::SIGCONT) => {
                    terminal.reenter()?;
                    app.poll();
                }
                #[cfg(unix)]
                Event::Signal(signal) => return Ok(Some(signal)),
                Event::Closed => return Ok(None),
            }
        }
    }
}
