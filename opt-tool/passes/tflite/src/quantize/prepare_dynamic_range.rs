//! Marks weights for quantization while activations stay floats: with casts through 8 bits for the operands that an
//! op's definition lists, or by storing each `f32` constant as `f16`. Statistics are not needed, and are dropped.

use relit_core_dialects::arith;
use relit_core_dialects::func::{Func, Return};
use relit_ir::{Severity, Use};
use relit_quantization::rules::{float_constant, ignores_kernels, is_state};
use relit_quantization::{Scheme, weights};
use relit_rewrite::PatternSet;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::quantfork::Stats;
use relit_tflite_dialects::tfl::quantization::{Affine, DynamicRange};
use relit_tflite_dialects::tfl::{Dequantize, FullyConnected, QuantizesInputs, UnidirectionalSequenceLstm};

use super::{CASTS, CustomOps, half_constant, preparing, widen_constant};

pub static PASS: Pass<Options> =
    pass!("tfl-prepare-quantize-dynamic-range", "Mark weights alone for quantization", run)
        .titled("PrepareDynamicRangeQuantizePass");

options! {
    pub struct Options {
        /// Give each channel its own scale, where the op allows it
        per_channel as "enable-dynamic-range-per-channel-quantization": bool = true,
        /// Do so for fully connected layers too
        per_channel_if_dense as "enable-dynamic-range-per-channel-quantization-for-dense-layers": bool = true,
        /// Smaller weights stay floats
        min_elements_for_weights: i64 = 1024,
        /// The weights of custom ops by position, as in MyOp=1-3,Other=2
        custom_operands as "enable-custom-op-quantization": String,
        /// Weights are f16, not 8 bits
        float16 as "enable-float16-quantization": bool,
    }
}

patterns! {
    static HALVES = [store_as_half];
}

struct Marker {
    per_channel: bool,
    per_channel_if_dense: bool,
    least_size: usize,
    custom_operands: CustomOps<Vec<usize>>,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let positions = |text: &str| text.split('-').map(|position| position.parse().ok()).collect();
    let (option, at) = ("enable-custom-op-quantization", function.location(ir));
    let marker = Marker {
        per_channel: cx.per_channel,
        per_channel_if_dense: cx.per_channel_if_dense,
        least_size: cx.min_elements_for_weights.max(0) as usize,
        custom_operands: CustomOps::parse(option, &cx.custom_operands, at, positions)?,
    };
    preparing(function, ir, |ir| {
        for stats in function.walk::<Stats>(ir) {
            ir.replace(stats, [stats.arg(ir)]);
        }
        if cx.float16 { HALVES.apply_greedily(ir, function) } else { marker.mark_all(function, ir) }
    })
}

fn single_floats(constant: arith::Constant, ir: &Ir) -> Option<Dense> {
    float_constant(constant.result(ir), ir).filter(|values| values.element_type().is_f32())
}

/// All users of a constant take it dequantized from `f16`, but those that return or overwrite it.
fn store_as_half(constant: arith::Constant, ir: &mut Ir) -> Rewrite {
    let values = single_floats(constant, ir)?;
    let computes = |operand: Use, ir: &Ir| {
        let user = operand.user(ir);
        !user.is::<Return>(ir) && (!is_state(user, operand.index(ir), ir) || ignores_kernels(ir))
    };
    constant.result(ir).uses(ir).find(|&operand| computes(operand, ir))?;
    ir.cursor_after(constant);
    let halves = arith::Constant::of(weights::to_half_precision(values, ir)?).value(ir);
    let floats = Dequantize::new(halves).result(constant.result_type(ir)).value(ir);
    ir.replace_uses_if(constant.result(ir), floats, computes);
    Some(())
}

