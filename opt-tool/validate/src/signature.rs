//! Giving the same input to two versions of a function whose types differ.

use relit_eval::types::{self, Scaled};
use relit_eval::{Datum, OrFault, Result, Variable};
use relit_ir::tensor::Element;
use relit_ir::{Type, compatible_shapes};

fn is_scaled(ty: Type) -> bool {
    types::interface::<Scaled>(ty).is_some()
}

/// Whether `plain` is just the storage of the quantized type `scaled`.
pub fn is_storage_of(plain: Type, scaled: Type) -> bool {
    let width =
        |ty| types::element(ty).filter(|element| matches!(element, Element::Int { .. })).map(Element::part_width);
    is_scaled(scaled) && !is_scaled(plain) && width(plain) == width(scaled)
}

/// Whether the values of two types can be compared, whatever their shapes.
pub fn are_comparable(a: Type, b: Type) -> bool {
    let class = |ty: Type| {
        let element = types::element(ty)?;
        Some((is_scaled(ty) || matches!(element.part(), Element::Float(_)), element.is_complex(), types::is_string(ty)))
    };
    let mnemonic = |ty: Type| ty.element().def().map(|def| def.mnemonic);
    is_storage_of(a, b)
        || is_storage_of(b, a)
        || class(a) == class(b) && (class(a).is_some() || mnemonic(a) == mnemonic(b))
}

/// The type of the inputs that both versions can take. `None` if there are none.
pub fn common_input(before: Type, after: Type) -> Option<Type> {
    are_comparable(before, after).then_some(())?;
    if before == after {
        return Some(before);
    }
    let breadth = |ty: &Type| (!is_scaled(*ty), types::element(*ty).map(Element::size));
    let narrower = [after, before].into_iter().min_by_key(breadth)?;
    let shape = match (before.shape(), after.shape()) {
        // `DYNAMIC` is the smallest size, so the maximum keeps what either side knows.
        (Some(a), Some(b)) => compatible_shapes(a, b).then(|| a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect())?,
        (Some(shape), None) | (None, Some(shape)) => shape.to_vec(),
        (None, None) => return Some(narrower),
    };
    Some(Type::tensor(&shape, narrower.element()))
}

/// An input of type `from` as an argument of type `to`, with variables of its own.
pub fn adapt(input: &Datum, from: Type, to: Type) -> Result<Datum> {
    let (Datum::Tensor(tensor), Some(element)) = (input, types::element(to)) else {
        return Ok(with_own_variables(input));
    };
    if from.element() == to.element() {
        return types::conform(input.clone(), to);
    }
    let tensor = if is_storage_of(to, from) { tensor.borrowed() } else { types::to_real(from, tensor)? };
    Ok(if is_scaled(to) { types::from_real(to, tensor.into_owned())? } else { tensor.cast(element).valid()? }.into())
}

fn with_own_variables(datum: &Datum) -> Datum {
    match datum {
        Datum::Variable(variable) => Variable::holding(variable.content().as_ref().map(with_own_variables)).into(),
        Datum::Tuple(members) => Datum::Tuple(members.iter().map(with_own_variables).collect()),
        _ => datum.clone(),
    }
}
