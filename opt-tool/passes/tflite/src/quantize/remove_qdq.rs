//! Removes every pair of casts that a pass added and no quantized op came to use.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_ir::Sign;
use relit_quantization::VOLATILE;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Cast, Const, Dequantize, Mul, QConst, Quantize, Sub};

use super::{CASTS, quantized};

pub static PASS: Pass = pass!("tfl-post-quantize-remove-qdq", "Remove all volatile pairs of casts", run)
    .titled("PostQuantizeRemoveQDQPass");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Patterns::new().with(drop_volatile_casts).with(expand_volatile_constant).apply_greedily(ir, function);
    Ok(())
}

/// What is dequantized from a volatile cast is that cast's input, dequantized if need be.
pub(super) fn drop_volatile_casts(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let input = ir.producer::<Quantize>(cast.operand(ir, 0)).filter(|op| op.has_attr(ir, VOLATILE))?.operand(ir, 0);
    match quantized(input, ir) {
        Some(_) => CASTS.dequantize(input, cast.result_type(ir)).replace(cast, ir),
        None => ir.replace(cast, [input]),
    }
}

/// A volatile constant with one scale is dequantized by plain arithmetic.
pub(super) fn expand_volatile_constant(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let constant = ir.producer::<QConst>(cast.operand(ir, 0)).filter(|op| op.has_attr(ir, VOLATILE))?;
    let (ty, floats) = (quantized(constant.result(ir), ir)?, cast.result_type(ir));
    let (scale, zero_point) = ty.scale_and_zero_point()?;
    let values = constant.value(ir).as_dense().filter(|it| it.element_type() == Type::int(ty.width()))?;
    let [scale, offset] = [scale, zero_point as f64].map(|number| {
        arith::Constant::of(Dense::from_f64s(Type::tensor(&[], floats.element()), [number]).attr()).value(ir)
    });
    let integers = if ty.is_signed() {
        arith::Constant::of(values.attr()).value(ir)
    } else {
        let unsigned = values.ty().with_element(Type::integer(ty.width(), Sign::Unsigned));
        Const::of(Dense::from_bytes(unsigned, values.bytes().to_vec()).attr()).value(ir)
    };
    let mut value = Cast::build().operand(integers).result(floats).value(ir);
    for (op, number) in [(Sub::DEF, offset), (Mul::DEF, scale)].into_iter().skip(usize::from(zero_point == 0)) {
        let op = NewOp::new(op).operands([value, number]).result(floats);
        value = op.attr("fused_activation_function", "NONE").value(ir);
    }
    ir.replace(cast, [value])
}
