//! Shows, in a remark on each function, whether flow values order all its side effects, so that it needs no chain.

use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;

use crate::functions::{self, Quiet};

pub static PASS: Pass =
    pass!("tfrt-test-tensor-array-effect", "Show which functions have side effects on tensor arrays at most", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let quiet = Quiet::new(module, ir, super::is_ordered_by_flow);
    for function in functions::defined_in(module, ir) {
        let is_quiet = function.children(ir).all(|op| quiet.contains(op, ir));
        let message = format!("HasAtMostTensorArrayEffect: {}", u8::from(is_quiet));
        ir.report(Diagnostic::new(Severity::Remark, function.location(ir), message));
    }
    Ok(())
}
