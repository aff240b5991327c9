//! Identities of arithmetic and logic.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

relit_ir::include_rules!("optimize/algebra");

/// `None` unless each reciprocal is a normal `f32`, and so as precise as the divisor.
fn reciprocal(divisor: Dense) -> Option<Dense> {
    require(divisor.element_type().is_f32())?;
    let stored = divisor.f64s().take(if divisor.is_splat() { 1 } else { usize::MAX });
    let factors = stored.map(|number| 1.0 / number);
    factors.clone().all(|factor| (factor as f32).is_normal()).then(|| Dense::from_f64s(divisor.ty(), factors))
}
