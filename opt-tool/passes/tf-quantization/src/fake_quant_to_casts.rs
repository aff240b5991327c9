//! Replaces each 8-bit fake quantization with a constant range by a cast to a signed quantized type and back.

use relit_core_dialects::func::Func;
use relit_quantization::{Casts, Range, Scheme};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("quant-convert-fake-quant-to-qdq", "Turn fake quantization into pairs of casts", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Patterns::new()
        .with(with_attributes)
        .with(|op: tf::FakeQuantWithMinMaxVars, ir| with_operands(*op, None, ir))
        .with(|op: tf::FakeQuantWithMinMaxVarsPerChannel, ir| {
            with_operands(*op, Some(op.inputs(ir).ty(ir).rank()?.checked_sub(1)?), ir)
        })
        .apply_once(ir, function);
    // Folding any earlier would lose the ranges of constants.
    Patterns::new().apply_greedily(ir, function);
    Ok(())
}

fn with_attributes(op: tf::FakeQuantWithMinMaxArgs, ir: &mut Ir) -> Rewrite {
    let bound = |name| op.attr_or_default(ir, name)?.as_f64();
    let range = Range { min: bound("min")?, max: bound("max")? };
    replace(*op, &[range], None, ir)
}

fn with_operands(op: Op, axis: Option<usize>, ir: &mut Ir) -> Rewrite {
    let bounds = |index| {
        let value = op.operand(ir, index);
        ir.producer::<tf::Identity>(value).map_or(value, |identity| identity.input(ir)).dense(ir)
    };
    let (least, greatest) = (bounds(1)?, bounds(2)?);
    let channels = axis.map_or(Some(1), |axis| op.result_type(ir).dim(axis));
    require(least.len() == greatest.len() && channels == Some(least.len() as i64))?;
    let ranges: Vec<Range> = least.f64s().zip(greatest.f64s()).map(|(min, max)| Range { min, max }).collect();
    replace(op, &ranges, axis, ir)
}

fn replace(op: Op, ranges: &[Range], axis: Option<usize>, ir: &mut Ir) -> Rewrite {
    require(op.attr_or_default(ir, "num_bits")?.as_i64() == Some(8))?;
    let scheme = Scheme::new(8, true);
    let scheme = if op.attr_or_default(ir, "narrow_range")?.as_bool()? { scheme.narrowed() } else { scheme };
    let ranges: Vec<Range> = ranges.iter().map(|range| range.widened()).collect();
    let ty = scheme.covering(op.result_type(ir).element(), &ranges, axis)?;
    let value = Casts::GENERIC.round_trip(ir, op.operand(ir, 0), ty, None);
    ir.set_type(value, op.result_type(ir));
    ir.replace(op, [value])
}
