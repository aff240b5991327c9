//! Replaces quantized tensors with the integers that they store, and their ops with arithmetic on those.
//! An op without an integer form computes in floats.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::refine::leaves;
use relit_hlo::stablehlo::{self, *};
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;

use super::arithmetic::{self, stored_type};
use super::{products, qdq};

pub static PASS: Pass = pass!("stablehlo-legalize-quant-to-math", "Compute with quantized tensors as integers", run);

patterns! {
    static PATTERNS = [
        arithmetic::quantize,
        arithmetic::dequantize,
        arithmetic::add,
        products::hybrid [Convolution, Dot, DotGeneral],
        products::convolution,
        products::dot [Dot, DotGeneral],
        constant,
        on_one_scale [Maximum, Minimum, ReduceWindow, Select],
        Converter::convert_types [
            BitcastConvert, BroadcastInDim, Composite, Concatenate, DynamicBroadcastInDim, DynamicReshape,
            DynamicSlice, Gather, GetDimensionSize, Pad, Reshape, Slice, Transpose, stablehlo::Return, func::Call,
            func::Return,
        ],
        Converter::convert_signature,
        qdq::decompose,
    ];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_legal = |op: Op, ir: &Ir| {
        let types = match op.cast::<Function>(ir) {
            Some(function) => [function.inputs(ir), function.outputs(ir)].concat(),
            None => leaves(&[op.operand_types(ir), op.result_types(ir)].concat()),
        };
        types.into_iter().all(|ty| stored_type(ty) == ty)
    };
    Conversion::new(|op, ir| is_legal(op, ir).into()).with_types(stored_type).apply(ir, module, &PATTERNS)
}

fn constant(op: Constant, ir: &mut Ir) -> Rewrite {
    let ty = stored_type(op.result_type(ir));
    let stored = op.constant(ir)?.as_dense().filter(|it| it.element_type().bit_width() == ty.element().bit_width())?;
    Constant::of(stored.with_type(ty)).result(ty).replace(op, ir)
}

/// Ops that compare or choose work on the stored integers, if all have one scale.
fn on_one_scale(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let arguments = op.regions(ir).iter().flat_map(|region| region.args(ir));
    let values = op.operands(ir).iter().chain(op.results(ir)).chain(arguments);
    let scales: Set<_> = values.filter_map(|value| Some(Quantized::of(value.ty(ir))?.ty())).collect();
    require(scales.len() == 1)?;
    Converter::convert_types(op, ir, converter)
}
