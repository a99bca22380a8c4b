//! Writes a tree of moves as a RenLib library.

use super::renlib::{
    END_OF_TITLE, HAS_COMMENT, HAS_MORE_FLAGS, HAS_SIBLING, HEADER_BYTES, IS_LEAF, IS_MARKED,
    MAGIC, RULE_NOTE, SIZE,
};
use crate::engine::tree::{NodeId, Tree};
use crate::engine::{Move, Rule, Side};
use crate::record::common::coordinates::to_top_left;
use crate::record::model::{Conventions, Loss, Record, as_moves};

/// The version of the format that has labels.
const VERSION: [u8; 2] = [3, 4];

/// Returns the library's bytes and what it cannot hold, or the reason why the record cannot be a
/// library at all. Set-up stones become the first moves.
pub(crate) fn write(record: &Record) -> Result<(Vec<u8>, Vec<Loss>), Loss> {
    let (rules, tree) = (record.game.rules(), record.tree());
    let start = as_moves(&record.game.after(0));
    let refusals = [
        (!Conventions::of(rules.rule()).is_like_gomoku, Loss::Rule(rules.rule())),
        ((rules.width(), rules.height()) != SIZE, Loss::Size(rules.width(), rules.height())),
        (rules.win() != 5, Loss::Win(rules.win())),
    ];
    if let Some((_, loss)) = refusals.into_iter().find(|it| it.0) {
        return Err(loss);
    }
    let mut writer = Writer { tree: &tree, bytes: [MAGIC, &VERSION].concat(), losses: Vec::new() };
    writer.bytes.resize(HEADER_BYTES, 0xff);
    // Other programs take a library for renju, and show this line as part of the first comment.
    let mut rule_note =
        (rules.rule() != Rule::Renju).then(|| format!("{RULE_NOTE}{}", rules.rule()));
    let mut turn = Move::Pass;
    for next in start.iter().copied() {
        writer.entry(turn, 0, &rule_note.take().unwrap_or_default(), "");
        turn = next;
    }
    writer.write_tree(turn, record.game.first(), rule_note);
    let Writer { bytes, mut losses, .. } = writer;
    let has_properties = tree.ids().any(|id| {
        tree[id].notes().properties.iter().any(|it| !matches!(&*it.name, "HO" | "RU" | "RE"))
    });
    let lost = [
        (!start.is_empty(), Loss::Setup),
        (record.names.iter().any(|name| !name.is_empty()), Loss::Names),
        (!record.date.is_empty(), Loss::Date),
        (record.ending.is_some(), Loss::Ending),
        (record.clock.is_some(), Loss::Clock),
        (record.opening().is_some(), Loss::Opening),
        (has_properties, Loss::Properties),
    ];
    losses.extend(lost.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)));
    Ok((bytes, losses))
}

struct Writer<'a> {
    tree: &'a Tree,
    bytes: Vec<u8>,
    losses: Vec<Loss>,
}

/// A node that is yet to be written.
struct Pending {
    id: NodeId,
    turn: Move,
    /// The side to move after the node.
    next: Side,
    has_sibling: bool,
    label: String,
}

impl Writer<'_> {
    /// Writes every node in preorder. The root is written as the move `first`.
    fn write_tree(&mut self, first: Move, next: Side, mut last_line: Option<String>) {
        let tree = self.tree;
        let root = Pending {
            id: NodeId::ROOT,
            turn: first,
            next,
            has_sibling: false,
            label: String::new(),
        };
        let mut stack = vec![root];
        while let Some(Pending { id, turn, next, has_sibling, label }) = stack.pop() {
            let mut notes = tree[id].notes().into_owned();
            for later in tree.note_nodes(id).into_iter().map(|it| tree[it].notes()) {
                notes.add_once(later.comment.trim());
                notes.add_missing_markup(later.markup.iter().cloned());
            }
            last_line.take().into_iter().for_each(|line| notes.add_line(&line));
            let (all, first_child) = (tree.next_moves(id), stack.len());
            // A library has no colours, so the sides must alternate.
            let is_on_board =
                |turn: Move| turn.point().is_none_or(|it| tree.game().rules().contains(it));
            let children = all.iter().rev().filter_map(|&child| {
                let (_, turn) =
                    tree[child].turn.filter(|&(side, turn)| side == next && is_on_board(turn))?;
                Some((child, turn))
            });
            for (id, turn) in children {
                // RenLib keeps a label with the move to its point.
                let label =
                    turn.point().and_then(|it| notes.label(it)).unwrap_or_default().to_owned();
                turn.point().into_iter().for_each(|point| notes.set_label(point, None));
                let has_sibling = stack.len() > first_child;
                stack.push(Pending { id, turn, next: next.opponent(), has_sibling, label });
            }
            self.note_loss(stack.len() - first_child < all.len(), Loss::Variations);
            self.note_loss(!notes.markup.is_empty(), Loss::Comments);
            let flags = [
                (has_sibling, HAS_SIBLING),
                (stack.len() == first_child, IS_LEAF),
                (notes.property("HO").is_some(), IS_MARKED),
            ];
            let flags = flags.into_iter().filter(|it| it.0).fold(0, |all, it| all | it.1);
            self.entry(turn, flags, notes.comment.trim(), &label);
        }
    }

    fn note_loss(&mut self, is_lost: bool, loss: Loss) {
        if is_lost && !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }

    fn entry(&mut self, turn: Move, flags: u8, comment: &str, label: &str) {
        let place = turn.point().map(|point| to_top_left(point, SIZE.1));
        let place = place.map_or(0, |(column, row)| (16 * row + column + 1) as u8);
        let flag_if = |text: &str, flag| if text.is_empty() { 0 } else { flag };
        self.bytes.extend([
            place,
            flags | flag_if(comment, HAS_COMMENT) | flag_if(label, HAS_MORE_FLAGS),
        ]);
        if !label.is_empty() {
            self.bytes.extend([0, 1]);
        }
        // A comment is a one-line title and then a body.
        let comment = comment.replacen('\n', &END_OF_TITLE.to_string(), 1).replace('\n', "\r\n");
        for text in [&comment, label].into_iter().filter(|text| !text.is_empty()) {
            self.bytes.extend(text.bytes().filter(|&byte| byte != 0).chain([0]));
            self.bytes.resize(self.bytes.len().next_multiple_of(2), 0);
        }
    }
}
