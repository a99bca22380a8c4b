//! Reading bursts: keys that arrive faster than anyone can type. A paste arrives as a burst in
//! terminals without bracketed paste.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::source::{Incoming, Source};

/// The maximum gap between two keys of a burst. Typed keys are at least twice as far apart.
const MAX_KEY_GAP: Duration = Duration::from_millis(1);
/// The maximum gap within a long paste, which arrives in chunks.
const MAX_CHUNK_GAP: Duration = Duration::from_millis(50);
/// The length in bytes from which a burst of differing characters counts as a long paste.
const LONG_PASTE_BYTES: usize = 32;
/// The maximum length of a burst in bytes; further keys are dropped. This exceeds the size limit
/// for a record, so a truncated paste is still refused as too large.
const MAX_BYTES: usize = 17 << 20;

/// Waits for input. Returns the text of the keys that arrived in one burst, and whatever else ended
/// the burst.
pub fn read(source: &mut Source) -> io::Result<(String, Option<Incoming>)> {
    let (mut text, mut is_mixed, mut gap) = (String::new(), false, None);
    loop {
        match source.next(gap)? {
            Some(Incoming::Event(Event::Key(key))) if key.kind == KeyEventKind::Release => {}
            Some(Incoming::Event(Event::Key(key))) if let Some(character) = character(&key) => {
                is_mixed |= !text.is_empty() && !text.starts_with(character);
                text.extend((text.len() < MAX_BYTES).then_some(character));
            }
            other => return Ok((text, other)),
        }
        let is_long = is_mixed && text.len() >= LONG_PASTE_BYTES;
        gap = Some(if is_long { MAX_CHUNK_GAP } else { MAX_KEY_GAP });
    }
}

/// Returns whether a burst is a paste. A key that is held down is not a paste, and neither are two
/// keys that a slow network delivered together.
pub fn is_paste(text: &str) -> bool {
    let mut letters = text.chars().filter(|it| !it.is_control());
    let first = letters.next();
    letters.any(|other| Some(other) != first) && text.chars().nth(2).is_some()
}

/// Returns the key event that types `character`.
pub fn key(character: char) -> KeyEvent {
    match character {
        '\r' | '\n' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        _ => KeyCode::Char(character).into(),
    }
}

/// Returns the character that `key` types, or `None` for a shortcut or a key such as an arrow.
fn character(key: &KeyEvent) -> Option<char> {
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    // Windows reports AltGr, which types characters, as Control and Alt together.
    let is_alt_gr = cfg!(windows) && modifiers == KeyModifiers::CONTROL | KeyModifiers::ALT;
    match key.code {
        KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Some('\n'),
        _ if !modifiers.is_empty() && !is_alt_gr => None,
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}
