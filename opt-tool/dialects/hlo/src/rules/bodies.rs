//! `chlo.scan`, and the asynchronous ops of `stablehlo`: ops whose bodies must fit their operands and results.

use super::prelude::*;
use crate::chlo::Scan;
use crate::stablehlo::{AsyncDone, AsyncStart, FUTURE_TYPE};

/// The body takes `inputs` and returns `outputs`, but for what is known of their shapes.
pub fn check_body(body: Region, inputs: &[Type], outputs: &[Type], ir: &Ir) -> Check {
    for (what, expected, actual) in
        [("arguments", inputs, ir.types_of(body.args(ir))), ("results", outputs, returned(body, ir))]
    {
        demand!(
            types::all_compatible(expected, &actual),
            "expects the {what} of its body to be {}, but they are {}",
            quoted_types(expected),
            quoted_types(&actual)
        );
    }
    Ok(())
}

/// The body takes a slice of each input and the carried values, and returns a slice of each output and those.
pub fn verify_scan(op: Scan, ir: &Ir) -> Check {
    let (axis, carried) = (op.dimension(ir), ir.types_of(op.inits(ir)));
    let outputs = op.results(ir).len().checked_sub(carried.len()).ok_or("expects a result for each of its inits")?;
    let (inputs, results) = (ir.types_of(op.inputs(ir)), op.result_types(ir));
    demand!(types::all_compatible(&carried, &results[outputs..]), "expects its last results to be like its inits");
    let mut length = op.scan_dim_size(ir).unwrap_or(DYNAMIC);
    let mut slice = |ty: &Type| {
        demand!(is_axis(axis, dims(*ty).len()), "scan dimension {axis} is out of bounds of '{ty}'");
        let mut shape = dims(*ty).to_vec();
        let size = shape.remove(axis as usize);
        demand!(
            compatible_dims(size, length),
            "expects one size along the scan dimension, but has {length} and {size}"
        );
        length = length.max(size);
        Ok(Type::tensor(&shape, ty.element()))
    };
    let mut step = |wholes: &[Type]| {
        Ok::<_, String>([wholes.iter().map(&mut slice).collect::<Check<_>>()?, carried.clone()].concat())
    };
    check_body(op.body(ir), &step(&inputs)?, &step(&results[..outputs])?, ir)
}

fn promised(future: Type) -> Vec<Type> {
    future.params(&FUTURE_TYPE).unwrap_or_default().iter().filter_map(|member| member.as_type()).collect()
}

pub fn verify_async_start(op: AsyncStart, ir: &Ir) -> Check {
    check_body(op.body(ir), &op.operand_types(ir), &promised(op.result_type(ir)), ir)
}

pub fn async_results(op: AsyncDone, ir: &Ir) -> Inferred {
    Ok(promised(op.operand(ir).ty(ir)))
}
