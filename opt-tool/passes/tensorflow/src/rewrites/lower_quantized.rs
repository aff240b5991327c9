//! Lowers `tf.Dequantize` of 8-bit numbers, in its default mode and with one range, to arithmetic.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{Cast, Dequantize};
use relit_tensorflow_dialects::tf_type::DataType;

use crate::formula::{Site, with_rules};

pub static PASS: Pass = pass!("tf-lower-quantized", "Lower tf.Dequantize to arithmetic", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    patterns().apply_greedily(ir, function);
    Ok(())
}

pub fn patterns() -> Patterns<'static> {
    with_rules(Patterns::new(), &[(Dequantize::DEF, dequantize)])
}

/// The 256 levels are spread evenly from `min` to `max`.
fn dequantize(op: Site) -> Rewrite {
    let [x, min, max] = op.operands();
    let is_signed = x.element() == DataType::Qint8.ty();
    let is_plain =
        op.read("mode") == Some("MIN_COMBINED") && op.read("axis") == Some(-1i64) && !op.is_set("narrow_range");
    require(is_plain && (is_signed || x.element() == DataType::Quint8.ty()))?;
    let level = if is_signed { x.cast(Type::f32()) + 128.0 } else { x.cast(Type::f32()) };
    let real = level * ((max - min) / 255.0) + min;
    let cast = Cast::build().attr("Truncate", false).result(op.result_type());
    op.replace(if real.ty() == op.result_type() { real } else { op.make(cast, &[real]) })
}
