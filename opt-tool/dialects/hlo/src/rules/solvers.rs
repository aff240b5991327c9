//! Decompositions, Fourier transforms and batch normalization.

use super::prelude::*;
use crate::stablehlo::{BatchNormInference, Cholesky, Fft, FftType, Transposition, TriangularSolve};

pub fn cholesky(op: Cholesky, ir: &Ir) -> Inferred {
    let a = op.a(ir).ty(ir);
    let &[.., rows, columns] = dims(a) else {
        return Err(format!("argument 'a' must have rank >= 2, got shape {}.", comma_list(dims(a))));
    };
    demand!(
        compatible_dims(rows, columns),
        "minor dimensions of 'a' must have equal size, got shape {}.",
        comma_list(dims(a))
    );
    Ok(vec![a])
}

pub fn triangular_solve(op: TriangularSolve, ir: &Ir) -> Inferred {
    let (a, b) = (op.a(ir).ty(ir), op.b(ir).ty(ir));
    let &[ref batch @ .., rows, columns] = dims(a) else {
        return Err(format!("operand 'a' must have rank >= 2, but got '{a}'"));
    };
    demand!(compatible_dims(rows, columns), "two minor dimensions of operand 'a' must be compatible, but got '{a}'");
    demand!(a.rank() == b.rank(), "operands must have equal rank, but got '{a}' and '{b}'");
    demand!(
        compatible_dims(columns, dims(b)[batch.len() + usize::from(!op.left_side(ir))]),
        "shared dimension of operands 'a' and 'b' must be compatible, but got '{a}' and '{b}'"
    );
    demand!(
        compatible_shapes(batch, &dims(b)[..batch.len()]),
        "batch dimensions of the operands must be compatible, but got '{a}' and '{b}'"
    );
    demand!(
        op.transpose_a(ir) != Transposition::TransposeInvalid,
        "Invalid transpose option value for triangular solve"
    );
    Ok(vec![b])
}

pub fn fft(op: Fft, ir: &Ir) -> Inferred {
    let (operand, lengths, kind) = (op.operand(ir).ty(ir), op.fft_length(ir), op.fft_type(ir));
    let (element, count, mut shape) = (operand.element(), lengths.len(), extents(operand));
    demand!((1..=3).contains(&count), "rank must be between 1 and 3, but got {count}.");
    if kind == FftType::Rfft {
        demand!(
            element.is_f32() || element == Type::f64(),
            "RFFT requires f32 or f64 input type, but is given '{element}'."
        );
    } else {
        demand!(
            element.as_complex().is_some(),
            "FFT/IFFT/IRFFT take a complex tensor as input, but is given '{operand}'."
        );
    }
    demand!(
        shape.len() >= count,
        "operand rank must not be less than fft rank of {count} for operand of type '{operand}'."
    );
    let (inner, last, length) = (&dims(operand)[shape.len() - count..], shape.len() - 1, lengths[count - 1]);
    let half = if length == 0 { 0 } else { length / 2 + 1 };
    let (given, wanted) = (|| comma_list(dims(operand)), || comma_list(&lengths));
    let element = match kind {
        FftType::Fft | FftType::Ifft => return Ok(vec![operand]),
        FftType::Rfft => {
            demand!(
                compatible_shapes(inner, &lengths),
                "RFFT requires innermost dimensions to be compatible with fft_length. Got: {} but wanted {}.",
                given(),
                wanted()
            );
            shape[last] = Extent::of(half);
            Type::complex(element)
        }
        FftType::Irfft => {
            for (&size, &length) in inner.iter().zip(&lengths[..count - 1]) {
                demand!(
                    compatible_dims(size, length),
                    "IRFFT requires non-final dimensions to be compatible with fft_length. Got: {} but wanted {}, \
                     and {size} != {length}.",
                    given(),
                    wanted()
                );
            }
            demand!(
                compatible_dims(inner[count - 1], half),
                "IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. Got: {} but \
                 fft_length is {}.",
                inner[count - 1],
                wanted()
            );
            shape[last] = Extent::of(length);
            types::real_part(element)
        }
    };
    demand!(length >= 0, "fft_length must not be negative, but got {length}.");
    Ok(vec![types::tensor(&shape, element, operand)])
}

/// For all three ops: a result like the operand, and any further ones with an element for each feature.
pub fn batch_norm(op: BatchNormInference, ir: &Ir) -> Inferred {
    let def = op.def(ir);
    let is_whole = |at: &usize| matches!(def.operands[*at].name, "operand" | "grad_output");
    let (whole, per_feature): (Vec<_>, Vec<_>) = (0..def.operands.len()).partition(is_whole);
    let [whole, per_feature] =
        [whole, per_feature].map(|group| group.iter().map(|&at| op.operands(ir)[at].ty(ir)).collect::<Vec<_>>());
    demand!(have_compatible_shapes(&whole), "expects multi-dimensional operands to have compatible shapes.");
    demand!(have_compatible_shapes(&per_feature), "expects single-dimensional operands to have compatible shapes.");
    let (operand, axis, size) = (whole[0], op.feature_index(ir), dims(per_feature[0])[0]);
    let Some(&features) = extents(operand).get(axis as usize) else {
        return Err(format!(
            "expects featureIndex to be smaller than the rank of multi-dimensional operands; got featureIndex {axis}, \
             and rank {}.",
            dims(operand).len()
        ));
    };
    demand!(
        compatible_dims(size, features.size),
        "expects the size of single-dimensional operands to be compatible with feature count, but the size of \
         single-dimensional operands is {size} and the feature count is {}.",
        features.size
    );
    let mut results = vec![operand];
    results.resize(def.results.len(), types::tensor(&[features], operand.element(), operand));
    Ok(results)
}
