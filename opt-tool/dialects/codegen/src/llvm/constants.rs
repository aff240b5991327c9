//! Which attribute an `llvm.mlir.constant` of which type may hold.

use relit_rewrite::prelude::*;

use super::{Constant, types};

type Check = Result<(), String>;

fn check(condition: bool, problem: impl ToString) -> Check {
    if condition { Ok(()) } else { Err(problem.to_string()) }
}

pub fn verify(op: Constant, ir: &Ir) -> Verdict {
    holds(op.result_type(ir), op.value(ir)).map_err(|problem| op.error(ir, problem))
}

fn holds(ty: Type, value: Attr) -> Check {
    if let Some(text) = value.as_name() {
        let length = text.as_bytes().len();
        let problem = format_args!("expected array type of {length} i8 elements for the string constant");
        return check(ty == types::array(length, Type::i8()), problem);
    }
    match (value.as_array(), value.ty()) {
        (Some(members), _) => holds_list(ty, members),
        (_, Some(own)) if value.is_elements() => holds_elements(ty, own),
        (_, Some(own)) if value.as_float().is_some() => holds_float(ty, own),
        _ if value.as_int().is_some() => check(ty.is_integer(), "expected integer type"),
        _ => Err("only supports integer, float, string or elements attributes".into()),
    }
}

/// A float may also be held as its bits.
fn holds_float(ty: Type, own: Type) -> Check {
    if ty.is_float() {
        return check(ty == own, "attribute and type have different float semantics");
    }
    let width = own.bit_width().unwrap_or_default();
    check(ty.is_int(width) || !ty.is_integer(), format_args!("expected integer type of width {width}"))
}

fn holds_elements(ty: Type, own: Type) -> Check {
    check(ty.is_vector() || types::as_array(ty).is_some(), "expected vector or array type")?;
    let (mut count, mut element) = (1i64, ty);
    while let Some((length, inner)) = types::as_array(element) {
        (count, element) = (count.saturating_mul(length), inner);
    }
    let (count, given) = (count.saturating_mul(element.element_count().unwrap_or(1)), own.element_count().unwrap_or(0));
    check(count == given, format_args!("type and attribute have a different number of elements: {count} vs. {given}"))?;
    match own.element() {
        float if float.is_float() => holds_float(element.element(), float),
        _ => check(element.element().is_integer(), "expected integer element type for integer elements attribute"),
    }
}

fn holds_list(ty: Type, members: &[Attr]) -> Check {
    if let Some(fields) = types::as_struct(ty) {
        check(fields.len() == members.len(), format_args!("expected array attribute of size {}", fields.len()))?;
        return (0..fields.len()).try_for_each(|at| {
            let is_number = members[at].as_int().is_some() || members[at].as_float().is_some();
            let fits = is_number && members[at].ty() == fields[at].as_type();
            check(fits, format_args!("struct element at index {at} is of wrong type"))
        });
    }
    let (length, element) = types::as_array(ty).ok_or("expected array or struct type for array attribute")?;
    let given = members.len() as i64;
    let problem =
        format_args!("array attribute size does not match array type size in dimension 0: {given} vs. {length}");
    check(given == length, problem)?;
    members.iter().try_for_each(|&member| holds(element, member))
}
