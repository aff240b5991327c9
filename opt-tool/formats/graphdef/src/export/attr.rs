//! Attributes as `AttrValue`s.

use std::collections::BTreeMap;

use relit_ir::{Attr, AttrKind, NamedAttr};
use relit_protobuf::{Message, Value};
use relit_tensorflow_dialects::tf_type::{self, FuncAttr, ShapeAttr};

use super::tensor::{shape_proto, tensor_proto, type_number};
use crate::schema::{ATTR, DATA_TYPE, FUNC, LIST, SHAPE};

/// `AttrValue`s by name.
pub type AttrValues = BTreeMap<&'static str, Message>;

/// An attribute as an `AttrValue`, or the reason why it cannot be one.
pub fn attr_value(attr: Attr) -> Result<Message, String> {
    if let Some(members) = attr.as_array() {
        list(members.iter().copied())
    } else if let Some(array) = attr.as_dense_array() {
        list((0..array.len()).map(|at| array.element(at)))
    } else if let Some(name) = attr.params(&tf_type::PLACEHOLDER_ATTR).and_then(|params| params.first()?.as_name()) {
        Ok(ATTR.message().with("placeholder", name))
    } else if attr.is_unit() {
        Ok(ATTR.message())
    } else {
        member(attr).map(|(field, value)| ATTR.message().with(field, value))
    }
}

/// Converts `attrs`. A name loses its `tf.`, and `f.T` is the attribute `T` of the function that `f` names.
pub fn attr_values(attrs: impl IntoIterator<Item = NamedAttr>) -> Result<AttrValues, String> {
    let plain = |attr: NamedAttr| (attr.name.as_str().strip_prefix("tf.").unwrap_or(attr.name.as_str()), attr.value);
    let mut merged = BTreeMap::<&str, Attr>::new();
    let mut attrs: Vec<_> = attrs.into_iter().map(plain).collect();
    attrs.sort_by_key(|&(name, _)| name);
    for (name, value) in attrs {
        let owner = name.split_once('.').and_then(|(owner, key)| Some((owner, key, function(*merged.get(owner)?)?)));
        if let Some((owner, key, function)) = owner {
            merged.insert(owner, FuncAttr { attrs: function.attrs.with_entry(key, Some(value)), ..function }.into());
        } else if merged.insert(name, value).is_some_and(|other| other != value) {
            return Err(format!("attribute '{name}' is given twice, with and without 'tf.'"));
        }
    }
    let convert = |(name, value)| Ok((name, attr_value(value).map_err(|why| format!("attribute '{name}': {why}"))?));
    merged.into_iter().map(convert).collect()
}

fn function(attr: Attr) -> Option<FuncAttr> {
    attr.as_symbol().map(|name| FuncAttr { name, attrs: Attr::dictionary([]) }).or_else(|| attr.read())
}

fn list(members: impl Iterator<Item = Attr>) -> Result<Message, String> {
    let (mut list, mut kind) = (LIST.message(), None);
    for attr in members {
        let (field, value) = member(attr)?;
        if *kind.get_or_insert(field) != field {
            return Err("the members of a list must be of one kind".to_owned());
        }
        list = list.with(field, value);
    }
    Ok(ATTR.message().with("list", list))
}

/// What may stand alone or in a list, and the field that holds it in both.
fn member(attr: Attr) -> Result<(&'static str, Value), String> {
    if let Some(FuncAttr { name, attrs }) = function(attr) {
        let attrs = attr_values(attrs.as_dictionary().unwrap_or_default().iter().copied())?;
        return Ok(("func", FUNC.message().with("name", name).with_entries("attr", attrs).into()));
    }
    Ok(match attr.kind() {
        AttrKind::Int(..) if let Some(value) = attr.as_bool() => ("b", value.into()),
        AttrKind::Int(_, ty) if ty.bit_width().is_none_or(|width| width <= 64) => {
            ("i", attr.as_i64().ok_or("the integer does not fit in 64 bits")?.into())
        }
        AttrKind::Float(_) if let Some(value) = attr.as_f64() => ("f", (value as f32).into()),
        AttrKind::String(text, _) => string(text.as_bytes())?,
        AttrKind::Type(ty) => ("type", type_number(*ty)?.into()),
        _ if let Some(shape) = attr.read::<ShapeAttr>() => ("shape", shape_proto(shape.dims()).into()),
        _ if attr.is_elements() || attr.is(&tf_type::TENSOR_PROTO_ATTR) => ("tensor", tensor_proto(attr)?.into()),
        _ => return Err(format!("a GraphDef has no form for {attr}")),
    })
}

/// A string with one of these prefixes stands for a type or a shape.
fn string(text: &'static [u8]) -> Result<(&'static str, Value), String> {
    if let Some(name) = text.strip_prefix(b"tfdtype$").map(String::from_utf8_lossy) {
        Ok(("type", (DATA_TYPE.number)(&name).ok_or_else(|| format!("unknown data type '{name}'"))?.into()))
    } else if let Some(shape) = text.strip_prefix(b"tfshape$") {
        Ok(("shape", SHAPE.parse(shape).map_err(|why| format!("malformed shape: {why}"))?.into()))
    } else {
        Ok(("s", text.into()))
    }
}
