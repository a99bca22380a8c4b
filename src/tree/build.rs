//! A tree from a file, whose lines may break the rules.

use super::{NodeId, Notes, Passing, Tree};
use crate::engine::{Game, Move, Side};

/// While it builds, a node's `next` is its last child.
pub struct Builder(Tree);

impl Builder {
    /// The root is where the game began.
    pub fn new(game: &Game) -> Builder {
        Builder(Tree::of(&game.after(0)))
    }

    /// A new last child.
    pub fn add(&mut self, parent: NodeId, turn: Option<(Side, Move)>) -> NodeId {
        let child = self.0.attach(parent, self.0[parent].next, turn);
        self.0.node_mut(parent).next = Some(child);
        child
    }

    pub fn set_turn(&mut self, id: NodeId, turn: (Side, Move)) {
        self.0.node_mut(id).turn = Some(turn);
    }

    pub fn notes(&mut self, id: NodeId) -> &mut Notes {
        self.0.node_mut(id).notes.get_or_insert_default()
    }

    /// For a node that does what no game can, other than by its move.
    pub fn forbid(&mut self, id: NodeId) {
        self.0.node_mut(id).is_unplayable = true;
    }

    /// Forbids every line that does not pass through this node of the main line.
    pub fn forbid_others(&mut self, id: NodeId) {
        for id in Vec::from_iter(self.0.chain(Some(id), |node| node.parent)) {
            for other in Vec::from_iter(self.0.siblings(id).skip(1)) {
                self.forbid(other);
            }
        }
    }

    /// Plays every line, to mark what cannot be played. The cursor ends the main line.
    pub fn finish(self) -> Tree {
        let mut tree = self.0;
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
                    tree.node_mut(id).is_unplayable = !is_sound;
                }
                Passing::Leave(id) => drop(tree[id].played().and_then(|_| tree.game.undo())),
            }
            visit = tree.passing_after(here);
        }
        tree.go_to_main(usize::MAX);
        tree
    }
}
