//! Moves the reads and writes of variables out of clusters, or out of all that `@main` runs.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use super::lift::{lift_into, lift_out_of_clusters};

pub static PASS: Pass =
    pass!("tf-resource-op-lifting", "Read variables before each cluster, and write them after it", run);
pub static INTO_MAIN: Pass = pass!(
    "tf-resource-op-lifting-for-main-function",
    "Move the reads and writes of variables out of the control flow of @main",
    run_on_main
);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    lift_out_of_clusters(module, ir)
}

fn run_on_main(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    ir.find_symbol::<Function>(module, "main").map_or(Ok(()), |main| lift_into(main, module, ir))
}
