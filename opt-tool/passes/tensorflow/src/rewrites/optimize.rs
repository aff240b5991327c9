//! Cheaper forms of some chains of ops: a constant factor moves into a convolution's filter and bias, and a
//! broadcast moves after a reshape that does not raise its rank.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, AddV2, BiasAdd, BroadcastTo, Cast, Conv2D, FFT, Mul, RFFT, Reshape};

pub static PASS: Pass =
    pass!("tf-optimize", "Fold factors into convolutions, and simplify transforms and broadcasts", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let patterns = Patterns::new().with(scaled_convolution).with(scaled_bias).with(real_transform);
    patterns.with(reshaped_broadcast).apply_greedily(ir, function);
    Ok(())
}

/// The shape of an `arith.constant` of `f32` that holds no infinity, which in a sum of products could make a NaN.
fn weights_shape(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    ir.producer::<arith::Constant>(value).filter(|_| value.ty(ir).element().is_f32())?;
    require(value.dense(ir).and_then(Dense::tensor).is_none_or(|all| all.all(|it| it.to_f64().is_finite())))?;
    value.ty(ir).shape()
}

fn has_channels_last(op: Op, ir: &Ir) -> bool {
    matches!(op.read(ir, "data_format"), None | Some("NHWC"))
}

/// `conv(x, filter) * k` is `conv(x, filter * k)`, if `k` varies only with the output channel.
fn scaled_convolution(op: Mul, ir: &mut Ir) -> Rewrite {
    let (factor, conv) = (op.y(ir), ir.producer::<Conv2D>(op.x(ir))?);
    let (factors, filter) = (weights_shape(factor, ir)?, weights_shape(conv.filter(ir), ir)?);
    let (last, leading) = factors.split_last().unwrap_or((&1, &[]));
    let is_per_channel =
        leading.len() < 4 && leading.iter().all(|&size| size == 1) && (*last == 1 || Some(last) == filter.last());
    require(is_per_channel && has_channels_last(*conv, ir) && op.x(ir).has_one_use(ir))?;
    let filter = Mul::build().operands([conv.filter(ir), factor]).value(ir);
    Conv2D::build().operands([conv.input(ir), filter]).attrs(tf::attrs_with_defaults(*conv, ir)).replace(op, ir)
}

/// `(conv + bias) * k` is `conv * k + bias * k`, both of which can fold.
fn scaled_bias(op: Mul, ir: &mut Ir) -> Rewrite {
    let (factor, sum) = (op.y(ir), op.x(ir).defining_op(ir)?);
    require((sum.is::<AddV2>(ir) || sum.is::<BiasAdd>(ir)) && has_channels_last(sum, ir) && op.x(ir).has_one_use(ir))?;
    let (conv, bias) = (sum.operand(ir, 0), sum.operand(ir, 1));
    ir.producer::<Conv2D>(conv)?;
    relit_ir::tensor::shape::broadcast(weights_shape(factor, ir)?, weights_shape(bias, ir)?)?;
    let terms = [conv, bias].map(|term| Mul::build().operands([term, factor]).value(ir));
    AddV2::build().operands(terms).replace(op, ir)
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
    let length = Dense::int_vector(Type::i32(), &[length]);
    let length = arith::Constant::build().attr("value", length).result(length.ty()).value(ir);
    RFFT::build().operands([signal, length]).replace(op, ir)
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
    let sizes = tf::int_vector(ir, Type::i64(), &shape);
    let reshaped = Reshape::build().operands([input, sizes]).result(input.ty(ir).with_shape(&shape)).value(ir);
    let sizes = tf::int_vector(ir, Type::i64(), target);
    BroadcastTo::build().operands([reshaped, sizes]).replace(reshape, ir)
}
