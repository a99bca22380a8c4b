//! Storage for a tree's nodes, in shared chunks so that cloning a large tree is cheap.

use std::sync::Arc;

use super::{Node, NodeId};

/// The number of nodes in a full chunk.
const CHUNK: usize = 1024;

/// An append-only list of nodes. Clones share each full chunk, which is copied on write.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeArena {
    full: Vec<Arc<[Node]>>,
    /// The last chunk, which is still being filled and is never shared.
    latest: Vec<Node>,
}

impl NodeArena {
    pub fn push(&mut self, node: Node) -> NodeId {
        if self.latest.len() == CHUNK {
            self.full.push(self.latest.drain(..).collect());
        }
        self.latest.push(node);
        NodeId::at(self.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.latest.len()
    }

    pub fn get(&self, id: NodeId) -> &Node {
        let chunk = self.full.get(id.index() / CHUNK).map_or(&self.latest[..], |full| full);
        &chunk[id.index() % CHUNK]
    }

    /// Returns a node for writing. This copies the node's chunk if it is shared, so call it only
    /// when the node really changes.
    pub fn get_mut(&mut self, id: NodeId) -> &mut Node {
        let chunk =
            self.full.get_mut(id.index() / CHUNK).map_or(&mut self.latest[..], Arc::make_mut);
        &mut chunk[id.index() % CHUNK]
    }
}
