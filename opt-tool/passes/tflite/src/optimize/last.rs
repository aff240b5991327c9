//! Saves ops in ways that must come after all fusing. A factor that went into a layer's weights could take them out of
//! the range of `f16`.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::activations::{LEAST_SQUARE, epsilon_of_norm};

pub static PASS: Pass = pass!("tfl-optimize-last", "Shorten normalizations and reductions after all fusing", run);

relit_ir::include_rules!("optimize/last");

/// Delegates reduce over no more axes.
const MOST_AXES: usize = 4;

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    RULES.apply_greedily(ir, function)
}

fn factor_for_norm(total: Value, x: Value, ir: &Ir) -> Option<f64> {
    let (epsilon, is_maximum) = epsilon_of_norm(total, x, ir)?;
    let factor = (f64::from(LEAST_SQUARE) / epsilon).sqrt();
    // A greater factor would overflow squares that were finite.
    (is_maximum && factor <= 1.0).then_some(factor)
}

/// If `to` is `from` without some axes of size 1: those, and the axes of `from` that `reduced` are in `to`.
fn axes_before_squeeze(from: &[i64], to: &[i64], reduced: &[i64]) -> Option<Vec<i64>> {
    let reduced = reduced.iter().map(|&axis| shape::axis(axis, to.len())).collect::<Option<Vec<_>>>()?;
    let (mut axes, mut next) = (Vec::new(), 0);
    for (axis, size) in (0..).zip(from) {
        let is_kept = to.get(next) == Some(size);
        require(is_kept || *size == 1)?;
        if !is_kept || reduced.contains(&next) {
            axes.push(axis);
        }
        next += usize::from(is_kept);
    }
    (next == to.len() && from.len() <= MOST_AXES).then_some(axes)
}
