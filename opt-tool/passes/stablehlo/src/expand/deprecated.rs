//! Replaces the ops that StableHLO has deprecated with the ones that stay.

use relit_core_dialects::func::Func;
use relit_hlo::DotDimensions;
use relit_hlo::broadcast::last_axes;
use relit_hlo::stablehlo::{self, *};
use relit_rewrite::conversion::Conversion;
use relit_rewrite::prelude::*;

use relit_hlo::types::dims;

pub static PASS: Pass<Options> = pass!("stablehlo-legalize-deprecated-ops", "Replace deprecated ops", run);

options! {
    pub struct Options {
        /// Fail at `map` and `rng`, which have no replacement
        fail_on_unused: bool = true,
    }
}

patterns! {
    static PATTERNS = [broadcast, create_token, cross_replica_sum, dot, unary_einsum];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let is_legal = |op: Op, ir: &Ir| {
        let is_doomed = op.is::<stablehlo::Map>(ir) || op.is::<Rng>(ir);
        !(cx.fail_on_unused && is_doomed || (&PATTERNS).may_match(op.def(ir)))
    };
    Conversion::new(|op, ir| is_legal(op, ir).into()).apply(ir, function, &PATTERNS)
}

fn broadcast(op: Broadcast, ir: &mut Ir) -> Rewrite {
    let (shape, operand) = (op.result_type(ir).static_shape()?, op.operand(ir));
    BroadcastInDim::new(operand)
        .broadcast_dimensions(&last_axes(dims(operand.ty(ir)).len(), shape.len()))
        .replace(op, ir)
}

fn create_token(op: CreateToken, ir: &mut Ir) -> Rewrite {
    AfterAll::new([]).replace(op, ir)
}

fn cross_replica_sum(op: CrossReplicaSum, ir: &mut Ir) -> Rewrite {
    let body = crate::sum_region(op.result_type(ir).element(), ir);
    AllReduce::new([op.operand(ir)]).inherit(op, ir).regions([body]).replace(op, ir)
}

/// The axes that a `dot` contracts.
pub fn dot_dimensions(lhs: Type) -> DotDimensions {
    let lhs_contracting_dimensions = vec![dims(lhs).len() as i64 - 1];
    DotDimensions { lhs_contracting_dimensions, rhs_contracting_dimensions: vec![0], ..DotDimensions::default() }
}

fn dot(op: Dot, ir: &mut Ir) -> Rewrite {
    let axes = dot_dimensions(op.lhs(ir).ty(ir));
    DotGeneral::new(op.lhs(ir), op.rhs(ir)).dot_dimension_numbers(&axes).inherit(op, ir).replace(op, ir)
}

/// The other factor is a 1 without dimensions.
fn unary_einsum(op: UnaryEinsum, ir: &mut Ir) -> Rewrite {
    let element = op.operand(ir).ty(ir).element();
    element.as_element()?;
    let (one, config) = (Constant::scalar(ir, element, 1.0), format!(",{}", op.einsum_config(ir)));
    Einsum::new(one, op.operand(ir)).einsum_config(config.as_str()).replace(op, ir)
}
