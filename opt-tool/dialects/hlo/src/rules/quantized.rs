//! What ops ask of quantized operands and results.

use relit_core_dialects::quant::Quantized;

use super::prelude::*;
use crate::stablehlo::{Add, Convolution, Dot, Transpose, UniformDequantize};

fn axis_of(ty: Type) -> Option<i64> {
    Quantized::of(ty)?.axis()
}

fn operand_and_result(op: impl View, ir: &Ir) -> (Type, Type) {
    let op = op.op();
    (op.operand(ir, 0).ty(ir), op.result_type(ir))
}

pub fn dequantize(op: UniformDequantize, ir: &Ir) -> Inferred {
    Ok(Quantized::to_expressed_type(op.operand(ir).ty(ir)).into_iter().collect())
}

pub fn verify_quantize(op: Op, ir: &Ir) -> Check {
    let (from, to) = operand_and_result(op, ir);
    let [from, to] = [from, to].map(|ty| Quantized::to_expressed_type(ty).unwrap_or(ty).element());
    demand!(from == to, "Expressed type of result expected to be '{from}', but got '{to}'");
    Ok(())
}

pub fn verify_add(op: Add, ir: &Ir) -> Check {
    let all = [op.lhs(ir), op.rhs(ir), op.result(ir)].map(|value| value.ty(ir).element());
    let [Some(lhs), Some(rhs), Some(result)] = all.map(Quantized::new) else {
        let is_plain = all.iter().all(|&ty| Quantized::new(ty).is_none());
        demand!(is_plain, "expects all operands and results to be either quantized or non-quantized");
        demand!(all == [all[0]; 3], "op requires the same element type for all operands and results");
        return Ok(());
    };
    demand!(
        [lhs, rhs].iter().all(|side| side.storage().ty == result.storage().ty),
        "mismatched operands and result quantization storage types"
    );
    demand!(
        [lhs, rhs].iter().all(|side| side.expressed() == result.expressed()),
        "mismatched operands and result quantization expressed types"
    );
    for (name, axis) in [("lhs", lhs.axis()), ("rhs", rhs.axis())] {
        demand!(axis.is_none() || result.is_per_axis(), "result is not per_axis quantized but lhs or rhs are");
        demand!(
            axis.is_none() || axis == result.axis(),
            "quantization_dimension of {name} and result are not same '{}' vs '{}'",
            all[usize::from(name == "rhs")],
            all[2]
        );
    }
    demand!(
        !result.is_per_axis() || lhs.is_per_axis() || rhs.is_per_axis(),
        "result per_axis quantized but none from rhs and lhs are per_axis quantized"
    );
    Ok(())
}

/// Moving elements changes neither scales nor zero points.
fn same_parameters(from: Type, to: Type) -> Check {
    let Some((a, b)) = Quantized::of(from).zip(Quantized::of(to)).filter(|(a, b)| a != b) else { return Ok(()) };
    let plural = if a.is_per_axis() { "s" } else { "" };
    demand!(
        a.scales().eq(b.scales()) && a.zero_points().eq(b.zero_points()),
        "expect same quantization scale{plural} and zero_point{plural} but got '{from}' vs '{to}'"
    );
    Ok(())
}

pub fn verify_transpose(op: Transpose, ir: &Ir) -> Check {
    let (from, to) = operand_and_result(op, ir);
    if let Some((before, after)) = axis_of(from).zip(axis_of(to))
        && let Some(&source) = op.permutation(ir).get(after as usize)
    {
        demand!(
            before == source,
            "operand quantization_dimension {before} is not same as permutation[{after}] = {source}"
        );
    }
    same_parameters(from, to)
}

pub fn reshape(from: Type, to: Type) -> Check {
    let split = |ty: Type| {
        let axis = axis_of(ty)? as usize;
        Some((*ty.shape()?.get(axis)?, relit_ir::tensor::shape::element_count(&dims(ty)[..axis])))
    };
    let Some(((size, outer), (new_size, new_outer))) = split(from).zip(split(to)) else {
        return same_parameters(from, to);
    };
    demand!(compatible_dims(size, new_size), "expect same quantization dimension size for operand and result");
    demand!(
        outer.zip(new_outer).is_none_or(|(outer, new_outer)| outer == new_outer),
        "product of dimensions before quantization dimension must match between operand and result"
    );
    same_parameters(from, to)
}

