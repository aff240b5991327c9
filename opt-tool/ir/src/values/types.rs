//! Types.

use std::sync::OnceLock;

use relit_number::FloatFormat;
use smallvec::SmallVec;

use super::entity::{Outline, Stored};
use super::intern::{Interned, interner};
use crate::def::ParamDef;
use crate::{Attr, Name};

/// The size of a dimension, or a stride or offset, that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

pub type Shape = SmallVec<[i64; 4]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(super) Interned<Stored<TypeKind>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Integer {
        width: u32,
        sign: Sign,
    },
    Index,
    Float(FloatFormat),
    None,
    Complex(Type),
    Tuple(Vec<Type>),
    Function {
        inputs: Vec<Type>,
        results: Vec<Type>,
    },
    /// Unranked if it has no shape.
    Tensor {
        shape: Option<Shape>,
        element: Type,
        encoding: Option<Attr>,
    },
    /// Unranked if it has no shape. The identity layout and the default memory space are `None`.
    MemRef {
        shape: Option<Shape>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    Vector {
        shape: Shape,
        scalable: SmallVec<[bool; 8]>,
        element: Type,
    },
    /// A dialect's own type. Its parameters are attributes, whatever they hold, so generic code can look inside.
    Dialect {
        def: &'static ParamDef,
        params: Vec<Attr>,
    },
    /// A type of an unknown dialect, kept as text.
    Opaque {
        dialect: Name,
        body: Name,
    },
}

interner!(TYPES: Stored<TypeKind>);

macro_rules! common_types {
    ($($name:ident = $kind:expr;)*) => {$(
        pub fn $name() -> Type {
            static TYPE: OnceLock<Type> = OnceLock::new();
            *TYPE.get_or_init(|| Type::new($kind))
        }
    )*};
}

/// Making types.
impl Type {
    pub fn new(kind: TypeKind) -> Type {
        let store = |kind| Stored { outline: Outline::of_type(&kind), kind };
        Type(TYPES.intern(kind, |kind, stored| *kind == stored.kind, store))
    }

    common_types! {
        i1 = TypeKind::Integer { width: 1, sign: Sign::Signless };
        i8 = TypeKind::Integer { width: 8, sign: Sign::Signless };
        i16 = TypeKind::Integer { width: 16, sign: Sign::Signless };
        i32 = TypeKind::Integer { width: 32, sign: Sign::Signless };
        i64 = TypeKind::Integer { width: 64, sign: Sign::Signless };
        index = TypeKind::Index;
        bf16 = TypeKind::Float(FloatFormat::BF16);
        f16 = TypeKind::Float(FloatFormat::F16);
        f32 = TypeKind::Float(FloatFormat::F32);
        f64 = TypeKind::Float(FloatFormat::F64);
        none = TypeKind::None;
    }

    /// A signless integer type.
    pub fn int(width: u32) -> Type {
        Type::integer(width, Sign::Signless)
    }

    pub fn integer(width: u32, sign: Sign) -> Type {
        Type::new(TypeKind::Integer { width, sign })
    }

    pub fn float(format: FloatFormat) -> Type {
        match format {
            FloatFormat::F32 => Type::f32(),
            FloatFormat::F64 => Type::f64(),
            _ => Type::new(TypeKind::Float(format)),
        }
    }

    pub fn complex(element: Type) -> Type {
        Type::new(TypeKind::Complex(element))
    }

    pub fn tuple(members: impl Into<Vec<Type>>) -> Type {
        Type::new(TypeKind::Tuple(members.into()))
    }

    pub fn function(inputs: impl Into<Vec<Type>>, results: impl Into<Vec<Type>>) -> Type {
        Type::new(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    pub fn tensor(shape: &[i64], element: Type) -> Type {
        Type::tensor_of(Some(shape), element)
    }

    pub fn unranked_tensor(element: Type) -> Type {
        Type::tensor_of(None, element)
    }

    /// A ranked tensor if there is a shape, else an unranked one.
    pub fn tensor_of(shape: Option<&[i64]>, element: Type) -> Type {
        Type::new(TypeKind::Tensor { shape: shape.map(Shape::from), element, encoding: None })
    }

    /// A memref in its one canonical form: an identity layout and memory space 0 are dropped.
    pub fn memref(shape: Option<&[i64]>, element: Type, layout: Option<Attr>, space: Option<Attr>) -> Type {
        let layout = layout.filter(|layout| !layout.as_affine_map().is_some_and(|map| map.is_identity()));
        let space = space.filter(|space| !space.as_int().is_some_and(|number| number.is_zero()));
        Type::new(TypeKind::MemRef { shape: shape.map(Shape::from), element, layout, space })
    }

    pub fn vector(shape: &[i64], element: Type) -> Type {
        Type::new(TypeKind::Vector { shape: shape.into(), scalable: smallvec::smallvec![false; shape.len()], element })
    }

    pub fn dialect(def: &'static ParamDef, params: impl Into<Vec<Attr>>) -> Type {
        Type::new(TypeKind::Dialect { def, params: params.into() })
    }

    /// The same container around another element type. For a scalar, just `new`.
    pub fn with_element(self, new: Type) -> Type {
        if self.element() == new {
            return self;
        }
        let mut kind = self.kind().clone();
        match &mut kind {
            TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } | TypeKind::Vector { element, .. } => {
                *element = new;
            }
            _ => return new,
        }
        Type::new(kind)
    }

    /// The same kind of container and element type with another shape. A scalar becomes a tensor.
    pub fn with_shape(self, new: &[i64]) -> Type {
        match *self.kind() {
            TypeKind::Tensor { element, encoding, .. } => {
                Type::new(TypeKind::Tensor { shape: Some(new.into()), element, encoding })
            }
            TypeKind::MemRef { element, layout, space, .. } => Type::memref(Some(new), element, layout, space),
            TypeKind::Vector { element, .. } => Type::vector(new, element),
            _ => Type::tensor(new, self),
        }
    }

    /// A ranked tensor with another encoding. Any other type is returned as it is.
    pub fn with_encoding(self, encoding: Option<Attr>) -> Type {
        match self.kind() {
            TypeKind::Tensor { shape: shape @ Some(_), element, .. } => {
                Type::new(TypeKind::Tensor { shape: shape.clone(), element: *element, encoding })
            }
            _ => self,
        }
    }
}

/// Asking about scalars and other unshaped types.
impl Type {
    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        &self.0.0.kind
    }

