//! Marks every `f32` argument and quantizable result that has no parameters with those of one given range, and each
//! bias with what follows from them. The model then runs as fast as a calibrated one, but its numbers mean little.

use relit_core_dialects::func::Func;
use relit_quantization::{Casts, Range, Scheme, rules};
use relit_rewrite::pass::OptionKind;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::CustomTf;
use relit_tflite_dialects::tfl::quantization::Biases;

use super::CASTS;

pub static PASS: Pass = pass!("tfl-default-quant", "Give one range to all values that have none", run)
    .titled("DefaultQuantParamsPass")
    .with_options(&[
        PassOption::new("default-min", OptionKind::Float, "-1.0", "The low end of the range"),
        PassOption::new("default-max", OptionKind::Float, "1.0", "The high end of the range"),
        PassOption::flag("is-signed", false, "Use signed integers"),
    ]);

fn run(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let range = Range { min: cx.float("default-min"), max: cx.float("default-max") };
    let default = Scheme::new(8, cx.flag("is-signed")).per_tensor(Type::f32(), range);
    let default = default.ok_or_else(|| Diagnostic::error(function.location(ir), "the default range has no scale"))?;
    let ops = function.walk::<Op>(ir);
    let ops = ops.iter().filter(|&&op| rules::is_quantizable(op, ir) && op.enclosing::<CustomTf>(ir).is_none());
    let values = function.region(ir, 0).args(ir).iter().chain(ops.flat_map(|op| op.results(ir))).copied();
    let is_unmarked = |&value: &Value| {
        value.ty(ir).is_tensor() && value.ty(ir).element().is_f32() && CASTS.only_quantized(value, ir).is_none()
    };
    let bias_use = |value: Value, ir: &Ir| value.uses(ir).find(|it| rules::is_bias(it.user(ir), it.index(ir), ir));
    let (biases, others): (Vec<_>, Vec<_>) = values.filter(is_unmarked).partition(|&it| bias_use(it, ir).is_some());
    for value in others {
        Casts::cursor_after(ir, value);
        CASTS.mark(ir, value, default, None);
    }
    for value in biases {
        // One that several ops share follows the last of them. That of an LSTM gets the casts of each of its biases.
        let Some(op) = value.users(ir).next() else { continue };
        let single_precision = op.interface::<Biases>(ir).is_some();
        for bias in rules::biases(op, ir) {
            if let Some(ty) = rules::derived_type(op, &bias, ir, single_precision, |it| CASTS.source_type(it, ir)) {
                Casts::cursor_after(ir, value);
                CASTS.mark(ir, value, ty, None);
            }
        }
    }
    Ok(())
}
