//! Brings a model into the form that lifting looks for: products with constant weights, each followed by at most one
//! `tf.BiasAdd`. What scales or shifts the channels afterwards, as a batch norm does, moves into those two.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::{BinaryOp, Tensor, UnaryOp};
use relit_layers::{CASTS, QuantizeCast, WEIGHTS};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::formula::Site;

use crate::kinds::{DEPTHWISE, EINSUM, GATHER, Kind, has_channels_last, weights_operand};
use crate::settings::{OpSet, Target};

pub static PASS: Pass<Target> = pass!("quant-prepare-lifting", "Fold batch norms and scalings into layers", run);

patterns! {
    static PATTERNS = [
        from_arith,
        skip_check [tf::CheckNumerics, tf::StopGradient],
        skip_identity,
        split_batch_norm,
        shift_channels [tf::AddV2, tf::Sub],
        scale_channels,
        fold_operands,
    ];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Target>) -> Verdict {
    // Only XLA has a quantized form of einsum.
    let einsum = (cx.target_opset != OpSet::Xla).then_some(&relit_tf_lowering::einsum::PATTERNS);
    (&PATTERNS, einsum).apply_greedily(ir, function)
}

pub fn from_arith(op: arith::Constant, ir: &mut Ir) -> Rewrite {
    require(tf::can_yield::<tf::Const>(op.result_type(ir)))?;
    tf::Const::of(op.value(ir)).replace(op, ir)
}

/// These matter only in training.
fn skip_check(op: Op, ir: &mut Ir) -> Rewrite {
    require(tf::can_stand_for(ir, op.result(ir), op.operand(ir, 0)))?;
    ir.replace(op, [op.operand(ir, 0)])
}

/// An identity that is returned gives its name to an output, so it stays.
pub fn skip_identity(op: tf::Identity, ir: &mut Ir) -> Rewrite {
    require(op.users(ir).all(|user| tf::is_tf_op(user, ir) && !user.has(ir, Flags::TERMINATOR)))?;
    require(!op.reads_reference(ir))?;
    skip_check(*op, ir)
}

/// `x * factor + (offset - mean * factor)`, where `factor` is `scale / sqrt(variance + epsilon)`.
fn split_batch_norm(op: Site<tf::FusedBatchNormV3>) -> Rewrite {
    let (epsilon, ty) = op.read(|op, ir| {
        require(!op.is_training(ir) && has_channels_last(*op, ir))?;
        require(op.results(ir)[1..].iter().all(|result| result.is_unused(ir)))?;
        Some((op.epsilon(ir), op.y(ir).ty(ir)))
    })?;
    let [x, scale, offset, mean, variance] = op.operands();
    require(x.element() == scale.element())?;
    // TensorFlow folds this in two steps, which rounds twice.
    let is_constant = op.read(|_, ir| variance.constant(ir).is_some());
    let padded = variance + epsilon;
    let factor = scale
        * if is_constant {
            padded.unary(tf::Sqrt::new).unary(tf::Reciprocal::new)
        } else {
            padded.unary(tf::Rsqrt::new)
        };
    let scaled = x * factor;
    let result = op.make(tf::AddV2::new(*scaled, *(offset - mean * factor)).result(ty));
    op.edit(|op, ir| {
        ir.replace_all_uses(op.y(ir), *result);
        ir.erase(op)
    })
}

/// A product, and the bias that is added to it.
struct Affine {
    product: Op,
    kind: &'static Kind,
    bias: Option<tf::BiasAdd>,
}

impl Affine {
    fn of(value: Value, ir: &Ir) -> Option<Affine> {
        let bias = ir.producer::<tf::BiasAdd>(value).filter(|add| has_channels_last(**add, ir));
        let product = bias.map_or(value, |add| add.value(ir)).defining_op(ir)?;
        Some(Affine { product, kind: Kind::of(product, ir).filter(|&kind| *kind != GATHER)?, bias })
    }

    /// The shape in which a number for each channel lines up with the weights.
    fn channel_shape(&self, ir: &Ir) -> Option<Vec<i64>> {
        let weights = self.product.operands(ir).get(WEIGHTS)?.ty(ir).static_shape()?;
        let &[.., rows, columns] = weights else { return None };
        let is_transposed = ["transpose_b", "adj_y"].iter().any(|name| self.product.read(ir, name) == Some(true));
        match self.kind {
            kind if *kind == EINSUM => None,
            kind if *kind == DEPTHWISE => Some(vec![rows, columns]),
            _ if is_transposed => Some(vec![rows, 1]),
            _ => Some(vec![columns]),
        }
    }
}

/// The numbers of a constant that has one for each channel of `like`, as a vector. `channels` may know their count.
fn for_each_channel(constant: Value, like: Value, channels: Option<i64>, ir: &Ir) -> Option<Tensor<'static>> {
    let numbers = constant.dense(ir).filter(|values| values.has_floats())?.tensor()?;
    let (&count, outer) = numbers.shape().split_last()?;
    let channels = like.ty(ir).shape().and_then(|shape| shape.last().copied()).filter(|&it| it != DYNAMIC).or(channels);
    let adds_axes = !outer.is_empty() && like.ty(ir).rank() < Some(numbers.rank());
    require(channels == Some(count) && outer.iter().all(|&size| size == 1) && !adds_axes)?;
    numbers.reshape(&[count])
}

fn constant(numbers: Tensor, like: Value, ir: &Ir) -> Option<Dense> {
    let ty = Type::tensor(numbers.shape(), like.ty(ir).element());
    Dense::from_tensor(numbers, ty)
}

