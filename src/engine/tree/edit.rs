//! Changing a tree's shape, and taking a change back.

use super::{Node, NodeId, Tree};
use crate::engine::{Move, Point};

/// What it takes to undo an edit, or to do it again. Its size is that of the edit, not of the tree.
pub struct Change {
    nodes: Vec<(NodeId, Node)>,
    /// Where the cursor is to go, and where it goes when this is reversed in turn.
    cursors: [NodeId; 2],
}

impl Tree {
    /// Runs an edit, and gives the way back if it changed more than the cursor.
    pub fn journalled<T>(&mut self, edit: impl FnOnce(&mut Tree) -> T) -> (T, Option<Change>) {
        let before = self.cursor;
        self.journal = Some(Vec::new());
        let result = edit(self);
        let nodes = self.journal.take().filter(|nodes| !nodes.is_empty());
        (result, nodes.map(|nodes| Change { nodes, cursors: [before, self.cursor] }))
    }

    /// Takes back the latest change, and gives the one that takes that back.
    pub fn reverse(&mut self, mut change: Change) -> Change {
        while self.step_back() {}
        change.nodes.reverse();
        for (id, node) in &mut change.nodes {
            std::mem::swap(self.nodes.get_mut(*id), node);
        }
        self.enter(change.cursors[0]);
        change.cursors.reverse();
        change
    }

    /// Forgets everything after the cursor.
    pub fn cut(&mut self) {
        let node = self.node_mut(self.cursor);
        (node.child, node.next) = (None, None);
    }

    /// Removes the node at the cursor with all that follows it, and steps back. The root stays.
    pub fn delete(&mut self) {
        let doomed = self.cursor;
        if self.step_back() {
            self.unlink(self.cursor, doomed);
            let parent = self.node_mut(self.cursor);
            parent.next = parent.child;
        }
    }

    /// Makes the line to the cursor the main one.
    pub fn promote(&mut self) {
        for id in Vec::from_iter(self.behind()) {
            self.make_first(id);
        }
    }

    /// Makes the main line end at the cursor. An empty node keeps the moves after it from passing
    /// for more of the game.
    pub fn end_main_line(&mut self) {
        self.promote();
        let is_more = |id| self[id].turn.is_some() || self[id].is_unplayable;
        if self.chain(self[self.cursor].child, |node| node.child).any(is_more) {
            self.add_end();
        }
    }

    /// Gives the cursor an empty first child.
    pub fn add_end(&mut self) {
        let end = self.grow(None);
        self.make_first(end);
        self.node_mut(self.cursor).next = Some(end);
    }

    /// Adds a branch of its own at the cursor, as far as it is legal, with a comment on its first
    /// move. The same branch is not added twice.
    pub fn add_branch(&mut self, line: &[Point], comment: &str) {
        let (start, next) = (self.cursor, self[self.cursor].next);
        let opening = line.first().copied().map(Move::Place);
        let is_same =
            |id: NodeId| self[id].played() == opening && self[id].notes().comment == comment;
        if self.children(start).any(is_same) {
            return;
        }
        for (index, &point) in line.iter().enumerate() {
            let side = self.game.mover(self.depth());
            if self.game.apply(Move::Place(point)).is_err() {
                break;
            }
            let child = self.grow(Some((side, Move::Place(point))));
            self.set_next(self.cursor, Some(child));
            self.cursor = child;
            if index == 0 {
                self.notes_mut().comment = comment.to_owned();
            }
        }
        while self.cursor != start && self.step_back() {}
        self.set_next(start, next);
    }

    fn make_first(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent.filter(|&parent| self[parent].child != Some(id)) else {
            return;
        };
        self.unlink(parent, id);
        self.node_mut(id).sibling = self.node_mut(parent).child.replace(id);
    }

    fn unlink(&mut self, parent: NodeId, id: NodeId) {
        let earlier = self.children(parent).take_while(|&child| child != id).last();
        let later = self[id].sibling;
        match earlier {
            Some(earlier) => self.node_mut(earlier).sibling = later,
            None => self.node_mut(parent).child = later,
        }
    }
}
