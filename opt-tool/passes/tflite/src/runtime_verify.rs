//! Reports every `tfl` op that is valid IR but that the TFLite runtime has no kernel for.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::runtime;

pub static PASS: Pass =
    pass!("tfl-runtime-verify", "Check that the TFLite runtime can run each op", run).titled("RuntimeVerifyPass");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Diagnostic::all(function.walk::<Op>(ir).into_iter().map(|op| runtime::verify(op, ir)))
}
