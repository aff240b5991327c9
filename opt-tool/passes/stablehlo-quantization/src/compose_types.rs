//! Recognizes products that a front end quantized by hand, with plain integers and explicit scales, and restates them
//! with quantized types. Each has the form
//!
//! ```text
//! dequantize(quantize((product of stored integers, less the zero points' share) * merged scales))
//! ```
//!
//! where `quantize` and `dequantize` are calls that are known by their callee's name and signature. The constants
//! must be those that this form implies: one that also holds a bias, say, leaves the product as it is.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Call;
use relit_core_dialects::quant::{Quantized, Storage};
use relit_hlo::stablehlo::{
    BroadcastInDim, Constant, Convert, Convolution, DotGeneral, Multiply, Reshape, Subtract, UniformDequantize,
    UniformQuantize,
};
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("compose-uniform-quantized-type", "Give hand-quantized products quantized types", run)
    .titled("ComposeUniformQuantizedTypePass");

patterns! {
    static PATTERNS = [convolution, dot_with_weights, dot_of_activations];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, module)
}

/// A call that takes a tensor, an inverse scale and a zero point.
#[derive(Clone, Copy)]
struct Conversion {
    call: Op,
    inverse_scale: f64,
    zero_point: i64,
}

impl Conversion {
    fn of(call: Call, ir: &Ir, name: &str, from: Type, to: Type) -> Option<Conversion> {
        let (&[input, scale, point], &[output]) = (call.operands(ir), call.results(ir)) else { return None };
        let element = |value: Value| value.ty(ir).element();
        let fits = call.callee(ir).contains(name)
            && [input, scale, output].map(element) == [from, Type::f32(), to]
            && [Type::int(8), Type::int(32)].contains(&element(point));
        let scalar = |value| constant(value, ir).filter(|values| fits && values.len() == 1);
        let inverse_scale = scalar(scale)?.float(0).to_f64();
        Some(Conversion { call: *call, inverse_scale, zero_point: scalar(point)?.i64(0) })
    }

    fn quantizing(call: Call, ir: &Ir) -> Option<Conversion> {
        Conversion::of(call, ir, "uniform_quantize", Type::f32(), Type::int(8))
    }

    /// The quantizing call whose integers were converted to `value`.
    fn behind(value: Value, ir: &Ir) -> Option<Conversion> {
        Conversion::quantizing(ir.producer(source::<Convert>(value, ir)?)?, ir)
    }

    /// The quantized form of a quantizing call's result.
    fn ty(self, product: Op, ir: &Ir) -> Option<Type> {
        let scale = rounded(1.0 / self.inverse_scale, product, ir);
        let element = Quantized::per_tensor(Storage::new(8, true), Type::f32(), scale, self.zero_point);
        Some(self.call.result_type(ir).with_element(element.checked().ok()?.ty()))
    }

    fn restated(self, ty: Type, ir: &mut Ir) -> Value {
        UniformQuantize::new(self.call.operand(ir, 0)).at(self.call.location(ir)).result(ty).value(ir)
    }
}

/// What follows a product: it is scaled to real numbers, quantized and dequantized.
struct Ending {
    merged_scales: Dense,
    /// The axis of the product along which those differ.
    scale_axis: Option<i64>,
    quantized: Type,
    dequantize: Op,
}

impl Ending {
    fn after(product: Op, sum: Value, ir: &Ir) -> Option<Ending> {
        let scaled = sum.only_user::<Multiply>(ir)?;
        let merged_scales = constant(skip::<BroadcastInDim>(scaled.rhs(ir), ir), ir)?;
        let quantize = Conversion::quantizing(scaled.result(ir).only_user(ir)?, ir)?;
        let last = quantize.call.result(ir).only_user(ir)?;
        let dequantize = Conversion::of(last, ir, "uniform_dequantize", Type::int(8), Type::f32())?;
        agrees((quantize.inverse_scale, quantize.zero_point) == (dequantize.inverse_scale, dequantize.zero_point), ir)?;
        let scale_axis = varying_axis(scaled.rhs(ir), ir);
        Some(Ending { merged_scales, scale_axis, quantized: quantize.ty(product, ir)?, dequantize: dequantize.call })
    }

    fn replace(self, product: Value, ir: &mut Ir) -> Rewrite {
        let stored = self.dequantize.operand(ir, 0);
        UniformDequantize::new(product).at(self.dequantize.location(ir)).replace(self.dequantize, ir);
        // Calls are not pure, so nothing else would remove this one.
        ir.erase(stored.defining_op(ir)?)
    }
}

/// TensorFlow computes the scales of a convolution in `f64`, and those of a matrix product in `f32`.
fn rounded(scale: f64, product: Op, ir: &Ir) -> f64 {
    if product.is::<Convolution>(ir) { scale } else { f64::from(scale as f32) }
}

