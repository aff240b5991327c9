//! The `tf_type` dialect: TensorFlow's element types and attributes, and when two types may stand for each other.

mod attrs;
mod compatibility;
mod data;
mod data_type;
mod syntax;

pub use attrs::{FULL_TYPE_IDS, FuncAttr, ShapeAttr, Version, tensor_proto, tensor_proto_bytes};
pub use compatibility::{are_broadcast_compatible, are_cast_compatible, are_pairwise_cast_compatible, refine};
pub use data_type::DataType;
use relit_ir::{Attr, Type};
pub use syntax::{parse_shape, print_shape};

relit_ir::include_ops!("tf_type");

/// `!tf_type.string`.
pub fn string() -> Type {
    Type::dialect(&STRING_TYPE, [])
}

/// `!tf_type.resource<subtypes>`, where the subtypes are tensor types.
pub fn resource(subtypes: &[Type]) -> Type {
    Type::dialect(&RESOURCE_TYPE, type_params(subtypes))
}

/// `!tf_type.variant<subtypes>`, where the subtypes are tensor types.
pub fn variant(subtypes: &[Type]) -> Type {
    Type::dialect(&VARIANT_TYPE, type_params(subtypes))
}

fn type_params(types: &[Type]) -> Vec<Attr> {
    types.iter().map(|&ty| ty.into()).collect()
}

/// Whether this is a string, or a tensor of them.
pub fn is_string(ty: Type) -> bool {
    ty.element().is(&STRING_TYPE)
}

/// Whether this is a resource, or a tensor of them.
pub fn is_resource(ty: Type) -> bool {
    ty.element().is(&RESOURCE_TYPE)
}

/// Whether this is a variant, or a tensor of them.
pub fn is_variant(ty: Type) -> bool {
    ty.element().is(&VARIANT_TYPE)
}

/// Whether this is a reference type, or a tensor of them.
pub fn is_ref(ty: Type) -> bool {
    is_own(ty.element()) && ty.element().def().is_some_and(|def| def.mnemonic.ends_with("ref"))
}

/// Whether this is one of this dialect's types.
pub fn is_own(ty: Type) -> bool {
    ty.def().is_some_and(|def| def.dialect == DIALECT.name)
}

/// Whether a TensorFlow op can work on tensors of this element type.
pub fn is_dtype(element: Type) -> bool {
    is_own(element) || DataType::of(element).is_some_and(|dtype| dtype.is_number() || dtype == DataType::Bool)
}

/// Whether this is a tensor that a resource or variant may hold.
pub fn is_valid_tensor(ty: Type) -> bool {
    let element = ty.element();
    let is_builtin = element.is_float() || element.is_integer() || element.as_complex().is_some();
    ty.is_tensor() && (is_builtin || is_own(element) || element.def().is_some_and(|def| def.dialect == "quant"))
}

/// What a resource or variant (or a tensor of them) is known to hold. Empty for any other type.
pub fn subtypes(ty: Type) -> Vec<Type> {
    let params = ty.element().params(&RESOURCE_TYPE).or(ty.element().params(&VARIANT_TYPE));
    params.unwrap_or_default().iter().filter_map(|param| param.as_type()).collect()
}

/// The subtype, if there is exactly one.
pub fn only_subtype(ty: Type) -> Option<Type> {
    match subtypes(ty)[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// A resource or variant (or a tensor of them) with other subtypes. Any other type is returned as it is.
pub fn with_subtypes(ty: Type, subtypes: &[Type]) -> Type {
    match ty.element().def() {
        Some(def) if is_resource(ty) || is_variant(ty) => ty.with_element(Type::dialect(def, type_params(subtypes))),
        _ => ty,
    }
}

pub fn drop_subtypes(ty: Type) -> Type {
    with_subtypes(ty, &[])
}

/// A reference type (or a tensor of them) as the plain type. Any other type is returned as it is.
pub fn drop_ref(ty: Type) -> Type {
    match is_ref(ty).then(|| DataType::of(ty.element())).flatten() {
        Some(dtype) => ty.with_element(dtype.ty()),
        None => ty,
    }
}

pub fn drop_ref_and_subtypes(ty: Type) -> Type {
    drop_subtypes(drop_ref(ty))
}
