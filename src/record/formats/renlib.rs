//! RenLib's binary libraries: a header, then the nodes of a tree in preorder, each with a point and
//! flags.

use super::sgf::property;
use crate::engine::tree::{Builder, Markup, NodeId};
use crate::engine::{Move, Rule, Side};
use crate::record::common::coordinates::from_top_left;
use crate::record::common::decode::choose;
use crate::record::common::lines::normalize_line_ends;
use crate::record::common::parsed::Parsed;
use crate::record::model::{Format, MAX_NESTING, Overrides, ReadError, ReadErrorKind, Reading};

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
/// The length of the header in bytes.
pub(super) const HEADER_BYTES: usize = 20;
/// The byte for h8. The oldest libraries have no header, and start with this point.
const CENTRE: u8 = 0x78;
/// The number of non-ASCII bytes that a text needs for its encoding to be detected reliably.
const MIN_DETECTABLE_BYTES: usize = 16;
pub(super) const SIZE: (usize, usize) = (15, 15);

pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
pub(super) const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
/// The flag for two more bytes of flags, whose lowest bit means that the node has a label.
pub(super) const HAS_MORE_FLAGS: u8 = 0x01;
/// The character that separates a comment's title from its body.
pub(super) const END_OF_TITLE: char = '\u{8}';
/// The start of the last line of the first comment, where inarow names a rule other than renju.
pub(super) const RULE_NOTE: &str = "# inarow: rule ";

/// Returns whether the bytes are a RenLib library.
pub(crate) fn is_library(bytes: &[u8]) -> bool {
    // The byte for h8 is also the letter x, but text has no zero byte and does not parse as nodes
    // that end in a leaf.
    let is_headerless = || {
        let mut last = 0;
        each_entry(bytes, |entry| last = entry.flags).is_ok() && last & IS_LEAF != 0
    };
    bytes.starts_with(MAGIC)
        || (bytes.first() == Some(&CENTRE) && bytes.contains(&0) && is_headerless())
}

/// One node of a library, with its texts still undecoded.
struct Entry<'a> {
    offset: usize,
    turn: Move,
    flags: u8,
    comment: &'a [u8],
    /// A comment in the old form: seven-bit text, with the top bit set in its last byte.
    old_comment: &'a [u8],
    label: &'a [u8],
}

/// Reads a whole library as one record with variations.
pub(crate) fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    let (mut texts, mut parsed) = (Vec::new(), Parsed::default());
    each_entry(bytes, |it| {
        parsed.stated.rule = parsed.stated.rule.or(it.noted_rule().map(|(_, rule)| rule));
        texts.extend([it.comment, it.label].into_iter().filter(|it| !it.is_ascii()))
    })?;
    // Libraries are merged from many authors, and one stray letter could rule out the encoding of
    // all the rest. So guess from the long texts only, if there are any.
    let is_long =
        |text: &&[u8]| text.iter().filter(|it| !it.is_ascii()).count() >= MIN_DETECTABLE_BYTES;
    if texts.iter().any(is_long) {
        texts.retain(is_long);
    }
    let texts = texts.join(&b'\n');
    let charset = choose(|| [&texts], given);
    let decode = |text| tidied(&charset.encoding.decode_without_bom_handling(text).0);
    (parsed.stated.size, parsed.expected_rule) = (Some(SIZE), Some(Rule::Renju));
    parsed.remarks.extend(charset.remark.clone());
    // A library has no main game, so replay no moves: its first variation may be illegal, like any
    // other.
    let mut reading = parsed.replay("", given, Format::Other)?;

    let mut tree = Builder::new(&reading.record.game);
    // `parent` is the next node's parent and the side to move there. `waiting` is the stack of
    // parents that have more children to come.
    let (mut parent, mut waiting) = ((NodeId::ROOT, Side::X), Vec::new());
    each_entry(bytes, |entry| {
        let (above, side) = parent;
        if entry.flags & HAS_SIBLING != 0 {
            waiting.push(parent);
        }
        if entry.is_move() {
            parent = (tree.add(above, Some((side, entry.turn))), side.opponent());
        }
        // RenLib shows a move's label in the position before it.
        if let Some(point) = entry.turn.point().filter(|_| !entry.label.is_empty()) {
            tree.notes(above).markup.push((point, Markup::Label(decode(entry.label))));
        }
        let comment = entry.noted_rule().map_or(entry.comment, |(rest, _)| rest);
        if !comment.is_empty() {
            tree.notes(parent.0).add_line(&decode(comment));
        }
        if !entry.old_comment.is_empty() {
            let text = String::from_iter(entry.old_comment.iter().map(old_letter));
            tree.notes(parent.0).add_line(&tidied(&text));
        }
        if entry.flags & IS_MARKED != 0 && entry.is_move() {
            tree.notes(parent.0).properties.extend(property("HO", "1"));
        }
        if entry.flags & IS_LEAF != 0 {
            parent = waiting.pop().unwrap_or(parent);
        }
    })?;
    let mut tree = tree.finish();
    tree.end_main_line();
    reading.record.game = tree.game().clone();
    reading.annotate(tree)?;
    Ok(reading)
}

