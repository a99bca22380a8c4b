//! Finds the nodes of a study that reach the same position, by another move order or in a rotation
//! or reflection.

use crate::engine::key::{PositionHash, PositionKey};
use crate::engine::tree::{NodeId, Notes, Tree, WalkStep};
use crate::engine::{Move, Point};

/// The index is sorted again once this many nodes have been added.
const MAX_UNSORTED: usize = 4096;

/// The nodes of a tree by the keys of their positions.
pub struct PositionIndex {
    root: PositionHash,
    /// The low half of each key, with its node. Nodes that have been deleted are still here.
    sorted: Vec<(u64, NodeId)>,
    unsorted: Vec<(u64, NodeId)>,
    /// The tree's number of nodes when the index was last brought up to date.
    node_count: usize,
}

/// A node that has some given position, possibly in another orientation.
pub struct Twin {
    pub id: NodeId,
    own: PositionHash,
    given: PositionHash,
}

/// What the other nodes with a node's position add to it, in that node's orientation.
#[derive(Default)]
pub struct Transposed {
    /// Their comments that the node lacks, each with its node and whether that is turned or
    /// mirrored.
    pub comments: Vec<(NodeId, String, bool)>,
    /// Their labels and shapes, together with the node's own.
    pub markup: Notes,
    /// Their next moves that the node lacks.
    pub moves: Vec<Move>,
}

impl Twin {
    /// Converts a point of the twin's board to the given position's.
    pub fn to_given(&self, point: Point) -> Point {
        self.given.orientation().to_board(self.own.orientation().to_key(point))
    }

    /// Converts a point of the given position's board to the twin's.
    pub fn to_own(&self, point: Point) -> Point {
        self.own.orientation().to_board(self.given.orientation().to_key(point))
    }
}

impl PositionIndex {
    pub fn of(tree: &Tree) -> PositionIndex {
        let root = PositionHash::of(&tree.game().after(0));
        let (mut path, mut sorted) = (vec![root], vec![(root.key().0 as u64, NodeId::ROOT)]);
        for step in tree.walk() {
            match step {
                WalkStep::Enter(id) if let Some(turn) = tree[id].played() => {
                    let hash = path[path.len() - 1].after(turn);
                    sorted.push((hash.key().0 as u64, id));
                    path.push(hash);
                }
                WalkStep::Leave(id) if tree[id].played().is_some() => _ = path.pop(),
                _ => {}
            }
        }
        sorted.sort_unstable();
        PositionIndex { root, sorted, unsorted: Vec::new(), node_count: tree.node_count() }
    }

    /// Adds the nodes that are new in `tree`.
    pub fn update(&mut self, tree: &Tree) {
        let new = Vec::from_iter(
            tree.ids_from(self.node_count).filter(|&it| tree[it].played().is_some()),
        );
        let entries =
            Vec::from_iter(new.into_iter().map(|id| (self.hash(tree, id).key().0 as u64, id)));
        self.unsorted.extend(entries);
        self.node_count = tree.node_count();
        if self.unsorted.len() > MAX_UNSORTED {
            self.sorted.append(&mut self.unsorted);
            self.sorted.sort();
        }
    }

    /// Returns the position at a node.
    pub fn hash(&self, tree: &Tree, id: NodeId) -> PositionHash {
        tree.moves_to(id).into_iter().fold(self.root, PositionHash::after)
    }

    /// Returns the nodes that have this position, the oldest first.
    pub fn twins(&self, tree: &Tree, given: PositionHash) -> impl Iterator<Item = Twin> {
        let key = given.key();
        let start = self.sorted.partition_point(|entry| entry.0 < key.0 as u64);
        let has_key = move |entry: &&(u64, NodeId)| entry.0 == key.0 as u64;
        let entries = self.sorted[start..]
            .iter()
            .take_while(has_key)
            .chain(self.unsorted.iter().filter(has_key));
        let twins = entries.map(move |&(_, id)| Twin { id, own: self.hash(tree, id), given });
        twins.filter(move |twin| twin.own.key() == key && tree.is_attached(twin.id))
    }

    /// Returns the moves that the study has in this position, the main line's first. Moves that
    /// lead to the same position count as one.
    pub fn continuations(&self, tree: &Tree, position: PositionHash) -> Vec<Move> {
        let mut twins = Vec::from_iter(self.twins(tree, position));
        twins.sort_by_key(|twin| twin.id != tree.cursor());
        let mut found = Vec::<(PositionKey, Move)>::new();
        for twin in twins {
            for turn in tree.next_moves(twin.id).into_iter().filter_map(|id| tree[id].played()) {
                let turn = turn.point().map_or(turn, |point| Move::Place(twin.to_given(point)));
                let key = position.after(turn).key();
                if found.iter().all(|known| known.0 != key) {
                    found.push((key, turn));
                }
            }
        }
        found.into_iter().map(|(_, turn)| turn).collect()
    }

    /// Returns what the other nodes with the cursor's position add to the node at the cursor.
    pub fn transposed(&self, tree: &Tree) -> Transposed {
        let (here, own) = (tree.cursor(), tree.notes());
        let mut found = Transposed::default();
        found.markup.markup.clone_from(&own.markup);
        if tree[here].played().is_none() {
            return found;
        }
        let position = self.hash(tree, here);
        for twin in self.twins(tree, position).filter(|twin| twin.id != here) {
            let notes = tree[twin.id].notes();
            let (comment, is_turned) =
                (notes.comment.trim(), twin.own.orientation() != position.orientation());
            if !own.comment.contains(comment)
                && !found.comments.iter().any(|it| it.1.contains(comment))
            {
                found.comments.push((twin.id, comment.to_owned(), is_turned));
            }
            let markup = notes.markup.iter().filter(|(point, _)| position.rules().contains(*point));
            found
                .markup
                .add_missing_markup(markup.map(|(at, it)| (twin.to_given(*at), it.clone())));
        }
        let has =
            Vec::from_iter(tree.next_moves(here).into_iter().filter_map(|id| tree[id].played()));
        found.moves = self.continuations(tree, position);
        found.moves.retain(|turn| !has.contains(turn));
        found
    }
}
