//! Data as text for people.

use relit_ir::tensor::{Scalar, Tensor};
use relit_ir::text::comma_list;
use relit_ir::{Attr, Type};

use crate::{Datum, strings, types};

/// How many variables deep a datum is shown. A variable may hold itself.
const DEPTH: usize = 8;

/// An element, with as many digits as tell it from its neighbours.
pub fn number(scalar: &Scalar) -> String {
    match scalar {
        Scalar::Bool(value) => value.to_string(),
        Scalar::Int { value, signed } => {
            let mut digits = Vec::new();
            value.write_decimal(&mut digits, *signed);
            String::from_utf8_lossy(&digits).into_owned()
        }
        Scalar::Float(value) if value.format().width() <= 32 => format!("{:?}", value.to_f64() as f32),
        Scalar::Float(value) => format!("{:?}", value.to_f64()),
        Scalar::Complex(parts) => format!("({}, {})", number(&parts[0]), number(&parts[1])),
    }
}

/// `[[1, 2], [3, 4]] : tensor<2x2xi32>`: a datum and its type, with the sizes that it has.
/// Past `limit` elements, a tensor ends in `...`. A quantized one shows the real numbers that it stands for.
pub fn describe(datum: &Datum, ty: Option<Type>, limit: usize) -> String {
    let Some(ty) = ty else { return content(datum, None, limit, DEPTH) };
    let sized = datum.tensor().ok().filter(|_| ty.is_shaped()).map_or(ty, |tensor| ty.with_shape(tensor.shape()));
    format!("{} : {sized}", content(datum, Some(ty), limit, DEPTH))
}

fn content(datum: &Datum, ty: Option<Type>, limit: usize, depth: usize) -> String {
    let inner = |datum: &Datum, ty| if depth == 0 { "...".to_owned() } else { content(datum, ty, limit, depth - 1) };
    match datum {
        Datum::Tensor(tensor) => elements(tensor, ty, limit),
        Datum::Tuple(members) => {
            let type_of = |at: usize| ty?.as_tuple()?.get(at).copied();
            format!("({})", comma_list(members.iter().enumerate().map(|(at, member)| inner(member, type_of(at)))))
        }
        Datum::Token => "token".to_owned(),
        Datum::Poison => "poison".to_owned(),
        Datum::Function(_) => "function".to_owned(),
        Datum::Variable(variable) => {
            format!("variable({})", variable.content().map_or(String::new(), |it| inner(&it, None)))
        }
        Datum::Custom(custom) => {
            format!("{}({})", custom.kind(), comma_list(custom.parts().iter().map(|it| inner(it, None))))
        }
    }
}

fn elements(tensor: &Tensor, ty: Option<Type>, limit: usize) -> String {
    let real = ty.and_then(|ty| types::to_real(ty, tensor).ok()).unwrap_or_else(|| tensor.borrowed());
    let shown: Vec<_> = match ty.filter(|&ty| types::is_string(ty)).and_then(|_| strings::of(tensor)) {
        Some(strings) => strings.into_iter().take(limit).map(|text| Attr::string(text).to_string()).collect(),
        None => real.iter().take(limit).map(|element| number(&element)).collect(),
    };
    if tensor.is_empty() { "[]".to_owned() } else { nested(tensor.shape(), &mut &shown[..]) }
}

/// Takes the elements of one tensor of `shape` from the front of `shown`.
fn nested(shape: &[i64], shown: &mut &[String]) -> String {
    let Some((&size, inner)) = shape.split_first() else { return shown.split_off_first().cloned().unwrap_or_default() };
    let mut parts: Vec<_> = (0..size).map_while(|_| (!shown.is_empty()).then(|| nested(inner, shown))).collect();
    if parts.len() < size as usize {
        parts.push("...".to_owned());
    }
    format!("[{}]", parts.join(", "))
}
