//! Moves the body of each `tf_device.cluster` into a function, which a `tf_device.cluster_func` then calls.

use relit_analysis::outline;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{Cluster, ClusterFunc};

pub static PASS: Pass = pass!("tf-device-cluster-outlining", "Outline the bodies of clusters into functions", run);

const FUNCTION_NAME: &str = "_cluster_outlined_function_name";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut symbols = SymbolInserter::new(module);
    for cluster in module.walk::<Cluster>(ir) {
        let name = ir.remove_attr(cluster, FUNCTION_NAME).and_then(|name| name.as_str());
        outline_and_call(*cluster, name, |args, callee| ClusterFunc::new(args).func(callee), &mut symbols, ir)
    }
    Ok(())
}

/// Replaces `op` with `call`, which gets its attributes and runs its body as a function.
pub(super) fn outline_and_call<B: Build>(
    op: Op,
    name: Option<&str>,
    call: impl FnOnce(Vec<Value>, Name) -> B,
    symbols: &mut SymbolInserter,
    ir: &mut Ir,
) {
    let captures = op.captures(ir);
    ir.cursor_before(op);
    let function = outline::outline(ir, op.region(ir, 0), name.unwrap_or("_func"), &captures);
    function.function().args(ir).to_vec().into_iter().for_each(|arg| ir.set_arg_location(arg, op.location(ir)));
    let callee = symbols.insert(ir, function, None);
    let attrs = op.attrs(ir).iter().copied().filter(|attr| attr.name != "func");
    call(captures, callee).attrs(Vec::from_iter(attrs)).replace(op, ir);
}
