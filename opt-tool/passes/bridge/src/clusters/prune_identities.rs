//! Removes the identities in clusters and in all that they call, where they can no longer stand for a copy.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Cluster;

use super::reachable_functions;

pub static PASS: Pass = pass!("tf-tpu-identity-pruning", "Remove identities from clusters and their callees", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut roots: Vec<Op> = module.walk::<Cluster>(ir).into_iter().map(View::op).collect();
    roots.extend(reachable_functions(roots.clone(), ir).into_iter().map(View::op));
    for root in roots {
        for op in root.walk::<Op>(ir) {
            let is_identity = op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir);
            let fits = |(&result, &operand)| tf::can_stand_for(ir, result, operand);
            let is_pairwise = op.results(ir).len() == op.operands(ir).len() && !op.reads_reference(ir);
            if is_identity && is_pairwise && op.results(ir).iter().zip(op.operands(ir)).all(fits) {
                ir.replace(op, Vec::from(op.operands(ir)));
            }
        }
    }
    Ok(())
}
