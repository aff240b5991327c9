//! Clears up after quantization: the function takes and returns quantized values, the casts that no op came to use go,
//! as do unused recurrent ops, and quantized constants are rearranged.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::Severity;
use relit_quantization::rules::{is_state, keeps_scales};
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::{FixedOutputRange, KernelOperands};
use relit_tflite_dialects::tfl::{Dequantize, QConst, QuantizableResult, Quantize, Reshape, Transpose};

use super::apply::leaves_float_twins;
use super::remove_qdq::{drop_volatile_casts, expand_volatile_constant};
use super::{CASTS, CustomOps, quantized, returned_operands, take_quantized};

pub static PASS: Pass<Options> =
    pass!("tfl-post-quantize", "Clear up after quantization", run).titled("PostQuantizePass");

options! {
    pub struct Options {
        /// The function goes on taking and returning floats
        emit_quant_adaptor_ops: bool,
        /// Which custom ops may go when unused, as in MyOp=true,Other=false
        without_effects as "enable-no-side-effect": String,
    }
}

patterns! {
    static DROP_UNUSED for CustomOps<bool> = [absorb_requantize, drop_unused];
}

patterns! {
    static TIDY = [absorb_requantize, expand_volatile_constant, transpose_constant, reshape_constant];
}

patterns! {
    static IN_ENTRY = [drop_inner_volatile_casts, ..TIDY];
}

patterns! {
    static IN_CALLEE = [drop_volatile_casts, ..TIDY];
}

/// `root` is a function, or has functions in it.
fn run(root: Op, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut without_effects =
        CustomOps::parse("enable-no-side-effect", &cx.without_effects, root.location(ir), |text| text.parse().ok())?;
    let scope = if root.is::<Func>(ir) { root.parent(ir).unwrap_or(root) } else { root };
    let called: Set<Function> = scope.walk::<Op>(ir).into_iter().flat_map(|op| referenced_functions(ir, op)).collect();
    for function in root.walk::<Func>(ir).into_iter().map(Func::function) {
        DROP_UNUSED.with(&mut without_effects).apply_greedily(ir, function)?;
        // A function that others call goes on taking and giving what they pass and expect.
        let is_entry = !called.contains(&function);
        if is_entry && !cx.emit_quant_adaptor_ops {
            quantize_signature(function, ir);
        }
        (if is_entry { &IN_ENTRY } else { &IN_CALLEE }).apply_greedily(ir, function)?;
    }
    Ok(())
}

/// Recurrent and custom ops go when they are unused and have no effects that count.
fn drop_unused(without_effects: &CustomOps<bool>, op: Op, ir: &mut Ir) -> Rewrite {
    require((has_private_states(op, ir) || without_effects.get(op, ir) == Some(&true)) && op.is_unused(ir))?;
    ir.erase(op)
}

/// Whether it is a recurrent op whose effects no other op sees.
fn has_private_states(op: Op, ir: &Ir) -> bool {
    let is_private = |(index, state): (usize, &Value)| !is_state(op, index, ir) || state.has_one_use(ir);
    op.interface::<KernelOperands>(ir).is_some()
        && (op.operands(ir).iter().enumerate().all(is_private) || leaves_float_twins(ir))
}

fn quantize_signature(function: Function, ir: &mut Ir) {
    for argument in function.args(ir).to_vec() {
        if let Some(cast) = CASTS.only_quantized(argument, ir).and_then(|value| value.defining_op(ir)) {
            take_quantized(argument, cast, ir);
        }
    }
    for returned in returned_operands(function, ir) {
        let floats = returned.value(ir);
        if let Some((cast, source)) = floats.defining_op(ir).zip(CASTS.source(floats, ir))
            && floats.has_one_use(ir)
        {
            ir.replace(cast, [source]);
        }
    }
    function.update_signature(ir);
}

/// An op that is free to choose its result's parameters takes those that the result is requantized to.
fn absorb_requantize(cast: Quantize, ir: &mut Ir) -> Rewrite {
    require(upstream_fault!(
        ir,
        "absorbed-requantize",
        "an op's own result type is dropped, with its clipping and rounding"
    ))?;
    let input = cast.input(ir);
    require(quantized(input, ir).is_some() && input.has_one_use(ir))?;
    let op = input.defining_op(ir).filter(|op| op.is::<QuantizableResult>(ir))?;
    require(!keeps_scales(op, ir) && op.interface::<FixedOutputRange>(ir).is_none())?;
    let message = format!("'{}' now yields the type that its result was requantized to", op.name(ir));
    ir.report(Diagnostic::new(Severity::Warning, cast.location(ir), message));
    ir.set_type(input, cast.result_type(ir));
    ir.replace(cast, [input])
}

/// The casts at the function's edges stay, since they say how its inputs and outputs would be quantized.
fn drop_inner_volatile_casts(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    ir.producer::<Quantize>(cast.input(ir))?.input(ir).defining_op(ir)?;
    let is_returned = cast.result(ir).only_use(ir).is_some_and(|only| only.user(ir).has(ir, Flags::TERMINATOR));
    if is_returned { None } else { drop_volatile_casts(cast, ir) }
}

/// The constant `input` of an op that gives the quantized type `ty`.
fn stored_values(input: Value, ty: Type, ir: &Ir) -> Option<Dense> {
    Quantized::of(ty)?;
    ir.producer::<QConst>(input)?.value(ir).as_dense()
}

/// A transposed quantized constant is a constant.
fn transpose_constant(op: Transpose, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    let values = stored_values(op.input(ir), ty, ir)?;
    let axes: Vec<usize> = op.perm(ir).ints(ir)?.into_iter().map(|axis| axis.try_into().ok()).collect::<Option<_>>()?;
    let moved = Dense::from_tensor(values.tensor()?.transpose(&axes)?, values.ty())?;
    require(ty.shape() == moved.ty().shape())?;
    QConst::of(ty, moved).replace(op, ir)
}

/// A reshaped quantized constant is a constant.
fn reshape_constant(op: Reshape, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    let values = stored_values(op.input(ir), ty, ir)?;
    require(ty.element_count() == values.ty().element_count())?;
    QConst::of(ty, values.with_type(values.ty().with_shape(ty.static_shape()?))).replace(op, ir)
}