impl Marker {
    /// Takes turns with rounds of folding, which may give more weights. Each round hoists constants above the casts.
    fn mark_all(&self, function: Func, ir: &mut Ir) -> Verdict {
        function.walk(ir).into_iter().for_each(|op| self.widen_constants(op, ir));
        let (one_round, mut visited) = (Greedy { max_iterations: 1, ..Greedy::default() }, Set::new());
        for _ in 0..Greedy::default().max_iterations {
            let mut is_done = one_round.run(ir, function, None::<&PatternSet>)?;
            for constant in function.walk::<arith::Constant>(ir).into_iter().rev() {
                if let Some(values) = single_floats(constant, ir).filter(|_| visited.insert(*constant)) {
                    is_done &= !self.mark(constant, values, ir);
                }
            }
            if is_done {
                break;
            }
        }
        Ok(())
    }

    /// A layer whose weights are stored as `f16` gets them as bytes too, and so needs its other constants in `f32`.
    fn widen_constants(&self, op: Op, ir: &mut Ir) {
        let is_large = |operand: Use| {
            let values = ir.producer(operand.value(ir)).and_then(|cast| half_constant(cast, ir));
            values.or(operand.value(ir).dense(ir)).is_some_and(|values| values.len() >= self.least_size)
        };
        if op.is_erased(ir) || !op.operand_uses(ir).any(|it| self.takes_weights(it, ir) && is_large(it)) {
            return;
        }
        for index in 0..op.operands(ir).len() {
            ir.producer::<Dequantize>(op.operand(ir, index)).and_then(|cast| widen_constant(cast, ir));
        }
    }

    /// The ops that take a large constant as weights take it through casts, one pair for each type. Returns whether
    /// that calls for another round.
    fn mark(&self, constant: arith::Constant, values: Dense, ir: &mut Ir) -> bool {
        let value = constant.result(ir);
        let uses: Vec<Use> = value.uses(ir).filter(|&operand| self.takes_weights(operand, ir)).collect();
        let mut marked_by_axis: Map<Option<usize>, Option<Value>> = Map::new();
        let (mut is_marked, mut sets_option) = (false, false);
        for operand in uses {
            let user = operand.user(ir);
            if values.len() < self.least_size {
                let (name, size, least) = (user.name(ir), values.len(), self.least_size);
                let message = format!("Quantization is skipped for {name}: it has {size} weights, fewer than {least}");
                // A constant that was merged or moved has no place.
                let place = if constant.location(ir).is_unknown() { user } else { *constant };
                ir.report(Diagnostic::new(Severity::Remark, place.location(ir), message));
                continue;
            }
            let axis = self.axis(operand, ir);
            let marked = marked_by_axis.entry(axis).or_insert_with(|| {
                let ty = Scheme::new(8, true).narrowed().for_weights(values, axis, true)?;
                ir.cursor_after(constant);
                Some(CASTS.round_trip(ir, value, ty, None))
            });
            let Some(marked) = *marked else { continue };
            ir.set_use(operand, marked);
            if let Some(layer) = user.cast::<QuantizesInputs>(ir) {
                layer.set_asymmetric_quantize_inputs(ir, true);
                sets_option = true;
            }
            is_marked = true;
        }
        // TensorFlow makes none for a layer with the option, which shows in the order of the ops.
        is_marked && !sets_option
    }

    fn takes_weights(&self, operand: Use, ir: &Ir) -> bool {
        let user = operand.user(ir);
        let listed = user.interface::<DynamicRange>(ir).map(|rule| rule.operands);
        let positions = listed.or(self.custom_operands.get(user, ir).map(Vec::as_slice)).unwrap_or_default();
        // The kernel of this LSTM takes all its weights in one form.
        let is_small = |&at: &usize| user.operand(ir, at).dense(ir).is_some_and(|it| it.len() < self.least_size);
        positions.contains(&operand.index(ir))
            && !(user.is::<UnidirectionalSequenceLstm>(ir) && positions.iter().any(is_small))
    }

    fn axis(&self, operand: Use, ir: &Ir) -> Option<usize> {
        let user = operand.user(ir);
        let is_wanted = self.per_channel && (self.per_channel_if_dense || !user.is::<FullyConnected>(ir));
        user.interface::<Affine>(ir).filter(|rule| is_wanted && rule.weights == operand.index(ir))?.quantized_dimension
    }
}
