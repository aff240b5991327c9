//! Guessing how much work a TensorFlow op is, from the sizes of its tensors. The runtime uses it to fill its threads.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

/// These touch no elements, or only a few.
const CHEAP: &[&str] = &[
    "tf.Const",
    "tf.ExpandDims",
    "tf.Rank",
    "tf.Reshape",
    "tf.Shape",
    "tf.ShapeN",
    "tf.Size",
    "tf.Squeeze",
    "tf.StridedSlice",
    "tf.VarHandleOp",
    "tf.VariableShape",
];
/// How the names start of the ops that look rows up: they do work for each element that they give, however large
/// their operands are.
const SIZED_BY_RESULT: &[&str] = &["tf.Gather", "tf.ResourceGather", "tf.SparseSegment"];
/// The cost of finding one key in a table, and how many times more a string takes.
const LOOKUP: (i64, i64) = (8, 16);

/// The costs of the ops of one function.
#[derive(Clone, Copy)]
pub struct Costs {
    /// The size of its largest argument, which stands in wherever a size is unknown.
    typical_size: i64,
}

/// An unknown dimension counts as 1.
fn ranked_size(ty: Type) -> Option<i64> {
    Some(ty.shape()?.iter().fold(1, |size: i64, &dim| size.saturating_mul(dim.max(1))))
}

impl Costs {
    pub fn of(function: Function, ir: &Ir) -> Costs {
        Costs { typical_size: function.inputs(ir).iter().filter_map(|&ty| ranked_size(ty)).max().unwrap_or(1) }
    }

    /// By default an op costs 1, and 1 more for each element of each operand.
    pub fn get(self, op: Op, ir: &Ir) -> i64 {
        let size = |value: Value| ranked_size(value.ty(ir)).unwrap_or(self.typical_size);
        if op.is::<tf::LookupTableFind>(ir) || op.is::<tf::LookupTableFindV2>(ir) {
            let keys = tf::LookupTableFindV2::wrap(op).keys(ir);
            let per_key = LOOKUP.0 * if tf_type::is_string(keys.ty(ir)) { LOOKUP.1 } else { 1 };
            return size(op.result(ir)).saturating_mul(per_key);
        }
        match op.name(ir) {
            _ if !tf::is_tf_op(op, ir) => self.typical_size,
            name if CHEAP.contains(&name) => 1,
            name if SIZED_BY_RESULT.iter().any(|start| name.starts_with(start)) => {
                op.results(ir).iter().fold(0, |cost, &result| cost.saturating_add(size(result)))
            }
            _ => op.operands(ir).iter().fold(1, |cost, &operand| cost.saturating_add(size(operand))),
        }
    }
}
