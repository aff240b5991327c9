//! All that the tool may do with a file of bytecode, for the tests and the fuzz target.

use relit_bytecode::{WriteOptions, artifact, read, write};
use relit_core_dialects::{arith, builtin, cf, func, memref, quant, scf, shape};
use relit_hlo::{chlo, mhlo, stablehlo, vhlo};
use relit_ir::def::Registry;
use relit_ir::{Ir, verify};
use relit_syntax::{ParseOptions, PrintOptions, op_to_string};

pub static DIALECTS: Registry = Registry(&[
    &arith::DIALECT,
    &builtin::DIALECT,
    &cf::DIALECT,
    &chlo::DIALECT,
    &func::DIALECT,
    &memref::DIALECT,
    &mhlo::DIALECT,
    &quant::DIALECT,
    &scf::DIALECT,
    &shape::DIALECT,
    &stablehlo::DIALECT,
    &vhlo::DIALECT,
]);

pub const LENIENT: ParseOptions = ParseOptions { allow_unregistered_dialects: true, no_implicit_module: false };

/// Reads, verifies, prints, writes, reads back and deserializes a file, and says whether it is valid.
pub fn is_accepted(bytes: &[u8]) -> bool {
    let mut ir = Ir::new(DIALECTS);
    let Ok(file) = read(&mut ir, "file".into(), bytes, LENIENT) else { return false };
    let is_valid = verify::verify(&ir, file.root).is_ok();
    let options = PrintOptions { generic: !is_valid, ..PrintOptions::default() };
    let text = op_to_string(&ir, file.root, &options);
    if !is_valid {
        return false;
    }
    let written = write(&ir, file.root, &file.external_resources, &WriteOptions::default()).unwrap().concat();
    let again = read(&mut ir, "again".into(), &written, LENIENT).unwrap_or_else(|error| panic!("{}", error.message));
    assert_eq!(op_to_string(&ir, again.root, &options), text);
    if artifact::restore(&mut ir, file.root).is_ok() {
        op_to_string(&ir, file.root, &options);
    }
    true
}
