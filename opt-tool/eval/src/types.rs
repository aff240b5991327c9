//! How the values of a type are held at run time. A dialect's own type says so with `impl` lines.

use std::rc::Rc;

use relit_ir::tensor::{Element, Tensor};
use relit_ir::{Type, compatible_shapes};

use crate::{Buffer, Datum, Fault, OrFault, Result, strings};

/// On a type: it is held as a number of this kind.
pub struct StoredAs(pub fn(Type) -> Option<Element>);

/// On a type: it is a string.
pub struct IsString;

/// On a type whose stored integers stand for real numbers. Each function takes the element type.
pub struct Scaled {
    /// The real numbers, in the expressed type.
    pub to_real: fn(Type, &Tensor) -> Option<Tensor<'static>>,
    /// The nearest stored integers within the range.
    pub from_real: fn(Type, &Tensor) -> Option<Tensor<'static>>,
    /// The greatest distance between neighbouring real numbers.
    pub step: fn(Type) -> f64,
}

/// Makes up a datum of a type.
pub type Sampler<'a> = dyn FnMut(Type) -> Result<Datum> + 'a;

/// On a type that is no number: makes up an input of it, with a sampler for the types inside it.
/// It gets the whole type, which may be a tensor of this one.
pub struct Sample(pub fn(Type, &mut Sampler) -> Result<Datum>);

/// The [`Sample`] of a type that holds nothing.
pub const TOKEN: Sample = Sample(|_, _| Ok(Datum::Token));

/// The interface `T` of a dialect's type, or of the elements of a container.
pub fn interface<T: 'static>(ty: Type) -> Option<&'static T> {
    ty.element().def()?.interfaces.get()
}

pub fn is_string(ty: Type) -> bool {
    interface::<IsString>(ty).is_some()
}

/// How a scalar, or each element of a container, is held. `None` if it is not held in a tensor.
pub fn element(ty: Type) -> Option<Element> {
    let ty = ty.element();
    let stored = || interface::<StoredAs>(ty)?.0(ty);
    ty.as_element().or_else(stored).or_else(|| is_string(ty).then_some(strings::ELEMENT))
}

/// The real numbers of a tensor of type `ty`: the tensor itself, unless it is quantized.
pub fn to_real<'a>(ty: Type, tensor: &'a Tensor) -> Result<Tensor<'a>> {
    let Some(scaled) = interface::<Scaled>(ty) else { return Ok(tensor.borrowed()) };
    (scaled.to_real)(ty.element(), tensor).or_unsupported(format_args!("the type {ty}"))
}

/// The inverse of [`to_real`].
pub fn from_real(ty: Type, tensor: Tensor<'static>) -> Result<Tensor<'static>> {
    let Some(scaled) = interface::<Scaled>(ty) else { return Ok(tensor) };
    (scaled.from_real)(ty.element(), &tensor).or_unsupported(format_args!("the type {ty}"))
}

/// Holds a datum to the type of the value that gets it. Integers take on that type's signedness.
/// A tensor that a `memref` gets becomes a new [`Buffer`].
pub fn conform(datum: Datum, ty: Type) -> Result<Datum> {
    if !ty.is_memref() {
        return conform_tensor(datum, ty);
    }
    match conform_tensor(datum, ty)? {
        Datum::Tensor(content) if element(ty).is_some() => Buffer::holding(&content, ty).map(Datum::custom),
        datum => {
            let fits = datum.downcast::<Buffer>().ok().is_none_or(|buffer| buffer.fits(ty));
            fits.then_some(datum).or_undefined(format_args!("a value of type {ty} has another shape or layout"))
        }
    }
}

fn conform_tensor(datum: Datum, ty: Type) -> Result<Datum> {
    let (Datum::Tensor(tensor), Some(wanted)) = (&datum, element(ty)) else { return Ok(datum) };
    if ty.shape().is_some_and(|shape| !compatible_shapes(shape, tensor.shape())) {
        return Err(Fault::undefined(format_args!("a value of type {ty} has the shape {:?}", tensor.shape())));
    }
    match (tensor.element(), wanted) {
        (actual, wanted) if actual == wanted => Ok(datum),
        (actual @ (Element::Int { .. } | Element::Bool), Element::Int { .. } | Element::Bool)
            if actual.part_width() == wanted.part_width() =>
        {
            Ok(Datum::Tensor(Rc::new(datum.into_tensor()?.bitcast(wanted).valid()?)))
        }
        _ => Err(Fault::unsupported(format_args!("a value of type {ty} from other elements"))),
    }
}
