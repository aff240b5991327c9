//! Lowers `tf.Dequantize` of 8-bit numbers, in its default mode and with one range, to arithmetic.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::Site;
use relit_tensorflow_dialects::tf::{Dequantize, QuantizeMode};
use relit_tensorflow_dialects::tf_type::DataType;

patterns! {
    pub static PATTERNS = [dequantize];
}

/// The 256 levels are spread evenly from `min` to `max`.
fn dequantize(op: Site<Dequantize>) -> Rewrite {
    let [x, min, max] = op.operands();
    let is_signed = x.element() == DataType::Qint8.ty();
    let is_plain =
        op.read(|op, ir| op.mode(ir) == QuantizeMode::MinCombined && op.axis(ir) == -1 && !op.narrow_range(ir));
    require(is_plain && (is_signed || x.element() == DataType::Quint8.ty()))?;
    let level = if is_signed { x.cast(Type::f32()) + 128.0 } else { x.cast(Type::f32()) };
    let real = level * ((max - min) / 255.0) + min;

    op.replace(if real.ty() == op.result_type() { real } else { real.cast_to(op.result_type()) })
}
