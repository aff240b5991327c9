//! A `tf.CustomAggregator` passes a value on and measures it. Once it has been given a range, it becomes statistics.

use relit_core_dialects::func::Func;
use relit_layers::{Layer, Method, TRAIT, callee_name, marks};
use relit_quantization::{Casts, Range};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{CustomAggregator, XlaCallModule};

use crate::kinds::GATHER;
use crate::quantize::marks::kind_of;

pub static INSERT: Pass<Options> =
    pass!("quant-insert-custom-aggregation-ops", "Measure the inputs and results of layers", insert);
pub static TO_STATISTICS: Pass = pass!(
    "quant-convert-tf-custom-aggregator-op-to-quant-stats",
    "Turn the aggregators that have a range into statistics",
    convert
);

choices! {
    pub enum Measure {
        MinMax = "MIN_MAX",
        AverageMinMax = "AVERAGE_MIN_MAX",
        Percentile = "HISTOGRAM_PERCENTILE",
        LeastError = "HISTOGRAM_MSE_BRUTEFORCE",
        AroundMode = "HISTOGRAM_MSE_MAX_FREQUENCY",
        Symmetric = "HISTOGRAM_MSE_SYMMETRIC",
    }
}

options! {
    pub struct Options {
        /// How a range is to be found
        measure as "test-case": Measure,
    }
}

const BINS: i64 = 512;
const PERCENTILES: [f64; 2] = [0.001, 99.999];

patterns! {
    static WATCH for Measure = [watch_operands];
}

patterns! {
    static CONVERT = [to_statistics];
}

fn insert(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    WATCH.with(&mut cx.measure.clone()).apply_greedily(ir, function)
}

fn convert(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    CONVERT.apply_greedily(ir, function)
}

/// The function of a layer whose activations are to be quantized.
fn calibrated_layer(call: Op, ir: &Ir) -> Option<Name> {
    let name = callee_name(call, ir).filter(|name| name.starts_with(Layer::PREFIX) && call.has_attr(ir, TRAIT))?;
    let needs_ranges = match call.is::<XlaCallModule>(ir) {
        true => Method::of(call, ir) == Method::StaticRange,
        false => kind_of(call, ir) != Some(&GATHER),
    };
    needs_ranges.then_some(name)
}

/// A value between two layers is named after the second.
fn watch_operands(measure: &Measure, op: Op, ir: &mut Ir) -> Rewrite {
    require(!op.is::<CustomAggregator>(ir))?;
    let (own, mut changed) = (calibrated_layer(op, ir), None);
    for index in 0..op.operands(ir).len() {
        let value = op.operand(ir, index);
        let is_watched = ir.producer::<CustomAggregator>(value).is_some();
        if is_watched || !value.ty(ir).element().is_f32() || value.constant(ir).is_some() {
            continue;
        }
        let of_result = || Some(calibrated_layer(value.defining_op(ir)?, ir)?.to_string());
        if let Some(id) = own.map(|layer| format!("{layer}_arg_{index}")).or_else(of_result) {
            watch(value, &id, *measure, ir);
            changed = Some(());
        }
    }
    changed
}

fn watch(value: Value, id: &str, measure: Measure, ir: &mut Ir) {
    let method = measure as i64 + 1;
    let bins = if matches!(measure, Measure::MinMax | Measure::AverageMinMax) { 0 } else { BINS };
    let [least, greatest] = if measure == Measure::Percentile { PERCENTILES } else { [0.0; 2] };
    let (bound, location) = (Type::tensor(&[], Type::f32()), ir.cursor_location());
    let new = CustomAggregator::new(value)
        .id(format!("{id}_calibration_method_{method}").as_str())
        .calibration_method(method);
    let new = new.num_bins(bins).min_percentile(least).max_percentile(greatest).at(location);
    Casts::cursor_after(ir, value);
    let aggregator = new.results([value.ty(ir), bound, bound, Type::tensor(&[bins], Type::i64())]).insert(ir);
    ir.replace_uses_if(value, aggregator.output(ir), |operand, ir| operand.user(ir) != *aggregator);
    ir.set_cursor_location(location);
}

fn to_statistics(op: CustomAggregator, ir: &mut Ir) -> Rewrite {
    require(op.results(ir)[1..].iter().all(|measured| measured.is_unused(ir)))?;
    let mut value = op.input(ir);
    if let [Some(min), Some(max)] = ["min", "max"].map(|name| op.attr(ir, name).and_then(Attr::as_f64)) {
        value = marks::with_range(value, Range { min, max }, ir);
    }
    let value = relit_tensorflow_dialects::tf::edit::standing_for(op.output(ir), value, ir);
    ir.replace_all_uses(op.output(ir), value);
    ir.erase(op)
}
