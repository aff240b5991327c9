//! What several passes ask about an operand.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, Reshape, Split, Transpose};

/// Whether `value` is weights: a constant or quantized, perhaps cast and with its elements moved.
pub fn is_stored(mut value: Value, ir: &Ir) -> bool {
    while Quantized::of(value.ty(ir)).is_none() {
        let Some(op) = value.defining_op(ir) else { return false };
        if op.constant(ir).is_some() {
            return true;
        }
        value = match op.cast::<Split>(ir) {
            Some(split) => split.value(ir),
            None if [Dequantize::DEF, Reshape::DEF, Transpose::DEF].contains(&op.def(ir)) => op.operands(ir)[0],
            None => return false,
        };
    }
    true
}

/// Whether a transpose by `order` transposes each matrix of a batch.
pub fn swaps_last_two(order: Value, ir: &Ir) -> bool {
    let order = order.ints(ir).unwrap_or_default();
    let rank = order.len() as i64;
    rank >= 2 && order.into_iter().eq((0..rank - 2).chain([rank - 1, rank - 2]))
}
