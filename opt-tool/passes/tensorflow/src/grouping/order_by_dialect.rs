//! Reorders each block so that ops of one dialect stand together, as far as values and side effects allow.
//!
//! The next op is the earliest ready one of the last op's dialect or, if there is none, the earliest ready one.

use std::collections::BTreeSet;

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use crate::executor::islands::input_nodes;

pub static PASS: Pass = pass!("tf-order-by-dialect", "Bring the ops of each dialect together", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (effects, none) = (SideEffects::new(ir, module), SideEffects::default());
    for function in module.walk::<Function>(ir) {
        let ignores_effects = function.has_attr(ir, "ignore_side_effects_for_testing")
            && upstream_fault!(
                ir,
                "order-ignores-effects",
                "--tf-order-by-dialect reorders effects in a function marked for testing"
            );
        let effects = if ignores_effects { &none } else { &effects };
        let regions = function.walk::<Op>(ir).into_iter().flat_map(|op| op.regions(ir));
        for block in regions.flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
            reorder(block, effects, ir);
        }
    }
    Ok(())
}

fn reorder(block: Block, effects: &SideEffects, ir: &mut Ir) {
    let ops: Vec<Op> = block.ops(ir).filter(|&op| !super::ends_block(op, block, ir)).collect();
    let position: Map<Op, usize> = ops.iter().copied().zip(0..).collect();
    let (mut waits_for, mut followers) = (vec![0; ops.len()], vec![Vec::new(); ops.len()]);
    for (at, &op) in ops.iter().enumerate() {
        let earlier = input_nodes(op, block, ir).chain(effects.predecessors(op).iter().copied());
        for before in earlier.filter_map(|before| position.get(&before).copied()).filter(|&before| before < at) {
            waits_for[at] += 1;
            followers[before].push(at);
        }
    }

    let dialects: Vec<&str> = ops.iter().map(|op| op.dialect_name(ir)).collect();
    let mut ready: BTreeSet<usize> = (0..ops.len()).filter(|&at| waits_for[at] == 0).collect();
    let mut by_dialect: BTreeSet<(&str, usize)> = ready.iter().map(|&at| (dialects[at], at)).collect();
    let (mut dialect, mut place) = ("", Place::Start(block));
    while let Some(&earliest) = ready.first() {
        let next = by_dialect.range((dialect, 0)..=(dialect, usize::MAX)).next().map_or(earliest, |&(_, at)| at);
        dialect = dialects[next];
        ready.remove(&next);
        by_dialect.remove(&(dialect, next));
        ir.move_op(ops[next], std::mem::replace(&mut place, Place::After(ops[next])));
        for &follower in &followers[next] {
            waits_for[follower] -= 1;
            if waits_for[follower] == 0 {
                ready.insert(follower);
                by_dialect.insert((dialects[follower], follower));
            }
        }
    }
}
