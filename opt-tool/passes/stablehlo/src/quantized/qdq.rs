//! An op on quantized tensors means dequantizing, the op on floats, and quantizing. These passes go each way.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_eval::OnRealValues;
use relit_hlo::stablehlo::{DynamicIota, Iota, IsFinite, UniformDequantize, UniformQuantize};
use relit_hlo::twins;
use relit_rewrite::prelude::*;

pub static DECOMPOSE: Pass =
    pass!("stablehlo-legalize-quantized-op-to-qdq", "Compute with quantized tensors in floats", decompose_all);

pub static COMPOSE: Pass =
    pass!("stablehlo-legalize-qdq-to-quantized-op", "Merge ops with the quantization around them", compose_all);

patterns! {
    static DECOMPOSITION = [decompose];
}

patterns! {
    static COMPOSITION = [compose];
}

fn decompose_all(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&DECOMPOSITION).apply_greedily(ir, function)
}

fn compose_all(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&COMPOSITION).apply_greedily(ir, function)
}

/// Whether the specification defines an op on quantized tensors by the real numbers of its operands.
fn computes_on_reals(op: Op, ir: &Ir) -> bool {
    let others = [UniformQuantize::DEF, UniformDequantize::DEF, IsFinite::DEF, Iota::DEF, DynamicIota::DEF];
    twins::is_stablehlo(op, ir) && op.interface::<OnRealValues>(ir).is_some() && !others.contains(&op.def(ir))
}

fn is_quantized(value: &Value, ir: &Ir) -> bool {
    Quantized::of(value.ty(ir)).is_some()
}

pub fn decompose(op: Op, ir: &mut Ir) -> Rewrite {
    require(op.operands(ir).iter().chain(op.results(ir)).any(|it| is_quantized(it, ir)) && computes_on_reals(op, ir))?;
    let mut operands = op.operands(ir).to_vec();
    for operand in &mut operands {
        if is_quantized(operand, ir) {
            *operand = UniformDequantize::new(*operand).value(ir);
        }
    }
    let types = op.result_types(ir);
    let real_types: Vec<_> = types.iter().map(|&ty| Quantized::to_expressed_type(ty).unwrap_or(ty)).collect();
    let real = NewOp::new(op.def(ir)).operands(operands).attrs(op.attrs(ir)).results(real_types).insert(ir);
    let mut results = real.results(ir).to_vec();
    for (result, ty) in results.iter_mut().zip(types) {
        if result.ty(ir) != ty {
            *result = UniformQuantize::new(*result).result(ty).value(ir);
        }
    }
    ir.replace(op, results)
}

/// An op between dequantized operands and a quantized result takes those itself, if it can.
fn compose(quantize: UniformQuantize, ir: &mut Ir) -> Rewrite {
    let op = quantize.operand(ir).defining_op(ir).filter(|&op| twins::is_stablehlo(op, ir) && op.is_effect_free(ir))?;
    require(op.regions(ir).is_empty() && op.results(ir).len() == 1 && !op.operands(ir).is_empty())?;
    let source = |&operand: &Value| Some(ir.producer::<UniformDequantize>(operand)?.operand(ir));
    let operands = op.operands(ir).iter().map(source).collect::<Option<Vec<_>>>()?;
    // An op that only moves elements cannot give them another scale.
    let keeps_scale = operands.iter().all(|operand| operand.ty(ir).element() == quantize.result_type(ir).element());
    require(computes_on_reals(op, ir) || keeps_scale)?;
    let composed = NewOp::new(op.def(ir)).operands(operands).attrs(op.attrs(ir)).at(op.location(ir));
    relit_hlo::simplify::dynamic::replace_if_valid(quantize, composed, ir)
}
