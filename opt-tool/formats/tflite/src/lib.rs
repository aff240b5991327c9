//! TensorFlow Lite model files: from a module to a `.tflite` file, back, and to text.
//!
//! - `flat` turns bytes into plain tables and back, by the layout in `flat/schema.txt`.
//! - `operators`, `options`, `stablehlo`, `tensors`, `details`, `constants`, `dispatch`, `control_edges` and
//!   `locations` each map one part of a model, in both directions.
//! - `notes` carries what ops and types cannot say, and `numbering` the indices that a model's metadata may rely on.
//! - `origins` tells a message which part of the model it is about.
//! - `export` and `import` walk a module or a model and put those parts together.
//!
//! This crate may depend on the IR, on dialects and on other formats. It runs no pass and opens no file.

mod appendix;
mod constants;
mod control_edges;
mod details;
mod dispatch;
mod export;
mod flat;
mod flex;
mod import;
mod locations;
mod notes;
mod numbering;
mod operators;
mod options;
mod origins;
mod stablehlo;
mod tensors;
mod variables;
mod versions;

use std::io::{self, BufWriter, Write};

pub use export::{ExportOptions, export, flex_operator, is_tensorflow_op};
pub use flat::json::starts_like_json;
pub use flex::{custom_options, decode as read_custom_options, flex_node};
pub use import::{ImportOptions, import};
pub use origins::Origins;
pub use tensors::type_code;

/// An error that its caller gives a location.
type Fallible<T> = Result<T, String>;

const IDENTIFIER: &str = "TFL3";
const SCHEMA_VERSION: i64 = 3;
/// The runtime computes on the data of tensors where it lies in the file.
const DATA_ALIGNMENT: usize = 16;

/// The attributes that hold what a model has beside its operators.
mod attr_names {
    pub const DESCRIPTION: &str = "tfl.description";
    pub const METADATA: &str = "tfl.metadata";
    pub const ENTRY_FUNCTION: &str = "tf.entry_function";
}

/// Whether the bytes start as a model file does. Text does not, because the offset of the root has small bytes.
pub fn is_model(bytes: &[u8]) -> bool {
    has_identifier(bytes) && bytes[..4].iter().any(|&byte| byte < b'\t')
}

fn has_identifier(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(IDENTIFIER.as_bytes())
}

/// The model, and where its tables end.
fn read_model(bytes: &[u8]) -> Fallible<(flat::Table<'_>, usize)> {
    if !has_identifier(bytes) {
        return Err(format!("not a TensorFlow Lite model: it lacks the identifier {IDENTIFIER}"));
    }
    flat::read(bytes, "Model")
}

/// Prints every table of a model file.
pub fn describe(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let ((model, _), mut out) = (read_model(bytes).map_err(io::Error::other)?, BufWriter::new(out));
    flat::print(&mut out, &model, 0)?;
    writeln!(out)?;
    out.flush()
}

/// The file of a model that is spelled in JSON, with the names of TensorFlow Lite's schema.
pub fn from_json(file: relit_ir::Name, text: &[u8]) -> Result<Vec<u8>, relit_ir::Diagnostic> {
    let refuse = |line, column, why| relit_ir::Diagnostic::error(relit_ir::Location::file(file).at(line, column), why);
    let mut model = flat::json::parse(text, "Model").map_err(|error| refuse(error.line, error.column, error.why))?;
    // Older runtimes know only the narrow field for an operator's code, and older JSON has only one field.
    for code in model.tables_mut("operator_codes").iter_mut().filter(|it| it.get("deprecated_builtin_code").is_none()) {
        code.set("deprecated_builtin_code", code.int("builtin_code").clamp(0, i8::MAX.into()));
    }
    Ok(flat::write(model, Some(IDENTIFIER)).map_err(|why| refuse(0, 0, why))?.concat())
}

/// Like [`from_json`], for a tool that makes no module.
pub fn write_from_json(text: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&from_json("".into(), text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)).map_err(|error| {
        let (line, column) = error.location.line_and_column();
        io::Error::other(format!("line {line}, column {column}: {}", error.message))
    })?)
}

/// The member of a list at an index that a file gives.
fn member<'l, T>(list: &'l [T], index: i64, what: &str) -> Fallible<&'l T> {
    usize::try_from(index).ok().and_then(|at| list.get(at)).ok_or_else(|| format!("there is no {what} {index}"))
}

/// The words of each entry of one of this crate's data files. An indented line continues an entry.
fn entries(text: &'static str) -> Vec<Vec<&'static str>> {
    let mut entries: Vec<Vec<_>> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match entries.last_mut() {
            Some(entry) if line.starts_with(' ') => entry.extend(line.split_whitespace()),
            _ => entries.push(line.split_whitespace().collect()),
        }
    }
    entries
}