/// Requires that the constants around a product say what its quantized types will.
fn agrees(holds: bool, ir: &Ir) -> Option<()> {
    require(
        holds
            || upstream_fault!(
                ir,
                "compose-any-constants",
                "the constants that correct and scale a product are dropped unread"
            ),
    )
}

/// The one axis of its user's shape along which a constant, perhaps broadcast, has several elements.
fn varying_axis(value: Value, ir: &Ir) -> Option<i64> {
    let shape = skip::<BroadcastInDim>(value, ir).ty(ir).shape()?;
    let [axis] = (0..shape.len()).filter(|&axis| shape[axis] != 1).collect::<Vec<_>>()[..] else { return None };
    Some(ir.producer::<BroadcastInDim>(value).map_or(axis as i64, |op| op.broadcast_dimensions(ir)[axis]))
}

/// Whether each element of a constant is this integer.
fn is_all(values: Dense, number: i64) -> bool {
    if values.has_ints() { values.i64s().all(|it| it == number) } else { values.f64s().all(|it| it == number as f64) }
}

fn constant(value: Value, ir: &Ir) -> Option<Dense> {
    ir.producer::<Constant>(value)?.value(ir).as_dense()
}

/// The first operand of the `V` that made `value`.
fn source<V: View>(value: Value, ir: &Ir) -> Option<Value> {
    Some(ir.producer::<V>(value)?.op().operand(ir, 0))
}

fn skip<V: View>(value: Value, ir: &Ir) -> Value {
    source::<V>(value, ir).unwrap_or(value)
}

/// The bytes of a filter that is either converted from `i8`, or written as whole floats.
fn stored_filter(filter: Value, ir: &Ir) -> Option<Dense> {
    if let Some(stored) = source::<Convert>(filter, ir) {
        return constant(stored, ir).filter(|values| values.element_type() == Type::int(8));
    }
    let floats = constant(filter, ir).filter(|values| values.element_type().is_f32())?;
    let distinct = floats.f64s().take(if floats.is_splat() { 1 } else { usize::MAX });
    agrees(distinct.clone().all(|value| f64::from(value as i8) == value), ir)?;
    Some(Dense::from_i64s(floats.ty().with_element(Type::int(8)), distinct.map(|value| i64::from(value as i8))))
}

/// Restates a product of an activation and a constant filter, whose output channels lie along `axis`.
/// Those of the result lie along `result_axis`. `attrs` are those of the new op.
fn compose_weighted(
    product: Op,
    difference: Op,
    [axis, result_axis]: [i64; 2],
    attrs: &[NamedAttr],
    ir: &mut Ir,
) -> Rewrite {
    let input =
        Conversion::behind(product.operand(ir, 0), ir).filter(|_| product.result_type(ir).element().is_f32())?;
    let filter = stored_filter(product.operand(ir, 1), ir)?;
    let ending = Ending::after(product, difference.result(ir), ir)?;
    let channels = ending.merged_scales.len();
    require(filter.ty().dim(axis as usize)? == channels as i64)?;
    agrees(ending.merged_scales.is_splat() || ending.scale_axis == Some(result_axis), ir)?;
    let scales: Vec<f64> =
        ending.merged_scales.f64s().map(|merged| rounded(merged * input.inverse_scale, product, ir)).collect();
    let element = Quantized::per_axis(Storage::new(8, true), Type::f32(), &scales, &vec![0; channels], axis);
    let (filter_type, input_type) = (filter.ty().with_element(element.checked().ok()?.ty()), input.ty(product, ir)?);

    let lhs = input.restated(input_type, ir);
    let rhs = Constant::of(filter).result(filter_type).value(ir);
    let new = NewOp::new(product.def(ir)).operands([lhs, rhs]).attrs(attrs).result(ending.quantized).value(ir);
    let scaled = difference.users(ir).next()?;
    ending.replace(new, ir)?;
    erase_unused(&[scaled, difference, product], ir);
    Some(())
}

/// Erases those of `ops` that are unused when their turn comes, and then the conversions and calls that fed them.
fn erase_unused(ops: &[Op], ir: &mut Ir) {
    let mut pending: Vec<Op> = ops.iter().rev().copied().collect();
    while let Some(op) = pending.pop() {
        if op.is_erased(ir) || !op.users(ir).all(|user| user.is_trivially_dead(ir)) {
            continue;
        }
        for user in op.users(ir).collect::<Vec<_>>() {
            if !user.is_erased(ir) {
                ir.erase(user);
            }
        }
        let feeds = |source: &Op| {
            let quantizes = source.cast(ir).is_some_and(|call| Conversion::quantizing(call, ir).is_some());
            quantizes || source.is::<Convert>(ir) || source.is::<Subtract>(ir)
        };
        pending.extend(op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)).filter(feeds));
        ir.erase(op);
    }
}

/// The subtraction from `product`, and what it takes away.
fn correction(product: Op, ir: &Ir) -> Option<(Op, Value)> {
    let difference = product.result(ir).only_user::<Subtract>(ir)?;
    require(difference.lhs(ir) == product.result(ir))?;
    Some((*difference, difference.rhs(ir)))
}

