//! Moves constant terms and factors into the weights and the bias of the layer before or after them.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::quant::Quantized;
use relit_ir::absorbs_broadcast;
use relit_ir::tensor::{BinaryOp, Tensor};
use relit_quantization::{weights, with_scales};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::CASTS;
use relit_tflite_dialects::tfl::{
    self, Add, Conv2D, DepthwiseConv2D, Div, FullyConnected, Fused, Mul, Padding, Quantize, Sub, Transpose,
    TransposeConv, WeightedSum, WeightsFormat,
};

use super::plain;

patterns! {
    pub static OF_RESULTS = [offset_of_result [Add, Sub], factor_of_result, terms_of_input];
}

patterns! {
    pub static OF_INPUT_FACTORS = [factors_of_input];
}

patterns! {
    pub static OF_SCALARS = [scalar_of_input [Conv2D, DepthwiseConv2D, FullyConnected], factor_of_quantized_result];
}

/// Larger weights are not computed with, as they are not folded.
const MOST_WEIGHTS: usize = 50 << 20;

/// An op that adds a bias to sums of its input times its weights.
#[derive(Clone, Copy)]
struct Layer {
    op: Op,
    input: Value,
    weights: Value,
    bias: Value,
    /// The axis of the weights that counts the channels of the result.
    axis: usize,
}

impl Layer {
    fn of(op: Op, ir: &Ir) -> Option<Layer> {
        require(op.results(ir).len() == 1 && op.result_type(ir).element().is_float())?;
        if let Some(layer) = op.cast::<TransposeConv>(ir) {
            return Some(Layer {
                op,
                input: layer.input(ir),
                weights: layer.weights(ir),
                bias: layer.bias(ir),
                axis: 0,
            });
        }
        let layer = op.cast::<WeightedSum>(ir)?;
        require(op.cast::<FullyConnected>(ir).is_none_or(|layer| layer.weights_format(ir) == WeightsFormat::Default))?;
        let axis = if op.is::<DepthwiseConv2D>(ir) { 3 } else { 0 };
        Some(Layer { op, input: layer.input(ir), weights: layer.filter(ir), bias: layer.bias(ir), axis })
    }

    /// The layer without an activation whose result goes only into `value`'s user, and that can take that user's.
    fn before(value: Value, ir: &Ir) -> Option<Layer> {
        let activation = value.users(ir).next()?.cast::<Fused>(ir)?.fused_activation_function(ir);
        require(!matches!(activation, tfl::Activation::Tanh | tfl::Activation::SignBit))?;
        Layer::of(plain(value, ir).filter(|_| value.has_one_use(ir))?, ir)
    }

    fn channels(&self, ir: &Ir) -> Option<i64> {
        self.op.result_type(ir).shape()?.last().copied().filter(|&count| count != DYNAMIC)
    }

    /// The numbers of the bias, if it has any. The outer `None` says that they are not known.
    fn constant_bias(&self, ir: &Ir) -> Option<Option<Tensor<'static>>> {
        if self.bias.ty(ir).is_none() { Some(None) } else { floats(self.bias, ir).map(Some) }
    }

    /// The numbers as a vector, if they vary only along the last axis of the result and do not broadcast it.
    fn for_each_channel(&self, numbers: Tensor<'static>, ir: &Ir) -> Option<Tensor<'static>> {
        let result = self.op.result_type(ir);
        require(absorbs_broadcast(result, result.with_shape(numbers.shape())))?;
        let count = numbers.shape().last().copied().unwrap_or(1);
        match numbers.splat_value() {
            Some(number) => Tensor::splat(&[1], &number),
            None => numbers.reshape(&[count]),
        }
    }

    /// Puts the layer, with the operands that it has now, in the place of `last`, whose activation it takes.
    fn replace(&self, last: Op, ir: &mut Ir) -> Rewrite {
        let activation = last.cast::<Fused>(ir)?.fused_activation_function(ir);
        let operands = match self.op.cast::<TransposeConv>(ir) {
            Some(layer) => vec![layer.output_shape(ir), self.weights, self.input, self.bias],
            None => vec![self.input, self.weights, self.bias],
        };
        let new = super::remade(self.op, operands, ir).result(last.result_type(ir)).insert(ir);
        new.cast::<Fused>(ir)?.set_fused_activation_function(ir, activation);
        ir.replace_with_op(last, new)
    }
}

fn floats(value: Value, ir: &Ir) -> Option<Tensor<'static>> {
    value.dense(ir).filter(|numbers| numbers.has_floats() && numbers.len() <= MOST_WEIGHTS)?.tensor()
}

/// The cast of a constant whose quantized numbers `value` holds.
fn quantizing_cast(value: Value, ir: &Ir) -> Option<Quantize> {
    ir.producer(CASTS.source(value, ir)?)
}

