//! What a model file holds beyond what its ops and types say.
//!
//! The reader keeps it in the attribute `tfl.file` of the module, function or op that it belongs to, and only if the
//! writer would not arrive at the same by itself. A note is one of the `*Note` tables of `flat/schema.txt`, spelled as
//! a dictionary.

use relit_ir::{Attr, Dense, Diagnostic, Ir, Name, NamedAttr, Op, Type};
use relit_tflite_dialects::tfl::FILE_NOTE;

use crate::flat::schema::{Field, Kind};
use crate::flat::{Item, Table};
use crate::{Fallible, constants};

/// Gives `op` the note, unless that is empty.
pub fn attach(op: Op, note: &Table, ir: &mut Ir) {
    if !note.items.is_empty() {
        ir.set_attr(op, FILE_NOTE, to_attr(note));
    }
}

/// The note of `op`, which is a table of the kind `name`. It is empty if there is none.
pub fn of(op: Op, name: &str, ir: &Ir) -> Result<Table<'static>, Diagnostic> {
    let note = op.attr(ir, FILE_NOTE).map_or_else(|| Ok(Table::new(name)), |attr| to_table(name, attr));
    note.map_err(|why| op.error(ir, format_args!("has a malformed '{FILE_NOTE}': {why}")))
}

fn to_attr(table: &Table) -> Attr {
    let entry = |(field, item): &(&Field, Item)| {
        let value = match item {
            Item::Int(value) if field.type_name == "bool" => Attr::bool(*value != 0),
            Item::Int(value) => field.case(*value).map_or(Attr::i64(*value), Attr::from),
            Item::Float(value) => Attr::f32((*value).into()),
            Item::Bytes(text) if field.kind == Kind::Text => Name::new(text).into(),
            Item::Bytes(bytes) => {
                Dense::from_bytes(Type::tensor(&[bytes.len() as i64], Type::int(8)), bytes.to_vec()).attr()
            }
            Item::Ints(values) => Attr::i64_list(values),
            Item::Floats(values) => Attr::array(values.iter().map(|&value| Attr::f32(value.into()))),
            Item::Table(member) if field.kind == Kind::Union => {
                Attr::dictionary([NamedAttr::new(member.def.name, to_attr(member))])
            }
            Item::Table(member) => to_attr(member),
            Item::Tables(members) => Attr::array(members.iter().map(to_attr)),
        };
        NamedAttr::new(field.name, value)
    };
    Attr::dictionary(table.items.iter().map(entry))
}

fn to_table(name: &str, attr: Attr) -> Fallible<Table<'static>> {
    let mut table = Table::new(name);
    for entry in attr.as_dictionary().ok_or_else(|| format!("each {name} must be a dictionary"))? {
        let field = table.def.field(&entry.name).ok_or_else(|| format!("{name} has no field '{}'", entry.name))?;
        table.store(field.name, to_item(field, entry.value)?);
    }
    Ok(table)
}

fn to_item(field: &Field, attr: Attr) -> Fallible<Item<'static>> {
    let misfit = || format!("the value of '{}' is of the wrong kind", field.name);
    let item = match (field.kind, field.is_list) {
        (Kind::Int { .. }, false) => {
            let named = || field.value_of(attr.as_str()?);
            attr.as_bool().map(i64::from).or(attr.as_i64()).or_else(named).map(Item::Int)
        }
        (Kind::Int { .. }, true) => attr.read().map(Item::Ints),
        (Kind::Float, false) => attr.as_f64().map(|value| Item::Float(value as f32)),
        (Kind::Float, true) => {
            attr.read::<Vec<f64>>().map(|values| Item::Floats(values.iter().map(|&it| it as f32).collect()))
        }
        (Kind::Text, _) => attr.as_name().map(|text| text.as_bytes().into()),
        (Kind::Bytes, _) => Some(Item::Bytes(constants::encode(attr, attr.ty().ok_or_else(misfit)?)?)),
        (Kind::Table, false) => Some(to_table(field.type_name, attr)?.into()),
        (Kind::Table, true) => {
            let members = attr.as_array().ok_or_else(misfit)?.iter().map(|&it| to_table(field.type_name, it));
            Some(Item::Tables(members.collect::<Fallible<_>>()?))
        }
        (Kind::Union, _) => match attr.as_dictionary() {
            Some([only]) if field.value_of(&only.name).is_some_and(|tag| tag > 0) => {
                Some(to_table(&only.name, only.value)?.into())
            }
            _ => None,
        },
    };
    item.ok_or_else(misfit)
}