/// `axes` has an entry for each axis of `from`.
pub fn broadcast(from: Type, to: Type, axes: &[i64]) -> Check {
    let Some((a, b)) = Quantized::of(from).zip(Quantized::of(to)) else { return Ok(()) };
    let Some((before, after)) = a.axis().zip(b.axis()) else { return same_parameters(from, to) };
    let Some(&target) = axes.get(before as usize) else { return Ok(()) };
    demand!(
        after == target,
        "result quantization_dimension {after} not same as broadcast_dimensions[{before}] = {target}"
    );
    let (Some(1), Some((scale, zero_point))) = (from.dim(before as usize), a.scales().zip(a.zero_points()).next())
    else {
        return Ok(());
    };
    for (at, (new_scale, new_zero_point)) in b.scales().zip(b.zero_points()).enumerate() {
        let [new, old] = [new_scale, scale].map(relit_core_dialects::quant::scientific);
        demand!(new_scale == scale, "mismatch result scale {at} ({new}) and operand scale 0 ({old})");
        demand!(
            new_zero_point == zero_point,
            "mismatch result zero_point {at} ({new_zero_point}) and operand zero_point 0 ({zero_point})"
        );
    }
    Ok(())
}

/// The weights of a product or convolution, unless nothing about the op is quantized.
pub fn weights(op: impl View, ir: &Ir) -> Check<Option<Quantized>> {
    let op = Dot::wrap(op.op());
    let all = [op.lhs(ir), op.rhs(ir), op.result(ir)].map(|value| value.ty(ir).element());
    match all.map(Quantized::new) {
        [None, None, None] => Ok(None),
        [None, Some(rhs), None] => {
            demand!(
                rhs.expressed() == Some(all[0]) && all[0] == all[2],
                "mismatched rhs quantization expressed type and lhs and result element type"
            );
            Ok(Some(rhs))
        }
        [Some(lhs), Some(rhs), Some(result)] => {
            demand!(lhs.storage().ty == rhs.storage().ty, "mismatched lhs and rhs quantization storage types");
            demand!(
                lhs.expressed() == rhs.expressed() && lhs.expressed() == result.expressed(),
                "mismatched lhs, rhs and result quantization expressed types"
            );
            demand!(rhs.is_per_axis() || !result.is_per_axis(), "mismatched rhs and result quantization granularity");
            Ok(Some(rhs))
        }
        _ => Err(
            "rhs should be quantized for quantized operations and is_quantized(lhs)=is_quantized(result) should hold"
                .to_owned(),
        ),
    }
}

pub fn dot_general(op: impl View, ir: &Ir, contracted: &[i64]) -> Check {
    let Some(rhs) = weights(op, ir)? else { return Ok(()) };
    let plural = if rhs.is_per_axis() { "s" } else { "" };
    demand!(rhs.zero_points().all(|point| point == 0), "Zero point{plural} of rhs should be 0");
    demand!(
        rhs.axis().is_none_or(|axis| !contracted.contains(&axis)),
        "Quantization dimension of rhs should not be in the contracting dimension of rhs"
    );
    Ok(())
}

pub fn verify_convolution(op: Convolution, ir: &Ir) -> Check {
    let Some(rhs) = weights(op, ir)? else { return Ok(()) };
    let axes = op.dimension_numbers(ir);
    demand!(
        rhs.axis().is_none_or(|axis| axis == axes.kernel_output_feature_dimension),
        "quantization dimension of rhs should be same with kernel_output_feature_dimension"
    );
    demand!(
        axis_of(op.result_type(ir)).is_none_or(|axis| axis == axes.output_feature_dimension),
        "quantization dimension of result should be same with output_feature_dimension"
    );
    Ok(())
}
