//! Sorts the buffers of a function into classes. Two values of different classes share no memory, unless both
//! classes are [shared](Class::is_shared).

use std::ops::Range;

use relit_ir::Use;
use relit_ir::effects::EffectKind;
use relit_rewrite::prelude::*;

use super::flow::{self, Flow, buffers, is_buffer};
use super::order::{Order, within};
use super::sets::Sets;

/// What a function does with buffers, as far as its callers must know.
#[derive(Clone, Default)]
pub struct Summary {
    /// For each result, whether it is a new buffer that the caller is to free.
    pub gives_new: Vec<bool>,
    /// Whether it may free an argument, or keep one.
    pub takes_arguments: bool,
    pub writes_arguments: bool,
}

/// A function without a summary only borrows its arguments, and may write and return them.
pub type Summaries = Map<Op, Summary>;

#[derive(Default)]
pub struct Class {
    /// The positions of the ops that use a member, sorted.
    pub uses: Vec<usize>,
    /// The same for those that may write or free one.
    writes: Vec<usize>,
    /// The member that each of those writes or frees.
    written: Vec<Value>,
    pub is_freed: bool,
    /// A member may come from outside the function.
    pub is_external: bool,
    /// A member goes where its uses cannot be seen.
    pub escapes: bool,
}

impl Class {
    pub fn is_shared(&self) -> bool {
        self.is_external || self.escapes
    }

    /// The position of each write, and the member that it goes through.
    pub fn writes(&self) -> impl Iterator<Item = (usize, Value)> {
        self.writes.iter().copied().zip(self.written.iter().copied())
    }
}

pub struct Aliases {
    pub order: Order,
    /// Every buffer, in order.
    pub values: Vec<Value>,
    pub flows: Vec<Flow>,
    pub merges: Set<Value>,
    /// The buffers that an op or a callee allocates.
    pub fresh: Set<Value>,
    sets: Sets,
    classes: Map<Value, Class>,
    /// The positions of the ops that may write a shared class.
    shared_writes: Vec<usize>,
}

impl Aliases {
    pub fn of(function: impl View, ir: &Ir) -> Aliases {
        Aliases::with_callees(function.op(), ir, &Summaries::new())
    }

    pub fn with_callees(function: Op, ir: &Ir, callees: &Summaries) -> Aliases {
        let order = Order::of(function, ir);
        let values: Vec<Value> = order.ops.iter().flat_map(|&op| defined_buffers(op, ir)).collect();
        let flows: Vec<Flow> = order.ops.iter().flat_map(|&op| flow::flows(op, ir)).collect();
        let summary = |op: Op| if callees.is_empty() { None } else { callees.get(&op.resolve_callee(ir)?) };
        let is_from_callee = |value: Value| {
            value.defining_op(ir).and_then(summary).is_some_and(|it| it.gives_new.get(value.index(ir)) == Some(&true))
        };
        let fresh =
            values.iter().copied().filter(|&value| flow::is_allocated(value, ir) || is_from_callee(value)).collect();
        let merges = flows.iter().map(|flow| flow.merge).collect();
        let (sets, classes, shared_writes) = Default::default();
        let mut aliases = Aliases { order, values, flows, merges, fresh, sets, classes, shared_writes };
        aliases.form_classes(ir);
        aliases.record_uses(ir, &summary);
        aliases
    }

    /// Whether `value` is a view of others, a choice among them, or of unknown origin.
    pub fn is_derived(&self, value: Value) -> bool {
        !self.fresh.contains(&value) && !self.merges.contains(&value)
    }

    fn form_classes(&mut self, ir: &Ir) {
        let derived: Vec<Value> = self.values.iter().copied().filter(|&value| self.is_derived(value)).collect();
        self.flows.iter().for_each(|flow| self.sets.join(flow.operand.value(ir), flow.merge));
        for &value in &derived {
            flow::sources(value, ir).into_iter().for_each(|source| self.sets.join(source, value));
        }
        self.classes = self.values.iter().map(|&value| (self.sets.leader(value), Class::default())).collect();
        for value in derived {
            let is_choice = ir.producer::<relit_core_dialects::arith::Select>(value).is_some();
            self.class_mut(value).is_external |= !is_choice && flow::viewed(value, ir).is_none();
        }
    }

    fn record_uses<'a>(&mut self, ir: &Ir, summary: &dyn Fn(Op) -> Option<&'a Summary>) {
        let flowing: Set<Use> = self.flows.iter().map(|flow| flow.operand).collect();
        for position in 1..self.order.ops.len() {
            let op = self.order.ops[position];
            let (takes, writes) = summary(op).map_or((false, true), |it| (it.takes_arguments, it.writes_arguments));
            let leaves = op.might_have(ir, Flags::TERMINATOR) && op.next(ir).is_none() && !flow::is_return(op, ir);
            for operand in op.operand_uses(ir).filter(|operand| is_buffer(operand.value(ir), ir)) {
                let class = self.class_mut(operand.value(ir));
                class.uses.push(position);
                class.escapes |= flow::hides(operand, ir) || takes || leaves && !flowing.contains(&operand);
            }
            let changes: Vec<(EffectKind, Value)> = match op.effects(ir) {
                Some(effects) => effects.iter().filter_map(|effect| Some((effect.kind, effect.value?))).collect(),
                None => {
                    self.shared_writes.push(position);
                    op.operands(ir).iter().filter(|_| writes).map(|&operand| (EffectKind::Write, operand)).collect()
                }
            };
            for (kind, value) in changes {
                if is_buffer(value, ir) && matches!(kind, EffectKind::Write | EffectKind::Free) {
                    let class = self.class_mut(value);
                    class.writes.push(position);
                    class.written.push(value);
                    class.is_freed |= kind == EffectKind::Free;
                }
            }
        }
        let shared = self.classes.values().filter(|class| class.is_shared());
        self.shared_writes.extend(shared.flat_map(|class| &class.writes));
        self.shared_writes.sort_unstable();
    }

    fn class_mut(&mut self, value: Value) -> &mut Class {
        self.classes.entry(self.sets.leader(value)).or_default()
    }

    pub fn class(&self, value: Value) -> &Class {
        &self.classes[&self.leader(value)]
    }

    /// The one member that stands for the class of `value`.
    pub fn leader(&self, value: Value) -> Value {
        self.sets.leader(value)
    }

    pub fn may_overlap(&self, a: Value, b: Value) -> bool {
        self.leader(a) == self.leader(b) || self.class(a).is_shared() && self.class(b).is_shared()
    }

    /// Whether an op at one of these positions may write or free the memory of `value`.
    pub fn may_change(&self, value: Value, range: Range<usize>) -> bool {
        let class = self.class(value);
        !within(if class.is_shared() { &self.shared_writes } else { &class.writes }, range).is_empty()
    }
}

fn defined_buffers(op: Op, ir: &Ir) -> Vec<Value> {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let mut values: Vec<Value> = blocks.flat_map(|block| buffers(block.args(ir), ir)).collect();
    values.extend(buffers(op.results(ir), ir));
    values
}
