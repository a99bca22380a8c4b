//! Builds a tree from a file, whose lines may break the rules.

use super::{NodeId, Notes, Tree, WalkStep};
use crate::engine::{Game, Move, Side};

/// Builds a tree node by node, and checks the moves only in [`Builder::finish`]. Until then, each
/// node's `next` link points to its last child.
pub struct Builder {
    tree: Tree,
    /// The node whose notes were accessed last. Its notes are packed when another node's are
    /// accessed.
    last_annotated: NodeId,
}

impl Builder {
    /// Starts a tree whose root is the starting position of `game`.
    pub fn new(game: &Game) -> Builder {
        Builder { tree: Tree::of(&game.after(0)), last_annotated: NodeId::ROOT }
    }

    /// Adds a last child to `parent` and returns the child.
    pub fn add(&mut self, parent: NodeId, turn: Option<(Side, Move)>) -> NodeId {
        let child = self.tree.attach(parent, self.tree[parent].next, turn);
        self.tree.node_mut(parent).next = Some(child);
        child
    }

    pub fn set_turn(&mut self, id: NodeId, turn: (Side, Move)) {
        self.tree.node_mut(id).turn = Some(turn);
    }

    pub fn notes(&mut self, id: NodeId) -> &mut Notes {
        if self.last_annotated != id {
            self.tree.node_mut(self.last_annotated).notes.pack();
            self.last_annotated = id;
        }
        self.tree.node_mut(id).notes.get_mut()
    }

    /// Marks node `id` as unplayable for a reason other than its move, such as a set-up in the
    /// middle of a game.
    pub fn mark_unplayable(&mut self, id: NodeId) {
        self.tree.node_mut(id).is_unplayable = true;
    }

    /// Marks as unplayable every line that does not pass through `id`, which must be on the main
    /// line.
    pub fn mark_other_lines_unplayable(&mut self, id: NodeId) {
        for id in Vec::from_iter(self.tree.chain(Some(id), |node| node.parent)) {
            for other in Vec::from_iter(self.tree.siblings(id).skip(1)) {
                self.mark_unplayable(other);
            }
        }
    }

    /// Plays through every line to mark the unplayable nodes, and returns the tree with the cursor
    /// at the end of the main line.
    pub fn finish(self) -> Tree {
        let mut tree = self.tree;
        let mut step = Some(WalkStep::Enter(NodeId::ROOT));
        while let Some(here) = step {
            match here {
                WalkStep::Enter(id) => {
                    let (turn, parent) = (tree[id].turn, tree[id].parent);
                    let is_playable = !tree[id].is_unplayable
                        && parent.is_none_or(|parent| !tree[parent].is_unplayable)
                        && turn.is_none_or(|(side, turn)| {
                            tree.game.to_move() == Some(side) && tree.game.apply(turn).is_ok()
                        });
                    if !is_playable {
                        tree.node_mut(id).is_unplayable = true;
                    }
                }
                WalkStep::Leave(id) => drop(tree[id].played().and_then(|_| tree.game.undo())),
            }
            step = tree.next_walk_step(here);
        }
        tree.go_to_main(usize::MAX);
        tree
    }
}
