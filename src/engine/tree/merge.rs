//! Adds the lines and notes of one tree to another.

use super::{NodeId, Notes, Tree, WalkStep};

/// What a merge added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Merged {
    pub moves: usize,
    pub comments: usize,
}

impl Tree {
    /// Adds every line of `other`, which must have the same rules and start. Where both trees have
    /// a note, this tree's stays and a different comment is appended to it.
    pub fn merge(&mut self, other: &Tree, added: &mut Merged) {
        let mut path = vec![NodeId::ROOT];
        for step in other.walk() {
            let WalkStep::Enter(id) = step else {
                path.pop();
                continue;
            };
            let (node, parent) = (&other[id], path[path.len() - 1]);
            let is_same = |&own: &NodeId| {
                (self[own].turn, self[own].is_unplayable) == (node.turn, node.is_unplayable)
            };
            let known = self.next_moves(parent).into_iter().find(is_same);
            let own = match known {
                // A node without a move only holds notes on its parent's position.
                _ if node.turn.is_none() && !node.is_unplayable => parent,
                Some(known) => known,
                None => {
                    let child = self.attach(parent, self.children(parent).last(), node.turn);
                    self.nodes.get_mut(child).is_unplayable = node.is_unplayable;
                    added.moves += 1;
                    child
                }
            };
            self.merge_notes(own, &node.notes(), added);
            path.push(own);
        }
    }

    fn merge_notes(&mut self, id: NodeId, theirs: &Notes, added: &mut Merged) {
        if theirs == Notes::NONE {
            return;
        }
        let mut notes = self[id].notes().into_owned();
        let is_new_comment = !notes.comment.contains(theirs.comment.trim());
        if is_new_comment {
            notes.add_line(theirs.comment.trim());
        }
        notes.add_missing_markup(theirs.markup.iter().cloned());
        // The root's properties describe one game, such as its event.
        let is_missing = |name| id != NodeId::ROOT && self[id].notes().property(name).is_none();
        notes
            .properties
            .extend(theirs.properties.iter().filter(|it| is_missing(&it.name)).cloned());
        if notes != *self[id].notes() {
            added.comments += usize::from(is_new_comment);
            *self.notes_mut_at(id) = notes;
        }
    }
}
