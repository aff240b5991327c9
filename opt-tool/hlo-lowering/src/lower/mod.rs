//! Patterns from `mhlo` to any [`Target`]. They may make simpler ops of `mhlo`, which are converted in their turn.

pub mod convolution;
pub mod elementwise;
pub mod gather;
pub mod kit;
pub mod movement;
pub mod products;
pub mod reductions;
pub mod regions;
pub mod slices;
pub mod sorts;

use relit_hlo::mhlo;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::conversion::{Conversion, Legality};
use relit_rewrite::prelude::*;

use crate::matchers::pool::Pool;
use crate::matchers::values::has_short_axes;

/// A dialect with TensorFlow's kind of ops. Those that have no attributes are named as types. A function describes an
/// op but for its type, after it has made the constants that the op needs.
pub trait Target {
    type Const: ConstantOp;
    /// The constants that go with the sizes of dynamic tensors.
    type SizeConst: ConstantOp;
    type ArgMax: OpKind;
    type ArgMin: OpKind;
    type BroadcastTo: OpKind;
    type ExpandDims: OpKind;
    type Range: OpKind;
    type SegmentProduct: OpKind;
    /// The choice that broadcasts.
    type Select: OpKind;
    type Shape: OpKind;
    type Slice: OpKind;
    type UpdateSlice: OpKind;
    type Yield: OpKind;

    /// The most axes of an elementwise op that broadcasts.
    const BROADCAST_RANK: usize;
    /// The most axes of a tensor that is padded.
    const PAD_RANK: usize;

    /// For `Add`, `Mul`, `Max`, `Min`, `FloorDiv` and `FloorMod`, and for `And` and `Or` of bools.
    fn combine(operator: BinaryOp, a: Value, b: Value) -> NewOp;

    /// For the first four of those, and the last two.
    fn reduce(operator: BinaryOp, input: Value, axes: Value) -> NewOp;

    /// The constant for the axes of a reduction.
    fn axes(ir: &mut Ir, axes: &[i64]) -> Value;

    fn matmul(a: Value, b: Value) -> NewOp;

    fn reshape(ir: &mut Ir, input: Value, sizes: Value) -> NewOp;

    /// Adds axes of size 1 before a broadcast.
    fn with_unit_axes(ir: &mut Ir, input: Value, shape: &[i64]) -> Value;

    /// Drops the first axis, which has the size 1.
    fn squeeze(input: Value) -> NewOp;

    fn concatenate(ir: &mut Ir, parts: &[Value], axis: i64) -> NewOp;

    /// Joins vectors of sizes.
    fn join_sizes(ir: &mut Ir, parts: &[Value]) -> NewOp;

    /// Picks from a vector of sizes.
    fn pick_sizes(sizes: Value, positions: Value) -> NewOp;

    /// Makes a vector of scalars.
    fn pack(scalars: &[Value]) -> NewOp;

    /// The lists are the starts, the limits and the strides, each of `i32` or `i64`.
    fn strided_slice(ir: &mut Ir, input: Value, lists: [Value; 3]) -> NewOp;

    /// The scalar `start` with the elements of `zero`, and between that and `last`.
    fn clamp_start(ir: &mut Ir, start: Value, zero: Value, last: i64) -> Value;

    /// The operands of a range from 0 up to the one entry of `sizes`.
    fn range_up_to(ir: &mut Ir, sizes: Value, element: Type) -> [Value; 3];

    fn gather_nd(input: Value, indices: Value) -> NewOp;

    fn pad(ir: &Ir, input: Value, amounts: Value, filler: Value) -> NewOp;

    fn top_k(input: Value, count: Value) -> NewOp;

    /// `None` if the target has no pool for these windows. It makes nothing.
    fn average_pool(sums: &Pool) -> Option<NewOp>;
}

/// The targets broadcast to no more axes.
const MOST_AXES: usize = 8;

/// Whether its tensors have few axes and no bounds, and have bools or numbers of the usual widths.
pub fn has_plain_types(op: Op, ir: &Ir) -> bool {
    let is_plain = |ty: Type| {
        let part = ty.element().as_complex().unwrap_or(ty.element());
        let is_usual = match part.bit_width() {
            Some(1 | 8) => part.is_integer(),
            Some(16 | 32 | 64) => part.is_integer() || part.is_float(),
            _ => false,
        };
        is_usual && ty.is_ranked_tensor() && ty.rank() <= Some(MOST_AXES) && ty.encoding().is_none()
    };
    op.operands(ir).iter().chain(op.results(ir)).all(|value| is_plain(value.ty(ir))) && has_short_axes(op, ir)
}

/// Whether it is an op of HLO to try patterns on. The body of a reduction, scatter or sort stays as HLO needs it.
fn is_source(op: Op, ir: &Ir) -> bool {
    let has_scalar_body = |op: Op| {
        op.def(ir).dialect == Some(&mhlo::DIALECT)
            && !(op.is::<mhlo::While>(ir) || op.is::<mhlo::If>(ir) || op.is::<mhlo::Case>(ir))
    };
    ["mhlo", "chlo"].contains(&op.dialect_name(ir)) && !op.ancestors(ir).any(has_scalar_body)
}

/// Converts what it can in `root`. `idioms` look at several ops, so they go first, from the last op up. Then `patterns`
/// convert one op at a time, and `finish` is tried on the ops that they made.
pub fn convert(
    ir: &mut Ir,
    root: impl View,
    idioms: impl Rewriter,
    patterns: impl Rewriter,
    finish: impl Rewriter,
) -> Verdict {
    let mut ops = root.op().walk::<Op>(ir);
    ops.retain(|&op| idioms.may_match(op.def(ir)) && is_source(op, ir));
    ops.reverse();
    idioms.only_where(has_plain_types).apply_to(ir, &ops)?;
    let first_new = ir.op_capacity();
    let legality = |op: Op, ir: &Ir| if is_source(op, ir) { Legality::Unknown } else { Legality::Legal };
    Conversion::new(legality).apply(ir, root, patterns.only_where(has_plain_types))?;
    let made: Vec<Op> = ir.ops_since(first_new).filter(|op| finish.may_match(op.def(ir))).collect();
    finish.apply_to(ir, &made)
}
