//! A table in memory. Its large data is borrowed, from the file or from the IR.

use std::borrow::Cow;

use super::schema::{Field, Kind, TableDef};
use crate::DATA_ALIGNMENT;

#[derive(Clone)]
pub enum Item<'a> {
    Int(i64),
    Float(f32),
    /// A string, or a list of bytes.
    Bytes(Cow<'a, [u8]>),
    Ints(Vec<i64>),
    Floats(Vec<f32>),
    /// Also the value of a union.
    Table(Table<'a>),
    Tables(Vec<Table<'a>>),
}

#[derive(Clone)]
pub struct Table<'a> {
    pub def: &'static TableDef,
    /// The fields that are stored, in slot order.
    pub items: Vec<(&'static Field, Item<'a>)>,
}

macro_rules! items {
    ($($ty:ty = $make:expr;)*) => {$(
        impl<'a> From<$ty> for Item<'a> {
            fn from(value: $ty) -> Item<'a> {
                $make(value)
            }
        }
    )*};
}

items! {
    i64 = Item::Int;
    usize = |index| Item::Int(index as i64);
    bool = |flag| Item::Int(i64::from(flag));
    &'a str = |text: &'a str| Item::Bytes(text.as_bytes().into());
    &'a [u8] = |bytes: &'a [u8]| Item::Bytes(bytes.into());
    Vec<u8> = |bytes: Vec<u8>| Item::Bytes(bytes.into());
    Vec<i64> = Item::Ints;
    Vec<f32> = Item::Floats;
    Table<'a> = Item::Table;
    Vec<Table<'a>> = Item::Tables;
}

impl Item<'_> {
    /// Whether a field that holds this is the same as one that is not stored.
    fn is_default(&self, field: &Field) -> bool {
        match self {
            Item::Int(value) => *value == field.default,
            Item::Float(value) => value.to_bits() == 0,
            Item::Bytes(bytes) => bytes.is_empty(),
            Item::Ints(list) => list.is_empty(),
            Item::Floats(list) => list.is_empty(),
            Item::Table(table) => field.kind != Kind::Union && !table.says_something(),
            Item::Tables(list) => list.is_empty(),
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(name: &str) -> Table<'a> {
        Table { def: TableDef::named(name), items: Vec::new() }
    }

    /// Stores a field, even if it has its default value.
    pub fn store(&mut self, name: &str, item: impl Into<Item<'a>>) {
        let field = self.def.field(name).expect("the schema has the field");
        match self.items.binary_search_by_key(&field.slot, |(field, _)| field.slot) {
            Ok(at) => self.items[at].1 = item.into(),
            Err(at) => self.items.insert(at, (field, item.into())),
        }
    }

    /// Stores a field, unless that is a number with its default value.
    pub fn set(&mut self, name: &str, item: impl Into<Item<'a>>) {
        match item.into() {
            Item::Int(value) if value == self.int(name) => {}
            Item::Float(value) if value.to_bits() == 0 => {}
            item => self.store(name, item),
        }
    }

    /// Stores a field, unless it has its default value or is an empty list.
    pub fn set_unless_empty(&mut self, name: &str, item: impl Into<Item<'a>>) {
        let item = item.into();
        if !self.def.field(name).is_some_and(|field| item.is_default(field)) {
            self.store(name, item);
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.items.retain(|(field, _)| field.name != name);
    }

    /// Makes these fields what they are in `other`, which may be another kind of table.
    pub fn copy(&mut self, other: &Table<'a>, names: &[&str]) {
        self.items.retain(|(field, _)| !names.contains(&field.name));
        for (field, item) in other.items.iter().filter(|(field, _)| names.contains(&field.name)) {
            self.set_unless_empty(field.name, item.clone());
        }
    }

    pub fn with_fields(mut self, other: &Table<'a>, names: &[&str]) -> Table<'a> {
        self.copy(other, names);
        self
    }

    /// Whether a field has another value than its default.
    pub fn says(&self, name: &str) -> bool {
        self.items.iter().any(|(field, item)| field.name == name && !item.is_default(field))
    }

    pub fn says_something(&self) -> bool {
        self.items.iter().any(|(field, item)| !item.is_default(field))
    }

    /// An upper bound of the bytes that the table takes, padding included.
    pub fn size(&self) -> usize {
        let size = |item: &Item| match item {
            Item::Int(_) | Item::Float(_) => 0,
            Item::Bytes(bytes) => bytes.len() + 2 * DATA_ALIGNMENT,
            Item::Ints(list) => 8 * list.len(),
            Item::Floats(list) => 4 * list.len(),
            Item::Table(table) => table.size(),
            Item::Tables(tables) => tables.iter().map(Table::size).sum(),
        };
        64 + self.items.iter().map(|(_, item)| 32 + size(item)).sum::<usize>()
    }

    /// Like [`Table::bytes`], but for as long as the data lives.
    pub fn data(&self, name: &str) -> Cow<'a, [u8]> {
        match self.get(name) {
            Some(Item::Bytes(bytes)) => bytes.clone(),
            _ => Cow::default(),
        }
    }

    pub fn with(mut self, name: &str, item: impl Into<Item<'a>>) -> Table<'a> {
        self.set(name, item);
        self
    }

    pub fn get(&self, name: &str) -> Option<&Item<'a>> {
        self.items.iter().find(|(field, _)| field.name == name).map(|(_, item)| item)
    }

    pub fn int(&self, name: &str) -> i64 {
        match self.get(name) {
            Some(Item::Int(value)) => *value,
            _ => self.def.field(name).map_or(0, |field| field.default),
        }
    }

    /// The name of an enum field's value, or the empty string if the schema has none.
    pub fn case(&self, name: &str) -> &'static str {
        self.def.field(name).and_then(|field| field.case(self.int(name))).unwrap_or_default()
    }

    pub fn table(&self, name: &str) -> Option<&Table<'a>> {
        match self.get(name)? {
            Item::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn table_mut(&mut self, name: &str) -> Option<&mut Table<'a>> {
        match self.items.iter_mut().find(|(field, _)| field.name == name)? {
            (_, Item::Table(table)) => Some(table),
            _ => None,
        }
    }

    pub fn tables_mut(&mut self, name: &str) -> &mut [Table<'a>] {
        match self.items.iter_mut().find(|(field, _)| field.name == name) {
            Some((_, Item::Tables(tables))) => tables,
            _ => &mut [],
        }
    }
}

macro_rules! lists {
    ($($name:ident: $case:ident of $member:ty;)*) => {
        /// A list that is not stored is empty.
        impl<'a> Table<'a> {$(
            pub fn $name(&self, name: &str) -> &[$member] {
                match self.get(name) {
                    Some(Item::$case(list)) => list,
                    _ => &[],
                }
            }
        )*}
    };
}

lists! {
    bytes: Bytes of u8;
    ints: Ints of i64;
    floats: Floats of f32;
    tables: Tables of Table<'a>;
}