/// The numbers of a constant, which may have been rounded by a pair of casts.
fn rounded_floats(value: Value, ir: &Ir) -> Option<Tensor<'static>> {
    let Some(cast) = quantizing_cast(value, ir) else { return floats(value, ir) };
    if upstream_fault!(ir, "unrounded-constant", "a constant goes into a bias without the rounding of its casts") {
        return floats(cast.input(ir), ir);
    }
    let ty = Quantized::of(cast.result_type(ir))?;
    weights::dequantize(weights::nearest_integers(cast.input(ir).dense(ir)?, ty)?, ty, value.ty(ir))?.tensor()
}

fn dense(numbers: Option<Tensor>, like: Type) -> Option<Dense> {
    Dense::from_tensor(numbers?, like)
}

/// `numbers` times a factor for each index of `axis`, or one for all.
fn scaled(numbers: &Tensor, factors: &Tensor, axis: usize) -> Option<Tensor<'static>> {
    let mut shape = vec![1; numbers.rank()];
    *shape.get_mut(axis)? = factors.len() as i64;
    require(factors.len() == 1 || numbers.shape()[axis] == shape[axis])?;
    numbers.binary(BinaryOp::Mul, &factors.borrowed().reshape(&shape)?)
}

fn binary(op: Op, ir: &Ir) -> Option<(BinaryOp, Value, Value)> {
    let kinds =
        [(Add::DEF, BinaryOp::Add), (Sub::DEF, BinaryOp::Sub), (Mul::DEF, BinaryOp::Mul), (Div::DEF, BinaryOp::Div)];
    let (_, function) = kinds.into_iter().find(|(def, _)| *def == op.def(ir))?;
    let &[lhs, rhs] = op.operands(ir) else { return None };
    Some((function, lhs, rhs))
}

/// What is added to or subtracted from each channel goes into the bias.
fn offset_of_result(op: Op, ir: &mut Ir) -> Rewrite {
    let (function, result, offset) = binary(op, ir)?;
    let (layer, ty) = (Layer::before(result, ir)?, op.result_type(ir));
    let (offsets, channels) = (layer.for_each_channel(rounded_floats(offset, ir)?, ir)?, layer.channels(ir)?);
    let bias = match layer.constant_bias(ir)? {
        Some(bias) => bias.splat_value().map_or(Some(bias), |number| Tensor::splat(&[channels], &number))?,
        None => {
            require(layer.op.is::<FullyConnected>(ir) || layer.op.is::<TransposeConv>(ir))?;
            Tensor::splat(&[channels], &offsets.element().of_f64(0.0))?
        }
    };
    let bias = dense(bias.binary(function, &offsets), ty)?;
    Layer { bias: Constant::make(ir, bias), ..layer }.replace(op, ir)
}

/// The layer before a product, its factor for each channel, and its bias times those.
fn layer_and_factors(op: Mul, ir: &Ir) -> Option<(Layer, Tensor<'static>, Option<Dense>)> {
    let layer = Layer::before(op.lhs(ir), ir)?;
    let factors = layer.for_each_channel(floats(op.rhs(ir), ir)?, ir)?;
    require(factors.all(|factor| factor.to_f64().is_finite()))?;
    let bias = match layer.constant_bias(ir)? {
        Some(bias) => Some(dense(bias.binary(BinaryOp::Mul, &factors), op.result_type(ir))?),
        None => None,
    };
    Some((layer, factors, bias))
}

/// A factor for each channel goes into the weights and the bias.
fn factor_of_result(op: Mul, ir: &mut Ir) -> Rewrite {
    let (layer, factors, bias) = layer_and_factors(op, ir)?;
    let weights = dense(scaled(&floats(layer.weights, ir)?, &factors, layer.axis), op.result_type(ir))?;
    let make = if layer.op.is::<FullyConnected>(ir) { tfl::Const::make } else { Constant::make };
    let weights = make(ir, weights);
    Layer { weights, bias: bias.map_or(layer.bias, |bias| make(ir, bias)), ..layer }.replace(*op, ir)
}

