//! Quantizes a calibrated StableHLO model whose layers were lifted into composite functions, each called by a
//! `tf.XlaCallModule`. Values are first marked with their parameters. Then the layers, and the ops between them that
//! only move elements, take over the marked types. The marks that remain become StableHLO's casts.

mod bodies;
mod layers;
mod marks;
pub mod steps;

use relit_core_dialects::builtin::Module;
use relit_hlo::stablehlo::{
    BroadcastInDim, Concatenate, DynamicReshape, DynamicSlice, Gather, Maximum, Pad, ReduceWindow, Reshape, Select,
    Slice, Transpose,
};
use relit_layers::CASTS;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> =
    pass!("tf-stablehlo-quantize-composite-functions", "Quantize lifted StableHLO layers", run)
        .titled("QuantizeCompositeFunctionsPass");

options! {
    pub struct Options {
        /// A scale for each channel
        per_channel as "enable-per-channel-quantized-weight": bool = true,
        /// A layer that is only dequantized yields floats
        merge_fusion_with_dequantize: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    for function in module.walk(ir) {
        steps::mark_weights(function, ir);
        marks::add(function, 8, cx.per_channel, ir)?;
    }
    layers::quantize(module, ir)?;
    for function in module.walk(ir) {
        marks::lower(function, ir)?;
    }
    layers::CALL_THE_REST.apply_greedily(ir, module)?;
    if cx.merge_fusion_with_dequantize {
        crate::merge_dequantize::merge(module, ir)?;
    }
    Ok(())
}

/// Whether the op only moves or picks elements, so that its operands and results share their parameters.
fn keeps_scales(op: Op, ir: &Ir) -> bool {
    let shaping = [BroadcastInDim::DEF, DynamicReshape::DEF, Reshape::DEF, Transpose::DEF, Concatenate::DEF, Pad::DEF];
    let picking = [DynamicSlice::DEF, Gather::DEF, Select::DEF, Slice::DEF];
    shaping.contains(&op.def(ir)) || picking.contains(&op.def(ir)) || op.is::<ReduceWindow>(ir) && takes_maximum(op, ir)
}

/// Whether a `reduce_window` is a max pool.
pub(crate) fn takes_maximum(op: Op, ir: &Ir) -> bool {
    let body = op.region(ir, 0);
    let (&[a, b], Some(&[result])) = (body.args(ir), body.terminator(ir).map(|exit| exit.operands(ir))) else {
        return false;
    };
    ir.producer::<Maximum>(result).is_some_and(|it| it.operands(ir) == [a, b] || it.operands(ir) == [b, a])
}
