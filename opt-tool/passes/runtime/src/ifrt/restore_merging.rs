//! Merges the `tf.RestoreV2` ops of a block that read one checkpoint on one device, at the first of them.
//! None moves past an op that may write files, and their names and slices must be constants.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::RestoreV2;

use super::restores::{Restored, blocks_in, may_write_files, restore_anew, tensors_of};
use crate::lowering::device_of;

pub static PASS: Pass = pass!("tf-restore-merging", "Merge the tf.RestoreV2 ops that read one checkpoint", run);

#[derive(Default)]
struct Group {
    ops: Vec<RestoreV2>,
    tensors: Vec<Restored>,
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for block in blocks_in(function, ir) {
        let ops: Vec<Op> = block.ops(ir).collect();
        let groups: Vec<Group> = ops.split(|&op| may_write_files(op, ir)).flat_map(|ops| groups(ops, ir)).collect();
        for group in groups.into_iter().filter(|group| group.ops.len() > 1) {
            restore_anew(&group.tensors, group.ops[0], ir);
            group.ops.into_iter().for_each(|op| _ = ir.erase(op));
        }
    }
    Ok(())
}

/// The restores among `ops`, by checkpoint and device.
fn groups(ops: &[Op], ir: &Ir) -> Vec<Group> {
    let (mut groups, mut numbers) = (Vec::<Group>::new(), Map::new());
    for op in ops.iter().filter_map(|op| op.cast::<RestoreV2>(ir)) {
        let Some(tensors) = tensors_of(op, ir) else { continue };
        let number = *numbers.entry((op.prefix(ir), device_of(op, ir))).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Group::default);
        groups[number].ops.push(op);
        groups[number].tensors.extend(tensors);
    }
    groups
}
