//! XLA's HLO text as an output: `--to=hlo`, and the flags of `tf-mlir-translate` that mean it.

use std::fmt::Write;

use relit_graphdef::import::element_type;
use relit_graphdef::schema::DATA_TYPE;
use relit_hlo_text::{ALIASING_OUTPUT, Convention, shape};
use relit_ir::text::comma_list;
use relit_ir::{Diagnostic, Ir, Op, Type};
use relit_syntax::ParsedFile;

use crate::cli::Settings;
use crate::flag::{Flag, switch, valued};
use crate::translations::{Action, Pieces, Translation};

/// The flags that convert to HLO first, and add comments on how TensorFlow calls the result.
pub const TENSORFLOW_FLAGS: [&str; 3] =
    ["mlir-tf-to-hlo-text", "mlir-tf-to-hlo-text-via-builder", "mlir-tf-graph-to-hlo-text"];

pub const PLAIN: Translation = Translation {
    flag: "mlir-hlo-to-hlo-text",
    help: "Write StableHLO as XLA's HLO text, as for --to=hlo or an output named *.hlo",
    options,
    action: Action::Export { extension: Some("hlo"), encode },
};

pub const fn for_tensorflow(at: usize) -> Translation {
    let help = "Like --to=hlo, with comments on the arguments and results";
    Translation { flag: TENSORFLOW_FLAGS[at], help, options, action: Action::Export { extension: None, encode } }
}

fn options() -> Vec<Flag> {
    vec![
        switch("tf-xla-emit-use-tuple-args", "The HLO entry takes one tuple of its arguments"),
        switch("tf-xla-emit-return-tuple", "The HLO entry gives a tuple even of one result"),
        valued("tf-input-shapes", "SHAPES", "The shapes of the inputs"),
        valued("tf-input-data-types", "TYPES", "The element types of the inputs"),
        valued("tf-xla-input-types", "KINDS", "Changes nothing: an argument's type says whether it is a resource"),
    ]
}

pub fn is_for_tensorflow(settings: &Settings) -> bool {
    TENSORFLOW_FLAGS.iter().any(|flag| settings.is_on(flag))
}

fn encode(settings: &Settings, ir: &mut Ir, file: &ParsedFile) -> Result<Pieces, Diagnostic> {
    let convention = Convention {
        tuple_arguments: settings.is_on("tf-xla-emit-use-tuple-args"),
        tuple_result: settings.is_on("tf-xla-emit-return-tuple"),
    };
    let mut text = relit_hlo_text::write(file.root, convention, ir)?;
    if is_for_tensorflow(settings) {
        text += &comments(file.root, convention, ir)?;
    }
    Ok(vec![text.into_bytes().into()])
}

/// A result that shares an argument's buffer is the new content of that variable.
fn comments(root: Op, convention: Convention, ir: &Ir) -> Result<String, Diagnostic> {
    let entry = relit_hlo_text::entry(root, ir)?;
    let (count, shape) = (entry.inputs(ir).len(), |ty| shape(ty, false).unwrap_or_default());
    let mut text = format!("\n// InputMapping {{{}}}\n", comma_list(0..count));
    for parameter in convention.parameters(entry, ir) {
        let _ = writeln!(text, "// XlaInputShape {}", shape(parameter));
    }
    let _ = writeln!(text, "// XlaOutputShape {}", shape(Type::tuple(entry.outputs(ir))));
    for (at, &ty) in entry.outputs(ir).iter().enumerate() {
        let updates =
            |&input: &usize| entry.arg_attr(ir, input, ALIASING_OUTPUT).and_then(|it| it.as_i64()) == Some(at as i64);
        let tensor = format!("type={} shape=({})", type_name(ty.element()), comma_list(ty.shape().unwrap_or_default()));
        let _ = match (0..count).find(updates) {
            Some(input) => writeln!(text, "// ResourceUpdate input_index={input} {tensor} modified"),
            None => writeln!(text, "// XlaOutputDescription {tensor}"),
        };
    }
    Ok(text)
}

/// `float` for `DT_FLOAT`.
fn type_name(element: Type) -> String {
    // The numbers from 100 on are those of references.
    let name = (1..100).find(|&number| element_type(number).is_ok_and(|ty| ty == element)).and_then(DATA_TYPE.name);
    name.map_or_else(|| element.to_string(), |name| name.trim_start_matches("DT_").to_lowercase())
}
