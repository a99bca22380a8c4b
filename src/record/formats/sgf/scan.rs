//! Scans SGF's syntax into tokens, without recursion. The scanner is lenient, because real files
//! break the grammar in small ways.

use std::borrow::Cow;

use super::brackets;
use super::start::{SIGNATURE, certainly_starts_game, is_root};
use super::values::{WIN, unescaped};
use crate::record::common::decode::Text;
use crate::record::model::{MAX_NESTING, ReadError, ReadErrorKind, excerpt, printable};

/// The properties whose values are never free text.
const STRUCTURED_PROPERTIES: [&str; 9] = ["B", "W", "AB", "AW", "AE", "PL", "RU", "SZ", WIN];

/// One value of a property.
#[derive(Clone, Copy)]
pub(super) struct PropertyValue<'a> {
    /// The index of the value's node, in file order from 0.
    pub node: usize,
    /// The text between the brackets, with its escapes.
    pub raw: &'a str,
    /// The offset of the opening bracket.
    pub offset: usize,
    pub is_on_main_line: bool,
    /// Whether the value follows a variation, where the grammar allows only another variation.
    pub is_stray: bool,
}

/// A parenthesis, or a value with its property's name.
pub(super) enum Token<'a, 'name> {
    Open,
    /// `is_empty` is true if the parentheses held no node, which makes them stray text.
    Close {
        is_empty: bool,
    },
    Value(&'name str, PropertyValue<'a>),
}

impl PropertyValue<'_> {
    /// Returns the value without its escapes, as one printable line.
    pub fn text(self) -> String {
        printable(unescaped(self.raw).trim())
    }
}

/// The result of scanning a tree: where it ends, and where it first breaks the grammar.
#[derive(Default)]
pub(super) struct Scanned {
    pub end: usize,
    /// Whether the tree has its final `)`.
    pub is_closed: bool,
    /// The offset of the first syntax error whose intended meaning was clear.
    pub mended: Option<usize>,
    /// The offset of the first move that is neither on the main line nor in a variation.
    pub stray_move: Option<usize>,
}

/// Calls `visit` for each token of the tree at `start`.
pub(super) fn scan<'a>(
    file: Text<'a>,
    start: usize,
    mut visit: impl FnMut(Token<'a, '_>) -> Result<(), ReadError>,
) -> Result<Scanned, ReadError> {
    let mut scanner = Scanner::new(file, start);
    while let Some(token) = scanner.next_token()? {
        visit(token)?;
    }
    Ok(scanner.found)
}

struct Scanner<'a> {
    file: Text<'a>,
    start: usize,
    offset: usize,
    depth: usize,
    /// The index of the current node, or `None` before the first node.
    node: Option<usize>,
    /// The current property's name, or empty after punctuation.
    name: Cow<'a, str>,
    name_offset: usize,
    value_end: usize,
    /// The last `(`, `)`, `;` or `[`.
    previous: u8,
    /// Whether a variation has just ended, so that only another variation may follow.
    is_after_variation: bool,
    is_on_main_line: bool,
    has_moves: bool,
    found: Scanned,
}

