//! The dialect's attributes as plain values: `attr.read::<ShapeAttr>()`, and `.into()` for the way back.

use relit_ir::{Attr, AttrKind, FromAttr, Name, Shape, Type};

use super::{FUNC_ATTR, SHAPE_ATTR, TENSOR_PROTO_ATTR, VERSION_ATTR};

/// `#tf_type.shape<2x?>`, or `#tf_type.shape<*>` for `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeAttr(pub Option<Shape>);

impl ShapeAttr {
    pub fn new(shape: Option<&[i64]>) -> ShapeAttr {
        ShapeAttr(shape.map(Shape::from))
    }

    pub fn dims(&self) -> Option<&[i64]> {
        self.0.as_deref()
    }

    /// A tensor type of this shape.
    pub fn tensor(&self, element: Type) -> Type {
        Type::tensor_of(self.dims(), element)
    }
}

impl FromAttr for ShapeAttr {
    fn from_attr(attr: Attr) -> Option<Self> {
        let dims = attr.params(&SHAPE_ATTR)?.first().and_then(|dims| dims.as_dense_array());
        Some(ShapeAttr(dims.map(|dims| dims.i64s().collect())))
    }
}

impl From<ShapeAttr> for Attr {
    fn from(shape: ShapeAttr) -> Attr {
        Attr::dialect(&SHAPE_ATTR, Vec::from_iter(shape.dims().map(Attr::i64_array)))
    }
}

/// `#tf_type.func<@name, {attributes}>`: a function, and the attributes to instantiate it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FuncAttr {
    /// Empty if there is no function.
    pub name: Name,
    /// A dictionary.
    pub attrs: Attr,
}

impl FromAttr for FuncAttr {
    fn from_attr(attr: Attr) -> Option<Self> {
        let &[name, attrs] = attr.params(&FUNC_ATTR)? else { return None };
        Some(FuncAttr { name: name.read()?, attrs })
    }
}

impl From<FuncAttr> for Attr {
    fn from(FuncAttr { name, attrs }: FuncAttr) -> Attr {
        Attr::dialect(&FUNC_ATTR, [if name.is_empty() { Attr::string(name) } else { Attr::symbol(name) }, attrs])
    }
}

/// `#tf_type.version<...>`: which releases of TensorFlow can read a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub producer: i64,
    pub min_consumer: i64,
    pub bad_consumers: Vec<i64>,
}

impl FromAttr for Version {
    fn from_attr(attr: Attr) -> Option<Self> {
        let &[producer, oldest, bad] = attr.params(&VERSION_ATTR)? else { return None };
        Some(Version { producer: producer.read()?, min_consumer: oldest.read()?, bad_consumers: bad.read()? })
    }
}

/// `#tf_type<tensor_proto : "0x..."> : ty`: a constant kept as the text of a `TensorProto`.
pub fn tensor_proto(ty: Type, bytes: &[u8]) -> Attr {
    let params = vec![Attr::string(Name::new(bytes))];
    Attr::new(AttrKind::Dialect { def: &TENSOR_PROTO_ATTR, params, ty: Some(ty) })
}

pub fn tensor_proto_bytes(attr: Attr) -> Option<&'static [u8]> {
    Some(attr.params(&TENSOR_PROTO_ATTR)?.first()?.as_name()?.as_bytes())
}

/// The constructors of `#tf_type.full_type`. Its parameters are one of these as a string, an array of full types,
/// and optionally an attribute. In a GraphDef the name is in upper case, after `TFT_`.
pub const FULL_TYPE_IDS: &str = "unset var any product named for_each callable tensor array optional literal encoded \
    shape_tensor bool uint8 uint16 uint32 uint64 int8 int16 int32 int64 half float double bfloat16 complex64 \
    complex128 string dataset ragged iterator mutex_lock legacy_variant";
