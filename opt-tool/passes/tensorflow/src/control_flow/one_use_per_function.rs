//! Copies functions until each has at most one user, so that it can be specialized for that user.

use relit_analysis::recursive_functions;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-guarantee-all-funcs-one-use", "Give each user of a function its own copy", run);

/// The copies can grow exponentially with the depth of calls.
const MAX_COPIED_OPS: usize = 1 << 22;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    if !recursive_functions(module, ir).is_empty() {
        let message = "A recursive call graph cannot be transformed to one use for all functions.";
        return Err(module.plain_error(ir, message));
    }
    let (mut symbols, mut taken, capacity) = (SymbolInserter::new(module), Set::new(), ir.op_capacity());
    let mut unvisited: Vec<Op> = module.children(ir).collect();
    while !unvisited.is_empty() {
        for (function, user) in uses(module, std::mem::take(&mut unvisited), ir) {
            if taken.insert(function) {
                continue;
            }
            let copied = ir.op_capacity() - capacity;
            ensure!(module, ir, copied < MAX_COPIED_OPS, "needs copies of more than {MAX_COPIED_OPS} ops");
            let copy = ir.clone_detached(function, &mut Mapping::new());
            ir.set_visibility(copy, Visibility::Private);
            let (old, new) = (function.symbol_name(ir), symbols.insert(ir, copy, None));
            ir.rename_symbol_uses(user, &|name| (Some(name) == old).then_some(new));
            taken.insert(copy);
            unvisited.push(copy);
        }
    }
    Ok(())
}

/// Each function of `module` with each op in `roots` that mentions it, in the order of the functions.
fn uses(module: Module, roots: Vec<Op>, ir: &Ir) -> Vec<(Op, Op)> {
    let users = roots.into_iter().flat_map(|root| outer_ops_first(root, ir));
    let mut uses: Vec<(Op, Op)> = users
        .flat_map(|user| referenced_functions(ir, user).into_iter().map(move |function| (*function, user)))
        .filter(|(function, _)| function.parent(ir) == Some(*module))
        .collect();
    uses.sort_by(|(a, _), (b, _)| b.is_before(ir, *a).cmp(&a.is_before(ir, *b)));
    uses.dedup();
    uses
}

/// The order that decides which user keeps the original: all ops of a region, then the regions in them from the last.
fn outer_ops_first(root: Op, ir: &Ir) -> Vec<Op> {
    let (mut ops, mut pending) = (vec![root], root.regions(ir).to_vec());
    while let Some(region) = pending.pop() {
        ops.extend(region.ops(ir));
        pending.extend(region.ops(ir).flat_map(|op| op.regions(ir)));
    }
    ops
}
