//! Getting about in a study's tree.

use super::refusal::StudyRefusal;
use crate::engine::tree::{NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// So many nodes forward or back along the line on show, as far as it goes.
    By(isize),
    /// To the move with this number on that line.
    ToMove(usize),
    To(NodeId),
    /// To the last node of the main line before the one on show left it.
    MainLine,
    /// To the next or the previous variation of the latest move that has any, going round.
    Branch(isize),
    /// Forward or back to where the tree branches.
    Fork(isize),
}

impl Motion {
    pub(super) fn take(self, tree: &mut Tree) -> Result<(), StudyRefusal> {
        let is_fork = |&id: &NodeId| tree.children(id).nth(1).is_some();
        let target = match self {
            Motion::By(nodes @ 0..) => tree.onward().take(nodes as usize).last(),
            Motion::By(nodes) => tree.behind().skip(1).take(nodes.unsigned_abs()).last(),
            Motion::ToMove(0) => Some(NodeId::ROOT),
            Motion::ToMove(number) => {
                let moves = line(tree).into_iter().filter(|&id| tree[id].turn.is_some());
                moves.take(number).last()
            }
            Motion::To(id) => Some(id),
            Motion::MainLine => {
                let is_aside =
                    |&id: &NodeId| tree.siblings(id).next().is_some_and(|first| first != id);
                let fork = tree.behind().filter(is_aside).last().and_then(|id| tree[id].parent());
                let fork = fork.unwrap_or(tree.cursor());
                tree.go_to_main(0);
                Some(fork)
            }
            Motion::Branch(step) => {
                let id = nearest_variation(tree).ok_or(StudyRefusal::NoBranch)?;
                let all = Vec::from_iter(tree.siblings(id));
                let index = all.iter().position(|&other| other == id).unwrap_or(0);
                Some(all[(index as isize + step).rem_euclid(all.len() as isize) as usize])
            }
            Motion::Fork(0..) => Some(tree.onward().find(is_fork).ok_or(StudyRefusal::NoBranch)?),
            Motion::Fork(_) => {
                Some(tree.behind().skip(1).find(is_fork).ok_or(StudyRefusal::NoBranch)?)
            }
        };
        target.into_iter().for_each(|id| tree.jump(id));
        Ok(())
    }
}

/// The move on show if it has alternatives, or else the next move, or else the latest that has any.
pub fn nearest_variation(tree: &Tree) -> Option<NodeId> {
    let mut near = [tree.cursor()].into_iter().chain(tree.onward().take(1)).chain(tree.behind());
    near.find(|&id| tree.starts_variation(id))
}

/// The line on show from the root to its end.
pub fn line(tree: &Tree) -> Vec<NodeId> {
    let mut line = Vec::from_iter(tree.behind());
    line.reverse();
    line.extend(tree.onward());
    line
}
