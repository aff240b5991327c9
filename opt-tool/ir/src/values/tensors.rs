//! Between dense attributes and the [`Tensor`]s that constant folding computes with.

use relit_tensor::{Element, Tensor};

use crate::{Dense, Sign, Type, TypeKind};

impl Type {
    /// How to compute with this scalar type. Signless integers count as signed.
    pub fn as_element(self) -> Option<Element> {
        Some(match *self.kind() {
            TypeKind::Integer { width: 0, .. } => return None,
            TypeKind::Integer { width: 1, sign: Sign::Signless } => Element::Bool,
            TypeKind::Integer { width, sign } => Element::Int { width, signed: sign != Sign::Unsigned },
            TypeKind::Index => Element::I64,
            TypeKind::Float(format) => Element::Float(format),
            TypeKind::Complex(part) => match part.as_element()? {
                Element::Int { width, signed } => Element::ComplexInt { width, signed },
                Element::Float(format) => Element::ComplexFloat(format),
                _ => return None,
            },
            _ => return None,
        })
    }
}

impl Dense {
    /// A view of the data, without a copy.
    pub fn tensor(self) -> Option<Tensor<'static>> {
        Tensor::new(self.ty().shape()?, self.element_type().as_element()?, self.bytes())
    }

    /// A constant with the shape of `tensor`, and the element type and kind of container of `like`.
    /// `None` if the elements are of another kind or width.
    pub fn from_tensor(tensor: Tensor, like: Type) -> Option<Dense> {
        let unsigned = |element| match element {
            Element::Int { width, .. } => Element::Int { width, signed: false },
            other => other,
        };
        let ty = if like.shape() == Some(tensor.shape()) { like } else { like.with_shape(tensor.shape()) };
        let fits = unsigned(like.element().as_element()?) == unsigned(tensor.element());
        fits.then(|| {
            Dense::from_bytes(ty, if tensor.is_empty() { Vec::new() } else { tensor.into_data().into_owned() })
        })
    }
}
