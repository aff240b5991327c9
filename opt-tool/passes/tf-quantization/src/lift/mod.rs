//! Moves each layer into a function of its own, and marks its call if the target can quantize it.

pub mod prepare;
pub mod units;

use relit_core_dialects::builtin::Module;
use relit_layers::lifting::{Lifter, QUANTIZABLE, Spot};
use relit_layers::{TRAIT, WEIGHTS};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use units::Unit;

use crate::kinds::{
    self, Activation, BATCH_MATMUL, CONV_3D, DEPTHWISE, EINSUM, GATHER, Kind, MATMUL, has_channels_last,
};
use crate::library::body::ATTR_MAP;
use crate::settings::{Mode, OpSet};
use crate::xla::Contraction;

pub static FUSED: Pass<Options> =
    pass!("quant-lift-quantizable-spots-as-functions", "Move each layer into a function of its own", lift_fused);
pub static WITH_WEIGHTS: Pass<WeightOptions> = pass!(
    "quant-lift-quantizable-spots-as-functions-drq",
    "Move each op with constant weights into a function of its own",
    lift_with_weights
);

options! {
    pub struct Options {
        /// The ops that the quantized model is to have
        target_opset: OpSet,
        /// The node with this name stays in floats
        skip_node: String = "test_opt_out",
    }
}

options! {
    pub struct WeightOptions {
        /// Whether activations are quantized while the model runs, or not at all
        quantization_method: Mode = Mode::DynamicRange,
        /// The ops that the quantized model is to have
        target_opset: OpSet,
        /// Weights with fewer elements stay floats
        min_num_elements_for_weights: i64,
    }
}

type Test = dyn Fn(Op, &Kind, &Ir) -> bool;

/// The rules of one of the two passes.
struct Lifting {
    lifter: Lifter,
    find: fn(Op, &Ir) -> Option<Spot>,
    /// Whether the product of a layer that stays in floats lists its attributes too.
    maps_all: bool,
    /// Given the product of a layer.
    is_quantizable: Box<Test>,
}

patterns! {
    static PATTERNS for Lifting = [lift_spot];
}

fn lift_all(mut lifting: Lifting, ir: &mut Ir) -> Verdict {
    lifting.lifter.hosts(ir).into_iter().try_for_each(|host| PATTERNS.with(&mut lifting).apply_greedily(ir, host))
}

fn lift_fused(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let (skipped, is_for_xla) = (Name::from(cx.skip_node.as_str()), cx.target_opset == OpSet::Xla);
    let is_quantizable = move |op: Op, kind: &Kind, ir: &Ir| {
        let is_skipped = Unit::find(op.location(ir)).is_some_and(|(unit, _)| unit.node == skipped);
        op.result_type(ir).element().is_f32()
            && !is_skipped
            && if is_for_xla { suits_xla(op, kind, ir) } else { *kind != GATHER }
    };
    lift_all(
        Lifting { lifter: Lifter::new(module), find: fused, maps_all: false, is_quantizable: Box::new(is_quantizable) },
        ir,
    )
}

fn lift_with_weights(module: Module, ir: &mut Ir, cx: &PassContext<WeightOptions>) -> Verdict {
    let (least, mode) = (cx.min_num_elements_for_weights, cx.quantization_method);
    let is_quantizable = move |op: Op, kind: &Kind, ir: &Ir| {
        let is_large = op.operand(ir, kind.weights()).ty(ir).element_count() >= Some(least);
        let has_dynamic_form = *kind != BATCH_MATMUL && *kind != CONV_3D;
        is_large && (has_dynamic_form || mode != Mode::DynamicRange)
    };
    let find = |op: Op, ir: &Ir| {
        let kind = Kind::of(op, ir).filter(|&kind| *kind != EINSUM)?;
        op.operand(ir, kind.weights()).constant(ir).map(|_| Spot::of(kind.name, op, ir))
    };
    lift_all(
        Lifting { lifter: Lifter::new(module), find, maps_all: true, is_quantizable: Box::new(is_quantizable) },
        ir,
    )
}

