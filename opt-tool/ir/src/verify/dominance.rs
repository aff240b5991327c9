//! Every value is defined before it is used.

use crate::{Block, Diagnostic, Dominance, Ir, Op, Owner, Value, Verdict};

/// Checks the regions of `root`, but not those of isolated ops inside, which are checked by themselves.
pub(super) fn verify(ir: &Ir, root: Op) -> Verdict {
    let mut dominance = Dominance::default();
    let mut pending = vec![root];
    while let Some(parent) = pending.pop() {
        for block in parent.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            let is_reachable = dominance.is_reachable(ir, block);
            for op in block.ops(ir) {
                let mut is_available = |&value: &Value| match value.owner(ir) {
                    Owner::Op(producer) if producer.block(ir) == Some(block) && producer.is_before(ir, op) => true,
                    Owner::Block(owner) if owner == block => true,
                    _ => !is_reachable || dominance.value_dominates(ir, value, op),
                };
                if let Some(index) = op.operands(ir).iter().position(|value| !is_available(value)) {
                    return Err(describe(ir, op, block, index));
                }
                if !op.regions(ir).is_empty() && !super::is_isolated(ir, op) {
                    pending.push(op);
                }
            }
        }
    }
    Ok(())
}

fn describe(ir: &Ir, op: Op, block: Block, index: usize) -> Diagnostic {
    let error = op.plain_error(ir, format_args!("operand #{index} does not dominate this use"));
    let value = op.operand(ir, index);
    let (Some(home), Some(home_region), Some(region)) = (value.block(ir), value.region(ir), block.region(ir)) else {
        return error.note("the operand's definition has been erased");
    };
    let relation = match () {
        () if home == block => "in the same block",
        () if home_region == region => "in the same region",
        () if home_region.contains(ir, region) => "in a parent region",
        () if region.contains(ir, home_region) => "in a child region",
        () => "neither in a parent nor in a child region",
    };
    if let Some(producer) = value.defining_op(ir) {
        return error.note_at(producer.location(ir), format_args!("operand defined here (op {relation})"));
    }
    let number = home_region.blocks(ir).take_while(|&other| other != home).count();
    let location = home.parent(ir).unwrap_or(op).location(ir);
    error.note_at(location, format_args!("operand defined as a block argument (block #{number} {relation})"))
}
