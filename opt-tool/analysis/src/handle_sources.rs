//! Where the resource handles of a whole module come from: through identities, branches, regions and direct calls.

use std::collections::{BTreeSet, VecDeque};

use relit_ir::Use;
use relit_rewrite::inlining::call_arguments;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_saved_model, tf_type};

use super::resource_aliases::handles;
use super::users_of_functions;

/// What a handle may be. Code that never runs has handles with no source at all.
#[derive(Clone, Default)]
pub struct Sources {
    /// Each is a `tf.VarHandleOp`, a `tf.Iterator` or a global tensor.
    pub known: BTreeSet<Op>,
    /// A handle that it may be, and that comes from somewhere else.
    pub unknown: Option<Value>,
}

impl Sources {
    /// The source, if there is just one.
    pub fn only(&self) -> Option<Op> {
        self.known.first().copied().filter(|_| self.known.len() == 1 && self.unknown.is_none())
    }

    /// Returns whether that added anything.
    fn include(&mut self, other: &Sources) -> bool {
        let before = (self.known.len(), self.unknown);
        self.known.extend(&other.known);
        self.unknown = self.unknown.or(other.unknown);
        before != (self.known.len(), self.unknown)
    }
}

#[derive(Default)]
pub struct HandleSources {
    sources: Map<Value, Sources>,
    /// The handles that each one becomes.
    successors: Map<Value, Vec<Value>>,
    /// The operands that are passed on, and no more.
    passed: Set<Use>,
    /// The handles that are nothing but what is passed to them.
    receivers: Set<Value>,
}

impl HandleSources {
    pub fn new(root: impl View, ir: &Ir) -> HandleSources {
        let (mut flow, users, ops) = (HandleSources::default(), users_of_functions(root, ir), root.op().walk::<Op>(ir));
        for &op in &ops {
            match op.cast::<Function>(ir) {
                Some(function) => flow.link_calls(function, users.get(&function).map_or(&[], Vec::as_slice), ir),
                None => flow.link(op, ir),
            }
        }
        let mut pending = VecDeque::new();
        for op in ops {
            let entries = op.regions(ir).iter().flat_map(|region| handles(ir, region.args(ir)));
            for handle in entries.chain(handles(ir, op.results(ir))).filter(|it| !flow.receivers.contains(it)) {
                let known = BTreeSet::from_iter(source(op, handle, ir));
                flow.sources.insert(handle, Sources { unknown: known.is_empty().then_some(handle), known });
                pending.push_back(handle);
            }
        }
        let mut is_pending = Set::from_iter(pending.iter().copied());
        while let Some(handle) = pending.pop_front() {
            is_pending.remove(&handle);
            let sources = flow.of(handle);
            for &next in flow.successors.get(&handle).into_iter().flatten() {
                if flow.sources.entry(next).or_default().include(&sources) && is_pending.insert(next) {
                    pending.push_back(next);
                }
            }
        }
        flow
    }

    pub fn of(&self, handle: Value) -> Sources {
        self.sources.get(&handle).cloned().unwrap_or_default()
    }

    /// Whether all that happens to this operand is that it becomes other handles, whose sources are known as its are.
    pub fn is_passed_on(&self, operand: Use) -> bool {
        self.passed.contains(&operand)
    }

    fn pass(&mut self, flows: impl Iterator<Item = (Use, Value)>, ir: &Ir) {
        for (operand, to) in flows.filter(|(operand, _)| tf_type::is_resource(operand.value(ir).ty(ir))) {
            self.successors.entry(operand.value(ir)).or_default().push(to);
            self.passed.insert(operand);
            self.receivers.insert(to);
        }
    }

    fn link(&mut self, op: Op, ir: &Ir) {
        if op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir) || op.is::<tf::Cast>(ir) {
            self.pass(op.operand_uses(ir).zip(op.results(ir).iter().copied()), ir);
        }
        for (index, block) in op.successors(ir).iter().enumerate() {
            let forwarded = op.forwarded_operands(ir, index).unwrap_or_default();
            for (value, &arg) in forwarded.iter().zip(block.args(ir)) {
                self.pass(op.operand_uses(ir).filter(|it| it.value(ir) == *value).map(|it| (it, arg)), ir);
            }
        }
        // An edge that does not say what its targets get hides where the handles go.
        let edges: Vec<_> = op.region_edges(ir).collect();
        if edges.iter().all(|edge| edge.inputs.len() == edge.target_values(ir, op).len()) {
            edges.iter().for_each(|edge| self.pass(edge.flows(ir, op), ir));
        }
    }

    /// Only a private function that is always called directly is known to get nothing else.
    fn link_calls(&mut self, function: Function, users: &[Op], ir: &Ir) {
        let is_call = |user: &Op| user.resolve_callee(ir) == Some(*function);
        if function.is_public(ir) || function.is_declaration(ir) || !users.iter().all(is_call) {
            return;
        }
        self.receivers.extend(function.args(ir));
        for &call in users {
            let first = call.operands(ir).len() - call_arguments(call, ir).len();
            self.pass(call.operand_uses(ir).skip(first).zip(function.args(ir).iter().copied()), ir);
            for end in function.returns(ir) {
                self.pass(end.operand_uses(ir).zip(call.results(ir).iter().copied()), ir);
            }
        }
    }
}

/// The source that a result or argument of `op` is.
fn source(op: Op, handle: Value, ir: &Ir) -> Option<Op> {
    match op.cast::<Function>(ir) {
        Some(function) => tf_saved_model::bound_input(function, ir, handle.index(ir)),
        None => (op.is::<tf::VarHandleOp>(ir) || op.is::<tf::IteratorOp>(ir)).then_some(op),
    }
}
