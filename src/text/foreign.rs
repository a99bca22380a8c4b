//! Text that came from a file, a keyboard or another program.

const LONGEST: usize = 300;

/// The text as one line that a terminal only prints: no control or direction characters, and
/// cut short if it is very long.
pub fn safe(text: &str) -> String {
    let mut characters = text.chars().map(|character| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            '?'
        }
        _ if character.is_control() => '?',
        _ => character,
    });
    let mut line: String = characters.by_ref().take(LONGEST).collect();
    if characters.next().is_some() {
        line.push_str("...");
    }
    line
}
