//! The part of `--tfl-quantize` that keeps each float op beside its quantized form, to compare them at run time.

use relit_core_dialects::arith;
use relit_quantization::rules::{float_constant, holds_floats};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, NumericVerify, Quantize};

use super::apply::Options;

pub(super) struct Verifier {
    tolerance: f64,
    logs_failures: bool,
    /// The float ops form a model of their own, rather than each starting from quantized inputs.
    whole_model: bool,
    /// The unquantizable ops that each model has a copy of, and whether this is the quantized model's.
    copied: Map<Op, bool>,
}

impl Verifier {
    pub fn new(options: &Options) -> Verifier {
        Verifier {
            tolerance: options.error_tolerance,
            logs_failures: options.log_if_failed,
            whole_model: options.whole_model_verify,
            copied: Map::new(),
        }
    }

    /// Whether `op` is one side of a comparison already.
    pub fn is_reference(op: Op, ir: &Ir) -> bool {
        op.users(ir).any(|user| user.is::<NumericVerify>(ir))
    }

    /// Compares each float result of `float` with that of `quantized`.
    pub fn compare(&self, quantized: Op, float: Op, ir: &mut Ir) {
        // The reference computes with the constants as they were.
        ir.cursor_before(float);
        for (index, operand) in quantized.operands(ir).to_vec().into_iter().enumerate() {
            let cast = ir.producer::<Quantize>(operand);
            if let Some(values) = cast.and_then(|cast| float_constant(cast.input(ir), ir)) {
                let constant = arith::Constant::make(ir, values);
                ir.set_operand(float, index, constant);
            }
        }
        for (actual, expected) in quantized.results(ir).to_vec().into_iter().zip(float.results(ir).to_vec()) {
            if holds_floats(expected, ir) {
                ir.cursor_after(quantized);
                let check = NumericVerify::new(actual, expected).tolerance(self.tolerance);
                check.log_if_failed(self.logs_failures).result(actual.ty(ir)).insert(ir);
                if self.whole_model {
                    self.feed_float_model(actual, expected, ir);
                }
            }
        }
    }

    /// Gives the float model its own copy of an op that cannot be quantized. `None` if it needs none.
    pub fn copy_into_float_model(&mut self, op: Op, ir: &mut Ir) -> Option<()> {
        if !self.whole_model || self.copied.contains_key(&op) {
            return None;
        }
        ir.cursor_before(op);
        let copy = ir.clone_op(op, &mut Mapping::new());
        self.copied.extend([(op, true), (copy, false)]);
        for (result, float) in op.results(ir).to_vec().into_iter().zip(copy.results(ir).to_vec()) {
            let cast = result.users(ir).find(|user| user.is::<Quantize>(ir));
            if let Some(cast) = cast {
                self.feed_float_model(cast.result(ir), float, ir);
            }
        }
        Some(())
    }

    /// The float ops that took `quantized`, dequantized, take `float` instead.
    fn feed_float_model(&self, quantized: Value, float: Value, ir: &mut Ir) {
        let past_requantize = |user: Op| if user.is::<Quantize>(ir) { user.users(ir).next() } else { Some(user) };
        let casts: Vec<Dequantize> = quantized.users(ir).filter_map(|user| past_requantize(user)?.cast(ir)).collect();
        for cast in casts {
            ir.replace_uses_if(cast.result(ir), float, |operand, ir| self.copied.get(&operand.user(ir)) != Some(&true));
        }
    }
}
