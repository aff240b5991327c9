//! The steps of quantizing composite functions, each as a pass.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::PatternSet;
use relit_rewrite::prelude::*;

use super::{layers, marks};

pub static MARK_WEIGHTS: Pass =
    pass!("tf-stablehlo-insert-weight-param", "Mark the weights of layers whose activations stay floats", weights);
pub static PREPARE: Pass<PrepareOptions> =
    pass!("tf-stablehlo-prepare-quantize", "Mark values with their scales and zero points", prepare);
pub static QUANTIZE: Pass = pass!("tf-stablehlo-quantize", "Quantize the layers between marks", quantize);
pub static FINISH: Pass =
    pass!("tf-stablehlo-post-quantize", "Drop unused marks, and turn the others into stablehlo's casts", finish);
pub static CALL: Pass =
    pass!("tf-stablehlo-xla-call-module-to-call", "Call the function of each tf.XlaCallModule directly", call);

options! {
    pub struct PrepareOptions {
        /// A scale for each channel
        per_channel as "enable-per-channel-quantized-weight": bool = true,
        /// The bits of an activation
        bit_width: i64 = 8,
    }
}

pub(super) fn mark_weights(function: Func, ir: &mut Ir) {
    for op in function.walk::<Op>(ir) {
        marks::mark_lone_weights(op, ir);
    }
}

fn weights(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    mark_weights(function, ir);
    None::<&PatternSet>.apply_greedily(ir, function)
}

fn prepare(module: Module, ir: &mut Ir, cx: &PassContext<PrepareOptions>) -> Verdict {
    ensure!(module, ir, (2..=16).contains(&cx.bit_width), "cannot have activations of {} bits", cx.bit_width);
    module.walk(ir).into_iter().try_for_each(|function| marks::add(function, cx.bit_width as u32, cx.per_channel, ir))
}

fn quantize(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    None::<&PatternSet>.apply_greedily(ir, module)?;
    layers::quantize(module, ir)?;
    None::<&PatternSet>.apply_greedily(ir, module)
}

fn finish(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    marks::lower(function, ir)
}

fn call(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    layers::CALL_THE_REST.apply_greedily(ir, module)
}
