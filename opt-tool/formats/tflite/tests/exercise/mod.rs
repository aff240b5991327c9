//! All that the tool may do with a model file, for the tests and the fuzz target.

use relit_core_dialects::{arith, builtin, func, quant};
use relit_ir::def::Registry;
use relit_ir::{Ir, verify};
use relit_syntax::{ParseOptions, PrintOptions, Source, op_to_string, parse_file};
use relit_tensorflow_dialects::{tf, tf_saved_model, tf_type};
use relit_tflite_dialects::{quantfork, tfl};
use relit_tflite_format::{ExportOptions, ImportOptions, describe, export, import};

pub static DIALECTS: Registry = Registry(&[
    &arith::DIALECT,
    &builtin::DIALECT,
    &func::DIALECT,
    &quant::DIALECT,
    &quantfork::DIALECT,
    &tf::DIALECT,
    &tf_saved_model::DIALECT,
    &tf_type::DIALECT,
    &tfl::DIALECT,
    &relit_hlo::stablehlo::DIALECT,
    &relit_hlo::vhlo::DIALECT,
]);

pub fn options() -> ExportOptions {
    ExportOptions { flex_ops: true, custom_ops: true, debug_metadata: true, ..ExportOptions::default() }
}

/// Describes, reads, verifies, prints, reads back and writes a file, and says whether it is a valid model.
pub fn is_accepted(bytes: &[u8], vhlo_ops: bool) -> bool {
    let (mut ir, is_described) = (Ir::new(DIALECTS), describe(bytes, &mut std::io::sink()).is_ok());
    let reading = ImportOptions { vhlo_ops, ..ImportOptions::default() };
    let Ok((module, _)) = import(&mut ir, "model".into(), bytes, &reading) else { return false };
    assert!(is_described);
    let is_valid = verify::verify(&ir, module).is_ok();
    let text = op_to_string(&ir, module, &PrintOptions { generic: !is_valid, ..PrintOptions::default() });
    if is_valid
        && let Err(error) =
            parse_file(&mut Ir::new(DIALECTS), Source::new("text", text.as_bytes()), ParseOptions::default())
    {
        panic!("the printed model cannot be read back: {}", error.message);
    }
    is_valid && export(&mut ir, module, options()).is_ok()
}
