//! TFLite's words for the steps of the shared patterns.

use relit_core_dialects::arith::Constant;
use relit_hlo_lowering::lower::Target;
use relit_hlo_lowering::lower::kit::{convert, int};
use relit_hlo_lowering::matchers::pool::Pool;
use relit_hlo_lowering::matchers::slide::Margin;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Padding};

pub struct Lite;

/// A list as `i32`, in which most ops take theirs.
pub fn narrowed(list: Value, ir: &mut Ir) -> Value {
    tfl::Cast::new(list).result(list.ty(ir).with_element(Type::i32())).value(ir)
}

pub fn padding_of(margin: Margin) -> Option<Padding> {
    match margin {
        Margin::Valid => Some(Padding::Valid),
        Margin::Same => Some(Padding::Same),
        Margin::Explicit => None,
    }
}

/// Describes the pool that takes the maximum or the average of each window of floats in NHWC layout.
pub fn pool_of(pool: &Pool) -> Option<NewOp> {
    let [_, down, across, _] = pool.slides[..] else { return None };
    require(pool.has_channels_last() && pool.ty.element().is_float())?;
    let padding = padding_of(Margin::of(&pool.slides))?;
    macro_rules! over_windows {
        ($kind:ty) => {{
            let new = <$kind>::new(pool.input).filter_height(down.window).filter_width(across.window);
            Some(new.stride_h(down.stride).stride_w(across.stride).padding(padding).untyped())
        }};
    }
    match pool.operator {
        BinaryOp::Max => over_windows!(tfl::MaxPool2D),
        BinaryOp::Add => over_windows!(tfl::AveragePool2D),
        _ => None,
    }
}

impl Target for Lite {
    type Const = Constant;
    type SizeConst = tfl::Const;
    type ArgMax = tfl::ArgMax;
    type ArgMin = tfl::ArgMin;
    type BroadcastTo = tfl::BroadcastTo;
    type ExpandDims = tfl::ExpandDims;
    type Range = tfl::Range;
    type SegmentProduct = tfl::UnsortedSegmentProd;
    type Select = tfl::SelectV2;
    type Shape = tfl::Shape;
    type Slice = tfl::Slice;
    type UpdateSlice = tfl::DynamicUpdateSlice;
    type Yield = tfl::Yield;

    const BROADCAST_RANK: usize = 4;
    const PAD_RANK: usize = 5;

    fn combine(operator: BinaryOp, a: Value, b: Value) -> NewOp {
        match operator {
            BinaryOp::Add => tfl::Add::new(a, b).untyped(),
            BinaryOp::Mul => tfl::Mul::new(a, b).untyped(),
            BinaryOp::Max => tfl::Maximum::new(a, b).untyped(),
            BinaryOp::Min => tfl::Minimum::new(a, b).untyped(),
            BinaryOp::FloorDiv => tfl::FloorDiv::new(a, b).untyped(),
            BinaryOp::FloorMod => tfl::FloorMod::new(a, b).untyped(),
            BinaryOp::And => tfl::LogicalAnd::new(a, b).untyped(),
            BinaryOp::Or => tfl::LogicalOr::new(a, b).untyped(),
            _ => unreachable!("no pattern combines with another operator"),
        }
    }

    fn reduce(operator: BinaryOp, input: Value, axes: Value) -> NewOp {
        match operator {
            BinaryOp::Add => tfl::Sum::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Mul => tfl::ReduceProd::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Max => tfl::ReduceMax::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Min => tfl::ReduceMin::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::And => tfl::ReduceAll::new(input, axes).keep_dims(false).untyped(),
            BinaryOp::Or => tfl::ReduceAny::new(input, axes).keep_dims(false).untyped(),
            _ => unreachable!("no pattern reduces with another operator"),
        }
    }

    fn axes(ir: &mut Ir, axes: &[i64]) -> Value {
        Constant::indices(ir, axes)
    }

    fn matmul(a: Value, b: Value) -> NewOp {
        tfl::BatchMatMul::new(a, b).adj_x(false).adj_y(false).asymmetric_quantize_inputs(false).untyped()
    }

    fn reshape(ir: &mut Ir, input: Value, sizes: Value) -> NewOp {
        tfl::Reshape::new(input, narrowed(sizes, ir)).untyped()
    }

    fn with_unit_axes(ir: &mut Ir, input: Value, shape: &[i64]) -> Value {
        tfl::Kit::reshape(ir, input, shape)
    }

    fn squeeze(input: Value) -> NewOp {
        tfl::Squeeze::new(input).squeeze_dims(&[0]).untyped()
    }

    fn concatenate(_: &mut Ir, parts: &[Value], axis: i64) -> NewOp {
        tfl::Concatenation::new(parts).axis(axis).untyped()
    }

    fn join_sizes(ir: &mut Ir, parts: &[Value]) -> NewOp {
        Lite::concatenate(ir, parts, 0)
    }

    fn pick_sizes(sizes: Value, positions: Value) -> NewOp {
        tfl::Gather::new(sizes, positions).axis(0).batch_dims(0).untyped()
    }

    fn pack(scalars: &[Value]) -> NewOp {
        tfl::Pack::new(scalars).axis(0).values_count(scalars.len() as i64).untyped()
    }

    fn strided_slice(ir: &mut Ir, input: Value, lists: [Value; 3]) -> NewOp {
        let [starts, limits, strides] = lists.map(|list| narrowed(tfl::within_i32(ir, list), ir));
        let new = tfl::StridedSlice::new(input, starts, limits, strides).offset(false);
        new.begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(0).untyped()
    }

    fn clamp_start(ir: &mut Ir, start: Value, zero: Value, last: i64) -> Value {
        let ty = zero.ty(ir);
        let last = int::<Constant>(ir, ty.element(), last);
        let raised = tfl::Maximum::new(zero, convert(ir, start, ty.element())).result(ty).value(ir);
        tfl::Minimum::new(last, raised).result(ty).value(ir)
    }

    fn range_up_to(ir: &mut Ir, sizes: Value, element: Type) -> [Value; 3] {
        let [start, step] = [0.0, 1.0].map(|number| Constant::scalar(ir, element, number));
        let length = convert(ir, sizes, element);
        [start, tfl::Kit::reshape(ir, length, &[]), step]
    }

    fn gather_nd(input: Value, indices: Value) -> NewOp {
        tfl::GatherNd::new(input, indices).untyped()
    }

    fn pad(ir: &Ir, input: Value, amounts: Value, filler: Value) -> NewOp {
        if filler.dense(ir).is_some_and(|number| number.bytes().iter().all(|&byte| byte == 0)) {
            tfl::Pad::new(input, amounts).untyped()
        } else {
            tfl::PadV2::new(input, amounts, filler).untyped()
        }
    }

    fn top_k(input: Value, count: Value) -> NewOp {
        tfl::TopKV2::new(input, count).untyped()
    }

    fn average_pool(sums: &Pool) -> Option<NewOp> {
        pool_of(sums)
    }
}
