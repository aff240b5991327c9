//! Marks every `f32` argument and quantizable result that has no parameters with those of one given range, unless its
//! kernel needs others. The model then runs as fast as a calibrated one, but its numbers mean little.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::Use;
use relit_quantization::{Casts, Range, Scheme, rules, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::{Affine, Biases, FixedOutputRange, SameScales};
use relit_tflite_dialects::tfl::{CustomTf, Dequantize};

use super::{CASTS, quantized, widen_constant};

pub static PASS: Pass<Options> =
    pass!("tfl-default-quant", "Give one range to all values that have none", run).titled("DefaultQuantParamsPass");

options! {
    pub struct Options {
        /// The low end of the range
        default_min: f64 = -1.0,
        /// The high end of the range
        default_max: f64 = 1.0,
        /// Use signed integers
        is_signed: bool,
    }
}

struct Defaults {
    scheme: Scheme,
    range: Range,
    ty: Quantized,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let range = Range { min: cx.default_min, max: cx.default_max };
    let scheme = Scheme::new(8, cx.is_signed);
    let ty = scheme.per_tensor(Type::f32(), range);
    let ty = ty.ok_or_else(|| Diagnostic::error(function.location(ir), "the default range has no scale"))?;
    let defaults = Defaults { scheme, range, ty };
    for cast in function.walk::<Dequantize>(ir) {
        widen_constant(cast, ir);
    }
    let mut ops = function.walk::<Op>(ir);
    ops.retain(|&op| {
        (rules::is_quantizable(op, ir) || op.is::<arith::Constant>(ir)) && op.enclosing::<CustomTf>(ir).is_none()
    });
    let values = function.body(ir).args(ir).iter().chain(ops.iter().flat_map(|op| op.results(ir))).copied();
    let is_unmarked = |&value: &Value| {
        value.ty(ir).is_tensor() && value.ty(ir).element().is_f32() && CASTS.only_quantized(value, ir).is_none()
    };
    for value in values.filter(is_unmarked).collect::<Vec<_>>() {
        defaults.mark(value, ir);
    }
    for op in ops {
        share_scales(op, ir);
        mark_biases(op, ir);
    }
    Ok(())
}

fn is_bias(operand: Use, ir: &Ir) -> bool {
    rules::is_bias(operand.user(ir), operand.index(ir), ir)
}

impl Defaults {
    /// Marks a value for all users that do not take it as a bias.
    fn mark(&self, value: Value, ir: &mut Ir) -> Rewrite {
        let uses: Vec<Use> = value.uses(ir).filter(|&operand| !is_bias(operand, ir)).collect();
        let ty = self.type_of(value, ir).filter(|_| !uses.is_empty())?;
        Casts::cursor_after(ir, value);
        let marked = CASTS.round_trip(ir, value, ty, None);
        uses.into_iter().for_each(|operand| ir.set_use(operand, marked));
        Some(())
    }

    fn type_of(&self, value: Value, ir: &Ir) -> Option<Quantized> {
        let (storage, producer) = (self.scheme.storage, value.defining_op(ir));
        if let Some(fixed) = producer.and_then(|op| op.interface::<FixedOutputRange>(ir)) {
            return fixed.quantized(storage.is_signed, storage.width(), Type::f32());
        }
        if let Some(op) = producer.filter(|&op| rules::keeps_scales(op, ir)) {
            let types = op.operands(ir).iter().filter_map(|&operand| CASTS.source_type(operand, ir));
            let widest = types.filter(|ty| ty.is_per_tensor() && ty.storage() == storage).max_by(|&a, &b| {
                let width = |ty| Range::of(ty).unwrap_or_default().width();
                width(a).total_cmp(&width(b))
            });
            return Some(widest.unwrap_or(self.ty));
        }
        let contents = rules::float_constant(value, ir).and_then(|values| weights::ranges(values, None));
        let range = contents.map_or(self.range, |ranges| self.range.union(ranges[0]));
        let is_weights = |it: Use| it.user(ir).interface::<Affine>(ir).is_some_and(|rule| rule.weights == it.index(ir));
        match storage.is_signed && value.uses(ir).any(is_weights) {
            true => self.scheme.narrowed().per_tensor(Type::f32(), range.symmetric()),
            false => self.scheme.per_tensor(Type::f32(), range),
        }
    }
}

/// An op that keeps scales takes its operands in the type of its result.
fn share_scales(op: Op, ir: &mut Ir) -> Rewrite {
    let rule = op.interface::<SameScales>(ir)?;
    let ty = quantized(CASTS.only_quantized(*op.results(ir).first()?, ir)?, ir)?;
    for index in 0..op.operands(ir).len() {
        if CASTS.source_type(op.operand(ir, index), ir).is_some_and(|own| !rule.allows(own, ty)) {
            CASTS.requantize_operand(ir, op, index, ty);
        }
    }
    Some(())
}

/// Each op takes its biases through casts of its own.
fn mark_biases(op: Op, ir: &mut Ir) {
    let single_precision = op.interface::<Biases>(ir).is_some();
    for bias in rules::biases(op, ir) {
        let value = op.operand(ir, bias.operand);
        let ty = rules::derived_type(op, &bias, ir, single_precision, |it| CASTS.source_type(it, ir));
        let is_unmarked = rules::holds_floats(value, ir) && CASTS.source(value, ir).is_none();
        if let Some(ty) = ty.filter(|&ty| is_unmarked && rules::can_mark_bias(value, ty, ir)) {
            Casts::cursor_after(ir, value);
            let marked = CASTS.round_trip(ir, value, ty, None);
            ir.set_operand(op, bias.operand, marked);
        }
    }
}
