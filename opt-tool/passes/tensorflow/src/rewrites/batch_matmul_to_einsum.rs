//! Writes each batch matrix product of known ranks as a `tf.Einsum`.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::Site;
use relit_tensorflow_dialects::tf::{BatchMatMul, BatchMatMulV2, BatchProduct, Einsum};
use relit_tf_lowering::batch_matmul::transposed_sides;

pub static PASS: Pass = pass!("tf-batch-matmul-to-tf-einsum", "Replace batch matrix products with tf.Einsum", run);

patterns! {
    static PATTERNS = [to_einsum [BatchMatMul, BatchMatMulV2]];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn to_einsum(op: Site<BatchProduct>) -> Rewrite {
    let ([x, y], [transpose_x, transpose_y]) = (op.operands(), transposed_sides(op)?);
    require(x.ty().rank()? >= 2 && y.ty().rank()? >= 2)?;
    let (left, right) = (if transpose_x { "km" } else { "mk" }, if transpose_y { "nk" } else { "kn" });
    let equation = format!("...{left},...{right}->...mn");
    op.replace_with(Einsum::new([*x, *y]).equation(equation))
}
