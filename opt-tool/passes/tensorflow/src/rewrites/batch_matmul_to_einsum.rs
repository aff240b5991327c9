//! Writes each batch matrix product of known ranks as a `tf.Einsum`.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{BatchMatMul, BatchMatMulV2, Einsum};

use crate::formula::{Site, with_rules};

pub static PASS: Pass = pass!("tf-batch-matmul-to-tf-einsum", "Replace batch matrix products with tf.Einsum", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let patterns = with_rules(Patterns::new(), &[(BatchMatMul::DEF, to_einsum), (BatchMatMulV2::DEF, to_einsum)]);
    patterns.apply_greedily(ir, function);
    Ok(())
}

/// Whether a batch product transposes its left and its right side. `None` if it also conjugates one.
pub(super) fn transposed_sides(op: Site) -> Option<[bool; 2]> {
    let sides = ["adj_x", "adj_y"].map(|flag| op.is_set(flag));
    (sides == [false; 2] || op.result_type().element().as_complex().is_none()).then_some(sides)
}

fn to_einsum(op: Site) -> Rewrite {
    let ([x, y], [transpose_x, transpose_y]) = (op.operands(), transposed_sides(op)?);
    require(x.ty().rank()? >= 2 && y.ty().rank()? >= 2)?;
    let (left, right) = (if transpose_x { "km" } else { "mk" }, if transpose_y { "nk" } else { "kn" });
    let equation = format!("...{left},...{right}->...mn");
    op.replace(op.make(Einsum::build().attr("equation", equation.as_str()).result(op.result_type()), &[x, y]))
}
