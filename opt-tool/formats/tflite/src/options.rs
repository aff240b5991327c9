//! Between an op's attributes and the fields of its options table. Fields that name subgraphs are left to the callers.

use relit_hlo::vhlo;
use relit_ir::def::{EnumDef, EnumStorage, Spelling};
use relit_ir::{Attr, AttrKind, Dense, Name, Type};

use crate::flat::schema::{Field, Kind, TableDef};
use crate::flat::{Item, Table};
use crate::operators::Builtin;
use crate::{Fallible, flex, tensors};

/// Fields whose attribute has another name.
const RENAMED: [(&str, &str); 3] = [
    ("algorithm", "rng_algorithm"),
    ("decomposition_subgraph_index", "decomposition"),
    ("init_subgraph_index", "session_init_function"),
];

/// The vhlo enum of a field, and its cases in the order of the field's values.
const VHLO_ENUMS: [(&str, &str, &[&str]); 5] = [
    ("algorithm", "rng_algorithm_v1", &["DEFAULT", "PHILOX", "THREE_FRY"]),
    ("compare_type", "comparison_type_v1", &["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]),
    ("comparison_direction", "comparison_direction_v1", &["EQ", "NE", "GE", "GT", "LE", "LT"]),
    ("precision_config", "precision_v1", &["DEFAULT", "HIGH", "HIGHEST"]),
    (
        "api_version",
        "api_version_v1",
        &[
            "API_VERSION_UNSPECIFIED",
            "API_VERSION_ORIGINAL",
            "API_VERSION_STATUS_RETURNING",
            "API_VERSION_STATUS_RETURNING_UNIFIED",
            "API_VERSION_TYPED_FFI",
        ],
    ),
];

/// The field that holds all of a custom call's attributes beyond its own.
pub const EXTRA_ATTRIBUTES: &str = "custom_attributes";
/// The attributes of a custom call that a model has no field for, and that must therefore be empty.
pub const UNSTORED_LISTS: [&str; 3] = ["operand_layouts", "output_operand_aliases", "result_layouts"];

/// How a field refers to subgraphs.
#[derive(PartialEq, Eq)]
pub enum Reference {
    /// They are functions, which the attribute names.
    ByName,
    /// They are the op's next regions.
    Regions,
}

pub fn reference(field: &Field) -> Option<Reference> {
    match field.name {
        "decomposition_subgraph_index" | "init_subgraph_index" | "called_computations" => Some(Reference::ByName),
        name => name.contains("_subgraph_ind").then_some(Reference::Regions),
    }
}

/// The field that holds a dictionary of attributes as a FlexBuffer.
pub fn attribute_field(options: &'static TableDef) -> Option<&'static Field> {
    options.fields.iter().find(|field| field.kind == Kind::Bytes)
}

pub fn attr_name(field: &Field) -> &'static str {
    RENAMED.iter().find(|(name, _)| *name == field.name).map_or(field.name, |(_, attr)| attr)
}

fn vhlo_enum(field: &Field) -> Option<(&'static EnumDef, &'static [&'static str])> {
    let &(_, mnemonic, cases) = VHLO_ENUMS.iter().find(|(name, ..)| *name == field.name)?;
    Some((vhlo::DIALECT.enums.iter().find(|def| def.storage == EnumStorage::Keyword(mnemonic))?, cases))
}

/// The value of a field, from an attribute that is not versioned.
pub fn export(field: &Field, attr: Attr) -> Fallible<Item<'static>> {
    let number = |attr: Attr| match attr.kind() {
        AttrKind::Type(ty) => tensors::type_code(*ty).ok(),
        AttrKind::String(case, _) => field.value_of(case),
        AttrKind::Enum(def, value) => {
            let cases = vhlo_enum(field).map_or(field.cases(), |(_, cases)| cases);
            cases.iter().position(|&case| case == def.spell(*value)).map(|value| value as i64)
        }
        _ => attr.as_i64(),
    };
    let item = match (field.kind, field.is_list) {
        (Kind::Int { .. }, false) => number(attr).map(Item::Int),
        (Kind::Int { .. }, true) => {
            attr.read::<Vec<Attr>>().and_then(|list| list.into_iter().map(number).collect()).map(Item::Ints)
        }
        (Kind::Float, false) => attr.as_f64().map(|value| Item::Float(value as f32)),
        (Kind::Float, true) => {
            attr.read::<Vec<f64>>().map(|list| Item::Floats(list.iter().map(|&it| it as f32).collect()))
        }
        (Kind::Text, _) => attr.as_name().map(|text| text.as_bytes().into()),
        (Kind::Bytes, _) => Some(flex::encode(flex::tensors::pack(attr), flex::Lists::Untyped)?.into()),
        (Kind::Table | Kind::Union, _) => None,
    };
    item.ok_or_else(|| format!("a model file cannot hold {attr} as '{}'", attr_name(field)))
}

/// The attribute of a field, not versioned.
pub fn import(builtin: Builtin, options: &Table, field: &Field) -> Fallible<Attr> {
    let name = field.name;
    let number = |value: i64| -> Fallible<Attr> {
        let unknown = || format!("{value} is no known value of '{name}'");
        let spelling = builtin.def.attr(name).map(|attr| attr.constraint.spelling);
        let case_of = |def: &'static EnumDef, case: &str| def.value_of(case).map(|it| def.attr(it)).ok_or_else(unknown);
        Ok(match (field.type_name, vhlo_enum(field), spelling) {
            ("bool", ..) => Attr::bool(value != 0),
            ("TensorType", ..) => tensors::element_of(value)?.into(),
            (_, Some((def, cases)), _) => case_of(def, crate::member(cases, value, name)?)?,
            (_, _, Some(Spelling::Enum(def))) => case_of(def, field.case(value).ok_or_else(unknown)?)?,
            ("int", ..) if !field.is_list && !builtin.is_vhlo() => Attr::i32(value),
            ("int" | "long", ..) => Attr::i64(value),
            _ => field.case(value).ok_or_else(unknown)?.into(),
        })
    };
    Ok(match (field.kind, field.is_list, options.get(name)) {
        (Kind::Int { .. }, false, _) => number(options.int(name))?,
        (Kind::Int { .. }, true, _) if builtin.is_vhlo() && vhlo_enum(field).is_none() => {
            let (values, element) =
                (options.ints(name), if field.type_name == "bool" { Type::i1() } else { Type::i64() });
            let count = values.len() as i64;
            let shape = if name == "padding" && count % 2 == 0 { vec![count / 2, 2] } else { vec![count] };
            Dense::from_i64s(Type::tensor(&shape, element), values.iter().copied()).attr()
        }
        (Kind::Int { .. }, true, _) => {
            Attr::array(options.ints(name).iter().copied().map(number).collect::<Fallible<Vec<_>>>()?)
        }
        (Kind::Float, false, Some(Item::Float(value))) => Attr::f32((*value).into()),
        (Kind::Float, false, _) => Attr::f32(0.0),
        (Kind::Float, true, _) => Attr::array(options.floats(name).iter().map(|&value| Attr::f32(value.into()))),
        (Kind::Bytes, ..) => flex::tensors::unpack(flex::decode(options.bytes(name))?),
        _ => Name::new(options.bytes(name)).into(),
    })
}
