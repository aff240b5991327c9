//! Constants, elementwise ops and random numbers.

use relit_core_dialects::quant::Quantized;

use super::prelude::*;
use crate::ResultAccuracy;
use crate::stablehlo::{AccuracyMode, BitcastConvert, Clamp, Constant, Rng, RngBitGenerator, Select};

fn operand_type(op: Op, ir: &Ir) -> Type {
    op.operand(ir, 0).ty(ir)
}

pub fn constant(op: Constant, ir: &Ir) -> Inferred {
    Ok(op.value(ir).ty().into_iter().collect())
}

/// A quantized constant holds its storage integers.
pub fn holds_constant(values: &[Type], results: &[Type]) -> bool {
    let (&[value], &[result]) = (values, results) else { return false };
    Quantized::to_storage_type(result).unwrap_or(result) == value
}

pub fn first_operand(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![operand_type(op, ir)])
}

pub fn most_specific_operand(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![types::combine(&op.operand_types(ir), types::meet)?])
}

/// Of a sum, the element type is that of an operand that is quantized per axis, if there is one.
pub fn add(op: Op, ir: &Ir) -> Inferred {
    let mut operands = op.operand_types(ir);
    operands.sort_by_key(|ty| !types::is_per_axis(ty.element()));
    Ok(vec![types::combine(&operands, types::meet)?])
}

pub fn real_part(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![types::real_part(operand_type(op, ir))])
}

pub fn predicate(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![operand_type(op, ir).with_element(Type::i1())])
}

pub fn complex(op: Op, ir: &Ir) -> Inferred {
    let part = operand_type(op, ir);
    Ok(vec![part.with_element(Type::complex(part.element()))])
}

pub fn compare(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![types::combine(&op.operand_types(ir), types::meet)?.with_element(Type::i1())])
}

pub fn clamp(op: Clamp, ir: &Ir) -> Inferred {
    let operand = op.operand(ir).ty(ir);
    for (name, limit) in [("min", dims_of(op.min(ir), ir)), ("max", dims_of(op.max(ir), ir))] {
        demand!(
            limit.is_empty() || compatible_shapes(limit, dims(operand)),
            "{name} shape [{}] is not scalar and is not compatible to operand shape [{}]",
            comma_list(limit),
            comma_list(dims(operand))
        );
    }
    Ok(vec![operand])
}

pub fn select(op: Select, ir: &Ir) -> Inferred {
    let (pred, on_true, on_false) = (dims_of(op.pred(ir), ir), op.on_true(ir).ty(ir), op.on_false(ir).ty(ir));
    let are_alike = have_compatible_shapes(&[on_true, on_false]) && types::compatible_elements(on_true, on_false);
    demand!(are_alike, "requires compatible types for non-predicate operands");
    demand!(pred.is_empty() || compatible_shapes(pred, dims(on_true)), "requires the same shape for all operands");
    Ok(vec![types::combine(&[on_true, on_false], types::meet)?])
}

pub fn verify_accuracy(op: Op, ir: &Ir) -> Check {
    let Some(attr) = op.attr(ir, "result_accuracy") else { return Ok(()) };
    let ResultAccuracy { atol, rtol, ulps, mode } = attr.read().unwrap_or_default();

    let name = if mode == AccuracyMode::Highest { "HIGHEST" } else { "DEFAULT" };
    demand!(
        mode == AccuracyMode::Tolerance || (atol, rtol, ulps) == (0.0, 0.0, 0),
        "Invalid tolerances for ResultAccuracyAttr with mode {name}, must be all zero."
    );
    Ok(())
}

pub fn verify_bitcast(op: BitcastConvert, ir: &Ir) -> Check {
    let (from, to) = (op.operand(ir).ty(ir), op.result_type(ir));
    demand!(
        from.element().as_complex().is_some() == to.element().as_complex().is_some(),
        "cannot convert between real and complex types, but got: '{from}' and '{to}'"
    );
    let (small, large) = if types::element_width(from) < types::element_width(to) { (from, to) } else { (to, from) };
    let [small_width, large_width] = [small, large].map(types::element_width);
    let (mut shared, rank) = (dims(small), dims(large).len());
    if small_width != large_width {
        demand!(
            shared.len() == rank + 1,
            "rank of smaller element type ({0}) should be 1 more than rank of larger element type ({rank}), \
             but {0} != {rank} + 1.",
            shared.len()
        );
        let parts = shared[rank];
        demand!(
            parts == DYNAMIC || parts.checked_mul(small_width.into()) == Some(large_width.into()),
            "requires compatible bit widths. Got: '{from}' and '{to}', but {small_width} * {parts} != {large_width}."
        );
        shared = &shared[..rank];
    }
    demand!(
        compatible_shapes(shared, dims(large)),
        "operand and result shapes must match except for the innermost dimension of the shape with the smaller \
         element type. Got: '{from}' and '{to}'."
    );
    Ok(())
}

pub fn rng(op: Rng, ir: &Ir) -> Inferred {
    let (shape, element) = (op.shape(ir), op.a(ir).ty(ir).element());
    let sizes = shape.ints(ir).or_else(|| super::unknown_shape(shape.ty(ir)));
    demand!(sizes.iter().flatten().all(|&size| size >= 0 || size == DYNAMIC), "shape has a negative size");
    Ok(vec![Type::tensor_of(sizes.as_deref(), element)])
}

pub fn verify_generator_state(op: RngBitGenerator, ir: &Ir) -> Check {
    let (before, after) = (op.initial_state(ir).ty(ir), op.output_state(ir).ty(ir));
    demand!(
        have_compatible_shapes(&[before, after]),
        "output state shape must be compatible with initial state shape. Got: '{before}' and '{after}'"
    );
    Ok(())
}
