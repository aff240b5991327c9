//! Stores the weights of products and convolutions as bytes with one scale. All arithmetic stays in floats.

use relit_core_dialects::func::Func;
use relit_hlo::broadcast::scalar_like;
use relit_hlo::stablehlo::{Constant, Convert, Convolution, Dot, DotGeneral, Multiply};
use relit_quantization::{Scheme, weights};
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("stablehlo-quantize-weights", "Store large weights in 8 bits", run);

options! {
    pub struct Options {
        /// Weights with fewer elements stay as they are
        min_elements: i64 = 1024,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    for op in function.walk::<Constant>(ir) {
        let (value, ty) = (op.result(ir), op.result_type(ir));
        let is_large = ty.element().is_f32() && ty.element_count() >= Some(cx.min_elements);
        if is_large && !value.is_unused(ir) && value.users(ir).all(|user| is_weight_of(value, user, ir)) {
            ir.cursor_before(op);
            quantize(op, ir);
        }
    }
    Ok(())
}

fn is_weight_of(value: Value, user: Op, ir: &Ir) -> bool {
    let weights = user.cast::<DotGeneral>(ir).map(|op| op.rhs(ir));
    let weights = weights.or_else(|| user.cast::<Dot>(ir).map(|op| op.rhs(ir)));
    weights.or_else(|| user.cast::<Convolution>(ir).map(|op| op.rhs(ir))) == Some(value)
}

/// The weights are `convert(bytes) * scale`.
fn quantize(op: Constant, ir: &mut Ir) -> Rewrite {
    let (values, ty) = (op.result(ir).dense(ir)?, op.result_type(ir));
    require(values.f64s().all(f64::is_finite))?;
    let quantized = Scheme::new(8, true).narrowed().for_weights(values, None, true)?;
    let (bytes, (scale, _)) = (weights::nearest_integers(values, quantized)?, quantized.scale_and_zero_point()?);
    let floats = Convert::new(Constant::make(ir, bytes)).result(ty).value(ir);
    let scale = Constant::scalar(ir, Type::f32(), scale);
    Multiply::new(floats, scalar_like(ir, scale, floats)).replace(op, ir)
}
