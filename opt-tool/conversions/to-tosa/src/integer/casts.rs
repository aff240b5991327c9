//! Between floats and quantized numbers.

use super::*;

/// One number of the type for each scale of `quantized`, in a shape that broadcasts against `x`.
fn for_each_scale(
    numbers: impl Iterator<Item = f64>,
    quantized: Quantized,
    element: Type,
    x: Value,
    ir: &mut Ir,
) -> Option<Value> {
    let (mut shape, numbers) = (vec![1; x.ty(ir).rank()?], numbers.collect::<Vec<_>>());
    if !quantized.is_per_tensor() {
        *shape.get_mut(usize::try_from(quantized.axis()?).ok()?)? = numbers.len() as i64;
    }
    constant(&relit_ir::tensor::Tensor::from_values(&shape, relit_ir::tensor::Element::F64, &numbers)?, element, ir)
}

pub fn dequantize(x: Value, output: Type, ir: &mut Ir) -> Option<Value> {
    let Some(quantized) = Quantized::of(x.ty(ir)) else {
        return element_of(x, ir).is_float().then(|| cast(x, output, ir));
    };
    require(quantized.is_signed())?;
    let float = if output == Type::f64() { output } else { Type::f32() };
    let zero_points = for_each_scale(quantized.zero_points().map(|it| it as f64), quantized, float, x, ir)?;
    let steps = sub(cast(x, float, ir), zero_points, ir);
    Some(cast(mul(steps, for_each_scale(quantized.scales(), quantized, float, x, ir)?, ir), output, ir))
}

pub fn quantize(x: Value, output: Type, kernels: Kernels, ir: &mut Ir) -> Option<Value> {
    let quantized = Quantized::new(output).filter(|it| it.is_signed() && it.width() <= 16)?;
    if !element_of(x, ir).is_float() {
        return rescale(x, Grid::of(x, ir)?.scale / Grid::new(output)?.scale, output, kernels.rounding(), ir);
    }
    let (x, storage) = (cast(x, Type::f32(), ir), quantized.storage());
    let mut steps = mul(x, for_each_scale(quantized.scales().map(f64::recip), quantized, Type::f32(), x, ir)?, ir);
    // A cast from floats saturates, but one between integers wraps.
    if storage.has_full_range() && quantized.zero_points().all(|it| it == 0) {
        return Some(cast(steps, output, ir));
    }
    if !upstream_fault!(ir, "tosa-quantize-wraps", "a number outside the range of a quantized type wraps around") {
        let bounds = |end: i64| quantized.zero_points().map(move |zero_point| end as f64 - zero_point as f64);
        steps = if quantized.is_per_tensor() {
            clamp(steps, [bounds(storage.min).next()?, bounds(storage.max).next()?], ir)
        } else {
            let above = maximum(steps, for_each_scale(bounds(storage.min), quantized, Type::f32(), x, ir)?, ir);
            minimum(above, for_each_scale(bounds(storage.max), quantized, Type::f32(), x, ir)?, ir)
        };
    }
    let zero_points = for_each_scale(quantized.zero_points().map(|it| it as f64), quantized, Type::i32(), x, ir)?;
    Some(cast(add(cast(steps, Type::i32(), ir), zero_points, ir), output, ir))
}
