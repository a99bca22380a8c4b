//! Wraps digits in a token that can be found again in whatever a chat or a mail makes of it.
//!
//! A token has only letters and digits, and their case does not matter. It states its own length
//! and ends in a checksum. So a reader can drop every other character, such as a line break or a
//! quotation mark, and still tell the token from the words around it.

use super::bits::{BitReader, BitWriter, DIGIT_BITS};
use crate::record::list;

/// The command that stands before the token in a line.
pub const COMMAND: &str = "inarow message";
/// Crockford's base 32, which lacks the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// The digit that starts every token, which is the letter k.
const MARK: u8 = 19;
const LENGTH_DIGITS: usize = 3;
const CHECKSUM_DIGITS: usize = 6;
/// The number of characters that a token has besides its payload.
pub const OVERHEAD: usize = 1 + LENGTH_DIGITS + CHECKSUM_DIGITS;
/// The most text that is searched for a token. The longest game takes a tenth of this.
const MAX_TEXT_BYTES: usize = 64 << 10;

/// Returns the token that holds `payload`.
pub fn wrap(payload: &[u8]) -> String {
    let mut digits = [&[MARK], &*number(payload.len() as u32, LENGTH_DIGITS), payload].concat();
    digits.extend(checksum(&digits));
    digits.iter().map(|&digit| char::from(ALPHABET[usize::from(digit)])).collect()
}

/// Returns the payload of each undamaged token in `text`.
pub fn payloads(text: &str) -> Vec<Vec<u8>> {
    let letters = letters(text);
    let digit = |letter| ALPHABET.iter().position(|&it| it == letter).map(|it| it as u8);
    let digits = Vec::from_iter(letters.bytes().map(|letter| digit(letter).unwrap_or(u8::MAX)));
    let runs = digits.split(|&digit| digit == u8::MAX);
    let suffixes = runs.flat_map(|run| (0..run.len()).map(move |start| &run[start..]));
    suffixes.filter_map(payload_at).map(<[u8]>::to_vec).collect()
}

/// Returns whether pasted text is meant as a line, even a damaged one. A game record that merely
/// quotes a line is excluded by its opening bracket.
pub fn appears_in(text: &str) -> bool {
    let is_record = text.trim_start().starts_with("(;");
    !is_record && (letters(text).contains(&letters(COMMAND)) || !payloads(text).is_empty())
}

/// Returns the payload of the token that starts `digits`, if one does.
fn payload_at(digits: &[u8]) -> Option<&[u8]> {
    let mut header = BitReader::new(digits.strip_prefix(&[MARK])?);
    let start = 1 + LENGTH_DIGITS;
    let end = start + header.take(LENGTH_DIGITS as u32 * DIGIT_BITS)? as usize;
    let stated = digits.get(end..end + CHECKSUM_DIGITS)?;
    (stated == checksum(&digits[..end])).then(|| &digits[start..end])
}

/// Returns the ASCII letters and digits of `text` in lower case, or none if it is too long.
fn letters(text: &str) -> String {
    let text = list::narrow(if text.len() <= MAX_TEXT_BYTES { text } else { "" });
    text.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

fn checksum(digits: &[u8]) -> Vec<u8> {
    number(crc32fast::hash(digits), CHECKSUM_DIGITS)
}

/// Returns the lowest `count` digits of `value`.
fn number(value: u32, count: usize) -> Vec<u8> {
    let mut bits = BitWriter::default();
    bits.put(value, count as u32 * DIGIT_BITS);
    bits.digits()
}
