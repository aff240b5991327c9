//! Moves the write of a result of a `tf_device.parallel_execute` into the region that computes it, so that it need not
//! wait for the other regions.

use relit_analysis::{Collector, Resource, SideEffects};
use relit_core_dialects::func::Func;
use relit_ir::Dominance;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::ParallelExecute;

use super::only_write;
use crate::wrappers;

pub static PASS: Pass = pass!(
    "tf-tpu-parallel-execute-sink-resource-write",
    "Move writes into the parallel regions that give their values",
    run
);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let parallels = function.walk::<ParallelExecute>(ir);
    if parallels.is_empty() {
        return Ok(());
    }
    let (effects, mut collector) = (SideEffects::new(ir, function), Collector::new(ir, *function));
    collector.enter(function.function());
    let plans: Vec<_> = parallels.into_iter().map(|op| (op, movable(op, &effects, &collector, ir))).collect();
    for (op, writes) in plans {
        let returned = wrappers::returned(*op, ir);
        let ends: Vec<Op> = op.regions(ir).iter().filter_map(|region| region.terminator(ir)).collect();
        let mut first = 0;
        for end in ends {
            let own = &writes[first..first + end.operands(ir).len()];
            for (write, &value) in
                own.iter().zip(&returned[first..]).filter_map(|(write, value)| Some(((*write)?, value)))
            {
                write.set_value(ir, value);
                ir.move_op(write, Place::Before(end));
            }
            first += own.len();
            ir.erase_operands(end, |index| own[index].is_some());
        }
        ir.erase_results(op, |index| writes[index].is_some());
    }
    Ok(())
}

/// For each result, the write that can move: it follows nothing after `op`, and no other region has its variable.
fn movable(
    op: ParallelExecute,
    effects: &SideEffects,
    collector: &Collector,
    ir: &Ir,
) -> Vec<Option<tf::AssignVariableOp>> {
    let mut regions_with: Map<Resource, Set<Region>> = Map::new();
    for &region in op.regions(ir) {
        let operands = region.walk::<Op>(ir).into_iter().flat_map(|inner| inner.operands(ir));
        for &handle in operands.filter(|it| relit_tensorflow_dialects::tf_type::is_resource(it.ty(ir))) {
            collector
                .resources_of(handle)
                .for_each(|resource| _ = regions_with.entry(resource).or_default().insert(region));
        }
    }
    let mut dominance = Dominance::default();
    let counts = op.regions(ir).iter().filter_map(|&region| Some((region, region.terminator(ir)?.operands(ir).len())));
    let regions = counts.flat_map(|(region, count)| std::iter::repeat_n(region, count));
    let write = |(&result, region): (&Value, Region)| {
        let write = only_write(result, ir).filter(|write| write.block(ir) == op.block(ir))?;
        require(
            dominance.value_dominates(ir, write.resource(ir), *op) && write.resource(ir).defining_op(ir) != Some(*op),
        )?;
        require(effects.predecessors(*write).iter().all(|&before| !op.is_before(ir, before)))?;
        let is_elsewhere = |resource| regions_with.get(&resource).is_some_and(|all| all.iter().any(|&it| it != region));
        let mut resources = collector.resources_of(write.resource(ir)).chain([Resource::Unknown]);
        (!resources.any(is_elsewhere)).then_some(write)
    };
    op.execute_outputs(ir).iter().zip(regions).map(write).collect()
}
