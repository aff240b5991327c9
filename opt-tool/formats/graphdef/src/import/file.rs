//! Telling the two forms of a file apart, and from other files.

use std::borrow::Cow;

use relit_ir::{Diagnostic, Location, Name};
use relit_protobuf::Schema;

use crate::schema::GRAPH;

/// How much of a file is looked at to tell what it is.
const SAMPLE: usize = 4096;

/// Keys and lengths put control characters among the first bytes of the binary form.
fn is_text(bytes: &[u8]) -> bool {
    !bytes.iter().take(SAMPLE).any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace() && *byte != b'\x0b')
}

/// Whether a file starts like a GraphDef, in either form.
pub fn is_graph_def(bytes: &[u8]) -> bool {
    if !is_text(bytes) {
        // The key of a node or of the library, a length, and the key of a name or of a function.
        let after_length = bytes.iter().skip(1).skip_while(|&&byte| byte >= 0x80).nth(1);
        return matches!(bytes[0], 0x0a | 0x12) && after_length == Some(&0x0a);
    }
    let mut lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"#")).unwrap_or_default();
    let opens = |rest: &[u8]| matches!(rest.trim_ascii_start().first(), Some(b'{' | b':' | b'<'));
    GRAPH.0.iter().any(|field| first.strip_prefix(field.name.as_bytes()).is_some_and(opens))
}

pub fn unreadable(location: Location, why: &str) -> Diagnostic {
    Diagnostic::error(location, format!("Error parsing Protobuf: {why}")).note("Could not parse input proto")
}

/// The binary form of a file that holds a message in either form.
pub fn binary_form<'a>(schema: &'static Schema, file: Name, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, Diagnostic> {
    if !is_text(bytes) {
        return Ok(bytes.into());
    }
    match schema.parse(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)) {
        Ok(message) => Ok(message.to_bytes().into()),
        Err(error) => Err(unreadable(Location::file(file).at(error.line, error.column), &error.why)),
    }
}
