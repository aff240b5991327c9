//! Which resources each op reads and writes.

use std::collections::BTreeMap;

use relit_ir::effects::EffectKind;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_device, tf_executor, tf_type};

use crate::{Origins, ResourceAliases, ResourceId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Resource {
    /// Any resource but the channels. It sorts first.
    Unknown,
    /// What a handle refers to.
    Handle(ResourceId),
    /// A kind of state that needs no handle, such as the random generator, and which instance of it.
    State(&'static str, Instance),
    /// A channel to another device. Its sends or receives are ordered only among themselves, or they could deadlock.
    Channel(&'static str, Instance),
    /// Every resource, channels too: the end of a graph waits for them all.
    Everything,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Instance {
    Only,
    Named(Name),
    Own(Op),
}

/// Each resource that an op touches, and whether it writes to it.
pub type Accesses = BTreeMap<Resource, bool>;

fn add(accesses: &mut Accesses, resource: Resource, writes: bool) {
    *accesses.entry(resource).or_default() |= writes;
}

fn add_all(accesses: &mut Accesses, more: Accesses) {
    more.into_iter().for_each(|(resource, writes)| add(accesses, resource, writes));
}

/// Tells which resources the ops of one function after another touch.
pub struct Collector<'a> {
    ir: &'a Ir,
    origins: Origins,
    aliases: Option<ResourceAliases>,
    /// What each function does to state that needs no handle.
    functions: Map<Function, Accesses>,
    pure: Map<Function, bool>,
    /// The accesses of ops with regions, which the ops around them ask for again.
    nested: Map<Op, Accesses>,
    depth: usize,
}

/// Whether the op does just what the ops inside it do.
fn is_wrapper(ir: &Ir, op: Op) -> bool {
    op.is::<tf_executor::Graph>(ir)
        || op.is::<tf_executor::Island>(ir)
        || op.is::<tf_device::Launch>(ir)
        || op.is::<tf_device::Cluster>(ir)
        || op.is::<tf::IfRegion>(ir)
        || op.is::<tf::CaseRegion>(ir)
        || op.is::<tf::WhileRegion>(ir)
}

/// Which instance of its state an op works on. `None` if it needs no order through that state.
fn instance(ir: &Ir, op: Op) -> Option<Instance> {
    const NAMING: [&str; 7] =
        ["key", "tensor_name", "send_device", "send_device_incarnation", "recv_device", "device_ordinal", "device"];
    let is_collective = op.def(ir).operands.last().is_some_and(|group| group.name == "ordering_token");
    match () {
        () if !op.is::<tf::HasResourceInstance>(ir) => Some(Instance::Only),
        () if op.is::<tf::RandomUniform>(ir) => Some(Instance::Own(op)),
        () if op.is::<tf::GlobalIterId>(ir) => None,
        // Its tokens order it, if it has any.
        () if is_collective => op.operand_group(ir, op.def(ir).operands.len() - 1).is_empty().then_some(Instance::Only),
        () => {
            // A channel is the same whichever device the op is placed on.
            let is_channel = op.has_attr(ir, "key") || op.has_attr(ir, "tensor_name");
            let naming = if is_channel { &NAMING[..5] } else { &NAMING[5..] };
            let parts = naming.iter().map(|name| op.attr_or_default(ir, name).filter(|it| it.as_str() != Some("")));
            Some(Instance::Named(format!("{:?}", parts.collect::<Vec<_>>()).into()))
        }
    }
}

impl<'a> Collector<'a> {
    pub fn new(ir: &'a Ir, root: Op) -> Collector<'a> {
        Collector {
            ir,
            origins: Origins::with_calls(ir, root),
            aliases: None,
            functions: Map::new(),
            pure: Map::new(),
            nested: Map::new(),
            depth: 0,
        }
    }

    /// Gets ready for the ops of `function`.
    pub fn enter(&mut self, function: Function) {
        self.aliases = Some(ResourceAliases::new(self.ir, function, &mut self.origins));
    }

    /// The resources that a handle of the current function may be.
    pub fn resources_of(&self, handle: Value) -> impl Iterator<Item = Resource> {
        let ids = self.aliases.iter().flat_map(move |aliases| aliases.resources(handle));
        ids.map(|&id| if id == ResourceId::UNKNOWN { Resource::Unknown } else { Resource::Handle(id) })
    }

    pub fn accesses(&mut self, op: Op) -> Accesses {
        let ir = self.ir;
        if op.is::<tf_executor::Fetch>(ir) {
            [(Resource::Everything, true)].into()
        } else if op.is::<tf_executor::Yield>(ir) {
            [(Resource::Unknown, true)].into()
        } else if !is_wrapper(ir, op) {
            self.own_accesses(op)
        } else if op.read(ir, "is_stateless") == Some(true) {
            Accesses::new()
        } else if let Some(known) = self.nested.get(&op) {
            known.clone()
        } else {
            let mut all = Accesses::new();
            for inner in op.children(ir).filter(|inner| !inner.has(ir, Flags::TERMINATOR)) {
                add_all(&mut all, self.accesses(inner));
            }
            self.nested.insert(op, all.clone());
            all
        }
    }

    fn handles(&self, op: Op) -> impl Iterator<Item = Value> + use<'a> {
        let ir = self.ir;
        op.operands(ir).iter().chain(op.results(ir)).copied().filter(move |value| tf_type::is_resource(value.ty(ir)))
    }

    fn add_handle(&self, accesses: &mut Accesses, handle: Value, writes: bool) {
        self.resources_of(handle).for_each(|resource| add(accesses, resource, writes));
    }

    fn own_accesses(&mut self, op: Op) -> Accesses {
        let ir = self.ir;
        if !self.has_effects(op) {
            return Accesses::from_iter(op.reads_reference(ir).then_some((Resource::Unknown, false)));
        }
        let mut accesses = self.state_accesses(op);
        let effects = op.effects(ir).unwrap_or_default();
        for effect in effects.iter().filter(|effect| effect.kind != EffectKind::Allocate) {
            let writes = effect.kind != EffectKind::Read;
            match effect.value {
                Some(value) if tf_type::is_resource(value.ty(ir)) => self.add_handle(&mut accesses, value, writes),
                Some(_) => add(&mut accesses, Resource::State(effect.resource, Instance::Only), writes),
                None => {}
            }
        }
        // An op may do anything to a handle about which it says nothing.
        let described: Set<Value> = effects.iter().filter_map(|effect| effect.value).collect();
        self.handles(op)
            .filter(|handle| !described.contains(handle))
            .for_each(|handle| self.add_handle(&mut accesses, handle, true));
        if effects.is_empty() && accesses.is_empty() {
            add(&mut accesses, Resource::Unknown, true);
        }
        accesses
    }

    fn has_effects(&mut self, op: Op) -> bool {
        let callee = op.resolve_callee(self.ir).and_then(|callee| callee.cast(self.ir));
        tf::may_have_side_effects(op, self.ir) && !callee.is_some_and(|callee| self.is_pure(callee))
    }

    fn is_pure(&mut self, function: Function) -> bool {
        let ir = self.ir;
        if let Some(&known) = self.pure.get(&function) {
            return known;
        }
        if self.depth >= relit_ir::MAX_NESTING || function.is_declaration(ir) {
            return false;
        }
        // A call that comes back by way of another function finds this entry.
        self.pure.insert(function, false);
        self.depth += 1;

        let is_pure = function.body(ir).walk::<Op>(ir).into_iter().all(|op| {
            op.resolve_callee(ir) == Some(*function)
                || op.is::<tf::Assert>(ir)
                    && upstream_fault!(
                        ir,
                        "assertion-is-pure",
                        "A call whose only effect is tf.Assert is not ordered, and nothing waits for it"
                    )
                || !self.has_effects(op)
                || op.is::<tf::If>(ir) && referenced_functions(ir, op).into_iter().all(|branch| self.is_pure(branch))
        });
        self.depth -= 1;
        self.pure.insert(function, is_pure);
        is_pure
    }

    /// What `op` and all that it runs do to state that needs no handle.
    fn state_accesses(&mut self, op: Op) -> Accesses {
        let (ir, mut accesses) = (self.ir, Accesses::new());
        if op.has(ir, Flags::TERMINATOR) || !self.has_effects(op) {
            return accesses;
        }
        if let Some(functions) = functions_run(ir, op) {
            if functions.is_empty() {
                add(&mut accesses, Resource::Unknown, true);
            }
            functions.into_iter().for_each(|function| add_all(&mut accesses, self.function_accesses(function)));
            return accesses;
        }
        let effects = op.effects(ir).unwrap_or_default();
        if effects.is_empty() && !is_wrapper(ir, op) {
            return [(Resource::Unknown, true)].into();
        }
        for effect in effects.iter().filter(|it| it.value.is_none() && it.resource != "MustExecute") {
            let is_channel = tf::is_tf_op(op, ir) && matches!(effect.resource, "Send" | "Recv");
            let resource = if is_channel { Resource::Channel } else { Resource::State };
            if let Some(instance) = instance(ir, op) {
                add(&mut accesses, resource(effect.resource, instance), effect.kind != EffectKind::Read);
            }
        }
        op.children(ir).for_each(|child| add_all(&mut accesses, self.state_accesses(child)));
        accesses
    }

    fn function_accesses(&mut self, function: Function) -> Accesses {
        if let Some(known) = self.functions.get(&function) {
            return known.clone();
        }
        let (ir, anything) = (self.ir, Accesses::from([(Resource::Unknown, true)]));
        // A resource that a function finds by its name may be any of its caller's.
        let finds_resources = || function.walk::<Op>(ir).iter().any(|op| op.is::<tf::AllocatesResource>(ir));
        if self.depth >= relit_ir::MAX_NESTING || function.is_declaration(ir) {
            return anything;
        }
        // A recursive call finds this entry.
        self.functions.insert(function, anything.clone());
        self.depth += 1;
        let mut all = if finds_resources() { anything } else { Accesses::new() };
        function.children(ir).for_each(|op| add_all(&mut all, self.state_accesses(op)));
        self.depth -= 1;
        self.functions.insert(function, all.clone());
        all
    }
}

/// For a call or functional control flow, the functions whose effects it has.
fn functions_run(ir: &Ir, op: Op) -> Option<Vec<Function>> {
    let runs_functions = op.callee_ref(ir).is_some() || op.is::<tf::Functional>(ir);
    runs_functions.then(|| referenced_functions(ir, op))
}
