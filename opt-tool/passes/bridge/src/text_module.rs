//! Modules that an op carries as text.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_syntax::{PrintOptions, op_to_string};

/// The function of a `host_mlir_module`, which tells the shapes of what the host sends back.
pub const HOST_FUNCTION: &str = "host_func";

/// The text of a module like `frame` that holds the detached `functions`. This uses them up.
pub fn print(frame: relit_core_dialects::builtin::New<Module>, functions: &[Op], ir: &mut Ir) -> String {
    let module = frame.at(Location::unknown()).detached(ir);
    let block = ir.add_block(module.body(ir), &[]);
    functions.iter().for_each(|&function| ir.move_op(function, Place::End(block)));
    let text = op_to_string(ir, *module, &PrintOptions { locations: true, ..PrintOptions::default() });
    ir.erase(module);
    text
}
