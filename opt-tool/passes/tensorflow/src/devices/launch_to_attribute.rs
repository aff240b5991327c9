//! Replaces each launch with its ops, and gives TensorFlow's among them its device.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};
use relit_tensorflow_dialects::tf_device::Launch;

use super::expansion::{self, LEGACY_EXPORT};
use crate::analysis::PARALLEL_IDS;

pub static PASS: Pass = pass!("tf-launch-to-device-attribute", "Replace launches with device attributes", run)
    .with_options(&[LEGACY_EXPORT]);

fn run(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    function.walk::<Launch>(ir).into_iter().try_for_each(|launch| dissolve(launch, ir))?;
    expansion::finish(function, ir, cx);
    Ok(())
}

fn dissolve(launch: Launch, ir: &mut Ir) -> Verdict {
    let end = launch.return_op(ir);
    let (results, returned) = (launch.results(ir).len(), end.operands(ir).len());
    ensure!(launch, ir, results == returned, "has {results} results, but its body returns {returned}");
    let (wanted, parallel_ids) = (launch.device(ir), launch.attr(ir, PARALLEL_IDS));
    for op in launch.body(ir).walk::<Op>(ir).into_iter().filter(|&op| tf::is_tf_op(op, ir)).collect::<Vec<_>>() {
        let found = op
            .attr(ir, DEVICE)
            .map_or(Some(""), Attr::as_str)
            .ok_or_else(|| launch.error(ir, "inner op has bad 'device' attribute"))?;
        let fits = found.is_empty() || found == wanted;
        ensure!(launch, ir, fits, "inner op has conflicting 'device' attribute, got '{found}' but expected '{wanted}'");
        ir.set_attr(op, DEVICE, wanted);
        parallel_ids.into_iter().for_each(|ids| ir.set_attr(op, PARALLEL_IDS, ids));
    }
    ir.inline_block(launch.body_block(ir), Place::Before(*launch), &[]);
    ir.replace(launch, Vec::from(end.operands(ir)));
    ir.erase(end);
    Ok(())
}
