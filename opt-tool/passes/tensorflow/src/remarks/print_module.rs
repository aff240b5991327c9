//! Prints the module, with its locations, at one point of a pipeline.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_syntax::{PrintOptions, op_to_string};

pub static PASS: Pass = pass!("tf-print", "Print the module to standard error", run);

fn run(module: Module, ir: &mut Ir, cx: &PassContext) -> Verdict {
    cx.print(&op_to_string(ir, *module, &PrintOptions { locations: true, ..PrintOptions::default() }));
    Ok(())
}
