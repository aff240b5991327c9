//! `AttrValue`s as attributes, and data types and shapes as types.

use relit_ir::{Attr, DYNAMIC, Name, NamedAttr, Type};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf::shapes::MAX_RANK;
use relit_tensorflow_dialects::tf_type::{self, DataType, FuncAttr, ShapeAttr};

use super::constants::constant;
use super::{ImportOptions, Result};
use crate::schema::REF_OFFSET;

/// The element type that has this number in a GraphDef.
pub fn element_type(number: i64) -> Result<Type> {
    let plain = if number > REF_OFFSET { number - REF_OFFSET } else { number };
    let dtype = DataType::ALL.iter().find(|&&dtype| dtype as i64 == plain);
    let dtype = dtype.ok_or_else(|| format!("{number} is not the number of a data type"))?;
    Ok(if plain == number { dtype.ty() } else { dtype.ref_type() })
}

pub fn shape(shape: MessageRef) -> Result<ShapeAttr> {
    let size = |dim: MessageRef| match dim.int("size") {
        -1 => Ok(DYNAMIC),
        size @ 0.. => Ok(size),
        size => Err(format!("a shape cannot have the size {size}")),
    };
    let dims = shape.messages("dim").take(MAX_RANK + 1).map(size).collect::<Result<relit_ir::Shape>>()?;
    if dims.len() > MAX_RANK {
        return Err(format!("a shape cannot have more than {MAX_RANK} dimensions"));
    }
    Ok(ShapeAttr((!shape.flag("unknown_rank")).then_some(dims)))
}

/// From the number of a data type and a `TensorShapeProto`.
pub fn tensor_type(dtype: i64, dims: MessageRef) -> Result<Type> {
    Ok(shape(dims)?.tensor(element_type(dtype)?))
}

/// The map `attr` of a message, in the order of its names.
pub fn attr_map(holder: MessageRef, options: &ImportOptions) -> Result<Vec<NamedAttr>> {
    let convert = |(name, value): (Name, MessageRef)| match attr(value, options) {
        Ok(_) if name.is_empty() => Err("an attribute has no name".to_owned()),
        Ok(value) => Ok(NamedAttr::new(name, value)),
        Err(why) => Err(format!("attribute '{name}': {why}")),
    };
    holder.entries("attr").into_iter().map(convert).collect()
}

/// A function is a [`FuncAttr`] with its name in the library.
pub fn attr(value: MessageRef, options: &ImportOptions) -> Result<Attr> {
    match value.case() {
        None => Ok(Attr::unit()),
        Some("placeholder") => Ok(Attr::dialect(&tf_type::PLACEHOLDER_ATTR, [Attr::string(value.name("placeholder"))])),
        Some("list") => {
            let list = value.message("list");
            Ok(Attr::array(list.case().map_or(Ok(Vec::new()), |field| members(list, field, options))?))
        }
        Some(field) => Ok(members(value, field, options)?.pop().unwrap_or(Attr::unit())),
    }
}

/// A value and a list have the same fields.
fn members(holder: MessageRef, field: &str, options: &ImportOptions) -> Result<Vec<Attr>> {
    let function =
        |it: MessageRef| Ok(FuncAttr { name: it.name("name"), attrs: Attr::dictionary(attr_map(it, options)?) });
    match field {
        "s" => Ok(holder.strings(field).map(|text| Attr::string(Name::new(text))).collect()),
        "i" => Ok(holder.ints(field).map(Attr::i64).collect()),
        "f" => Ok(holder.floats(field).map(Attr::f32).collect()),
        "b" => Ok(holder.ints(field).map(|flag| Attr::bool(flag != 0)).collect()),
        "type" => holder.ints(field).map(|number| element_type(number).map(Attr::from)).collect(),
        "shape" => holder.messages(field).map(|dims| shape(dims).map(Attr::from)).collect(),
        "tensor" => holder.messages(field).map(|tensor| constant(tensor, options)).collect(),
        _ => holder.messages(field).map(|it| function(it).map(Attr::from)).collect(),
    }
}
