//! What convolutions and matrix products share: constant weights, a bias, and the rescaling of their sums.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_hlo::stablehlo::{Add, BroadcastInDim, Constant, UniformQuantize};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{QConst, Quantize};

use super::{activation, stored_in, uniform};
use crate::only_user;

/// The stored integers of a quantized constant, before or after it was lowered.
pub fn stored_values(value: Value, ir: &Ir) -> Option<Dense> {
    let op = value.defining_op(ir).filter(|op| op.is::<Constant>(ir) || op.is::<QConst>(ir))?;
    op.attr(ir, "value")?.as_dense()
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

    pub fn insert(self, ir: &mut Ir) -> Value {
        QConst::of(self.values.ty().with_element(self.element.ty()), self.values).value(ir)
    }
}

/// A product with the ops after it that one TFLite op also does.
pub struct Layer {
    /// The product, and then each op that uses the one before.
    ops: Vec<Op>,
    bias: Option<Dense>,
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
        if let Some(add) = only_user::<Add>(sums, ir).map(View::op) {
            let bias = *add.operands(ir).iter().find(|&&operand| operand != sums)?;
            layer.bias = Some(channel_values(bias, ir)?);
            layer.ops.push(add);
            sums = add.result(ir);
        }
        let rescale = only_user::<Op>(sums, ir).filter(|op| op.is::<Quantize>(ir) || op.is::<UniformQuantize>(ir))?;
        layer.ops.push(rescale);
        activation(rescale.result(ir), ir).map(|_| layer)
    }

    pub fn has_bias(&self) -> bool {
        self.bias.is_some()
    }

    /// The bias, zero if there is none, in units of the input's scale times that of each channel's weights.
    pub fn bias(&self, weights: Weights, ir: &Ir) -> Option<NewOp<QConst>> {
        let input = uniform(self.ops[0].operand(ir, 0), ir)?;
        weights.element.zero_points().all(|point| point == 0).then_some(())?;
        let scales: Vec<f64> = relit_quantization::bias_type(&[input, weights.element], 0, false)?.scales().collect();
        // A single channel still has an axis.
        let element = Quantized::per_axis(Storage::new(32, true), Type::f32(), &scales, &vec![0; scales.len()], 0);
        let ty = Type::tensor(&[scales.len() as i64], Type::int(32));
        let values = self.bias.unwrap_or_else(|| Dense::from_i64s(ty, [0]));
        (values.len() == scales.len()).then(|| QConst::of(ty.with_element(element.ty()), values))
    }

    pub fn replace<V: View>(self, new: NewOp<V>, ir: &mut Ir) -> Rewrite {
        let (&last, earlier) = self.ops.split_last()?;
        new.replace(last, ir)?;
        earlier.iter().rev().try_for_each(|&op| ir.erase(op))
    }
}

/// The integers of a constant, perhaps broadcast, that varies along the last axis only.
fn channel_values(bias: Value, ir: &Ir) -> Option<Dense> {
    let mut source = bias;
    if let Some(broadcast) = ir.producer::<BroadcastInDim>(bias) {
        let last_axis = bias.ty(ir).rank()? as i64 - 1;
        (broadcast.broadcast_dimensions(ir).last() == Some(&last_axis)).then_some(())?;
        source = broadcast.op().operand(ir, 0);
    }
    stored_values(source, ir).filter(|values| values.ty().shape().and_then(<[_]>::last) == Some(&(values.len() as i64)))
}

/// Whether a broadcast is the bias of a layer, which takes the constant as it is.
pub fn is_bias(broadcast: Value, ir: &Ir) -> bool {
    stored_in(32, broadcast, ir).is_some() && broadcast.users(ir).all(|user| user.is::<Add>(ir))
}
