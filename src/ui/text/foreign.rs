//! Makes untrusted text from a file, a keyboard or another program safe to print.

use crate::record::clipped;

/// The maximum length of printed text, in characters.
const MAX_LENGTH: usize = 300;

/// Returns the text as one line that cannot control a terminal: control and direction characters
/// are replaced, and very long text is cut short.
pub fn safe(text: &str) -> String {
    clipped(text, MAX_LENGTH)
}
