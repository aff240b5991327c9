//! Removes every pair of casts that a pass added and no quantized op came to use.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_ir::Sign;
use relit_quantization::VOLATILE;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Cast, Const, Dequantize, Mul, QConst, Quantize, Sub};

use super::quantized;

pub static PASS: Pass = pass!("tfl-post-quantize-remove-qdq", "Remove all volatile pairs of casts", run)
    .titled("PostQuantizeRemoveQDQPass");

patterns! {
    static PATTERNS = [drop_volatile_casts, expand_volatile_constant];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// What is dequantized from a volatile cast is that cast's input, dequantized if need be.
pub(super) fn drop_volatile_casts(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let input = ir.producer::<Quantize>(cast.input(ir)).filter(|op| op.has_attr(ir, VOLATILE))?.input(ir);
    match quantized(input, ir) {
        Some(_) => Dequantize::new(input).replace(cast, ir),
        None => ir.replace(cast, [input]),
    }
}

/// A volatile constant is dequantized by plain arithmetic, unless its channels have zero points.
pub(super) fn expand_volatile_constant(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let constant = ir.producer::<QConst>(cast.input(ir)).filter(|op| op.has_attr(ir, VOLATILE))?;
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
    let integers = if ty.is_signed() { arith::Constant::make(ir, values) } else { Const::make(ir, values) };
    let numbers = Type::tensor(&shape, floats.element());
    let offset = zero_point.map(|point| arith::Constant::splat(ir, numbers, point as f64));
    let scales = arith::Constant::make(ir, Dense::from_f64s(numbers, ty.scales()));
    let mut value = Cast::new(integers).result(floats).value(ir);
    if let Some(offset) = offset {
        value = Sub::new(value, offset).result(floats).value(ir);
    }
    Mul::new(value, scales).replace(cast, ir)
}
