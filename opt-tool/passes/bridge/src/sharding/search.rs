//! Finding the op inside a program that says how one of its arguments or results is sharded.

use relit_analysis::callees;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DeviceName};

use crate::marks;

/// What one value leads to.
enum Lead {
    Source(Op),
    Value(Value),
}

/// A search that remembers each value's answer, so that all searches of a program together visit each value once.
pub struct Search {
    leads: fn(Value, &Ir) -> Vec<Lead>,
    /// What a step adds to the distance. With 0 the first lead wins, however far it goes.
    step: usize,
    nearest: Map<Value, Option<(usize, Op)>>,
}

impl Search {
    /// Follows an argument to the nearest user that states a sharding.
    pub fn forwards() -> Search {
        Search { leads: later, step: 1, nearest: Map::new() }
    }

    /// Follows a result back to a producer that states one.
    pub fn backwards() -> Search {
        Search { leads: earlier, step: 0, nearest: Map::new() }
    }

    pub fn source(&mut self, start: Value, ir: &Ir) -> Option<Op> {
        let mut pending = vec![(start, false)];
        while let Some((value, is_expanded)) = pending.pop() {
            if is_expanded {
                let distance = |lead: Lead| match lead {
                    Lead::Source(op) => Some((0, op)),
                    Lead::Value(next) => self.nearest[&next].map(|(distance, op)| (distance + self.step, op)),
                };
                let best = (self.leads)(value, ir).into_iter().filter_map(distance).min_by_key(|found| found.0);
                self.nearest.insert(value, best);
            } else if self.nearest.try_insert(value, None).is_ok() {
                pending.push((value, true));
                for lead in (self.leads)(value, ir) {
                    if let Lead::Value(next) = lead {
                        pending.push((next, false));
                    }
                }
            }
        }
        self.nearest[&start].map(|(_, op)| op)
    }
}

/// The core that `op` is placed on.
pub fn core_of(op: Op, ir: &Ir) -> Option<u32> {
    require(marks::is_on_replicated_core(op, ir))?;
    DeviceName::parse(&marks::text(op, tf::DEVICE, ir)?)?.id
}

/// Whether each element of the result comes from the same place in the operands, apart from broadcasting.
fn is_elementwise(op: Op, ir: &Ir) -> bool {
    op.is::<tf::Cast>(ir)
        || op.is::<tf::SameTypeOrRef>(ir)
        || op.is::<tf::SameTypeResolvingRef>(ir)
        || op.is::<tf::CwiseUnary>(ir)
        || op.is::<tf::CwiseBinary>(ir)
}

fn later(value: Value, ir: &Ir) -> Vec<Lead> {
    let mut leads = Vec::new();
    for (user, index) in value.uses(ir).map(|operand| (operand.user(ir), operand.index(ir))) {
        // A scalar has no dimension to be split in.
        let is_spread =
            || value.ty(ir).rank() == Some(0) && user.results(ir).iter().any(|it| it.ty(ir).rank() != Some(0));
        if user.is::<tf::XlaSharding>(ir) || core_of(user, ir).is_some() {
            leads.push(Lead::Source(user));
        } else if user.is::<tf::WhileRegion>(ir) {
            leads.extend(user.regions(ir).iter().filter_map(|it| it.args(ir).get(index)).copied().map(Lead::Value));
        } else if user.is::<tf::ReadVariableOp>(ir)
            || user.is::<tf::XlaAllReduce>(ir) && index == 0
            || is_elementwise(user, ir) && !is_spread()
        {
            leads.extend(user.results(ir).first().copied().map(Lead::Value));
        } else if let Some(called) = callees(user, ir).filter(|_| user.callee_ref(ir).is_some()) {
            let arg = |callee: &Function| callee.args(ir).get(index.checked_sub(called.first_operand)?).copied();
            leads.extend(called.functions.iter().filter_map(arg).map(Lead::Value));
        }
    }
    leads
}

fn earlier(value: Value, ir: &Ir) -> Vec<Lead> {
    let Some(op) = value.defining_op(ir) else { return Vec::new() };
    let yielded = |region: Region| region.terminator(ir)?.operands(ir).get(value.index(ir)).copied().map(Lead::Value);
    if op.is::<tf::XlaSharding>(ir) || super::stated(op, ir).is_some() || core_of(op, ir).is_some() {
        vec![Lead::Source(op)]
    } else if is_elementwise(op, ir) {
        op.operands(ir).iter().rev().copied().map(Lead::Value).collect()
    } else if let Some(op) = op.cast::<tf::WhileRegion>(ir) {
        Vec::from_iter(yielded(op.body(ir)))
    } else {
        Vec::from_iter(op.resolve_callee(ir).and_then(|callee| yielded(callee.cast::<Function>(ir)?.body(ir))))
    }
}
