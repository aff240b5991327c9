//! Moves what is the same on every run into the function `_tfrt_resource_init`, which runs after the initializers.
//!
//! That is: the handles of named resources, reads of those that only the initializers can change, and ops without side
//! effects on such values. `tf._TfrtSetResource` stores each value that is still needed, and `tf._TfrtGetResource`
//! fetches it. Functions that the initializers call, or that are compiled for an accelerator, stay as they are.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func;
use relit_ir::effects::EffectKind;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::call_graph::{CallGraph, referenced_functions};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::functions;
use crate::lowering::device_of;
use crate::variables::{is_named_handle, shared_name};

pub fn run(module: Module, ir: &mut Ir, fuses_fetches: bool) {
    let ops = functions::ops_in::<Op>(module, ir);
    let (graph, initializers) = (CallGraph::of_references(ir, module), functions::initializers(module, ir));
    let compiled = ops.iter().flat_map(|&(function, op)| match () {
        () if op.is::<tf::XlaLaunch>(ir) || op.is::<tf::XlaLaunchV2>(ir) => referenced_functions(ir, op),
        () => Vec::from_iter(op.is::<tf::TPUReplicateMetadata>(ir).then_some(function)),
    });
    let fixed = functions::reachable_from(&graph, compiled.chain(initializers.iter().copied()));
    let serving = functions::serving(&graph, &initializers, ir);
    let may_change = |&&(function, op): &&(Function, Op)| {
        serving.contains(&function) && is_named_handle(op, ir) && !op.users(ir).all(|user| only_reads(user, ir))
    };
    let changing: Set<_> = ops.iter().filter(may_change).map(|&(_, handle)| shared_name(handle, ir)).collect();

    let Some(start) = module.region(ir, 0).entry(ir).map(Place::Start) else { return };
    let mut candidates = functions::defined_in(module, ir);
    candidates.retain(|function| !fixed.contains(function));
    ir.set_cursor_location(module.location(ir));
    functions::add(ir, &mut SymbolInserter::new(module), ("_tfrt_resource_init".into(), start), &[], |ir, _| {
        let mut count = 0;
        for function in candidates {
            let Some(entry) = function.entry(ir) else { continue };
            // A branch may be all that keeps an op in a private function from failing.
            let invariant =
                invariant_ops(entry, function.is_public(ir), ir, |handle| !changing.contains(&shared_name(handle, ir)));
            let stored = store(&invariant, &mut count, ir);
            ir.at(Place::Start(entry), |ir| fetch(&stored, fuses_fetches, ir));
            invariant.into_iter().rev().for_each(|op| _ = ir.erase(op));
        }
        *func::Return::new([]).at(module.location(ir)).insert(ir)
    });
}

/// Whether `op` neither changes a resource nor lets its handle escape.
fn only_reads(op: Op, ir: &Ir) -> bool {
    let reads = |effects: &[_]| !effects.is_empty() && op.has_only_effects(ir, &|_, it| it.kind == EffectKind::Read);
    op.effects(ir).is_some_and(|effects| reads(&effects)) && !op.result_types(ir).into_iter().any(tf_type::is_resource)
}

/// The ops of `block` that can be hoisted, in order.
fn invariant_ops(block: Block, always_runs: bool, ir: &Ir, never_changes: impl Fn(Op) -> bool) -> Vec<Op> {
    let mut known = Set::new();
    let is_invariant = |&op: &Op| {
        let producers: Option<Vec<Op>> =
            op.operands(ir).iter().map(|operand| operand.defining_op(ir).filter(|it| known.contains(it))).collect();
        let Some(producers) = producers else { return false };
        let handles = || producers.iter().filter(|it| it.result_types(ir).into_iter().any(tf_type::is_resource));
        let reads_constant_state = only_reads(op, ir)
            && handles().count() > 0
            && handles().all(|&handle| is_named_handle(handle, ir) && never_changes(handle));
        let is_plain = op.regions(ir).is_empty()
            && !op.results(ir).is_empty()
            && op.result_types(ir).into_iter().all(|ty| ty.is_tensor() && tf_type::is_dtype(ty.element()))
            && referenced_functions(ir, op).is_empty();
        // What may not be folded may not be computed early either.
        let is_fixed = op.is_effect_free(ir)
            && (always_runs || op.is_speculatable(ir))
            && (op.is::<tf::Const>(ir) || !op.is::<tf::NoConstantFold>(ir));
        tf::is_tf_op(op, ir)
            && is_plain
            && (is_fixed || is_named_handle(op, ir) || reads_constant_state)
            && known.insert(op)
    };
    block.ops_before_terminator(ir).filter(is_invariant).collect()
}

/// A value that is stored under an index.
struct Stored {
    value: Value,
    producer: Op,
    index: i64,
}

/// Copies `ops` to the cursor, and stores the results that other ops use.
fn store(ops: &[Op], count: &mut i64, ir: &mut Ir) -> Vec<Stored> {
    let (hoisted, mut mapping, mut stored): (Set<Op>, _, _) =
        (ops.iter().copied().collect(), Mapping::new(), Vec::new());
    for &producer in ops {
        ir.set_cursor_location(producer.location(ir));
        ir.clone_op(producer, &mut mapping);
        for value in producer.results(ir).to_vec() {
            if value.users(ir).any(|user| !hoisted.contains(&user)) {
                let set = tf::TfrtSetResource::new(mapping.value(value)).index(*count);
                set.annotate(tf::DEVICE, device_of(producer, ir)).insert(ir);
                stored.push(Stored { value, producer, index: *count });
                *count += 1;
            }
        }
    }
    stored
}

/// Replaces the values with what is fetched at the cursor.
fn fetch(stored: &[Stored], fuses: bool, ir: &mut Ir) {
    let (mut groups, mut group_of_device) = (Vec::<Vec<&Stored>>::new(), Map::new());
    for item in stored {
        let key = (device_of(item.producer, ir), (!fuses).then_some(item.index));
        let group = *group_of_device.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(item);
    }
    for group in groups {
        let names = |attr| Vec::from_iter(group.iter().map(|it| it.producer.read(ir, attr).unwrap_or("")));
        let get = tf::TfrtGetResource::new()
            .at(group[0].producer.location(ir))
            .results(group.iter().map(|it| it.value.ty(ir)).collect::<Vec<_>>())
            .indices(&Vec::from_iter(group.iter().map(|it| it.index)))
            .container(&names("container"))
            .shared_name(&names("shared_name"))
            .annotate(tf::DEVICE, device_of(group[0].producer, ir))
            .insert(ir);
        group.iter().zip(get.results(ir).to_vec()).for_each(|(item, fetched)| ir.replace_all_uses(item.value, fetched));
    }
}
