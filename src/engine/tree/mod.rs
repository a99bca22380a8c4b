//! A tree of moves with one cursor. Contests, records and every screen that steps through moves use it.

mod build;
mod edit;
mod nodes;
mod notes;
mod packing;
#[cfg(test)]
mod tests;
mod walk;

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::Index;
use std::time::Duration;

pub use build::Builder;
pub use edit::Change;
pub use notes::{Figure, Markup, Notes, Property};
pub use walk::{Census, Passing};

use nodes::Nodes;
use packing::StoredNotes;

use crate::engine::clock::{Clock, TimeControl};
use crate::engine::{Game, IllegalMove, Move, Side};

/// A node of one tree. It stays valid for as long as the tree does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    fn at(index: usize) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Small, since a file may hold millions.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// `None` at the root, and where a file has notes between its moves.
    pub turn: Option<(Side, Move)>,
    /// It breaks the rules, or comes after one that does.
    pub is_unplayable: bool,
    notes: StoredNotes,
    parent: Option<NodeId>,
    /// The first child, which the main line takes.
    child: Option<NodeId>,
    /// The next child of the same parent.
    sibling: Option<NodeId>,
    /// The child that a step forward goes to: the one last played.
    next: Option<NodeId>,
}

impl Node {
    pub fn notes(&self) -> Cow<'_, Notes> {
        self.notes.get()
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Such a node only marks where a line ends.
    pub fn is_blank(&self) -> bool {
        self.turn.is_none() && self.notes.is_empty()
    }

    /// The move that it makes on the board.
    pub fn played(&self) -> Option<Move> {
        self.turn.filter(|_| !self.is_unplayable).map(|(_, turn)| turn)
    }
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// The root comes first. A deleted node stays here, but nothing leads to it.
    nodes: Nodes,
    cursor: NodeId,
    /// The position at the cursor, or the last one before it that can be played.
    game: Game,
    /// While an edit is under way, the nodes as they were before it.
    journal: Option<Vec<(NodeId, Node)>>,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.nodes.get(id)
    }
}

impl Tree {
    /// The game as one line, with the cursor at its end.
    pub fn of(game: &Game) -> Tree {
        let mut nodes = Nodes::default();
        nodes.push(Node::default());
        let mut tree = Tree { nodes, cursor: NodeId::ROOT, game: game.clone(), journal: None };
        for (index, &turn) in game.moves().iter().enumerate() {
            tree.descend(game.mover(index), turn);
        }
        tree
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// How many moves lead to the cursor.
    pub fn depth(&self) -> usize {
        self.game.moves().len()
    }

    pub fn notes(&self) -> Cow<'_, Notes> {
        self[self.cursor].notes()
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.node_mut(self.cursor).notes.get_mut()
    }

    pub fn root_notes_mut(&mut self) -> &mut Notes {
        self.node_mut(NodeId::ROOT).notes.get_mut()
    }

    /// The nodes from the cursor back to the root.
    pub fn behind(&self) -> impl Iterator<Item = NodeId> {
        self.chain(Some(self.cursor), |node| node.parent)
    }

    /// The side's clock as it was last noted, up to the cursor.
    pub fn clock(&self, side: Side, control: TimeControl) -> Clock {
        Clock { control, left: self.time_left(side).unwrap_or(control.main) }
    }

    pub fn time_left(&self, side: Side) -> Option<Duration> {
        self.behind().find_map(|id| self[id].notes().time_left[side.index()])
    }

    /// The moves that [`Tree::go_to`] would play.
    pub fn ahead(&self) -> impl Iterator<Item = Move> {
        self.chain(self[self.cursor].next, |node| node.next).filter_map(|id| self[id].played())
    }

    /// The nodes after the cursor to the end of a line, by the child last played or else the first.
    pub fn onward(&self) -> impl Iterator<Item = NodeId> {
        self.chain(Some(self.cursor), |node| node.next.or(node.child)).skip(1)
    }

    /// The main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.chain(self[id].child, |child| child.sibling)
    }

    /// The children of its parent, itself among them.
    pub fn siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.chain(self[id].parent.and_then(|parent| self[parent].child), |child| child.sibling)
    }

    /// Whether it is one of several children.
    pub fn starts_variation(&self, id: NodeId) -> bool {
        self.siblings(id).nth(1).is_some()
    }

    /// Makes a move as [`Game::apply`] does. One that the tree lacks starts a branch.
    pub fn play(&mut self, turn: Move) -> Result<(), IllegalMove> {
        self.game.apply(turn)?;
        self.descend(self.game.mover(self.depth() - 1), turn);
        Ok(())
    }

    /// Steps back or forward until so many moves are played, or the line ends.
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

    /// As [`Tree::go_to`], but along the main line, wherever the cursor is.
    pub fn go_to_main(&mut self, depth: usize) {
        self.go_to(0);
        for id in (0..self.nodes.len()).map(NodeId::at) {
            self.set_next(id, self[id].child);
        }
        self.go_to(depth);
    }

    /// Puts the cursor on any node, even one that cannot be played.
    pub fn jump(&mut self, target: NodeId) {
        while self.step_back() {}
        self.enter(target);
    }

    /// From the root.
    fn enter(&mut self, target: NodeId) {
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

    /// Says whether there was a node to go back to.
    fn step_back(&mut self) -> bool {
        let Some(parent) = self[self.cursor].parent else { return false };
        if self[self.cursor].played().is_some() {
            self.game.undo();
        }
        self.cursor = parent;
        true
    }

    fn chain(
        &self,
        first: Option<NodeId>,
        follow: fn(&Node) -> Option<NodeId>,
    ) -> impl Iterator<Item = NodeId> {
        std::iter::successors(first, move |&id| follow(&self[id]))
    }

    fn descend(&mut self, side: Side, turn: Move) {
        let known = self.children(self.cursor).find(|&id| self[id].played() == Some(turn));
        let child = known.unwrap_or_else(|| self.grow(Some((side, turn))));
        self.set_next(self.cursor, Some(child));
        self.cursor = child;
    }

    /// A new last child of the cursor.
    fn grow(&mut self, turn: Option<(Side, Move)>) -> NodeId {
        let last = self.children(self.cursor).last();
        self.attach(self.cursor, last, turn)
    }

    /// A new child that follows `last`, which is the parent's last child if it has any.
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

    /// Where a step forward leads is no edit, so undo does not see it.
    fn set_next(&mut self, id: NodeId, next: Option<NodeId>) {
        if self[id].next != next {
            self.nodes.get_mut(id).next = next;
        }
    }

    /// Every change that undo has to take back goes through here.
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        let node = self.nodes.get_mut(id);
        self.journal.iter_mut().for_each(|journal| journal.push((id, node.clone())));
        node
    }
}
