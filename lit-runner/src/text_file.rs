//! Reads the files that people write for lit, and names the cause where an editor has changed their form.

use std::fmt::Display;
use std::path::Path;

use crate::error::{Error, OrCannot, Result};

/// With a byte order mark, or with the zero bytes that ASCII has there.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, 0, _, ..] | [_, 0, _, 0, ..])
}

/// The file's content, without a byte order mark.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = std::fs::read(path).or_cannot("read", path)?;
    if is_utf16(&bytes) {
        return Err(Error::invalid(path, None, "the file is UTF-16; save it as UTF-8"));
    }
    if bytes.starts_with("\u{feff}".as_bytes()) {
        bytes.drain(..3);
    }
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<String> {
    String::from_utf8(read_bytes(path)?).map_err(|error| {
        let line = line_number(error.as_bytes(), error.utf8_error().valid_up_to());
        Error::invalid(path, Some(line), "this line is not UTF-8; save the file as UTF-8")
    })
}

pub fn line_number(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// The first character of `text` that passes for an ASCII one, or cannot be seen, and what to do about it.
pub fn look_alike(text: &str) -> Option<String> {
    text.chars().filter(|c| !c.is_ascii()).find_map(|c| {
        let (what, cure) = match c {
            '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "write a plain space"),
            '\u{2018}'..='\u{201f}' => ("a curly quote", "write straight quotes"),
            '\u{200b}' | '\u{2060}' | '\u{feff}' => ("an invisible character", "remove it"),
            _ if c.is_whitespace() => ("a special space", "write a plain space"),
            _ => return None,
        };
        Some(format!("{what} (U+{:04X}); {cure}", u32::from(c)))
    })
}

/// The error for the line numbered `number`, which reads `line`.
pub fn error_on_line(path: &Path, number: usize, line: &str, problem: impl Display) -> Error {
    let cause = look_alike(line).map(|cause| format!("\nnote: this line has {cause}")).unwrap_or_default();
    Error::invalid(path, Some(number), format!("{problem}{cause}"))
}