impl<'a> Scanner<'a> {
    fn new(file: Text<'a>, start: usize) -> Scanner<'a> {
        let lacks_parenthesis = !file.text[start..].starts_with('(');
        Scanner {
            file,
            start,
            offset: start,
            depth: usize::from(lacks_parenthesis),
            node: None,
            name: Cow::Borrowed(""),
            name_offset: start,
            value_end: start,
            previous: b'(',
            is_after_variation: false,
            is_on_main_line: true,
            has_moves: false,
            found: Scanned { mended: lacks_parenthesis.then_some(start), ..Scanned::default() },
        }
    }

    fn next_token(&mut self) -> Result<Option<Token<'a, '_>>, ReadError> {
        let text = self.file.text;
        while !self.found.is_closed
            && let Some(character) = text[self.offset..].chars().next()
        {
            match character {
                '(' if self.starts_next_game() => break,
                '(' => return self.punctuation(b'(').map(|()| Some(Token::Open)),
                ')' => {
                    let is_empty = self.previous == b'(';
                    return self.punctuation(b')').map(|()| Some(Token::Close { is_empty }));
                }
                ';' => self.punctuation(b';')?,
                '[' if self.name.is_empty() => return Err(self.unexpected()),
                '[' => {
                    // A move has only one value, so a second one is stray text, such as `[page 2]`.
                    let is_stray =
                        self.name_offset < self.value_end && matches!(&*self.name, "B" | "W");
                    let value = self.value()?;
                    if is_stray {
                        self.found.mended.get_or_insert(value.offset);
                    } else {
                        return Ok(Some(Token::Value(&self.name, value)));
                    }
                }
                _ if character.is_ascii_alphanumeric() => self.word()?,
                _ if character.is_whitespace() => self.offset += character.len_utf8(),
                _ => self.skip(character.len_utf8()),
            }
        }
        self.found.end = self.offset;
        Ok(None)
    }

    /// Returns whether the `(` at the current offset starts the next game, which means that the
    /// current tree was never closed.
    fn starts_next_game(&self) -> bool {
        let rest = &self.file.text[self.offset..];
        (self.has_moves && certainly_starts_game(rest))
            || (self.offset > self.start && rest.starts_with(SIGNATURE))
    }

    fn punctuation(&mut self, mark: u8) -> Result<(), ReadError> {
        match mark {
            b'(' if self.depth == MAX_NESTING => {
                return Err(ReadErrorKind::TooDeep.at(self.file.text, self.offset));
            }
            b'(' => (self.depth, self.is_after_variation) = (self.depth + 1, false),
            b')' => {
                self.depth -= 1;
                self.found.is_closed = self.depth == 0;
                // Parentheses with no node in them belong to stray text.
                self.is_after_variation |= self.previous != b'(';
                self.is_on_main_line &= !self.is_after_variation;
            }
            _ => self.node = Some(self.node.map_or(0, |node| node + 1)),
        }
        (self.previous, self.name) = (mark, Cow::Borrowed(""));
        self.offset += 1;
        Ok(())
    }

    /// Consumes a property's name, or skips a word of stray text. A word that may be a damaged move
    /// is an error.
    fn word(&mut self) -> Result<(), ReadError> {
        let text = &self.file.text[self.offset..];
        let (word, rest) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let rest = rest.trim_start();
        let is_like_move = word.starts_with(['B', 'W', 'b', 'w']) && self.previous == b';';
        if rest.starts_with('[') || rest.is_empty() {
            (self.name, self.name_offset) = (upper_case(word), self.offset);
            self.offset += word.len();
        } else if rest.starts_with(']') || (is_like_move && word.len() <= 4) {
            return Err(self.unexpected());
        } else {
            self.skip(word.len());
        }
        Ok(())
    }

    /// Consumes a value in brackets.
    fn value(&mut self) -> Result<PropertyValue<'a>, ReadError> {
        let (text, offset, start) = (self.file.text, self.offset, self.offset + 1);
        let is_free_text = !STRUCTURED_PROPERTIES.contains(&&*self.name);
        let hidden =
            self.file.uncertain_encoding.and_then(|it| brackets::hidden_end(text, start, it));
        let first = hidden.or_else(|| brackets::strict_end(text, start));
        let first = first.ok_or_else(|| ReadErrorKind::Unclosed.at(text, offset))?;
        let later = is_free_text.then(|| brackets::later_end(text, start, first)).flatten();
        let end = later.unwrap_or(first);
        // A truncated value has run on into the next game.
        if text.as_bytes()[start..end.next].last_chunk().is_some_and(is_root) {
            return Err(ReadErrorKind::Unclosed.at(text, offset));
        }
        if hidden.or(later).is_some() {
            self.found.mended.get_or_insert(self.name_offset);
        }
        if self.node.is_none() {
            self.found.mended.get_or_insert(self.start);
        }
        // A variation that lacks its `;` still starts a node.
        if self.previous == b'(' {
            self.node = self.node.map(|node| node + 1);
        }
        let raw = &text[start..end.value];
        let is_move = matches!(&*self.name, "B" | "W");
        if is_move && self.is_after_variation {
            self.found.stray_move.get_or_insert(self.name_offset);
        } else if is_free_text && ends_in_move(raw) {
            self.found.stray_move.get_or_insert(end.value - 4);
        }
        self.has_moves |= is_move;
        (self.offset, self.value_end, self.previous) = (end.next, end.next, b'[');
        Ok(PropertyValue {
            node: *self.node.get_or_insert(0),
            raw,
            offset,
            is_on_main_line: self.is_on_main_line,
            is_stray: self.is_after_variation,
        })
    }

    /// Skips stray text, and records that the file needed a repair.
    fn skip(&mut self, length: usize) {
        self.found.mended.get_or_insert(self.offset);
        self.offset += length;
    }

    fn unexpected(&self) -> ReadError {
        let text = self.file.text;
        ReadErrorKind::Unexpected(quoted(text, self.offset)).at(text, self.offset)
    }
}

/// Returns whether a value has lost its `]` and run on to the next move's `]`.
fn ends_in_move(raw: &str) -> bool {
    matches!(raw.as_bytes(), [.., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'])
}

/// Normalises a property's name. Old files spell names out, as in `AddBlack`, where only the
/// capitals count.
fn upper_case(name: &str) -> Cow<'_, str> {
    if !name.contains(|it: char| it.is_ascii_lowercase()) {
        Cow::Borrowed(name)
    } else if name.len() > 2 && name.contains(|it: char| it.is_ascii_uppercase()) {
        name.replace(|it: char| it.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}

/// Returns the rest of the line from `offset`, shortened for quoting in a message.
pub(super) fn quoted(text: &str, offset: usize) -> String {
    // Limit the search, because a whole collection may be on one line.
    let near = &text[offset..text.floor_char_boundary(offset + 1000)];
    excerpt(near.lines().next().unwrap_or_default())
}
