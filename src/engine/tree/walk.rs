//! Depth-first traversal of a whole tree, without recursion.

use super::{NodeId, Tree};

/// One step of a depth-first traversal.
#[derive(Clone, Copy)]
pub enum WalkStep {
    /// The traversal reaches the node, before its descendants.
    Enter(NodeId),
    /// The traversal leaves the node, after all its descendants.
    Leave(NodeId),
}

/// Counts of what a tree contains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeStats {
    pub moves: usize,
    /// The number of nodes that have a comment.
    pub comments: usize,
    /// The number of lines that reach an unplayable node.
    pub unplayable: usize,
    /// The maximum nesting depth of variations.
    pub nesting: usize,
}

impl Tree {
    /// Traverses the tree depth first from the root, in the order in which a file lists the nodes.
    pub fn walk(&self) -> impl Iterator<Item = WalkStep> {
        std::iter::successors(Some(WalkStep::Enter(NodeId::ROOT)), |&step| {
            self.next_walk_step(step)
        })
    }

    /// Returns every reachable node in depth-first order.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.walk().filter_map(|step| if let WalkStep::Enter(id) = step { Some(id) } else { None })
    }

    /// Counts the tree's moves, comments and unplayable lines.
    pub fn stats(&self) -> TreeStats {
        let (mut census, mut nesting) = (TreeStats::default(), 0);
        for step in self.walk() {
            match step {
                WalkStep::Enter(id) => {
                    let (node, notes) = (&self[id], self[id].notes());
                    // A move that names no point of the board is stored as a property.
                    let is_move = node.turn.is_some()
                        || notes.property("B").or(notes.property("W")).is_some();
                    let is_first_unplayable =
                        node.is_unplayable && node.parent.is_none_or(|it| !self[it].is_unplayable);
                    census.moves += usize::from(is_move);
                    census.comments += usize::from(notes.has_comment());
                    census.unplayable += usize::from(is_first_unplayable);
                    nesting += usize::from(self.starts_variation(id));
                    census.nesting = census.nesting.max(nesting);
                }
                WalkStep::Leave(id) => nesting -= usize::from(self.starts_variation(id)),
            }
        }
        census
    }

    /// Returns the traversal step that follows `step`, or `None` after leaving the root.
    pub(super) fn next_walk_step(&self, step: WalkStep) -> Option<WalkStep> {
        match step {
            WalkStep::Enter(id) => {
                Some(self[id].child.map_or(WalkStep::Leave(id), WalkStep::Enter))
            }
            WalkStep::Leave(id) => {
                self[id].sibling.map(WalkStep::Enter).or(self[id].parent.map(WalkStep::Leave))
            }
        }
    }
}
