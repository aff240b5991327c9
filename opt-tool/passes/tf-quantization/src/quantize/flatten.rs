//! Passes the weights of a depthwise convolution as `[H, W, 1, C * M]`, so that one axis has all its output channels.

use relit_core_dialects::arith;
use relit_core_dialects::builtin::Module;
use relit_layers::marks::TF_TO_ARITH;
use relit_layers::{Layer, TRAIT, WEIGHTS};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::Names;
use super::marks::kind_of;
use crate::kinds::DEPTHWISE;
use crate::settings::{Mode, OpSet};

pub static PASS: Pass<Options> = pass!("quant-preprocess-op", "Flatten the weights of depthwise convolutions", run);

options! {
    pub struct Options {
        /// What is quantized, and when the range of an activation is found
        quantization_method: Mode,
        /// The ops that the quantized model is to have
        target_opset: OpSet = OpSet::Uniform,
        /// A scale for each channel
        per_channel as "enable-per-channel-quantization": bool,
    }
}

patterns! {
    static PATTERNS for Names = [flatten];
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    flatten_all(module, cx.quantization_method, cx.target_opset, cx.per_channel, ir)
}

pub fn flatten_all(module: Module, mode: Mode, ops: OpSet, per_channel: bool, ir: &mut Ir) -> Verdict {
    let is_needed = ops == OpSet::Uniform || ops == OpSet::Xla && per_channel && mode == Mode::WeightOnly;
    let mut names = Names::new(module);
    for function in module.walk::<Function>(ir) {
        (&TF_TO_ARITH, is_needed.then(|| PATTERNS.with(&mut names))).apply_greedily(ir, function)?;
    }
    Ok(())
}

fn flatten(names: &mut Names, call: tf::PartitionedCall, ir: &mut Ir) -> Rewrite {
    require(kind_of(*call, ir) == Some(&DEPTHWISE) && call.has_attr(ir, TRAIT))?;
    let (layer, weights) = (Layer::of(*call, ir)?, call.args(ir).get(WEIGHTS)?.dense(ir)?);
    let &[height, width, channels, multiplier] = weights.ty().shape()? else { return None };
    require(channels != 1 && layer.function.function().args(ir).len() == call.args(ir).len())?;
    let flat = weights.ty().with_shape(&[height, width, 1, channels * multiplier]);
    let constant = arith::Constant::of(weights.with_type(flat)).value(ir);
    ir.set_operand(call, WEIGHTS, constant);

    let copy = names.copy(layer.function, ir).function();
    let argument = copy.args(ir)[WEIGHTS];
    ir.set_type(argument, flat);
    if !upstream_fault!(ir, "flat-depthwise", "a float depthwise convolution gets weights of the wrong shape") {
        let shaped = ir.at(Place::Start(copy.entry(ir)?), |ir| {
            tf::Kit::reshape(ir, argument, &[height, width, channels, multiplier])
        });
        ir.replace_uses_if(argument, shaped, |operand, ir| Some(operand.user(ir)) != shaped.defining_op(ir));
    }
    copy.update_signature(ir);
    call.set_f(ir, Attr::symbol(copy.sym_name(ir)));
    Some(())
}