/// Trims a comment or label, and replaces its control characters.
fn tidied(text: &str) -> String {
    let text = normalize_line_ends(text).replace(END_OF_TITLE, "\n");
    text.trim().replace(|it: char| it.is_control() && it != '\n', " ")
}

/// Decodes a byte of an old comment, in which Swedish letters replace six ASCII symbols.
fn old_letter(byte: &u8) -> char {
    match byte & 0x7f {
        b'}' => 'å',
        b'{' => 'ä',
        b'|' => 'ö',
        b']' => 'Å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        other => other.into(),
    }
}

impl<'a> Entry<'a> {
    /// If the first node's comment ends in a [`RULE_NOTE`], returns the rest of it and the rule.
    fn noted_rule(&self) -> Option<(&'a [u8], Rule)> {
        let comment = str::from_utf8(self.comment).ok().filter(|_| self.offset == HEADER_BYTES)?;
        let (rest, name) = comment.rsplit_once(RULE_NOTE)?;
        Some((rest.as_bytes(), Rule::from_name(name)?))
    }

    /// Returns whether the node is a move. A pass as the first node stands for the root.
    fn is_move(&self) -> bool {
        self.flags & IS_NO_MOVE == 0 && (self.offset, self.turn) != (HEADER_BYTES, Move::Pass)
    }
}

/// Calls `visit` for each node. Tolerates a missing leaf flag on the last node and a stray final
/// byte, both of which occur in real files.
fn each_entry<'a>(bytes: &'a [u8], mut visit: impl FnMut(Entry<'a>)) -> Result<(), ReadError> {
    let cut_off = || ReadErrorKind::CutOff.at_byte(bytes.len());
    let header = if bytes.starts_with(MAGIC) { HEADER_BYTES } else { 0 };
    let (mut rest, mut waiting, mut is_complete) =
        (bytes.get(header..).ok_or_else(cut_off)?, 0, false);
    while let [place, flags, after @ ..] = rest {
        let (offset, flags) = (bytes.len() - rest.len(), *flags);
        if is_complete {
            // Padding can be ignored. Anything else is part of a tree that a wrong flag ended
            // early.
            let is_padding =
                rest.iter().all(|byte| matches!(byte, 0 | 0x1a | b'\r' | b'\n' | b' '));
            return if is_padding {
                Ok(())
            } else {
                Err(ReadErrorKind::PastTheEnd.at_byte(offset))
            };
        }
        let column = usize::from(place % 16).checked_sub(1);
        let point = column.and_then(|column| from_top_left(column, usize::from(place / 16), SIZE));
        let turn = point.map(Move::Place).or((*place == 0).then_some(Move::Pass));
        let turn =
            turn.ok_or_else(|| ReadErrorKind::OffBoard(format!("{place:#04x}")).at_byte(offset))?;
        rest = after;
        let mut has_label = false;
        if flags & HAS_MORE_FLAGS != 0 {
            let (more, after) = rest.split_first_chunk::<2>().ok_or_else(cut_off)?;
            (has_label, rest) = (more[1] & 1 != 0, after);
        }
        let is_old = flags & HAS_OLD_COMMENT != 0;
        let old_comment = if is_old { old_text(&mut rest).ok_or_else(cut_off)? } else { &[] };
        let mut text_if = |is_there| if is_there { text(&mut rest) } else { Some(&[][..]) };
        let comment = text_if(flags & HAS_COMMENT != 0 && !is_old).ok_or_else(cut_off)?;
        let label = text_if(has_label).ok_or_else(cut_off)?;
        waiting += usize::from(flags & HAS_SIBLING != 0);
        if waiting >= MAX_NESTING {
            return Err(ReadErrorKind::TooDeep.at_byte(offset));
        }
        if flags & IS_LEAF != 0 {
            is_complete = waiting == 0;
            waiting = waiting.saturating_sub(1);
        }
        visit(Entry { offset, turn, flags, comment, old_comment, label });
        if rest.len() < 2 && flags & IS_LEAF != 0 && !is_complete {
            return Err(cut_off());
        }
    }
    if waiting > 0 { Err(cut_off()) } else { Ok(()) }
}

/// Consumes a NUL-terminated text, and returns it without the NUL.
fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    padded(rest, |&byte| byte == 0)?.split_last().map(|(_, text)| text)
}

/// Consumes an old comment, which ends at the first byte with its top bit set.
fn old_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    padded(rest, |byte| !byte.is_ascii())
}

/// Consumes and returns the bytes up to and including the first that satisfies `is_last`. Also
/// consumes the padding that makes their number even.
fn padded<'a>(rest: &mut &'a [u8], is_last: impl Fn(&u8) -> bool) -> Option<&'a [u8]> {
    let length = rest.iter().position(is_last)? + 1;
    let text = &rest[..length];
    *rest = rest.get(length.next_multiple_of(2)..).unwrap_or_default();
    Some(text)
}
