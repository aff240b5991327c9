//! What convolutions and matrix products share: constant weights, a bias, and the rescaling of their sums.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_hlo::stablehlo::{Add, BroadcastInDim, Constant, UniformQuantize};
use relit_quantization::{loses_nothing, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{New, QConst, Quantize};

use super::{activation, stored_in, uniform};

/// The stored integers of a quantized constant, before or after it was lowered.
pub fn stored_values(value: Value, ir: &Ir) -> Option<Dense> {
    let lowered = || Some(ir.producer::<QConst>(value)?.value(ir));
    ir.producer::<Constant>(value).map(|op| op.value(ir)).or_else(lowered)?.as_dense()
}

/// A constant of bytes that is yet to be made.
#[derive(Clone, Copy)]
pub struct Weights {
    pub values: Dense,
    pub element: Quantized,
}

impl Weights {
    pub fn of(value: Value, ir: &Ir) -> Option<Weights> {
        Some(Weights { values: stored_values(value, ir)?, element: stored_in(8, value, ir)? })
    }

    /// In another layout. TFLite wants weights with a scale for each channel to leave out -128.
    pub fn transposed(self, permutation: &[usize]) -> Option<Weights> {
        let values = Dense::from_tensor(self.values.tensor()?.transpose(permutation)?, self.values.ty())?;
        let Some(old) = self.element.axis() else { return Some(Weights { values, ..self }) };
        let axis = permutation.iter().position(|&axis| axis as i64 == old).filter(|_| self.element.is_signed())?;
        let element = self.element.with_axis(axis as i64).with_storage(Storage::new(8, true).narrowed());
        Some(Weights { values, element })
    }

    /// Read from its far corner along these axes.
    pub fn reversed(self, axes: &[usize]) -> Option<Weights> {
        Some(Weights { values: Dense::from_tensor(self.values.tensor()?.reverse(axes)?, self.values.ty())?, ..self })
    }

    pub fn insert(self, ir: &mut Ir) -> Value {
        QConst::of(self.values.ty().with_element(self.element.ty()), self.values).value(ir)
    }
}

/// A product with the ops after it that one TFLite op also does.
pub struct Layer {
    /// The product, and then each op that uses the one before.
    ops: Vec<Op>,
    /// An integer for each channel, and their type.
    bias: Option<(Dense, Quantized)>,
}

impl Layer {
    /// A product either gives activations itself, or 32-bit sums that get a constant bias, perhaps, and are rescaled.
    pub fn starting_at(product: Op, ir: &Ir) -> Option<Layer> {
        let mut layer = Layer { ops: vec![product], bias: None };
        let mut sums = product.result(ir);
        if activation(sums, ir).is_some() {
            return Some(layer);
        }
        stored_in(32, sums, ir)?;
        if let Some(add) = sums.only_user::<Add>(ir).map(View::op) {
            let bias = *add.operands(ir).iter().find(|&&operand| operand != sums)?;
            let source = ir.producer::<BroadcastInDim>(bias).map_or(bias, |broadcast| broadcast.operand(ir));
            require(varies_by_channel_only(bias, source, ir))?;
            layer.bias = Some((stored_values(source, ir)?, uniform(source, ir)?));
            layer.ops.push(add);
            sums = add.result(ir);
        }
        layer.ops.push(rescaling(sums, ir).filter(|cast| activation(cast.result(ir), ir).is_some())?);
        Some(layer)
    }

    /// A product that gives activations itself gives those that they are requantized to instead, if its own type
    /// would have changed none of those.
    pub fn with_requantization(mut self, ir: &Ir) -> Layer {
        if let [product] = self.ops[..] {
            let is_idle = |cast: &Op| {
                let types = uniform(cast.result(ir), ir).zip(uniform(product.result(ir), ir));
                types.is_some_and(|(outer, own)| loses_nothing(outer, own))
            };
            self.ops.extend(rescaling(product.result(ir), ir).filter(is_idle));
        }
        self
    }

    pub fn has_bias(&self) -> bool {
        self.bias.is_some()
    }

    /// The bias, zero if there is none, in units of the input's scale times that of each channel's weights.
    /// `None` for weights with zero points, which TFLite's kernels would ignore.
    pub fn bias(&self, weights: Weights, ir: &Ir) -> Option<New<QConst>> {
        let input = uniform(self.ops[0].operand(ir, 0), ir)?;
        let scales: Vec<f64> = relit_quantization::bias_type(&[input, weights.element], 0, false)?.scales().collect();
        let points: Vec<i64> = weights.element.zero_points().collect();
        require(points.iter().all(|&point| point == 0))?;
        // A single channel still has an axis.
        let element = Quantized::per_axis(Storage::new(32, true), Type::f32(), &scales, &points, 0);
        let ty = Type::tensor(&[scales.len() as i64], Type::int(32));
        let values = match self.bias {
            Some((values, own)) => rescaled(values, own, element, ir)?,
            None => Dense::from_i64s(ty, [0]),
        };
        Some(QConst::of(ty.with_element(element.ty()), values))
    }

    pub fn result_type(&self, ir: &Ir) -> Type {
        self.ops[self.ops.len() - 1].result_type(ir)
    }

    pub fn replace(self, result: Value, ir: &mut Ir) -> Rewrite {
        let (&last, earlier) = self.ops.split_last()?;
        ir.replace(last, [result])?;
        earlier.iter().rev().try_for_each(|&op| ir.erase(op))
    }
}

/// A row of integers of the type `from` as integers of the type `to`. `None` if they do not fit.
fn rescaled(values: Dense, from: Quantized, to: Quantized, ir: &Ir) -> Option<Dense> {
    let is_same = from.width() == to.width()
        && from.zero_points().all(|point| point == 0)
        && from.scales().cycle().zip(to.scales()).all(|(a, b)| (a - b).abs() <= 1e-6 * b);
    if is_same || upstream_fault!(ir, "bias-not-rescaled", "a bias keeps its integers although its scale changes") {
        return Some(values);
    }
    let numbers = weights::dequantize(values, from, values.ty().with_element(Type::f64()))?;
    let row = numbers.with_type(numbers.ty().with_shape(&[numbers.len() as i64]));
    weights::nearest_integers(row, to).filter(|_| weights::fit(row, to))
}

/// The only user of `value`, if that quantizes it anew.
fn rescaling(value: Value, ir: &Ir) -> Option<Op> {
    value.only_user::<Op>(ir).filter(|op| op.is::<Quantize>(ir) || op.is::<UniformQuantize>(ir))
}

/// Whether `source`, which is `bias` or is broadcast to it, is just one row along its last axis.
fn varies_by_channel_only(bias: Value, source: Value, ir: &Ir) -> bool {
    let (shape, row) = (bias.ty(ir).shape().unwrap_or_default(), source.ty(ir));
    let last_axis = shape.len() as i64 - 1;
    row.element_count() == shape.last().copied()
        && row.shape().and_then(<[_]>::last) == shape.last()
        && ir.producer::<BroadcastInDim>(bias).is_none_or(|it| it.broadcast_dimensions(ir).last() == Some(&last_axis))
}
