//! Taking away the structure around ops.

use relit_ir::{Block, Ir, Op, Place, Region, Set, Value};

use crate::Choice;
use crate::cutting::{Cutter, may_end_block};

/// Moves the ops of `block` but for its terminator before `place`, and returns that terminator's operands.
fn hoist(block: Block, place: Op, cutter: &mut Cutter, ir: &mut Ir) -> Vec<Value> {
    block.args(ir).to_vec().into_iter().for_each(|arg| cutter.stand_in(arg, place, ir));
    let end = block.last_op(ir).filter(|&last| may_end_block(last, ir));
    for op in Vec::from_iter(block.ops(ir).filter(|&op| Some(op) != end)) {
        ir.move_op(op, Place::Before(place));
    }
    end.map(|end| end.operands(ir).to_vec()).unwrap_or_default()
}

/// The ops of one of an op's regions take its place.
pub fn unwrap(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let is_wrapper = |&op: &Op| op != root && op.symbol_name(ir).is_none() && !may_end_block(op, ir);
    let regions = root
        .walk::<Op>(ir)
        .into_iter()
        .filter(is_wrapper)
        .flat_map(|op| op.regions(ir).iter().map(move |&it| (op, it)));
    let (chosen, mut cutter) =
        (choice.among(regions.filter(|(_, region)| region.only_block(ir).is_some())), Cutter::new(root, ir));
    for (op, region) in chosen {
        let Some(block) = region.only_block(ir).filter(|_| !op.is_erased(ir)) else { continue };
        let yielded = hoist(block, op, &mut cutter, ir);
        for (result, value) in op.results(ir).to_vec().into_iter().zip(yielded) {
            if result.ty(ir) == value.ty(ir) {
                ir.replace_all_uses(result, value);
            }
        }
        cutter.erase(&[op], ir);
    }
    cutter.finish(ir);
}

/// The blocks of a region become one, which ends as one of them that does not branch.
pub fn flatten(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let exit_of =
        |region: Region| region.blocks(ir).filter_map(|it| it.last_op(ir)).find(|end| end.successors(ir).is_empty());
    let regions =
        root.walk::<Op>(ir).into_iter().flat_map(|op| op.regions(ir)).filter(|region| region.blocks(ir).count() > 1);
    let (chosen, mut cutter) =
        (choice.among(regions.filter_map(|&region| Some((region, exit_of(region)?)))), Cutter::new(root, ir));
    for (region, exit) in chosen {
        // In this order each value comes before its uses. Blocks that nothing leads to come last.
        let mut blocks = Vec::from_iter(region.blocks_in_postorder(ir).into_iter().rev());
        let reached: Set<Block> = blocks.iter().copied().collect();
        blocks.extend(region.blocks(ir).filter(|block| !reached.contains(block)));
        let ends = Vec::from_iter(blocks.iter().filter_map(|block| block.last_op(ir)).filter(|&end| end != exit));
        cutter.erase(&ends, ir);
        ir.move_op(exit, Place::End(blocks[0]));
        for &block in &blocks[1..] {
            block.args(ir).to_vec().into_iter().for_each(|arg| cutter.stand_in(arg, exit, ir));
            Vec::from_iter(block.ops(ir)).into_iter().for_each(|op| ir.move_op(op, Place::Before(exit)));
            ir.erase_block(block);
        }
    }
    cutter.finish(ir);
}
