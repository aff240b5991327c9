//! Replaces each 8-bit fake quantization with a constant range by a cast to a signed quantized type and back.

use relit_core_dialects::func::Func;
use relit_quantization::{Range, Scheme};
use relit_rewrite::PatternSet;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::quantization::CASTS;

pub static PASS: Pass = pass!("quant-convert-fake-quant-to-qdq", "Turn fake quantization into pairs of casts", run);

patterns! {
    static PATTERNS = [with_attributes, per_tensor, per_channel];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, function)?;
    // Folding any earlier would lose the ranges of constants.
    None::<&PatternSet>.apply_greedily(ir, function)
}

fn with_attributes(op: tf::FakeQuantWithMinMaxArgs, ir: &mut Ir) -> Rewrite {
    let range = Range { min: op.min(ir), max: op.max(ir) };
    replace(*op, op.inputs(ir), scheme(op.num_bits(ir), op.narrow_range(ir))?, &[range], None, ir)
}

fn per_tensor(op: tf::FakeQuantWithMinMaxVars, ir: &mut Ir) -> Rewrite {
    let ranges = ranges([op.min(ir), op.max(ir)], 1, ir)?;
    replace(*op, op.inputs(ir), scheme(op.num_bits(ir), op.narrow_range(ir))?, &ranges, None, ir)
}

fn per_channel(op: tf::FakeQuantWithMinMaxVarsPerChannel, ir: &mut Ir) -> Rewrite {
    let axis = op.inputs(ir).ty(ir).rank()?.checked_sub(1)?;
    let ranges = ranges([op.min(ir), op.max(ir)], op.result_type(ir).dim(axis)?, ir)?;
    replace(*op, op.inputs(ir), scheme(op.num_bits(ir), op.narrow_range(ir))?, &ranges, Some(axis), ir)
}

/// `None` unless both ends are constants with `count` numbers.
fn ranges(ends: [Value; 2], count: i64, ir: &Ir) -> Option<Vec<Range>> {
    let constant = |end| ir.producer::<tf::Identity>(end).map_or(end, |identity| identity.input(ir)).dense(ir);
    let (least, greatest) = (constant(ends[0])?, constant(ends[1])?);
    require(least.len() == greatest.len() && least.len() as i64 == count)?;
    Some(least.f64s().zip(greatest.f64s()).map(|(min, max)| Range { min, max }).collect())
}

fn scheme(bits: i64, is_narrow: bool) -> Option<Scheme> {
    require(bits == 8)?;
    Some(if is_narrow { Scheme::new(8, true).narrowed() } else { Scheme::new(8, true) })
}

fn replace(op: Op, input: Value, scheme: Scheme, ranges: &[Range], axis: Option<usize>, ir: &mut Ir) -> Rewrite {
    let ranges: Vec<Range> = ranges.iter().map(|range| range.widened()).collect();
    let ty = scheme.covering(op.result_type(ir).element(), &ranges, axis)?;
    let value = CASTS.round_trip(ir, input, ty, None);
    ir.set_type(value, op.result_type(ir));
    ir.replace(op, [value])
}
