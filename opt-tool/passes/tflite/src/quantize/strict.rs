//! The strict mode of `--tfl-quantize`, in which the marks around each op alone say how it is quantized: fully if all
//! its float inputs and all its results are marked, and with dynamic range if a `quant.fake_quant` without scales
//! marks an input.

use relit_hlo::stablehlo::Composite;
use relit_quantization::rules;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, EmbeddingLookup, Quantize};

use super::CASTS;
use super::apply::{drop_round_trip, quantized_copy};

patterns! {
    pub(super) static PATTERNS = [quantize_users, drop_unused_mark, drop_round_trip, requantize];
}

/// The value that `op` marks to be quantized at run time.
fn dynamically_quantized(op: Composite, ir: &Ir) -> Option<Value> {
    let settings = op.composite_attributes(ir);
    let is_empty =
        |name| settings.iter().any(|it| it.name == name && it.value.as_dense().is_some_and(|it| it.is_empty()));
    require(op.name(ir) == "quant.fake_quant" && is_empty("scale") && is_empty("zero_point"))?;
    op.inputs(ir).last().copied()
}

/// Nothing else removes a composite, which may have effects.
fn drop_unused_mark(op: Composite, ir: &mut Ir) -> Rewrite {
    require(dynamically_quantized(op, ir).is_some() && op.is_unused(ir))?;
    ir.erase(op)
}

/// Quantizing what was dequantized is requantizing it.
fn requantize(cast: Quantize, ir: &mut Ir) -> Rewrite {
    let source = CASTS.source(cast.input(ir), ir)?;
    require(rules::has_kernel(*cast, &[source], cast.results(ir), ir))?;
    Quantize::new(source).qtype(cast.result_type(ir)).replace(cast, ir)
}

/// Quantizes the users of a cast, up to the first that cannot be.
fn quantize_users(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let users: Vec<Op> = cast.users(ir).collect();
    let done = users.into_iter().take_while(|user| user.is_erased(ir) || quantize(*user, ir).is_some());
    require(done.count() > 0)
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
