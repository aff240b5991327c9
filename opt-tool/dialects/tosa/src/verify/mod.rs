//! The verifiers, and the checks that several of them make.

mod blocks;
mod control;
mod elementwise;
mod layout;
mod network;
mod shape_ops;

pub use blocks::*;
pub use control::*;
pub use elementwise::*;
pub use layout::*;
pub use network::*;
use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;
pub use shape_ops::*;

use crate::{shapes, stored_type};

fn same_elements(op: Op, ir: &Ir, a: Value, b: Value) -> Verdict {
    let (a, b) = (a.ty(ir).element(), b.ty(ir).element());
    // Their scales may differ, as those of the slices of a tensor that is quantized along an axis do.
    let is_quantized = |ty| stored_type(ty) != ty;
    let are_alike = a == b || is_quantized(a) && is_quantized(b) && stored_type(a) == stored_type(b);
    ensure!(op, ir, are_alike, "expect input and output to have same element type, got '{a}' and '{b}'");
    Ok(())
}

/// The result has the elements of the first operand.
fn keeps_elements(op: Op, ir: &Ir) -> Verdict {
    same_elements(op, ir, op.operand(ir, 0), op.result(ir))
}

/// `role` names the tensor in the two messages.
fn zero_point(op: Op, ir: &Ir, role: [&str; 2], tensor: Value, zero_point: Value) -> Verdict {
    let (stored, given) = (stored_type(tensor.ty(ir)), stored_type(zero_point.ty(ir)));
    let name = role[0];
    ensure!(
        op,
        ir,
        stored == given,
        "expect both {name} and its zero point are the same element type, got '{stored}' and '{given}'"
    );
    is_zero_unless_i8(op, ir, role[1], zero_point)
}

fn is_zero_unless_i8(op: Op, ir: &Ir, name: &str, zero_point: Value) -> Verdict {
    let is_zero = zero_point.dense(ir).and_then(Dense::tensor).is_none_or(|value| value.all(|it| it.is_zero()));
    let is_byte = zero_point.ty(ir).element().as_integer().is_some_and(|(width, _)| width == 8);
    ensure!(op, ir, is_zero || is_byte, "{name} zero point must be zero for non-int8 integer types");
    Ok(())
}

/// The sizes with `?` for a dynamic one.
fn listed(shape: &[i64]) -> String {
    comma_list(shape.iter().map(|&size| if size == DYNAMIC { "?".to_owned() } else { size.to_string() }))
}

/// For an op whose result MLIR infers and compares.
fn matches_inferred(op: Op, ir: &Ir) -> Verdict {
    let (actual, inferred) = (op.result_type(ir), shapes::infer(op, ir));
    let inferred = Type::tensor_of(inferred.as_deref(), op.operand(ir, 0).ty(ir).element());
    let fits = relit_ir::have_compatible_shapes(&[actual, inferred]) && stored_type(actual) == stored_type(inferred);
    if fits {
        return Ok(());
    }
    let problem =
        format_args!("inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{actual}'");
    Err(op.error(ir, problem).then(op.error(ir, "failed to infer returned types")))
}

/// Whether two sizes are known to differ.
fn differ(a: i64, b: i64) -> bool {
    !relit_ir::compatible_dims(a, b)
}
