//! A tree of moves and variations with one cursor. The referee, game records and every screen that
//! steps through moves use it.

mod arena;
mod build;
mod edit;
mod merge;
mod node;
mod notes;
mod packing;
#[cfg(test)]
mod tests;
mod walk;

use std::borrow::Cow;
use std::ops::Index;
use std::time::Duration;

pub use build::Builder;
pub use edit::Change;
pub use merge::Merged;
pub use node::{Node, NodeId};
pub use notes::{Figure, Markup, Notes, Property};
pub use walk::{TreeStats, WalkStep};

use arena::NodeArena;

use crate::engine::clock::{Clock, TimeControl};
use crate::engine::{Game, IllegalMove, Move, Side};

/// A game with its variations and notes. The line of first children is the main line.
#[derive(Clone, Debug)]
pub struct Tree {
    /// All nodes, with the root first. A deleted node stays here, but no link leads to it.
    nodes: NodeArena,
    cursor: NodeId,
    /// The position at the cursor. If the cursor is on an unplayable node, this is the last
    /// playable position before it.
    game: Game,
    /// During a recorded edit, the earlier value of each node that the edit has changed.
    undo_log: Option<Vec<(NodeId, Node)>>,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.nodes.get(id)
    }
}

impl Tree {
    /// Creates a tree whose only line is `game`, with the cursor at the end.
    pub fn of(game: &Game) -> Tree {
        let mut nodes = NodeArena::default();
        nodes.push(Node::default());
        let mut tree = Tree { nodes, cursor: NodeId::ROOT, game: game.clone(), undo_log: None };
        for (index, &turn) in game.moves().iter().enumerate() {
            tree.descend(game.mover(index), turn);
        }
        tree
    }

    /// Returns the position at the cursor.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// Returns the number of moves played to reach the cursor.
    pub fn depth(&self) -> usize {
        self.game.moves().len()
    }

