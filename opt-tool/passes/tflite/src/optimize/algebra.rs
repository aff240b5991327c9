//! Identities of arithmetic and logic.

use relit_core_dialects::arith::Constant;
use relit_ir::absorbs_broadcast;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::{keeps_shape, remade};

relit_ir::include_rules!("optimize/algebra");

/// Whether each reciprocal is a normal `f32`, and so as precise as the divisor.
fn has_precise_reciprocals(divisor: Dense) -> bool {
    let mut stored = divisor.f64s().take(if divisor.is_splat() { 1 } else { usize::MAX });
    divisor.element_type().is_f32() && stored.all(|number| ((1.0 / number) as f32).is_normal())
}

/// Whether `whole` has the type of the result of `op`, whatever `part` broadcasts.
fn absorbs(whole: Value, part: Value, op: impl View, ir: &Ir) -> bool {
    whole.ty(ir) == op.op().result_type(ir) && absorbs_broadcast(whole.ty(ir), part.ty(ir))
}

fn may_make_bool_zeros(ir: &Ir) -> bool {
    upstream_fault!(ir, "zeros-like-bools", "a comparison becomes tfl.zeros_like on bools, which has no kernel")
}
