//! Lifts just those layers of a whole model that have a quantized form, each with the method that suits it best.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{
    Add, BroadcastInDim, Clamp, Constant, Convolution, DotGeneral, DynamicBroadcastInDim, Maximum,
};
use relit_layers::lifting::{Lifter, Spot};
use relit_layers::{BIAS, Layer, METHOD, WEIGHTS};
use relit_rewrite::prelude::*;

use super::{STATIC_RANGE, lift, spots};

pub static PASS: Pass<Options> =
    pass!("stablehlo-lift-layers", "Lift the layers that can be quantized, and choose their methods", run);

options! {
    pub struct Options {
        /// Activations stay floats
        weight_only: bool,
        /// A scale for each channel
        per_channel: bool = true,
    }
}

/// Smaller weights are not worth storing in bytes for their size alone.
const LEAST_WEIGHTS: i64 = 1024;

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut lifter = Lifter::new(module);
    for host in lifter.hosts(ir) {
        let ops: Vec<Op> = host.children(ir).collect();
        for &op in ops.iter().rev() {
            if op.is_trivially_dead(ir) {
                ir.erase(op);
            } else if cx.weight_only {
                lift_weights(&mut lifter, op, cx.per_channel, ir);
            } else {
                lift_product(&mut lifter, op, ir);
            }
        }
        if !cx.weight_only {
            lift_sums(&mut lifter, host, ir);
        }
    }
    Ok(())
}

fn lift_with(lifter: &mut Lifter, spot: &Spot, method: &str, ir: &mut Ir) -> Rewrite {
    ir.cursor_before(spot.last);
    let call = lift(lifter, spot, ir)?;
    ir.set_attr(call, METHOD, method);
    Some(())
}

/// A method that gives the weights a scale for each index of `axis`.
fn along(method: &str, axis: i64) -> String {
    format!(
        "{method} {{ input_quantized_types {{ key: {WEIGHTS} value {{ dimension_specs {{ dimension: {axis} }} }} }} }}"
    )
}

/// The axis of the output channels in the weights of a product, and in its result.
pub(super) fn channels(product: Op, ir: &Ir) -> Option<(i64, i64)> {
    if let Some(axes) = product.cast::<Convolution>(ir).map(|op| op.dimension_numbers(ir)) {
        return Some((axes.kernel_output_feature_dimension, axes.output_feature_dimension));
    }
    let dot = product.cast::<DotGeneral>(ir)?;
    let free = dot.dot_dimension_numbers(ir).rhs_free_dimensions(dot.rhs(ir).ty(ir).rank()?);
    Some((*free.last()?, dot.result_type(ir).rank()? as i64 - 1))
}

fn is_on_singles(spot: &Spot, ir: &Ir) -> bool {
    spot.arguments.iter().chain(spot.last.results(ir)).all(|value| value.ty(ir).element().is_f32())
}

fn lift_weights(lifter: &mut Lifter, op: Op, per_channel: bool, ir: &mut Ir) -> Rewrite {
    let (axis, _) = channels(op, ir)?;
    let spot = spots::product_ending_in(op, ir).filter(|spot| is_on_singles(spot, ir))?;
    let weights = ir.producer::<Constant>(spot.arguments[WEIGHTS])?;
    require(weights.result_type(ir).element_count()? >= LEAST_WEIGHTS)?;
    let mut spot = spot;
    if !weights.result(ir).has_one_use(ir) {
        ir.cursor_after(weights);
        spot.arguments[WEIGHTS] = ir.clone_op(weights, &mut Mapping::new()).result(ir);
        ir.set_operand(op, WEIGHTS, spot.arguments[WEIGHTS]);
    }
    let method = if per_channel { along("weight_only_ptq", axis) } else { "weight_only_ptq { }".into() };
    lift_with(lifter, &spot, &method, ir)
}

fn lift_product(lifter: &mut Lifter, op: Op, ir: &mut Ir) -> Rewrite {
    let spot = spots::product_ending_in(op, ir).filter(|spot| is_on_singles(spot, ir))?;
    // The function of `x * x` has only one argument for both sides.
    require(spot.arguments[0] != spot.arguments[WEIGHTS])?;
    require(spot.arguments.len() <= BIAS || spot.arguments[WEIGHTS].constant(ir).is_some())?;
    let ops = spot.ops(ir);
    let (product, (weights_axis, result_axis)) = ops.iter().find_map(|&op| Some((op, channels(op, ir)?)))?;
    // Otherwise the product would be computed twice.
    let is_step = |op: &&Op| **op == product || op.is::<Add>(ir) || op.is::<Maximum>(ir) || op.is::<Clamp>(ir);
    let mut steps = ops.iter().filter(is_step).filter(|&&op| op != spot.last);
    require(steps.all(|step| step.users(ir).all(|user| ops.contains(&user))))?;
    require(spot.arguments.get(BIAS).is_none_or(|&bias| is_along(bias, result_axis, &ops, ir)))?;
    let method =
        if product.is::<Convolution>(ir) { along("static_range_ptq", weights_axis) } else { STATIC_RANGE.into() };
    lift_with(lifter, &spot, &method, ir)
}

/// Whether a bias has one number for each index of `axis`, which is its own last one.
fn is_along(bias: Value, axis: i64, ops: &[Op], ir: &Ir) -> bool {
    let axes = |op: &Op| match op.cast::<BroadcastInDim>(ir) {
        Some(op) => Some((op.operand(ir), op.broadcast_dimensions(ir), op.result_type(ir))),
        None => op
            .cast::<DynamicBroadcastInDim>(ir)
            .map(|op| (op.operand(ir), op.broadcast_dimensions(ir), op.result_type(ir))),
    };
    let sizes = bias.ty(ir).shape().unwrap_or_default();
    match ops.iter().filter_map(axes).find(|(source, ..)| *source == bias) {
        Some((_, axes, ty)) => axes.last() == Some(&axis) && sizes.last().copied() == ty.dim(axis as usize),
        None => axis + 1 == sizes.len() as i64,
    }
}

/// The sum of two layers stays in integers too, as in a residual block.
fn lift_sums(lifter: &mut Lifter, host: Func, ir: &mut Ir) {
    let is_layer = |value: &Value, ir: &Ir| value.defining_op(ir).is_some_and(|op| Layer::of(op, ir).is_some());
    for op in host.children(ir).filter(|op| op.is::<Add>(ir)).collect::<Vec<_>>() {
        if op.operands(ir).iter().all(|operand| is_layer(operand, ir)) {
            lift_with(lifter, &Spot::of("add", op, ir), STATIC_RANGE, ir);
        }
    }
}
