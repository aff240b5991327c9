//! Fuses and simplifies the ops of a float model. The files beside this one say how, by theme. The public ones are
//! passes of their own.

mod activations;
mod algebra;
pub mod batch_matmul;
pub mod broadcasts;
mod formulas;
mod indexing;
pub mod last;
mod layers;
mod products;
pub mod push_transposes;
mod reorder;
mod shapes;
mod weights;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("tfl-optimize", "Fuse and simplify the ops of a float model", run);

options! {
    pub struct Options {
        /// Canonicalize too
        enable_canonicalization: bool = true,
        /// Keep a product with a vector out of the weights of the layer after it, which then quantize better
        disable_fuse_mul_and_fc: bool,
    }
}

patterns! {
    static FIRST = [..products::RESHAPES, ..layers::RESHAPES, ..shapes::FIRST];
}

patterns! {
    static MAIN = [
        ..weights::OF_RESULTS,
        ..activations::RULES,
        ..formulas::PATTERNS,
        ..algebra::RULES,
        ..shapes::RULES,
        ..reorder::PATTERNS,
        ..products::RULES,
        products::transposed_operand,
        ..layers::RULES,
        ..indexing::RULES,
    ];
}

patterns! {
    static LAST = [..MAIN, ..weights::OF_SCALARS, ..layers::LAST, ..products::LAST, ..shapes::LAST, ..indexing::LAST];
}

/// Layers take in reshapes before those move past other ops. They take in the scalars before them only once the
/// formulas of activations, which have such scalars, are found.
fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let canonical = || cx.enable_canonicalization.then_some(Canonicalization::ALL);
    let factors = || (!cx.disable_fuse_mul_and_fc).then_some(&weights::OF_INPUT_FACTORS);
    FIRST.apply_greedily(ir, function)?;
    ((&MAIN, factors()), canonical()).apply_greedily(ir, function)?;
    ((&LAST, factors()), canonical()).apply_greedily(ir, function)
}

/// Whether the constants in the formula that leads from `x` to the result of `op` leave the shape of `x` as it is.
fn keeps_shape(x: Value, op: impl View, ir: &Ir) -> bool {
    fn broadcasts_nothing(value: Value, x: Value, ir: &Ir) -> bool {
        if value.constant(ir).is_some() {
            return relit_ir::absorbs_broadcast(x.ty(ir), value.ty(ir));
        }
        let operands = value.defining_op(ir).map(|op| op.operands(ir)).unwrap_or_default();
        value == x || operands.iter().all(|&operand| broadcasts_nothing(operand, x, ir))
    }
    let result = op.op().result(ir);
    x.ty(ir) == result.ty(ir) && (x.ty(ir).has_static_shape() || broadcasts_nothing(result, x, ir))
}

/// The one number in a constant of floats.
fn uniform(value: Value, ir: &Ir) -> Option<f64> {
    value.dense(ir)?.splat_value()?.as_f64()
}

/// The result of an op that has no activation.
fn plain<V: View>(value: Value, ir: &Ir) -> Option<V> {
    use relit_tflite_dialects::tfl::{Activation, Fused};
    let activation = ir.producer::<Fused>(value).map(|op| op.fused_activation_function(ir));
    ir.producer(value).filter(|_| activation.is_none_or(|activation| activation == Activation::None))
}

/// An op like `op` at the cursor, on other operands.
fn remade(op: impl View, operands: impl AsRef<[Value]>, ir: &Ir) -> NewOp {
    NewOp::new(op.op().def(ir)).operands(operands).attrs(op.op().attrs(ir))
}
