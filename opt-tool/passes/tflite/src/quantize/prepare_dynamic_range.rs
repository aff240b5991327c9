//! Marks weights for quantization while activations stay floats: with casts through 8 bits for the operands that an
//! op's definition lists, or by storing each `f32` constant as `f16`. Statistics are not needed, and are dropped.

use std::cell::RefCell;

use relit_core_dialects::arith;
use relit_core_dialects::func::{Func, Return};
use relit_ir::{Severity, Use};
use relit_quantization::rules::{float_constant, ignores_kernels, is_state};
use relit_quantization::{Scheme, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::quantfork::Stats;
use relit_tflite_dialects::tfl::quantization::{Affine, DynamicRange, DynamicRangeKernel};
use relit_tflite_dialects::tfl::{Dequantize, FullyConnected, UnidirectionalSequenceLstm};

use super::{CASTS, CustomOps, FLOAT16, half_constant, preparing, widen_constant};

const PER_CHANNEL: &str = "enable-dynamic-range-per-channel-quantization";
const PER_CHANNEL_IF_DENSE: &str = "enable-dynamic-range-per-channel-quantization-for-dense-layers";
const CUSTOM_OPERANDS: &str = "enable-custom-op-quantization";

pub static PASS: Pass = pass!("tfl-prepare-quantize-dynamic-range", "Mark weights alone for quantization", run)
    .titled("PrepareDynamicRangeQuantizePass")
    .with_options(&[
        PassOption::flag(PER_CHANNEL, true, "Give each channel its own scale, where the op allows it"),
        PassOption::flag(PER_CHANNEL_IF_DENSE, true, "Do so for fully connected layers too"),
        PassOption::int("min-elements-for-weights", "1024", "Smaller weights stay floats"),
        PassOption::text(CUSTOM_OPERANDS, "", "The weights of custom ops by position, as in MyOp=1-3,Other=2"),
        FLOAT16,
    ]);

struct Marker {
    per_channel: bool,
    per_channel_if_dense: bool,
    least_size: usize,
    custom_operands: CustomOps<Vec<usize>>,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let positions = |text: &str| text.split('-').map(|position| position.parse().ok()).collect();
    let marker = Marker {
        per_channel: cx.flag(PER_CHANNEL),
        per_channel_if_dense: cx.flag(PER_CHANNEL_IF_DENSE),
        least_size: cx.int("min-elements-for-weights").max(0) as usize,
        custom_operands: CustomOps::parse(CUSTOM_OPERANDS, cx, function.location(ir), positions)?,
    };
    let visited = RefCell::new(Set::new());
    let prepare = |constant: arith::Constant, ir: &mut Ir| {
        let values = float_constant(constant.result(ir), ir).filter(|values| values.element_type().is_f32())?;
        match cx.flag(FLOAT16.name) {
            true => store_as_half(constant, values, ir),
            false => visited.borrow_mut().insert(*constant).then(|| marker.mark(constant, values, ir))?,
        }
    };
    preparing(function, ir, |ir| {
        for stats in function.walk::<Stats>(ir) {
            ir.replace(stats, [stats.arg(ir)]);
        }
        if !cx.flag(FLOAT16.name) {
            function.walk(ir).into_iter().for_each(|op| marker.widen_constants(op, ir));
        }
        Patterns::new().with(prepare).apply_greedily(ir, function);
        Ok(())
    })
}

/// All users of a constant take it dequantized from `f16`, but those that return or overwrite it.
fn store_as_half(constant: arith::Constant, values: Dense, ir: &mut Ir) -> Rewrite {
    let computes = |operand: Use, ir: &Ir| {
        let user = operand.user(ir);
        !user.is::<Return>(ir) && (!is_state(user, operand.index(ir), ir) || ignores_kernels(ir))
    };
    constant.result(ir).uses(ir).find(|&operand| computes(operand, ir))?;
    ir.cursor_after(constant);
    let halves = arith::Constant::of(weights::to_half_precision(values, ir)?).value(ir);
    let floats = CASTS.dequantize(halves, constant.result_type(ir)).value(ir);
    ir.replace_uses_if(constant.result(ir), floats, computes);
    Some(())
}

impl Marker {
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

    /// The ops that take a large constant as weights take it through casts, one pair for each type.
    fn mark(&self, constant: arith::Constant, values: Dense, ir: &mut Ir) -> Rewrite {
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
            let kernel = user.interface::<DynamicRange>(ir).map(|rule| rule.kernel);
            if kernel == Some(DynamicRangeKernel::WithAsymmetricOption) {
                ir.set_attr(user, "asymmetric_quantize_inputs", Attr::bool(true));
                sets_option = true;
            }
            is_marked = true;
        }
        // A reported change costs another round, which hoists constants above the casts. TensorFlow reports none here.
        (is_marked && !sets_option).then_some(())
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