/// A constant that is added to each channel becomes the bias, or part of it.
fn shift_channels(op: Op, ir: &mut Ir) -> Rewrite {
    let &[input, addend] = op.operands(ir) else { return None };
    let reshaped =
        ir.producer::<tf::Reshape>(input).is_some_and(|it| ir.producer::<tf::MatMul>(it.tensor(ir)).is_some());
    let affine = Affine::of(input, ir);
    require(reshaped || affine.is_some())?;
    let channels = affine.as_ref().and_then(|it| it.channel_shape(ir)).map(|shape| shape.iter().product());
    let mut shift = for_each_channel(addend, input, channels, ir)?;
    if op.is::<tf::Sub>(ir) {
        shift = shift.unary(UnaryOp::Neg)?;
    }
    let bias = affine.and_then(|affine| affine.bias);
    if let Some(add) = bias {
        require(input.has_one_use(ir))?;
        shift = add.bias(ir).dense(ir)?.tensor()?.binary(BinaryOp::Add, &shift)?;
    }
    let shift = constant(shift, addend, ir)?;
    let shift = if addend.constant(ir) == Some(shift.attr()) { addend } else { tf::Const::make(ir, shift) };
    let new = tf::BiasAdd::new(bias.map_or(input, |add| add.value(ir)), shift);
    new.data_format(tf::DataFormat::Nhwc).replace(op, ir)
}

/// A constant that each channel is multiplied by moves into the weights and the bias.
fn scale_channels(op: tf::Mul, ir: &mut Ir) -> Rewrite {
    let affine = Affine::of(op.x(ir), ir)?;
    require(op.x(ir).has_one_use(ir) && affine.product.result(ir).has_one_use(ir))?;
    let shape = affine.channel_shape(ir)?;
    let factors = for_each_channel(op.y(ir), op.x(ir), Some(shape.iter().product()), ir)?;
    require(factors.all(|factor| factor.to_f64().is_finite()))?;
    let scaled = |value: Value, factors: &Tensor| {
        let numbers = value.dense(ir)?.tensor()?;
        constant(numbers.binary(BinaryOp::Mul, factors).filter(|it| it.shape() == numbers.shape())?, value, ir)
    };
    let bias = match affine.bias {
        Some(add) => Some(scaled(add.bias(ir), &factors)?),
        None => None,
    };
    let old = affine.product.operand(ir, WEIGHTS);
    let mark = CASTS.source(old, ir).and_then(|source| ir.producer::<QuantizeCast>(source));
    let factors = factors.reshape(&shape)?;
    let weights = scaled(mark.map_or(old, |mark| mark.arg(ir)), &factors)?;
    let ty = match mark {
        Some(mark) => Some(scaled_type(mark.result_type(ir), &factors)?),
        None => None,
    };

    let weights = tf::Const::make(ir, weights);
    let weights = ty.map_or(weights, |ty| CASTS.round_trip(ir, weights, ty, None));
    let product = ir.clone_op(affine.product, &mut Mapping::new());
    ir.set_operand(product, WEIGHTS, weights);
    let Some(bias) = bias else {
        ir.set_type(product.result(ir), op.result_type(ir));
        return ir.replace_with_op(op, product);
    };
    let bias = tf::Const::make(ir, bias);
    tf::BiasAdd::new(product.result(ir), bias).data_format(tf::DataFormat::Nhwc).replace(op, ir)
}

/// The type in which weights that were trained for `ty` keep their integers, once the last axis is scaled by `factors`.
fn scaled_type(ty: Type, factors: &Tensor) -> Option<Quantized> {
    let (old, axis) = (Quantized::of(ty)?, ty.rank()? as i64 - 1);
    require(ty.shape()?.last() == Some(&(factors.len() as i64)) && old.axis().is_none_or(|own| own == axis))?;
    let is_symmetric = old.zero_points().all(|point| point == 0) && old.storage().min == -old.storage().max;
    require(is_symmetric || factors.all(|factor| factor.to_f64() > 0.0))?;
    let scales: Vec<f64> =
        factors.iter().zip(old.scales().cycle()).map(|(it, scale)| scale * it.to_f64().abs()).collect();
    let points: Vec<i64> = old.zero_points().cycle().take(scales.len()).collect();
    Quantized::per_axis(old.storage(), old.expressed()?, &scales, &points, axis).checked().ok()
}

/// Weights that are computed from constants are worth computing now, however large they get.
fn fold_operands(op: Op, ir: &mut Ir) -> Rewrite {
    let index = weights_operand(op, ir)?;
    let weights = op.operands(ir).get(index).copied().filter(|weights| weights.constant(ir).is_none())?;
    let value = computed(weights, 0, ir)?;
    let constant = tf::constant(ir, value);
    ir.set_operand(op, index, constant);
    Some(())
}

fn computed(value: Value, depth: usize, ir: &Ir) -> Option<Attr> {
    const DEEPEST: usize = 8;
    value.constant(ir).or_else(|| {
        let op = value.defining_op(ir).filter(|&op| tf::is_tf_op(op, ir) && op.is_effect_free(ir))?;
        require(depth < DEEPEST && op.regions(ir).is_empty() && !op.is::<tf::NoConstantFold>(ir))?;
        let operands = op.operands(ir).iter().map(|&it| computed(it, depth + 1, ir)).collect::<Option<Vec<_>>>()?;
        tf::evaluate(op, ir, &operands)?.get(value.index(ir)).copied()
    })
}
