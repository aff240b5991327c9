//! The order that side effects impose on the ops of each block of a function.
//!
//! An op must follow the last write to each resource that it touches and, if it writes, the reads since then.
//! An op about which nothing is known writes to all resources. Orderings that follow from others are mostly left out.

mod accesses;
mod history;
mod parallel;

pub use accesses::{Collector, Resource};
use parallel::Branches;
pub use parallel::{PARALLEL_IDS, parallel_ids};
use relit_rewrite::prelude::*;

#[derive(Default)]
pub struct SideEffects {
    /// Has an entry for each op that touches some resource.
    predecessors: Map<Op, Vec<Op>>,
    successors: Map<Op, Vec<Op>>,
    /// The op that has taken the place of each of these.
    heirs: Map<Op, Op>,
}

impl SideEffects {
    /// Analyses every function in `root`, which may itself be one.
    pub fn new(ir: &Ir, root: impl View) -> SideEffects {
        let (mut analysis, mut collector) = (SideEffects::default(), Collector::new(ir, root.op()));
        for function in root.op().walk::<Function>(ir) {
            collector.enter(function);
            for block in
                function.walk::<Op>(ir).iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir))
            {
                analysis.order_block(ir, block, &mut collector);
            }
        }
        analysis
    }

    fn order_block(&mut self, ir: &Ir, block: Block, collector: &mut Collector) {
        let mut branches = Branches::new(ir, block);
        for op in block.ops(ir) {
            let history = branches.history_for(ir, op);
            let accesses = collector.accesses(op);
            if accesses.is_empty() {
                continue;
            }
            let mut earlier = history.record(op, &accesses);
            earlier.sort_by(|&a, &b| b.is_before(ir, a).cmp(&a.is_before(ir, b)));
            earlier.dedup();
            earlier.iter().for_each(|&before| self.successors.entry(before).or_default().push(op));
            self.predecessors.insert(op, earlier);
        }
    }

    /// The ops of its block that `op` must directly follow, in their order.
    pub fn predecessors(&self, op: Op) -> &[Op] {
        self.predecessors.get(&op).map_or(&[], Vec::as_slice)
    }

    /// The ops of its block that must directly follow `op`, in their order.
    pub fn successors(&self, op: Op) -> &[Op] {
        self.successors.get(&op).map_or(&[], Vec::as_slice)
    }

    /// Notes that `heir` now does what `ops` did, which saves a new analysis for [`SideEffects::followers`].
    pub fn note_merged(&mut self, ops: &[Op], heir: Op) {
        self.heirs.extend(ops.iter().map(|&op| (op, heir)));
        let followers = ops.iter().flat_map(|&op| self.followers(op)).filter(|&follower| follower != heir).collect();
        self.successors.insert(heir, followers);
    }

    /// Like [`SideEffects::successors`], in no order and up to date with the ops that have been merged.
    pub fn followers(&self, op: Op) -> impl Iterator<Item = Op> {
        let latest = |&op: &Op| std::iter::successors(Some(op), |op| self.heirs.get(op).copied()).last();
        self.successors(op).iter().filter_map(latest)
    }

    /// The ops of `block` with effects that no other must follow.
    pub fn sinks(&self, ir: &Ir, block: Block) -> Vec<Op> {
        block.ops(ir).filter(|&op| self.predecessors.contains_key(&op) && self.successors(op).is_empty()).collect()
    }
}
