//! Refuses the modules that the bridge for CPUs and GPUs cannot take.

use relit_core_dialects::builtin::Module;
use relit_rewrite::call_graph::CallGraph;
use relit_rewrite::prelude::*;

use crate::clusters::form_for_xla::is_entry;
use crate::marks::DEVICE_TYPE;

pub static PASS: Pass = pass!("tf-xla-validate-inputs", "Check a module for the bridge to CPUs and GPUs", run);

const BRIDGE: &str = "TF2XLA MLIR Non-replicated Phase 1 Bridge";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let graph = CallGraph::of_references(ir, module);
    let entries = || graph.functions().iter().copied().filter(|&function| is_entry(function, ir));
    let mut reaches_entry = Set::new();
    for group in graph.components() {
        let mut callees = group.iter().flat_map(|&function| graph.callees(function));
        if callees.any(|callee| is_entry(callee, ir) || reaches_entry.contains(&callee)) {
            reaches_entry.extend(group);
        }
    }
    if let Some(caller) = entries().find(|entry| reaches_entry.contains(entry)) {
        let why = "as they prevent graph traversal in some passes from working correctly";
        return Err(caller.plain_error(ir, format_args!("{BRIDGE} expects no nested calls of entry functions {why}")));
    }
    match entries().find(|entry| entry.has_attr(ir, DEVICE_TYPE)) {
        Some(entry) => {
            Err(entry.plain_error(ir, format_args!("{BRIDGE} does not support top-level compilation marker.")))
        }
        None => Ok(()),
    }
}
