//! RenLib's libraries: after a header, the nodes of a tree in preorder, each a point and flags.

use super::decode::{choose, lines_of};
use super::parsed::{Parsed, from_top_left};
use super::sgf::{DEEPEST, property};
use super::{Flaw, Format, Overrides, ReadError, Reading};
use crate::engine::{Move, Rule, Side};
use crate::tree::{Builder, Markup, NodeId};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
/// The bytes of a text that is long enough to tell its encoding.
const SENTENCE: usize = 16;
const SIZE: (usize, usize) = (15, 15);

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
/// The bits of an old comment and a new one.
const HAS_COMMENT: u8 = 0x28;
const IS_MARKED: u8 = 0x10;
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, whose lowest bit is for a label.
const HAS_MORE_FLAGS: u8 = 0x01;
/// Parts a comment's title from its body.
const END_OF_TITLE: char = '\u{8}';

pub(super) fn is_library(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

struct Entry<'a> {
    offset: usize,
    turn: Move,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

pub(super) fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    let (mut texts, mut parsed) = (Vec::new(), Parsed::default());
    each_entry(bytes, |it| {
        texts.extend([it.comment, it.label].into_iter().filter(|it| !it.is_ascii()))
    })?;
    // Libraries are merged from many hands, and one stray letter would rule out the others' encoding.
    if texts.iter().any(|text| text.len() >= SENTENCE) {
        texts.retain(|text| text.len() >= SENTENCE);
    }
    let choice = choose(&texts.join(&b'\n'), given);
    let decode = |text| {
        let text = lines_of(&choice.encoding.decode_without_bom_handling(text).0);
        text.replace(END_OF_TITLE, "\n")
            .trim()
            .replace(|it: char| it.is_control() && it != '\n', " ")
    };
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

impl Entry<'_> {
    /// A pass in first place is the root.
    fn is_move(&self) -> bool {
        self.flags & IS_NO_MOVE == 0 && (self.offset, self.turn) != (HEADER, Move::Pass)
    }
}

/// Real files may lack the flag of their last leaf, or end in a stray byte.
fn each_entry<'a>(bytes: &'a [u8], mut visit: impl FnMut(Entry<'a>)) -> Result<(), ReadError> {
    let cut_off = || Flaw::CutOff.at_byte(bytes.len());
    let (mut rest, mut waiting, mut is_complete) =
        (bytes.get(HEADER..).ok_or_else(cut_off)?, 0, false);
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
        let mut text_if = |is_there| if is_there { text(&mut rest) } else { Some(&[][..]) };
        let comment = text_if(flags & HAS_COMMENT != 0).ok_or_else(cut_off)?;
        let label = text_if(has_label).ok_or_else(cut_off)?;
        waiting += usize::from(flags & HAS_SIBLING != 0);
        if waiting >= DEEPEST {
            return Err(Flaw::TooDeep.at_byte(offset));
        }
        if flags & IS_LEAF != 0 {
            is_complete = waiting == 0;
            waiting = waiting.saturating_sub(1);
        }
        visit(Entry { offset, turn, flags, comment, label });
        if rest.len() < 2 && flags & IS_LEAF != 0 && !is_complete {
            return Err(cut_off());
        }
    }
    if waiting > 0 { Err(cut_off()) } else { Ok(()) }
}

/// Takes a text that ends in NUL and is padded to an even length.
fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = rest.iter().position(|&byte| byte == 0)?;
    let text = &rest[..length];
    *rest = rest.get(length + 2 - length % 2..).unwrap_or_default();
    Some(text)
}
