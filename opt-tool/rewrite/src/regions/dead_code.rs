//! Erasing what can never run, and what only feeds itself.

use relit_ir::interfaces::Branch;
use relit_ir::{Block, Flags, Ir, Op, Owner, Region, Set, Value};

use super::all_regions;
use super::forwarding::Forwarding;

/// Returns whether there were any.
pub fn erase_unreachable_blocks(ir: &mut Ir, scope: Region) -> bool {
    if !ir.may_have_branches() {
        return false;
    }
    let mut unreachable = Vec::new();
    for region in all_regions(ir, scope).into_iter().filter(|region| region.only_block(ir).is_none()) {
        let reachable: Set<Block> = region.blocks_in_postorder(ir).into_iter().collect();
        unreachable.extend(region.blocks(ir).filter(|block| !reachable.contains(block)));
    }
    unreachable.iter().for_each(|&block| ir.erase_block(block));
    !unreachable.is_empty()
}

/// What has been proven to matter. Live ops are marked.
#[derive(Default)]
struct Liveness {
    args: Set<Value>,
    pending: Vec<Value>,
}

impl Liveness {
    fn keep_op(&mut self, ir: &mut Ir, op: Op) {
        if ir.swap_mark(op, true) {
            return;
        }
        let Some(branch) = op.interface::<Branch>(ir).filter(|_| !op.successors(ir).is_empty()) else {
            self.pending.extend_from_slice(op.operands(ir));
            // As in mlir-opt, an unregistered op is not taken to need its successors' arguments.
            let successors = op.successors(ir).iter().filter(|_| op.has(ir, Flags::TERMINATOR));
            return self.pending.extend(successors.flat_map(|successor| successor.args(ir)));
        };
        // What a branch forwards matters only if the argument that it becomes does.
        let mut is_forwarded = vec![false; op.operands(ir).len()];
        (0..op.successors(ir).len())
            .for_each(|successor| is_forwarded[(branch.forwarded)(op, ir, successor)].fill(true));
        self.pending.extend(
            op.operands(ir).iter().zip(is_forwarded).filter(|(_, forwarded)| !forwarded).map(|(value, _)| value),
        );
    }

    fn propagate(&mut self, ir: &mut Ir, scope: Region) {
        while let Some(value) = self.pending.pop() {
            match value.owner(ir) {
                Owner::Op(op) if scope.defines(ir, value) => self.keep_op(ir, op),
                Owner::Block(block) if !block.is_entry(ir) && self.args.insert(value) => {
                    let forwarded =
                        block.incoming(ir).filter_map(|(branch, successor)| branch.forwarded_operands(ir, successor));
                    self.pending.extend(forwarded.map(|operands| operands[value.index(ir)]));
                }
                _ => {}
            }
        }
    }
}

/// Erases ops and block arguments that nothing with an effect depends on, cycles included.
/// Returns whether there were any such ops: for arguments alone, mlir-opt starts no further round.
pub fn erase_dead_code(ir: &mut Ir, scope: Region) -> bool {
    let (mut changed, mut may_have_cycles) = (false, ir.may_have_branches());
    erase_unused(ir, scope, &mut changed, &mut may_have_cycles);
    (may_have_cycles && erase_dead_cycles(ir, scope)) | changed
}

/// Where values flow only forward, one sweep from the end finds all that is dead.
fn erase_unused(ir: &mut Ir, region: Region, changed: &mut bool, may_have_cycles: &mut bool) {
    let is_graph = !region.has_dominance(ir);
    let mut previous = region.only_block(ir).and_then(|block| block.last_op(ir));
    while let Some(op) = previous {
        previous = op.previous(ir);
        if op.is_trivially_dead(ir) {
            *changed |= ir.erase(op).is_some();
            continue;
        }
        *may_have_cycles |= is_graph && !op.results(ir).is_empty();
        for index in 0..op.regions(ir).len() {
            erase_unused(ir, op.region(ir, index), changed, may_have_cycles);
        }
    }
}

fn erase_dead_cycles(ir: &mut Ir, scope: Region) -> bool {
    let (ops, mut liveness) = (scope.walk::<Op>(ir), Liveness::default());
    for &op in &ops {
        if op.has(ir, Flags::TERMINATOR) || !op.is_removable(ir) {
            liveness.keep_op(ir, op);
            liveness.propagate(ir, scope);
        }
    }
    let dead: Vec<Op> = ops.into_iter().filter(|&op| !ir.swap_mark(op, false)).collect();
    let changed = !dead.is_empty();
    for op in dead.into_iter().rev() {
        ir.erase(op);
    }

    let later_blocks = all_regions(ir, scope).into_iter().flat_map(|region| region.blocks(ir).skip(1));
    let is_dead = |block: Block| block.args(ir).iter().map(|arg| !liveness.args.contains(arg)).collect();
    let marked = later_blocks.map(|block| (block, is_dead(block))).collect();
    erase_forwarded_args(ir, marked);
    changed
}

/// Erases the marked arguments of some blocks, and what each branch passes for them. Returns whether there were any.
pub(super) fn erase_forwarded_args(ir: &mut Ir, mut blocks: Vec<(Block, Vec<bool>)>) -> bool {
    blocks.retain(|(_, is_unwanted)| is_unwanted.contains(&true));
    let mut edits = Forwarding::default();
    for (block, is_unwanted) in &blocks {
        edits.note(ir, *block, |operands| {
            operands.iter().zip(is_unwanted).filter(|(_, unwanted)| !**unwanted).map(|(&value, _)| value).collect()
        });
    }
    edits.apply(ir);
    blocks.iter().for_each(|(block, is_unwanted)| ir.erase_args(*block, |index| is_unwanted[index]));
    !blocks.is_empty()
}
