//! A tree from a file, whose lines may break the rules.

use super::{NodeId, Notes, Passing, Tree};
use crate::engine::{Game, Move, Side};

/// While it builds, a node's `next` is its last child.
pub struct Builder {
    tree: Tree,
    /// The node that was last given notes. They are packed when another's turn comes.
    noted: NodeId,
}

impl Builder {
    /// The root is where the game began.
    pub fn new(game: &Game) -> Builder {
        Builder { tree: Tree::of(&game.after(0)), noted: NodeId::ROOT }
    }

    /// A new last child.
    pub fn add(&mut self, parent: NodeId, turn: Option<(Side, Move)>) -> NodeId {
        let child = self.tree.attach(parent, self.tree[parent].next, turn);
        self.tree.node_mut(parent).next = Some(child);
        child
    }

    pub fn set_turn(&mut self, id: NodeId, turn: (Side, Move)) {
        self.tree.node_mut(id).turn = Some(turn);
    }

    pub fn notes(&mut self, id: NodeId) -> &mut Notes {
        if self.noted != id {
            self.tree.node_mut(self.noted).notes.pack();
            self.noted = id;
        }
        self.tree.node_mut(id).notes.get_mut()
    }

    /// For a node that does what no game can, other than by its move.
    pub fn forbid(&mut self, id: NodeId) {
        self.tree.node_mut(id).is_unplayable = true;
    }

    /// Forbids every line that does not pass through this node of the main line.
    pub fn forbid_others(&mut self, id: NodeId) {
        for id in Vec::from_iter(self.tree.chain(Some(id), |node| node.parent)) {
            for other in Vec::from_iter(self.tree.siblings(id).skip(1)) {
                self.forbid(other);
            }
        }
    }

    /// Plays every line, to mark what cannot be played. The cursor ends the main line.
    pub fn finish(self) -> Tree {
        let mut tree = self.tree;
        let mut visit = Some(Passing::Enter(NodeId::ROOT));
        while let Some(here) = visit {
            match here {
                Passing::Enter(id) => {
                    let (turn, parent) = (tree[id].turn, tree[id].parent);
                    let is_sound = !tree[id].is_unplayable
                        && parent.is_none_or(|parent| !tree[parent].is_unplayable)
                        && turn.is_none_or(|(side, turn)| {
                            tree.game.to_move() == Some(side) && tree.game.apply(turn).is_ok()
                        });
                    if !is_sound {
                        tree.node_mut(id).is_unplayable = true;
                    }
                }
                Passing::Leave(id) => drop(tree[id].played().and_then(|_| tree.game.undo())),
            }
            visit = tree.passing_after(here);
        }
        tree.go_to_main(usize::MAX);
        tree
    }
}
