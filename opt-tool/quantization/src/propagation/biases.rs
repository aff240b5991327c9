//! Derives the parameters of a bias, and coarsens the weights where the bias would not fit its 32 bits.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use super::Solver;
use crate::interfaces::{Affine, Bias, Biases};
use crate::{rules, weights, with_scales};

/// A bias keeps to half of its range, which leaves the rest to the sum that it is added to.
const LARGEST_BIAS: f64 = (i32::MAX / 2) as f64;

/// New parameters for a bias and for the weights that it follows from.
struct Coarser {
    bias: Quantized,
    weights: Quantized,
    weights_operand: usize,
}

impl Solver {
    /// `None` if the parameters that it follows from are not known yet.
    pub(super) fn derive_bias(&mut self, op: Op, bias: &Bias, ir: &mut Ir) -> Option<()> {
        let value = op.operand(ir, bias.operand);
        let single_precision = match op.interface::<Biases>(ir) {
            // Whatever the setting, TensorFlow gives full precision to just those biases of an LSTM that are plain.
            Some(_) => value.defining_op(ir).is_none() || value.ty(ir).rank() > Some(1),
            None => self.settings.activations.single_precision,
        };
        let derived = || rules::derived_type(op, bias, ir, single_precision, |factor| self.known(factor, ir));
        let ty = self.known(value, ir).or_else(derived)?;
        let Some(coarser) = self.coarser_types(op, bias, ty, ir) else {
            // Otherwise the op stays float.
            if rules::can_mark_bias(value, ty, ir) {
                self.set_operand(op, bias.operand, ty, ir);
            }
            return Some(());
        };
        self.set_operand(op, bias.operand, coarser.bias, ir);
        let mut weights = op.operand(ir, coarser.weights_operand);
        if !weights.has_one_use(ir) {
            let shared = weights.defining_op(ir)?;
            ir.cursor_after(shared);
            weights = ir.clone_op(shared, &mut Mapping::new()).result(ir);
            ir.set_operand(op, coarser.weights_operand, weights);
            self.values.push(weights);
        }
        self.state(weights, ir).ty = Some(coarser.weights);
        Some(())
    }

    /// `None` if the bias fits `ty`, or the weights are not ours to change.
    fn coarser_types(&self, op: Op, bias: &Bias, ty: Quantized, ir: &Ir) -> Option<Coarser> {
        let weights_operand = op.interface::<Affine>(ir)?.weights;
        let input = op.operand(ir, *bias.factors.iter().find(|&&factor| factor != weights_operand)?);
        let weights = op.operand(ir, weights_operand);
        weights.constant(ir)?;
        let (input, weights) = (self.known(input, ir)?, self.known(weights, ir)?);
        let values = rules::float_constant(op.operand(ir, bias.operand), ir)?;
        let mut scales: Vec<f64> = ty.scales().collect();
        let mut weight_scales: Vec<f64> = weights.scales().collect();
        if [weights.width(), ty.width()] != [8, 32] || scales.len() != weight_scales.len() {
            return None;
        }
        let (input_scale, _) = input.scale_and_zero_point()?;
        let ranges = weights::ranges(values, ty.axis().map(|axis| axis as usize))?;
        for ((scale, weight_scale), range) in scales.iter_mut().zip(&mut weight_scales).zip(ranges) {
            if range.bound() / *scale > LARGEST_BIAS {
                *scale = range.bound() / LARGEST_BIAS;
                *weight_scale = *scale / input_scale;
            }
        }
        let bias = with_scales(ty, &scales).filter(|&coarser| coarser != ty)?;
        let weights = with_scales(weights, &weight_scales)?;
        Some(Coarser { bias, weights, weights_operand })
    }
}
