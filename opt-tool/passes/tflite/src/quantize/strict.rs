//! The strict mode of `--tfl-quantize`, in which the marks around each op alone say how it is quantized: fully if all
//! its float inputs and all its results are marked, and with dynamic range if a `quant.fake_quant` without scales
//! marks an input.

use relit_hlo::stablehlo::Composite;
use relit_quantization::rules;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, EmbeddingLookup, Quantize};

use super::CASTS;
use super::apply::{drop_round_trip, quantized_copy};

pub(super) fn patterns() -> Patterns<'static> {
    Patterns::new().with(quantize_users).with(drop_unused_mark).with(drop_round_trip).with(requantize)
}

/// The value that `op` marks to be quantized at run time.
fn dynamically_quantized(op: Composite, ir: &Ir) -> Option<Value> {
    let op = op.op();
    let settings: &[NamedAttr] = op.read(ir, "composite_attributes")?;
    let is_empty =
        |name| settings.iter().any(|it| it.name == name && it.value.as_dense().is_some_and(|it| it.is_empty()));
    let is_mark = op.read(ir, "name") == Some("quant.fake_quant") && is_empty("scale") && is_empty("zero_point");
    op.operands(ir).last().copied().filter(|_| is_mark)
}

/// Nothing else removes a composite, which may have effects.
fn drop_unused_mark(op: Composite, ir: &mut Ir) -> Rewrite {
    dynamically_quantized(op, ir).filter(|_| op.op().is_unused(ir))?;
    ir.erase(op)
}

/// Quantizing what was dequantized is requantizing it.
fn requantize(cast: Quantize, ir: &mut Ir) -> Rewrite {
    let source = CASTS.source(cast.operand(ir, 0), ir)?;
    require(rules::has_kernel(*cast, &[source], cast.results(ir), ir))?;
    CASTS.quantize(source, cast.result_type(ir)).replace(cast, ir)
}

/// Quantizes the users of a cast, up to the first that cannot be.
fn quantize_users(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let users: Vec<Op> = cast.users(ir).collect();
    let done = users.into_iter().take_while(|user| user.is_erased(ir) || quantize(*user, ir).is_some());
    (done.count() > 0).then_some(())
}

fn quantize(op: Op, ir: &mut Ir) -> Rewrite {
    let is_cast = op.is::<Quantize>(ir) || op.is::<Dequantize>(ir);
    require(!is_cast && rules::is_quantizable(op, ir))?;
    let dynamic_source = |value: Value| dynamically_quantized(ir.producer(value)?, ir);
    let is_dynamic = op.is::<EmbeddingLookup>(ir) || op.operands(ir).iter().any(|&it| dynamic_source(it).is_some());
    let as_it_is = |value: Value| (is_dynamic || !value.ty(ir).element().is_f32()).then_some(value);
    let operands = op.operands(ir).iter().map(|&it| CASTS.source(it, ir).or(dynamic_source(it)).or(as_it_is(it)));
    let results = op.results(ir).iter().map(|&result| match is_dynamic {
        true => result.ty(ir).element().is_f32().then_some(result),
        false => CASTS.only_quantized(result, ir).or(result.is_unused(ir).then_some(result)),
    });
    let (operands, results): (Vec<_>, Vec<_>) = (operands.collect::<Option<_>>()?, results.collect::<Option<_>>()?);
    require(is_dynamic || results != op.results(ir))?;
    require(rules::has_kernel(op, &operands, &results, ir))?;
    quantized_copy(op, &operands, &results, ir);
    if op.is_unused(ir) { ir.erase(op) } else { Some(()) }
}