    #[inline]
    pub fn as_integer(self) -> Option<(u32, Sign)> {
        match *self.kind() {
            TypeKind::Integer { width, sign } => Some((width, sign)),
            _ => None,
        }
    }

    pub fn is_integer(self) -> bool {
        self.as_integer().is_some()
    }

    /// Whether this is the signless integer type of `width` bits.
    #[inline]
    pub fn is_int(self, width: u32) -> bool {
        self.as_integer() == Some((width, Sign::Signless))
    }

    #[inline]
    pub fn is_signless(self) -> bool {
        matches!(self.as_integer(), Some((_, Sign::Signless)))
    }

    pub fn is_signed(self) -> bool {
        matches!(self.as_integer(), Some((_, Sign::Signed)))
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self.as_integer(), Some((_, Sign::Unsigned)))
    }

    #[inline]
    pub fn is_index(self) -> bool {
        matches!(self.kind(), TypeKind::Index)
    }

    pub fn is_none(self) -> bool {
        matches!(self.kind(), TypeKind::None)
    }

    #[inline]
    pub fn as_float(self) -> Option<FloatFormat> {
        match *self.kind() {
            TypeKind::Float(format) => Some(format),
            _ => None,
        }
    }

    #[inline]
    pub fn is_float(self) -> bool {
        self.as_float().is_some()
    }

    pub fn is_f32(self) -> bool {
        self.as_float() == Some(FloatFormat::F32)
    }

    /// The type of a complex number's parts.
    pub fn as_complex(self) -> Option<Type> {
        match *self.kind() {
            TypeKind::Complex(part) => Some(part),
            _ => None,
        }
    }

    pub fn as_tuple(self) -> Option<&'static [Type]> {
        match self.kind() {
            TypeKind::Tuple(members) => Some(members),
            _ => None,
        }
    }

    /// A function type's inputs and results.
    pub fn as_function(self) -> Option<(&'static [Type], &'static [Type])> {
        match self.kind() {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The definition of a dialect's own type.
    pub fn def(self) -> Option<&'static ParamDef> {
        match self.kind() {
            TypeKind::Dialect { def, .. } => Some(def),
            _ => None,
        }
    }

    /// The parameters, if this is the dialect type `wanted`.
    pub fn params(self, wanted: &ParamDef) -> Option<&'static [Attr]> {
        match self.kind() {
            TypeKind::Dialect { def, params } if *def == wanted => Some(params),
            _ => None,
        }
    }

    pub fn is(self, def: &ParamDef) -> bool {
        self.params(def).is_some()
    }

    /// The width of an integer or float type. An index is stored in 64 bits.
    pub fn bit_width(self) -> Option<u32> {
        match *self.kind() {
            TypeKind::Integer { width, .. } => Some(width),
            TypeKind::Index => Some(64),
            TypeKind::Float(format) => Some(format.width()),
            _ => None,
        }
    }
}

/// Asking about tensors, memrefs and vectors.
impl Type {
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. })
    }

    pub fn is_ranked_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { shape: Some(_), .. })
    }

    #[inline]
    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. })
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    #[inline]
    pub fn is_shaped(self) -> bool {
        self.is_tensor() || self.is_memref() || self.is_vector()
    }

    /// The element type of a shaped type; any other type itself.
    #[inline]
    pub fn element(self) -> Type {
        match *self.kind() {
            TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } | TypeKind::Vector { element, .. } => {
                element
            }
            _ => self,
        }
    }

    /// The dimensions of a ranked shaped type.
    #[inline]
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            TypeKind::Vector { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The dimensions, if none is dynamic.
    pub fn static_shape(self) -> Option<&'static [i64]> {
        self.shape().filter(|shape| !shape.contains(&DYNAMIC))
    }

    pub fn has_static_shape(self) -> bool {
        self.static_shape().is_some()
    }

    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// The size of dimension `axis`, if there is one and it is static.
    pub fn dim(self, axis: usize) -> Option<i64> {
        self.shape()?.get(axis).copied().filter(|&size| size != DYNAMIC)
    }

    /// How many elements a static shape has, if that fits in 63 bits.
    pub fn element_count(self) -> Option<i64> {
        self.static_shape()?.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
    }

    pub fn encoding(self) -> Option<Attr> {
        match *self.kind() {
            TypeKind::Tensor { encoding, .. } => encoding,
            _ => None,
        }
    }

    pub fn layout(self) -> Option<Attr> {
        match *self.kind() {
            TypeKind::MemRef { layout, .. } => layout,
            _ => None,
        }
    }

    pub fn memory_space(self) -> Option<Attr> {
        match *self.kind() {
            TypeKind::MemRef { space, .. } => space,
            _ => None,
        }
    }

    /// Which dimensions of a vector are scalable. Empty for any other type.
    pub fn scalable_dims(self) -> &'static [bool] {
        match self.kind() {
            TypeKind::Vector { scalable, .. } => scalable,
            _ => &[],
        }
    }
}
