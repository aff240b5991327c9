//! Types, as XLA spells them.

use relit_hlo::stablehlo;
use relit_ir::{Ir, Op, Type, TypeKind, Value};

use crate::Result;
use crate::instructions::joined;

fn element_name(element: Type) -> Option<String> {
    let width = element.bit_width();
    match element.as_complex() {
        Some(part) => Some(format!("c{}", 2 * part.bit_width()?)),
        None if element.is_float() => Some(element.to_string().to_lowercase()),
        None if element == Type::i1() => Some("pred".into()),
        None if element.is_integer() => Some(format!("{}{}", if element.is_unsigned() { 'u' } else { 's' }, width?)),
        None => None,
    }
}

/// `f32[2,3]`, and with a layout `f32[2,3]{1,0}`. `None` for a type that XLA lacks, or a size that is not static.
pub fn shape(ty: Type, with_layout: bool) -> Option<String> {
    if let TypeKind::Tuple(members) = ty.kind() {
        let member = |(at, &member): (usize, &Type)| {
            let mark = if at > 0 && at % 5 == 0 { format!("/*index={at}*/") } else { String::new() };
            Some(mark + &shape(member, with_layout)?)
        };
        return Some(format!("({})", members.iter().enumerate().map(member).collect::<Option<Vec<_>>>()?.join(", ")));
    }
    if ty.is(&stablehlo::TOKEN_TYPE) {
        return Some("token[]".into());
    }
    let sizes = ty.static_shape()?;
    let layout = with_layout && !sizes.is_empty();
    let layout = if layout { format!("{{{}}}", joined((0..sizes.len()).rev(), ",")) } else { String::new() };
    Some(format!("{}[{}]{layout}", element_name(ty.element())?, joined(sizes, ",")))
}

/// Refuses a value of `op` that has no [`shape`].
pub fn check(value: Value, op: Op, ir: &Ir) -> Result<()> {
    let ty = value.ty(ir);
    let problem = || op.error(ir, format_args!("has the type {ty}, but HLO text needs static shapes of plain numbers"));
    shape(ty, false).map(drop).ok_or_else(problem)
}