/// `conv(q, filter) - conv(zero point, filter)` is a quantized convolution.
fn convolution(op: Convolution, ir: &mut Ir) -> Rewrite {
    let (difference, share) = correction(*op, ir)?;
    let other = ir.producer::<Convolution>(share)?;
    let zero_points = source::<Convert>(other.lhs(ir), ir)?;
    let zero_points = constant(source::<Reshape>(source::<BroadcastInDim>(zero_points, ir)?, ir)?, ir)?;
    let filter = |op: Convolution| stored_filter(op.rhs(ir), ir).map(Dense::attr);
    let is_share = is_all(zero_points, Conversion::behind(op.lhs(ir), ir)?.zero_point);
    agrees(is_share && other.attrs(ir) == op.attrs(ir) && filter(other) == filter(op), ir)?;
    let (axes, attrs) = (op.dimension_numbers(ir), op.attrs(ir).to_vec());
    compose_weighted(*op, difference, [axes.kernel_output_feature_dimension, axes.output_feature_dimension], &attrs, ir)
}

fn own_attrs(op: DotGeneral, ir: &Ir) -> Vec<NamedAttr> {
    let kept = ["dot_dimension_numbers", "precision_config"];
    kept.into_iter().filter_map(|name| Some(NamedAttr::new(name, op.attr(ir, name)?))).collect()
}

/// `dot(q, filter) - constant`, with the zero point's share in the constant, is a quantized product.
fn dot_with_weights(op: DotGeneral, ir: &mut Ir) -> Rewrite {
    let (difference, share) = correction(*op, ir)?;
    let shares = constant(source::<Convert>(skip::<BroadcastInDim>(share, ir), ir)?, ir)?;
    let rank = op.rhs(ir).ty(ir).rank()?;
    let [axis] = op.dot_dimension_numbers(ir).rhs_free_dimensions(rank)[..] else { return None };
    let result_axis = op.result_type(ir).rank()? as i64 - 1;
    let is_by_channel = shares.is_splat() || varying_axis(share, ir) == Some(result_axis);
    agrees(is_by_channel && is_share_of(op, axis as usize, shares, ir) == Some(true), ir)?;
    compose_weighted(*op, difference, [axis, result_axis], &own_attrs(op, ir), ir)
}

/// Whether `shares` has, for each channel along `axis` of the filter, the input's zero point times its weights' sum.
fn is_share_of(op: DotGeneral, axis: usize, shares: Dense, ir: &Ir) -> Option<bool> {
    let zero_point = Conversion::behind(op.lhs(ir), ir)?.zero_point;
    let filter = stored_filter(op.rhs(ir), ir)?;
    let (&channels, inner) = filter.ty().shape()?.get(axis..)?.split_first()?;
    let (run, mut sums) = (inner.iter().product::<i64>() as usize, vec![0i64; channels as usize]);
    filter.i64s().enumerate().for_each(|(at, weight)| sums[at / run % channels as usize] += weight);
    require(
        shares.has_ints() && !shares.is_empty() && op.dot_dimension_numbers(ir).rhs_batching_dimensions.is_empty(),
    )?;
    Some(sums.into_iter().zip(shares.i64s().cycle()).all(|(sum, share)| sum.checked_mul(zero_point) == Some(share)))
}

/// `dot(q1 - z1, q2 - z2)` in `i32` is a product of two quantized activations.
fn dot_of_activations(op: DotGeneral, ir: &mut Ir) -> Rewrite {
    let product = *op;
    let factor = |value| {
        let centered = ir.producer::<Subtract>(value)?;
        let center = constant(skip::<Convert>(source::<BroadcastInDim>(centered.rhs(ir), ir)?, ir), ir)?;
        let input = Conversion::behind(centered.lhs(ir), ir)?;
        agrees(is_all(center, input.zero_point), ir)?;
        centered.result_type(ir).element().is_int(32).then_some((input, input.ty(product, ir)?))
    };
    // StableHLO wants the right factor symmetric.
    let factors = [factor(op.lhs(ir))?, factor(op.rhs(ir)).filter(|(input, _)| input.zero_point == 0)?];
    let floats = product.result(ir).only_user::<Convert>(ir)?.op();
    let ending = Ending::after(product, floats.result(ir), ir)?;
    let inverse = factors[0].0.inverse_scale * factors[1].0.inverse_scale;
    agrees(ending.merged_scales.f64s().all(|merged| (merged * inverse - 1.0).abs() < 1e-4), ir)?;

    let [lhs, rhs] = factors.map(|(input, ty)| input.restated(ty, ir));
    let new = DotGeneral::new(lhs, rhs).attrs(own_attrs(op, ir)).result(ending.quantized).value(ir);
    let scaled = floats.users(ir).next()?;
    ending.replace(new, ir)?;
    erase_unused(&[scaled, floats, product], ir);
    Some(())
}
