//! RenLib's libraries: after a header, the nodes of a tree in preorder, each a point and flags.

use super::decode::{choose, lines_of};
use super::parsed::{Parsed, from_top_left};
use super::sgf::{DEEPEST, property};
use super::{Flaw, Format, Overrides, ReadError, Reading};
use crate::engine::tree::{Builder, Markup, NodeId};
use crate::engine::{Move, Rule, Side};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
/// The oldest libraries have no header, and start with this point, h8.
const CENTRE: u8 = 0x78;
/// So many bytes beyond ASCII are enough to tell the encoding of a text.
const SENTENCE: usize = 16;
const SIZE: (usize, usize) = (15, 15);

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, whose lowest bit is for a label.
const HAS_MORE_FLAGS: u8 = 0x01;
/// Parts a comment's title from its body.
const END_OF_TITLE: char = '\u{8}';

pub(super) fn is_library(bytes: &[u8]) -> bool {
    // That point is also the letter x, but text has no zero byte and does not end in a leaf.
    let is_headerless = || {
        let mut last = 0;
        each_entry(bytes, |entry| last = entry.flags).is_ok() && last & IS_LEAF != 0
    };
    bytes.starts_with(MAGIC)
        || (bytes.first() == Some(&CENTRE) && bytes.contains(&0) && is_headerless())
}

struct Entry<'a> {
    offset: usize,
    turn: Move,
    flags: u8,
    comment: &'a [u8],
    /// Seven-bit text, with the top bit set in its last byte.
    old_comment: &'a [u8],
    label: &'a [u8],
}

pub(super) fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    let (mut texts, mut parsed) = (Vec::new(), Parsed::default());
    each_entry(bytes, |it| {
        texts.extend([it.comment, it.label].into_iter().filter(|it| !it.is_ascii()))
    })?;
    // Libraries are merged from many hands, and one stray letter would rule out the others' encoding.
    let is_sentence = |text: &&[u8]| text.iter().filter(|it| !it.is_ascii()).count() >= SENTENCE;
    if texts.iter().any(is_sentence) {
        texts.retain(is_sentence);
    }
    let texts = texts.join(&b'\n');
    let choice = choose(|| [&texts], given);
    let decode = |text| tidied(&choice.encoding.decode_without_bom_handling(text).0);
    (parsed.stated.size, parsed.league) = (Some(SIZE), Some(Rule::Renju));
    parsed.remarks.extend(choice.remark.clone());
    // A library has no game in it, so its first line need be no more legal than the others.
    let mut reading = parsed.replay("", given, Format::Other)?;

    let mut tree = Builder::new(&reading.record.game);
    // The parent of the next node, with the side to move there, and those that have more children.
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
        if !entry.comment.is_empty() {
            tree.notes(parent.0).add_line(&decode(entry.comment));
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

fn tidied(text: &str) -> String {
    let text = lines_of(text).replace(END_OF_TITLE, "\n");
    text.trim().replace(|it: char| it.is_control() && it != '\n', " ")
}

/// Old comments have the Swedish letters in the places of six signs.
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

impl Entry<'_> {
    /// A pass in first place is the root.
    fn is_move(&self) -> bool {
        self.flags & IS_NO_MOVE == 0 && (self.offset, self.turn) != (HEADER, Move::Pass)
    }
}

/// Real files may lack the flag of their last leaf, or end in a stray byte.
fn each_entry<'a>(bytes: &'a [u8], mut visit: impl FnMut(Entry<'a>)) -> Result<(), ReadError> {
    let cut_off = || Flaw::CutOff.at_byte(bytes.len());
    let header = if bytes.starts_with(MAGIC) { HEADER } else { 0 };
    let (mut rest, mut waiting, mut is_complete) =
        (bytes.get(header..).ok_or_else(cut_off)?, 0, false);
    while let [place, flags, after @ ..] = rest {
        let (offset, flags) = (bytes.len() - rest.len(), *flags);
        if is_complete {
            // Padding is no loss, but anything else is part of a tree that a wrong flag has ended.
            let is_padding =
                rest.iter().all(|byte| matches!(byte, 0 | 0x1a | b'\r' | b'\n' | b' '));
            return if is_padding { Ok(()) } else { Err(Flaw::PastTheEnd.at_byte(offset)) };
        }
        let column = usize::from(place % 16).checked_sub(1);
        let point = column.and_then(|column| from_top_left(column, usize::from(place / 16), SIZE));
        let turn = point.map(Move::Place).or((*place == 0).then_some(Move::Pass));
        let turn = turn.ok_or_else(|| Flaw::OffBoard(format!("{place:#04x}")).at_byte(offset))?;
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
        if waiting >= DEEPEST {
            return Err(Flaw::TooDeep.at_byte(offset));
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

/// Takes a text that ends in NUL, and gives it without that.
fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    padded(rest, |&byte| byte == 0)?.split_last().map(|(_, text)| text)
}

fn old_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    padded(rest, |byte| !byte.is_ascii())
}

/// Takes bytes up to and with the last one, and the padding that makes their number even.
fn padded<'a>(rest: &mut &'a [u8], is_last: impl Fn(&u8) -> bool) -> Option<&'a [u8]> {
    let length = rest.iter().position(is_last)? + 1;
    let text = &rest[..length];
    *rest = rest.get(length.next_multiple_of(2)..).unwrap_or_default();
    Some(text)
}
