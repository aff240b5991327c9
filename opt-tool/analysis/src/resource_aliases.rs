//! Which resource handles of a function may refer to the same resource.
//!
//! Each handle gets the set of resources that it may be. Arguments are taken to be distinct unless
//! `tf._resource_arg_unique_id` says otherwise, as TensorFlow's runtime guarantees, or a call in the module does.

use relit_ir::effects::EffectKind;
use relit_rewrite::prelude::*;
pub use relit_tensorflow_dialects::tf::kernels::variables::ANONYMOUS;
use relit_tensorflow_dialects::{tf, tf_device, tf_executor, tf_type};

use super::shared_arguments::functions_with_shared_arguments;

const UNIQUE_ID: &str = "tf._resource_arg_unique_id";

/// One resource. The numbers mean nothing outside their function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ResourceId(u32);

impl ResourceId {
    /// Any resource at all.
    pub const UNKNOWN: ResourceId = ResourceId(0);
}

/// What tells one resource from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    Own(Value),
    Argument(Attr),
    /// Its container, shared name and device.
    Named(Name, Name, Name),
    /// Some resource of a kind, such as a lookup table.
    OfKind(&'static str),
}

/// Follows values back through the ops and functions that only pass them on.
#[derive(Default)]
pub struct Origins {
    /// For each result of a function, the argument that it is.
    passed_arguments: Map<Function, Vec<Option<usize>>>,
    /// The functions whose arguments may be any resource.
    shared: Set<Function>,
    depth: usize,
}

impl Origins {
    /// Also knows where the calls in `root` pass one resource in two ways.
    pub fn with_calls(ir: &Ir, root: Op) -> Origins {
        let mut origins = Origins::default();
        origins.shared = functions_with_shared_arguments(ir, root, &mut origins);
        origins
    }
    /// The earliest value that `value` is known to be, within its function.
    pub fn of(&mut self, ir: &Ir, mut value: Value) -> Value {
        // In a graph region, identities can form a cycle.
        for _ in 0..ir.value_capacity() {
            let Some(earlier) = self.passed_on(ir, value) else { break };
            value = earlier;
        }
        value
    }

    fn passed_on(&mut self, ir: &Ir, value: Value) -> Option<Value> {
        let (op, index) = (value.defining_op(ir)?, value.index(ir));
        let is_wrapper = op.is::<tf_executor::Graph>(ir)
            || op.is::<tf_executor::Island>(ir)
            || op.is::<tf_device::Launch>(ir)
            || op.is::<tf_device::Cluster>(ir);
        if is_wrapper {
            op.region(ir, 0).terminator(ir)?.operands(ir).get(index).copied()
        } else if op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir) || op.is::<tf::Cast>(ir) {
            op.operands(ir).get(index).copied()
        } else {
            let argument = self.passed_argument(ir, op.resolve_callee(ir)?.cast(ir)?, index)?;
            relit_rewrite::inlining::call_arguments(op, ir).get(argument).copied()
        }
    }

    /// Which argument `function` returns as its result number `result`, if it always does.
    pub fn passed_argument(&mut self, ir: &Ir, function: Function, result: usize) -> Option<usize> {
        if !self.passed_arguments.contains_key(&function) && self.depth < relit_ir::MAX_NESTING {
            // A recursive call finds this entry, and so passes nothing on.
            self.passed_arguments.insert(function, Vec::new());
            self.depth += 1;
            let passed = self.passed_by_region(ir, function.body(ir));
            self.depth -= 1;
            self.passed_arguments.insert(function, passed);
        }
        *self.passed_arguments.get(&function)?.get(result)?
    }

    /// For each value that a region of one block yields, the region's argument that it is.
    pub fn passed_by_region(&mut self, ir: &Ir, region: Region) -> Vec<Option<usize>> {
        let Some((block, last)) = region.only_block(ir).zip(region.terminator(ir)) else { return Vec::new() };
        let origins = last.operands(ir).iter().map(|&value| self.of(ir, value));
        origins.map(|origin| (origin.argument_of(ir) == Some(block)).then(|| origin.index(ir))).collect()
    }
}

pub struct ResourceAliases {
    /// Sorted. A handle that may be any resource has just [`ResourceId::UNKNOWN`].
    ids: Map<Value, Vec<ResourceId>>,
    identities: Map<Identity, ResourceId>,
}

pub(crate) fn handles(ir: &Ir, values: &[Value]) -> impl Iterator<Item = Value> {
    values.iter().copied().filter(|value| tf_type::is_resource(value.ty(ir)))
}

impl ResourceAliases {
    pub fn new(ir: &Ir, function: Function, origins: &mut Origins) -> ResourceAliases {
        let mut aliases = ResourceAliases { ids: Map::new(), identities: Map::new() };
        for arg in handles(ir, function.args(ir)).filter(|_| !origins.shared.contains(&function)) {
            let stated = function.arg_attr(ir, arg.index(ir), UNIQUE_ID);
            let id = aliases.id(stated.map_or(Identity::Own(arg), Identity::Argument));
            aliases.ids.insert(arg, vec![id]);
        }
        function.children(ir).for_each(|op| aliases.visit(ir, op, origins));
        aliases
    }

