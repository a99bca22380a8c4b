//! Edits to a tree's structure, with undo and redo.

use super::{Node, NodeId, Tree};
use crate::engine::{Move, Point};

/// The data needed to undo or redo one edit. Its size depends on the edit, not on the tree.
pub struct Change {
    /// The values that the changed nodes must get back.
    nodes: Vec<(NodeId, Node)>,
    /// Where [`Tree::reverse`] puts the cursor: for this change, and for the opposite change that
    /// it returns.
    cursors: [NodeId; 2],
}

impl Tree {
    /// Runs `edit` and returns its result with the [`Change`] that undoes it. The change is `None`
    /// if the edit only moved the cursor.
    pub fn record_edit<T>(&mut self, edit: impl FnOnce(&mut Tree) -> T) -> (T, Option<Change>) {
        let before = self.cursor;
        self.undo_log = Some(Vec::new());
        let result = edit(self);
        let nodes = self.undo_log.take().filter(|nodes| !nodes.is_empty());
        (result, nodes.map(|nodes| Change { nodes, cursors: [before, self.cursor] }))
    }

    /// Undoes `change`, which must be the latest change, and returns the change that redoes it.
    pub fn reverse(&mut self, mut change: Change) -> Change {
        while self.step_back() {}
        change.nodes.reverse();
        for (id, node) in &mut change.nodes {
            std::mem::swap(self.nodes.get_mut(*id), node);
        }
        self.replay_to(change.cursors[0]);
        change.cursors.reverse();
        change
    }

    /// Removes all nodes after the cursor.
    pub fn cut(&mut self) {
        let node = self.node_mut(self.cursor);
        (node.child, node.next) = (None, None);
    }

    /// Removes the node at the cursor and its descendants, and steps back. Does nothing at the
    /// root.
    pub fn delete(&mut self) {
        let deleted = self.cursor;
        if self.step_back() {
            self.unlink(self.cursor, deleted);
            let parent = self.node_mut(self.cursor);
            parent.next = parent.child;
        }
    }

    /// Makes the line that leads to the cursor the main line.
    pub fn promote(&mut self) {
        for id in Vec::from_iter(self.path_to_root()) {
            self.make_first(id);
        }
    }

    /// Makes the main line end at the cursor. If moves follow, a blank first child is added so that
    /// they become a variation and are not read as part of the game.
    pub fn end_main_line(&mut self) {
        self.promote();
        let continues_game = |id| self[id].turn.is_some() || self[id].is_unplayable;
        if self.chain(self[self.cursor].child, |node| node.child).any(continues_game) {
            self.add_end();
        }
    }

    /// Adds a blank first child at the cursor, which marks the end of the line.
    pub fn add_end(&mut self) {
        let end = self.append_child(None);
        self.make_first(end);
        self.node_mut(self.cursor).next = Some(end);
    }

    /// Adds the legal prefix of `line` as a new variation at the cursor, with `comment` on its
    /// first move. Does nothing if a child with that move and comment exists. The cursor stays in
    /// place.
    pub fn add_branch(&mut self, line: &[Point], comment: &str) {
        let (start, next) = (self.cursor, self[self.cursor].next);
        let first_move = line.first().copied().map(Move::Place);
        let is_same =
            |id: NodeId| self[id].played() == first_move && self[id].notes().comment == comment;
        if self.children(start).any(is_same) {
            return;
        }
        for (index, &point) in line.iter().enumerate() {
            let side = self.game.mover(self.depth());
            if self.game.apply(Move::Place(point)).is_err() {
                break;
            }
            let child = self.append_child(Some((side, Move::Place(point))));
            self.set_next(self.cursor, Some(child));
            self.cursor = child;
            if index == 0 {
                self.notes_mut().comment = comment.to_owned();
            }
        }
        while self.cursor != start && self.step_back() {}
        self.set_next(start, next);
    }

    /// Makes node `id` the first child of its parent.
    fn make_first(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent.filter(|&parent| self[parent].child != Some(id)) else {
            return;
        };
        self.unlink(parent, id);
        self.node_mut(id).sibling = self.node_mut(parent).child.replace(id);
    }

    /// Removes node `id` from the children of `parent`.
    fn unlink(&mut self, parent: NodeId, id: NodeId) {
        let earlier = self.children(parent).take_while(|&child| child != id).last();
        let later = self[id].sibling;
        match earlier {
            Some(earlier) => self.node_mut(earlier).sibling = later,
            None => self.node_mut(parent).child = later,
        }
    }
}
