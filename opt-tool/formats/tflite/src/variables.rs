//! Variable tensors, which the runtime starts at zero and updates in place.

use relit_core_dialects::quant::Quantized;
use relit_ir::{Attr, Dense, Ir, Op, Value};
use relit_tflite_dialects::tfl::quantization::Stateful;

use crate::attr_names::IS_VARIABLE;

fn is_marked(value: Value, ir: &Ir) -> bool {
    value.defining_op(ir).is_some_and(|op| op.has_attr(ir, IS_VARIABLE))
}

pub fn is_variable(value: Value, ir: &Ir) -> bool {
    let state_operands = |user: Op| user.interface::<Stateful>(ir).map_or(&[][..], |stateful| stateful.0);
    is_marked(value, ir) || value.uses(ir).any(|it| state_operands(it.user(ir)).contains(&it.index(ir)))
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
