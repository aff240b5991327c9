//! Replaces each launch with its ops, and gives TensorFlow's among them its device.

use relit_analysis::PARALLEL_IDS;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};
use relit_tensorflow_dialects::tf_device::Launch;
use relit_tensorflow_dialects::tf_executor::Island;

use super::expansion::Options;
use crate::executor::islands::split;

pub static PASS: Pass<Options> = pass!("tf-launch-to-device-attribute", "Replace launches with device attributes", run);

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    function.walk::<Launch>(ir).into_iter().try_for_each(|launch| dissolve(launch, ir))?;
    if !cx.legacy_graph_export {
        split(&function.walk::<Island>(ir), ir);
    }
    Ok(())
}

fn dissolve(launch: Launch, ir: &mut Ir) -> Verdict {
    let end = launch.return_op(ir);
    let (results, returned) = (launch.results(ir).len(), end.operands(ir).len());
    let is_enough = launch.results(ir).iter().skip(returned).all(|result| result.is_unused(ir));
    ensure!(launch, ir, is_enough, "has {results} results, but its body returns {returned}");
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
    for index in 0..results.min(returned) {
        ir.replace_all_uses(launch.results(ir)[index], end.operand(ir, index));
    }
    ir.erase(launch);
    ir.erase(end);
    Ok(())
}
