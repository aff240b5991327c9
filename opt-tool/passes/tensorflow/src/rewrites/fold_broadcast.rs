//! Bypasses each `tf.BroadcastTo` whose user would broadcast to the same static shape by itself.

use relit_core_dialects::func::Func;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{BatchMatMulV2, BroadcastTo, Equality};

pub static PASS: Pass = pass!("tf-broadcast-fold", "Fold tf.BroadcastTo into ops that broadcast implicitly", run);

patterns! {
    static PATTERNS = [batch_product, elementwise];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// An elementwise op broadcasts all dimensions.
fn elementwise(op: Op, ir: &mut Ir) -> Rewrite {
    let is_strict_equality = op.cast::<Equality>(ir).is_some_and(|op| op.incompatible_shape_error(ir));
    require(is_strict_equality || op.has(ir, Flags::BROADCASTS))?;
    bypass(op, ir, shape::broadcast)
}

/// A batch matrix product broadcasts all dimensions but the last two.
fn batch_product(op: BatchMatMulV2, ir: &mut Ir) -> Rewrite {
    let [adj_x, adj_y] = [op.adj_x(ir), op.adj_y(ir)].map(usize::from);
    bypass(*op, ir, |x, y| {
        let ((x_batch, x), (y_batch, y)) = (x.split_last_chunk::<2>()?, y.split_last_chunk::<2>()?);
        let batch = shape::broadcast(x_batch, y_batch).filter(|_| x[1 - adj_x] == y[adj_y])?;
        Some([batch, vec![x[adj_x], y[1 - adj_y]]].concat())
    })
}

/// Bypasses the broadcasts of a binary op's operands as long as `result_shape` stays the same.
fn bypass(op: Op, ir: &mut Ir, result_shape: impl Fn(&[i64], &[i64]) -> Option<Vec<i64>>) -> Rewrite {
    let (&[x, y], &[result]) = (op.operands(ir), op.results(ir)) else { return None };
    let (mut operands, wanted) = ([x, y], result.ty(ir).static_shape()?);
    for side in 0..2 {
        let Some(broadcast) = ir.producer::<BroadcastTo>(operands[side]) else { continue };
        let mut direct = operands;
        direct[side] = broadcast.input(ir);
        if let [Some(x), Some(y)] = direct.map(|operand| operand.ty(ir).static_shape())
            && result_shape(x, y).as_deref() == Some(wanted)
        {
            operands = direct;
        }
    }
    (operands != [x, y]).then(|| ir.set_operands(op, operands))
}
