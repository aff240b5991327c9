//! What several passes ask about an operand.

use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, QConst, Quantize, Reshape, Split, Transpose};

/// Whether `value` is a constant, or comes from one by casts and moves of its elements.
pub fn is_stored(mut value: Value, ir: &Ir) -> bool {
    while let Some(op) = value.defining_op(ir) {
        if op.constant(ir).is_some() || op.is::<QConst>(ir) {
            return true;
        }
        value = match op.cast::<Split>(ir) {
            Some(split) => split.value(ir),
            None if [Dequantize::DEF, Quantize::DEF, Reshape::DEF, Transpose::DEF].contains(&op.def(ir)) => {
                op.operands(ir)[0]
            }
            None => break,
        };
    }
    false
}

/// Whether a transpose by `order` transposes each matrix of a batch.
pub fn swaps_last_two(order: Value, ir: &Ir) -> bool {
    let order = order.ints(ir).unwrap_or_default();
    let rank = order.len() as i64;
    rank >= 2 && order.into_iter().eq((0..rank - 2).chain([rank - 1, rank - 2]))
}
