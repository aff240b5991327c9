//! Arithmetic, activations and reductions.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

use super::{bound, narrow};

relit_ir::include_rules!("legalize/math");

patterns! {
    pub static PATTERNS = [..RULES];
}

/// A constant without dimensions, with the elements of `like`.
fn number(ir: &mut Ir, like: Value, number: f64) -> Value {
    Constant::scalar(ir, like.ty(ir).element(), number)
}
