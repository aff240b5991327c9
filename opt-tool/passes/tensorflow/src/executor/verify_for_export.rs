//! Checks that each function is one graph whose islands each wrap one op, as a GraphDef needs.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::exportable_graphs;

pub static PASS: Pass = pass!("tf-verify-for-export", "Check that each function is a graph of single-op islands", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    exportable_graphs(module, ir).map(drop)
}
