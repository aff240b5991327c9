//! Turns a quantized function into one that computes in floats, and converts only at its edges.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Const, Dequantize, QConst, Quantize};

use crate::tac::target::kernels;

/// Ops with regions stay as they are, since the types of their blocks would have to change too.
pub fn compute_in_floats(function: Func, ir: &mut Ir) {
    for op in kernels(function, ir) {
        if op.regions(ir).is_empty() {
            convert(op, ir);
        }
    }
    Patterns::new().with(skip_round_trip).with(dequantize_bias).apply_greedily(ir, function);
}

fn float_type(value: Value, ir: &Ir) -> Option<Type> {
    Quantized::of(value.ty(ir)).map(|_| value.ty(ir).with_element(Type::f32()))
}

fn convert(op: Op, ir: &mut Ir) {
    ir.cursor_before(op);
    for operand in op.operand_uses(ir) {
        let Some(ty) = float_type(operand.value(ir), ir) else { continue };
        let floats = Dequantize::build().operand(operand.value(ir)).result(ty).value(ir);
        ir.set_use(operand, floats);
    }
    ir.cursor_after(op);
    for result in op.results(ir).to_vec() {
        let (Some(floats), ty) = (float_type(result, ir), result.ty(ir)) else { continue };
        let quantize = Quantize::build().operand(result).attr("qtype", ty).result(ty).insert(ir);
        ir.replace_uses_if(result, quantize.result(ir), |it, ir| it.user(ir) != *quantize);
        ir.set_type(result, floats);
    }
}

/// Floats that are quantized only to be dequantized are used as they are.
fn skip_round_trip(op: Dequantize, ir: &mut Ir) -> Rewrite {
    let floats = ir.producer::<Quantize>(op.input(ir))?.input(ir);
    (floats.ty(ir) == op.result_type(ir)).then(|| ir.replace(op, [floats]))?
}

/// No kernel dequantizes 32 bits, so a constant bias is dequantized here.
fn dequantize_bias(op: Dequantize, ir: &mut Ir) -> Rewrite {
    let element = Quantized::of(op.input(ir).ty(ir)).filter(|it| it.width() >= 32 && it.is_uniform())?;
    let stored = ir.producer::<QConst>(op.input(ir))?.value(ir).as_dense().filter(|it| it.has_ints())?;
    let shape = op.result_type(ir).static_shape().filter(|&shape| Some(shape) == stored.ty().shape())?;
    let run: i64 = element.axis().map_or(Some(1), |axis| Some(shape.get(axis as usize + 1..)?.iter().product()))?;
    let channels: Vec<(f64, i64)> = element.scales().zip(element.zero_points()).collect();
    let floats = stored.i64s().enumerate().map(|(at, value)| {
        let (scale, zero_point) = channels[at / run as usize % channels.len()];
        (value as f64 - zero_point as f64) * scale
    });
    Const::of(Dense::from_f64s(op.result_type(ir), floats)).replace(op, ir)
}
