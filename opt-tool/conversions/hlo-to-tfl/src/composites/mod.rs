//! Composites whose names TensorFlow Lite knows. The name is trusted: the decomposition is not looked at.

mod average_pool;
mod builtin;
mod custom;

pub use builtin::PASS as LOWER;
pub use custom::PASS as TO_CUSTOM;
use relit_hlo::stablehlo::Composite;
use relit_ir::FromAttr;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::Kit;

const TO_NHWC: [i64; 4] = [0, 2, 3, 1];
const TO_NCHW: [i64; 4] = [0, 3, 1, 2];

/// One of the composite's own attributes.
fn setting<T: FromAttr>(op: Composite, name: &str, ir: &Ir) -> Option<T> {
    op.attr(ir, "composite_attributes")?.get(name)?.read()
}

/// The operand of a composite from one `f32` tensor to another.
fn float_input(op: Composite, ir: &Ir) -> Option<Value> {
    let (&[input], &[output]) = (op.inputs(ir), op.outputs(ir)) else { return None };
    (input.ty(ir).element().is_f32() && output.ty(ir).element().is_f32()).then_some(input)
}

/// Replaces `op`, whose images have their channels first, with what `build` makes of images with them last.
/// That also gets the type to give.
fn with_channels_last(op: Composite, images: Value, ir: &mut Ir, build: impl FnOnce(Value, Type, &mut Ir) -> Value) {
    let images = Kit::transpose(ir, images, &TO_NHWC);
    let result = build(images, transposed_type(op.result_type(ir), &TO_NHWC), ir);
    Kit::transposing(ir, result, &TO_NCHW).replace(op, ir);
}
