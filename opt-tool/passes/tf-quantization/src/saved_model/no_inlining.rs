//! Keeps the functions that a model gives names to from being inlined.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("mark-functions-noinline", "Mark functions that must not be inlined", run);

options! {
    pub struct Options {
        /// The names of the functions
        noinline_functions: Vec<String>,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if cx.noinline_functions.iter().any(|name| function.function().sym_name(ir) == name.as_str()) {
        ir.set_attr(function, "tf._noinline", Attr::bool(true));
    }
    Ok(())
}
