//! Merges the values of a loop that start equal and change alike. TensorFlow counts the turns of each loop, beside the
//! counter that the loop has of its own.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::While;

pub static PASS: Pass = pass!("tfl-merge-loop-counters", "Merge the values of a loop that are always equal", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    function.walk::<While>(ir).into_iter().for_each(|op| _ = merge(op, ir));
    Ok(())
}

/// Leaves the later of each pair without users, for `--tfl-reduce-while` to drop.
fn merge(op: While, ir: &mut Ir) -> Option<()> {
    let (cond, body) = (op.cond(ir).entry(ir)?, op.body(ir).entry(ir)?);
    let (next, mut first_of) = (body.terminator(ir)?.operands(ir).to_vec(), Map::new());
    require(next.len() == op.input(ir).len() && next.len() == body.args(ir).len())?;
    for (index, &value) in next.iter().enumerate() {
        let carriers = |index: usize, ir: &Ir| [cond.arg(ir, index), body.arg(ir, index), op.output(ir)[index]];
        let Some(step) = value.defining_op(ir).filter(|step| step.is_pure(ir) && step.results(ir).len() == 1) else {
            continue;
        };
        let &[counter, amount] = step.operands(ir) else { continue };
        let (Some(start), Some(amount)) = (op.input(ir)[index].constant(ir), amount.constant(ir)) else { continue };
        if counter == body.arg(ir, index) {
            let way = (start, step.def(ir), step.attrs(ir).to_vec(), amount, ir.types_of(&carriers(index, ir)));
            let first = *first_of.entry(way).or_insert(index);
            for (old, new) in carriers(index, ir).into_iter().zip(carriers(first, ir)).filter(|(old, new)| old != new) {
                ir.replace_all_uses(old, new);
            }
        }
    }
    Some(())
}
