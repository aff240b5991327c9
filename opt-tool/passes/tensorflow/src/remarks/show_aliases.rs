//! Numbers the resource handles of each function, and remarks on each which others it may alias.

use relit_analysis::{Origins, ResourceAliases, ResourceId};
use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;

pub static PASS: Pass = pass!("tf-test-resource-alias-analysis", "Remark on which resource handles may alias", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut origins = Origins::default();
    for function in module.walk::<Function>(ir) {
        let (aliases, handles) = (ResourceAliases::new(ir, function, &mut origins), handles(ir, function));
        let mut holders: Map<ResourceId, Vec<usize>> = Map::new();
        for (number, (_, _, handle)) in handles.iter().enumerate() {
            aliases.resources(*handle).iter().for_each(|&id| holders.entry(id).or_default().push(number));
        }
        for (number, (op, place, handle)) in handles.iter().enumerate() {
            let ids = aliases.resources(*handle).iter().chain([&ResourceId::UNKNOWN]);
            let others: std::collections::BTreeSet<_> = ids.filter_map(|id| holders.get(id)).flatten().collect();
            let list = if aliases.is_unknown(*handle) { "Unknown".to_owned() } else { comma_list(others) };
            ir.report(op.diagnostic(ir, Severity::Remark, format!("{place}, ID {number} : {list}")));
        }
    }
    Ok(())
}

/// Each handle with the op that defines it, and words for where in that op.
fn handles(ir: &Ir, function: Function) -> Vec<(Op, String, Value)> {
    let mut all = Vec::new();
    for op in function.walk::<Op>(ir) {
        for (number, region) in op.regions(ir).iter().enumerate() {
            all.extend(
                region.args(ir).iter().map(|&arg| (op, format!("Region #{number}, Arg #{}", arg.index(ir)), arg)),
            );
        }
        all.extend(op.results(ir).iter().map(|&result| (op, format!("Result #{}", result.index(ir)), result)));
    }
    all.retain(|(_, _, value)| tf_type::is_resource(value.ty(ir)));
    all
}
