//! Bytes to text. Files mislabel their encoding, so the bytes have the last word.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, with every line ending as `\n`.
pub(super) fn decode(bytes: &[u8]) -> String {
    let text = match Encoding::for_bom(bytes).map(|(marked, _)| marked).or_else(|| wide(bytes)) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => str::from_utf8(bytes).map_or_else(|_| legacy(bytes), Cow::Borrowed),
    };
    // Joined files keep their marks, and DOS editors end a file with Ctrl-Z.
    text.trim_end_matches(['\u{1a}', '\0'])
        .replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// UTF-16 without a mark: records are mostly ASCII, so every other byte is zero.
fn wide(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(256)];
    let mostly_zero = |parity| {
        start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count() > start.len() / 4
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

fn legacy(bytes: &[u8]) -> Cow<'_, str> {
    let strictly = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)
    };
    let western = || WINDOWS_1252.decode_without_bom_handling(bytes).0;
    // The western encoding accepts any bytes, so a label that names it proves nothing.
    let label = declared(bytes).filter(|&label| label != WINDOWS_1252);
    if let Some(text) = label.and_then(strictly) {
        return text;
    }
    // A Chinese character may end in the byte of `]` or `\`, and an accented letter followed by
    // `]` is a valid Chinese character. The right reading is the one whose brackets pair up.
    let chinese = GB18030.decode_without_bom_handling(bytes).0;
    let western = western();
    if (unpaired(&western), !accents_only(bytes)) < (unpaired(&chinese), true) {
        western
    } else {
        chinese
    }
}

/// The encoding in an SGF's `CA` property, unless that is UTF-8, which has been tried.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&label| label != UTF_8 && label.is_ascii_compatible())
}

/// How many SGF brackets lack a partner.
fn unpaired(text: &str) -> usize {
    let (mut open, mut strays) = (false, 0);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' if open => drop(bytes.next()),
            b'[' | b']' => {
                strays += usize::from(open == (byte == b'['));
                open = byte == b'[';
            }
            _ => {}
        }
    }
    strays + usize::from(open)
}

/// Whether the bytes beyond ASCII stand alone, as accents do; most Chinese characters have two.
fn accents_only(bytes: &[u8]) -> bool {
    bytes.windows(2).all(|pair| pair[0].is_ascii() || pair[1].is_ascii())
}
