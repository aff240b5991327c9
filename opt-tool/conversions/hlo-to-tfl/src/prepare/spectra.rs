//! TFLite's only Fourier transform is that of real numbers along two axes.

use relit_hlo::mhlo;
use relit_hlo_lowering::lower::kit::finish;
use relit_hlo_lowering::matchers::values::dims;
use relit_rewrite::prelude::*;

/// A transform along one axis gets another of size 1.
pub fn second_axis(op: mhlo::Fft, ir: &mut Ir) -> Rewrite {
    let (input, ty) = (op.operand(ir), op.result_type(ir));
    let (&length, outer) = dims(input, ir).split_last()?;
    require(op.fft_type(ir) == mhlo::FftType::Rfft && op.fft_length(ir) == [length])?;
    let bins = ty.dim(outer.len())?;
    let transform = |input| mhlo::Fft::new(input).fft_type(mhlo::FftType::Rfft).fft_length(&[1, length]);
    if outer.last() == Some(&1) {
        return transform(input).replace(op, ir);
    }
    let input = with_last_axes(input, outer.len(), &[1, length], ir);
    let spectrum = transform(input).result(ty.with_shape(&[outer, &[1, bins]].concat())).value(ir);
    let result = with_last_axes(spectrum, outer.len(), &[bins], ir);
    finish(op, result, ir)
}

/// Reshapes all but the first `kept` axes.
fn with_last_axes(input: Value, kept: usize, last: &[i64], ir: &mut Ir) -> Value {
    let shape = [&dims(input, ir)[..kept], last].concat();
    let ty = input.ty(ir).with_shape(&shape);
    if ty.has_static_shape() {
        return mhlo::Reshape::new(input).result(ty).value(ir);
    }
    let one_size = Type::tensor(&[1], Type::i32());
    let mut sizes = Vec::new();
    for (&size, axis) in shape.iter().zip(0..) {
        sizes.push(if size == DYNAMIC {
            mhlo::Reshape::new(mhlo::GetDimensionSize::new(input).dimension(axis).value(ir)).result(one_size).value(ir)
        } else {
            mhlo::Constant::of(Dense::from_i64s(one_size, [size])).value(ir)
        });
    }
    mhlo::DynamicReshape::new(input, mhlo::Concatenate::new(sizes).dimension(0).value(ir)).result(ty).value(ir)
}
