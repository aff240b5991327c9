//! Evaluates ops of constants with their kernels.

use relit_eval::attr_of;
use relit_ir::tensor::Scalar;

use super::*;
use crate::stablehlo::{BroadcastInDim, Convert, Divide, Iota, Remainder, Reshape, Reverse, Sign, Slice, Transpose};

/// Folds a pure op without regions whose operands are constants, if each result is a splat or has at most `limit`
/// elements. What a target may compute in its own way is left to it.
pub fn evaluate(op: Op, constants: Constants, ir: &mut Ir, limit: i64) -> Fold {
    require(!constants.contains(&None) && op.regions(ir).is_empty() && op.is_effect_free(ir))?;
    require(!op.has(ir, Flags::CONSTANT_LIKE) && !op.results(ir).is_empty())?;
    let types = op.result_types(ir);
    let most = types.iter().try_fold(0, |most, ty| Some(ty.element_count()?.max(most)))?;
    let are_splats = constants.iter().all(|&constant| splat_of(constant).is_some());
    require(most <= limit || are_splats && keeps_splats(op, ir))?;
    // These are shorter than the constants that they stand for.
    require(most <= 1 || !op.is::<Iota>(ir) && (are_splats || !op.is::<BroadcastInDim>(ir)))?;
    let results = relit_eval::fold(op, constants, ir)?;
    require(is_portable(op, constants, results.first()?, ir)?)?;
    let constant = |(result, ty): (Tensor, Type)| attr_of(result, ty).filter(|attr| attr.ty() == Some(ty));
    results.into_iter().zip(types).map(constant).collect()
}

fn keeps_splats(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::ELEMENTWISE)
        || [BroadcastInDim::DEF, Reshape::DEF, Reverse::DEF, Slice::DEF, Transpose::DEF].contains(&op.def(ir))
}

/// False for a function outside its domain, an integer over zero, and a float that is not the integer that it becomes.
fn is_portable(op: Op, constants: Constants, result: &Tensor, ir: &Ir) -> Option<bool> {
    let element = op.results(ir)[0].ty(ir).element();
    if op.is::<Sign>(ir) || op.def(ir).attr("result_accuracy").is_some() {
        return Some(result.all(|x| x.as_float().is_none_or(|x| x.is_finite())));
    }
    if (op.is::<Divide>(ir) || op.is::<Remainder>(ir)) && element.is_integer() {
        return Some(tensor_of(constants[1])?.all(|divisor| !divisor.is_zero()));
    }
    if let Some((width @ 2.., _)) = element.as_integer().filter(|_| op.is::<Convert>(ir)) {
        let end = 2f64.powi(width as i32 - i32::from(!element.is_unsigned()));
        let range = if element.is_unsigned() { 0.0 } else { -end }..end;
        let is_exact = |x: &Scalar| {
            x.as_float().is_none_or(|x| x.is_integer() && !x.is_negative_zero() && range.contains(&x.to_f64()))
        };
        return Some(tensor_of(constants[0])?.all(|x| is_exact(x)));
    }
    Some(true)
}
