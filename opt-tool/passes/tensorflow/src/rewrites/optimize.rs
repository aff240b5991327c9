//! Cheaper forms of some chains of ops: a constant factor moves into a convolution's filter and bias, and a
//! broadcast moves after a reshape that does not raise its rank.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{
    self, AddV2, BiasAdd, BroadcastTo, Cast, Conv2D, DataFormat, FFT, Heir, Mul, RFFT, Reshape,
};

pub static PASS: Pass =
    pass!("tf-optimize", "Fold factors into convolutions, and simplify transforms and broadcasts", run);

patterns! {
    static PATTERNS = [scaled_convolution, scaled_bias, real_transform, reshaped_broadcast];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The shape of an `arith.constant` of `f32` that holds no infinity, which in a sum of products could make a NaN.
fn weights_shape(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    ir.producer::<arith::Constant>(value).filter(|_| value.ty(ir).element().is_f32())?;
    require(value.dense(ir).and_then(Dense::tensor).is_none_or(|all| all.all(|it| it.to_f64().is_finite())))?;
    value.ty(ir).shape()
}

/// `conv(x, filter) * k` is `conv(x, filter * k)`, if `k` varies only with the output channel.
fn scaled_convolution(op: Mul, ir: &mut Ir) -> Rewrite {
    let (factor, conv) = (op.y(ir), ir.producer::<Conv2D>(op.x(ir))?);
    let (factors, filter) = (weights_shape(factor, ir)?, weights_shape(conv.filter(ir), ir)?);
    let (last, leading) = factors.split_last().unwrap_or((&1, &[]));
    let is_per_channel =
        leading.len() < 4 && leading.iter().all(|&size| size == 1) && (*last == 1 || Some(last) == filter.last());
    require(is_per_channel && conv.data_format(ir) == DataFormat::Nhwc && op.x(ir).has_one_use(ir))?;
    let filter = Mul::new(conv.filter(ir), factor).value(ir);
    Conv2D::new(conv.input(ir), filter).inherit_with_defaults(conv, ir).replace(op, ir)
}

/// `(conv + bias) * k` is `conv * k + bias * k`, both of which can fold.
fn scaled_bias(op: Mul, ir: &mut Ir) -> Rewrite {
    let (factor, sum) = (op.y(ir), op.x(ir).defining_op(ir)?);
    let is_sum =
        sum.is::<AddV2>(ir) || sum.cast::<BiasAdd>(ir).is_some_and(|it| it.data_format(ir) == DataFormat::Nhwc);
    require(is_sum && op.x(ir).has_one_use(ir))?;
    let &[conv, bias] = sum.operands(ir) else { return None };
    ir.producer::<Conv2D>(conv)?;
    relit_ir::tensor::shape::broadcast(weights_shape(factor, ir)?, weights_shape(bias, ir)?)?;
    AddV2::new(Mul::new(conv, factor).value(ir), Mul::new(bias, factor).value(ir)).replace(op, ir)
}

/// Turns `tf.FFT` of real numbers that were cast to complex ones into `tf.RFFT` of their whole last dimension.
fn real_transform(op: FFT, ir: &mut Ir) -> Rewrite {
    let signal = ir.producer::<Cast>(op.input(ir))?.x(ir);
    let length = *signal.ty(ir).shape()?.last()?;
    require(i32::try_from(length).is_ok() && (RFFT::DEF.operands[0].constraint.accepts)(signal.ty(ir)))?;
    require(upstream_fault!(
        ir,
        "fft-to-rfft",
        "tf.FFT of real numbers becomes tf.RFFT, which gives only half the bins"
    ))?;
    RFFT::new(signal, arith::Constant::indices(ir, &[length])).replace(op, ir)
}

/// A reshape that only drops or adds dimensions of size 1 can come before the broadcast, if that does not raise its rank.
fn reshaped_broadcast(op: BroadcastTo, ir: &mut Ir) -> Rewrite {
    let reshape = op.result(ir).only_use(ir).filter(|only| only.index(ir) == 0)?.user(ir).cast::<Reshape>(ir)?;
    let (input, target) = (op.input(ir), reshape.result_type(ir).static_shape()?);
    let (narrow, wide) = (input.ty(ir).static_shape()?, op.result_type(ir).static_shape()?);
    let is_not_unit = |size: &&i64| **size != 1;
    require(target.len() <= narrow.len() && wide.iter().filter(is_not_unit).eq(target.iter().filter(is_not_unit)))?;

    let aligned = std::iter::repeat_n(&1, wide.len().checked_sub(narrow.len())?).chain(narrow);
    let mut sources = aligned.zip(wide).filter(|(_, size)| is_not_unit(size)).map(|(&source, _)| source);
    let shape: Vec<i64> =
        target.iter().map(|&size| if size == 1 { Some(1) } else { sources.next() }).collect::<Option<_>>()?;
    BroadcastTo::new(tf::Kit::reshape(ir, input, &shape), tf::Const::i64s(ir, target)).replace(reshape, ir)
}