    fn visit(&mut self, ir: &Ir, op: Op, origins: &mut Origins) {
        for arg in op.regions(ir).iter().flat_map(|region| handles(ir, region.args(ir))) {
            let ids = if upstream_fault!(
                ir,
                "region-handles-differ",
                "A handle that a loop carries counts as another resource inside it, so effects lose their order"
            ) {
                vec![self.id(Identity::Own(arg))]
            } else {
                self.union(received(ir, op, arg.index(ir), origins))
            };
            self.ids.insert(arg, ids);
        }
        op.children(ir).for_each(|inner| self.visit(ir, inner, origins));
        for result in handles(ir, op.results(ir)) {
            let ids = match allocated(ir, result) {
                Some(identity) => vec![self.id(identity)],
                None => self.union(sources(ir, result, origins)),
            };
            self.ids.insert(result, ids);
        }
    }

    fn id(&mut self, identity: Identity) -> ResourceId {
        let next = ResourceId(self.identities.len() as u32 + 1);
        *self.identities.entry(identity).or_insert(next)
    }

    fn union(&self, sources: Option<Vec<Value>>) -> Vec<ResourceId> {
        let mut ids: Vec<ResourceId> =
            sources.iter().flatten().flat_map(|&source| self.resources(source)).copied().collect();
        ids.sort_unstable();
        ids.dedup();
        if ids.first().is_none_or(|&first| first == ResourceId::UNKNOWN) { vec![ResourceId::UNKNOWN] } else { ids }
    }

    /// The resources that `handle` may be.
    pub fn resources(&self, handle: Value) -> &[ResourceId] {
        self.ids.get(&handle).map_or(&[ResourceId::UNKNOWN], Vec::as_slice)
    }

    pub fn is_unknown(&self, handle: Value) -> bool {
        self.resources(handle) == [ResourceId::UNKNOWN]
    }
}

/// The resource that the op behind `handle` makes, if it makes one.
pub(crate) fn allocated(ir: &Ir, handle: Value) -> Option<Identity> {
    let op = handle.defining_op(ir)?;
    if op.is::<tf::UniqueResourceAllocation>(ir) {
        return Some(Identity::Own(handle));
    }
    if !op.is::<tf::AllocatesResource>(ir) {
        let allocation =
            op.effects(ir)?.into_iter().find(|it| it.kind == EffectKind::Allocate && it.value == Some(handle))?;
        return Some(Identity::OfKind(allocation.resource));
    }
    // An op that makes several handles has a list of each name.
    let name = |attr| {
        let value = op
            .attr(ir, attr)
            .and_then(|value| value.as_array().map_or(Some(value), |all| all.get(handle.index(ir)).copied()));
        value.and_then(Attr::as_name).unwrap_or_else(|| "".into())
    };
    let shared_name = name("shared_name");
    Some(if shared_name == ANONYMOUS {
        Identity::Own(handle)
    } else {
        Identity::Named(name("container"), shared_name, name("device"))
    })
}

/// The handles of which argument `index` of a region of `op` is one. `None` if it may be another.
fn received(ir: &Ir, op: Op, index: usize, origins: &mut Origins) -> Option<Vec<Value>> {
    if let Some(op) = op.cast::<tf_device::Replicate>(ir) {
        return Some((0..op.replicas(ir)).map(|replica| op.replica_operand(ir, index, replica)).collect());
    }
    let op = op.cast::<tf::WhileRegion>(ir).filter(|op| op.forwards_unchanged(ir))?;
    let passed = origins.passed_by_region(ir, op.body(ir));
    around_loop(op.operands(ir), index, |result| *passed.get(result)?)
}

/// The handles of which `result` is one. `None` if it may be another.
fn sources(ir: &Ir, result: Value, origins: &mut Origins) -> Option<Vec<Value>> {
    let (op, index) = (result.defining_op(ir)?, result.index(ir));
    let mut through_branches = |branches: Vec<relit_core_dialects::func::Func>| -> Option<Vec<Value>> {
        let passed = branches.into_iter().map(|branch| origins.passed_argument(ir, branch.function(), index));
        passed.map(|argument| op.operands(ir).get(1 + argument?).copied()).collect()
    };
    if let Some(op) = op.cast::<tf::If>(ir) {
        through_branches(vec![op.then_function(ir)?, op.else_function(ir)?])
    } else if let Some(op) = op.cast::<tf::Case>(ir) {
        through_branches(op.branch_functions(ir)?)
    } else if op.is::<tf::IfRegion>(ir) || op.is::<tf::CaseRegion>(ir) {
        op.regions(ir).iter().map(|branch| branch.terminator(ir)?.operands(ir).get(index).copied()).collect()
    } else if let Some(op) = op.cast::<tf::While>(ir) {
        let body = op.body_function(ir)?.function();
        around_loop(op.operands(ir), index, |result| origins.passed_argument(ir, body, result))
    } else if op.is::<tf::WhileRegion>(ir) {
        received(ir, op, index, origins)
    } else if op.is::<tf::TPUReplicatedInput>(ir) {
        Some(op.operands(ir).to_vec())
    } else {
        Some(vec![origins.passed_on(ir, result)?])
    }
}

/// The inputs that can end up at position `index` after any number of iterations.
fn around_loop(
    inputs: &[Value],
    mut index: usize,
    mut passed: impl FnMut(usize) -> Option<usize>,
) -> Option<Vec<Value>> {
    let (mut sources, mut seen) = (Vec::new(), Set::new());
    while seen.insert(index) {
        sources.push(*inputs.get(index)?);
        index = passed(index)?;
    }
    Some(sources)
}
