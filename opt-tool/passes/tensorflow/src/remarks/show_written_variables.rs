//! Remarks on each `tf.VarHandleOp` whether anything in the module may write its variable.

use relit_analysis::placement::device_of;
use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::VarHandleOp;

use crate::resources::variable_name;
use crate::saved_model::written_handles::written_handles;

pub static PASS: Pass = pass!("tf-resource-analyzer-test", "Remark on which variables may be written", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (handles, written) = (module.walk::<VarHandleOp>(ir), written_handles(module, ir));
    let written = handles.iter().filter(|handle| written.contains(&handle.result(ir)));
    let written: Set<_> = written.map(|&handle| variable_name(handle, ir)).collect();
    for handle in handles {
        let remark = format!(
            "device: \"{}\", container: \"{}\", shared_name: \"{}\", is_potentially_written: {}",
            device_of(*handle, ir).unwrap_or_else(|| "".into()),
            handle.container(ir),
            handle.shared_name(ir),
            written.contains(&variable_name(handle, ir)),
        );
        ir.report(handle.diagnostic(ir, Severity::Remark, remark));
    }
    Ok(())
}