/// Weights with a scale for each channel keep their integers, and the scales take the factors.
fn factor_of_quantized_result(op: Mul, ir: &mut Ir) -> Rewrite {
    let (layer, factors, bias) = layer_and_factors(op, ir)?;
    let transpose = ir.producer::<Transpose>(layer.weights);
    let (stored, axis) = match transpose {
        Some(transpose) => (transpose.input(ir), *transpose.perm(ir).ints(ir)?.get(layer.axis)?),
        None => (layer.weights, layer.axis as i64),
    };
    let cast = quantizing_cast(stored, ir)?;
    let ty = Quantized::of(cast.result_type(ir)).filter(|ty| ty.axis() == Some(axis))?;
    let is_symmetric = ty.storage().min == -ty.storage().max && ty.zero_points().all(|point| point == 0);
    require(factors.all(|factor| factor.to_f64() > 0.0 || is_symmetric && factor.to_f64() < 0.0))?;
    let sizes: Vec<f64> = factors.iter().map(|factor| factor.to_f64().abs()).collect();
    let scales: Vec<f64> = ty.scales().zip(sizes.iter().cycle()).map(|(scale, size)| scale * size).collect();
    let ty = with_scales(ty, &scales)?;
    let numbers = dense(scaled(&floats(cast.input(ir), ir)?, &factors, axis as usize), op.result_type(ir))?;

    let numbers = Constant::make(ir, numbers);
    let bias = bias.map_or(layer.bias, |bias| Constant::make(ir, bias));
    let mut weights = CASTS.round_trip(ir, numbers, ty, None);
    if let Some(transpose) = transpose {
        weights = Transpose::new(weights, transpose.perm(ir)).result(transpose.result_type(ir)).value(ir);
    }
    Layer { weights, bias, ..layer }.replace(*op, ir)
}

/// How the input of a layer comes from another value of its type and a finite constant.
fn before_layer(layer: Layer, ir: &Ir) -> Option<(BinaryOp, Value, Tensor<'static>)> {
    let (function, x, constant) = binary(plain(layer.input, ir).filter(|_| layer.input.has_one_use(ir))?, ir)?;
    require(x.ty(ir) == layer.input.ty(ir) && absorbs_broadcast(x.ty(ir), constant.ty(ir)))?;
    Some((function, x, floats(constant, ir).filter(|numbers| numbers.all(|number| number.to_f64().is_finite()))?))
}

/// What the layer makes of a constant input: for each channel, the sum of its weights times `terms`.
fn response(layer: Layer, terms: &Tensor, ir: &Ir) -> Option<Tensor<'static>> {
    let weights = rounded_floats(layer.weights, ir)?;
    let others: Vec<usize> = (0..weights.rank()).filter(|&axis| axis != layer.axis).collect();
    weights.binary(BinaryOp::Mul, terms)?.reduce(BinaryOp::Add, &others, false)
}

/// A scalar before a layer goes into its bias or weights. Padding would not get a term, so there must be none.
fn scalar_of_input(op: Op, ir: &mut Ir) -> Rewrite {
    let (layer, ty) = (Layer::of(op, ir)?, op.result_type(ir));
    let (function, input, number) = before_layer(layer, ir)?;
    let number = number.reshape(&[])?;
    if matches!(function, BinaryOp::Mul | BinaryOp::Div) {
        require(!number.all(|number| number.is_zero()))?;
        let weights = dense(floats(layer.weights, ir)?.binary(function, &number), ty)?;
        return Layer { input, weights: tfl::Const::make(ir, weights), ..layer }.replace(op, ir);
    }
    let depthwise = || op.cast::<DepthwiseConv2D>(ir).map(|op| op.padding(ir));
    require(op.cast::<Conv2D>(ir).map(|op| op.padding(ir)).or_else(depthwise) != Some(Padding::Same))?;
    let zero = || Tensor::scalar(&number.element().of_f64(0.0));
    let bias = dense(layer.constant_bias(ir)?.or_else(zero)?.binary(function, &response(layer, &number, ir)?), ty)?;
    Layer { input, bias: tfl::Const::make(ir, bias), ..layer }.replace(op, ir)
}

/// The layer, its input's input, and a vector with a number for each column of its weights.
fn vector_before(op: FullyConnected, wanted: BinaryOp, ir: &Ir) -> Option<(Layer, Value, Tensor<'static>)> {
    let layer = Layer::of(*op, ir)?;
    let (function, input, vector) = before_layer(layer, ir)?;
    require(
        function == wanted
            && op.result_type(ir).element().is_f32()
            && vector.shape() == [layer.weights.ty(ir).dim(1)?],
    )?;
    (input.ty(ir).shape()?.last() == vector.shape().last()).then_some((layer, input, vector))
}

/// A vector that is added before a layer goes into its bias.
fn terms_of_input(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let (layer, input, terms) = vector_before(op, BinaryOp::Add, ir)?;
    let bias =
        dense(layer.constant_bias(ir)??.binary(BinaryOp::Add, &response(layer, &terms, ir)?), op.result_type(ir))?;
    Layer { input, bias: Constant::make(ir, bias), ..layer }.replace(*op, ir)
}

/// A vector of factors before a layer goes into its weights.
fn factors_of_input(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let (layer, input, factors) = vector_before(op, BinaryOp::Mul, ir)?;
    let weights = dense(scaled(&floats(layer.weights, ir)?, &factors, 1), op.result_type(ir))?;
    Layer { input, weights: Constant::make(ir, weights), ..layer }.replace(*op, ir)
}
