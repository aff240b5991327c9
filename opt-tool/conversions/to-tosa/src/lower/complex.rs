//! Complex numbers, which TOSA holds as pairs along a last axis of size 2.

use relit_core_dialects::builtin::UnrealizedConversionCast;
use relit_ir::tensor::shape;

use super::{pad, zeros_like};
use crate::build::*;

/// The tensor of pairs for a ranked tensor of complex numbers.
pub fn as_pairs(ty: Type) -> Option<Type> {
    Some(Type::tensor(&[ty.shape()?, &[2]].concat(), ty.element().as_complex()?)).filter(|_| ty.is_tensor())
}

/// The same data under another type, until a later pass makes both the same.
pub fn reinterpret(x: Value, ty: Type, ir: &mut Ir) -> Value {
    UnrealizedConversionCast::new([x]).result(ty).value(ir)
}

pub fn complex_part(x: Value, is_imaginary: bool, ir: &mut Ir) -> Option<Value> {
    let shape = shape_of(x, ir)?;
    let Some(pairs) = as_pairs(x.ty(ir)) else {
        return if is_imaginary {
            zeros_like(x, element_of(x, ir), ir)
        } else {
            Some(unary(tosa::Identity::DEF, x, ir))
        };
    };
    let part = slice_along(reinterpret(x, pairs, ir), shape.len(), is_imaginary.into(), 1, ir)?;
    Some(reshape(part, shape, ir))
}

/// Transforms the last two axes, which are first cut or padded to `lengths`.
pub fn real_fft(x: Value, lengths: &[i64], ir: &mut Ir) -> Option<Value> {
    let ((batch, &[height, width]), &[rows, columns]) = (shape_of(x, ir)?.split_last_chunk()?, lengths) else {
        return None;
    };
    require(height > 0 && width > 0 && rows > 0 && columns > 0)?;
    let count = shape::product(batch);
    let images = reshape(x, &[count, height, width], ir);
    let padded = pad(images, &[0, 0, 0, (rows - height).max(0), 0, (columns - width).max(0)], None, ir)?;
    let spectrum = tosa::Rfft2D::new(slice(padded, &[0; 3], &[count, rows, columns], ir)).insert(ir);
    let shape = [batch, &[rows, columns / 2 + 1]].concat();
    let parts = [spectrum.output_real(ir), spectrum.output_imag(ir)]
        .map(|part| reshape(part, &[&shape[..], &[1]].concat(), ir));
    let ty = Type::tensor(&shape, Type::complex(element_of(x, ir)));
    Some(reinterpret(concat(&parts, shape.len(), ir), ty, ir))
}
