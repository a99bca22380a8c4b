//! One node of a move tree, and its identifier.

use std::borrow::Cow;
use std::num::NonZeroU32;

use super::notes::Notes;
use super::packing::StoredNotes;
use crate::engine::{Move, Side};

/// Identifies a node within one tree. It stays valid for as long as the tree exists. A node that
/// was added later has a greater identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    pub(super) fn at(index: usize) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A move with its notes and its links. It is small because a file may hold millions of nodes.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The move and the side that makes it. It is `None` at the root, and where a file has notes
    /// between two moves.
    pub turn: Option<(Side, Move)>,
    /// Whether this node or one of its ancestors breaks the rules.
    pub is_unplayable: bool,
    pub(super) notes: StoredNotes,
    pub(super) parent: Option<NodeId>,
    /// The first child, which continues the main line.
    pub(super) child: Option<NodeId>,
    /// The next child of the same parent.
    pub(super) sibling: Option<NodeId>,
    /// The child that a step forward goes to, which is the child that was played most recently.
    pub(super) next: Option<NodeId>,
}

impl Node {
    pub fn notes(&self) -> Cow<'_, Notes> {
        self.notes.get()
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Returns whether the node has neither a move nor notes. Such a node only marks the end of a
    /// line.
    pub fn is_blank(&self) -> bool {
        self.turn.is_none() && self.notes.is_empty()
    }

    /// Returns the node's move, or `None` if the node has no move or is unplayable.
    pub fn played(&self) -> Option<Move> {
        self.turn.filter(|_| !self.is_unplayable).map(|(_, turn)| turn)
    }
}
