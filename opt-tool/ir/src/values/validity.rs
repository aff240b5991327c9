//! What the parts of builtin types and attributes must be. Every reader of files checks this; other code relies on it.

use crate::interfaces::{MemRefElement, VectorElement, VerifyEncoding};
use crate::text::comma_list;
use crate::{Attr, AttrKind, Type};

/// Sharing lets a short file describe a type or attribute too large to print or walk. No real one has this many nodes.
pub const LARGEST_TREE: u32 = 1 << 26;

pub fn is_shape(shape: &[i64]) -> bool {
    shape.iter().all(|&size| size >= 0 || size == crate::DYNAMIC)
}

pub fn has_distinct_names(dictionary: Attr) -> bool {
    dictionary.as_dictionary().is_some_and(|entries| entries.is_sorted_by(|a, b| a.name < b.name))
}

pub fn is_complex_part(part: Type) -> bool {
    part.is_float() || part.is_integer()
}

pub fn is_tensor_element(ty: Type) -> bool {
    !(ty.is_tensor() || ty.is_memref() || ty.is_none() || ty.as_tuple().is_some() || ty.as_function().is_some())
}

pub fn is_vector_element(ty: Type) -> bool {
    ty.bit_width().is_some() || ty.def().is_some_and(|def| def.interfaces.get::<VectorElement>().is_some())
}

pub fn is_memref_element(ty: Type) -> bool {
    let is_builtin = ty.bit_width().is_some() || ty.as_complex().is_some() || ty.is_vector() || ty.is_memref();
    is_builtin || ty.def().is_some_and(|def| def.interfaces.get::<MemRefElement>().is_some())
}

pub fn check_encoding(encoding: Option<Attr>, shape: &[i64], element: Type) -> Result<(), String> {
    match encoding.and_then(|it| Some((it, it.def()?.interfaces.get()?))) {
        Some((encoding, VerifyEncoding(verify))) => verify(encoding, shape, element),
        None => Ok(()),
    }
}

/// The rank of the memrefs that `attr` can lay out, if it is a layout.
pub fn layout_rank(attr: Attr) -> Option<usize> {
    match attr.kind() {
        AttrKind::AffineMap(map) => Some(map.dims as usize),
        AttrKind::Strided { strides, .. } => Some(strides.len()),
        _ => None,
    }
}

pub fn check_memref(rank: usize, layout: Option<Attr>, space: Option<Attr>) -> Result<(), String> {
    if let Some((layout, found)) = layout.zip(layout.and_then(layout_rank)).filter(|&(_, found)| found != rank) {
        return Err(match layout.as_affine_map() {
            Some(_) => format!("memref layout mismatch between rank and affine map: {rank} != {found}"),
            None => "expected the number of strides to match the rank".to_owned(),
        });
    }
    match space.map(Attr::kind) {
        None
        | Some(
            AttrKind::Int(..)
            | AttrKind::String(..)
            | AttrKind::Dictionary(_)
            | AttrKind::Dialect { .. }
            | AttrKind::Enum(..),
        ) => Ok(()),
        Some(_) => Err("unsupported memory space Attribute".to_owned()),
    }
}

pub fn check_sparse(ty: Type, indices: Attr, values: Attr) -> Result<(), String> {
    let [indices_shape, values_shape] =
        [indices, values].map(|part| part.ty().and_then(Type::shape).unwrap_or_default());
    let shape = ty.shape().unwrap_or_default();
    let &[count] = values_shape else { return Err("expected 1-d tensor for sparse element values".to_owned()) };
    if indices_shape != [count, shape.len() as i64] && (indices_shape != [count] || shape.len() != 1) {
        return Err(format!(
            "expected shape ([{}]); inferred shape of indices literal ([{}]); inferred shape of values literal ([{count}])",
            comma_list(shape),
            comma_list(indices_shape)
        ));
    }
    let indices = indices.read::<Vec<i64>>().unwrap_or_default();
    for (number, index) in indices.chunks(shape.len().max(1)).enumerate() {
        if index.iter().zip(shape).any(|(at, &size)| !(0..size).contains(at)) {
            let index = comma_list(index);
            return Err(format!(
                "sparse index #{number} is not contained within the value shape, with index=[{index}], and type='{ty}'"
            ));
        }
    }
    Ok(())
}
