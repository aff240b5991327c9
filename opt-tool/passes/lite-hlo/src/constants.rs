//! Passes that compute with constants, or make them smaller.

use relit_core_dialects::func::Func;
use relit_hlo::mhlo::{self, BroadcastInDim};
use relit_hlo::simplify::constants::evaluate;
use relit_hlo::simplify::replace_with_fold;
use relit_hlo::stablehlo;
use relit_ir::Float;
use relit_rewrite::Outcome;
use relit_rewrite::prelude::*;

pub static FOLD_BROADCASTS: Pass =
    pass!("constant-fold-broadcast-pass", "Fold mhlo's products with broadcasts of constants", fold_broadcasts);
pub static UNFOLD_SPLATS: Pass =
    pass!("unfold-splat-constant-pass", "Write mhlo's splats as broadcasts of a scalar", unfold_splats);
pub static SIMPLIFY_DIVISIONS: Pass =
    pass!("shlo-simplify", "Fold stablehlo's divisions by constants, or multiply instead", simplify_divisions);

/// A result may have this many elements, or as many as a constant that it is computed from.
const MOST_NEW_ELEMENTS: usize = 1 << 16;

patterns! {
    static BROADCASTS = [broadcast_product];
}

patterns! {
    static DIVISIONS = [constant_quotient, reciprocal_product];
}

fn fold_broadcasts(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    BROADCASTS.apply_greedily(ir, function)
}

fn simplify_divisions(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    DIVISIONS.apply_greedily(ir, function)
}

fn stored_elements(constant: Dense) -> usize {
    if constant.is_splat() { 1 } else { constant.len() }
}

/// The product of a constant and the broadcast of another is a constant.
fn broadcast_product(op: mhlo::Multiply, ir: &mut Ir) -> Rewrite {
    require(op.operands(ir).iter().any(|operand| operand.dense(ir).is_some()))?;
    let source = |&value: &Value| ir.producer::<BroadcastInDim>(value).map_or(value, |it| it.operand(ir)).dense(ir);
    let sources = op.operands(ir).iter().map(source).collect::<Option<Vec<_>>>()?;
    let ty = op.result_type(ir);
    require(ty.element().as_element().is_some() && op.operand_types(ir).iter().all(|&operand| operand == ty))?;
    let limit = sources.iter().map(|&source| stored_elements(source)).fold(MOST_NEW_ELEMENTS, usize::max) as i64;
    require(ty.element_count()? <= limit)?;

    let spread = |(&operand, source): (&Value, Dense)| {
        let Some(broadcast) = ir.producer::<BroadcastInDim>(operand) else { return Some(source.attr()) };
        let axes: Vec<_> = broadcast.broadcast_dimensions(ir).into_iter().map(|axis| axis as usize).collect();
        Dense::from_tensor(source.tensor()?.broadcast_in_dim(ty.shape()?, &axes)?, ty).map(Dense::attr)
    };
    let operands: Vec<_> = op.operands(ir).iter().zip(sources).map(spread).collect();
    let Folded::Results(outcomes) = evaluate(*op, &operands, ir, limit)? else { return None };
    let [Outcome::Constant(result)] = outcomes[..] else { return None };
    mhlo::Constant::new().with_value(result).replace(op, ir)
}

/// A model file stores each element of a splat.
fn unfold_splats(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<mhlo::Constant>(ir) {
        let ty = op.result_type(ir);
        let is_real = ty.element().is_integer() || ty.element().is_float();
        if let Some(splat) = op.result(ir).dense(ir).filter(|dense| is_real && dense.is_splat() && dense.len() > 1) {
            ir.cursor_before(op);
            let scalar = ty.with_shape(&[]);
            let scalar = mhlo::Constant::new().with_value(splat.with_type(scalar)).result(scalar).value(ir);
            BroadcastInDim::new(scalar).broadcast_dimensions(&[]).replace(op, ir);
        }
    }
    Ok(())
}

fn constant_quotient(op: stablehlo::Divide, ir: &mut Ir) -> Rewrite {
    let constants = [op.lhs(ir).constant(ir), op.rhs(ir).constant(ir)];
    let folded = evaluate(*op, &constants, ir, i64::MAX)?;
    replace_with_fold(*op, folded, ir)
}

/// `x / c` is `x * (1 / c)`, if each `1 / c` is a float of full precision.
fn reciprocal_product(op: stablehlo::Divide, ir: &mut Ir) -> Rewrite {
    let (divisor, format) = (op.rhs(ir).dense(ir)?, op.rhs(ir).ty(ir).element().as_float()?);
    let stored = stored_elements(divisor);
    let reciprocals: Vec<_> = divisor.f64s().take(stored).map(|number| Float::from_f64(format, 1.0 / number)).collect();
    require(reciprocals.iter().all(|reciprocal| reciprocal.is_normal()))?;
    let factors = stablehlo::Constant::of(Dense::from_floats(divisor.ty(), reciprocals)).value(ir);
    stablehlo::Multiply::new(op.lhs(ir), factors).replace(op, ir)
}
