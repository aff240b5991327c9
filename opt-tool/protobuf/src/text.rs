//! The text form of a message, as protobuf's own printer lays it out.

use std::fmt::{self, Display, Formatter, LowerExp, Write};
use std::str::FromStr;

use super::{Kind, Message, Value};

/// One field a line, each line ended.
impl Display for Message {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_fields(self, 0, out)
    }
}

impl Message {
    /// The text with a space in place of each line break.
    pub fn one_line(&self) -> String {
        self.to_string().lines().map(str::trim_start).collect::<Vec<_>>().join(" ")
    }
}

fn write_fields(message: &Message, indent: usize, out: &mut Formatter) -> fmt::Result {
    for (field, value) in &message.fields {
        let separator = if matches!(value, Value::Message(_)) { " " } else { ": " };
        write!(out, "{:indent$}{}{separator}", "", field.name)?;
        match (value, field.kind) {
            (Value::Int(value), Kind::Bool) => write!(out, "{}", *value != 0),
            (Value::Int(value), Kind::Unsigned | Kind::Fixed64) => write!(out, "{}", *value as u64),
            (Value::Int(value), Kind::Enum(cases)) if let Some(name) = (cases.name)(*value) => out.write_str(&name),
            (Value::Int(value), _) => write!(out, "{value}"),
            (Value::Float(value), _) => out.write_str(&float_text(*value, 6, 9)),
            (Value::Double(value), _) => out.write_str(&float_text(*value, 15, 17)),
            (Value::Bytes(bytes), _) => Quoted(bytes).fmt(out),
            (Value::Message(nested), _) => {
                out.write_str("{\n")?;
                write_fields(nested, indent + 2, out)?;
                write!(out, "{:indent$}}}", "")
            }
        }?;
        out.write_char('\n')?;
    }
    Ok(())
}

/// Bytes as a string literal.
pub struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut text = String::from('"');
        for piece in self.0.chunks(1 << 14) {
            for &byte in piece {
                match byte {
                    b'\n' | b'\r' | b'\t' | b' '..=b'~' => text.extend(byte.escape_ascii().map(char::from)),
                    _ => text
                        .extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)].map(char::from)),
                }
            }
            out.write_str(&text)?;
            text.clear();
        }
        write!(out, "{text}\"")
    }
}

/// C's `%g` with `few` digits if that keeps the value, and otherwise with `enough`.
fn float_text<T: Copy + PartialEq + FromStr + LowerExp>(value: T, few: usize, enough: usize) -> String {
    let scientific = |digits: usize| format!("{value:.*e}", digits - 1);
    let digits = if scientific(few).parse().is_ok_and(|read: T| read == value) { few } else { enough };
    let text = scientific(digits);
    let Some((mantissa, exponent)) = text.split_once('e') else { return text.to_lowercase() };
    let exponent: isize = exponent.parse().expect("an exponent is an integer");
    let trimmed = |number: &str| number.trim_end_matches('0').trim_end_matches('.').to_owned();
    if !(-4..digits as isize).contains(&exponent) {
        return format!("{}e{exponent:+03}", trimmed(mantissa));
    }
    let (sign, figures) = (if mantissa.starts_with('-') { "-" } else { "" }, mantissa.replace(['-', '.'], ""));
    match usize::try_from(exponent) {
        Ok(last_whole) => trimmed(&format!("{sign}{}.{}", &figures[..=last_whole], &figures[last_whole + 1..])),
        Err(_) => trimmed(&format!("{sign}0.{}{figures}", "0".repeat(exponent.unsigned_abs() - 1))),
    }
}

#[test]
fn floats_are_written_as_by_printf() {
    let cases = [(0.0, "0"), (-0.0, "-0"), (100.0, "100"), (0.25, "0.25"), (1e-4, "0.0001"), (1e-5, "1e-05")];
    let long = [(1e6, "1e+06"), (16777216.0, "16777216"), (1.0 / 3.0, "0.333333343")];
    for (value, text) in cases.into_iter().chain(long).chain([(f32::NAN, "nan"), (f32::NEG_INFINITY, "-inf")]) {
        assert_eq!(float_text(value, 6, 9), text);
    }
}
