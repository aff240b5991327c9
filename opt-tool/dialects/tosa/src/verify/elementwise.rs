//! Ops that work element by element.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::shape;

use super::*;
use crate::*;

pub fn same_ranks(op: Op, ir: &Ir) -> Verdict {
    let mut ranks = op.operands(ir).iter().filter_map(|operand| operand.ty(ir).rank());
    let Some(rank) = ranks.next() else { return Ok(()) };
    ensure!(op, ir, ranks.all(|other| other == rank), "operands don't have matching ranks");
    ensure!(
        op,
        ir,
        op.result_type(ir).rank().is_none_or(|it| it == rank),
        "result type has different rank than operands"
    );
    Ok(())
}

pub fn negate(op: Negate, ir: &Ir) -> Verdict {
    let (input, output) = (op.input1(ir), op.output(ir));
    keeps_elements(*op, ir)?;
    let has_same_shape = relit_ir::have_compatible_shapes(&[input.ty(ir), output.ty(ir)]);
    ensure!(op, ir, has_same_shape, "requires the same shape for input1 and output");
    zero_point(*op, ir, ["input1", "input1"], input, op.input1_zp(ir))?;
    zero_point(*op, ir, ["output", "output"], output, op.output_zp(ir))
}

pub fn clamp(op: Clamp, ir: &Ir) -> Verdict {
    let (ty, low, high) = (op.input(ir).ty(ir), op.min_val(ir), op.max_val(ir));
    let is_unsigned = ty.element().is_unsigned() || Quantized::of(ty).is_some_and(|it| !it.is_signed());
    let fits = |bound: Attr| {
        bound.ty().is_some_and(|own| {
            own == stored_type(ty) || is_unsigned && own.is_unsigned() && own.bit_width() == stored_type(ty).bit_width()
        })
    };
    ensure!(
        op,
        ir,
        fits(low) && fits(high),
        "min/max attributes types are incompatible with input/output element types."
    );
    let is_ordered = match (low.as_f64(), high.as_f64()) {
        (Some(a), Some(b)) => {
            let has_nan = a.is_nan() || b.is_nan();
            ensure!(op, ir, !has_nan, "min/max attributes should not be 'NaN', got min_val={low}, max_val={high}");
            a <= b
        }
        _ if is_unsigned => low.as_int().map(|it| it.to_u64()) <= high.as_int().map(|it| it.to_u64()),
        _ => low.as_i64() <= high.as_i64(),
    };
    ensure!(op, ir, is_ordered, "expected min_val <= max_val, got min_val={low}, max_val={high}");
    Ok(())
}

pub fn mul(op: Mul, ir: &Ir) -> Verdict {
    let [a, b, result] = [op.input1(ir), op.input2(ir), op.output(ir)].map(|value| value.ty(ir));
    if result.element().is_integer() {
        let stored = stored_type(a);
        ensure!(
            op,
            ir,
            stored.is_integer() && stored == stored_type(b),
            "requires the same element type for all operands"
        );
        let is_wide_enough = stored.bit_width() <= result.element().bit_width();
        ensure!(op, ir, is_wide_enough, "invalid data type size for operands or result");
    } else {
        let are_same = a.element() == result.element() && b.element() == result.element();
        ensure!(op, ir, are_same, "requires the same element type for all operands and results");
        ensure!(
            op,
            ir,
            op.shift(ir).single_int(ir).is_none_or(|shift| shift == 0),
            "require shift to be 0 for float type"
        );
    }
    if let (Some(a), Some(b)) = (a.shape(), b.shape()) {
        ensure!(
            op,
            ir,
            a.len() == b.len(),
            "a and b operands don't have matching ranks, got {} and {}",
            a.len(),
            b.len()
        );
    }
    let broadcasts = a.shape().zip(b.shape()).is_none_or(|(a, b)| shape::broadcast(a, b).is_some());
    ensure!(op, ir, broadcasts, "a and b operands don't have broadcast-compatible shapes, got '{a}' and '{b}'");
    for (name, operand) in [("a", a), ("b", b)] {
        if let (Some(own), Some(rank)) = (operand.rank(), result.rank()) {
            ensure!(op, ir, own == rank, "result type has different rank than {name}, got {rank} vs {own}");
        }
    }
    Ok(())
}

pub fn select(op: Select, ir: &Ir) -> Verdict {
    [op.input2(ir), op.input3(ir)].into_iter().try_for_each(|choice| same_elements(*op, ir, choice, op.output(ir)))
}

pub fn table(op: Table, ir: &Ir) -> Verdict {
    let Some((input, result)) = op.input1(ir).ty(ir).shape().zip(op.result_type(ir).shape()) else { return Ok(()) };
    ensure!(op, ir, input.len() == result.len(), "expected input tensor rank to equal result tensor rank");
    for (axis, (&size, &own)) in input.iter().zip(result).enumerate() {
        ensure!(op, ir, !differ(size, own), "dim(result, {axis}) = {own} doesn't match dim(input, {axis}) = {size}");
    }
    Ok(())
}

pub fn rescale(op: Rescale, ir: &Ir) -> Verdict {
    let sides = [
        ("input", op.input(ir), op.input_zp(ir), op.input_unsigned(ir)),
        ("output", op.output(ir), op.output_zp(ir), op.output_unsigned(ir)),
    ];
    for (name, tensor, ..) in sides {
        let stored = stored_type(tensor.ty(ir));
        ensure!(op, ir, stored.is_integer(), "expect {name} to have integer element type, got '{stored}'");
    }
    for (name, tensor, zero_point, is_unsigned) in sides {
        let (stored, given) = (stored_type(tensor.ty(ir)), stored_type(zero_point.ty(ir)));
        let is_alike = given.is_integer() && given.bit_width() == stored.bit_width();
        ensure!(
            op,
            ir,
            is_alike,
            "expected {name} and {name}_zp to both be integer of the same bitwidth, but got '{stored}' vs. '{given}'"
        );
        match (zero_point.single_int(ir), stored.bit_width()) {
            (None | Some(0), _) | (_, Some(8)) => {}
            (Some(value), Some(16)) if is_unsigned => {
                let value = value as u16;
                ensure!(
                    op,
                    ir,
                    value == 1 << 15,
                    "expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {value}"
                );
            }
            (Some(value), _) => return Err(op.error(ir, format_args!("expect {name}_zp of 0, got {value}"))),
        }
    }
    let (is_wide, multiplier) = (op.scale32(ir), op.multiplier(ir).ty(ir).element());
    let width = if is_wide { 32 } else { 16 };
    ensure!(
        op,
        ir,
        multiplier.is_int(width),
        "expect i{width} element type for multiplier for scale32={is_wide}, got '{multiplier}'"
    );
    let Some(shape) = op.input(ir).ty(ir).shape() else { return Ok(()) };
    let channels = if op.per_channel(ir) { shape.last().copied() } else { Some(1) };
    let problem = "requires input to be at least rank 1 when per_channel is true, but got rank 0";
    let channels = channels.ok_or_else(|| op.error(ir, problem))?;
    for (name, factors) in [("multiplier", op.multiplier(ir)), ("shift", op.shift(ir))] {
        let count = shapes::dims(factors, 1, ir)[0];
        ensure!(
            op,
            ir,
            !differ(count, channels),
            "expect shape of {{ {channels} }} for {name} input, got {{ {count} }}"
        );
    }
    Ok(())
}
