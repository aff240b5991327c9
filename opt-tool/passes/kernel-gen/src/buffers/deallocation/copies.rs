//! The copies that give each merge that owns, and each caller, a buffer of its own.

use relit_codegen_dialects::bufferization::CloneBuffer;
use relit_core_dialects::func::Func;
use relit_ir::Use;
use relit_rewrite::prelude::*;

use super::ownership::Ownership;
use super::placement::split_edge;
use crate::buffers::aliases::Aliases;
use crate::buffers::flow::{base, buffers, is_buffer, sources, viewed};
use crate::buffers::order::within;

/// Gives a block to each edge of a conditional branch that needs a copy. Returns whether there were any.
pub fn give_edges_blocks(aliases: &Aliases, ownership: &Ownership, ir: &mut Ir) -> bool {
    let revision = ir.revision();
    for &branch in &aliases.order.ops {
        let successors = branch.successors(ir).to_vec();
        for (at, successor) in successors.iter().enumerate().filter(|_| successors.len() > 1) {
            if successor.args(ir).iter().any(|&arg| ownership.is_owner(arg)) {
                split_edge(branch, at, ir);
            }
        }
    }
    ir.revision() != revision
}

/// The operands that flow to a merge that owns. It is an error if the program could tell a copy of one from the original.
pub fn for_merges(aliases: &Aliases, ownership: &Ownership, ir: &Ir) -> Result<Vec<Use>, Diagnostic> {
    let (shared_from, mut settled) = (first_sharing(aliases, ir), Map::new());
    let (mut copied, mut seen) = (Vec::new(), Set::new());
    for flow in aliases.flows.iter().filter(|flow| ownership.is_owner(flow.merge) && seen.insert(flow.operand)) {
        let class = aliases.leader(flow.merge);
        if !is_last_use(flow.operand, aliases, ownership, ir)
            && !*settled.entry(class).or_insert_with(|| is_settled(class, aliases, &shared_from, ir))
        {
            let problem =
                "passes on a buffer that must be copied to be freed in time, but that may be written afterwards";
            return Err(flow.operand.user(ir).error(ir, problem));
        }
        copied.push(flow.operand);
    }
    Ok(copied)
}

/// Whether nothing can reach the operand's buffer any more, but through this operand.
fn is_last_use(operand: Use, aliases: &Aliases, ownership: &Ownership, ir: &Ir) -> bool {
    let (user, owner) = (operand.user(ir), base(operand.value(ir), ir));
    let Some(block) = user.block(ir).filter(|&block| ownership.is_owner(owner) && owner.block(ir) == Some(block))
    else {
        return false;
    };
    let uses = ownership.uses(owner);
    let earlier = aliases.order.block_span(block, ir).start..aliases.order.position(user);
    within(uses, earlier).len() + 1 == uses.len()
}

/// For each buffer, the position from which on a merge or a choice may hold it too.
fn first_sharing(aliases: &Aliases, ir: &Ir) -> Map<Value, usize> {
    let mut first: Map<Value, usize> = Map::new();
    let mut share = |value: Value, by: Op| {
        let position = first.entry(base(value, ir)).or_insert(usize::MAX);
        *position = aliases.order.position(by).min(*position);
    };
    aliases.flows.iter().for_each(|flow| share(flow.operand.value(ir), flow.operand.user(ir)));
    for &value in aliases.values.iter().filter(|&&value| aliases.is_derived(value) && viewed(value, ir).is_none()) {
        if let Some(op) = value.defining_op(ir) {
            sources(value, ir).into_iter().for_each(|source| share(source, op));
        }
    }
    first
}

/// Whether each buffer of the class has its final content before it is shared.
fn is_settled(class: Value, aliases: &Aliases, shared_from: &Map<Value, usize>, ir: &Ir) -> bool {
    let order = &aliases.order;
    aliases.class(class).writes().all(|(position, written)| {
        let buffer = base(written, ir);
        let is_argument = buffer.argument_of(ir).and_then(|block| block.parent(ir)) == Some(order.ops[0]);
        let is_original = aliases.fresh.contains(&buffer) || is_argument && !aliases.merges.contains(&buffer);
        let writer = buffer.block(ir).and_then(|block| order.in_block(block, position, ir));
        is_original && writer.is_some_and(|op| shared_from.get(&buffer).is_none_or(|&from| order.span(op).end <= from))
    })
}

pub struct Returns {
    /// Each return with an owner that it hands to the caller.
    pub handed_over: Set<(Op, Value)>,
    /// The operands that only may have an owner, which is freed all the same.
    pub copied: Vec<Use>,
    /// For each result, whether the caller always gets a buffer that nothing else refers to.
    pub gives_new: Vec<bool>,
}

pub fn for_returns(function: Func, aliases: &Aliases, ownership: &Ownership, ir: &Ir) -> Returns {
    let gives_new = function.function().outputs(ir).iter().map(|ty| ty.is_memref()).collect();
    let mut returns = Returns { handed_over: Set::new(), copied: Vec::new(), gives_new };
    for end in function.function().returns(ir) {
        let mut counts: Map<Value, usize> = Map::new();
        buffers(end.operands(ir), ir).into_iter().for_each(|result| *counts.entry(base(result, ir)).or_default() += 1);
        for operand in end.operand_uses(ir).filter(|operand| is_buffer(operand.value(ir), ir)) {
            let buffer = base(operand.value(ir), ir);
            let is_new = if ownership.is_owner(buffer) {
                returns.handed_over.insert((end, buffer));
                counts[&buffer] == 1
            } else if ownership.may_be_owned(buffer) {
                returns.copied.push(operand);
                true
            } else {
                false
            };
            returns.gives_new[operand.index(ir)] &= is_new && !aliases.class(buffer).escapes;
        }
    }
    returns
}

pub fn insert(operand: Use, ir: &mut Ir) {
    let buffer = operand.value(ir);
    ir.cursor_before(operand.user(ir));
    let copy = CloneBuffer::new(buffer).result(buffer.ty(ir)).value(ir);
    ir.set_use(operand, copy);
}
