//! Variable tensors, which the runtime starts at zero and updates in place.

use relit_core_dialects::quant::Quantized;
use relit_ir::{Attr, Dense, Ir, Mapping, Op, Value, Verdict};
use relit_tflite_dialects::tfl::{IS_VARIABLE, quantization::Stateful};

use crate::notes;

fn is_marked(value: Value, ir: &Ir) -> bool {
    value.defining_op(ir).is_some_and(|op| op.has_attr(ir, IS_VARIABLE))
}

fn state_operands(op: Op, ir: &Ir) -> &'static [usize] {
    op.interface::<Stateful>(ir).map_or(&[], |stateful| stateful.0)
}

pub fn is_variable(value: Value, ir: &Ir) -> bool {
    is_marked(value, ir) || value.uses(ir).any(|it| state_operands(it.user(ir), ir).contains(&it.index(ir)))
}

/// The op of `value`, if that may stand for several equal ops which a pass has merged.
pub fn merged_op(value: Value, ir: &Ir) -> Option<Op> {
    let is_shared = !value.has_one_use(ir) && !is_marked(value, ir);
    value.defining_op(ir).filter(|op| is_shared && !value.ty(ir).is_none() && op.is_removable(ir))
}

/// Gives each state a value of its own, since its op overwrites that tensor. One that is marked or noted as a variable
/// is shared on purpose.
pub fn separate(module: Op, ir: &mut Ir) -> Verdict {
    for user in module.walk::<Op>(ir) {
        for &index in state_operands(user, ir) {
            let state = user.operand(ir, index);
            let Some(op) = merged_op(state, ir) else { continue };
            let (note, at) = (notes::of(op, "OperatorNote", ir)?, state.index(ir));
            if note.tables("outputs").get(at).is_none_or(|output| output.get("is_variable").is_none()) {
                ir.cursor_after(op);
                let copy = ir.clone_op(op, &mut Mapping::new());
                ir.set_operand(user, index, copy.results(ir)[at]);
            }
        }
    }
    Ok(())
}

/// Whether a variable would not start at the constant `data`. In one that is marked as a variable, a splat only keeps it
/// apart from the others.
pub fn loses(value: Value, data: Attr, ir: &Ir) -> bool {
    let zero = Quantized::of(value.ty(ir)).and_then(Quantized::scale_and_zero_point).map(|(_, point)| point);
    let is_zero = |dense: Dense| {
        dense.bytes().iter().all(|&byte| byte == 0) || dense.is_splat() && zero.is_some_and(|it| it == dense.i64(0))
    };
    !data.as_dense().is_some_and(|dense| is_zero(dense) || dense.is_splat() && is_marked(value, ir))
}
