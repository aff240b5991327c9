//! Gives the ops that prepare the embedding cores' input the key of the compiled program, as their first operand.
//! They take it from the latest compilation before them, or else move after the next one.

use relit_analysis::{Dependents, SideEffects, outline, placement};
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::TPUCompileMlir;
use relit_tensorflow_dialects::tf_device::{Launch, Replicate};

use crate::wrappers;

pub static PASS: Pass = pass!("tf-embedding-program-key", "Give embedding preprocessing the key of the program", run);

fn needs_key(op: Op, ir: &Ir) -> bool {
    (op.has_attr(ir, "mini_batch_splits") || op.has_attr(ir, "mini_batch_in_csr")) && !op.operands(ir).is_empty()
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut latest, mut early, mut pairs) = (None, Vec::new(), Vec::new());
    for op in function.walk::<Op>(ir) {
        match (op.cast::<TPUCompileMlir>(ir), latest) {
            (Some(compile), _) => latest = Some(compile),
            (None, Some(compile)) if needs_key(op, ir) => pairs.push((op, compile)),
            (None, None) if needs_key(op, ir) => early.push(op),
            _ => {}
        }
    }
    if let Some(&first) = function.walk::<TPUCompileMlir>(ir).first().filter(|_| !early.is_empty()) {
        move_after(&early, first, function, ir)?;
        pairs.extend(early.into_iter().map(|op| (op, first)));
    }
    for (op, compile) in pairs {
        let key =
            key_for(op, compile, ir).ok_or_else(|| op.error(ir, "cannot see the key of the program before it"))?;
        ir.set_operand(op, 0, key);
    }
    Ok(())
}

/// The compilation's first program, as the launches and replicates around it hand it on to `user`.
fn key_for(user: Op, compile: TPUCompileMlir, ir: &Ir) -> Option<Value> {
    let mut key = *compile.program(ir).first()?;
    while key.block(ir)?.find_ancestor(ir, user).is_none() {
        let (block, wrapper) = (key.block(ir)?, key.block(ir)?.parent(ir)?);
        let copies =
            wrapper.cast::<Replicate>(ir).map(|it| it.replicas(ir)).or(wrapper.is::<Launch>(ir).then_some(1))?;
        key =
            *wrapper.results(ir).get(block.terminator(ir)?.operands(ir).iter().position(|&it| it == key)? * copies)?;
    }
    Some(key)
}

fn move_after(ops: &[Op], compile: TPUCompileMlir, function: Func, ir: &mut Ir) -> Verdict {
    let mut effects = SideEffects::default();
    if !upstream_fault!(
        ir,
        "program-key-reorders",
        "Preprocessing moves after a compilation, past effects that must follow it"
    ) {
        effects = SideEffects::new(ir, function);
    }
    let mut roots = Vec::new();
    for (parent, ops) in crate::grouped(ops.iter().map(|&op| (op.parent(ir), op))) {
        match parent.and_then(|parent| parent.cast::<Launch>(ir)).filter(|launch| !launch.contains(ir, *compile)) {
            Some(launch) => roots.push(split_off(launch, &ops, &mut effects, ir)?),
            None => roots.extend(ops),
        }
    }
    let holder =
        |root: Op| root.self_and_ancestors(ir).find_map(|op| Some((op.block(ir)?.find_ancestor(ir, *compile)?, op)));
    for (target, roots) in crate::grouped(roots.into_iter().filter_map(holder)) {
        let moved = with_dependents(&roots, target, &effects, ir);
        let moved = moved.ok_or_else(|| compile.error(ir, "depends on an op that needs its program's key"))?;
        moved.into_iter().rev().for_each(|op| ir.move_op(op, Place::After(target)));
    }
    Ok(())
}

/// `roots` and what depends on them before `limit`, in order. `None` if `limit` itself does, unless it ends the block.
fn with_dependents(roots: &[Op], limit: Op, effects: &SideEffects, ir: &Ir) -> Option<Vec<Op>> {
    let (mut moved, mut dependents) = (roots.to_vec(), Dependents::new(effects, ir));
    moved.sort_by(|&a, &b| b.is_before(ir, a).cmp(&a.is_before(ir, b)));
    moved.dedup();
    for &root in &moved {
        dependents.advance_to(root);
        dependents.add(root);
    }
    moved.extend(dependents.before(limit));
    moved.sort_by(|&a, &b| b.is_before(ir, a).cmp(&a.is_before(ir, b)));
    let is_needed = moved.iter().any(|&op| Dependents::directly_after(op, effects, ir).any(|later| later == limit));
    (!is_needed || limit.has(ir, Flags::TERMINATOR)).then_some(moved)
}

/// Gives `ops` and what depends on them a launch of their own, after `launch`.
fn split_off(launch: Launch, ops: &[Op], effects: &mut SideEffects, ir: &mut Ir) -> Result<Op, Diagnostic> {
    crate::clusters::check_results(*launch, ir)?;
    let moved = with_dependents(ops, *launch.return_op(ir), effects, ir).expect("the limit ends the block");
    let (old, members) = (launch.return_op(ir).values(ir).to_vec(), Set::<Op>::from_iter(moved.iter().copied()));
    let (late, early): (Vec<Value>, Vec<Value>) =
        old.iter().partition(|it| it.defining_op(ir).is_some_and(|op| members.contains(&op)));
    let inputs = outline::inputs_of(&moved, ir).into_iter().filter(|&input| launch.body(ir).defines(ir, input));
    let returned: Vec<Value> = inputs.chain(early).collect();
    let first = wrappers::returning(*launch, &returned, ir);
    let second = placement::launch(&moved, &late, launch.device(ir), ir);
    let mut outside = Mapping::new();
    outside.insert_all(&returned, first.results(ir));
    outline::remap_operands(ir, second.body(ir), &outside);
    outside.insert_all(&late, second.results(ir));
    effects.note_merged(&[*launch], *second);
    ir.replace(launch, outside.values(&old));
    Ok(*second)
}
