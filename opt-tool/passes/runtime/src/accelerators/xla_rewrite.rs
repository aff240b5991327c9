//! Turns each `tf.StatefulPartitionedCall` on a CPU that is marked `_XlaMustCompile` into a `tf.XlaLaunchV2`, which
//! lists its constants and resources.
//!
//! A launch without resources counts as pure, so a call that has other side effects and no resource stays.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Heir};
use relit_tensorflow_dialects::tf_type;

use crate::functions::Quiet;
use crate::lowering::{indices, runs_on};

pub static PASS: Pass = pass!("tfrt-xla-rewrite", "Launch the calls that XLA must compile for a CPU", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let silent = Quiet::new(module, ir, |_, _| false);
    for call in module.walk::<tf::StatefulPartitionedCall>(ir) {
        let constants = indices(call.args(ir), |arg| arg.constant(ir).is_some());
        let resources = indices(call.args(ir), |arg| tf_type::is_resource(arg.ty(ir)));
        let keeps_order = !resources.is_empty() || silent.contains(*call, ir);
        if call.read(ir, "_XlaMustCompile") == Some(true) && runs_on("CPU", call, ir) && keeps_order {
            ir.cursor_before(call);
            let launch = tf::XlaLaunchV2::new(call.args(ir)).function(Attr::symbol(call.f(ir))).heir_of(call, ir);
            launch.constants(&constants).resources(&resources).results(call.result_types(ir)).replace(call, ir);
        }
    }
    Ok(())
}
