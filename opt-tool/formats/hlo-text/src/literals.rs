//! Constants, as nested lists.

use std::fmt::Write;

use relit_ir::{Dense, Type};

pub fn literal(dense: Dense) -> String {
    let (mut text, mut next) = (String::new(), 0);
    nested(dense, dense.ty().shape().unwrap_or_default(), &mut next, &mut text);
    text
}

fn nested(dense: Dense, sizes: &[i64], next: &mut usize, text: &mut String) {
    let Some((&count, inner)) = sizes.split_first() else {
        element(dense, *next, text);
        *next += 1;
        return;
    };
    text.push('{');
    for at in 0..count {
        text.push_str(if at == 0 { "" } else { ", " });
        nested(dense, inner, next, text);
    }
    text.push('}');
}

fn element(dense: Dense, at: usize, text: &mut String) {
    let ty = dense.element_type();
    // The fewest digits that give the same `f32` are not the same `f64`.
    let real = |at: usize| match dense.float(at).to_f64() {
        number if number.is_nan() => "nan".to_owned(),
        number if ty.as_complex().unwrap_or(ty) == Type::f32() => format!("{:?}", number as f32),
        number => format!("{number:?}"),
    };
    let _ = match ty {
        _ if ty.as_complex().is_some() => write!(text, "({}, {})", real(2 * at), real(2 * at + 1)),
        _ if ty.is_float() => text.write_str(&real(at)),
        _ if ty == Type::i1() => write!(text, "{}", dense.i64(at) != 0),
        _ if ty.is_unsigned() => write!(text, "{}", dense.i64(at) as u64),
        _ => write!(text, "{}", dense.i64(at)),
    };
}
