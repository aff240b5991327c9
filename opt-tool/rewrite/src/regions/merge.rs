//! Merging blocks that do the same, and dropping block arguments that are always one value.

use relit_ir::interfaces::Branch;
use relit_ir::{Block, Ir, Map, NamedAttr, Op, OpDef, Region, Type, Use, Value};

use super::dead_code::erase_forwarded_args;
use super::forwarding::Forwarding;

/// One step of a block's description. Two blocks with equal steps differ at most in the values they take from outside.
#[derive(PartialEq, Eq, Hash)]
enum Step {
    Op(&'static OpDef),
    Attr(NamedAttr),
    Defines(Type),
    /// Uses the block's value of this number, in order of definition.
    UsesOwn(usize),
    UsesOuter(Type),
    /// Uses the result of a terminator, which that terminator cannot pass as an argument.
    UsesExactly(Value),
    LeadsTo(Block),
}

/// The steps of a block, and its uses of values from outside. `None` if it cannot be merged with any other.
fn describe(ir: &Ir, block: Block) -> Option<(Vec<Step>, Vec<Use>)> {
    let own = || block.args(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
    let is_used_outside = |value: &Value| value.users(ir).any(|user| user.block(ir) != Some(block));
    if block.ops(ir).any(|op| op.regions(ir).iter().any(|region| !region.is_empty(ir))) || own().any(is_used_outside) {
        return None;
    }
    let numbers: Map<Value, usize> = own().copied().zip(0..).collect();
    let defines = |value: &Value| Step::Defines(value.ty(ir));
    let (mut steps, mut outer): (Vec<Step>, _) = (block.args(ir).iter().map(defines).collect(), Vec::new());
    for op in block.ops(ir) {
        steps.push(Step::Op(op.def(ir)));
        steps.extend(op.attrs(ir).iter().copied().map(Step::Attr).chain(op.results(ir).iter().map(defines)));
        steps.extend(op.successors(ir).iter().copied().map(Step::LeadsTo));
        for operand in op.operand_uses(ir) {
            let value = operand.value(ir);
            steps.push(match numbers.get(&value) {
                Some(&number) => Step::UsesOwn(number),
                None if value.defining_op(ir).is_some_and(|it| !it.successors(ir).is_empty()) => {
                    Step::UsesExactly(value)
                }
                None => {
                    outer.push(operand);
                    Step::UsesOuter(value.ty(ir))
                }
            });
        }
    }
    Some((steps, outer))
}

/// Replaces each set of blocks that do the same with the first of them. Returns whether there were any.
pub(super) fn merge_identical_blocks(ir: &mut Ir, region: Region) -> bool {
    let mut changed = false;
    while merge_once(ir, region) {
        changed = true;
    }
    changed
}

fn merge_once(ir: &mut Ir, region: Region) -> bool {
    // Most blocks differ in where they lead, which is quick to see.
    let groups = group_by(region.blocks(ir).skip(1).map(|block| (block.successors(ir).to_vec(), block)));
    let mut changed = false;
    for group in groups {
        let described =
            group.into_iter().filter_map(|block| describe(ir, block).map(|(steps, uses)| (steps, (block, uses))));
        for twins in group_by(described) {
            changed |= merge(ir, &twins);
        }
    }
    changed
}

/// The groups of two or more items with one key, in order of first appearance.
fn group_by<K: Eq + std::hash::Hash, T>(items: impl Iterator<Item = (K, T)>) -> Vec<Vec<T>> {
    let (mut positions, mut groups) = (Map::new(), Vec::<Vec<T>>::new());
    for (key, item) in items {
        let position = *positions.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Makes the first block serve for all. The outer values in which they differ become arguments.
fn merge(ir: &mut Ir, twins: &[(Block, Vec<Use>)]) -> bool {
    let (leader, uses) = (twins[0].0, &twins[0].1);
    let column = |at: usize| twins.iter().map(|(_, uses)| uses[at].value(ir)).collect::<Vec<Value>>();
    let differing: Vec<(Use, Vec<Value>)> = (0..uses.len())
        .map(|at| (uses[at], column(at)))
        .filter(|(_, values)| values.iter().any(|&it| it != values[0]))
        .collect();
    let can_pass_more = |block: Block| block.incoming(ir).all(|(branch, _)| branch.interface::<Branch>(ir).is_some());
    if !differing.is_empty() && !twins.iter().all(|&(block, _)| can_pass_more(block)) {
        return false;
    }

    let (mut args, mut passed) = (Map::new(), vec![Vec::new(); twins.len()]);
    for (operand, values) in differing {
        let arg = *args.entry(values).or_insert_with_key(|values| {
            passed.iter_mut().zip(values).for_each(|(passed, &value)| passed.push(value));
            ir.add_arg(leader, values[0].ty(ir), values[0].location(ir))
        });
        ir.set_use(operand, arg);
    }
    let mut edits = Forwarding::default();
    for (&(block, _), passed) in twins.iter().zip(passed).filter(|(_, passed)| !passed.is_empty()) {
        edits.note(ir, block, |operands| [operands, &passed].concat());
    }
    edits.apply(ir);
    for &(block, _) in &twins[1..] {
        for (op, successor) in block.incoming(ir).collect::<Vec<(Op, usize)>>() {
            ir.set_successor(op, successor, leader);
        }
    }
    twins[1..].iter().for_each(|&(block, _)| ir.erase_block(block));
    true
}

/// Replaces each block argument to which every branch passes the same value. Returns whether there were any.
pub(super) fn drop_redundant_args(ir: &mut Ir, region: Region) -> bool {
    let mut marked = Vec::new();
    for block in region.blocks(ir).skip(1).collect::<Vec<_>>() {
        let mut is_redundant = vec![false; block.args(ir).len()];
        for (at, is_redundant) in is_redundant.iter_mut().enumerate() {
            let mut passed = block.incoming(ir).map(|(op, successor)| Some(op.forwarded_operands(ir, successor)?[at]));
            let common = passed.next().flatten().filter(|&first| passed.all(|value| value == Some(first)));
            drop(passed);
            if let Some(value) = common.filter(|&value| value != block.arg(ir, at)) {
                ir.replace_all_uses(block.arg(ir, at), value);
                *is_redundant = true;
            }
        }
        marked.push((block, is_redundant));
    }
    erase_forwarded_args(ir, marked)
}
