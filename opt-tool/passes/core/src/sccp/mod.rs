//! Sparse conditional constant propagation: replaces each value that is one constant on every path that can run.
//!
//! It follows branches, regions and calls of functions whose callers are all known. It erases the ops that it has
//! replaced, but leaves unreachable code to `--canonicalize`.

mod analysis;

use analysis::{Analysis, Fact};
use relit_rewrite::ConstantPool;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("sccp", "Propagate constants along the paths that can run", run).titled("SCCP");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (analysis, mut pool) = (Analysis::of(ir, root), ConstantPool::default());
    let mut replace = |ir: &mut Ir, block: Block, value: Value| {
        let Fact::Constant(constant, dialect) = analysis.fact(value) else { return false };
        let known = pool.get_or_create(ir, block, dialect, constant, value.ty(ir));
        known.map(|known| ir.replace_all_uses(value, known)).is_some()
    };
    let mut blocks = Vec::new();
    push_blocks(&mut blocks, ir, root);
    while let Some(block) = blocks.pop() {
        for op in block.ops_of::<Op>(ir) {
            let count = op.results(ir).len();
            let replaced = (0..count).filter(|&at| replace(ir, block, op.results(ir)[at])).count();
            if count > 0 && replaced == count && op.is_removable(ir) {
                ir.erase(op);
            } else {
                push_blocks(&mut blocks, ir, op);
            }
        }
        for at in 0..block.args(ir).len() {
            replace(ir, block, block.arg(ir, at));
        }
    }
    Ok(())
}

/// Adds the blocks of `op` so that each region's come off the stack in order.
fn push_blocks(stack: &mut Vec<Block>, ir: &Ir, op: Op) {
    for region in op.regions(ir) {
        stack.extend(std::iter::successors(region.last_block(ir), |block| block.previous(ir)));
    }
}
