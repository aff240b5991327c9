//! Stops a loop from carrying the values that matter neither to its results, nor to its condition, nor to an effect.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::While;

pub static PASS: Pass = pass!("tfl-reduce-while", "Drop the values that a loop carries for nothing", run);

patterns! {
    static PATTERNS = [reduce];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, function)
}

fn reduce(op: While, ir: &mut Ir) -> Rewrite {
    let (cond, body) = (op.cond(ir).entry(ir)?, op.body(ir).entry(ir)?);
    let (end, count) = (body.terminator(ir)?, op.results(ir).len());
    require(body.args(ir).len() == count && end.operands(ir).len() == count)?;
    let inputs = |op: Op| [op.operands(ir), &op.captures(ir)].concat();
    let is_seen = |&index: &usize| !op.results(ir)[index].is_unused(ir) || !cond.arg(ir, index).is_unused(ir);
    let mut pending: Vec<Value> = (0..count).filter(is_seen).map(|index| body.arg(ir, index)).collect();
    pending.extend(body.ops_before_terminator(ir).filter(|op| !op.is_removable(ir)).flat_map(inputs));
    let mut needed = Set::default();
    while let Some(value) = pending.pop() {
        if value.block(ir) == Some(body) && needed.insert(value) {
            pending.extend(value.defining_op(ir).map_or_else(|| vec![end.operands(ir)[value.index(ir)]], inputs));
        }
    }
    let is_idle: Vec<bool> = body.args(ir).iter().map(|argument| !needed.contains(argument)).collect();
    require(is_idle.contains(&true))?;

    [*op, end].into_iter().for_each(|op| ir.erase_operands(op, |index| is_idle[index]));
    for inner in body.ops_reversed(ir).collect::<Vec<_>>() {
        if inner.is_trivially_dead(ir) {
            ir.erase(inner);
        }
    }
    [cond, body].into_iter().for_each(|block| ir.erase_args(block, |index| is_idle[index]));
    ir.erase_results(op, |index| is_idle[index]);
    Some(())
}