/// XLA's integer ops are slower for depthwise convolutions, and need to know some sizes.
fn suits_xla(op: Op, kind: &Kind, ir: &Ir) -> bool {
    const LEAST_TABLE: i64 = 1024;
    let (input, weights) = (op.operand(ir, 0).ty(ir), op.operand(ir, WEIGHTS));
    let has_constant_weights = kinds::unmarked(weights, ir).constant(ir).is_some();
    match kind.channel_axis {
        Some(axis) => *kind != DEPTHWISE && has_constant_weights && input.dim(axis).is_some_and(|size| size != DYNAMIC),
        None if *kind == GATHER => input.element_count() >= Some(LEAST_TABLE),
        None if *kind == BATCH_MATMUL => {
            input.rank().is_some() && weights.ty(ir).rank().is_some() && has_constant_weights
        }
        None => has_constant_weights,
    }
}

/// The largest layer that ends in `op`.
fn fused(op: Op, ir: &Ir) -> Option<Spot> {
    if let Some(activation) = Activation::of(op, ir) {
        let before = op.operand(ir, 0).defining_op(ir)?;
        let spot = biased(before, ir).or_else(|| product(before, ir))?;
        return Some(spot.then(&activation.title().to_lowercase(), op, &[]));
    }
    let lookup = || op.cast::<tf::GatherV2>(ir)?.params(ir).constant(ir).map(|_| Spot::of(GATHER.name, op, ir));
    biased(op, ir).or_else(|| reshaped_and_biased(op, ir)).or_else(|| product(op, ir)).or_else(lookup)
}

fn product(op: Op, ir: &Ir) -> Option<Spot> {
    let kind = Kind::of(op, ir).filter(|&kind| *kind != GATHER)?;
    require(op.cast::<tf::Einsum>(ir).is_none_or(|op| Contraction::of_equation(op.equation(ir)).is_some()))?;
    Some(Spot::of(kind.name, op, ir))
}

fn biased(op: Op, ir: &Ir) -> Option<Spot> {
    let add = op.cast::<tf::BiasAdd>(ir).filter(|_| has_channels_last(op, ir))?;
    Some(product(add.value(ir).defining_op(ir)?, ir)?.then("bias", op, &[add.bias(ir)]))
}

fn reshaped_and_biased(op: Op, ir: &Ir) -> Option<Spot> {
    let add = op.cast::<tf::BiasAdd>(ir).filter(|_| has_channels_last(op, ir))?;
    let reshape = ir.producer::<tf::Reshape>(add.value(ir))?;
    let spot = Spot::of(MATMUL.name, *ir.producer::<tf::MatMul>(reshape.tensor(ir))?, ir);
    Some(spot.then("reshape", *reshape, &[]).then("bias", op, &[add.bias(ir), reshape.shape(ir)]))
}

fn lift_spot(lifting: &mut Lifting, op: Op, ir: &mut Ir) -> Rewrite {
    let spot = (lifting.find)(op, ir)?;
    let ops = spot.ops(ir);
    let (product, kind) = ops.iter().find_map(|&op| Some((op, Kind::of(op, ir)?)))?;
    let is_quantizable = (lifting.is_quantizable)(product, kind, ir);
    let function = lifting.lifter.lift(&spot, ir)?;

    let mut call = tf::edit::partitioned_call(Attr::symbol(function.function().sym_name(ir)), &spot.arguments);
    if is_quantizable {
        call = call.annotate(TRAIT, QUANTIZABLE);
    }
    if is_quantizable || lifting.maps_all {
        let copy = function.children(ir).find(|op| op.def(ir) == kind.def)?;
        let own = kind.attrs.iter().enumerate().filter(|(_, name)| copy.has_attr(ir, name));
        let own = own.map(|(index, name)| format!("{index}:{name}"));
        let map: Vec<String> = copy.read::<&str>(ir, ATTR_MAP).map(str::to_owned).into_iter().chain(own).collect();
        ir.set_attr(copy, ATTR_MAP, map.join(",").as_str());
    }
    let unit = ops.iter().find_map(|op| Unit::find(op.location(ir)));
    call.given(unit, |call, (_, location)| call.at(location)).replace(op, ir)
}
