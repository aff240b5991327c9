//! Disjoint sets of values.

use relit_rewrite::prelude::*;

/// A value that was never joined with another is a set by itself.
#[derive(Default)]
pub struct Sets {
    parents: Map<Value, Value>,
    sizes: Map<Value, usize>,
}

impl Sets {
    /// The one member that stands for the set of `value`.
    pub fn leader(&self, mut value: Value) -> Value {
        while let Some(&parent) = self.parents.get(&value) {
            value = parent;
        }
        value
    }

    /// The smaller set goes under the larger, which keeps every path logarithmic.
    pub fn join(&mut self, a: Value, b: Value) {
        let mut pair = [a, b].map(|value| self.leader(value)).map(|leader| (self.size(leader), leader));
        pair.sort_by_key(|&(size, _)| size);
        let [(lesser, child), (greater, parent)] = pair;
        if child != parent {
            self.parents.insert(child, parent);
            self.sizes.insert(parent, lesser + greater);
        }
    }

    fn size(&self, leader: Value) -> usize {
        self.sizes.get(&leader).copied().unwrap_or(1)
    }
}
