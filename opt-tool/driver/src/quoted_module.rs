//! A module as one string attribute, which is how TensorFlow's compile ops hold theirs.

use relit_ir::{Attr, Diagnostic, Ir, Location};
use relit_syntax::{ParsedFile, Parser, PrintOptions, Source, op_to_string, parse_file};

use crate::cli::Settings;
use crate::input::Input;
use crate::translations::{Action, Imported, Pieces, Translation};

pub const QUOTE: Translation = Translation {
    flag: "mlir-tf-mlir-to-str-attr",
    help: "Write the module, with its locations, as a string attribute",
    options: Vec::new,
    action: Action::Export { extension: None, encode: quote },
};

pub const UNQUOTE: Translation = Translation {
    flag: "mlir-tf-str-attr-to-mlir",
    help: "Read a module from a string attribute",
    options: Vec::new,
    action: Action::Import { endings: &[], recognizes: |_| false, read: unquote },
};

fn quote(settings: &Settings, ir: &mut Ir, file: &ParsedFile) -> Result<Pieces, Diagnostic> {
    let text = op_to_string(ir, file.root, &PrintOptions { locations: true, ..settings.print.clone() });
    Ok(vec![format!("{}\n", Attr::string(text.trim_end())).into_bytes().into()])
}

fn unquote(settings: &Settings, ir: &mut Ir, input: &Input) -> Result<Imported, Diagnostic> {
    let refusal = |message: String| Diagnostic::error(Location::file(input.name), message);
    let text = Parser::new(ir, Source::new(input.name, input.text), settings.parse).attr()?.as_name();
    let text = text.ok_or_else(|| refusal("expected a string attribute".into()))?;
    // Positions are those in the string, which TensorFlow calls `-`.
    let file = parse_file(ir, Source::new("-", text.as_bytes()), settings.parse).map_err(|error| {
        let (name, line, column) = error.location.file_position().unwrap_or(("-".into(), 1, 1));
        refusal(format!("could not parse MLIR module{name}:{line}:{column}: error: {}", error.message))
    })?;
    Ok(Imported::new(file.root, |_, _| {}))
}
