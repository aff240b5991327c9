//! Moves the transpose that puts the channels first past a bias, an activation function and a pool.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{Add, BroadcastInDim, Constant, Kit, Maximum, ReduceWindow, Transpose};
use relit_ir::tensor::permutation::pick;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;

use super::{IMAGE_TO_NCHW, IMAGE_TO_NHWC};

pub static PASS: Pass =
    pass!("tf-stablehlo-defer-activation-transpose", "Move transposes to NCHW past the ops that follow them", run);

patterns! {
    static PATTERNS = [past_bias, past_maximum, past_pool];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The NHWC images that an operand of `op` was transposed from. Scales along an axis would have to move too.
fn images(op: Op, operand: Value, ir: &Ir) -> Option<Value> {
    let is_per_axis = |value: &Value| Quantized::of(value.ty(ir)).is_some_and(Quantized::is_per_axis);
    require(!op.operands(ir).iter().chain(op.results(ir)).any(is_per_axis))?;
    let transpose = ir.producer::<Transpose>(operand)?;
    (transpose.permutation(ir) == IMAGE_TO_NCHW).then(|| transpose.operand(ir))
}

/// Replaces `op` with the same on NHWC images, and the transpose.
fn finish(op: Op, new: impl Build, ir: &mut Ir) -> Rewrite {
    let result = new.result(transposed_type(op.result_type(ir), &IMAGE_TO_NHWC)).value(ir);
    Kit::transposing(ir, result, &IMAGE_TO_NCHW).replace(op, ir)
}

fn past_bias(op: Add, ir: &mut Ir) -> Rewrite {
    let (images, bias) = (images(*op, op.lhs(ir), ir)?, op.rhs(ir));
    ir.producer::<Constant>(ir.producer::<BroadcastInDim>(bias).map_or(bias, |spread| spread.operand(ir)))?;
    let bias = Kit::transpose(ir, bias, &IMAGE_TO_NHWC);
    finish(*op, Add::new(images, bias), ir)
}

fn past_maximum(op: Maximum, ir: &mut Ir) -> Rewrite {
    let images = images(*op, op.lhs(ir), ir)?;
    let bound = Kit::transpose(ir, op.rhs(ir), &IMAGE_TO_NHWC);
    finish(*op, Maximum::new(images, bound), ir)
}

fn past_pool(op: ReduceWindow, ir: &mut Ir) -> Rewrite {
    let &[input] = op.inputs(ir) else { return None };
    let images = images(*op, input, ir)?;
    require(op.padding(ir).is_none() && crate::composites::takes_maximum(*op, ir))?;
    let moved = |list: Vec<i64>| pick(&list, &IMAGE_TO_NHWC);
    let new = ReduceWindow::new([images], op.init_values(ir)).window_dimensions(&moved(op.window_dimensions(ir)));
    let new = new.given(op.window_strides(ir), |new, list| new.window_strides(&moved(list)));
    let new = new.given(op.base_dilations(ir), |new, list| new.base_dilations(&moved(list)));
    let new = new.given(op.window_dilations(ir), |new, list| new.window_dilations(&moved(list)));
    let body = ir.take_region(op.body(ir));
    finish(*op, new.regions([body]), ir)
}
