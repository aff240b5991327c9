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

/// A volatile constant is dequantized by plain arithmetic, unless its channels have zero points.
pub(super) fn expand_volatile_constant(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let constant = ir.producer::<QConst>(cast.operand(ir, 0)).filter(|op| op.has_attr(ir, VOLATILE))?;
    let (ty, floats) = (quantized(constant.result(ir), ir)?, cast.result_type(ir));
    require(floats.element().is_float())?;
    let values = constant.value(ir).as_dense().filter(|it| it.element_type() == Type::int(ty.width()))?;
    let zero_point = ty.zero_points().find(|&point| point != 0);
    let mut shape = Vec::new();
    if ty.scales().len() != 1 {
        let axis = ty.axis().filter(|_| zero_point.is_none())? as usize;
        shape = vec![1; floats.rank()?];
        *shape.get_mut(axis)? = floats.dim(axis).filter(|&size| size == ty.scales().len() as i64)?;
    }
    let sign = if ty.is_signed() { Sign::Signless } else { Sign::Unsigned };
    let values = values.with_type(values.ty().with_element(Type::integer(ty.width(), sign)));
    let integers = if ty.is_signed() { arith::Constant::of(values).value(ir) } else { Const::of(values).value(ir) };
    let mut step = |op, numbers: Vec<f64>| {
        (op, arith::Constant::of(Dense::from_f64s(Type::tensor(&shape, floats.element()), numbers).attr()).value(ir))
    };
    let steps =
        [zero_point.map(|point| step(Sub::DEF, vec![point as f64])), Some(step(Mul::DEF, ty.scales().collect()))];
    let mut value = Cast::build().operand(integers).result(floats).value(ir);
    for (op, number) in steps.into_iter().flatten() {
        value =
            NewOp::new(op).operands([value, number]).result(floats).attr("fused_activation_function", "NONE").value(ir);
    }
    ir.replace(cast, [value])
}
