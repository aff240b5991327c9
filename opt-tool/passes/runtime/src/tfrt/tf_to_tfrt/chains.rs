//! Threading chains through the ops that have side effects, so that each waits for just those that it must.

use std::rc::Rc;

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfrt;
use relit_tensorflow_dialects::tf;

use super::Gpu;
use crate::functions::{self, Quiet};
use crate::tfrt::is_ordered_by_flow;

/// A longer list of things to wait for is merged into one chain before it is handed on.
const LONGEST_LIST: usize = 8;

/// The order of side effects in a module, worked out before any of it is lowered.
pub struct Order {
    /// The ops that take a chain from others.
    ordered: Set<Op>,
    effects: SideEffects,
}

impl Order {
    pub fn of(module: Module, gpu: &Gpu, ir: &Ir) -> Order {
        let quiet = Quiet::new(module, ir, is_ordered_by_flow);
        let is_ordered = |&op: &Op| match op.cast::<tf::If>(ir) {
            Some(branch) => !branch.is_stateless(ir),
            None => !quiet.contains(op, ir) && !gpu.fuses(op, ir),
        };
        let ops = functions::ops_in::<Op>(module, ir);
        Order {
            ordered: ops.into_iter().map(|(_, op)| op).filter(is_ordered).collect(),
            effects: SideEffects::new(ir, module),
        }
    }
}

/// The chains of one function.
pub struct Chains {
    order: Rc<Order>,
    function: Function,
    /// For each lowered op that is awaited: values that are ready only when it, and all that it follows, has run.
    completions: Map<Op, Vec<Value>>,
    made: Vec<Value>,
    has_ordered_op: bool,
}

impl Chains {
    pub fn new(order: Rc<Order>, function: Function) -> Chains {
        Chains { order, function, completions: Map::new(), made: Vec::new(), has_ordered_op: false }
    }

    pub fn is_ordered(&self, op: Op) -> bool {
        self.order.ordered.contains(&op)
    }

    /// The chain that the function was given.
    pub fn at_entry(&self, ir: &Ir) -> Value {
        self.function.args(ir)[0]
    }

    fn awaited_by(&self, op: Op) -> Vec<Value> {
        let predecessors = self.order.effects.predecessors(op).iter();
        let (all, mut seen) = (predecessors.filter_map(|it| self.completions.get(it)).flatten(), Set::new());
        all.copied().filter(|&value| seen.insert(value)).collect()
    }

    /// The chain for `op` to take, made at the cursor if need be.
    pub fn before(&self, op: impl View, ir: &mut Ir) -> Value {
        let op = op.op();
        let mut awaited = if self.is_ordered(op) { self.awaited_by(op) } else { Vec::new() };
        if !awaited.iter().any(|value| value.ty(ir) == tfrt::chain()) {
            awaited.push(self.at_entry(ir));
        }
        tfrt::merge(ir, &awaited)
    }

    /// Notes that `op` has been lowered, and is complete when `outcome` is ready.
    pub fn record(&mut self, op: Op, outcome: Option<Value>, ir: &mut Ir) {
        self.made.extend(outcome.filter(|value| value.ty(ir) == tfrt::chain()));
        self.has_ordered_op |= self.is_ordered(op);
        if !self.order.effects.successors(op).is_empty() {
            let mut completion = if self.is_ordered(op) { Vec::new() } else { self.awaited_by(op) };
            completion.extend(outcome);
            if completion.len() > LONGEST_LIST {
                completion = vec![tfrt::merge(ir, &completion)];
                self.made.extend(&completion);
            }
            self.completions.insert(op, completion);
        }
    }

    /// The chain to return, made at the cursor: it waits for all that nothing else does.
    pub fn at_exit(&self, ir: &mut Ir) -> Value {
        let unused = self.made.iter().copied().filter(|chain| chain.is_unused(ir));
        let mut loose: Vec<Value> = unused.collect();
        loose.extend((!self.has_ordered_op || loose.is_empty()).then(|| self.at_entry(ir)));
        tfrt::merge(ir, &loose)
    }
}
