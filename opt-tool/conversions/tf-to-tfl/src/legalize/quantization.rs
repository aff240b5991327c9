//! Ops that round to the levels of a quantized type become a cast to that type and back.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_quantization::{Range, Scheme};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tf_lowering::fake_quant::{FakeQuant, Levels};
use relit_tflite_dialects::tfl::quantization::CASTS;

patterns! {
    pub static PATTERNS = [
        fake_quant [tf::FakeQuantWithMinMaxArgs, tf::FakeQuantWithMinMaxVars, tf::FakeQuantWithMinMaxVarsPerChannel],
        quantize_and_dequantize,
    ];
}

fn replace_with_casts(op: Op, input: Value, ty: Quantized, ir: &mut Ir) -> Rewrite {
    let value = CASTS.round_trip(ir, input, ty, None);
    ir.set_type(value, op.result_type(ir));
    ir.replace(op, [value])
}

fn fake_quant(op: Op, ir: &mut Ir) -> Rewrite {
    let fake = FakeQuant::of(op, ir)?;
    let ty = fake.quantized(Levels::default(), ir)?;
    let fills_type = i64::from(ty.width()) == fake.op.num_bits(ir);
    require(
        fills_type || upstream_fault!(ir, "fake-quant-levels", "fake quantization gets the levels of a wider type"),
    )?;
    replace_with_casts(op, fake.op.inputs(ir), ty, ir)
}

/// Zero is at the integer 0, and the end of the range that is the further out sets the scale.
fn quantize_and_dequantize(op: tf::QuantizeAndDequantizeV4, ir: &mut Ir) -> Rewrite {
    let end = |value: Value| value.dense(ir)?.splat_value()?.as_f64();
    let range = Range { min: end(op.input_min(ir))?, max: end(op.input_max(ir))? };
    require(op.num_bits(ir) == 8 && op.axis(ir) == -1)?;
    let ty = if op.range_given(ir) {
        let whole = Storage::new(8, op.signed_input(ir));
        let storage = if op.narrow_range(ir) && op.signed_input(ir) { whole.narrowed() } else { whole };
        let below = if storage.min < 0 { range.min / storage.min as f64 } else { 0.0 };
        let scale = below.max(range.max / storage.max as f64);
        Quantized::per_tensor(storage, Type::f32(), scale, 0).checked().ok()?
    } else {
        require(upstream_fault!(ir, "ungiven-range", "a range that should come from the data is taken from operands"))?;
        Scheme::new(8, false).per_tensor(Type::f32(), range)?
    };
    replace_with_casts(*op, op.input(ir), ty, ir)
}
