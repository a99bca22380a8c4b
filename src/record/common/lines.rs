//! Helpers for the lines of a text.

/// Returns the non-blank lines, trimmed, each with its byte offset in the text.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line.trim())))
        .filter(|(_, line)| !line.is_empty())
}

/// Converts all line endings to `\n`, and removes byte-order marks and end-of-file padding.
pub(crate) fn normalize_line_ends(text: &str) -> String {
    // DOS editors end a file with Ctrl-Z, and concatenated files keep their byte-order marks.
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace('\u{feff}', "");
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
