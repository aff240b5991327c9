//! Marks for the host the casts and identities at the start of a cluster that only the host uses, so that their
//! values need not go to the device and back.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Cluster;

use crate::marks::ON_HOST;

pub static PASS: Pass =
    pass!("tf-tpu-host-computation-expansion", "Mark for the host the casts that only lead to it", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in function.walk::<Cluster>(ir) {
        // Those that come straight from the cluster's inputs.
        let (mut leading, mut known) = (Vec::new(), Set::new());
        for op in cluster.children(ir).filter(|op| op.is::<tf::Cast>(ir) || op.is::<tf::Identity>(ir)) {
            let producer = op.operands(ir)[0].defining_op(ir).filter(|&producer| cluster.contains(ir, producer));
            if producer.is_none_or(|producer| known.contains(&producer)) {
                leading.push(op);
                known.insert(op);
            }
        }
        for op in leading.into_iter().rev() {
            if !op.has_attr(ir, ON_HOST) && !op.is_unused(ir) && op.users(ir).all(|user| user.has_attr(ir, ON_HOST)) {
                ir.set_attr(op, ON_HOST, "");
            }
        }
    }
    Ok(())
}
