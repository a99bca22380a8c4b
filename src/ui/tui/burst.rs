//! Keys that come faster than anyone types. Where pastes are not bracketed, that is how one comes.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Keys further apart than this are typed. Hands cannot go below twice as much.
const GAP: Duration = Duration::from_millis(1);
/// A long paste arrives in pieces, with pauses of up to this between them.
const PAUSE: Duration = Duration::from_millis(50);
const LONG: usize = 32;
/// Past the limit of a record, so that the rest can be dropped and the whole still be refused.
const LONGEST: usize = 17 << 20;

/// Waits for input. Returns the text of the keys that came at once, and the event that ended them.
pub fn read() -> io::Result<(String, Option<Event>)> {
    let (mut text, mut is_mixed) = (String::new(), false);
    loop {
        let event = event::read()?;
        match &event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if let Some(character) = character(key) => {
                is_mixed |= !text.is_empty() && !text.starts_with(character);
                text.extend((text.len() < LONGEST).then_some(character));
            }
            _ => return Ok((text, Some(event))),
        }
        if !event::poll(if is_mixed && text.len() >= LONG { PAUSE } else { GAP })? {
            return Ok((text, None));
        }
    }
}

/// Whether keys that came at once were pasted. A held key is not, nor are two that a network joined.
pub fn is_paste(text: &str) -> bool {
    let mut letters = text.chars().filter(|it| !it.is_control());
    let first = letters.next();
    letters.any(|other| Some(other) != first) && text.chars().nth(2).is_some()
}

/// The key that types a character of a burst.
pub fn key(character: char) -> KeyEvent {
    match character {
        '\r' | '\n' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        _ => KeyCode::Char(character).into(),
    }
}

fn character(key: &KeyEvent) -> Option<char> {
    let held = key.modifiers - KeyModifiers::SHIFT;
    // Windows reports AltGr, which types characters, as both.
    let is_alt_gr = cfg!(windows) && held == KeyModifiers::CONTROL | KeyModifiers::ALT;
    match key.code {
        KeyCode::Char('j') if held == KeyModifiers::CONTROL => Some('\n'),
        _ if !held.is_empty() && !is_alt_gr => None,
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}
