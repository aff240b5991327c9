//! The definitions of `schema.txt`, read on first use.

use std::sync::LazyLock;

use relit_ir::Map;

use crate::entries;

pub struct TableDef {
    pub name: &'static str,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: &'static str,
    /// The type's name in the schema, without brackets.
    pub type_name: &'static str,
    pub kind: Kind,
    pub is_list: bool,
    pub default: i64,
    /// For a union, that of its tag. Its value has the next.
    pub slot: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Also booleans and enums.
    Int {
        size: usize,
        is_signed: bool,
    },
    Float,
    Text,
    Bytes,
    Table,
    Union,
}

#[derive(Default)]
struct Schema {
    tables: Map<&'static str, TableDef>,
    /// The cases of enums and unions.
    cases: Map<&'static str, Vec<&'static str>>,
}

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let int = |size, is_signed| Kind::Int { size, is_signed };
    let mut kinds = Map::from([("float", Kind::Float), ("string", Kind::Text)]);
    for (signed, unsigned, size) in
        [("byte", "ubyte", 1), ("short", "ushort", 2), ("int", "uint", 4), ("long", "ulong", 8)]
    {
        kinds.extend([(signed, int(size, true)), (unsigned, int(size, false))]);
    }
    let mut schema = Schema::default();
    for entry in entries(include_str!("schema.txt")) {
        let (name, rest) = (entry[1], &entry[2..]);
        match entry[0] {
            "enum" => {
                kinds.insert(name, kinds[rest[0]]);
                schema.cases.insert(name, rest[1..].to_vec());
            }
            "union" => {
                kinds.insert(name, Kind::Union);
                schema.cases.insert(name, [&["NONE"], rest].concat());
                schema.tables.extend(rest.iter().map(|&name| (name, TableDef { name, fields: Vec::new() })));
            }
            _ => {
                let mut slot = 0;
                let fields = rest.iter().map(|text| Field::parse(text, &kinds, &mut slot)).collect();
                schema.tables.insert(name, TableDef { name, fields });
            }
        }
    }
    schema
});

impl Field {
    fn parse(text: &'static str, kinds: &Map<&str, Kind>, next_slot: &mut u16) -> Field {
        let (text, default) = text.split_once('=').unwrap_or((text, "0"));
        let (name, spelled) = text.split_once(':').expect("a field has a type");
        let type_name = spelled.trim_matches(['[', ']']);
        let (kind, is_list) = match spelled {
            "[ubyte]" => (Kind::Bytes, false),
            _ => (kinds.get(type_name).copied().unwrap_or(Kind::Table), type_name != spelled),
        };
        let slot = *next_slot;
        *next_slot += if kind == Kind::Union { 2 } else { 1 };
        Field { name, type_name, kind, is_list, default: default.parse().expect("a default is a number"), slot }
    }

    /// The names of the values, if the type is an enum or a union.
    pub fn cases(&self) -> &'static [&'static str] {
        cases(self.type_name)
    }

    /// The name of one value.
    pub fn case(&self, value: i64) -> Option<&'static str> {
        self.cases().get(usize::try_from(value).ok()?).copied()
    }

    pub fn value_of(&self, case: &str) -> Option<i64> {
        value_of(self.type_name, case)
    }
}

impl TableDef {
    pub fn named(name: &str) -> &'static TableDef {
        &SCHEMA.tables[name]
    }

    pub fn field(&'static self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

pub fn cases(type_name: &str) -> &'static [&'static str] {
    SCHEMA.cases.get(type_name).map_or(&[], Vec::as_slice)
}

pub fn value_of(type_name: &str, case: &str) -> Option<i64> {
    cases(type_name).iter().position(|&known| known == case).map(|value| value as i64)
}
