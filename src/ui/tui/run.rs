//! The event loop of the full screen.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crossterm::event::Event as TerminalEvent;

use super::app::{self, App, FirstScreen, Redraw};
use super::context::Context;
use super::events::{Event, Events};
use super::terminal::Terminal;
use super::{input, modes};
use crate::ui::text;

/// Takes over the terminal until the user quits or the terminal closes.
pub fn run(context: Context, events: &Events, first: FirstScreen) -> io::Result<()> {
    let mut app = App::new(context, first);
    events.catch_signals()?;
    let mut terminal = Terminal::enter(app.context.environment.depth)?;
    events.read_terminal()?;
    let served = serve(&mut app, &mut terminal, events);
    // A reply that came after the program had ended would be typed into the shell.
    while let Some(event) = terminal.support.time_left().and_then(|it| events.next(Some(it))) {
        if let Event::Reply(reply) = event {
            terminal.support.learn(reply);
        }
    }
    drop(terminal);
    let session = &app.context.session;
    let leaves_a_friend = session.is_playing_live() && session.contest().has_begun();
    let lang = app.context.lang();
    let cost = session.network().and_then(|it| text::friend::cost_of_leaving(lang, it));
    // A bare `inarow` will not resume a game with a friend.
    let parting = leaves_a_friend.then(|| lang.get("friend.parting").to_owned());
    // Not every terminal can copy, and any can select a line that stays on its screen.
    let unsent = session.message().and_then(|it| {
        let heading = text::message::to_friend(lang, "message.send", it.game());
        Some(format!("{heading}\n{}", it.line_to_send()?))
    });
    for line in app.leave().or(parting).into_iter().chain(cost).chain(unsent) {
        let _ = writeln!(io::stdout(), "{line}");
    }
    // Dropping an open study retries a save that failed.
    drop(app);
    if let Ok(Some(signal)) = served {
        crate::app::computer::end_engines();
        crate::sys::flush::wait();
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    served.map(drop)
}

/// Repeats three steps: draw, sleep until an event or a clock tick, and handle every waiting event.
/// Returns the signal that ended the loop, if one did.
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
        for event in first.into_iter().chain(events.pending()) {
            if event.is_from_user() {
                modes::clear_alert()?;
            }
            match event {
                Event::Report => app.poll(),
                Event::Reply(reply) => terminal.take_reply(reply, &mut app.context),
                Event::Input(TerminalEvent::FocusGained) => terminal.images.distrust(),
                Event::Input(TerminalEvent::FocusLost) => {}
                Event::Input(TerminalEvent::Resize(..)) => terminal.resized(app)?,
                #[cfg(unix)]
                Event::Signal(signal_hook::consts::SIGWINCH) => terminal.resized(app)?,
                Event::Input(event) => {
                    // A click is looked up in the last frame's layout, so that must be current.
                    if input::is_click(&event) && !terminal.draw_for_click(app)? {
                        continue;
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
