//! Quantizes a calibrated StableHLO model whose layers were lifted into composite functions, each called by a
//! `tf.XlaCallModule`. Values are first marked with their parameters. Then the layers, and the ops between them that
//! only move elements, take over the marked types. The marks that remain become StableHLO's casts.

mod bodies;
mod layers;
mod marks;
mod method;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{
    BroadcastInDim, Concatenate, DynamicReshape, DynamicSlice, Gather, Maximum, Pad, ReduceWindow, Reshape, Select,
    Slice, Transpose,
};
use relit_quantization::Casts;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-stablehlo-quantize-composite-functions", "Quantize lifted StableHLO layers", run)
    .titled("QuantizeCompositeFunctionsPass")
    .with_options(&[
        PassOption::flag("enable-per-channel-quantized-weight", true, "A scale for each channel"),
        PassOption::flag("merge-fusion-with-dequantize", false, "A layer that is only dequantized yields floats"),
    ]);

const CASTS: Casts = Casts::GENERIC;

fn run(module: Module, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let functions: Vec<Func> = module.walk(ir);
    for &function in &functions {
        marks::add(function, cx.flag("enable-per-channel-quantized-weight"), ir);
    }
    layers::quantize(module, ir)?;
    for function in module.walk(ir) {
        marks::lower(function, ir);
    }
    layers::call_the_rest(module, ir);
    if cx.flag("merge-fusion-with-dequantize") {
        crate::merge_dequantize::merge(module, ir);
    }
    Ok(())
}

/// Whether the op only moves or picks elements, so that its operands and results share their parameters.
fn keeps_scales(op: Op, ir: &Ir) -> bool {
    let shaping = [BroadcastInDim::DEF, DynamicReshape::DEF, Reshape::DEF, Transpose::DEF, Concatenate::DEF, Pad::DEF];
    let picking = [DynamicSlice::DEF, Gather::DEF, Select::DEF, Slice::DEF];
    let takes_maximum = || op.children(ir).all(|inner| inner.is::<Maximum>(ir) || inner.has(ir, Flags::TERMINATOR));
    shaping.contains(&op.def(ir)) || picking.contains(&op.def(ir)) || op.is::<ReduceWindow>(ir) && takes_maximum()
}
