//! The kernels that are still running when the op that started them has given its futures.

use relit_analysis::SideEffects;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::mlrt;

pub struct Running {
    effects: SideEffects,
    /// For each op that has been lowered to give futures: one of them.
    futures: Map<Op, Value>,
    /// The ops that waited for all that they must follow. MLRT's own ops do not.
    patient: Set<Op>,
    /// The ops that an op has waited through.
    passed: Set<Op>,
}

impl Running {
    pub fn new(effects: SideEffects) -> Running {
        Running { effects, futures: Map::new(), patient: Set::new(), passed: Set::new() }
    }

    pub fn record(&mut self, op: Op, future: Value) {
        self.futures.insert(op, future);
    }

    /// The futures that `op` must await for its side effects to come in order. Ask for the ops of a block in order.
    pub fn before(&mut self, op: Op) -> Vec<Value> {
        self.patient.insert(op);
        let mut passed = std::mem::take(&mut self.passed);
        let futures = self.search(op, &mut passed);
        self.passed = passed;
        futures
    }

    fn search(&self, op: Op, passed: &mut Set<Op>) -> Vec<Value> {
        let (mut futures, mut pending) = (Vec::new(), vec![op]);
        while let Some(op) = pending.pop() {
            for &earlier in self.effects.predecessors(op) {
                futures.extend(self.futures.get(&earlier));
                if !self.patient.contains(&earlier) && passed.insert(earlier) {
                    pending.push(earlier);
                }
            }
        }
        futures
    }

    /// Has the lowered `function` tell other threads of a side effect only when that is over, and not return while work
    /// that it started, or was handed, may still be running.
    pub fn finish(&self, function: Function, ir: &mut Ir) -> Option<()> {
        let (entry, mut passed) = (function.entry(ir)?, Set::new());
        for signal in entry.ops_of::<mlrt::PromiseControl>(ir) {
            ir.cursor_before(signal);
            self.search(*signal, &mut passed).into_iter().for_each(|it| _ = mlrt::AwaitControl::new(it).insert(ir));
        }
        let values = entry.args(ir).iter().chain(entry.ops(ir).flat_map(|op| op.results(ir))).copied();
        let unused: Vec<Value> = values.filter(|value| value.ty(ir) == mlrt::future() && value.is_unused(ir)).collect();
        ir.cursor_before(entry.terminator(ir).filter(|_| !unused.is_empty())?);
        mlrt::AwaitAllControl::new(unused).insert(ir);
        Some(())
    }
}
