//! Merges the `tf.IfRegion`s of a block in a cluster that have one condition, so that a host needs to be told it once.
//!
//! The merged op stands where the last did. An op starts a new group if it depends on the group through another op.

use relit_analysis::{Dependents, SideEffects, placement};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, IfRegion, WhileRegion};
use relit_tensorflow_dialects::tf_device::Cluster;

pub static PASS: Pass = pass!("tf-merge-control-flow", "Merge the branches in clusters that share a condition", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut blocks: Vec<Block> = module.walk::<Cluster>(ir).into_iter().map(|it| it.body_block(ir)).collect();
    while !blocks.is_empty() {
        // Merging puts ops side by side that were apart, so each depth needs an analysis of its own.
        let mut effects = None;
        for alike in blocks.iter().flat_map(|&block| by_condition(block, ir)).collect::<Vec<_>>() {
            let effects = effects.get_or_insert_with(|| SideEffects::new(ir, module));
            let order: Map<Op, usize> = alike.iter().copied().zip(0..).collect();
            for (mut members, followers) in groups(&alike, effects, ir) {
                let last = members[members.len() - 1];
                members.sort_by_key(|member| order[member]);
                let merged = merge(&members, last, ir);
                followers.into_iter().rev().for_each(|op| ir.move_op(op, Place::After(merged)));
                effects.note_merged(&members, merged);
            }
        }
        let ops = blocks.iter().flat_map(|block| block.ops(ir));
        let regions = ops.filter(|op| op.is::<IfRegion>(ir) || op.is::<WhileRegion>(ir)).flat_map(|op| op.regions(ir));
        blocks = regions.filter_map(|region| region.entry(ir)).collect();
    }
    Ok(())
}

/// The branching ops for each condition that has several.
fn by_condition(block: Block, ir: &Ir) -> Vec<Vec<Op>> {
    let lists = crate::grouped(block.ops_of::<IfRegion>(ir).into_iter().map(|op| (op.cond(ir), *op)));
    lists.into_iter().map(|(_, ops)| ops).filter(|ops| ops.len() > 1).collect()
}

/// The runs of `alike` that can be merged, each with the ops that must then move after it.
fn groups(alike: &[Op], effects: &SideEffects, ir: &Ir) -> Vec<(Vec<Op>, Vec<Op>)> {
    let mut rest = alike.to_vec();
    // Earlier merges may have moved them.
    rest.sort_by(|&a, &b| b.is_before(ir, a).cmp(&a.is_before(ir, b)));
    let (mut rest, mut groups) = (&rest[..], Vec::new());
    while !rest.is_empty() {
        let (mut dependents, mut count) = (Dependents::new(effects, ir), 0);
        while count < rest.len() && !dependents.advance_to(rest[count]) {
            dependents.add(rest[count]);
            count += 1;
        }
        if count > 1 {
            groups.push((rest[..count].to_vec(), dependents.before(rest[count - 1])));
        }
        rest = &rest[count..];
    }
    groups
}

fn merge(members: &[Op], last: Op, ir: &mut Ir) -> Op {
    let branching: Vec<IfRegion> = members.iter().filter_map(|op| op.cast(ir)).collect();
    let results = placement::escaping_results(members, ir);
    let is_stateless = branching.iter().all(|op| op.is_stateless(ir));
    let regions = [0, 1].map(|branch| merge_branch(members, branch, &results, ir));
    ir.cursor_before(last);
    let merged = IfRegion::new(branching[0].cond(ir)).inherit(branching[0], ir).is_stateless(is_stateless);
    let merged = merged.results(ir.types_of(&results)).regions(regions).insert(ir);
    for (index, result) in results.into_iter().enumerate() {
        ir.replace_all_uses(result, merged.output(ir)[index]);
    }
    members.iter().rev().for_each(|&op| _ = ir.erase(op));
    *merged
}

/// A region with the ops of one branch of each member, which yields what that branch gives for `results`.
fn merge_branch(members: &[Op], branch: usize, results: &[Value], ir: &mut Ir) -> Region {
    let (region, mut yielded) = (ir.new_region(), Mapping::new());
    let block = ir.add_block(region, &[]);
    ir.set_cursor(Place::End(block));
    for &member in members {
        let own = member.region(ir, branch);
        relit_analysis::outline::remap_operands(ir, own, &yielded);
        let end = own.terminator(ir).expect("a branch ends in a yield");
        ir.set_cursor_location(member.location(ir));
        own.ops(ir).filter(|&op| op != end).collect::<Vec<_>>().into_iter().for_each(|op| ir.insert(op));
        yielded.insert_all(member.results(ir), end.operands(ir));
    }
    tf::Yield::new(yielded.values(results)).insert(ir);
    region
}
