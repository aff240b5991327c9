//! TensorFlow's words for the steps of the shared patterns.

use relit_core_dialects::arith;
use relit_hlo_lowering::lower::Target;
use relit_hlo_lowering::lower::kit::{convert, int};
use relit_hlo_lowering::matchers::pool::Pool;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Const};

pub struct TensorFlow;

impl Target for TensorFlow {
    type Const = Const;
    type SizeConst = Const;
    type ArgMax = tf::ArgMax;
    type ArgMin = tf::ArgMin;
    type BroadcastTo = tf::BroadcastTo;
    type ExpandDims = tf::ExpandDims;
    type Range = tf::Range;
    type SegmentProduct = tf::UnsortedSegmentProd;
    type Select = tf::SelectV2;
    type Shape = tf::Shape;
    type Slice = tf::Slice;
    type UpdateSlice = tf::XlaDynamicUpdateSlice;
    type Yield = tf::Yield;

    const BROADCAST_RANK: usize = 5;
    const PAD_RANK: usize = 8;

    fn combine(operator: BinaryOp, a: Value, b: Value) -> NewOp {
        match operator {
            BinaryOp::Add => tf::Add::new(a, b).untyped(),
            BinaryOp::Mul => tf::Mul::new(a, b).untyped(),
            BinaryOp::Max => tf::Maximum::new(a, b).untyped(),
            BinaryOp::Min => tf::Minimum::new(a, b).untyped(),
            BinaryOp::FloorDiv => tf::FloorDiv::new(a, b).untyped(),
            BinaryOp::FloorMod => tf::FloorMod::new(a, b).untyped(),
            BinaryOp::And => tf::LogicalAnd::new(a, b).untyped(),
            BinaryOp::Or => tf::LogicalOr::new(a, b).untyped(),
            _ => unreachable!("no pattern combines with another operator"),
        }
    }

    fn reduce(operator: BinaryOp, input: Value, axes: Value) -> NewOp {
        match operator {
            BinaryOp::Add => tf::Sum::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Mul => tf::Prod::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Max => tf::Max::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Min => tf::Min::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::And => tf::All::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Or => tf::Any::new(input, axes).keep_dims(false).untyped(),
            _ => unreachable!("no pattern reduces with another operator"),
        }
    }

    fn axes(ir: &mut Ir, axes: &[i64]) -> Value {
        Const::i64s(ir, axes)
    }

    fn matmul(a: Value, b: Value) -> NewOp {
        tf::BatchMatMulV3::new(a, b).adj_x(false).adj_y(false).grad_x(false).grad_y(false).untyped()
    }

    fn reshape(_: &mut Ir, input: Value, sizes: Value) -> NewOp {
        tf::Reshape::new(input, sizes).untyped()
    }

    fn with_unit_axes(ir: &mut Ir, input: Value, shape: &[i64]) -> Value {
        tf::Reshape::new(input, arith::Constant::i64s(ir, shape)).result(input.ty(ir).with_shape(shape)).value(ir)
    }

    fn squeeze(input: Value) -> NewOp {
        tf::Squeeze::new(input).squeeze_dims(&[0]).untyped()
    }

    fn concatenate(ir: &mut Ir, parts: &[Value], axis: i64) -> NewOp {
        tf::ConcatV2::new(parts, int::<Const>(ir, Type::i32(), axis)).untyped()
    }

    fn join_sizes(ir: &mut Ir, parts: &[Value]) -> NewOp {
        tf::Concat::new(int::<Const>(ir, Type::i32(), 0), parts).untyped()
    }

    fn pick_sizes(sizes: Value, positions: Value) -> NewOp {
        tf::Gather::new(sizes, positions).validate_indices(true).untyped()
    }

    fn pack(scalars: &[Value]) -> NewOp {
        tf::Pack::new(scalars).axis(0).untyped()
    }

    fn strided_slice(_: &mut Ir, input: Value, [starts, limits, strides]: [Value; 3]) -> NewOp {
        let new = tf::StridedSlice::new(input, starts, limits, strides);
        new.begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(0).untyped()
    }

    fn clamp_start(ir: &mut Ir, start: Value, zero: Value, last: i64) -> Value {
        let ty = zero.ty(ir);
        let signed = tf::Cast::new(start).truncate(false).result(ty).value(ir);
        let lowered = tf::Minimum::new(signed, int::<Const>(ir, ty.element(), last)).result(ty).value(ir);
        tf::Maximum::new(lowered, zero).result(ty).value(ir)
    }

    fn range_up_to(ir: &mut Ir, sizes: Value, element: Type) -> [Value; 3] {
        let length = convert(ir, sizes, element);
        let length = tf::Reshape::new(length, Const::indices(ir, &[])).result(Type::tensor(&[], element)).value(ir);
        [Const::scalar(ir, element, 0.0), length, Const::scalar(ir, element, 1.0)]
    }

    fn gather_nd(input: Value, indices: Value) -> NewOp {
        tf::GatherNd::new(input, indices).bad_indices_policy("").untyped()
    }

    fn pad(_: &Ir, input: Value, amounts: Value, filler: Value) -> NewOp {
        tf::PadV2::new(input, amounts, filler).untyped()
    }

    fn top_k(input: Value, count: Value) -> NewOp {
        tf::TopKV2::new(input, count).sorted(true).untyped()
    }

    fn average_pool(sums: &Pool) -> Option<NewOp> {
        crate::pools::pool_of(sums)
    }
}
