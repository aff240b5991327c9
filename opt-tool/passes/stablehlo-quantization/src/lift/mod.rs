//! Moves each layer into a function of its own, which a `tf.XlaCallModule` calls, and says how it is to be quantized.

pub mod model;
mod spots;
pub mod tidy;

use relit_core_dialects::builtin::Module;
use relit_hlo::stablehlo::{Add, Clamp, Convolution, DotGeneral, Gather, Maximum};
use relit_layers::lifting::{Lifter, QUANTIZABLE, Spot};
use relit_layers::{Layer, METHOD, TRAIT};
use relit_rewrite::prelude::*;

use crate::calls::{self, ORIGINAL_NAME};

pub static PASS: Pass =
    pass!("tf-stablehlo-lift-quantizable-spots-as-functions", "Move each layer into a function of its own", run);
pub static WITH_SPECS: Pass<Options> = pass!(
    "stablehlo-test-lift-quantizable-spots-as-functions-with-quantization-specs",
    "Move each layer into a function of its own, and give it a method",
    run_with_specs
);

choices! {
    pub enum Specs {
        Empty = "empty",
        NoDots = "disable-all-dot-general",
        All = "static-range-ptq-to-all",
        ComputeHeavy = "static-range-ptq-to-compute-heavy",
    }
}

options! {
    pub struct Options {
        /// Which layers get which method
        quantization_specs: Specs,
    }
}

const STATIC_RANGE: &str = "static_range_ptq { }";

patterns! {
    static PATTERNS for Lifter = [lift_spot [Add, Clamp, Convolution, DotGeneral, Gather, Maximum]];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    lift_all(module, ir)
}

fn lift_all(module: Module, ir: &mut Ir) -> Verdict {
    let mut lifter = Lifter::new(module);
    lifter.hosts(ir).into_iter().try_for_each(|host| PATTERNS.with(&mut lifter).apply_greedily(ir, host))
}

fn run_with_specs(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lift_all(module, ir)?;
    for layer in module.walk::<Op>(ir).into_iter().filter_map(|op| Layer::of(op, ir)).collect::<Vec<_>>() {
        let is_dot = layer.find::<DotGeneral>(ir).is_some();
        let is_heavy = is_dot || layer.find::<Convolution>(ir).is_some() || layer.find::<Gather>(ir).is_some();
        let method = match cx.quantization_specs {
            _ if !layer.call.has_attr(ir, TRAIT) => continue,
            Specs::NoDots if is_dot => "no_quantization { }",
            Specs::ComputeHeavy if is_heavy => STATIC_RANGE,
            Specs::All => STATIC_RANGE,
            _ => continue,
        };
        ir.set_attr(layer.call, METHOD, method);
    }
    Ok(())
}

fn lift_spot(lifter: &mut Lifter, op: Op, ir: &mut Ir) -> Rewrite {
    // The regions of StableHLO's ops can hold no op of TensorFlow.
    require(op.ancestors(ir).all(|outer| outer.dialect_name(ir) != "stablehlo"))?;
    let spot = spots::product_ending_in(op, ir).or_else(|| spots::lone_op(op, ir))?;
    lift(lifter, &spot, ir).map(|_| ())
}

/// Replaces the last op of `spot` with a call.
fn lift(lifter: &mut Lifter, spot: &Spot, ir: &mut Ir) -> Option<Op> {
    require(spot.arguments.iter().chain(spot.last.results(ir)).all(|&value| calls::can_pass(value, ir)))?;
    let function = lifter.lift(spot, ir)?;
    let call = calls::new_call(function, &spot.arguments, &["CPU"], ir);
    let call = call.annotate(ORIGINAL_NAME, function.function().sym_name(ir)).annotate(TRAIT, QUANTIZABLE).insert(ir);
    ir.replace_with_op(spot.last, call);
    Some(*call)
}
