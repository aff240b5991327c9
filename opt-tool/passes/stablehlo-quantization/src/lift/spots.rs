//! Which StableHLO ops make a layer: a product, then perhaps a constant bias, then perhaps `relu` or `relu6`.

use relit_core_dialects::shape::ShapeOf;
use relit_hlo::stablehlo::{
    Add, BroadcastInDim, Clamp, Constant, Convolution, DotGeneral, DynamicBroadcastInDim, Gather, Maximum,
};
use relit_layers::lifting::Spot;
use relit_rewrite::prelude::*;

/// A layer, and whether it broadcasts to sizes that are only known when it runs.
struct Found {
    spot: Spot,
    is_dynamic: bool,
}

/// The largest layer that ends in `op` and starts with a product.
pub fn product_ending_in(op: Op, ir: &Ir) -> Option<Spot> {
    let Found { mut spot, is_dynamic } = activated(op, ir).or_else(|| biased(op, ir)).or_else(|| product(op, ir))?;
    if is_dynamic {
        spot.name += "_dynamic";
    }
    Some(spot)
}

/// A sum, or a lookup in a constant table.
pub fn lone_op(op: Op, ir: &Ir) -> Option<Spot> {
    match op.cast::<Gather>(ir) {
        Some(gather) => ir.producer::<Constant>(gather.operand(ir)).map(|_| Spot::of("gather", op, ir)),
        None => op.is::<Add>(ir).then(|| Spot::of("add", op, ir)),
    }
}

fn product(op: Op, ir: &Ir) -> Option<Found> {
    let name = if op.is::<Convolution>(ir) { "conv" } else { op.is::<DotGeneral>(ir).then_some("dot_general")? };
    Some(Found { spot: Spot::of(name, op, ir), is_dynamic: false })
}

/// What `value` is broadcast from, if that is to the shape of `like`.
fn spread_like(value: Value, like: Value, ir: &Ir) -> Option<Value> {
    let broadcast = ir.producer::<DynamicBroadcastInDim>(value)?;
    require(ir.producer::<ShapeOf>(broadcast.output_dimensions(ir))?.arg(ir) == like)?;
    Some(broadcast.operand(ir))
}

fn biased(op: Op, ir: &Ir) -> Option<Found> {
    let add = op.cast::<Add>(ir)?;
    let (sums, addend) = (add.lhs(ir), add.rhs(ir));
    let spot = product(sums.defining_op(ir)?, ir)?.spot;
    let (step, bias, is_dynamic) = match (ir.producer::<BroadcastInDim>(addend), spread_like(addend, sums, ir)) {
        (Some(broadcast), _) => ("bias", broadcast.operand(ir), false),
        (_, Some(bias)) => ("bias", bias, true),
        _ => ("bias_same_shape", addend, false),
    };
    ir.producer::<Constant>(bias)?;
    Some(Found { spot: spot.then(step, op, &[bias]), is_dynamic })
}

fn activated(op: Op, ir: &Ir) -> Option<Found> {
    let is = |value: Value, number: f64| {
        let values = ir.producer::<Constant>(value).and_then(|_| value.dense(ir));
        values.is_some_and(|values| values.has_floats() && values.is_splat() && values.f64s().next() == Some(number))
    };
    let before = |input: Value| biased(input.defining_op(ir)?, ir).or_else(|| product(input.defining_op(ir)?, ir));
    if let Some(clamp) = op.cast::<Clamp>(ir) {
        require(is(clamp.min(ir), 0.0) && is(clamp.max(ir), 6.0))?;
        let found = before(clamp.operand(ir))?;
        return Some(Found { spot: found.spot.then("relu6", op, &[]), ..found });
    }
    let maximum = op.cast::<Maximum>(ir)?;
    let (found, spread) = (before(maximum.lhs(ir))?, spread_like(maximum.rhs(ir), maximum.lhs(ir), ir));
    let has_bias = found.spot.last.is::<Add>(ir);
    require(is(spread.unwrap_or(maximum.rhs(ir)), 0.0) && (!has_bias || found.is_dynamic == spread.is_some()))?;
    Some(Found { spot: found.spot.then("relu", op, &[]), is_dynamic: spread.is_some() })
}
