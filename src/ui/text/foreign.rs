//! Text that came from a file, a keyboard or another program.

use crate::record::clipped;

const LONGEST: usize = 300;

/// The text as one line that a terminal only prints: no control or direction characters, and
/// cut short if it is very long.
pub fn safe(text: &str) -> String {
    clipped(text, LONGEST)
}
