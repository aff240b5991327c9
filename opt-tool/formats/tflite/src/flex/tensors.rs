//! A tensor among the attributes of a composite is a dictionary of its shape, type and elements, under a marked name.

use relit_ir::{Attr, Dense, NamedAttr, Type};

use crate::tensors::{element_of, type_code};

const MARK: &str = "_TENSOR_V1_";
const SHAPE: &str = "TENSOR_SHAPE";
const TYPE: &str = "TENSOR_TYPE";
const DATA: &str = "TENSOR_DATA";
/// Each element is written out, also those of a splat, which can claim any size.
const MOST_ELEMENTS: usize = 1 << 20;

/// Spells out the tensors of a dictionary.
pub fn pack(attrs: Attr) -> Attr {
    map_entries(attrs, packed)
}

/// Undoes [`pack`]. An entry that would not be written back as it is stays a dictionary.
pub fn unpack(attrs: Attr) -> Attr {
    map_entries(attrs, |entry| {
        unpacked(entry).filter(|&new| packed(new) == Some(entry) && attrs.get(&new.name).is_none())
    })
}

fn map_entries(attrs: Attr, change: impl Fn(NamedAttr) -> Option<NamedAttr>) -> Attr {
    let Some(entries) = attrs.as_dictionary() else { return attrs };
    Attr::dictionary(entries.iter().map(|&entry| change(entry).unwrap_or(entry)))
}

fn is_held(element: Type) -> bool {
    [Type::i32(), Type::i64(), Type::f32()].contains(&element)
}

fn packed(entry: NamedAttr) -> Option<NamedAttr> {
    let tensor = entry.value.as_dense().filter(|it| is_held(it.element_type()) && it.len() <= MOST_ELEMENTS)?;
    let is_i32 = tensor.element_type() == Type::i32();
    let elements = (0..tensor.len()).map(|at| if is_i32 { Attr::i64(tensor.i64(at)) } else { tensor.element(at) });
    let parts = [
        NamedAttr::new(SHAPE, Attr::i64_list(tensor.ty().shape()?)),
        NamedAttr::new(TYPE, Attr::i64(type_code(tensor.element_type()).ok()?)),
        NamedAttr::new(DATA, Attr::array(elements)),
    ];
    Some(NamedAttr::new(format!("{MARK}{}", entry.name), Attr::dictionary(parts)))
}

fn unpacked(entry: NamedAttr) -> Option<NamedAttr> {
    let name = entry.name.strip_prefix(MARK).filter(|name| !name.is_empty())?;
    let (shape, data): (Vec<i64>, _) = (entry.value.get(SHAPE)?.read()?, entry.value.get(DATA)?);
    let element = element_of(entry.value.get(TYPE)?.as_i64()?).ok().filter(|&element| is_held(element))?;
    relit_ir::require(shape.iter().all(|&size| size >= 0))?;
    relit_ir::require(relit_ir::tensor::shape::element_count(&shape)? == data.as_array()?.len())?;
    let ty = Type::tensor(&shape, element);
    let members = data.as_array()?.iter();
    let tensor = if element.is_float() {
        Dense::from_f64s(ty, members.map(|member| member.as_f64()).collect::<Option<Vec<_>>>()?)
    } else {
        Dense::from_i64s(ty, members.map(|member| member.as_i64()).collect::<Option<Vec<_>>>()?)
    };
    Some(NamedAttr::new(name, tensor))
}
