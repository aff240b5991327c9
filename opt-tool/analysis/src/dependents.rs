//! What must move aside when ops of a block are gathered at the place of the last.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use relit_rewrite::prelude::*;

use super::SideEffects;

/// Follows values and effects forwards from a growing group of ops. It visits only what depends on the group.
pub struct Dependents<'a> {
    ir: &'a Ir,
    effects: &'a SideEffects,
    /// The dependents that lie ahead.
    frontier: BinaryHeap<Earliest<'a>>,
    seen: Set<Op>,
    /// The ops that use or follow one of `passed`.
    indirect: Set<Op>,
    passed: Vec<Op>,
}

/// The greatest is the first in its block.
struct Earliest<'a>(Op, &'a Ir);

impl Ord for Earliest<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.is_before(self.1, other.0).cmp(&other.0.is_before(self.1, self.0))
    }
}

impl PartialOrd for Earliest<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Earliest<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Earliest<'_> {}

impl<'a> Dependents<'a> {
    pub fn new(effects: &'a SideEffects, ir: &'a Ir) -> Dependents<'a> {
        let (frontier, seen, indirect, passed) = Default::default();
        Dependents { ir, effects, frontier, seen, indirect, passed }
    }

    /// The ops of its block that use the results of `op` or must follow its effects.
    pub fn directly_after(op: Op, effects: &SideEffects, ir: &Ir) -> impl Iterator<Item = Op> {
        let block = op.block(ir);
        op.users(ir).chain(effects.followers(op)).filter_map(move |later| block?.find_ancestor(ir, later))
    }

    /// Goes on to `op`, and tells whether that depends on the group by way of an op outside it.
    pub fn advance_to(&mut self, op: Op) -> bool {
        while let Some(&Earliest(next, _)) = self.frontier.peek().filter(|next| next.0.is_before(self.ir, op)) {
            self.frontier.pop();
            self.passed.push(next);
            self.indirect.extend(Self::directly_after(next, self.effects, self.ir));
            self.expand(next);
        }
        self.indirect.contains(&op)
    }

    /// Adds to the group the op that it has just advanced to.
    pub fn add(&mut self, op: Op) {
        if self.frontier.peek().is_some_and(|next| next.0 == op) {
            self.frontier.pop();
        }
        self.expand(op);
    }

    fn expand(&mut self, op: Op) {
        let new = Self::directly_after(op, self.effects, self.ir).filter(|&later| self.seen.insert(later));
        self.frontier.extend(new.map(|later| Earliest(later, self.ir)));
    }

    /// The ops outside the group that depend on it and come before `limit`, in their order.
    pub fn before(mut self, limit: Op) -> Vec<Op> {
        self.advance_to(limit);
        self.passed.retain(|op| op.is_before(self.ir, limit));
        self.passed
    }
}
