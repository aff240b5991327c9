//! Tables as text, in the layout that FlatBuffers' own reflection prints.

use std::io::{Result, Write};

use super::schema::{Field, Kind};
use super::{Item, Table};

pub fn print(out: &mut impl Write, table: &Table, depth: usize) -> Result<()> {
    let indent = 2 * depth + 2;
    out.write_all(b"{\n")?;
    for (index, (field, item)) in table.items.iter().enumerate() {
        write!(out, "{}{:indent$}", if index > 0 { ",\n" } else { "" }, "")?;
        if let (Kind::Union, Item::Table(member)) = (field.kind, item) {
            write!(out, "{}_type: {},\n{:indent$}", field.name, member.def.name, "")?;
        }
        write!(out, "{}: ", field.name)?;
        match item {
            Item::Int(value) => integer(out, field, *value),
            Item::Float(value) => float(out, *value),
            Item::Bytes(text) if field.kind == Kind::Text => quoted(out, text),
            Item::Bytes(bytes) => list(out, bytes, |out, byte| write!(out, "{byte}")),
            Item::Ints(values) => list(out, values, |out, value| integer(out, field, *value)),
            Item::Floats(values) => list(out, values, |out, value| float(out, *value)),
            Item::Table(member) => print(out, member, depth + 1),
            Item::Tables(members) => list(out, members, |out, member| print(out, member, depth + 1)),
        }?;
    }
    write!(out, "\n{:1$}}}", "", indent - 2)
}

fn list<W: Write, T>(out: &mut W, members: &[T], print: impl Fn(&mut W, &T) -> Result<()>) -> Result<()> {
    out.write_all(b"[ ")?;
    for (index, member) in members.iter().enumerate() {
        out.write_all(if index > 0 { b", " } else { b"" })?;
        print(out, member)?;
    }
    out.write_all(b" ]")
}

fn integer(out: &mut impl Write, field: &Field, value: i64) -> Result<()> {
    match field.case(value) {
        Some(case) => write!(out, "{case}"),
        None => write!(out, "{value}"),
    }
}

/// Up to six decimals, and at least one.
fn float(out: &mut impl Write, value: f32) -> Result<()> {
    let text = format!("{value:.6}").to_lowercase();
    let digits = text.trim_end_matches('0');
    write!(out, "{digits}{}", if digits.ends_with('.') { "0" } else { "" })
}

fn quoted(out: &mut impl Write, text: &[u8]) -> Result<()> {
    write!(out, "\"")?;
    for chunk in text.utf8_chunks() {
        for next in chunk.valid().chars() {
            match next {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", next.escape_default()),
                ' '..='~' => write!(out, "{next}"),
                _ => next.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04X}")),
            }?;
        }
        chunk.invalid().iter().try_for_each(|byte| write!(out, "\\x{byte:02X}"))?;
    }
    write!(out, "\"")
}
