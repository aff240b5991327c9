//! Gives each state of a recurrent op a constant of its own, since the op overwrites it.

use relit_core_dialects::func::Func;
use relit_quantization::rules::is_state;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, QConst};

pub static PASS: Pass = pass!("tfl-split-merged-operands", "Give each state of a recurrent op its own constant", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut taken = Set::default();
    for op in function.walk::<Op>(ir) {
        for operand in op.operand_uses(ir).filter(|it| is_state(op, it.index(ir), ir)).collect::<Vec<_>>() {
            let state = operand.value(ir);
            let has_other_role = state.uses(ir).any(|it| !is_state(it.user(ir), it.index(ir), ir));
            if taken.insert(state) && !has_other_role {
                continue;
            }
            ir.cursor_before(op);
            let copy = copy_of(state, ir).ok_or_else(|| op.error(ir, "shares a state that is no constant"))?;
            ir.set_use(operand, copy);
        }
    }
    Ok(())
}

fn copy_of(value: Value, ir: &mut Ir) -> Option<Value> {
    let (op, mut copies) = (value.defining_op(ir)?, Mapping::new());
    match op.cast::<Dequantize>(ir) {
        Some(cast) => copies.insert(cast.input(ir), copy_of(cast.input(ir), ir)?),
        None => require(op.has(ir, Flags::CONSTANT_LIKE) || op.is::<QConst>(ir))?,
    }
    Some(ir.clone_op(op, &mut copies).result(ir))
}