    /// Returns the notes of the node at the cursor.
    pub fn notes(&self) -> Cow<'_, Notes> {
        self[self.cursor].notes()
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes_mut_at(self.cursor)
    }

    pub fn root_notes_mut(&mut self) -> &mut Notes {
        self.notes_mut_at(NodeId::ROOT)
    }

    pub fn notes_mut_at(&mut self, id: NodeId) -> &mut Notes {
        self.node_mut(id).notes.get_mut()
    }

    /// Returns the number of nodes that were ever added, deleted ones included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Returns the nodes that were added after the tree had `count` nodes.
    pub fn ids_from(&self, count: usize) -> impl Iterator<Item = NodeId> + use<> {
        (count..self.nodes.len()).map(NodeId::at)
    }

    /// Returns whether node `id` is still part of the tree, and has not been deleted or undone.
    pub fn is_attached(&self, id: NodeId) -> bool {
        let mut path = self.chain(Some(id), |node| node.parent);
        id.index() < self.nodes.len()
            && path.all(|id| id == NodeId::ROOT || self.siblings(id).any(|it| it == id))
    }

    /// Returns the moves that lead from the root to node `id`.
    pub fn moves_to(&self, id: NodeId) -> Vec<Move> {
        let path = self.chain(Some(id), |node| node.parent);
        let mut moves = Vec::from_iter(path.filter_map(|id| self[id].played()));
        moves.reverse();
        moves
    }

    /// Returns the nodes below node `id` that have no move, and so only hold notes on its position.
    pub fn note_nodes(&self, id: NodeId) -> Vec<NodeId> {
        let has_no_move = |&id: &NodeId| self[id].turn.is_none() && !self[id].is_unplayable;
        let (mut found, mut read) = (Vec::from_iter(self.children(id).filter(has_no_move)), 0);
        while let Some(&parent) = found.get(read) {
            found.extend(self.children(parent).filter(has_no_move));
            read += 1;
        }
        found
    }

    /// Returns the nodes that follow the position at node `id`, skipping its [`Tree::note_nodes`].
    pub fn next_moves(&self, id: NodeId) -> Vec<NodeId> {
        let parents = self.note_nodes(id).into_iter().chain([id]);
        let children = parents.flat_map(|parent| self.children(parent));
        children.filter(|&id| self[id].turn.is_some() || self[id].is_unplayable).collect()
    }

    /// Returns the nodes from the cursor back to the root, including both.
    pub fn path_to_root(&self) -> impl Iterator<Item = NodeId> {
        self.chain(Some(self.cursor), |node| node.parent)
    }

    /// Returns `side`'s clock at the cursor: the last time recorded, or else the full main time.
    pub fn clock(&self, side: Side, control: TimeControl) -> Clock {
        Clock { control, left: self.time_left(side).unwrap_or(control.main) }
    }

    /// Returns the last remaining time recorded for `side` at or before the cursor.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        self.path_to_root().find_map(|id| self[id].notes().time_left[side.index()])
    }

    /// Returns the moves after the cursor that [`Tree::go_to`] would play when stepping forward.
    pub fn moves_ahead(&self) -> impl Iterator<Item = Move> {
        self.chain(self[self.cursor].next, |node| node.next).filter_map(|id| self[id].played())
    }

    /// Returns the nodes after the cursor, to the end of a line. At each node the line follows the
    /// child played most recently, or else the first child.
    pub fn nodes_ahead(&self) -> impl Iterator<Item = NodeId> {
        self.chain(Some(self.cursor), |node| node.next.or(node.child)).skip(1)
    }

    /// Returns the children of node `id`, with the main line's child first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.chain(self[id].child, |child| child.sibling)
    }

    /// Returns the children of the parent of node `id`, including `id` itself.
    pub fn siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.chain(self[id].parent.and_then(|parent| self[parent].child), |child| child.sibling)
    }

    /// Returns whether node `id` is one of several children of its parent.
    pub fn starts_variation(&self, id: NodeId) -> bool {
        self.siblings(id).nth(1).is_some()
    }

    /// Makes a move at the cursor as [`Game::apply`] does. A move that is not yet in the tree
    /// starts a new variation.
    pub fn play(&mut self, turn: Move) -> Result<(), IllegalMove> {
        self.game.apply(turn)?;
        self.descend(self.game.mover(self.depth() - 1), turn);
        Ok(())
    }

    /// Moves the cursor back or forward until `depth` moves are played or the line ends.
    pub fn go_to(&mut self, depth: usize) {
        while self.depth() > depth
            || (self.depth() == depth && self[self.cursor].played().is_none())
        {
            if !self.step_back() {
                break;
            }
        }
        while self.depth() < depth {
            let mut line = self.chain(self[self.cursor].next, |node| node.next);
            let Some((id, turn)) = line.find_map(|id| Some((id, self[id].played()?))) else {
                return;
            };
            drop(line);
            if self.game.apply(turn).is_err() {
                return;
            }
            self.cursor = id;
        }
    }

    /// Moves the cursor to `depth` moves along the main line, or to that line's end.
    pub fn go_to_main(&mut self, depth: usize) {
        self.go_to(0);
        for id in (0..self.nodes.len()).map(NodeId::at) {
            self.set_next(id, self[id].child);
        }
        self.go_to(depth);
    }

    /// Moves the cursor to any node, even an unplayable node.
    pub fn jump(&mut self, target: NodeId) {
        while self.step_back() {}
        self.replay_to(target);
    }

    /// Moves the cursor from the root, where it must be, to `target`.
    fn replay_to(&mut self, target: NodeId) {
        let path = Vec::from_iter(self.chain(Some(target), |node| node.parent));
        for &id in path.iter().rev().skip(1) {
            self.set_next(self.cursor, Some(id));
            self.cursor = id;
            if let Some(turn) = self[id].played() {
                let played = self.game.apply(turn);
                debug_assert!(played.is_ok());
            }
        }
    }

    /// Moves the cursor to its parent. Returns `false` if the cursor is already at the root.
    fn step_back(&mut self) -> bool {
        let Some(parent) = self[self.cursor].parent else { return false };
        if self[self.cursor].played().is_some() {
            self.game.undo();
        }
        self.cursor = parent;
        true
    }

    /// Returns `first` and the nodes reached from it by repeatedly following one kind of link.
    fn chain(
        &self,
        first: Option<NodeId>,
        follow: fn(&Node) -> Option<NodeId>,
    ) -> impl Iterator<Item = NodeId> {
        std::iter::successors(first, move |&id| follow(&self[id]))
    }

    /// Moves the cursor to its child with the move `turn`, adding that child if needed. The caller
    /// updates the game.
    fn descend(&mut self, side: Side, turn: Move) {
        let known = self.children(self.cursor).find(|&id| self[id].played() == Some(turn));
        let child = known.unwrap_or_else(|| self.append_child(Some((side, turn))));
        self.set_next(self.cursor, Some(child));
        self.cursor = child;
    }

    /// Adds a last child to the node at the cursor and returns the child.
    fn append_child(&mut self, turn: Option<(Side, Move)>) -> NodeId {
        let last = self.children(self.cursor).last();
        self.attach(self.cursor, last, turn)
    }

    /// Adds a last child to `parent` and returns the child. `last` must be the parent's current
    /// last child, if it has any.
    fn attach(
        &mut self,
        parent: NodeId,
        last: Option<NodeId>,
        turn: Option<(Side, Move)>,
    ) -> NodeId {
        let child = self.nodes.push(Node { turn, parent: Some(parent), ..Node::default() });
        self.node_mut(parent).child.get_or_insert(child);
        last.into_iter().for_each(|last| self.node_mut(last).sibling = Some(child));
        child
    }

    /// Sets the child that a step forward from node `id` goes to. This is navigation and not an
    /// edit, so the undo log does not record it.
    fn set_next(&mut self, id: NodeId, next: Option<NodeId>) {
        if self[id].next != next {
            self.nodes.get_mut(id).next = next;
        }
    }

    /// Returns a node for writing and records its old value in the undo log. Every change that undo
    /// must reverse goes through this function.
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        let node = self.nodes.get_mut(id);
        self.undo_log.iter_mut().for_each(|undo_log| undo_log.push((id, node.clone())));
        node
    }
}
