//! Recognises a web page, by its name and by its content.

use std::path::Path;

/// The number of bytes at the start of a file that [`is_web_page`] needs.
pub(super) const HEAD_LENGTH: usize = 4096;

/// Returns whether the path ends in `.html` or `.htm`.
pub(crate) fn names_web_page(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["html", "htm"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Returns whether a file that starts with `head` is HTML. Comments may come before its first tag.
pub(super) fn is_web_page(head: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(head).0.to_ascii_lowercase();
    let mut rest = text.trim_start();
    while rest.starts_with("<!--") || rest.starts_with("<?xml") {
        let end = if rest.starts_with("<!--") { "-->" } else { "?>" };
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| rest.starts_with(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_starts_as_html_is_a_web_page() {
        let pages = [
            "<!DOCTYPE html>\n<p>",
            "\u{feff} <HTML lang=en>",
            "<!-- saved from a browser -->\n<html>",
            "<?xml version=\"1.0\"?><!DOCTYPE html PUBLIC",
        ];
        let others = ["(;C[<html>])", "notes", "<?xml version=\"1.0\"?><svg>", "<!-- <html>"];
        assert_eq!(pages.map(|it| is_web_page(it.as_bytes())), [true; 4]);
        assert_eq!(others.map(|it| is_web_page(it.as_bytes())), [false; 4]);
    }
}
