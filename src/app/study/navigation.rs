//! Moving the cursor through a study's tree.

use super::refusal::StudyRefusal;
use crate::engine::tree::{NodeId, Tree};

/// A movement of the cursor. The current line is the line through the cursor, from root to leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Moves the given number of nodes along the current line, backward if negative, and stops at
    /// its ends.
    By(isize),
    /// Goes to the move with this number in the current line.
    ToMove(usize),
    To(NodeId),
    /// Goes back to the node where the current line leaves the main line, and selects the main
    /// line.
    MainLine,
    /// Goes to the root, and selects the main line.
    StartOfMainLine,
    /// Goes to the next (1) or previous (-1) alternative to the [`nearest_variation`], wrapping
    /// around.
    Branch(isize),
    /// Goes to the next (1) or previous (-1) node that has several children.
    Fork(isize),
}

impl Motion {
    pub(super) fn apply(self, tree: &mut Tree) -> Result<(), StudyRefusal> {
        let is_fork = |&id: &NodeId| tree.children(id).nth(1).is_some();
        let target = match self {
            Motion::By(nodes @ 0..) => tree.nodes_ahead().take(nodes as usize).last(),
            Motion::By(nodes) => tree.path_to_root().skip(1).take(nodes.unsigned_abs()).last(),
            Motion::ToMove(0) => Some(NodeId::ROOT),
            Motion::ToMove(number) => {
                let moves = current_line(tree).into_iter().filter(|&id| tree[id].turn.is_some());
                moves.take(number).last()
            }
            Motion::To(id) => Some(id),
            Motion::MainLine => {
                let is_side_branch =
                    |&id: &NodeId| tree.siblings(id).next().is_some_and(|first| first != id);
                let fork = tree
                    .path_to_root()
                    .filter(is_side_branch)
                    .last()
                    .and_then(|id| tree[id].parent());
                let fork = fork.unwrap_or(tree.cursor());
                tree.go_to_main(0);
                Some(fork)
            }
            Motion::StartOfMainLine => {
                tree.go_to_main(0);
                Some(NodeId::ROOT)
            }
            Motion::Branch(step) => {
                let id = nearest_variation(tree).ok_or(StudyRefusal::NoBranch)?;
                let all = Vec::from_iter(tree.siblings(id));
                let index = all.iter().position(|&other| other == id).unwrap_or(0);
                Some(all[(index as isize + step).rem_euclid(all.len() as isize) as usize])
            }
            Motion::Fork(0..) => {
                Some(tree.nodes_ahead().find(is_fork).ok_or(StudyRefusal::NoBranch)?)
            }
            Motion::Fork(_) => {
                Some(tree.path_to_root().skip(1).find(is_fork).ok_or(StudyRefusal::NoBranch)?)
            }
        };
        target.into_iter().for_each(|id| tree.jump(id));
        Ok(())
    }
}

/// Returns the nearest move that has alternatives: the current move, else the next move, else the
/// latest earlier move.
pub fn nearest_variation(tree: &Tree) -> Option<NodeId> {
    let mut near =
        [tree.cursor()].into_iter().chain(tree.nodes_ahead().take(1)).chain(tree.path_to_root());
    near.find(|&id| tree.starts_variation(id))
}

/// Returns the nodes of the current line, from the root to its end.
pub fn current_line(tree: &Tree) -> Vec<NodeId> {
    let mut line = Vec::from_iter(tree.path_to_root());
    line.reverse();
    line.extend(tree.nodes_ahead());
    line
}
