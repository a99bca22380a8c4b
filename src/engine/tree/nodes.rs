//! The nodes of a tree, stored so that a copy of a large tree costs next to nothing.

use std::sync::Arc;

use super::{Node, NodeId};

const CHUNK: usize = 1024;

/// Copies share each full chunk until one of them changes it.
#[derive(Clone, Debug, Default)]
pub(super) struct Nodes {
    full: Vec<Arc<[Node]>>,
    latest: Vec<Node>,
}

impl Nodes {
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

    /// This copies a shared chunk, so call it only for a node that does change.
    pub fn get_mut(&mut self, id: NodeId) -> &mut Node {
        let chunk =
            self.full.get_mut(id.index() / CHUNK).map_or(&mut self.latest[..], Arc::make_mut);
        &mut chunk[id.index() % CHUNK]
    }
}
