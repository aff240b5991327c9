//! Orders ops so that those that TensorFlow runs come in few stretches, since each costs a switch to its delegate.

use std::collections::BTreeSet;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{ControlNode, Custom, CustomTf};

pub static PASS: Pass = pass!("tfl-partitioned-topological-sort", "Group the ops that TensorFlow runs", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    function.body(ir).blocks(ir).collect::<Vec<_>>().into_iter().for_each(|block| _ = sort(block, ir));
    Ok(())
}

fn is_flex(op: Op, ir: &Ir) -> bool {
    if op.is::<CustomTf>(ir) || op.is::<ControlNode>(ir) {
        return op.children(ir).any(|inner| is_flex(inner, ir));
    }
    let is_named_so = op.cast::<Custom>(ir).is_some_and(|op| op.custom_code(ir).starts_with("Flex"));
    is_named_so || tf::is_tf_op(op, ir) && !op.is::<tf::If>(ir)
}

/// Stays on one side for as long as an op of it is ready. Ops with effects keep their order.
fn sort(block: Block, ir: &mut Ir) -> Option<()> {
    let (end, ops) = (block.terminator(ir)?, Vec::from_iter(block.ops_before_terminator(ir)));
    let places: Map<Op, usize> = ops.iter().copied().zip(0..).collect();
    let sides: Vec<usize> = ops.iter().map(|&op| usize::from(is_flex(op, ir))).collect();
    let (mut waits, mut followers, mut last_effect) = (vec![0; ops.len()], vec![Vec::new(); ops.len()], None);
    let mut ready = [BTreeSet::new(), BTreeSet::new()];
    for (place, op) in ops.iter().enumerate() {
        let inputs = [op.operands(ir), &op.captures(ir)].concat();
        let sources = inputs.iter().filter_map(|value| places.get(&value.defining_op(ir)?).copied());
        let earlier_effect = if op.is_effect_free(ir) { None } else { last_effect.replace(place) };
        for source in sources.chain(earlier_effect) {
            followers[source].push(place);
            waits[place] += 1;
        }
        if waits[place] == 0 {
            ready[sides[place]].insert(place);
        }
    }
    let mut side = *sides.first()?;
    while let Some(place) = ready[side].pop_first().or_else(|| ready[1 - side].pop_first()) {
        side = sides[place];
        ir.move_op(ops[place], Place::Before(end));
        for &follower in &followers[place] {
            waits[follower] -= 1;
            if waits[follower] == 0 {
                ready[sides[follower]].insert(follower);
            }
        }
    }
    Some(())
}
