//! Marks values with their parameters, by pairs of casts, and drops the marks that no quantized op came to use.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::rules::{Stated, holds_floats};
use relit_quantization::{Casts, Propagation, Range, Scheme, VOLATILE, statistics};
use relit_rewrite::PatternSet;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::{CASTS, DequantizeCast, QuantizeCast, Stats};

/// A dialect's rules, and the settings of a pass.
#[derive(Clone, Copy)]
pub struct Marker {
    /// The bits of an activation.
    pub width: u32,
    pub per_channel: bool,
    /// Whether the op only moves or picks elements, so that its operands and results share their parameters.
    pub keeps_scales: fn(Op, &Ir) -> bool,
    /// The weights and the bias of a layer.
    pub rules_of: fn(Op, &Ir) -> Option<Stated>,
}

patterns! {
    static STATISTICS for Scheme = [
        statistics_to_casts = |scheme: &Scheme, op: Stats, ir: &mut Ir| statistics::to_casts(*op, CASTS, *scheme, ir),
    ];
}

patterns! {
    pub static TF_TO_ARITH = [tf_to_arith = |op: tf::Const, ir: &mut Ir| to_arith(*op, op.value(ir), ir)];
}

patterns! {
    pub static MERGE = [merge_casts];
}

patterns! {
    pub static DROP_UNUSED = [drop_unused_mark];
}

impl Marker {
    /// Turns statistics into marks, and applies a dialect's `patterns` meanwhile. If it `propagates`, it then marks the
    /// values whose parameters follow from those, or from their contents.
    pub fn mark(self, function: Func, patterns: &'static PatternSet, propagates: bool, ir: &mut Ir) -> Verdict {
        let is_calibrated = self.has_ranges_where_shared(function, ir);
        statistics::remove_redundant(function.function(), CASTS, self.keeps_scales, ir);
        let mut scheme = Scheme::new(self.width, true);
        (STATISTICS.with(&mut scheme), (&TF_TO_ARITH, patterns)).apply_greedily(ir, function)?;
        if propagates {
            self.propagate(function, is_calibrated, ir);
        }
        Ok(())
    }

    /// Often only layers are calibrated. Then a value that several ops take may have any range, and must not be
    /// clipped to that of a part of it which reaches a layer.
    fn has_ranges_where_shared(self, function: Func, ir: &Ir) -> bool {
        let is_safe = |&value: &Value| {
            let has_range = CASTS.stats_before(value, ir).is_some() || CASTS.source(value, ir).is_some();
            has_range || !holds_floats(value, ir) || value.has_one_use(ir) || value.constant(ir).is_some()
        };
        let mut movers = function.walk::<Op>(ir).into_iter().filter(|&op| (self.keeps_scales)(op, ir));
        movers.all(|op| op.results(ir).len() == 1 && op.operands(ir).iter().all(is_safe))
    }

    fn propagate(self, function: Func, is_calibrated: bool, ir: &mut Ir) {
        let rules = |op: Op| match (self.keeps_scales)(op, ir) {
            true => Some(Stated { keeps_scales: true, ..Stated::default() }),
            false => (self.rules_of)(op, ir),
        };
        let stated = function.walk::<Op>(ir).into_iter().filter_map(|op| Some((op, rules(op)?))).collect();
        let propagation = Propagation {
            casts: CASTS,
            constant: arith::Constant::DEF,
            activations: Scheme::new(self.width, true),
            per_channel: self.per_channel,
            infers_ranges: true,
            is_calibrated,
            trusts_casts: false,
            never_rescales: false,
        };
        propagation.run(function.function(), Some(stated), ir);
    }
}

/// Puts statistics between `value` and its users.
pub fn note_range(value: Value, range: Range, ir: &mut Ir) {
    Casts::cursor_after(ir, value);
    let noted = with_range(value, range, ir);
    ir.replace_uses_if(value, noted, |operand, ir| Some(operand.user(ir)) != noted.defining_op(ir));
}

/// `value` after statistics at the cursor.
pub fn with_range(value: Value, Range { min, max }: Range, ir: &mut Ir) -> Value {
    Stats::new(value).layer_stats(Dense::from_f64s(Type::tensor(&[2], Type::f32()), [min, max]).attr()).value(ir)
}

/// Propagation measures the constants of `arith`.
pub fn to_arith(op: Op, value: Attr, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    let has_numbers = value.as_dense().is_some() || ty.element().is_float() || ty.element().is_integer();
    require(value.ty() == Some(ty) && has_numbers)?;
    arith::Constant::of(value).replace(op, ir)
}

/// A value that is quantized twice is quantized once, from its floats, unless the first cast is the model's own.
fn merge_casts(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    let first = volatile_cast(op.arg(ir), ir)?;
    QuantizeCast::new(first.arg(ir)).annotate(VOLATILE, Attr::unit()).replace(op, ir)
}

fn volatile_cast(value: Value, ir: &Ir) -> Option<QuantizeCast> {
    ir.producer::<QuantizeCast>(value).filter(|cast| cast.has_attr(ir, VOLATILE))
}

/// Float ops skip a mark that the model did not have.
fn drop_unused_mark(op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    let source = volatile_cast(op.arg(ir), ir)?.arg(ir);
    if Quantized::of(source.ty(ir)).is_none() {
        return ir.replace(op, [source]);
    }
    op.set_arg(ir, source);
    Some(())
}
