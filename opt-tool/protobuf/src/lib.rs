//! Protocol buffer messages that follow a table, so that one table gives the binary form, the text and its parser.
//!
//! [`messages!`] declares schemas. [`Schema::read`] takes the binary form and [`Schema::parse`] the text. A [`Message`]
//! is built field by field, and has both forms. This crate may depend on `ir`, and knows no particular format.

mod binary;
mod parse;
mod read;
mod text;
mod wire;

use std::borrow::Cow;

pub use parse::TextError;
pub use read::MessageRef;
use relit_ir::Name;
pub use text::Quoted;

/// Protobuf's own limit on nested messages.
const MAX_DEPTH: usize = 100;

/// Declares a static [`Schema`] for each message, from the number, name, [`Presence`] and [`Kind`] of its fields.
///
/// ```
/// relit_protobuf::messages! {
///     TREE {
///         1 label: Implicit Bytes;
///         2 child: Repeated Nested(&TREE);
///     }
/// }
/// let bytes = TREE.parse(b"child { label: 'leaf' }").unwrap().to_bytes();
/// assert_eq!(TREE.read(&bytes).unwrap().message("child").string("label"), b"leaf");
/// ```
#[macro_export]
macro_rules! messages {
    ($($message:ident { $($number:literal $name:ident: $presence:ident $kind:ident $(($of:expr))?;)* })*) => {$(
        pub static $message: $crate::Schema = $crate::Schema(&[$($crate::Field {
            number: $number,
            name: stringify!($name),
            presence: $crate::Presence::$presence,
            kind: $crate::Kind::$kind $(($of))?,
        }),*]);
    )*};
}

/// The [`Enum`] whose cases are the words of a constant string.
#[macro_export]
macro_rules! numbered_from_zero {
    ($names:expr) => {
        $crate::Enum {
            name: |number| Some($names.split(' ').nth(number.try_into().ok()?)?.to_owned()),
            number: |name| Some($names.split(' ').position(|case| case == name)? as i64),
        }
    };
}

/// The fields of a kind of message.
pub struct Schema(pub &'static [Field]);

pub struct Field {
    pub number: u32,
    pub name: &'static str,
    pub presence: Presence,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Left out if it is zero or empty.
    Implicit,
    /// Written once it is set: a message, a case of a `oneof`, or half of a map's entry.
    Explicit,
    Repeated,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Signed,
    Unsigned,
    Signed32,
    Unsigned32,
    Fixed32,
    Fixed64,
    Bool,
    Enum(&'static Enum),
    Float,
    Double,
    Bytes,
    Nested(&'static Schema),
    /// Whatever it holds is passed over.
    Ignored,
}

pub struct Enum {
    pub name: fn(i64) -> Option<String>,
    pub number: fn(&str) -> Option<i64>,
}

#[derive(Clone)]
pub enum Value {
    /// Any integer, bool or enum. An unsigned one has the same bits.
    Int(i64),
    Float(f32),
    Double(f64),
    /// The IR's strings and constants live as long as the process, so they need no copy.
    Bytes(Cow<'static, [u8]>),
    Message(Message),
}

/// A message that is being built, or that was parsed from text.
#[derive(Clone)]
pub struct Message {
    schema: &'static Schema,
    /// In the order of the fields' numbers, which is that of both forms.
    fields: Vec<(&'static Field, Value)>,
}

impl Schema {
    pub fn message(&'static self) -> Message {
        Message { schema: self, fields: Vec::new() }
    }

    fn field(&self, name: &str) -> Option<&'static Field> {
        self.0.iter().find(|field| field.name == name)
    }
}

impl Message {
    fn field(&self, name: &str) -> &'static Field {
        self.schema.field(name).expect("the schema has the field")
    }

    /// What a field holds: nothing if it is not set.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.fields.iter().filter(move |(field, _)| field.name == name).map(|(_, value)| value)
    }

    fn push(&mut self, field: &'static Field, value: Value) {
        let is_default = match &value {
            Value::Int(value) => *value == 0,
            Value::Bytes(bytes) => bytes.is_empty(),
            _ => false,
        };
        if !is_default || field.presence != Presence::Implicit {
            let place = self.fields.partition_point(|(other, _)| other.number <= field.number);
            self.fields.insert(place, (field, value));
        }
    }

    /// Sets a field that is not set yet, or adds to a repeated one.
    pub fn with(self, name: &str, value: impl Into<Value>) -> Message {
        self.with_all(name, [value])
    }

    pub fn with_all<T: Into<Value>>(mut self, name: &str, values: impl IntoIterator<Item = T>) -> Message {
        let field = self.field(name);
        values.into_iter().for_each(|value| self.push(field, value.into()));
        self
    }

    /// Gives a field this value in place of any that it has.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.fields.retain(|(field, _)| field.name != name);
        self.push(self.field(name), value.into());
    }

    /// The messages in a field, to change.
    pub fn messages_mut(&mut self, name: &str) -> impl Iterator<Item = &mut Message> {
        self.fields.iter_mut().filter_map(move |(field, value)| match value {
            Value::Message(message) if field.name == name => Some(message),
            _ => None,
        })
    }

    /// Replaces the strings in these fields of these kinds of message, at any depth.
    pub fn replace_strings(&mut self, places: &[(&Schema, &str)], new: &dyn Fn(&[u8]) -> Option<Name>) {
        for (field, value) in &mut self.fields {
            let is_here = |&(schema, name): &(&Schema, &str)| std::ptr::eq(schema, self.schema) && name == field.name;
            match value {
                Value::Message(nested) => nested.replace_strings(places, new),
                Value::Bytes(old)
                    if places.iter().any(is_here)
                        && let Some(name) = new(old) =>
                {
                    *value = name.into()
                }
                _ => {}
            }
        }
    }

    /// Adds to a map. The caller gives the entries in the order of their keys.
    pub fn with_entries<K: Into<Value>, V: Into<Value>>(
        self,
        name: &str,
        entries: impl IntoIterator<Item = (K, V)>,
    ) -> Message {
        let Kind::Nested(entry) = self.field(name).kind else { unreachable!("a map's entries are messages") };
        self.with_all(name, entries.into_iter().map(|(key, it)| entry.message().with("key", key).with("value", it)))
    }
}

macro_rules! values {
    ($($ty:ty => |$value:ident| $converted:expr;)*) => {$(
        impl From<$ty> for Value {
            fn from($value: $ty) -> Value {
                $converted
            }
        }
    )*};
}

values! {
    i64 => |value| Value::Int(value);
    usize => |value| Value::Int(value as i64);
    bool => |value| Value::Int(value.into());
    f32 => |value| Value::Float(value);
    f64 => |value| Value::Double(value);
    &'static [u8] => |bytes| Value::Bytes(bytes.into());
    Vec<u8> => |bytes| Value::Bytes(bytes.into());
    &'static str => |text| text.as_bytes().into();
    String => |text| text.into_bytes().into();
    Name => |name| name.as_bytes().into();
    Message => |message| Value::Message(message);
}
