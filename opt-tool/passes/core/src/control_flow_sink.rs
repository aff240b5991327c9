//! Moves each op without effects into the conditional region that holds all its uses, so it runs only when needed.

use relit_ir::control_flow::RegionBranch;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("control-flow-sink", "Move ops into the conditional regions that use them", run).titled("ControlFlowSink");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in root.walk::<Op>(ir) {
        if op.interface::<RegionBranch>(ir).is_some_and(|branch| branch.runs_regions_once) {
            op.regions(ir).to_vec().into_iter().for_each(|region| sink_into(ir, region));
        }
    }
    Ok(())
}

fn sink_into(ir: &mut Ir, region: Region) {
    let Some(entry) = region.entry(ir) else { return };
    let mut users: Vec<Op> = region.ops(ir).collect();
    // The user that last kept each op outside. Asking it first saves going through all uses again.
    let mut obstacles: Map<Op, Op> = Map::new();
    while let Some(user) = users.pop() {
        for at in 0..user.operands(ir).len() {
            let is_outside = |op: &Op| op.parent_region(ir).is_none_or(|home| !region.contains(ir, home));
            let Some(producer) = user.operand(ir, at).defining_op(ir).filter(is_outside) else { continue };
            let obstacle = obstacles.get(&producer).copied().into_iter().chain(producer.users(ir)).find(is_outside);
            if let Some(obstacle) = obstacle {
                obstacles.insert(producer, obstacle);
            } else if may_sink(ir, producer, region) {
                ir.move_op(producer, Place::Start(entry));
                users.push(producer);
            }
        }
    }
}

/// In a graph, an op may use its own results.
fn may_sink(ir: &Ir, op: Op, region: Region) -> bool {
    op.is_effect_free(ir)
        && !op.walk::<Op>(ir).iter().any(|inner| inner.reads_reference(ir))
        && region.parent(ir).is_some_and(|parent| !op.contains(ir, parent))
}
