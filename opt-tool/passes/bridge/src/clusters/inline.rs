//! Replaces each cluster with the ops inside it.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::Cluster;

pub static PASS: Pass = pass!("tf-xla-inline-device-ops", "Replace each cluster with its ops", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in module.walk::<Cluster>(ir) {
        super::check_results(*cluster, ir)?;
        let end = cluster.return_op(ir);
        ir.inline_block(cluster.body_block(ir), Place::Before(*cluster), &[]);
        ir.replace(cluster, Vec::from(end.values(ir)));
        ir.erase(end);
    }
    Ok(())
}
