//! Decomposes resource ops, but only in clusters and in the functions that clusters can reach.

use relit_core_dialects::builtin::Module;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::Cluster;

pub static PASS: Pass =
    pass!("tf-device-decompose-resource-ops-in-cluster", "Spell out the variable updates that clusters run", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut roots: Vec<Op> = module.walk::<Cluster>(ir).into_iter().map(|cluster| *cluster).collect();
    let (mut seen, mut pending) = (Set::new(), roots.clone());
    while let Some(root) = pending.pop() {
        for function in root.walk::<Op>(ir).into_iter().flat_map(|op| referenced_functions(ir, op)) {
            if seen.insert(function) {
                roots.push(*function);
                pending.push(*function);
            }
        }
    }
    for root in roots {
        if !root.is_erased(ir) {
            // Pooling would move constants out of their clusters.
            Greedy { pool_constants: !root.is::<Cluster>(ir), ..Greedy::default() }.run(
                ir,
                root,
                &super::decompose::PATTERNS,
            )?;
        }
    }
    Ok(())
}
