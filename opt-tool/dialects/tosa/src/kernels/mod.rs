//! What the ops compute, as the TOSA specification defines it.

mod control;
mod elementwise;
mod layout;
mod network;
mod sizes;

pub use control::*;
pub use elementwise::*;
pub use layout::*;
pub use network::*;
pub use relit_ir::View;
use relit_ir::require;
pub use relit_ir::tensor::{BinaryOp, Element, Predicate, Scalar, Tensor, UnaryOp};
use relit_numerics::Output;
pub use sizes::*;

fn is_float(x: &Tensor) -> bool {
    matches!(x.element(), Element::Float(_))
}

/// The least and the greatest integer of this kind.
fn limits(element: Element) -> Option<[i64; 2]> {
    Some([BinaryOp::Max.identity(element)?.to_i64()?, BinaryOp::Min.identity(element)?.to_i64()?])
}

/// Integers of 64 bits as narrower ones, with the nearest for one that does not fit.
fn saturated(x: &Tensor, element: Element) -> Output {
    let [least, most] = limits(element)?;
    x.map_values(|value: i64| value.clamp(least, most))?.into_element(element)
}

/// A tensor less its zero point, in a kind that its sums fit.
fn centered(x: &Tensor, zero_point: &Scalar) -> Output {
    if is_float(x) {
        return x.cast(x.element().lane()?);
    }
    // A zero point is written without a sign, so it takes that of its tensor.
    let zero_point = zero_point.cast(x.element()).to_i64()?;
    x.cast(Element::I64)?
        .update(|values: &mut [i64]| values.iter_mut().for_each(|it| *it = it.wrapping_sub(zero_point)))
}

/// `x`, with `other` in the place of each NaN.
fn without_nans(x: &Tensor, other: &Tensor) -> Output {
    x.compare(Predicate::Eq, x)?.select(x, other)
}
