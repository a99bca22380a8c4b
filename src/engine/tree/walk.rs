//! Going through a whole tree, without recursion.

use super::{NodeId, Tree};

#[derive(Clone, Copy)]
pub enum Passing {
    Enter(NodeId),
    /// After all that follows it.
    Leave(NodeId),
}

/// How much a tree holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub moves: usize,
    /// Nodes that have one.
    pub comments: usize,
    /// Lines that come to a node that cannot be played.
    pub unplayable: usize,
    /// How many variations lie inside each other at most.
    pub nesting: usize,
}

impl Tree {
    /// Depth first from the root, in the order of a file.
    pub fn walk(&self) -> impl Iterator<Item = Passing> {
        std::iter::successors(Some(Passing::Enter(NodeId::ROOT)), |&visit| {
            self.passing_after(visit)
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.walk().filter_map(|visit| if let Passing::Enter(id) = visit { Some(id) } else { None })
    }

    pub fn census(&self) -> Census {
        let (mut census, mut nesting) = (Census::default(), 0);
        for visit in self.walk() {
            match visit {
                Passing::Enter(id) => {
                    let (node, notes) = (&self[id], self[id].notes());
                    // A move that names no point of the board is kept as a property.
                    let is_move = node.turn.is_some()
                        || notes.property("B").or(notes.property("W")).is_some();
                    let is_first_flaw =
                        node.is_unplayable && node.parent.is_none_or(|it| !self[it].is_unplayable);
                    census.moves += usize::from(is_move);
                    census.comments += usize::from(notes.has_comment());
                    census.unplayable += usize::from(is_first_flaw);
                    nesting += usize::from(self.starts_variation(id));
                    census.nesting = census.nesting.max(nesting);
                }
                Passing::Leave(id) => nesting -= usize::from(self.starts_variation(id)),
            }
        }
        census
    }

    pub(super) fn passing_after(&self, visit: Passing) -> Option<Passing> {
        match visit {
            Passing::Enter(id) => Some(self[id].child.map_or(Passing::Leave(id), Passing::Enter)),
            Passing::Leave(id) => {
                self[id].sibling.map(Passing::Enter).or(self[id].parent.map(Passing::Leave))
            }
        }
    }
}
